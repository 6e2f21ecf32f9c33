"""Choosing cards to change, throw away, pass on or turn up. The likeliest are played out."""

from itertools import groupby

import numpy as np

from prial._analysis.arrays import Floats, Ints
from prial._analysis.boards import Boards
from prial._analysis.holdings import contests, look_ups, repeated
from prial._analysis.imagining import dealing_for
from prial._analysis.outlook import Choosing, Outlook, is_made_up
from prial._analysis.reading import Reading
from prial._analysis.spot import Spot, Verdict, Worth
from prial._cards import Cards, high_first, write_cards
from prial._engine.actions import Action
from prial._steps.discarding import Roll

_PLAYED_OUT, _LOOK_UPS = 5, 400_000


def _chosen(action: Action) -> Cards:
    return sum(action.groups, ())


def _chosen_last(spot: Spot, action: Action) -> list[int]:
    """This seat's face-down cards."""
    down = [card for card in spot.view.hand if card not in spot.known.board.face_up]
    return sorted(down, key=_chosen(action).__contains__)


def _outlook(spot: Spot, rows: int) -> Outlook:
    known, hand = spot.known, spot.holding(spot.me.cards, rows)
    return Outlook(dealing_for(known), spot.rng, hand, Boards.of(known.board), known.step, 1)


def by_promise(spot: Spot) -> dict[Action, float]:
    """Every choice, the best first, by the hands that it leads to if no more is chosen."""
    actions, promises = [*spot.legal], list[float]()
    work = len(actions) * look_ups(spot.rules, len(spot.view.hand) + spot.known.to_be_dealt[0])
    rows = spot.count(min(120, _LOOK_UPS // work), least=2)
    outlook = _outlook(spot, rows)
    for count, alike in groupby(actions, lambda it: len(_chosen(it))):
        orders: Ints = np.array([[_chosen_last(spot, it) for it in alike]]).repeat(rows, axis=0)
        kept, going = np.split(orders, [orders.shape[-1] - count], axis=-1)
        promises += outlook.after(kept, going).mean(axis=0).tolist()
    return dict(sorted(zip(actions, promises, strict=True), key=lambda it: -it[1]))


def _looks(spot: Spot, actions: list[Action]) -> Floats:
    """How good this seat's hand would look to others, after each roll."""
    rows = spot.count(100, least=20)
    outlook, going = _outlook(spot, rows), np.array([[*map(_chosen, actions)]]).repeat(rows, axis=0)
    hidden = spot.unseen(rows, outlook.hand.down.shape[1] - going.shape[-1])
    looks: Floats = outlook.after(hidden[:, None].repeat(len(actions), axis=1), going).mean(axis=0)
    return looks


def _keeping(spot: Spot, step: Choosing, action: Action) -> str:
    kept = [card for card in spot.view.hand if card not in _chosen(action)]
    if isinstance(step, Roll) or not kept:
        return ""
    is_whole = not is_made_up(step) or not action.groups
    if is_whole and spot.can_rank(len(kept)) and len(contests(spot.rules)) == 1:
        return f"you keep {spot.name_of(kept)}, and "
    return f"you keep {write_cards(high_first(kept), ' ')}, and "


def weigh_choice(spot: Spot, step: Choosing) -> Verdict:
    promises = by_promise(spot)
    few = [*promises][: _PLAYED_OUT * (2 if spot.skill.effort > 1 else 1)]
    actions = [it for it in promises if it in few or it == spot.own or not it.groups]
    imagined, worths = Reading(spot, spot.rivals()).imagine(), []
    deals, rows = imagined.deals, imagined.theirs.shape[-1]
    endings = {}
    for action in actions:
        down = repeated(_chosen_last(spot, action), rows)
        hand = deals.after(spot.seat, step, down, len(_chosen(action)))
        endings[action] = ending = imagined.ending(deals.final(spot.seat, hand, step.place + 1))
        reason = _keeping(spot, step, action) + ending.in_words([*contests(spot.rules)][-1])
        # Few deals are played out, so a choice's promise still counts for something.
        worths.append(Worth(action, ending.share(), reason, nudge=0.01 * promises[action]))
    if isinstance(step, Roll):
        _disguise(spot, worths)
    assumption = "Opponents keep their best cards, and hold hands that fit their play."
    reads = endings[max(worths, key=lambda it: it.mean).action].reads(spot, spot.rivals())
    return Verdict(worths, "pot share", assumption, 0.005 * is_made_up(step), reads=reads)


def _disguise(spot: Spot, worths: list[Worth]) -> None:
    """Where the cards shown make no odds, a good hand hides its strength and a poor one boasts."""
    is_good = max(it.mean for it in worths) * (len(spot.rivals()) + 1) > 1
    looks = _looks(spot, [it.action for it in worths]) * (-1 if is_good else 1)
    for worth, look in zip(worths, looks, strict=True):
        worth.nudge += 0.001 * look
        if look == looks.max():
            worth.reason += "; this hides its strength" if is_good else "; this looks strongest"
