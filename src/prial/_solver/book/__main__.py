"""Rebuilds the book: `make book`, or `python -m prial._solver.book NAME` for one chapter.

It needs the `fast` extra.
"""

import sys
from pathlib import Path
from random import Random

import numpy as np

from prial._analysis.arrays import Floats, Ints
from prial._bots import bot
from prial._solver.book import CHAPTERS, Chapter
from prial._solver.cfr.layers import Layers
from prial._solver.cfr.measuring import Policy, exploitability, winnings
from prial._solver.cfr.showdowns import exact_showdowns
from prial._solver.cfr.sweeps import Sweeper, Table, split
from prial._solver.response.asking import Subject
from prial._solver.restricting import habits_of, restricted_response
from prial._solver.selfplay import networks
from prial._solver.selfplay.three import chapter as three
from prial._solver.selfplay.three.solving import solved as solved_for_three
from prial._solver.selfplay.training import Trainer
from prial._solver.solution import Solution
from prial._solver.storing import write_solution
from prial._solver.tree.sizing import sized_tree
from prial._solver.vying.chapters import chapters
from prial._solver.vying.writing import solved

# The share of deals in which the opponent is taken to be each. More wins more, and risks more.
_TRUST = {"easy": 0.11, "medium": 0.04, "caller": 0.05}
_ITERATIONS, _STEPS = 1000, 2000  # of each seat, and of probability


def abridged(chapter: Chapter) -> Solution:
    """Rounded chances, and nothing for a hand that never comes to a decision."""
    rules, stacks = chapter.rules, (chapter.chips,) * 2
    tree = sized_tree(rules, stacks, 3)
    subjects = [Subject(bot(it).probabilities, True, rules, stacks, Random(0)) for it in _TRUST]
    habits = np.tensordot([*_TRUST.values()], [habits_of(it, tree) for it in subjects], 1)
    classes = subjects[0].classes
    sweeper = Sweeper(Layers(tree), exact_showdowns(classes))
    full = restricted_response(sweeper, habits, _ITERATIONS)
    kept = Policy(Table.zeros(tree.size, len(classes), np.uint16))

    def keep(blind: bool, rows: Ints, reach: Floats) -> Floats:
        kept.weights.seen[rows] = np.rint(split(full[rows], (reach > 1e-12) * 1.0) * _STEPS)
        return kept.play(blind, rows, reach)

    for seat in 0, 1:
        sweeper.sweep(seat, keep, kept.choose, 1e-16)
    figures = winnings(sweeper, 0, kept, kept), exploitability(sweeper, kept)
    return Solution(
        rules, stacks, tree, classes.outward, kept.weights, classes.of_hand, *figures, _ITERATIONS
    )


def _write(name: str, data: bytes, found: str) -> None:
    Path(__file__).with_name(name).write_bytes(data)
    print(f"{name}: {len(data) / 1000:.0f} KB, {found}", flush=True)


def main(names: list[str]) -> None:
    for chapter in CHAPTERS:
        if chapter.name in names or not names:
            solution = abridged(chapter)
            found = f"exploitability {solution.exploitability:.4f}"
            _write(f"{chapter.name}.strategy", write_solution(solution), found)
    for vying in chapters():
        if vying.name in names or not names:
            plan, allowed = solved(vying)
            _write(f"{vying.name}.npz", plan.to_bytes(), f"allows the other seat {allowed:+.4f}")
    if three.NAME in names or not names:
        plan, gain = solved_for_three(three.turns())
        _write(f"{three.NAME}.npz", plan.to_bytes(), f"a seat could gain {gain:.4f}")
    if networks.NAME in names or not names:
        _write(f"{networks.NAME}.npz", Trainer().train().to_bytes(), "trained")


if __name__ == "__main__":
    main(sys.argv[1:])
