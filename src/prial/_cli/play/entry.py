"""Reads the short forms that people type at the table."""

import re
from collections.abc import Sequence

from prial._bots.easy import strongest_first as suggested_setting
from prial._cards import RANKS, Cards, plain, read_cards
from prial._engine.actions import LONGEST, SYNONYMS, VERBS, Action
from prial._engine.choices import Amount, Choice, Pick, Setting, Swap
from prial._engine.legal import LegalActions, barred_verbs, checked, choice_for, choices_of
from prial._engine.view import View
from prial._errors import IllegalAction, PrialError, quote
from prial._narration.phrases import verbs_now
from prial._words import all_of, either

__all__ = ["keys", "read_entry", "suggested_setting", "words_for"]

_FIRST_WORD = re.compile(r"([a-z]*)(.*)", re.DOTALL)
_BARE_RANK = re.compile(r"(?<![^\s,])(10|[2-9tjqka])(?![^\s,])")


def keys(verbs: Sequence[str]) -> dict[str, str]:
    """The fewest letters that pick out each verb."""

    def key(verb: str) -> str:
        starts = (verb[:size] for size in range(1, len(verb) + 1))
        return next(it for it in starts if sum(other.startswith(it) for other in verbs) == 1)

    return {verb: key(verb) for verb in verbs}


def words_for(view: View) -> dict[str, str]:
    """What the game's players call each verb that is open."""
    return {name: verb.label.lower() or name for name, verb in verbs_now(view).items()}


def read_entry(entry: str, view: View) -> Action:
    """A legal action, or IllegalAction saying what is wrong."""
    text, legal = plain(entry), view.legal_actions
    if len(text) > LONGEST:
        return checked(legal, entry)
    first = choices_of(legal)[0]
    if isinstance(first, Setting) and text in ("a", "auto"):
        return suggested_setting(first)
    verb, rest = _verb(text, legal, words_for(view))
    choice = choice_for(legal, verb) if verb in legal.verbs else None
    if isinstance(choice, Amount) and not rest:
        return Action(verb, choice.amounts[0])
    if isinstance(choice, Pick | Swap | Setting):
        rest = _with_suits(rest, choice)
    text = f"{verb} {rest}"
    if isinstance(choice, Setting) and choice.ordered:
        hands = Action.parse(text).groups
        if all(len(hand) == 3 and set(hand) <= set(choice.cards) for hand in hands):
            return checked(legal, choice.best_first(hands))
    return checked(legal, text.strip())


def _verb(text: str, legal: LegalActions, words: dict[str, str]) -> tuple[str, str]:
    match = _FIRST_WORD.fullmatch(text)
    assert match
    word, rest = match[1], match[2].strip()
    if word in VERBS or word in SYNONYMS:  # a whole verb is never read as another
        return SYNONYMS.get(word, word), rest
    # Cards alone will do, for the plainest verb that takes them.
    with_cards = [it.verb for it in choices_of(legal) if isinstance(it, Pick | Swap | Setting)]
    if with_cards and _starts_with_card(text):
        return with_cards[0], text
    if wagers := [
        it.verb for it in choices_of(legal) if isinstance(it, Amount) and text[:1].isdigit()
    ]:
        return wagers[0], text
    begun = [verb for verb, called in words.items() if word and called.startswith(word)]
    begun = begun or [verb for verb in legal.verbs if word and verb.startswith(word)]
    if not begun and with_cards and _BARE_RANK.match(text) and " " in text:
        return with_cards[0], text
    # A key that this game has, but not now, gets its verb's reason.
    begun = begun or [verb for verb in barred_verbs(legal) if word and verb.startswith(word)][:1]
    if len(begun) == 1:
        return begun[0], re.sub(r"^show\b", "", rest) if word == "side" else rest
    if begun:
        raise IllegalAction(f"{quote(word)} could be {either(begun)}. Type a little more.")
    if word and not rest.replace(",", "").isdigit() and word != "side":
        return word, ""  # it is this word that is wrong, and not what follows it
    return "", text


def _starts_with_card(text: str) -> bool:
    try:
        return bool(read_cards(text.replace(",", " ").split()[0]))
    except (PrialError, IndexError):
        return False


def _with_suits(text: str, choice: Choice) -> str:
    """Lets a rank stand for a card, where it can mean only one."""
    assert isinstance(choice, Pick | Swap | Setting)
    if (
        text in ("2", "3", "4", "5")
        and isinstance(choice, Pick | Swap)
        and int(text) in choice.sizes
    ):
        raise IllegalAction(f"Name the cards, and not how many. For a {text}, add its suit.")
    words = len(text.replace(",", " ").replace(" for ", " ").split())
    wanted = [match[1] for match in _BARE_RANK.finditer(text)]
    named = set(_spelt_out(_BARE_RANK.sub("", text)))

    def card(match: re.Match[str]) -> str:
        rank = match[1].replace("10", "t").upper()
        pool, place = choice.cards, "your hand"
        before = len(text[: match.start()].replace(",", " ").replace(" for ", " ").split())
        if isinstance(choice, Swap) and 2 * before >= words:
            pool, place = choice.table, "the table"
        fits = [it for it in pool if RANKS[it >> 2 : (it >> 2) + 1] == rank and it not in named]
        if not fits:
            raise IllegalAction(f"There is no {match[1].upper()} left to choose in {place}.")
        # Naming a rank as often as it is held means them all, but a setting needs the suits.
        if len(fits) > 1 and (isinstance(choice, Setting) or wanted.count(match[1]) < len(fits)):
            raise IllegalAction(f"Which {match[1].upper()}? There are {all_of(fits)}.")
        named.add(fits[0])
        return str(fits[0])

    return _BARE_RANK.sub(card, text)


def _spelt_out(text: str) -> Cards:
    """The cards that are spelt out in full, if the rest is only punctuation."""
    try:
        return read_cards(re.sub(r"[/|;]|\bfor\b", " ", text))
    except PrialError:
        return ()
