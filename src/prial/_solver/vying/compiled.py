"""`Sweeper.learn` again, compiled. It goes depth first, and skips what the other never plays."""

from typing import Any

import numpy as np
from numba import njit

from prial._analysis.arrays import Floats
from prial._solver.vying.bands import BANDS, SHARES
from prial._solver.vying.sweeps import NEVER, Tables
from prial._solver.vying.trees import Tree

_PLAYS = 4  # at one turn, at most
_compiled: Any = njit(fastmath=True, cache=True, error_model="numpy")
_inlined: Any = njit(fastmath=True, inline="always", error_model="numpy")


class CompiledSweeper:
    def __init__(self, tree: Tree) -> None:
        nets, depth = tree.nets.astype(np.float32), len(tree.layers) + 1
        self._tree = tree.first, tree.children, tree.seat, tree.blind, nets, depth

    def learn(
        self, tables: Tables, seat: int, theirs: Floats, weight: float, decay: float
    ) -> Floats:
        worths: Floats = _learn(
            *self._tree, *tables, seat, theirs, np.float32(weight), np.float32(decay)
        )
        return worths


@_inlined
def _match(regrets, first, count, chances, depth):  # type: ignore[no-untyped-def]
    for band in range(BANDS):
        chances[depth, _PLAYS, band] = 0
    for at in range(count):
        for band in range(BANDS):
            weight = regrets[first + at, band]
            chances[depth, at, band] = weight
            chances[depth, _PLAYS, band] += weight
    even = np.float32(1 / count)
    for at in range(count):
        for band in range(BANDS):
            total = chances[depth, _PLAYS, band]
            chances[depth, at, band] = chances[depth, at, band] / total if total > 1e-30 else even


@_inlined
def _end(better, worse, reach, total, worths, depth, at):  # type: ignore[no-untyped-def]
    below, swing = worse * total, better - worse
    if swing == 0:
        for band in range(BANDS):
            worths[depth, at, band] = below
    else:
        for band in range(BANDS):
            passed = swing * reach[depth, band]
            worths[depth, at, band] = below + np.float32(0.5) * passed
            below += passed


@_inlined
def _regret(regrets, first, count, blind, worths, depth, above, decay):  # type: ignore[no-untyped-def]
    for at in range(count):
        mean = np.float32(0)
        for band in range(BANDS if blind else 0):
            mean += (worths[depth + 1, at, band] - worths[depth, above, band]) * SHARES[band]
        for band in range(BANDS):
            gain = mean if blind else worths[depth + 1, at, band] - worths[depth, above, band]
            regrets[first + at, band] = max(regrets[first + at, band] * decay + gain, np.float32(0))


@_compiled
def _learn(  # type: ignore[no-untyped-def]
    first, children, seats, blind, nets, deepest, regrets, average, seat, theirs, weight, decay
):
    nodes, tried = np.zeros(deepest + 1, np.int32), np.zeros(deepest + 1, np.int32)
    reach = np.zeros((deepest + 1, BANDS), np.float32)
    chances = np.zeros((deepest + 1, _PLAYS + 1, BANDS), np.float32)  # and their total
    worths = np.zeros((deepest + 2, _PLAYS, BANDS), np.float32)
    reach[0], depth = theirs, 0
    while depth >= 0:
        node, at = nodes[depth], tried[depth]
        is_own, count = seats[node] == seat, children[node]
        if at == 0:
            _match(regrets, first[node], count, chances, depth)
        if at == count:
            above = tried[depth - 1] - 1 if depth else 0
            _gather(chances, count, is_own, worths, depth, above)
            if is_own:
                _regret(regrets, first[node], count, blind[node], worths, depth, above, decay)
            depth -= 1
            continue
        child, total = first[node] + at, np.float32(0)
        tried[depth] += 1
        for band in range(BANDS):
            chance = np.float32(1) if is_own else chances[depth, at, band]
            reach[depth + 1, band] = reach[depth, band] * chance
            total += reach[depth + 1, band]
        if not is_own and total > 0:
            for band in range(BANDS):
                average[child, band] += weight * reach[depth + 1, band]
        if children[child] and total > NEVER:
            depth += 1
            nodes[depth], tried[depth] = child, 0
        elif seat:
            _end(-nets[child, 1], -nets[child, 0], reach, total, worths, depth + 1, at)
        else:
            _end(nets[child, 0], nets[child, 1], reach, total, worths, depth + 1, at)
    return worths[0, 0].copy()


@_inlined
def _gather(chances, count, is_own, worths, depth, above):  # type: ignore[no-untyped-def]
    for band in range(BANDS):
        worths[depth, above, band] = 0
    for at in range(count):
        for band in range(BANDS):
            chance = chances[depth, at, band] if is_own else np.float32(1)
            worths[depth, above, band] += chance * worths[depth + 1, at, band]
