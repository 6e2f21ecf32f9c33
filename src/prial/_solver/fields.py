"""The hands that each seat may hold when the betting opens, on one ladder of bands."""

from collections.abc import Iterator
from functools import cached_property, lru_cache
from itertools import pairwise

import numpy as np

from prial._analysis.arrays import Floats, Ints
from prial._cards import WITH_JOKER, Cards
from prial._engine.events import Event, known
from prial._engine.knowledge import Knowledge
from prial._engine.position import Position
from prial._rankings.base import Ranking
from prial._solver.imagining import Change, Hands, Holding, imagined
from prial._solver.vying.bands import EDGES, SHARES, Ties, in_order, is_plain
from prial._steps.drawing import Draw
from prial._steps.vying import Vying

_RUNGS = 4000  # of the ladder, for each seat, where they differ
_ALIKE = 0.08  # the most by which two seats' chances of beating any one hand may differ
_TIED = 0.04  # two hands that tie less often than this are not worth a plan of their own
_ANYTHING = 0.002  # of each range, since the hands that were imagined are not all that there are


class Field:
    """Seats count from eldest. `showing` has the cards that are open to each, shared ones too."""

    def __init__(self, ranking: Ranking, showing: list[Cards], hands: list[Hands]) -> None:
        self.ranking, self.showing, self.hands = ranking, showing, hands

    @cached_property
    def _is_one(self) -> bool:
        return all(it is self.hands[0] for it in self.hands)

    @cached_property
    def ladder(self) -> Ints:
        """The values of all seats' hands, from the weakest."""
        if self._is_one:
            return self.hands[0].values
        places = (np.arange(_RUNGS) + 0.5) / _RUNGS
        rungs = [it.values[(places * len(it.values)).astype(int)] for it in self.hands]
        return np.sort(np.concatenate(rungs))

    @cached_property
    def ranges(self) -> Floats | None:
        """The chance that each seat holds each band. None if they are all much alike."""
        if self._is_one:
            return None
        marks = np.r_[0, np.unique(self.ladder)]
        shares = self.ladder.searchsorted(marks, "right") / len(self.ladder)
        upto = np.array(
            [it.values.searchsorted(marks, "right") / len(it.values) for it in self.hands]
        )
        if np.ptp(upto, axis=0).max() < _ALIKE:
            return None
        ranges = np.diff([np.interp(EDGES, shares, it) for it in upto]) + _ANYTHING * SHARES
        return np.asarray(ranges / ranges.sum(axis=1, keepdims=True))

    @cached_property
    def ties(self) -> Ties:
        """Where they are common, as when most of a hand is shared."""
        middles = self.ladder[((EDGES[:-1] + SHARES / 2) * len(self.ladder)).astype(int)]
        starts = np.unique(middles, return_index=True)[1].tolist()
        runs = [range(*it) for it in pairwise([*starts, len(SHARES)]) if it[1] - it[0] > 1]
        return tuple(runs) if sum(SHARES[it].sum() ** 2 for it in runs) > _TIED else ()

    def name_at(self, share: float) -> str:
        """Of a hand that beats that share of the ladder."""
        value = self.ladder[int(share * (len(self.ladder) - 1))]
        seat = next(at for at, it in enumerate(self.hands) if value in it.values)
        hidden = self.hands[seat].hidden[self.hands[seat].values.searchsorted(value)]
        return self.ranking.name_of([*self.showing[seat], *[WITH_JOKER[it] for it in hidden]])

    def may_beat(self, seat: int, value: int, unseen: Cards) -> bool:
        """Whether the seat may have a better hand than that, with its hidden cards among those."""
        hidden, values = self.hands[seat]
        is_unseen = np.zeros(len(WITH_JOKER), bool)
        is_unseen[[*unseen]] = True
        better = hidden[values.searchsorted(value, "right") :]
        return any(is_unseen[it].all(axis=1).any() for it in (better[:50], better[50:]))


@lru_cache(maxsize=4)
def field_of(knows: Knowledge, viewer: int) -> Field:
    step = knows.step_as(Vying, "The solver")
    if is_plain(step):
        return _plain(step, len(knows.position.order))
    return _field(knows.ranking(), knows.rules.pack, *_as_dealt(knows, step, viewer))


@lru_cache(maxsize=16)
def _plain(step: Vying, seats: int) -> Field:
    ranking = step.rules.ranking
    hands = Hands(*in_order(ranking, step.rules.pack, step.chosen_from))
    return Field(ranking, [()] * seats, [hands] * seats)


@lru_cache(maxsize=32)
def _field(
    ranking: Ranking, pack: Cards, shared: Cards, cut: Cards, holdings: tuple[Holding, ...]
) -> Field:
    placed = {*shared, *cut}.union(*[it.shown for it in holdings])
    pool = tuple([card for card in pack if card not in placed])
    hands = [imagined(ranking, pool, shared, it) for it in holdings]
    return Field(ranking, [it.shown + shared for it in holdings], hands)


def _as_dealt(
    knows: Knowledge, step: Vying, viewer: int
) -> tuple[Cards, Cards, tuple[Holding, ...]]:
    """The shared cards, the cut ones and each seat's, as they lay when the betting opened.

    A rival's card that the viewer knows, having passed it on, counts as if it were face up.
    """
    at = knows.at_the_deal()
    changes: dict[int, list[Change]] = {seat: [] for seat in at.order}
    for event in at.before_each(knows.this_deal):
        if at.current is step:
            break
        if event.seat in changes:
            changes[event.seat] += _changes(event, at)
    cards, holdings = at.cards(), []
    for seat in at.order:
        shown = known(cards.showing(seat) if seat == viewer else tuple(cards.hands[seat]))
        later = [Change(thrown=step.inner.count)] if step.inner else []
        holdings.append(Holding(shown, _without([*changes[seat], *later], len(shown))))
    return cards.board.shared, cards.board.cut, tuple(holdings)


def _changes(event: Event, at: Position) -> Iterator[Change]:
    is_informed = not any(it.shared or it.cut for it in at.to_come)
    if event.kind in ("deal", "draw", "take"):
        yield Change(gained=len(event.cards))
    elif event.kind == "put":
        yield Change(thrown=len(event.cards), is_informed=is_informed)
    elif event.kind == "act" and isinstance(draw := at.current, Draw):
        yield Change(spared=draw.sizes[-1] - len(event.cards), is_informed=is_informed)


def _without(changes: list[Change], shown: int) -> tuple[Change, ...]:
    """Those of the hidden cards alone. The shown ones are taken to have come last."""
    left: list[Change] = []
    for change in reversed(changes):
        open_ones = min(shown, change.gained)
        shown -= open_ones
        if change.gained > open_ones or change.thrown or change.spared:
            left.append(change._replace(gained=change.gained - open_ones))
    return tuple(left[::-1])
