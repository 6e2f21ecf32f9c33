"""A deal that is partly known, and the ways in which it may be finished.

Every card of the deal has a place: first those that are known, and then the rest. A batch of
finished deals has a row for each unknown place, and a column for each deal.
"""

from collections.abc import Iterator, Sequence, Set
from math import comb, prod
from typing import NamedTuple

import numpy as np

from prial._analysis.arrays import Bools, Ints, Rng, deal, subsets
from prial._analysis.boards import Boards, values_on
from prial._cards import PIPS, Card, Cards
from prial._engine.rules import Rules
from prial._rankings.base import Board, Ranking
from prial._rankings.boards import CROSS, HouseRanking
from prial._steps.dealing import Up
from prial._steps.dealt import changing_wilds, extra_rank, face_up_rounds, faces_matter

_BATCH = 50_000
_PIPS = np.array(PIPS)


class Seat(NamedTuple):
    places: list[int]
    face_up: list[bool]
    turned: dict[int, int]  # places, by the round of face-up cards that each came in


class Holding(NamedTuple):
    """One player's cards, in those deals of a batch in which they have a certain number."""

    deals: Ints | slice
    own: Ints
    boards: Boards
    face_up: Bools


class Layout:
    """`hands` has the known cards of each player, of whom each will hold `size`, or more.

    A known card is face down unless the board has it face up. The rest lie as the game deals
    them, to the players in the order given.
    """

    def __init__(self, rules: Rules, hands: Sequence[Cards], size: int, board: Board) -> None:
        self.rules, self._extra = rules, extra_rank(rules)
        self.known = [*sum(hands, ()), *board.shared, *board.cut]
        self.lots: list[int] = []  # of unknown places, within which the order does not matter
        self._in_order = "after-queen" in changing_wilds(rules)
        rounds = face_up_rounds(rules, size) if faces_matter(rules) else [0] * size
        self.seats = [self._seat(it, rounds, board.face_up, len(hands[0])) for it in hands]
        ordered = self._in_order or "last-shared" in changing_wilds(rules)
        ordered |= isinstance(rules.ranking, HouseRanking) and rules.ranking.uses == CROSS
        self.shared = self._placed(board.shared, rules.shared, ordered)
        self.cut = self._placed(board.cut, rules.cut, False)
        # One for each card of the rank that brings another.
        may_bring = self._extra and any(map(self._unknown_face_up, self.seats))
        self._spare = self._placed((), 4 * bool(may_bring), True)
        self.turned = self._turned()

    def _placed(self, cards: Cards, size: int, ordered: bool) -> list[int]:
        first, wanted = len(self.known) + sum(self.lots), size - len(cards)
        self.lots += [1] * wanted if ordered else [wanted] * bool(wanted)
        return [*map(self.known.index, cards), *range(first, first + wanted)]

    def _seat(self, cards: Cards, rounds: list[int], face_up: Set[Card], so_far: int) -> Seat:
        up = tuple([card for card in cards if card in face_up])
        down = tuple([card for card in cards if card not in face_up])
        free = [0] * sum(PIPS[card] == self._extra > 0 for card in up) + rounds
        turns = [it for it in free if it][: len(up)]
        for turn in turns:
            free.remove(turn)
        for taken in range(len(turns), min(len(cards), len(turns) + len(free))):
            # Of the cards dealt so far, a face-down one if there is one left.
            free.remove(0 if 0 in free[: max(1, so_far - taken)] else free[0])
        coming = [it for it in free if it]
        hidden = self._placed(down, len(down) + free.count(0), False)
        shown = self._placed(up, len(up) + len(coming), self._in_order)
        turned = zip(turns + coming, shown[: len(turns)] + shown[len(up) :], strict=True)
        return Seat(hidden + shown, [False] * len(hidden) + [True] * len(shown), dict(turned))

    def _unknown_face_up(self, seat: Seat) -> list[int]:
        return [place for place in seat.turned.values() if place >= len(self.known)]

    def _turned(self) -> list[int]:
        turned: list[int] = []
        shared, rounds = iter(self.shared), 0
        for step in self.rules.plan if self._in_order else ():
            turned += [next(shared) for _ in range(step.shared)]
            for _ in range(step.dealt * isinstance(step, Up)):
                rounds += 1
                turned += [seat.turned[rounds] for seat in self.seats if rounds in seat.turned]
        return turned

    def ways(self, left: int) -> int:
        """In which it can be finished, from that many cards."""
        return prod(self._choices(left))

    def _choices(self, left: int) -> list[int]:
        return [comb(left - sum(self.lots[:at]), lot) for at, lot in enumerate(self.lots)]

    def work(self, ranking: Ranking) -> int:
        """About how many poker hands could be ranked in the time that each deal takes."""
        uses = ranking.uses if isinstance(ranking, HouseRanking) else None
        if not isinstance(uses, int):
            threes = comb(len(self.seats[0].places) + len(self.shared), 3)
            return len(self.seats) * (1 + threes // 4 if self.shared and ranking.size == 3 else 1)
        mine = sum(comb(len(seat.places), uses) for seat in self.seats)
        return mine * comb(len(self.shared), ranking.size - uses)

    def batches(self, pool: Cards, samples: int | None, rng: Rng) -> Iterator[Ints]:
        """Every way to finish the deal from the pool, or else that many at random."""
        total = self.ways(len(pool)) if samples is None else samples
        for at in range(0, total, _BATCH):
            if samples is None:
                yield np.array(pool, np.intp)[self._picks(len(pool), at, min(total, at + _BATCH))]
            else:
                yield deal(rng, pool, min(_BATCH, total - at), sum(self.lots)).T

    def _picks(self, left: int, start: int, stop: int) -> Ints:
        numbers, picks = np.arange(start, stop), np.empty((0, stop - start), np.uint8)
        for at, choices in reversed([*enumerate(self._choices(left))]):
            numbers, choice = np.divmod(numbers, choices)
            lot = subsets(left - sum(self.lots[:at]), self.lots[at]).take(choice, axis=0).T
            for pick in lot:  # later lots were picked from what this one leaves
                picks += picks >= pick
            picks = np.concatenate([lot, picks])
        return picks

    def _cards(self, places: list[int], batch: Ints) -> Ints:
        """A row for each deal, or just one if they are all known."""
        known = len(self.known)
        deals = batch.shape[1] if max(places, default=0) >= known and places else 1
        cards = np.empty((len(places), deals), np.intp)
        for at, place in enumerate(places):
            cards[at] = self.known[place] if place < known else batch[place - known]
        return cards.T

    def holdings(self, seat: Seat, batch: Ints) -> Iterator[Holding]:
        own, up = self._cards(seat.places, batch), np.array([seat.face_up])
        piles = [self._cards(it, batch) for it in (self.shared, self.cut, self.turned)]
        if not (self._spare and (coming := self._unknown_face_up(seat))):
            yield Holding(slice(None), own, Boards(*piles), up)
            return
        turned, spare = self._cards(coming, batch), self._cards(self._spare, batch)
        brings = _PIPS[turned] == self._extra
        brought, extras = np.take_along_axis(spare, turned & 3, axis=1), brings.sum(axis=1)
        for number in np.unique(extras).tolist():
            deals = np.flatnonzero(extras == number)
            more = brought[deals][brings[deals]].reshape(len(deals), number)
            boards = Boards(*[it if len(it) == 1 else it[deals] for it in piles])
            yield Holding(
                deals, np.hstack([own[deals], more]), boards, np.pad(up, ((0, 0), (0, number)))
            )

    def values(self, ranking: Ranking, batch: Ints) -> Ints:
        """A row for each player."""
        found = np.empty((len(self.seats), batch.shape[1]), np.int32)
        for row, seat in zip(found, self.seats, strict=True):
            for deals, own, boards, face_up in self.holdings(seat, batch):
                row[deals] = values_on(ranking, own, boards, face_up)
        return found
