"""The solved games that come with Prial, and which is nearest to the one in hand."""

from functools import cache, lru_cache
from importlib.resources import files
from itertools import product
from math import log
from typing import NamedTuple

from prial._engine.rules import Rules, rules_for
from prial._solver.vying.plans import Plan, read_plan
from prial._solver.vying.turns import Brisk, Turns
from prial._steps.vying import Vying

BOOK = "prial._solver.book"
USUAL = "blind-10-100"
_BRISKLY = 5, 2


class Chapter(NamedTuple):
    name: str
    rules: Rules
    chips: int
    seat: int | None = None  # if it serves one seat alone, which then keeps blind play short

    @property
    def turns(self) -> Turns:
        step = self.rules.step_of(Vying)
        assert step
        turns = Turns(step, 1, (self.chips, self.chips))
        return turns if self.seat is None else Brisk(turns, turns.first, self.seat, *_BRISKLY)


@cache
def chapters() -> list[Chapter]:
    found = []
    for blind, limit, chips in product((True, False), (2, 4, 10, 20), (15, 40, 100)):
        rules = rules_for("three-card-brag", {"blind": blind, "limit": limit})
        if not (blind and chips == 100 and limit in (4, 20)):  # too large; neighbours serve
            found.append(Chapter(f"{'blind' if blind else 'seen'}-{limit}-{chips}", rules, chips))
    teen_patti = rules_for("teen-patti", {})
    found.append(Chapter("chaal-15", teen_patti, 15))
    # With stakes that double at any turn, deeper games are too large to solve whole.
    for chips, seat in product((40, 100), (0, 1)):
        found.append(Chapter(f"chaal-{chips}-p{seat + 1}", teen_patti, chips, seat))
    return found


@lru_cache(maxsize=4)
def opened(name: str) -> Plan:
    with (files(BOOK) / f"{name}.npz").open("rb") as file:
        return read_plan(file)


def nearest(turns: Turns, seat: int) -> Plan | None:
    """By the limit and the shorter stack, in antes. None if the game is unlike any."""
    if not 0.5 <= turns.ante / turns.step.first_stake <= 2:
        return None

    def measures(it: Turns) -> list[float]:
        return [log(size / it.ante) for size in (it.step.top_price or 10**9, min(it.stacks))]

    def distance(chapter: Chapter) -> float:
        pairs = zip(measures(chapter.turns), measures(turns), strict=True)
        return sum(abs(one - other) for one, other in pairs)

    def is_alike(step: Vying) -> bool:
        return isinstance(turns.step, type(step)) and step.starts_blind == turns.step.starts_blind

    alike = [
        chapter
        for chapter in chapters()
        if chapter.seat in (None, seat) and is_alike(chapter.turns.step)
    ]
    return opened(min(alike, key=distance).name) if alike else None
