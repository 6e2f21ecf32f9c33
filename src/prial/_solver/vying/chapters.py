"""The solved games that come with Prial: each game's commonest openings, at its default stakes."""

from functools import cache, lru_cache
from importlib.resources import files
from typing import NamedTuple

from prial._engine.rules import rules_for
from prial._solver.vying.plans import Plan, read_plan
from prial._solver.vying.turns import Play, Turn, Turns
from prial._steps.vying import Vying

BOOK = "prial._solver.book"
CHIPS = 100


class Chapter(NamedTuple):
    """One seat's play, from the first look."""

    game: str
    line: tuple[Play, ...]
    seat: int

    @property
    def name(self) -> str:
        return "-".join([self.game, *(it.name.lower() for it in self.line), f"p{self.seat + 1}"])

    @property
    def turns(self) -> Turns:
        return _usual(self.game)

    @property
    def root(self) -> Turn:
        turn = self.turns.first
        for play in self.line:
            turn = self.turns.onward(turn)[play]
        return turn


@cache
def _usual(game: str) -> Turns:
    step = rules_for(game, {}).step_of(Vying)
    assert step
    return Turns(step, 1, (CHIPS, CHIPS))


USUAL = Play.LEAST, Play.LOOK  # eldest bets blind, and the dealer looks


def chapters() -> list[Chapter]:
    found = [Chapter(f"{it}-card-brag", (), seat) for it in ("four", "five") for seat in (0, 1)]
    for game in "three-card-brag", "teen-patti":
        found += [Chapter(game, line, seat) for line in (USUAL, (Play.LOOK,)) for seat in (0, 1)]
        found.append(Chapter(game, (Play.MOST, Play.LOOK), 1))
        found.append(Chapter(game, (Play.LEAST, Play.LEAST, *USUAL), 0))
    return found


@lru_cache(maxsize=8)
def opened(name: str) -> Plan:
    with (files(BOOK) / f"{name}.npz").open("rb") as file:
        return read_plan(file)


def looked_up(turns: Turns, root: Turn, seat: int) -> Plan | None:
    """A chapter for just that game."""
    rules = turns.step.rules
    for chapter in chapters():
        if (chapter.game, chapter.seat, (CHIPS, CHIPS)) == (rules.id, seat, turns.stacks):
            usual = chapter.turns.step.rules.values
            is_usual = all(rules.values[it] == usual[it] for it in usual if it not in rules.afresh)
            if is_usual and chapter.root == root:
                return opened(chapter.name)
    return None
