"""The learner's sweep again, compiled. It goes depth first, so that its working stays in the cache.

Each decision on the way down has a row of `work` for each of its actions: what it is worth if the
decision is the learner's, and otherwise the opponent's reach. A blind player's is in column 0.
"""

from typing import Any, NamedTuple

import numpy as np

from prial._analysis.arrays import Bools, Floats, Ints
from prial._solver.cfr.meeting import Meeting, add_beaten, add_met, compiled, meeting_of
from prial._solver.cfr.regrets import Learner, Pace
from prial._solver.cfr.showdowns import tie_shares
from prial._solver.cfr.sweeps import NO_WEIGHT, Sweeper, Table
from prial._solver.hands import Classes
from prial._solver.tree.nodes import Decision, End, Size, Tree

_SPARE, _OTHER, _ALL, _VALUE, _FIRST = range(5)  # rows of `work`


class _Seat(NamedTuple):
    """The game as one seat sees it. The first four have a row for each position."""

    own: Bools
    mine: Bools  # whether this seat is blind
    theirs: Bools
    first: Ints  # of its actions, for which the next four have a row
    target: Ints  # a position, or -1 for an end
    offset: Ints  # from the decision's seen and blind rows to the target's
    pay: Floats
    kind: Ints  # of showdown, or -1 if the cards don't matter
    shares: Floats
    odds: Floats
    against: Floats  # for a blind hand: its chance of meeting each column, and winning or not


class _Frame(NamedTuple):
    """A decision that has been entered."""

    position: int
    row: int  # its first in the tables
    reach: int  # these three are rows of `work`
    worth: int
    base: int


class CompiledLearner(Learner):
    def __init__(self, sweeper: Sweeper, slips: bool, tree: Tree, classes: Classes) -> None:
        super().__init__(sweeper, slips)
        positions, showdowns, start = tree.positions, sweeper.showdowns, Size(0, 0, 0)
        targets = [it for position in positions for it in position.leads_to]
        following = [it for at in positions for it in tree.following(Decision(at, start))]
        pay = np.array([it if isinstance(it, End) else (0, 0, 0) for it in targets], float)
        pays = np.array([pay, -pay[:, ::-1]], sweeper.dtype)
        ties = np.array([*map(tie_shares, pays)])
        kinds = np.unique(ties[ties >= 0])
        self._meeting = meeting_of(showdowns, classes, kinds)
        self._seats = [
            _Seat(
                np.array([it.seat == me for it in positions]),
                np.array([it.blind[me] for it in positions]),
                np.array([it.blind[1 - me] for it in positions]),
                np.cumsum([0, *[len(it.actions) for it in positions]]),
                np.array([-1 if isinstance(it, End) else it for it in targets]),
                np.array([(0, 0) if isinstance(it, End) else it.before[1:] for it in following]),
                pays[me],
                np.where(ties[me] < 0, -1, kinds.searchsorted(ties[me])),
                showdowns.shares,
                showdowns.odds,
                showdowns.odds[::-1] * showdowns.shares,
            )
            for me in (0, 1)
        ]
        rows = _FIRST + _most_open(tree)
        self._work = np.zeros((rows, sweeper.columns), sweeper.dtype)
        self._live, self._stack = np.zeros(rows, bool), np.zeros((rows, 7), np.int64)

    def _sweep(self, me: int, pace: Pace) -> None:
        number = self.sweeper.dtype.type
        pace = Pace(*map(number, pace[:-1]), pace.skims)  # type: ignore[call-arg, arg-type]
        seat, tables = self._seats[me], (self.regrets, self.average)
        _sweep(seat, self._meeting, pace, *tables, self._work, self._live, self._stack)


def _most_open(tree: Tree) -> int:
    """The most actions that the decisions along one line have."""
    most: list[int] = []
    for position in tree.positions:
        onward = [most[it] for it in position.leads_to if not isinstance(it, End)]
        most.append(len(position.actions) + max(onward, default=0))
    return most[-1]


@compiled
def _sweep(
    seat: _Seat,
    meeting: Meeting,
    pace: Pace,
    regrets: Table,
    average: Table,
    work: Floats,
    live: Bools,
    stack: Ints,
) -> None:
    work[_ALL, :], work[_VALUE, :], depth = 1, 0, 0
    _push(stack[0], len(seat.own) - 1, 0, 0, _ALL, _VALUE, _FIRST)
    while depth >= 0:
        position, seen_row, blind_row, reach, worth, base, at = stack[depth]
        own, first = seat.own[position], seat.first[position]
        blind = seat.mine[position] if own else seat.theirs[position]
        frame = _Frame(position, blind_row if blind else seen_row, reach, worth, base)
        count, table = seat.first[position + 1] - first, regrets.blind if blind else regrets.seen
        if at == 0:
            if own:
                _open(table, frame, count, blind and pace.skims, work, live)
            else:
                sink = average.blind if blind else average.seen
                _play(table, sink, frame, count, blind, seat.shares, pace, work, live)
            if seat.mine[position] or seat.theirs[position]:
                _settle_blind(seat, frame, work, live)
            elif own:
                _settle_own(seat, meeting, frame, work)
            else:
                _settle_theirs(seat, meeting, frame, work, live)
        while at < count and (seat.target[first + at] < 0 or not live[base + at]):
            at += 1
        if at < count:
            stack[depth, -1] = at + 1
            depth += 1
            _push(
                stack[depth],
                seat.target[first + at],
                seen_row + seat.offset[first + at, 0],
                blind_row + seat.offset[first + at, 1],
                reach if own else base + at,
                base + at if own else worth,
                base + count,
            )
        else:
            depth -= 1
            if own:
                _choose(table, frame, count, blind, seat.shares, pace.kept, work, live)


@compiled
def _push(
    entry: Ints, position: int, seen_row: int, blind_row: int, reach: int, worth: int, base: int
) -> None:
    entry[0], entry[1], entry[2] = position, seen_row, blind_row
    entry[3], entry[4], entry[5], entry[6] = reach, worth, base, 0


@compiled
def _dot(one: Floats, other: Floats) -> Any:
    total = np.float32(0)
    for at in range(len(one)):
        total += one[at] * other[at]
    return total


@compiled
def _add(into: Floats, times: Any, row: Floats) -> None:
    for at in range(len(row)):
        into[at] += times * row[at]


@compiled
def _open(
    regrets: Floats, frame: _Frame, count: int, skims: bool, work: Floats, live: Bools
) -> None:
    """Clears the worths, and marks the actions to try."""
    played = False
    for at in range(count if skims else 0):
        played |= regrets[frame.row + at, 0] > 0
    for at in range(count):
        work[frame.base + at, :] = 0
        live[frame.base + at] = not played or regrets[frame.row + at, 0] > 0


@compiled
def _play(
    regrets: Floats,
    average: Floats,
    frame: _Frame,
    count: int,
    blind: bool,
    shares: Floats,
    pace: Pace,
    work: Floats,
    live: Bools,
) -> None:
    """Shares the opponent's reach among their actions, and adds that to their average."""
    width, least = regrets.shape[1], np.float32(NO_WEIGHT)
    reach, each = work[frame.reach], work[_SPARE, :width]
    each[:] = least * count
    for at in range(count):
        _add(each, np.float32(1), regrets[frame.row + at])
    for column in range(width):
        each[column] = reach[column] / each[column]
    for at in range(count):
        weights, sink, onward = (
            regrets[frame.row + at],
            average[frame.row + at],
            work[frame.base + at],
        )
        mass = np.float32(0)
        for column in range(width):
            shared = (weights[column] + least) * each[column]
            sink[column] += pace.weight * shared
            onward[column] = shared = shared + pace.slip * reach[column]
            mass += shared * shares[column]
        live[frame.base + at] = (onward[0] if blind else mass) > pace.faint
    if blind:  # the first action is to look
        work[frame.base, :] = work[frame.base, 0]


@compiled
def _choose(
    regrets: Floats,
    frame: _Frame,
    count: int,
    blind: bool,
    shares: Floats,
    kept: float,
    work: Floats,
    live: Bools,
) -> None:
    """Updates the regrets, and passes up what the decision is worth."""
    width, least = regrets.shape[1], np.float32(NO_WEIGHT)
    mean, total = work[_SPARE, :width], work[_OTHER, :width]
    if blind:
        work[frame.base, 0] = _dot(work[frame.base], shares)
    mean[:], total[:] = 0, 0
    for at in range(count):
        weights, worths = regrets[frame.row + at], work[frame.base + at]
        for column in range(width):
            mean[column] += (weights[column] + least) * worths[column]
            total[column] += weights[column] + least
    for column in range(width):
        mean[column] /= total[column]
        work[frame.worth, column] += mean[column]
    for at in range(count):
        weights, worths = regrets[frame.row + at], work[frame.base + at]
        for column in range(width if live[frame.base + at] else 0):
            regret = weights[column] * kept + worths[column] - mean[column]
            weights[column] = regret if regret > 0 else np.float32(0)


@compiled
def _settle_own(seat: _Seat, meeting: Meeting, frame: _Frame, work: Floats) -> None:
    """The ends that this seat's actions lead to, which all meet the same reach."""
    first, is_met = seat.first[frame.position], False
    for action in range(first, seat.first[frame.position + 1]):
        if seat.target[action] < 0:
            if not is_met:
                work[_OTHER, :], is_met = 0, True
                add_met(meeting, work, frame.reach, _OTHER)
            _add(work[frame.base + action - first], seat.pay[action, 2], work[_OTHER])
            _show(seat, meeting, action, work, frame.reach, frame.base + action - first)


@compiled
def _settle_theirs(seat: _Seat, meeting: Meeting, frame: _Frame, work: Floats, live: Bools) -> None:
    """The ends that the opponent's actions lead to, which all add to the same worth."""
    first, any_end = seat.first[frame.position], False
    work[_OTHER, :] = 0
    for action in range(first, seat.first[frame.position + 1]):
        reach = frame.base + action - first
        if seat.target[action] < 0 and live[reach]:
            _add(work[_OTHER], seat.pay[action, 2], work[reach])
            _show(seat, meeting, action, work, reach, frame.worth)
            any_end = True
    if any_end:
        add_met(meeting, work, _OTHER, frame.worth)


@compiled
def _show(seat: _Seat, meeting: Meeting, action: int, work: Floats, reach: int, into: int) -> None:
    """Adds what the better hand gains, if the hands are compared."""
    if seat.kind[action] >= 0:
        work[_SPARE, :] = 0
        _add(work[_SPARE], seat.pay[action, 0] - seat.pay[action, 2], work[reach])
        add_beaten(meeting, work, _SPARE, into, seat.kind[action])


@compiled
def _settle_blind(seat: _Seat, frame: _Frame, work: Floats, live: Bools) -> None:
    """The ends at which either player is blind."""
    position, first = frame.position, seat.first[frame.position]
    for action in range(first, seat.first[position + 1]):
        row = frame.base + action - first
        if seat.target[action] >= 0 or not live[row]:
            continue
        reach, into = (frame.reach, row) if seat.own[position] else (row, frame.worth)
        for outcome in range(3):
            pay, odds = seat.pay[action, outcome], seat.odds[outcome]
            if not seat.theirs[position]:
                work[into, 0] += pay * _dot(work[reach], seat.against[outcome])
            elif seat.mine[position]:
                work[into, 0] += pay * work[reach, 0] * _dot(odds, seat.shares)
            else:
                _add(work[into], pay * work[reach, 0], odds)
