"""Finds a response to a bot, and measures what it wins."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from prial._analysis.arrays import Bools, Floats
from prial._engine.actions import Action
from prial._engine.rules import differences, is_same_game
from prial._engine.view import View, check_decision, knowledge_of
from prial._errors import PrialError
from prial._solver.declaring import Declarations
from prial._solver.hands import Classes, number_of
from prial._solver.response.asking import Sample, Subject
from prial._solver.response.responding import Response
from prial._solver.response.searching import Search
from prial._solver.solution import hand_in_sight
from prial._solver.solvable import match_of
from prial._steps.matching import Match

TRIALS = 8  # fresh samples, on which a response is scored
Progress = Callable[[], object]
Play = Callable[[View, int], Action]  # given the class of the hand that it sees


class Responder:
    """The best response as a bot. It goes by one game's options, and plays on at any stacks."""

    def __init__(self, subject: Subject, play: Play) -> None:
        self._rules, self._players, self._play = subject.rules, len(subject.stacks), play
        self._classes: Classes = subject.classes

    def __repr__(self) -> str:
        return f"<Bot responding in {self._rules.name}>"

    def act(self, view: View) -> Action:
        check_decision(view)
        rules = knowledge_of(view).rules
        is_alike = is_same_game(rules, self._rules) and not differences(rules, self._rules)
        if not is_alike or len(view.players) != self._players:
            raise PrialError(f"This response is for one table of {self._rules.name}, and not this.")
        hand = hand_in_sight(view)
        return self._play(
            view, int(self._classes.of_hand[number_of(rules.pack, hand)]) if hand else 0
        )

    def probabilities(self, view: View) -> dict[Action, float]:
        return {self.act(view): 1.0}


class Measure(NamedTuple):
    trials: Floats  # a row for each, with what the response won in each seat
    exact: bool
    response: Responder


def measure(subject: Subject, questions: int, every_size: bool, progress: Progress) -> Measure:
    if match := match_of(subject.rules):
        return _declaring(subject, match, questions, progress)
    size, levels = max(64, questions // 300), subject.classes.levels
    searches = [Search(Sample(subject, size), seat, every_size) for seat in (0, 1)]
    for search in searches:
        search.run(questions // 2, progress)
    responses = [Response(search.root, levels) for search in searches]
    exact = subject.knows and all(it.sample.is_whole and it.is_exhaustive for it in searches)
    if exact:
        trials = [[search.value for search in searches]]
    else:
        trials = [
            [
                it.winnings(Sample(subject, size), seat, progress)
                for seat, it in enumerate(responses)
            ]
            for _ in range(TRIALS)
        ]

    def play(view: View, hand: int) -> Action:
        at = knowledge_of(view).position
        line = tuple(
            (at.order.index(seat), Action(verb, size or None)) for seat, verb, size in at.acts
        )
        choices = responses[at.order.index(view.seat or 0)].choices(line, view.legal_actions)
        taken = [it for it, takes in choices.items() if takes[hand] and it in view.legal_actions]
        return taken[0] if taken else min(view.legal_actions, key=view.legal_actions.cost)

    return Measure(np.array(trials), exact, Responder(subject, play))


def _declaring(subject: Subject, match: Match, questions: int, progress: Progress) -> Measure:
    """Of the first deal, against copies of the bot, in the solver's model of Guts."""
    players, classes = len(subject.stacks), subject.classes
    model = Declarations(match, players, match.ante * players)

    def going_in(size: int) -> Floats:
        """For each class, as with the sampled hands that are nearest to it in strength."""
        sample = Sample(subject, size)
        ins = sample.split(0, (), np.ones(len(sample.hands)), False).get(
            Action("in"), 0 * sample.shares
        )
        progress()
        of_hand = classes.of_hand[subject.weakest_first]
        return np.bincount(of_hand, np.repeat(ins, sample.counts)) / classes.counts

    goes_in: Bools = model.gains(going_in(min(questions, 2000))) > 0
    fresh = [going_in(min(questions, 2000) // 4) for _ in range(TRIALS)]
    trials = [[classes.shares @ ((goes_in - it) * model.gains(it))] * players for it in fresh]
    responder = Responder(subject, lambda _, hand: Action("in" if goes_in[hand] else "out"))
    return Measure(np.array(trials), False, responder)
