"""A solved tree, with its chances rounded to a byte, and its file."""

import io
from typing import IO, NamedTuple

import numpy as np

from prial._analysis.arrays import Ints
from prial._solver.vying.bands import SHARES
from prial._solver.vying.learning import Learner
from prial._solver.vying.meetings import INDEPENDENT, Meetings
from prial._solver.vying.sweeps import best_worths
from prial._solver.vying.trees import Nodes, Tree, among_siblings


class Rounding(NamedTuple):
    steps: int  # of chance
    unreached: float  # a band that comes to a turn less often has no play of its own there


FINE, COARSE = Rounding(250, 2e-5), Rounding(40, 2e-3)


class Plan(NamedTuple):
    tree: Tree
    weights: Ints  # all 0 for a band that hardly comes to that turn, which packs well

    def best_replies(self, meetings: Meetings = INDEPENDENT) -> tuple[float, float]:
        """What each seat can win from the other's play, within the model."""
        eldest, dealer = (
            best_worths(*self, 0, seat, SHARES, meetings=meetings) @ SHARES for seat in (0, 1)
        )
        return float(eldest), float(dealer)

    def to_bytes(self) -> bytes:
        nodes = self.tree.nodes._replace(nets=self.tree.nets.astype(np.int16))
        np.savez_compressed(file := io.BytesIO(), weights=self.weights, **nodes._asdict())
        return file.getvalue()


def plan_of(learner: Learner, rounding: Rounding = FINE) -> Plan:
    tree, weights = learner.tree, learner.weights()
    rounded, above = np.zeros(weights.shape, np.uint8), slice(0, 1)
    reach = np.array(learner.ranges)[None] / learner.meetings.shares  # for each node, seat and band
    for layer in tree.layers:
        counts = tree.children[above]
        own = np.arange(layer.stop - layer.start), np.repeat(tree.seat[above], counts)
        reach, above = np.repeat(reach, counts, axis=0), layer
        steps = np.rint(among_siblings(weights[layer], counts[counts > 0]) * rounding.steps)
        rounded[layer] = steps * (reach[own] > rounding.unreached)
        reach[own] *= steps / rounding.steps
    return Plan(tree, rounded)


def read_plan(file: IO[bytes]) -> Plan:
    with np.load(file) as arrays:
        return Plan(Tree(Nodes(*[arrays[name] for name in Nodes._fields])), arrays["weights"])
