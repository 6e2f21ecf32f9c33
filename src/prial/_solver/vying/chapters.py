"""The solved games that come with Prial: each game's commonest openings, at its default stakes."""

from collections.abc import Hashable
from functools import cache, lru_cache
from importlib.resources import files
from typing import NamedTuple

from prial._engine.rules import rules_for
from prial._rankings.brag import Brag
from prial._solver.vying.bands import is_plain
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


def _betting(step: Vying) -> Hashable:
    settings = [step.rules.values[option.name] for option in step.options().values()]
    return step.jumps, step.starts_blind, *settings


def _hands(step: Vying) -> Hashable:
    """Not the ranking itself, which is made anew once it has dropped out of its cache."""
    ranking = step.rules.ranking
    return isinstance(ranking, Brag) and ranking.made_from, step.chosen_from


def looked_up(turns: Turns, root: Turn, seat: int) -> Plan | None:
    """A chapter for just that betting, and for those hands unless each deal's differ."""
    step = turns.step
    for chapter in chapters():
        usual = chapter.turns.step
        if (chapter.seat, (CHIPS, CHIPS), _betting(usual)) == (seat, turns.stacks, _betting(step)):
            is_near = _hands(usual) == _hands(step) or not (is_plain(step) or turns.ties)
            if is_near and chapter.root == root:
                return opened(chapter.name)
    return None
