"""The public tree of a game for two, in which seat 0 is eldest.

Lines of play that come to the same position share its description, which keeps the tree small.
Each is still a decision of its own, since players remember how they got there.
"""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import NamedTuple


class End(NamedTuple):
    """What eldest nets with the better hand, an equal one, and the worse."""

    better: int
    equal: int
    worse: int


class Position(NamedTuple):
    seat: int
    blind: tuple[bool, bool]
    actions: tuple[str, ...]
    leads_to: tuple[int | End, ...]  # a number is that of an earlier position in the list

    @property
    def is_blind(self) -> bool:
        return self.blind[self.seat]


class Size(NamedTuple):
    """A strategy has a row for each action of each decision: a seen row, or a blind one."""

    decisions: int
    seen: int
    blind: int

    def plus(self, other: "Size") -> "Size":
        return Size(self[0] + other[0], self[1] + other[1], self[2] + other[2])


def own_size(position: Position) -> Size:
    rows = len(position.actions)
    return Size(1, 0, rows) if position.is_blind else Size(1, rows, 0)


class Decision(NamedTuple):
    position: Position
    before: Size  # all that comes earlier, depth first

    @property
    def rows(self) -> slice:
        first = self.before.blind if self.position.is_blind else self.before.seen
        return slice(first, first + len(self.position.actions))


class Tree:
    def __init__(self, positions: Iterable[Position]) -> None:
        self.positions = tuple(positions)

    @cached_property
    def sizes(self) -> list[Size]:
        """Of each position, with all that can follow it."""
        sizes: list[Size] = []
        for position in self.positions:
            size = own_size(position)
            for target in position.leads_to:
                if not isinstance(target, End):
                    size = size.plus(sizes[target])
            sizes.append(size)
        return sizes

    @property
    def size(self) -> Size:
        return self.sizes[-1] if self.positions else Size(0, 0, 0)

    @property
    def root(self) -> Decision:
        return Decision(self.positions[-1], Size(0, 0, 0))

    def following(self, decision: Decision) -> Iterator[Decision | End]:
        """Where each of its actions leads."""
        before = decision.before.plus(own_size(decision.position))
        for target in decision.position.leads_to:
            if isinstance(target, End):
                yield target
            else:
                yield Decision(self.positions[target], before)
                before = before.plus(self.sizes[target])

    def after(self, decision: Decision, action: str) -> Decision | End | None:
        """None if the action is not one of that decision's."""
        targets = zip(decision.position.actions, self.following(decision), strict=True)
        return next((target for name, target in targets if name == action), None)
