"""Discounted CFR+ for three, compiled, on a tree that grows as the players' ways become known.

Each array has a row for each node, which is for the play that leads to it, and a column for each
band. Lines too rare to follow end in a showdown.
"""

from typing import Any, NamedTuple

import numpy as np
from numba import njit

from prial._analysis.arrays import Bools, Floats, Ints
from prial._solver.selfplay.three.turns import Turns
from prial._solver.vying.bands import BANDS, SHARES
from prial._solver.vying.plans import Plan, Rounding, rounded
from prial._solver.vying.trees import Grower, Tree

_ITERATIONS = 2200
_SEATS, _COMMON, _RAREST, _NEVER = 3, 0.08, 1.5e-4, 1e-9
_ROUNDING = Rounding(60, 2e-4)
_compiled: Any = njit(fastmath=True, cache=True, error_model="numpy")
_inlined: Any = njit(fastmath=True, inline="always", error_model="numpy")


class Sweep(NamedTuple):
    first: Ints
    children: Ints
    seats: Ints
    blind: Bools
    ends: Floats  # stacks and claims, as in a Turn's facts
    latest: Ints  # for each seat, the row of its last play
    reach: Floats  # of the seat that made the play
    below: Floats  # how much of that each band beats
    total: Floats
    worths: Floats


def _sweep_of(tree: Tree) -> Sweep:
    latest = np.zeros((len(tree), _SEATS), np.int32)
    for layer in tree.layers:
        nodes, parents = np.arange(layer.start, layer.stop), tree.parent[layer]
        latest[layer] = latest[parents]
        latest[nodes, tree.seat[parents]] = nodes
    reach, below, worths = np.zeros((3, len(tree), BANDS), np.float32)
    reach[0], below[0], total = SHARES, SHARES.cumsum() - SHARES / 2, np.ones(len(tree), np.float32)
    nodes_ = tree.first, tree.children, tree.seat, tree.blind, tree.nets.astype(np.float32)
    return Sweep(*nodes_, latest, reach, below, total, worths)


def solved(turns: Turns, iterations: int = _ITERATIONS) -> tuple[Plan, float]:
    """And the mean of what each seat could gain by itself, within the model."""
    grower, grows_at = Grower(turns, turns.first), 0
    regrets, average = np.zeros((2, 1, BANDS), np.float32)
    sweep = _sweep_of(grower.tree)
    for time in range(1, iterations + 1):
        if time > grows_at and time < 0.6 * iterations:
            _spread_all(sweep, average + np.float32(1e-12) * regrets)
            totals = np.sort(sweep.total[sweep.latest], axis=1)
            least = max(_RAREST, _COMMON * (_RAREST / _COMMON) ** (time / 200))
            olds = grower.grow(totals[:, 1] * totals[:, 2], least)
            regrets, average = (it[olds] * (olds >= 0)[:, None] for it in (regrets, average))
            _spread_all(sweep := _sweep_of(grower.tree), regrets)
            grows_at += 10 + time // 8
        for seat in range(_SEATS):
            _work_back(sweep, seat, regrets, time**1.5 / (time**1.5 + 1), False)
            _spread(sweep, seat, regrets, average, (time / 1000) ** 4)
    weights = average + np.float32(1e-12) * regrets
    plan = Plan(grower.tree, rounded(grower.tree, weights, np.ones((_SEATS, BANDS)), _ROUNDING))
    _spread_all(sweep, weights := plan.weights.astype(np.float32))
    best = [_work_back(sweep, seat, weights, 0.0, True) @ SHARES for seat in range(_SEATS)]
    plan.tree.nets[:] = 0  # play has no use for them
    first = turns.first.scene
    return plan, float(sum(best) - sum(first.stacks) - first.stakes.pot) / _SEATS


def _spread_all(sweep: Sweep, weights: Floats) -> None:
    for seat in range(_SEATS):
        _spread(sweep, seat, weights, weights, 0.0)


@_inlined
def _match(weights, first, count, chances):  # type: ignore[no-untyped-def]
    """The last row is for their total."""
    for band in range(BANDS):
        chances[-1, band] = 0
    for at in range(count):
        for band in range(BANDS):
            chances[at, band] = weights[first + at, band] + np.float32(1e-25)
            chances[-1, band] += chances[at, band]
    for at in range(count):
        for band in range(BANDS):
            chance = chances[at, band] / chances[-1, band]
            chances[at, band] = chance if chance > 1e-8 else 0


@_compiled
def _spread(sweep, seat, weights, average, share):  # type: ignore[no-untyped-def]
    """Finds a seat's reach from its weights, and adds a share of it to the average."""
    firsts, children, seats, _, _, latest, reach, below, totals, _ = sweep
    chances = np.zeros((5, BANDS), np.float32)
    for node in range(len(firsts)):
        if seats[node] != seat:
            continue
        first, count, last = firsts[node], children[node], latest[node, seat]
        if totals[last] < _NEVER:
            for at in range(count):
                totals[first + at] = 0
            continue
        _match(weights, first, count, chances)
        for at in range(count):
            child, total = first + at, np.float32(0)
            for band in range(BANDS):
                reach[child, band] = reach[last, band] * chances[at, band]
                average[child, band] += np.float32(share) * reach[child, band]
            for band in range(BANDS):
                below[child, band] = total + np.float32(0.5) * reach[child, band]
                total += reach[child, band]
            totals[child] = total


@_inlined
def _show(ends, node, seat, latest, below, totals, worths):  # type: ignore[no-untyped-def]
    """The seat's stack, and its part of each kitty."""
    left, right = (seat + 1) % _SEATS, (seat + 2) % _SEATS
    if ends[node, _SEATS + left] < ends[node, _SEATS + right]:
        left, right = right, left
    mine, longer, shorter = ends[node, _SEATS + seat], latest[node, left], latest[node, right]
    by_all, by_two = min(mine, ends[node, _SEATS + right]), min(mine, ends[node, _SEATS + left])
    sure = (ends[node, seat] + mine - by_two) * totals[longer] * totals[shorter]
    against_one = (by_two - by_all) * totals[shorter]
    for band in range(BANDS):
        shared = against_one + by_all * below[shorter, band]
        worths[node, band] = sure + shared * below[longer, band]


@_compiled
def _work_back(sweep, seat, regrets, decay, is_reply):  # type: ignore[no-untyped-def]
    """The stack that each band ends with. It learns from that, or else makes the best reply."""
    firsts, children, seats, blind, ends, latest, _, below, totals, worths = sweep
    chances, gains = np.zeros((5, BANDS), np.float32), np.zeros((4, BANDS), np.float32)
    left, right = (seat + 1) % _SEATS, (seat + 2) % _SEATS
    is_met = totals[latest[:, left]] * totals[latest[:, right]] >= _NEVER
    for node in range(len(firsts) - 1, -1, -1):
        first, count, is_own = firsts[node], children[node], seats[node] == seat
        if not is_met[node]:
            continue
        if not count:
            _show(ends, node, seat, latest, below, totals, worths)
            continue
        for band in range(BANDS):
            worths[node, band] = 0
        if not is_own:
            for child in range(first, first + count):
                for band in range(BANDS if is_met[child] else 0):
                    worths[node, band] += worths[child, band]
            continue
        _gains(worths, first, count, blind[node], gains)
        if is_reply:
            for band in range(BANDS):
                worths[node, band] = worths[first + gains[:count, band].argmax(), band]
        else:
            _regret(regrets, node, first, count, chances, gains, worths, np.float32(decay))
    return worths[0].copy()


@_inlined
def _gains(worths, first, count, is_blind, gains):  # type: ignore[no-untyped-def]
    """A blind player chooses for all bands at once."""
    for at in range(count):
        mean = np.float32(0)
        for band in range(BANDS if is_blind else 0):
            mean += worths[first + at, band] * SHARES[band]
        for band in range(BANDS):
            gains[at, band] = mean if is_blind else worths[first + at, band]


@_inlined
def _regret(regrets, node, first, count, chances, gains, worths, decay):  # type: ignore[no-untyped-def]
    _match(regrets, first, count, chances)
    for band in range(BANDS):
        chances[-1, band] = 0  # now for what the mix gains
    for at in range(count):
        for band in range(BANDS):
            worths[node, band] += chances[at, band] * worths[first + at, band]
            chances[-1, band] += chances[at, band] * gains[at, band]
    for at in range(count):
        for band in range(BANDS):
            regret = regrets[first + at, band] * decay + gains[at, band] - chances[-1, band]
            regrets[first + at, band] = max(regret, np.float32(0))
