"""The arrays in which training keeps many deals at once, and what compiles its work on them."""

from inspect import getmembers, isfunction
from typing import Any, NamedTuple

import numpy as np
from numba import njit
from numba.extending import register_jitable

from prial._analysis.arrays import Bools, Floats, Ints
from prial._solver.selfplay import dealing, features, reading
from prial._solver.selfplay.dealing import blank_deals
from prial._solver.selfplay.features import (
    FEATURES,
    SPAN,
)
from prial._solver.selfplay.reading import (
    SLOTS,
)
from prial._solver.vying.bands import BANDS

for _module in reading, features, dealing:
    for _, _function in getmembers(_module, isfunction):
        if _function.__module__ == _module.__name__:
            register_jitable(fastmath=True, error_model="numpy")(_function)

# Numba's cache would not notice a change in those modules, so it is not used.
compiled: Any = njit(fastmath=True, error_model="numpy")
SEATS, NONE = 10, -1


class Decisions(NamedTuple):
    """A row for each deal."""

    features: Floats
    costs: Floats
    blind: Bools
    places: Floats
    held: Floats  # the seat's own range, by mark
    mix: Floats  # by choice and band
    foreseen: Ints  # for each choice, its row among those put to the judge
    worths: Floats  # by choice and mark, in the deal's unit


class Choices(NamedTuple):
    """A row for each that was drawn."""

    features: Floats
    places: Floats
    shown: Floats  # this and the next are as `worth_of` gives them
    grain: Floats
    weight: Floats  # which is less where the others then made rare choices
    trust: Floats
    returns: Floats  # by band
    judged: Floats  # what the judge expected
    carried: Floats  # how much of what comes next counts towards the return
    following: Ints  # the seat's next choice
    blind: Bools  # whether it is still so after this one


class Tables(NamedTuple):
    """A row for each deal."""

    deals: Any  # with one more, for scratch
    whims: Ints
    waiting: Ints  # each seat's latest choice, until its return is known
    closing: Bools  # whether it goes on only until they are


class Lessons(NamedTuple):
    features: Floats
    answers: Floats
    weight: Floats


def _floats(*shape: int) -> Floats:
    return np.zeros(shape, np.float32)


def blank_tables(deals: int) -> Tables:
    whims, waiting = np.full((2, deals, SEATS), NONE)
    return Tables(blank_deals(deals + 1, SEATS), whims, waiting, np.zeros(deals, bool))


def blank_decisions(deals: int) -> Decisions:
    return Decisions(
        *(_floats(deals, FEATURES), np.zeros((deals, SLOTS)), np.zeros(deals, bool)),
        *(_floats(deals, BANDS), _floats(deals, SPAN), _floats(deals, SLOTS, BANDS)),
        *(np.zeros((deals, SLOTS), np.intp), _floats(deals, SLOTS, SPAN)),
    )


def blank_choices(rows: int) -> Choices:
    (shown, grain), (weight, trust) = _floats(2, rows, SPAN), _floats(2, rows)
    places, returns, judged, carried = _floats(4, rows, BANDS)
    return Choices(
        *(_floats(rows, FEATURES), places, shown, grain, weight, trust, returns, judged, carried),
        *(np.zeros(rows, np.intp), np.zeros(rows, bool)),
    )
