"""Plans for the game that starts when cards are first seen, in which either may hold anything."""

from functools import lru_cache
from math import floor, log

from prial._solver.vying.bands import Ties
from prial._solver.vying.blindness import need_never_look
from prial._solver.vying.chapters import CHIPS, looked_up
from prial._solver.vying.plans import Plan
from prial._solver.vying.resolving import FAIR, FULL, solve
from prial._solver.vying.turns import Turn, Turns
from prial._steps.vying import Vying

_EARLY = 4  # opening stakes paid blind. To look later costs so much that a rough answer will do
_STEP = 1.25  # between the stacks for which a game without blind play is solved
_FEW = 16  # opening stakes, below which every chip counts


def from_the_look(turns: Turns, root: Turn, seat: int) -> Plan | None:
    """None if the seat can do without, by staying blind."""
    if root.blind[seat] and need_never_look(turns, root, seat):
        return None
    stacks = turns.stacks
    # Against a blind player long lines are common, and a few chips change how they all end.
    if not any(root.blind) and min(stacks) > _FEW * max(*root.paid, root.stake):
        stacks = tuple(_rounded(min(it, 2 * min(stacks))) for it in stacks)
    return _solved(turns.step, turns.ante, stacks, turns.ties, root, seat)


def _rounded(stack: int) -> int:
    return round(CHIPS * _STEP ** floor(log(stack / CHIPS, _STEP)))


@lru_cache(maxsize=64)
def _solved(
    step: Vying, ante: int, stacks: tuple[int, ...], ties: Ties, root: Turn, seat: int
) -> Plan:
    turns = Turns(step, ante, stacks, ties)
    is_common = root.paid[seat] < ante + _EARLY * step.first_stake and not ties
    effort = FULL if is_common else FAIR
    return looked_up(turns, root, seat) or solve(turns, root, seat, effort)
