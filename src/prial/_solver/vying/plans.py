"""A solved tree, with its chances rounded to a byte, and its file."""

import io
from typing import IO, NamedTuple

import numpy as np

from prial._analysis.arrays import Floats, Ints
from prial._solver.vying.bands import BANDS, SHARES
from prial._solver.vying.learning import Learner
from prial._solver.vying.meetings import INDEPENDENT, Meetings
from prial._solver.vying.sweeps import best_worths
from prial._solver.vying.trees import Nodes, Tree, among_siblings
from prial._solver.vying.turns import Play, Turn


class Rounding(NamedTuple):
    steps: int  # of chance
    unreached: float  # a band that comes to a turn less often has no play of its own there


FINE = Rounding(250, 2e-5)
_PLAYS = [*Play]


class Plan(NamedTuple):
    tree: Tree
    weights: Ints  # all 0 for a band that hardly comes to that turn, which packs well

    def best_replies(self, meetings: Meetings = INDEPENDENT) -> tuple[float, float]:
        """What each seat can win from the other's play, within the model."""
        eldest, dealer = (
            best_worths(*self, 0, seat, SHARES, meetings=meetings) @ SHARES for seat in (0, 1)
        )
        return float(eldest), float(dealer)

    def choices(self, node: int) -> dict[Play, int]:
        """The plays that it has at a node, and where they lead."""
        first = int(self.tree.first[node])
        plays = self.tree.play[first : first + int(self.tree.children[node])].tolist()
        return {_PLAYS[play]: at for at, play in enumerate(plays, first)}

    def to_bytes(self) -> bytes:
        nodes = self.tree.nodes._replace(nets=self.tree.nets.astype(np.int16))
        np.savez_compressed(file := io.BytesIO(), weights=self.weights, **nodes._asdict())
        return file.getvalue()


def plan_of(learner: Learner, rounding: Rounding = FINE) -> Plan:
    ranges = np.array(learner.ranges) / learner.meetings.shares
    return Plan(learner.tree, rounded(learner.tree, learner.weights(), ranges, rounding))


def rounded(tree: Tree, weights: Floats, ranges: Floats, rounding: Rounding) -> Ints:
    """`ranges` has a row for each seat, of how often each band comes to the root."""
    kept, above = np.zeros(weights.shape, np.uint8), slice(0, 1)
    reach = ranges[None]  # for each node, seat and band
    for layer in tree.layers:
        counts = tree.children[above]
        own = np.arange(layer.stop - layer.start), np.repeat(tree.seat[above], counts)
        reach, above = np.repeat(reach, counts, axis=0), layer
        steps = np.rint(among_siblings(weights[layer], counts[counts > 0]) * rounding.steps)
        kept[layer] = steps * (reach[own] > rounding.unreached)
        reach[own] *= steps / rounding.steps
    return kept


def ending_at(turn: Turn) -> Plan:
    """A plan that takes the game no further."""
    seat, blind, *nets = turn.facts
    nodes = Nodes(*(np.array([it]) for it in (0, 0, seat, bool(blind), nets)))
    return Plan(Tree(nodes), np.zeros((1, BANDS), np.uint8))


def leading_to(plan: Plan, turn: Turn, play: Play) -> Plan:
    """The plan from a turn earlier, at which that play is always made."""
    first = ending_at(turn)
    nodes = Nodes._make(map(np.concatenate, zip(first.tree.nodes, plan.tree.nodes, strict=True)))
    weights = np.concatenate([first.weights, plan.weights])
    nodes.children[0], nodes.play[1], weights[1] = 1, play, 1
    return Plan(Tree(nodes), weights)


def read_plan(file: IO[bytes]) -> Plan:
    with np.load(file) as arrays:
        return Plan(Tree(Nodes(*[arrays[name] for name in Nodes._fields])), arrays["weights"])
