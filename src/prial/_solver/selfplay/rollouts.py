"""Many deals of self-play at once, compiled, and what each choice made in them came to.

No cards are dealt. A choice is drawn as often as a seat's whole range would make it, or more often
if it is rare, and a return is kept for every band. Choices that end the betting are never drawn,
since their worth can be added exactly.
"""

from inspect import getmembers, isfunction
from typing import Any, NamedTuple

import numpy as np
from numba import njit
from numba.extending import register_jitable

from prial._analysis.arrays import Bools, Floats, Ints
from prial._solver.selfplay import dealing, features, reading
from prial._solver.selfplay.dealing import blank_deals, costs_of, play, start
from prial._solver.selfplay.features import (
    FEATURES,
    SPAN,
    describe,
    for_bands,
    foresee,
    gathered,
    places_of,
    unit_of,
    worth_of,
)
from prial._solver.selfplay.networks import Networks
from prial._solver.selfplay.reading import (
    BARRED,
    BETTING,
    COMPARE,
    LEAVE,
    SLOTS,
    bettors,
    is_fold,
    is_last,
    learn_from,
    neighbour,
    takings,
)
from prial._solver.vying.bands import BANDS, SHARES

for _module in reading, features, dealing:
    for _, _function in getmembers(_module, isfunction):
        if _function.__module__ == _module.__name__:
            register_jitable(fastmath=True, error_model="numpy")(_function)

compiled: Any = njit(fastmath=True, error_model="numpy", cache=True)
_SEATS = 10
_PLAYERS = np.repeat([2, 3, 4, 5, 6, 7, 8, 9, 10], [8, 66, 52, 24, 28, 7, 5, 3, 7])
_TRUST = 0.8  # in a sampled return, over the judge's own figure for it
# Some seats are drawn to a few choices, so that long and odd wars are met. These are its leanings
# while blind and once seen.
_WHIMS = np.array(
    [
        [[0, 1, 0, 0, 0], [0, 1, 0, 0, 0]],
        [[0, 4, 0, 1, 0], [0, 1, 0, 1, 0]],
        [[0, 0, 0, 1, 0], [0, 0, 0, 1, 0]],
        [[1, 4, 0, 0, 0], [0, 1, 0, 0, 0]],
        [[1, 4, 0, 1, 0], [0, 0, 0, 1, 0]],
        [[1, 3, 1, 0, 0], [0, 1, 1, 0, 1]],
        [[1, 0, 0, 0, 0], [0, 1, 0, 0, 0]],
        [[1, 0, 0, 0, 0], [0, 0, 0, 1, 0]],
    ]
)
_NONE = -1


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


class Rollouts:
    def __init__(self, deals: int, steps: int, seed: int) -> None:
        self._rng, self._drawn, rows = np.random.default_rng(seed), 0, deals * steps
        self._tables = Tables(
            blank_deals(deals + 1, _SEATS), *np.full((2, deals, _SEATS), _NONE), _floats(deals) > 0
        )
        self._decisions = Decisions(
            *(_floats(deals, FEATURES), np.zeros((deals, SLOTS)), np.zeros(deals, bool)),
            *(_floats(deals, BANDS), _floats(deals, SPAN), _floats(deals, SLOTS, BANDS)),
            *(np.zeros((deals, SLOTS), np.intp), _floats(deals, SLOTS, SPAN)),
        )
        self._choices = Choices(
            *(_floats(rows, FEATURES), _floats(rows, BANDS), *_floats(2, rows, SPAN)),
            *(*_floats(2, rows), *_floats(3, rows, BANDS), np.zeros(rows, np.intp)),
            np.zeros(rows, bool),
        )
        self._foreseen = _floats(deals * SLOTS, FEATURES)
        for row in range(deals):
            _deal_again(self._tables, row, self._rng)

    def meet(self) -> Decisions:
        """The next in each deal."""
        _meet(self._tables.deals, self._decisions)
        return self._decisions

    def play(self, chances: Floats, networks: Networks) -> None:
        """Fills in the worths of the decisions, and makes a choice at each."""
        count = _foresee(self._tables.deals, self._decisions, chances, self._foreseen)
        judge = self._foreseen, networks.judged(self._foreseen[:count])
        self._drawn = _play(
            self._tables, self._decisions, self._choices, self._drawn, judge, self._rng
        )

    def lessons(self) -> Lessons:
        """For the judge, from the choices drawn since the last call."""
        waiting, choices, count = self._tables.waiting, self._choices, self._drawn
        choices.weight[waiting[waiting != _NONE]] = 0
        waiting[:], self._drawn = _NONE, 0
        answers = _work_back(choices, count)
        return Lessons(choices.features[:count].copy(), answers, choices.weight[:count].copy())


@compiled
def _deal_again(tables, row, rng):  # type: ignore[no-untyped-def]
    """Half of the deals have the default stakes, which are the most played."""
    deal, kind = tables.deals[row], rng.random()
    tables.waiting[row], tables.closing[row] = _NONE, False
    deal.players = _PLAYERS[rng.integers(0, len(_PLAYERS))]
    deal.doubling, deal.blind_sees_blind = rng.random() < 0.25, False
    ante, least, blind, deal.top_price = 1, 1, True, 256 if deal.doubling else 10
    deal.stacks[:] = 20 if kind < 0.25 and deal.players == 3 else 100
    if kind > 0.5:
        ante, least = (1, 1, 1, 1, 2, 5, 0)[rng.integers(0, 7)], max(1, rng.integers(-4, 4))
        blind, deal.blind_sees_blind = rng.random() < 0.8, rng.random() < 0.15 and not deal.doubling
        if deal.doubling:
            ante = max(ante, 1)
            deal.top_price = ante << min(8, rng.integers(2, 16))
        elif rng.random() < 0.6:
            deal.top_price = least * rng.integers(1, 21) if rng.random() < 0.85 else BETTING
        usual = np.exp(rng.normal(4.3, 0.6))
        for seat in range(deal.players):
            deal.stacks[seat] = ante + int(usual * np.exp(rng.normal(0, 0.6)))
    start(deal, ante, least, blind)
    share = 0.8 if rng.random() < 0.03 else 0.3 / deal.players
    for seat in range(deal.players):
        tables.whims[row, seat] = rng.integers(0, len(_WHIMS)) if rng.random() < share else _NONE


@compiled
def _meet(deals, decisions):  # type: ignore[no-untyped-def]
    for row in range(len(deals) - 1):
        deal = deals[row]
        costs, places = costs_of(deal), places_of(deal)
        decisions.costs[row], decisions.places[row] = costs, places
        decisions.features[row] = describe(deal, costs, places)
        decisions.held[row] = gathered(deal.ranges[deal.seat], places)
        decisions.blind[row] = deal.blind[deal.seat]


@compiled
def _foresee(deals, decisions, chances, foreseen):  # type: ignore[no-untyped-def]
    count = 0
    for row in range(len(deals) - 1):
        deal, places, mix = deals[row], decisions.places[row], decisions.mix[row]
        mix[:], decisions.foreseen[row] = for_bands(chances[row], places), _NONE
        for slot, cost in enumerate(decisions.costs[row]):
            if cost != BARRED and not (is_last(deal, slot) or is_fold(deal, slot)):
                foreseen[count], decisions.foreseen[row, slot] = decisions.features[row], count
                foresee(deal, slot, cost, mix[slot], places, foreseen[count])
                count += 1
    return count


@compiled
def _play(tables, decisions, choices, at, judge, rng):  # type: ignore[no-untyped-def]
    """Returns how many choices have now been drawn."""
    for row in range(len(tables.whims)):
        deal, waiting, mix = tables.deals[row], tables.waiting[row], decisions.mix[row]
        earlier, waiting[deal.seat] = waiting[deal.seat], _NONE
        onward = _weigh(tables, decisions, choices, row, judge[1])
        worths = for_bands(decisions.worths[row], decisions.places[row])
        decisions.worths[row] /= unit_of(deal.pot, deal.price)
        for slot in range(SLOTS if earlier != _NONE else 0):
            for band in range(BANDS):
                worth = mix[slot, band] * worths[slot, band]
                choices.returns[earlier, band] += choices.carried[earlier, band] * worth
        if not _goes_on(tables, choices, row, onward.sum(), rng):
            _deal_again(tables, row, rng)
            continue
        slot, drawn = _drawn(tables, choices, row, onward, rng)
        cost, foreseen = decisions.costs[row, slot], decisions.foreseen[row, slot]
        if foreseen != _NONE and not tables.closing[row]:
            choices.features[at], choices.places[at] = judge[0][foreseen], decisions.places[row]
            choices.shown[at], choices.grain[at] = worth_of(deal, slot, cost)
            choices.weight[at], choices.trust[at], choices.following[at] = 1, _TRUST, _NONE
            choices.returns[at], choices.judged[at], choices.carried[at] = -cost, worths[slot], 1
            choices.blind[at] = deal.blind[deal.seat] and slot != LEAVE
            if earlier != _NONE:
                choices.following[earlier] = at
                choices.carried[earlier] *= np.minimum(mix[slot] / drawn, 1)
            waiting[deal.seat], at = at, at + 1
        learn_from(deal, deal.seat, mix[slot])
        is_settled = deal.asked and slot == COMPARE
        play(deal, slot, cost, is_settled and _holder_wins(deal, waiting, choices, rng))
    return at


@compiled
def _weigh(tables, decisions, choices, row, judged):  # type: ignore[no-untyped-def]
    """Adds up the choices that end the betting. Returns the chances of those that play on."""
    deal, ended, onward = tables.deals[row], tables.deals[-1], np.zeros(SLOTS)
    seat, worths = deal.seat, decisions.worths[row]
    for slot, cost in enumerate(decisions.costs[row]):
        worths[slot], mix = 0, decisions.mix[row, slot]
        if cost == BARRED:
            continue
        chance = (mix * deal.ranges[seat]).sum()
        if is_last(deal, slot):
            tables.deals[-1] = deal
            learn_from(ended, seat, mix)
            play(ended, slot, cost, False)
            _pay_out(ended, tables.waiting[row], choices, chance)
            worths[slot] = _for_marks(takings(ended, seat), decisions.places[row]) - cost
            continue
        onward[slot] = chance
        if decisions.foreseen[row, slot] != _NONE:
            shown, grain = worth_of(deal, slot, cost)
            worths[slot] = shown + grain * judged[decisions.foreseen[row, slot]]
    return onward


@compiled
def _pay_out(deal, waiting, choices, chance):  # type: ignore[no-untyped-def]
    for seat in range(deal.players):
        at = waiting[seat]
        if at != _NONE:
            taken = takings(deal, seat)
            for band in range(BANDS):
                choices.returns[at, band] += choices.carried[at, band] * taken[band] * chance


@compiled
def _goes_on(tables, choices, row, chance, rng):  # type: ignore[no-untyped-def]
    """Deals are broken off, but less often than they would end, so that late turns are met too."""
    deal, waiting, is_awaited = tables.deals[row], tables.waiting[row], False
    keenness = 0.6 if tables.whims[row, deal.seat] == _NONE else 0.15
    tables.closing[row] |= rng.random() > 0.99 * chance**keenness
    for seat in range(deal.players):
        if waiting[seat] != _NONE:
            carried = choices.carried[waiting[seat]]
            carried *= np.float32(chance)
            is_awaited |= deal.claims[seat] == BETTING and chance > 0.002
    if chance and (is_awaited or not tables.closing[row]):
        return True
    _pay_out(deal, waiting, choices, 1.0)
    return False


@compiled
def _drawn(tables, choices, row, onward, rng):  # type: ignore[no-untyped-def]
    """A choice that plays on, and the chance of drawing it."""
    deal, usual = tables.deals[row], onward / onward.sum()
    whim, is_open = tables.whims[row, deal.seat], onward > 0
    fancied = is_open / is_open.sum()
    if whim != _NONE:
        fancied += 12 * is_open * _WHIMS[whim, 1 - deal.blind[deal.seat]]
    share = 0.0 if tables.closing[row] else 0.4 / bettors(deal) if whim == _NONE else 0.75
    chances = (1 - share) * usual + share * fancied / fancied.sum()
    slot = np.searchsorted(chances.cumsum(), rng.random() * chances.sum() * 0.999999, "right")
    for at in tables.waiting[row, : deal.players]:
        if at != _NONE:
            choices.weight[at] *= usual[slot] / chances[slot]
            if slot != LEAVE or not deal.blind[deal.seat]:  # once a turn
                choices.trust[at] *= 1 - share * 0.8
    return slot, chances[slot]


@compiled
def _holder_wins(deal, waiting, choices, rng):  # type: ignore[no-untyped-def]
    """Settles a sideshow. The loser's return is complete, and the winner's weighed by its hand."""
    holder, asker = deal.seat, neighbour(deal, deal.seat, 1)
    chance = (deal.ranges[holder] * deal.below[asker]).sum()
    drawn = min(max(chance, 0.4), 0.6)
    wins = rng.random() < drawn
    winner, loser = (holder, asker) if wins else (asker, holder)
    chance, drawn = (chance, drawn) if wins else (1 - chance, 1 - drawn)
    waiting[loser] = _NONE
    for seat in range(deal.players):
        at = waiting[seat]
        if at != _NONE:
            if seat == winner:
                choices.carried[at] *= deal.below[loser] / drawn
            else:
                choices.weight[at] *= chance / drawn
    return wins


@compiled
def _for_marks(by_band, places):  # type: ignore[no-untyped-def]
    by_mark, band = np.empty(SPAN, np.float32), 0
    for mark in range(SPAN):
        while band < BANDS - 2 and places[band + 1] < mark:
            band += 1
        step = min(max((mark - places[band]) / (places[band + 1] - places[band] + 1e-6), 0), 1)
        by_mark[mark] = by_band[band] + step * (by_band[band + 1] - by_band[band])
    return by_mark


@compiled
def _work_back(choices, count):  # type: ignore[no-untyped-def]
    """Each return takes in part of the surprise at the seat's next choice, as in Retrace."""
    answers = np.zeros((count, SPAN), np.float32)
    for at in range(count - 1, -1, -1):
        later, returns = choices.following[at], choices.returns[at]
        if later != _NONE:
            heed = choices.weight[later] * choices.trust[later]
            for band in range(BANDS):
                surprise = choices.returns[later, band] - choices.judged[later, band]
                returns[band] += heed * choices.carried[at, band] * surprise
        places, shown = choices.places[at], choices.shown[at]
        if choices.blind[at]:  # only the mean can matter, and it is far steadier
            answers[at] = (returns * SHARES).sum() - (gathered(SHARES, places) * shown).sum()
        else:
            answers[at] = _for_marks(returns, places) - shown
        answers[at] /= choices.grain[at]
    return answers
