"""Many deals of self-play at once, compiled, and what each choice made in them came to.

No cards are dealt. A choice is drawn as often as a seat's whole range would make it, or more often
if it is rare, and a return is kept for every band. Choices that end the betting are never drawn,
since their worth can be added exactly.
"""

import numpy as np

from prial._analysis.arrays import Floats
from prial._solver.selfplay.batches import (
    NONE,
    Decisions,
    Lessons,
    blank_choices,
    blank_decisions,
    blank_tables,
    compiled,
)
from prial._solver.selfplay.dealing import costs_of, play
from prial._solver.selfplay.exploring import deal_again, drawn_from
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
    is_fold,
    is_last,
    learn_from,
    neighbour,
    takings,
)
from prial._solver.vying.bands import BANDS, SHARES

_TRUST = 0.8  # in a sampled return, over the judge's own figure for it


class Rollouts:
    def __init__(self, deals: int, steps: int, seed: int) -> None:
        self._rng, self._drawn = np.random.default_rng(seed), 0
        self._tables, self._decisions = blank_tables(deals), blank_decisions(deals)
        self._choices = blank_choices(deals * steps)
        self._foreseen = np.zeros((deals * SLOTS, FEATURES), np.float32)
        for row in range(deals):
            deal_again(self._tables, row, self._rng)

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
        choices.weight[waiting[waiting != NONE]] = 0
        waiting[:], self._drawn = NONE, 0
        answers = _work_back(choices, count)
        return Lessons(choices.features[:count].copy(), answers, choices.weight[:count].copy())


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
        mix[:], decisions.foreseen[row] = for_bands(chances[row], places), NONE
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
        earlier, waiting[deal.seat] = waiting[deal.seat], NONE
        onward = _weigh(tables, decisions, choices, row, judge[1])
        worths = for_bands(decisions.worths[row], decisions.places[row])
        decisions.worths[row] /= unit_of(deal.pot, deal.price)
        for slot in range(SLOTS if earlier != NONE else 0):
            for band in range(BANDS):
                worth = mix[slot, band] * worths[slot, band]
                choices.returns[earlier, band] += choices.carried[earlier, band] * worth
        if not _goes_on(tables, choices, row, onward.sum(), rng):
            deal_again(tables, row, rng)
            continue
        slot, drawn = drawn_from(tables, choices, row, onward, rng)
        cost, foreseen = decisions.costs[row, slot], decisions.foreseen[row, slot]
        if foreseen != NONE and not tables.closing[row]:
            choices.features[at], choices.places[at] = judge[0][foreseen], decisions.places[row]
            choices.shown[at], choices.grain[at] = worth_of(deal, slot, cost)
            choices.weight[at], choices.trust[at], choices.following[at] = 1, _TRUST, NONE
            choices.returns[at], choices.judged[at], choices.carried[at] = -cost, worths[slot], 1
            choices.blind[at] = deal.blind[deal.seat] and slot != LEAVE
            if earlier != NONE:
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
        if decisions.foreseen[row, slot] != NONE:
            shown, grain = worth_of(deal, slot, cost)
            worths[slot] = shown + grain * judged[decisions.foreseen[row, slot]]
    return onward


@compiled
def _pay_out(deal, waiting, choices, chance):  # type: ignore[no-untyped-def]
    for seat in range(deal.players):
        at = waiting[seat]
        if at != NONE:
            taken = takings(deal, seat)
            for band in range(BANDS):
                choices.returns[at, band] += choices.carried[at, band] * taken[band] * chance


@compiled
def _goes_on(tables, choices, row, chance, rng):  # type: ignore[no-untyped-def]
    """Deals are broken off, but less often than they would end, so that late turns are met too."""
    deal, waiting, is_awaited = tables.deals[row], tables.waiting[row], False
    keenness = 0.6 if tables.whims[row, deal.seat] == NONE else 0.15
    tables.closing[row] |= rng.random() > 0.99 * chance**keenness
    for seat in range(deal.players):
        if waiting[seat] != NONE:
            carried = choices.carried[waiting[seat]]
            carried *= np.float32(chance)
            is_awaited |= deal.claims[seat] == BETTING and chance > 0.002
    if chance and (is_awaited or not tables.closing[row]):
        return True
    _pay_out(deal, waiting, choices, 1.0)
    return False


@compiled
def _holder_wins(deal, waiting, choices, rng):  # type: ignore[no-untyped-def]
    """Settles a sideshow. The loser's return is complete, and the winner's weighed by its hand."""
    holder, asker = deal.seat, neighbour(deal, deal.seat, 1)
    chance = (deal.ranges[holder] * deal.below[asker]).sum()
    drawn = min(max(chance, 0.4), 0.6)
    wins = rng.random() < drawn
    winner, loser = (holder, asker) if wins else (asker, holder)
    chance, drawn = (chance, drawn) if wins else (1 - chance, 1 - drawn)
    waiting[loser] = NONE
    for seat in range(deal.players):
        at = waiting[seat]
        if at != NONE:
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
        if later != NONE:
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
