"""`rank_many` and `odds`. NumPy is loaded only when one of them is called."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from prial._cards import Cards, distinct
from prial._engine.rules import GameLike, Rules, rules_for
from prial._engine.setup import check_cards
from prial._errors import PrialError, quote, whole_number
from prial._library import CardsLike, check_board, check_hand
from prial._rankings.base import Board
from prial._steps.dealt import dealt_sizes, extra_rank, full_size, grows
from prial._words import cards as cards_text
from prial._words import count

if TYPE_CHECKING:
    from numpy.random import Generator
    from numpy.typing import ArrayLike, NDArray

SAMPLES, MOST_SAMPLES = 200_000, 100_000_000
_MOST_UNKNOWN = 5  # cards of one opponent, for an exact answer where no more are to come
# Hands to be ranked: for an exact answer, and by default for a sampled one.
_MOST_COUNTED, _MOST_SAMPLED = 8_000_000, 24_000_000


@dataclass(frozen=True)
class Odds:
    """The chances at a showdown, from so many `deals`.

    `win`, `tie` and `lose` are for the best hand, and `error` is the widest of their 95%
    half-widths, or 0 if exact. `share` is the part of the pot to be expected, and `scoop` the
    chance of all of it. Where pots are split, `low_win` and `low_tie` are for the second half.
    """

    win: float
    tie: float
    lose: float
    exact: bool
    error: float
    share: float = 0.0
    scoop: float = 0.0
    low_win: float | None = None
    low_tie: float | None = None
    deals: int = 0


def rank_many(
    array: "ArrayLike",
    game: GameLike,
    /,
    *,
    shared: "CardsLike | ArrayLike" = (),
    cut: "CardsLike | ArrayLike" = (),
    **options: object,
) -> "NDArray[Any]":
    """An integer for each row of card integers. Higher is better, and only the order counts.

    `shared` and `cut` are as for `rank`, or arrays with a row for each hand.
    """
    from prial._odds.rows import ranked

    return ranked(rules_for(game, options), array, shared, cut)


def generator(seed: object) -> "Generator":
    from numpy.random import default_rng

    return default_rng(None if seed is None else whole_number("The seed", seed) % 2**128)


def check_samples(samples: object) -> int | None:
    return None if samples is None else whole_number("samples", samples, 1, MOST_SAMPLES)


def usual_samples(work: int) -> int:
    """Fewer, in round numbers, where each deal means ranking many hands."""
    return min(SAMPLES, max(1000, round(_MOST_SAMPLED // work, -3)))


def odds(
    cards: CardsLike,
    game: GameLike,
    /,
    *,
    players: int,
    known: str | Iterable[CardsLike] = (),
    dead: CardsLike = (),
    shared: CardsLike = (),
    cut: CardsLike = (),
    face_up: CardsLike = (),
    samples: int | None = None,
    seed: int | None = None,
    **options: object,
) -> Odds:
    """A hand's chances at a showdown, once any shared, cut and own cards still to come are dealt.

    `known` has an entry for each opponent with known cards, and `dead` cards are in no hand. The
    cards given count as face down, unless they are also in `face_up`. The answer is exact if
    there are few enough ways to finish the deal, or else sampled.
    """
    rules = rules_for(game, options)
    seats = whole_number("The number of players", players)
    rules.check_players(seats)
    pack = frozenset(rules.pack)
    board = check_board(rules, shared, cut)._replace(face_up=frozenset(check_cards(pack, face_up)))
    hands = [check_cards(pack, cards), *_rivals(rules, known, seats - 1)]
    return odds_of(rules, hands, board, check_cards(pack, dead), samples, seed)


def odds_of(
    rules: Rules, hands: list[Cards], board: Board, dead: Cards, samples: object, seed: object
) -> Odds:
    """For the first of the hands, of which there is one for each player."""
    from prial._analysis.layout import Layout
    from prial._analysis.showdowns import half_width, showdown_totals

    size, asked, rng = _final_size(rules, hands, board), check_samples(samples), generator(seed)
    placed = distinct([*sum(hands, ()), *board.shared, *board.cut, *dead])
    if strays := sorted(board.face_up.difference(*hands)):
        raise PrialError(f"The card {strays[0]} is face up, but is in nobody's hand.")
    layout = Layout(rules, hands, size, board)
    pool = tuple([card for card in rules.pack if card not in placed])
    wanted, to_come = sum(layout.lots), grows(rules) or rules.cut
    if wanted > len(pool):
        who = "The deal needs" if to_come else "The opponents need"
        raise PrialError(f"{who} {count(wanted, 'more card')}, and {len(pool)} are left.")
    work, ways = sum(map(layout.work, rules.rankings.values())), layout.ways(len(pool))
    if to_come:
        exact = ways * work <= _MOST_COUNTED or ways <= usual_samples(work)
    else:
        exact = sum(len(it) < size for it in hands) <= 1 and wanted <= _MOST_UNKNOWN
        exact &= len(layout.lots) <= 1 or ways * work <= _MOST_COUNTED
    deals = ways if exact else asked or usual_samples(work)
    totals = showdown_totals(layout, layout.batches(pool, None if exact else deals, rng))
    error = 0.0 if exact else max(half_width(totals[it], deals) for it in ("win", "tie", "lose"))
    return Odds(exact=exact, error=error, deals=deals, **{k: n / deals for k, n in totals.items()})


def _final_size(rules: Rules, hands: list[Cards], board: Board) -> int:
    """The cards that each player will hold, besides any extra ones."""
    mine, most = len(hands[0]), max(map(len, hands))
    if not grows(rules):
        check_hand(rules, hands[0], board)
        if most > mine:
            raise PrialError(f"A known hand has {most} cards, and yours only {mine}.")
        return mine
    size, kept = full_size(rules), sum(step.dealt for step in rules.plan)
    if not mine:
        raise PrialError("Give at least one card of your own.")
    if most > size + 4 * bool(extra_rank(rules)):
        hint = " Give shared ones apart from them." * bool(rules.shared)
        hint = " Give those that are kept." if most in dealt_sizes(rules) else hint
        raise PrialError(
            f"In {rules.name} a player ends with {cards_text(size)}, not {most}.{hint}"
        )
    return kept if most == kept and kept not in dealt_sizes(rules) else size


def _rivals(rules: Rules, known: object, rivals: int) -> list[Cards]:
    if isinstance(known, str):
        known = [known]
    if not isinstance(known, Iterable):
        raise PrialError(f"known must be a list of hands, not {quote(known)}.")
    hands = [check_cards(frozenset(rules.pack), cards) for cards in known]
    if len(hands) > rivals:
        raise PrialError(
            f"{count(len(hands), 'hand')} are known, but there are {rivals + 1} players."
        )
    return hands + [()] * (rivals - len(hands))


def name_so_far(rules: Rules, hand: Cards, board: Board) -> str:
    """What the cards make as they stand, or nothing if they are too few."""
    ranking, cards = rules.ranking.given(board), hand + board.shared
    return ranking.name_of(cards) if ranking.can_rank(cards) else ""
