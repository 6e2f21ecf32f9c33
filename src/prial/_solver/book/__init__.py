"""What the hard bot and the coach know of solved games.

A few are kept here, abridged. Those that take a moment are solved when they are first met.
"""

from functools import cache, lru_cache
from importlib.resources import files
from typing import NamedTuple

from prial._engine.rules import Rules, differences, rules_for
from prial._engine.view import View, knowledge_of
from prial._solver.consulting import solved_mix
from prial._solver.solution import Mix, Solution, stacks_from_eldest
from prial._solver.solvable import decisive_step, match_of
from prial._solver.solving import solve_at_once
from prial._solver.storing import read_solution
from prial._steps.betting import Bet
from prial._steps.vying import Vying


class Chapter(NamedTuple):
    name: str
    game: str
    options: dict[str, object]
    chips: int
    serves: range  # the stacks for which it is used, for as long as the choices are the same

    @property
    def rules(self) -> Rules:
        return rules_for(self.game, self.options)


_ENDLESS = 2**63
CHAPTERS = (Chapter("indian-poker", "indian-poker", {}, 41, range(31, _ENDLESS)),)


@cache
def _opened(name: str) -> Solution:
    with (files(__name__) / f"{name}.strategy").open("rb") as file:
        return read_solution(file)


@lru_cache(maxsize=64)
def _solution_for(rules: Rules, stacks: tuple[int, ...]) -> Solution | None:
    for chapter in CHAPTERS:
        same = len(stacks) == 2 and (chapter.game, chapter.rules.revision) == (
            rules.id,
            rules.revision,
        )
        if same and not differences(chapter.rules, rules):  # noqa: SIM102
            if all(stack in chapter.serves for stack in stacks):
                return _opened(chapter.name)
    return solve_at_once(rules, stacks)


def book_mix(view: View) -> Mix | None:
    """How the solution plays this decision, if the book has it."""
    if isinstance(knowledge_of(view).step, Vying):
        return solved_mix(view)
    return solution.mix(view) if (solution := solution_at(view)) else None


def solution_at(view: View) -> Solution | None:
    """Of a game that is solved exactly."""
    rules, players = knowledge_of(view).rules, len(view.players)
    if match_of(rules):
        return _solution_for(rules, (rules.least_stack,) * players)
    if players == 2 and isinstance(decisive_step(rules), Bet):
        return _solution_for(rules, stacks_from_eldest(view))
    return None
