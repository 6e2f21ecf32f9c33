"""The builder's words for the language of recipes, and refusals put into those words."""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from prial._cards import RANKS, pips_of, rank_plural
from prial._engine.options import Option
from prial._rankings.boards import ANY, CROSS
from prial._rankings.wilds import CHANGING
from prial._recipes.language import CHOICES, FORMAT, LAST, MOST_OWN, WORDS
from prial._web.calling.wilds import TERM_WORDS
from prial._web.data import Json
from prial._words import capital, spelt


class Field(NamedTuple):
    label: str
    help: str
    choices: Mapping[Any, str]  # the first is the default


FIELDS = {
    "hands": Field(
        "Hands",
        "Poker takes the best five cards, and Brag the best three. In 999, three cards make a"
        " number.",
        CHOICES["hands"],
    ),
    "wins": Field("Who wins", "", CHOICES["wins"]),
    "low": Field(
        "Low hands",
        "Ace to five has aces low, and ignores straights and flushes. Eight or better also needs"
        " five ranks up to the eight. Deuce to seven is Poker upside down.",
        CHOICES["low"],
    ),
    "uses": Field(
        "Cards that count",
        "How a hand is made of your own cards and the shared ones.",
        {ANY: "Any"}
        | {number: f"Exactly {spelt(number)} of your own" for number in range(1, 6)}
        | {CROSS: "Yours, and one arm of a cross"},
    ),
    "extra": Field(
        "Extra card",
        "A rank that, dealt face up, brings another card face down.",
        {"": "None"} | {rank: f"For {rank_plural(pips_of(rank))}" for rank in RANKS},
    ),
    "bust": Field(
        "Bust card",
        "Whoever holds a card of the rank that was cut loses to anyone who does not.",
        {False: "No", True: "Yes"},
    ),
}


_COMMONEST = "down", "up", "shared", "bet", "draw"


def language() -> Json:
    words = {word: WORDS[word] for word in (*_COMMONEST, *WORDS)}
    return {
        "format": FORMAT,
        "most_cards": MOST_OWN,
        "steps": [
            it._asdict() | {"word": word, "last": word in LAST} for word, it in words.items()
        ],
        "fields": [
            it._asdict() | {"name": name, "choices": [*it.choices.items()]}
            for name, it in FIELDS.items()
        ],
    }


_STEP = re.compile(rf"'({'|'.join(WORDS)})(?: [0-9]+)?'")
_FIELD = re.compile(rf'(?:[Tt]he field )?\b({"|".join(FIELDS)}) = "?([\w-]+)"?')
_BARE_FIELD = re.compile(rf"[Tt]he field ({'|'.join(FIELDS)})\b")
_OPTION = re.compile(r"The option (\w+)")
_LACKING = re.compile(r"In .*, wild cannot be ([\w-]+), since (.*)")
_GUESS = re.compile(rf"(?<=Did you mean )(?:{'|'.join(CHANGING)})(?=\?$)")


def by_label(message: str, options: Mapping[str, Option[Any]]) -> str:
    """A refusal names steps, fields and options as they are typed, and a screen has labels."""
    if named := _OPTION.match(message):
        label = options[named[1]].label if named[1] in options else named[1].replace("_", " ")
        # The rest may quote what was typed, which stays as it is.
        return _quoted(label) + _GUESS.sub(lambda it: TERM_WORDS[it[0]], message[named.end() :])
    if lacking := _LACKING.fullmatch(message):
        message = f"{capital(CHANGING[lacking[1]])} cannot be wild here, since {lacking[2]}"
    message = _STEP.sub(lambda it: _quoted(WORDS[it[1]].label), message)
    message = _FIELD.sub(lambda it: _quoted(_setting(FIELDS[it[1]], it[2])), message)
    return _BARE_FIELD.sub(lambda it: _quoted(FIELDS[it[1]].label), message)


def _setting(field: Field, value: str) -> str:
    labels = {str(choice): label for choice, label in field.choices.items()}
    return f"{field.label}: {labels.get(value, value)}"


def _quoted(label: str) -> str:
    return f"\u201c{label}\u201d"
