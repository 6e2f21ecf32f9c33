"""`Sweeper.learn` again, compiled. It goes depth first, and skips what the other never plays."""

from functools import cache
from typing import Any

import numpy as np
from numba import njit

from prial._analysis.arrays import Floats
from prial._solver.vying.meetings import INDEPENDENT, Meetings
from prial._solver.vying.sweeps import NEVER, Tables
from prial._solver.vying.trees import Tree

_PLAYS = 4  # at one turn, at most
_compiled: Any = njit(fastmath=True, cache=True, error_model="numpy")
_inlined: Any = njit(fastmath=True, inline="always", error_model="numpy")


class CompiledSweeper:
    def __init__(self, tree: Tree, tables: Tables, meetings: Meetings) -> None:
        nets, depth = tree.nets.astype(np.float32), len(tree.layers) + 1
        self._tree = tree.first, tree.children, tree.seat, tree.blind, nets, depth
        self._tables, self._shares = tables, meetings.shares
        self._odds = np.array([meetings.meets, meetings.wins, meetings.wins + meetings.ties])
        self._learn = _learning(len(meetings.shares), meetings is INDEPENDENT)

    def tables(self) -> Tables:
        return self._tables

    def learn(self, seat: int, theirs: Floats, weight: float, decay: float) -> Floats:
        rates = np.float32(weight), np.float32(decay)
        worths: Floats = self._learn(
            *self._tree, *self._tables, self._shares, self._odds, seat, theirs, *rates
        )
        return worths


@_inlined
def _match(bands, regrets, first, count, chances, depth):  # type: ignore[no-untyped-def]
    for band in range(bands):
        chances[depth, _PLAYS, band] = 0
    for at in range(count):
        for band in range(bands):
            weight = regrets[first + at, band]
            chances[depth, at, band] = weight
            chances[depth, _PLAYS, band] += weight
    even = np.float32(1 / count)
    for at in range(count):
        for band in range(bands):
            total = chances[depth, _PLAYS, band]
            chances[depth, at, band] = chances[depth, at, band] / total if total > 1e-30 else even


@_inlined
def _end(bands, better, worse, reach, total, worths, depth, at):  # type: ignore[no-untyped-def]
    below, swing = worse * total, better - worse
    if swing == 0:
        for band in range(bands):
            worths[depth, at, band] = below
    else:
        for band in range(bands):
            passed = swing * reach[depth, band]
            worths[depth, at, band] = below + np.float32(0.5) * passed
            below += passed


@_inlined
def _regret(bands, regrets, first, count, blind, worths, depth, above, decay, shares):  # type: ignore[no-untyped-def]
    for at in range(count):
        mean = np.float32(0)
        for band in range(bands if blind else 0):
            mean += (worths[depth + 1, at, band] - worths[depth, above, band]) * shares[band]
        for band in range(bands):
            gain = mean if blind else worths[depth + 1, at, band] - worths[depth, above, band]
            regrets[first + at, band] = max(regrets[first + at, band] * decay + gain, np.float32(0))


@_inlined
def _gather(bands, chances, count, is_own, worths, depth, above):  # type: ignore[no-untyped-def]
    for band in range(bands):
        worths[depth, above, band] = 0
    for at in range(count):
        for band in range(bands):
            chance = chances[depth, at, band] if is_own else np.float32(1)
            worths[depth, above, band] += chance * worths[depth + 1, at, band]


@_inlined
def _meet(bands, better, worse, reach, odds, wins, sums, worths, depth, at):  # type: ignore[no-untyped-def]
    for band in range(bands):
        sums[0, band] = 0
    for other in range(bands):
        held = reach[depth, other]
        if held > 0:
            lost, swing = worse * held, (better - worse) * held
            for band in range(bands):
                sums[0, band] += lost * odds[0, other, band] + swing * odds[wins, other, band]
    for band in range(bands):
        worths[depth, at, band] = sums[0, band]


@cache
def _learning(bands: int, is_independent: bool) -> Any:
    """Compiled for one number of bands, so that the loops over them are unrolled."""

    @_compiled
    def learn(  # type: ignore[no-untyped-def]
        first,
        children,
        seats,
        blind,
        nets,
        deepest,
        regrets,
        average,
        shares,
        odds,
        seat,
        theirs,
        weight,
        decay,
    ):
        sums = np.zeros((2, bands), np.float32)
        nodes, tried = np.zeros(deepest + 1, np.int32), np.zeros(deepest + 1, np.int32)
        reach = np.zeros((deepest + 1, bands), np.float32)
        chances = np.zeros((deepest + 1, _PLAYS + 1, bands), np.float32)  # and their total
        worths = np.zeros((deepest + 2, _PLAYS, bands), np.float32)
        reach[0], depth = theirs, 0
        while depth >= 0:
            node, at = nodes[depth], tried[depth]
            is_own, count = seats[node] == seat, children[node]
            if at == 0:
                _match(bands, regrets, first[node], count, chances, depth)
            if at == count:
                above = tried[depth - 1] - 1 if depth else 0
                _gather(bands, chances, count, is_own, worths, depth, above)
                if is_own:
                    _regret(
                        bands,
                        regrets,
                        first[node],
                        count,
                        blind[node],
                        worths,
                        depth,
                        above,
                        decay,
                        shares,
                    )
                depth -= 1
                continue
            child, total = first[node] + at, np.float32(0)
            tried[depth] += 1
            for band in range(bands):
                chance = np.float32(1) if is_own else chances[depth, at, band]
                reach[depth + 1, band] = reach[depth, band] * chance
                total += reach[depth + 1, band]
            if not is_own and total > 0:
                for band in range(bands):
                    average[child, band] += weight * reach[depth + 1, band]
            if children[child] and total > NEVER:
                depth += 1
                nodes[depth], tried[depth] = child, 0
                continue
            better = -nets[child, 1] if seat else nets[child, 0]
            worse = -nets[child, 0] if seat else nets[child, 1]
            if is_independent or total == 0:
                _end(bands, better, worse, reach, total, worths, depth + 1, at)
            else:
                _meet(
                    bands,
                    better,
                    worse,
                    reach,
                    odds,
                    1 if is_own else 2,
                    sums,
                    worths,
                    depth + 1,
                    at,
                )
        return worths[0, 0].copy()

    return learn
