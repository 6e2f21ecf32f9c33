"""How large a tree may be, and what would fit if one does not."""

from collections.abc import Callable, Iterator
from functools import partial

from prial._engine.rules import Rules, rules_for
from prial._errors import PrialError
from prial._solver.solvable import classes_in, decisive_step
from prial._solver.tree.exploring import Explorer, Sizer
from prial._solver.tree.nodes import Size, Tree
from prial._steps.vying import Vying
from prial._steps.wagering import Wagering

MOST_WEIGHTS = 500_000_000
# Regrets, their average, a sweep's working, and two copies of the answer.
_BYTES_A_WEIGHT, _BYTES_A_ROW, _DECISIONS_A_GB = 22, 600, 25_000


class TooBig(PrialError):
    """It says which options would fit."""


def room(rules: Rules, memory: float) -> Size:
    """The largest tree that so many gigabytes will hold."""
    columns = len(classes_in(rules))
    rows = min(memory * 1e9 / (columns * _BYTES_A_WEIGHT + _BYTES_A_ROW), MOST_WEIGHTS / columns)
    return Size(int(memory * _DECISIONS_A_GB), int(rows), int(memory * 1e9 / _BYTES_A_ROW))


def sized_tree(rules: Rules, stacks: tuple[int, ...], memory: float) -> Tree:
    most, top = room(rules, memory), max(stacks)
    sizer, explorer = Sizer(rules, most), Explorer(rules, most, stacks)
    # Where betting has no last round, deep stacks are slow to refuse. Shallow ones lead up to them.
    endless = isinstance(decisive_step(rules), Vying)
    few = _most_chips(sizer, stacks, 20) if endless else top
    if few == top and (tree := explorer.tree()):
        return tree
    why = sizer.excess or explorer.excess or f"would need more than {memory:g} GB of memory"
    few = few if endless else _most_chips(sizer, stacks, 3)
    changes = [f"chips={few}"] if few and few < top else []
    # No limit makes deep stacks fit such a game, so a middling stack is tried with each.
    chips = min(top, 20 * rules.least_stack) if endless else top
    if chips > (few or 0):
        lowered = _lower_limits(rules, [min(chips, it) for it in stacks], most)
        changes += [it + f" and chips={chips}" * (chips < top) for it in lowered]
    advice = f"It would fit with {', or with '.join(changes)}." if changes else "Allow more memory."
    raise TooBig(f"This game is too big to solve: it {why}. {advice}")


def _largest(fits: Callable[[int], bool], low: int, high: int, fineness: int) -> int | None:
    """The largest that fits, to a part in `fineness`. Small trees are quickest, so it works up."""
    if low > high or not fits(low):
        return None
    found = low
    while fits(beyond := min(high, found + max(1, (found - low) // 2))):
        if (found := beyond) == high:
            return found
    while beyond - found > max(1, found // fineness):
        middle = (found + beyond) // 2
        found, beyond = (middle, beyond) if fits(middle) else (found, middle)
    return found


def _most_chips(sizer: Sizer, stacks: tuple[int, ...], fineness: int) -> int | None:
    def fits(chips: int) -> bool:
        return sizer.fits([min(chips, it) for it in stacks])

    return _largest(fits, sizer.rules.least_stack, max(stacks), fineness)


def _lower_limits(rules: Rules, stacks: list[int], most: Size) -> Iterator[str]:
    def fits(name: str, value: int) -> bool:
        try:
            lowered = rules_for(rules.reference(), {**rules.values, name: value})
        except PrialError:  # it does not go with the other options
            return False
        return Sizer(lowered, most).fits(stacks)

    step = decisive_step(rules)
    for name, low, high in step.limits(max(stacks)) if isinstance(step, Wagering) else ():
        if (
            name in rules.options
            and (found := _largest(partial(fits, name), low, high, 3)) is not None
        ):
            yield f"{name}={found}"
