"""Writes a plan of the banded model as a tree of real actions, such as a strategy holds."""

from functools import cache

from prial._solver.cfr.sweeps import Table
from prial._solver.tree.nodes import End, Position, Tree
from prial._solver.vying.plans import Plan
from prial._solver.vying.turns import Play, Turn, Turns


def transcribed(plan: Plan, turns: Turns) -> tuple[Tree, Table]:
    children = [
        range(first, first + count)
        for first, count in zip(plan.tree.first.tolist(), plan.tree.children.tolist(), strict=True)
    ]
    actions, turn_at = _played(children, plan.tree.play.tolist(), turns)
    numbers: dict[Position, int] = {}
    targets: dict[int, int | End] = {}
    for node in reversed(range(len(children))):
        turn = turn_at[node]
        if below := children[node]:
            leads_to = tuple(targets.pop(it) for it in below)
            position = Position(turn.seat, turn.blind, tuple(actions[it] for it in below), leads_to)
            targets[node] = numbers.setdefault(position, len(numbers))
        else:
            better, worse = turn.nets
            targets[node] = End(better, worse, worse)  # bands never tie
    seen, blind = _rows(children, turn_at)
    return Tree(numbers), Table(plan.weights[seen], plan.weights[blind, :1])


def _played(children: list[range], plays: list[int], turns: Turns) -> tuple[list[str], list[Turn]]:
    """The action that leads to each node, and the turn there."""

    @cache
    def after(turn: Turn, play: int) -> tuple[str, Turn]:
        action = turns.plays(turn)[Play(play)]
        return str(action), turns.after(turn, action)

    steps = [("", turns.first)]
    for node, below in enumerate(children):
        steps += [after(steps[node][1], plays[it]) for it in below]
    return [action for action, _ in steps], [turn for _, turn in steps]


def _rows(children: list[range], turn_at: list[Turn]) -> tuple[list[int], list[int]]:
    """The nodes that seen and blind actions lead to, with decisions taken depth first."""
    rows: tuple[list[int], list[int]] = [], []
    waiting = [0]
    while waiting:
        turn = turn_at[node := waiting.pop()]
        rows[turn.blind[turn.seat]].extend(children[node])
        waiting += reversed(children[node])
    return rows
