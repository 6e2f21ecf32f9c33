"""The solved game for three that comes with Prial."""

from functools import cache

import numpy as np

from prial._analysis.arrays import Floats
from prial._engine.rules import rules_for
from prial._solver.selfplay.reading import SLOTS
from prial._solver.selfplay.scenes import Scene
from prial._solver.selfplay.three.turns import PLAYS, Turns
from prial._solver.vying.bands import BANDS
from prial._solver.vying.chapters import opened

NAME = "brag-for-three"


@cache
def turns() -> Turns:
    return Turns(rules_for("three-card-brag", {}), (20, 20, 20))


def start(scene: Scene) -> int | None:
    """Its first node, if a deal opens so."""
    return 0 if scene == turns().first.scene else None


def choices(node: int | None) -> dict[int, int]:
    """Those that it has at a node, and where they lead."""
    onward = {} if node is None else opened(NAME).choices(node)
    return {slot: onward[play] for slot, play in PLAYS.items() if play in onward}


def chances(onward: dict[int, int]) -> Floats:
    """By choice and band. They are all 0 for a band that it never brings here."""
    weights = np.zeros((SLOTS, BANDS))
    weights[[*onward]] = opened(NAME).weights[[*onward.values()]]
    return weights / np.maximum(weights.sum(axis=0), 1)
