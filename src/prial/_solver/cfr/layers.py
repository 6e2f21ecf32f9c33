"""The tree spread out for NumPy: every decision, in layers of like ones at the same depth."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from prial._analysis.arrays import Floats, Ints
from prial._solver.cfr.showdowns import tie_shares
from prial._solver.tree.nodes import Decision, End, Tree


class Layer(NamedTuple):
    """Every decision and end is a node. `children` and `rows` have a row for each action."""

    seat: int
    blind: tuple[bool, bool]
    looks: bool  # whether the first action ends the seat's blindness
    nodes: Ints
    children: Ints
    rows: Ints


class Ends(NamedTuple):
    """Ends of one kind, with what each pays to eldest."""

    blind: tuple[bool, bool]
    nodes: Ints
    pay: Floats


class Layers:
    def __init__(self, tree: Tree) -> None:
        self.size, self.nodes = tree.size, 1
        self.layers: list[Layer] = []
        ends: dict[tuple[bool, bool], list[tuple[int, ...]]] = defaultdict(list)
        depth: list[tuple[int, Decision]] = [(0, tree.root)] if tree.positions else []
        while depth:
            alike, deeper = defaultdict(list), []
            for node, decision in depth:
                position = decision.position
                key = position.seat, position.blind, len(position.actions)
                alike[key].append((node, self.nodes, decision.rows.start))
                for at, target in enumerate(tree.following(decision)):
                    if isinstance(target, End):
                        blind = position.blind
                        if at == 0:  # a blind player's look, at which a simplified line may stop
                            blind = blind[0] and position.seat == 1, blind[1] and position.seat == 0
                        ends[blind].append((self.nodes, *target))
                    else:
                        deeper.append((self.nodes, target))
                    self.nodes += 1
            for (seat, blind, width), found in alike.items():
                (nodes, children, rows), steps = np.array(found).T, np.arange(width)[:, None]
                self.layers.append(
                    Layer(seat, blind, blind[seat], nodes, children + steps, rows + steps)
                )
            depth = deeper
        self.ends: list[Ends] = []
        for blind, listed in ends.items():
            nodes, pay = np.array(listed)[:, 0], np.array(listed, float)[:, 1:]
            kinds = tie_shares(pay)
            for kind in np.unique(kinds):
                self.ends.append(Ends(blind, nodes[kinds == kind], pay[kinds == kind]))
