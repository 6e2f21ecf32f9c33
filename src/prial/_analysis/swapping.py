"""Swapping with the table. Each choice is played out to the showdown in imagined deals."""

import numpy as np

from prial._analysis import opponents as model
from prial._analysis.arrays import Bools, Floats, Ints, pot_share, subsets
from prial._analysis.exchanges import by_kind, knocker, some_hopeful, turns_of, undo, with_cards
from prial._analysis.opponents import believe
from prial._analysis.spot import Spot, Verdict, Worth, percent
from prial._engine.events import known
from prial._steps.swapping import Swapping
from prial._steps.worst import Forfeit, Worst

# Each way to part a hand and the table into a new hand and a new table. The first is no swap.
_HANDS = subsets(6, 3).astype(np.intp)
_TABLES = np.array([[place for place in range(6) if place not in hand] for hand in _HANDS])
_SWAPPED = (_HANDS >= 3).sum(axis=1)


def _allowed(step: Swapping) -> Bools:
    return np.isin(_SWAPPED, step.sizes)


def _imagine(spot: Spot, step: Swapping, seat: int, count: int) -> tuple[Ints, Bools]:
    """A rival's hands, and whether they swap at random."""
    now = hands = spot.filled(spot.view.players[seat].cards, 4 * count)
    greedy, hopeful, erratic = np.ones(len(hands)), np.ones(len(hands)), 1.0
    for turn in turns_of(spot, seat, step)[:-5:-1]:
        after, hands = spot.values(hands), undo(hands, turn)
        best = spot.values(with_cards(hands, turn.offered)[:, _HANDS[_allowed(step)]]).max(axis=1)
        near = spot.strength(after, 3) > spot.strength(best, 3) - 0.1
        greedy *= np.where(after >= best, 0.9, np.where(near, 0.05, 0.002))
        hopeful *= np.where(after >= best, 0.5, 0.035 if turn.given else 0.01)
        erratic *= 0.04 if turn.given else 0.5
    sensible = some_hopeful(greedy, hopeful)
    ((kinds, picks),) = believe(spot, [by_kind(sensible, erratic)], count)
    return now[picks], kinds == model.ERRATIC


def _play_out(
    spot: Spot, step: Swapping, hands: Ints, table: Ints, erratic: Bools, turns_left: Ints
) -> None:
    """Plays on from the seat after this one. A sensible player knocks when no swap gains."""
    seats, allowed = len(hands), _allowed(step)
    taken = sum(verb in step.verbs for _, verb, _ in spot.known.position.acts) + 1
    last_turn = min(step.max_rounds * seats, taken + 3 * seats)
    for turn in range(taken, last_turn + seats):
        at, knocked = (turn - taken + 1) % seats, turns_left >= 0
        live = np.flatnonzero(np.where(knocked, turns_left > 0, turn < last_turn))
        if not len(live):
            return
        cards = np.concatenate([hands[at, live], table[live]], axis=1)
        found = spot.values(cards[:, _HANDS])
        choice, rows = (found * allowed).argmax(axis=1), np.arange(len(live))
        content = found[:, 0] >= found[rows, choice]
        # The same dice for each of this seat's choices, so that they are compared fairly.
        deals = live % erratic.shape[1]
        dice = spot.rng.random((2, erratic.shape[1]))[:, deals]
        aimless = np.flatnonzero(allowed)[(dice[0] * allowed.sum()).astype(int)]
        choice = np.where(erratic[at, deals], aimless, choice)
        content = np.where(erratic[at, deals], dice[1] < 0.5, content)
        stands = content & (knocked[live] | (turn >= seats))
        choice[stands] = 0
        hands[at, live] = cards[rows[:, None], _HANDS[choice]]
        table[live] = cards[rows[:, None], _TABLES[choice]]
        turns_left[live] = np.where(
            knocked[live], turns_left[live] - 1, np.where(stands, seats - 1, -1)
        )


def _result(spot: Spot, found: Ints) -> tuple[Floats, str, int]:
    """The outcomes, their unit, and how many of it are at stake."""
    worst, ending = found == found.min(axis=0), spot.rules.step_of(Worst)
    if ending is None:
        return pot_share(found[0], found[1:]), "pot share", 1
    if not isinstance(ending, Forfeit):
        return -1.0 * worst[0], "lives", 1
    paid = np.where(worst[0], -(~worst).sum(axis=0), worst.sum(axis=0))
    return paid * float(ending.ante), "chips", ending.ante


def weigh_swap(spot: Spot, step: Swapping) -> Verdict:
    view, seats, actions = spot.view, spot.rivals(), list(spot.legal)
    is_final = len(view.hand) == step.laid and not any(spot.known.to_be_dealt)
    spot.refuse_unless(is_final, "swapping is known only for three cards, with no more to come")
    count, cards = spot.count(40 + 900 // len(seats)), (*view.hand, *known(view.piles[step.pile]))
    imagined = [_imagine(spot, step, seat, count) for seat in seats]
    kept = [
        [card for card in view.hand if card not in given] + [*taken]
        for given, taken in [action.groups or ((), ()) for action in actions]
    ]
    table = np.repeat(
        [[card for card in cards if card not in hand] for hand in kept], count, axis=0
    )
    theirs = [np.tile(hands, (len(actions), 1)) for hands, _ in imagined]
    hands = np.array([np.repeat(kept, count, axis=0), *theirs])
    erratic = np.array([np.zeros(count, bool), *[it for _, it in imagined]])
    knocked = knocker(spot)
    # How many turns are left, or -1 until somebody knocks.
    turns_left = [
        seats.index(knocked) if knocked is not None else len(seats) if it.verb == "knock" else -1
        for it in actions
    ]
    _play_out(spot, step, hands, table, erratic, np.repeat(turns_left, count))
    found = spot.values(hands).reshape(len(seats) + 1, len(actions), count)
    outcomes, unit, stake = _result(spot, found)
    worths = []
    for at, (action, hand) in enumerate(zip(actions, kept, strict=True)):
        mine, others = found[0, at], found[1:, at]
        worst = unit != "pot share"
        ends = mine <= others.min(axis=0) if worst else mine >= others.max(axis=0)
        prospect = f"end {'worst' if worst else 'best'} {percent(float(ends.mean()))} of the time"
        reason = f"you hold {spot.name_of(hand)}, and {prospect}"
        # Between equal prospects, the better hand now is the safer.
        worths.append(Worth(action, outcomes[at], reason, nudge=0.004 * spot.strength_of(hand)))
    assumption = "Opponents make their best swap, and knock when no swap gains."
    return Verdict(worths, unit, assumption, 0.01 * stake)
