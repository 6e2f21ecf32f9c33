"""Searches a bot's game for two, asking first about the lines that seem to matter most."""

from collections.abc import Callable, Iterator
from heapq import nlargest

import numpy as np

from prial._analysis.arrays import Bools, Floats, Ints
from prial._engine.actions import Action
from prial._engine.legal import LegalActions
from prial._engine.referee import Referee
from prial._solver.response.asking import Sample
from prial._solver.tree.exploring import Line, end_of, played

LONGEST = 160  # actions, after which the responder gives up
_RAREST = 1e-6
_MOST_SIZES = 10
# How much a line is worth looking into, for each step of it that the responder would not now take.
_CURIOSITY, _FOR_A_MIDDLING_BET = 0.3, 0.06
_CALLS = "look", "see", "show", "check", "call", "cover"


def calling_down(legal: LegalActions, goes_on: bool) -> Action:
    """Beyond the search, a hand takes the cheapest way to a showdown, or gives up."""
    verbs = _CALLS if goes_on else ("check", "fold")
    verb = next((verb for verb in verbs if verb in legal.verbs), None)
    return Action(verb) if verb else Action("bet", legal.amounts("bet")[0])


def nets_at(sample: Sample, line: Line, game: Referee, seat: int) -> tuple[int, int, int]:
    better, equal, worse = end_of(game, sample.subject.stacks, line)
    return (-worse, -equal, -better) if seat else (better, equal, worse)


class Node:
    """A line of play. `worth` has what each class of the responder's hands wins from it."""

    def __init__(self, search: "Search", parent: "Node | None", line: Line, reach: Floats) -> None:
        self.parent, self.line, self.reach = parent, line, reach
        self.onward: dict[Action, Node] = {}
        self.best: Ints | None = None  # at the responder's turn, each class's choice
        self.goes_on: Bools | None = None  # until the bot has been asked here
        self.worth: Floats
        game = played(search.sample.subject.rules, search.sample.subject.stacks, line)
        self.kitty, self.is_stale = game.table.pot, False
        self.is_blind = not game.is_over and game.table.blind[game.to_act[0]]
        self.is_own = game.to_act == (search.seat,)
        if game.is_over:
            self.worth = search.sample.worth(reach, nets_at(search.sample, line, game, search.seat))
        elif self.is_own:
            for action in search.actions(game.legal_actions(search.seat), self.is_blind):
                self.onward[action] = Node(search, self, (*line, (search.seat, action)), reach)
            self.is_stale = True
        else:
            self._guess(search, game)

    def _guess(self, search: "Search", game: Referee) -> None:
        """The bot is taken to stay in for a showdown, which costs each about two more bets."""
        table, seat, sample = game.table, search.seat, search.sample
        mine, theirs = (
            table.paid[it] + min(table.stake, table.stacks[it]) for it in (seat, 1 - seat)
        )
        mine += min(table.stake, table.stacks[seat])
        showdown = sample.worth(self.reach, (theirs, 0, -mine))
        folding = sample.worth(self.reach, (-table.paid[seat],) * 3)
        self.goes_on, self.worth = showdown > folding, np.maximum(showdown, folding)

    def refresh(self, shares: Floats) -> Floats:
        if self.is_stale:
            worths = np.array([it.refresh(shares) for it in self.onward.values()])
            if self.is_own:
                best = (
                    np.full(len(shares), (worths @ shares).argmax())
                    if self.is_blind
                    else worths.argmax(axis=0)
                )
                self.best, self.worth = best.astype(np.uint8), worths[best, np.arange(len(best))]
            else:
                self.worth = worths.sum(axis=0)
            self.is_stale = False
        return self.worth


class Search:
    def __init__(self, sample: Sample, seat: int, every_size: bool) -> None:
        """`seat` is the responder's."""
        self.sample, self.seat, self._every_size = sample, seat, every_size
        self._shares = sample.subject.classes.shares.astype(np.float32)
        self.is_exhaustive = True  # until a size or a line is left out
        self.root = Node(self, None, (), np.ones(len(sample.hands)))

    @property
    def value(self) -> float:
        return float(self.root.refresh(self._shares) @ self._shares)

    def actions(self, legal: LegalActions, blind: bool) -> Iterator[Action]:
        for verb in legal.verbs:
            if not (amounts := legal.amounts(verb)):
                if verb != "fold" or not blind:  # looking is free
                    yield Action(verb)
                continue
            places = np.rint(np.geomspace(1, len(amounts), _MOST_SIZES if self._every_size else 2))
            few = len(amounts) <= _MOST_SIZES and self._every_size
            sizes = amounts if few else sorted({amounts[int(it) - 1] for it in places})
            self.is_exhaustive &= len(sizes) == len(amounts)
            yield from (Action(verb, it) for it in sizes)

    def run(self, questions: int, progress: Callable[[], object]) -> None:
        subject, asked = self.sample.subject, 0
        end = subject.questions + questions
        while True:
            self.root.refresh(self._shares)
            unasked = [*self._unasked(self.root, self._shares)]
            if not unasked or subject.questions >= end:
                self.is_exhaustive &= not unasked
                return
            for _, node in nlargest(2 + asked // 12, unasked, key=lambda it: it[0]):
                if subject.questions < end:
                    self._ask_at(node)
                    asked += 1
                    progress()

    def _unasked(self, node: Node, mine: Floats) -> Iterator[tuple[float, Node]]:
        """Each line that ends at the bot's turn, and how much seems to hang on it."""
        if node.goes_on is not None:
            reach = float(node.reach @ self.sample.shares)
            if reach > _RAREST and len(node.line) < LONGEST:
                yield reach * float(mine.sum()) * node.kitty, node
            else:
                self.is_exhaustive = False
        sizes = [it.amount for it in node.onward if it.amount]
        for at, (action, after) in enumerate(node.onward.items()):
            if not after.onward and after.goes_on is None:
                continue
            curiosity = _FOR_A_MIDDLING_BET if action.amount in sizes[1:-1] else _CURIOSITY
            share = (
                np.where(node.best == at, np.float32(1), np.float32(curiosity))
                if node.is_own
                else 1
            )
            yield from self._unasked(after, mine * share)

    def _ask_at(self, node: Node) -> None:
        seat = 1 - self.seat
        for action, reach in self.sample.split(seat, node.line, node.reach, node.is_blind).items():
            node.onward[action] = Node(self, node, (*node.line, (seat, action)), reach)
        node.goes_on = None
        stale: Node | None = node
        while stale:
            stale.is_stale, stale = True, stale.parent
