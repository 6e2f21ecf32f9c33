"""Asks a bot what it would do with each of some hands, and what that is worth to the other's."""

from collections.abc import Callable, Mapping
from functools import cached_property
from random import Random

import numpy as np

from prial._analysis.arrays import Floats, Ints
from prial._cards import WITH_JOKER, Cards
from prial._engine.actions import Action
from prial._engine.referee import Referee
from prial._engine.rules import Rules
from prial._engine.view import View
from prial._engine.viewing import view_of
from prial._solver.solvable import classes_in
from prial._solver.tree.exploring import Line, played

Ask = Callable[[View], Mapping[Action, float]]  # the answer is checked, and sums to 1
_BLIND_QUESTIONS = 24


class Subject:
    """A bot at a table. Unless it `knows` its chances, each answer is one draw from them."""

    def __init__(
        self, ask: Ask, knows: bool, rules: Rules, stacks: tuple[int, ...], rng: Random
    ) -> None:
        self.ask, self.knows, self.rules, self.stacks, self.rng = ask, knows, rules, stacks, rng
        self.classes = classes_in(rules, as_seen=True)
        self.questions = 0

    @cached_property
    def weakest_first(self) -> Ints:
        shuffled = np.random.default_rng(self.rng.getrandbits(64)).permutation(
            len(self.classes.hands)
        )
        return shuffled[
            np.argsort(self.classes.levels[self.classes.of_hand[shuffled]], kind="stable")
        ]

    @cached_property
    def meetings(self) -> Floats:
        """The chance that a hand of a row's class meets any one hand of a column's."""
        return (self.classes.meetings() / self.classes.counts).astype(np.float32)

    def answer(self, seat: int, seen: Cards, line: Line) -> Mapping[Action, float]:
        self.questions += 1
        return self.ask(view_of(self._dealt(seat, seen, line), seat))

    def _dealt(self, seat: int, seen: Cards, line: Line) -> Referee:
        rest, size = [card for card in self.rules.pack if card not in seen], len(seen)
        others = self.rng.sample(rest, size * (len(self.stacks) - 1))
        hands = [tuple(others[at : at + size]) for at in range(0, len(others), size)]
        hands.insert(1 - seat if self.classes.outward else seat, seen)
        return played(self.rules, self.stacks, line, hands)


class Sample:
    """One hand from each of so many stretches of strength, which are narrower among the best."""

    def __init__(self, subject: Subject, size: int) -> None:
        self.subject, classes, ordered = subject, subject.classes, subject.weakest_first
        self.is_whole = size >= len(ordered)
        edges = np.arange(len(ordered) + 1)
        if not self.is_whole:
            edges = np.unique(
                np.rint(len(ordered) * (1 - np.linspace(1, 0, size + 1) ** 2)).astype(int)
            )
        picks = ordered[[*map(subject.rng.randrange, edges[:-1].tolist(), edges[1:].tolist())]]
        self.hands = [tuple(WITH_JOKER[card] for card in it) for it in classes.hands[picks]]
        self.counts = np.diff(edges)  # the hands that each stands for
        self.shares = self.counts / len(ordered)
        self.of_class: Ints = classes.of_hand[picks]

    @cached_property
    def _outcomes(self) -> Floats:
        levels, meets = self.subject.classes.levels, self.subject.meetings[:, self.of_class]
        meets = meets * self.counts
        meets /= meets.sum(axis=1, keepdims=True)
        lead = levels[:, None] - levels[self.of_class]
        return np.hstack([meets * it for it in (lead > 0, lead == 0, lead < 0)], dtype=np.float32)

    def worth(self, reach: Floats, nets: tuple[int, int, int]) -> Floats:
        """For each class of the responder's, which nets that if better, equal or worse."""
        return self._outcomes @ np.outer(nets, reach).astype(np.float32).ravel()

    def split(self, seat: int, line: Line, reach: Floats, blind: bool) -> dict[Action, Floats]:
        """The bot's reach after each action that it takes."""
        after: dict[Action, Floats] = {}
        subject, alive = self.subject, np.flatnonzero(reach).tolist()
        asked = [0] * (1 if subject.knows else _BLIND_QUESTIONS) if blind else alive
        for at in asked:
            for action, chance in subject.answer(seat, self.hands[at], line).items():
                if chance:
                    gets = after.setdefault(action, np.zeros(len(reach)))
                    where = slice(None) if blind else at
                    gets[where] += reach[where] * chance / (len(asked) if blind else 1)
        return after
