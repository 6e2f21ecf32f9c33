"""Rebuilds the book: `make book`, or `python -m prial._solver.book NAME` for one chapter."""

import sys
from dataclasses import replace
from pathlib import Path

import numpy as np

from prial._analysis.arrays import Floats, Ints
from prial._solver.book import CHAPTERS, Chapter
from prial._solver.cfr.measuring import Policy, exploitability, winnings
from prial._solver.cfr.sweeps import Table, split
from prial._solver.goals import Goal
from prial._solver.solution import Solution
from prial._solver.solving import TreeSolver
from prial._solver.storing import write_solution
from prial._solver.tree.sizing import sized_tree
from prial._solver.vying.chapters import chapters
from prial._solver.vying.writing import solved

_WITHIN = 0.004
_BANDS, _STEPS = 128, 250  # of hands, and of probability


def abridged(chapter: Chapter) -> Solution:
    """Bands of hands, rounded chances, and nothing for a hand that never comes to a decision."""
    rules, stacks = chapter.rules, (chapter.chips,) * 2
    tree = sized_tree(rules, stacks, 3)
    solver = TreeSolver(rules, stacks, tree, Goal(_WITHIN), ((48, 200), (_BANDS, 500)))
    solution = solver.solve()
    assert solver.best
    full = solver.best.policy
    kept = Policy(Table(*(np.zeros(it.shape, np.uint8) for it in full.weights)), full.bands)
    firsts = slice(None) if full.bands is None else np.unique(full.bands, return_index=True)[1]

    def keep(blind: bool, rows: Ints, reach: Floats) -> Floats:
        comes = (reach if blind else reach[:, firsts]) > 1e-12
        kept.weights[blind][rows] = np.rint(split(full.weights[blind][rows], comes * 1.0) * _STEPS)
        return kept.play(blind, rows, reach)

    for seat in 0, 1:
        solver.exact.sweep(seat, keep, full.choose, 1e-16)
    return replace(
        solution,
        weights=kept.weights,
        value=winnings(solver.exact, 0, kept, kept),
        exploitability=exploitability(solver.exact, kept),
    )


def _write(name: str, data: bytes, found: float) -> None:
    Path(__file__).with_name(name).write_bytes(data)
    print(f"{name}: {len(data) / 1000:.0f} KB, exploitability {found:.4f}", flush=True)


def main(names: list[str]) -> None:
    for chapter in CHAPTERS:
        if chapter.name in names or not names:
            solution = abridged(chapter)
            _write(f"{chapter.name}.strategy", write_solution(solution), solution.exploitability)
    for vying in chapters():
        if vying.name in names or not names:
            plan, found = solved(vying)
            _write(f"{vying.name}.npz", plan.to_bytes(), found)


if __name__ == "__main__":
    main(sys.argv[1:])
