"""Choosing wild cards, by taps or in words."""

from prial._cards import PACK, RANKS, card_name, pips_of, rank_plural
from prial._engine.rules import Reference, rules_for
from prial._errors import PrialError
from prial._rankings.wilds import CHANGING, read_wild, wilds_named
from prial._steps.hands import WILD, WildHands
from prial._web.data import Json
from prial._words import capital

_SETS = {"deuces": ("2",), "ak47": ("A", "K", "4", "7")}
# Each of these reads back as its term.
TERM_WORDS = (
    {rank: rank_plural(pips_of(rank)) for rank in RANKS}
    | {str(card): f"the {card_name(card)}" for card in PACK}
    | {term: term.replace("-", " ") for term in (*CHANGING, "deuces", "joker")}
    | {"ak47": "AK47"}
)
_TAPS = (
    {rank: rank.replace("T", "10") for rank in RANKS}
    | {"joker": "A joker", "Jh,Js": "One-eyed jacks"}
    | {
        "cut": "The cut",
        "beside-cut": "Beside the cut",
        "last-shared": "Last shared",
        "after-queen": "After a queen",
        "lowest": "Lowest",
        "highest": "Highest",
        "lowest-down": "Lowest face down",
    }
)


def _terms(wild: str) -> list[str]:
    terms = [it for term in wilds_named(wild).terms for it in _SETS.get(term, (term,))]
    return [*dict.fromkeys(terms)]


def is_on(wild: str, tap: str) -> bool:
    return {*_terms(tap)} <= {*_terms(wild)}


def after_tap(wild: str, tap: str, usual: str) -> str:
    """Adds those cards, or takes them away. A set that has a name of its own gets it."""
    terms, tapped = _terms(wild), _terms(tap)
    terms = [it for it in terms if it not in tapped] + tapped * (not is_on(wild, tap))
    named = (it for it in (usual, *WILD.choices) if {*_terms(it)} == {*terms})
    return next(named, ",".join(terms))


def reading(game: Reference, typed: str, tap: str | None) -> Json:
    """What is wild after that, and the taps that this game offers."""
    rules = rules_for(game, {})
    if not isinstance(hands := rules.hands, WildHands):
        raise PrialError(f"{rules.name} has no choice of wild cards.")
    wild = read_wild(typed.strip() or "none")
    if tap:
        wild = after_tap(wild, read_wild(tap), hands.wild)
    taps = {
        tap: label
        for tap, label in _TAPS.items()
        if tap not in CHANGING or is_on(wild, tap) or not hands.lacks(tap)
    }
    covered = {term for tap in taps if is_on(wild, tap) for term in _terms(tap)}
    taps |= {term: capital(TERM_WORDS[term]) for term in _terms(wild) if term not in covered}
    return {
        "wild": wild,
        "words": ", ".join(TERM_WORDS[term] for term in wilds_named(wild).terms),
        "sentence": wilds_named(wild).sentence or "No cards are wild.",
        "taps": [{"name": tap, "label": it, "on": is_on(wild, tap)} for tap, it in taps.items()],
    }
