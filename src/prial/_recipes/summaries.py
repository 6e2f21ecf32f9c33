"""A recipe in a sentence or two."""

from collections.abc import Iterator
from itertools import groupby

from prial._cards import pips_of, rank_plural
from prial._rankings.boards import ANY, CROSS
from prial._recipes.language import DEALS, Line, Outline
from prial._words import all_of, capital, cards, so_often, spelt

_WINS = {
    "high": "The best {hand} wins.",
    "low": "The lowest {hand} wins.",
    "high-low": "The best and the lowest {hand}s split the pot.",
    "high-spade": "The best {hand} splits the pot with the highest face-down spade.",
    "low-spade": "The best {hand} splits the pot with the lowest face-down spade.",
}
_LOWS = {
    "eight-or-better": "A low needs five different ranks from the ace to the eight.",
    "deuce-seven": "For low, aces are high, and straights and flushes count against you.",
}
_HANDS = {"poker": "poker hand", "brag": "Brag hand", "999": "three-digit number"}
_PHRASES = {
    "down": "{} down",
    "up": "{} up",
    "blind": "{} blind",
    "shared": "{} shared",
    "cut": "{} cut",
    "discard": "discard {}",
    "give": "pass {} left",
    "roll": "turn up {}",
    "draw": "change up to {}",
    "bet": "bet",
    "declare": "say high, low or both",
    "vie": "bet as in Brag",
    "chaal": "bet as in Teen Patti",
    "in-or-out": "say in or out",
}


def _who_wins(outline: Outline) -> str:
    return _WINS[outline.wins].format(hand=_HANDS[outline.hands])


def summary_of(outline: Outline) -> str:
    up, shared = outline.total("up"), outline.total("shared")
    parts = [f"{cards(outline.total(*DEALS))} each" + f" ({spelt(up)} face up)" * bool(up)]
    parts += [f"{spelt(shared)} shared"] * bool(shared)
    return f"{capital(all_of(parts))}. {_who_wins(outline)}"


def in_brief(outline: Outline) -> str:
    """A step and its betting round are said once, however often they come together."""
    phrases: list[str] = []
    for line in outline.lines:
        if line.word == "bet" and not phrases[-1].endswith("bet"):
            phrases[-1] += ", and bet"
        else:
            phrases.append(_phrase(line))
    runs = [(phrase, len([*run])) for phrase, run in groupby(phrases)]
    said = [capital(phrase) + f" ({so_often(times)})" * (times > 1) + "." for phrase, times in runs]
    return " ".join([*said, _who_wins(outline), *_provisos(outline)])


def _provisos(outline: Outline) -> Iterator[str]:
    """What would catch out a player who knew only the deal."""
    if outline.uses == CROSS:
        yield "Use your own cards with one arm of the cross."
    elif outline.uses != ANY:
        yield f"Use exactly {spelt(int(outline.uses))} of your own cards."
    if outline.hands == "poker" and outline.wins.endswith("low") and outline.low in _LOWS:
        yield _LOWS[outline.low]
    if outline.extra:
        yield f"Face-up {rank_plural(pips_of(outline.extra))} bring an extra card."
    if outline.bust:
        yield "A hand that holds a cut card's rank is bust."


def _phrase(line: Line) -> str:
    return _PHRASES[line.word].format(cards(line.number))
