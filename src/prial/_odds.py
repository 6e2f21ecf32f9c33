"""`rank_many` and `odds`. NumPy is loaded only when one of them is called."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from prial._cards import Cards, distinct
from prial._engine.rules import Rules, rules_for
from prial._engine.setup import check_cards
from prial._errors import PrialError, quote, whole_number
from prial._library import CardsLike, check_count, check_hand
from prial._words import count

if TYPE_CHECKING:
    from numpy.random import Generator
    from numpy.typing import ArrayLike, NDArray

SAMPLES, MOST_SAMPLES = 200_000, 100_000_000


@dataclass(frozen=True)
class Odds:
    """The chances at a showdown. `error` is the widest of their 95% half-widths, or 0 if exact."""

    __module__ = "prial"

    win: float
    tie: float
    lose: float
    exact: bool
    error: float


def rank_many(array: "ArrayLike", game: str, /, **options: object) -> "NDArray[Any]":
    """An integer for each row of card integers. Higher is better, and only the order counts."""
    import numpy as np

    from prial._analysis.values import values

    rules = rules_for(game, options)
    try:
        hands = np.asarray(array)
    except ValueError:
        raise PrialError("Every hand must have the same number of cards.") from None
    if hands.ndim != 2 or hands.dtype.kind not in "iu":
        raise PrialError(
            "Hands must be a two-dimensional array of integers, a hand a row, not"
            f" {hands.dtype} of shape {hands.shape}."
        )
    check_count(rules, hands.shape[1])
    if hands.dtype.kind == "u" and hands.itemsize == 8:  # which NumPy will not index with
        hands = np.minimum(hands, 2**62).astype(np.int64)
    high = rules.pack[-1]
    # As unsigned, a negative number is too high, so one pass finds both.
    fits = not hands.size or hands.view(hands.dtype.str.replace("i", "u")).max() <= high
    if fits and (len(rules.pack) > high or np.isin(hands, rules.pack).all()):
        found = values(rules.ranking, hands)
        if found.all():
            return found
        row = int(found.argmin())
    else:
        row = int(np.isin(hands, rules.pack).all(axis=1).argmin())
    try:
        check_cards(frozenset(rules.pack), hands[row].tolist())
    except PrialError as error:
        raise PrialError(f"Row {row}: {error}") from None
    raise AssertionError(f"row {row} is a good hand, yet it has no value")


def generator(seed: object) -> "Generator":
    from numpy.random import default_rng

    return default_rng(None if seed is None else whole_number("The seed", seed) % 2**128)


def check_samples(samples: object) -> int:
    return SAMPLES if samples is None else whole_number("samples", samples, 1, MOST_SAMPLES)


def odds(
    cards: CardsLike,
    game: str,
    /,
    *,
    players: int,
    known: str | Iterable[CardsLike] = (),
    dead: CardsLike = (),
    samples: int | None = None,
    seed: int | None = None,
    **options: object,
) -> Odds:
    """A hand's chances at a showdown, where each opponent holds as many cards as it does.

    `known` has an entry for each opponent with known cards, and `dead` cards are in no hand. The
    answer is exact if only one opponent has unknown cards, and five at most, or else sampled.
    """
    from prial._analysis.showdowns import MOST_ENUMERATED, half_width, showdown_counts

    rules = rules_for(game, options)
    seats = whole_number("The number of players", players)
    rules.check_players(seats)
    hand, tries, rng = check_hand(rules, cards), check_samples(samples), generator(seed)
    rivals = _rivals(rules, known, seats - 1, len(hand))
    placed = distinct([*hand, *sum(rivals, ()), *check_cards(frozenset(rules.pack), dead)])
    pool = tuple([card for card in rules.pack if card not in placed])
    gaps = [len(hand) - len(it) for it in rivals if len(it) < len(hand)]
    if sum(gaps) > len(pool):
        raise PrialError(
            f"The opponents need {count(sum(gaps), 'more card')}, and {len(pool)} are left."
        )
    exact = len(gaps) <= 1 and sum(gaps) <= MOST_ENUMERATED
    counts = showdown_counts(rules.ranking, hand, rivals, pool, None if exact else tries, rng)
    win, tie, lose = (hits / sum(counts) for hits in counts)
    return Odds(
        win, tie, lose, exact, 0.0 if exact else max(half_width(it, tries) for it in counts)
    )


def _rivals(rules: Rules, known: object, rivals: int, size: int) -> list[Cards]:
    if isinstance(known, str):
        known = [known]
    if not isinstance(known, Iterable):
        raise PrialError(f"known must be a list of hands, not {quote(known)}.")
    hands = [check_cards(frozenset(rules.pack), cards) for cards in known]
    if len(hands) > rivals:
        raise PrialError(
            f"{count(len(hands), 'hand')} are known, but there are {rivals + 1} players."
        )
    for cards in hands:
        if len(cards) > size:
            raise PrialError(f"A known hand has {len(cards)} cards, and yours only {size}.")
    return hands + [()] * (rivals - len(hands))
