"""One pass over the tree for one seat: the opponent's ranges go down, and values come back up."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from prial._analysis.arrays import Bools, Floats, Ints
from prial._solver.cfr.layers import Ends, Layer, Layers
from prial._solver.cfr.showdowns import Showdowns
from prial._solver.tree.nodes import Size

NO_WEIGHT = 1e-18  # added to every weight, so that nothing is divided by zero
_AT_ONCE = 100_000  # numbers, so that the work stays in the processor's cache


class Table(NamedTuple):
    """A number for each action and hand. Indexing by `blind` picks the part."""

    seen: NDArray[Any]
    blind: NDArray[Any]  # one column, since a blind player does the same with every hand

    @staticmethod
    def zeros(size: Size, columns: int, dtype: Any) -> "Table":
        return Table(np.zeros((size.seen, columns), dtype), np.zeros((size.blind, 1), dtype))


# Both take whether the seat is blind, and rows of a Table as (actions, decisions). A Play splits
# the opponent's reach among the actions; a Choose turns the actions' values into the decision's.
Play = Callable[[bool, Ints, Floats], Floats]
Choose = Callable[[bool, Ints, Floats], Floats]
Tried = Callable[[Ints], Bools]


def split(weights: NDArray[Any], reach: Floats) -> Floats:
    """Shares the reach among actions by weight, or evenly where there is none."""
    shared = np.add(weights, NO_WEIGHT, dtype=reach.dtype)
    shared *= reach / shared.sum(axis=0)
    return shared


def chances(weights: NDArray[Any]) -> Floats:
    return split(weights, np.ones(1))


class _Store:
    """Rows that are handed out afresh in each pass. Row 0 is zeros, for what is never reached."""

    def __init__(self, nodes: int, columns: int, dtype: Any) -> None:
        # Memory is taken only as rows are used.
        self.rows = Table(np.zeros((nodes + 2, columns), dtype), np.zeros((nodes + 2, 1), dtype))
        self.place = np.zeros(nodes, np.intp)
        self.used = [1, 1]

    def clear(self) -> None:
        self.place[:], self.used = 0, [1, 1]

    def put(self, blind: bool, nodes: Ints, rows: Floats) -> None:
        first = self.used[blind]
        self.used[blind] = last = first + len(nodes)
        self.rows[blind][first:last] = rows
        self.place[nodes] = np.arange(first, last)

    def get(self, blind: bool, nodes: Ints) -> Floats:
        return self.rows[blind].take(self.place[nodes], axis=0)


class Sweeper:
    def __init__(self, layers: Layers, showdowns: Showdowns) -> None:
        self.layers, self.showdowns = layers, showdowns
        self.columns, self.dtype = len(showdowns.shares), showdowns.shares.dtype
        # Once glibc has freed one large block, it stops handing each small one back to the system.
        np.empty(30_000_000, np.uint8)
        self._reach = _Store(layers.nodes, self.columns, self.dtype)
        self._worth = _Store(layers.nodes, self.columns, self.dtype)

    def sweep(
        self, me: int, play: Play, choose: Choose, faint: float, tried: Tried | None = None
    ) -> float:
        """The game's value to `me`.

        It leaves out lines that the opponent takes only faintly, and any of this seat's blind
        actions that are not `tried`, which count as worth nothing.
        """
        layers, reach, worth = self.layers.layers, self._reach, self._worth
        reach.clear()
        worth.clear()
        first = layers[0]
        reach.put(first.blind[1 - me], first.nodes, np.ones(1))
        for layer in layers:
            if layer.seat == me:
                reach.place[layer.children] = reach.place[layer.nodes]
                if tried and layer.blind[me]:
                    reach.place[layer.children] *= tried(layer.rows)
            else:
                self._down(layer, play, faint)
        for ends in self.layers.ends:
            self._settle(me, ends)
        for layer in reversed(layers):
            self._up(me, layer, choose)
        value = worth.get(first.blind[me], first.nodes)[0].astype(float)
        return float(value[0] if first.blind[me] else value @ self.showdowns.shares)

    def _reached(self, nodes: Ints, numbers_each: float) -> Iterator[Ints]:
        live = self._reach.place[nodes].nonzero()[0]
        step = 1 + int(_AT_ONCE // numbers_each)
        for at in range(0, len(live), step):
            yield live[at : at + step]

    def _down(self, layer: Layer, play: Play, faint: float) -> None:
        blind = layer.blind[layer.seat]
        for some in self._reached(layer.nodes, len(layer.rows) * (1 if blind else self.columns)):
            reach = play(blind, layer.rows[:, some], self._reach.get(blind, layer.nodes[some]))
            children = layer.children[:, some]
            live = (reach[..., 0] if blind else reach @ self.showdowns.shares) > faint
            if layer.looks:
                self._reach.put(False, children[0, live[0]], reach[0, live[0]])
                live[0] = False
            self._reach.put(blind, children[live], reach[live])

    def _settle(self, me: int, ends: Ends) -> None:
        showdowns, mine, theirs = self.showdowns, ends.blind[me], ends.blind[1 - me]
        pays = (-ends.pay[:, ::-1] if me else ends.pay).astype(self.dtype)
        for some in self._reached(ends.nodes, self.columns / 3):
            reach, pay = self._reach.get(theirs, ends.nodes[some]), pays[some]
            worth: Floats
            if theirs:
                odds = showdowns.odds @ showdowns.shares[:, None] if mine else showdowns.odds
                worth = reach * pay @ odds
            elif mine:
                odds = reach @ (showdowns.odds[::-1] * showdowns.shares).T
                worth = (odds * pay).sum(axis=1, keepdims=True)
            else:
                worth = showdowns.worth(reach, pay)
            self._worth.put(mine, ends.nodes[some], worth)

    def _up(self, me: int, layer: Layer, choose: Choose) -> None:
        blind, store = layer.blind[me], self._worth
        for some in self._reached(layer.nodes, len(layer.rows) * (1 if blind else self.columns)):
            children = layer.children[:, some]
            worths = store.get(blind, children)
            if layer.seat != me:
                store.put(blind, layer.nodes[some], worths.sum(axis=0))
                continue
            if layer.looks:
                worths[0, :, 0] = store.get(False, children[0]) @ self.showdowns.shares
            store.put(blind, layer.nodes[some], choose(blind, layer.rows[:, some], worths))
