"""The rest of a deal, imagined many times over from the steps that are left.

The cards that come whatever anyone does are dealt first. Then each hand is played out by itself,
so that a seat can try several choices against the same cards.
"""

from collections.abc import Mapping, Sequence
from functools import lru_cache

import numpy as np

from prial._analysis.arrays import Ints, Rng
from prial._analysis.boards import Boards
from prial._analysis.holdings import (
    Holding,
    Merits,
    Stock,
    contests,
    filled,
    joined,
    look_ups,
    repeated,
    valued,
)
from prial._analysis.outlook import (
    TRIES,
    Choosing,
    Dealing,
    Outlook,
    is_made_up,
    most_chosen,
    to_be_dealt,
)
from prial._cards import PIPS, WITH_JOKER
from prial._engine.events import Masked, known
from prial._engine.knowledge import Knowledge
from prial._engine.rules import Rules
from prial._engine.step import Step
from prial._rankings.base import NO_BOARD
from prial._rankings.boards import OnBoard
from prial._steps.dealing import Up
from prial._steps.discarding import Roll
from prial._steps.drawing import Draw

_PIPS = np.array([PIPS[card] for card in WITH_JOKER])


class Deals:
    """`hands` are by seat, in turn."""

    def __init__(
        self,
        dealing: Dealing,
        rng: Rng,
        hands: Mapping[int, Holding],
        boards: Boards,
        steps: Sequence[Step],
    ) -> None:
        self.dealing, self.hands, self.steps = dealing, hands, steps
        self._seed = int(rng.integers(2**32))
        held = joined(*[it for hand in hands.values() for it in hand], boards.shared, boards.cut)
        down, up, shared, cut = to_be_dealt(steps)
        wanted = (down + up) * len(hands) + shared + cut
        stock = dealing.stock.shuffled(rng, held, wanted)[:, :wanted] if wanted else held[:, :0]
        self._placed = joined(held, stock)
        self._dealt: dict[Step, dict[int, Ints]] = {}
        self._boards: dict[Step, Boards] = {}
        for step in steps:
            own = max(0, step.dealt) * len(hands)
            cards, laid, cuts, stock = np.split(stock, np.cumsum([own, step.shared, step.cut]), 1)
            self._dealt[step] = {seat: cards[:, at :: len(hands)] for at, seat in enumerate(hands)}
            if (turned := cards if isinstance(step, Up) else laid).size or cuts.size:
                assert boards.turned is not None
                boards = Boards(
                    _longer(boards.shared, laid),
                    _longer(boards.cut, cuts),
                    _longer(boards.turned, turned),
                )
            self._boards[step] = boards
        self.boards = boards

    def final(self, seat: int, hand: Holding | None = None, since: int = 0) -> Ints:
        """The values at the showdown, with a row for each contest, of a seat's hand or another.

        It makes no choice before the place `since` in the plan.
        """
        hand = hand or self.hands[seat]
        extras = np.zeros(len(hand.down), np.intp)
        for step in self.steps:
            cards = self._dealt[step][seat]
            if isinstance(step, Up):
                hand = Holding(hand.down, joined(hand.up, cards))
                extras += (_PIPS[cards] == step.extra).sum(axis=1) if step.extra else 0
            elif step.dealt > 0:
                hand = Holding(joined(hand.down, cards), hand.up)
            elif isinstance(step, Choosing) and step.place >= since and _can_matter(step):
                hand = self._choose(seat, hand, step)
        if not extras.any():
            return valued(self.dealing.rules, hand, self.boards)
        return self._with_extras(hand, self._fresh(seat, hand, 0, int(extras.max())), extras)

    def after(self, seat: int, step: Choosing, down: Ints, counts: Ints | int) -> Holding:
        """A seat's hand once the last so many of these face-down cards have been chosen."""
        return self._without(seat, Holding(down, self.hands[seat].up), step, counts)

    def _choose(self, seat: int, hand: Holding, step: Choosing) -> Holding:
        rng, most = self._rng(seat, step.place, 0), most_chosen(step)
        outlook = Outlook(self.dealing, rng, hand, self._boards[step], step)
        down, promises = outlook.least_wanted(most)
        counts = promises.argmax(axis=0) if isinstance(step, Draw) else most
        return self._without(seat, Holding(down, hand.up), step, counts)

    def _without(self, seat: int, hand: Holding, step: Choosing, counts: Ints | int) -> Holding:
        down, size, most = hand.down, hand.down.shape[1], most_chosen(step)
        if not is_made_up(step):
            kept, going = np.split(down, [size - most], axis=1)
            return Holding(kept, joined(hand.up, going) if isinstance(step, Roll) else hand.up)
        from_end = np.arange(size)[::-1]
        fresh = self._fresh(seat, hand, step.place, most)[:, np.minimum(from_end, most - 1)]
        return Holding(np.where(from_end < np.reshape(counts, (-1, 1)), fresh, down), hand.up)

    def _rng(self, *purpose: int) -> Rng:
        return np.random.default_rng([self._seed, *purpose])

    def _fresh(self, seat: int, hand: Holding, place: int, count: int) -> Ints:
        """Whatever a seat keeps, it gets much the same cards."""
        coming = [self._dealt[it][seat] for it in self.steps if it.place > place]
        held = joined(*hand, *coming, self.boards.shared, self.boards.cut)
        stock = self.dealing.stock.shuffled(self._rng(seat, place, 1), held, count, self._placed)
        return stock[:, :count]

    def _with_extras(self, hand: Holding, cards: Ints, counts: Ints) -> Ints:
        parts, order = [], counts.argsort(kind="stable")
        for count in np.unique(counts):
            rows = np.flatnonzero(counts == count)
            longer = Holding(joined(hand.down[rows], cards[rows, :count]), hand.up[rows])
            boards = [it if it is None or len(it) == 1 else it[rows] for it in self.boards]
            parts.append(valued(self.dealing.rules, longer, Boards._make(boards)))
        return np.hstack(parts)[:, order.argsort()]


@lru_cache(maxsize=256)
def _can_matter(step: Choosing) -> bool:
    """A roll changes no hand, unless face-up cards rank differently or escape a later choice."""
    if not isinstance(step, Roll) or any(
        isinstance(it, OnBoard) for it in contests(step.rules).values()
    ):
        return True
    return any(isinstance(it, Choosing) and not isinstance(it, Roll) for it in step.later)


def _longer(cards: Ints, more: Ints) -> Ints:
    return joined(cards, more) if more.size else cards


@lru_cache(maxsize=64)
def _merits(rules: Rules) -> Merits:
    """Against hands as they are dealt and as they are played, so that any gain shows."""
    rng, stock, rows = np.random.default_rng(0), Stock(rules.pack, rules.pack), rows_for(rules, 2)
    empty, no_board = repeated((), 2 * rows), Boards.of(NO_BOARD)

    def finals(merits: Merits, since: int) -> Ints:
        hands = {0: Holding(empty, empty)}
        deals = Deals(Dealing(rules, stock, merits), rng, hands, no_board, rules.plan)
        return deals.final(0, since=since)

    dealt = finals(Merits(np.ones((1, 1), np.intp)), len(rules.plan))
    return Merits(np.hstack([dealt, finals(Merits(dealt), 0)]))


def dealing_for(knowledge: Knowledge) -> Dealing:
    """A card that has been seen is not in the stock, though it was folded or passed on since."""
    rules, seen = knowledge.rules, set[int]()
    for event in knowledge.this_deal:
        seen = set() if event.kind == "reshuffle" else seen.union(known(event.cards))
    unseen = [card for card in knowledge.unseen if card not in seen]
    return Dealing(rules, Stock(rules.pack, unseen), _merits(rules))


def deals_from(knowledge: Knowledge, rng: Rng, cards: Mapping[int, Masked], rows: int) -> Deals:
    """The deals from here on, with nothing read into anyone's play."""
    board, unseen = knowledge.board, knowledge.unseen
    hands = {seat: filled(rng, it, board.face_up, unseen, rows) for seat, it in cards.items()}
    return Deals(dealing_for(knowledge), rng, hands, Boards.of(board), knowledge.position.to_come)


# In look-ups: what a decision takes if its deals are cheap, and the most that it may take.
_CHEAP, _MOST = 8_000, 6_000_000


@lru_cache(maxsize=256)
def rows_for(rules: Rules, players: int) -> int:
    """How many deals there is time to imagine, with that many hands in each."""
    work = 1
    for step in rules.plan:
        down, up, *board = to_be_dealt(step.later)
        hands, unknown = int(bool(step.verbs)), down + up + sum(board)
        if isinstance(step, Choosing):
            hands += sum(step.hand_size - it for it in range(most_chosen(step)))
            unknown += is_made_up(step)
        tries = TRIES if unknown else 1
        work += players * hands * tries * look_ups(rules, step.hand_size + down + up)
    return min(1500, max(_CHEAP // work, min(300, _MOST // work), 6))
