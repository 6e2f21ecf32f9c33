"""In or out, and the exchange that comes before it in Buddha's Folly."""

import numpy as np

from prial._analysis import opponents as model
from prial._analysis.arrays import Bools, Floats, Ints, beside, pot_share
from prial._analysis.declarers import goes_in, imagine, strength_of
from prial._analysis.exchanges import with_cards
from prial._analysis.opponents import Rival
from prial._analysis.race import antes_to_come, race_chance
from prial._analysis.spot import Spot, Verdict, Worth, percent
from prial._analysis.values import kinds
from prial._engine.actions import Action
from prial._engine.events import known
from prial._steps.declaring import Declaring
from prial._steps.matching import Matching


def _who_is_in(spot: Spot, rivals: list[Rival], dice: Floats) -> Bools:
    statuses = [spot.view.players[rival.seat].status for rival in rivals]
    return np.array(
        [
            die < (goes_in(spot, rival) if status == "playing" else status == "in")
            for rival, status, die in zip(rivals, statuses, dice, strict=True)
        ]
    )


def _matching(
    spot: Spot, mine: Ints, found: Ints, are_in: Bools, ghost: Ints
) -> tuple[Floats, Floats]:
    """The outcomes of in and out. Chips left in the pot belong to everyone alike."""
    rules, pot, seats = spot.rules, spot.view.pot, len(found) + 1
    assert isinstance(rules, Matching)
    match, theirs = rules.penalty(pot), np.where(are_in, found, 0)

    def winners(hands: Ints) -> Bools:
        return (hands == hands.max(axis=0)) & (hands > ghost)

    def carried(hands: Ints, won: Bools) -> Floats:
        return (((hands > 0) & ~won).sum(axis=0) * match + pot * ~won.any(axis=0)) / seats

    me = np.broadcast_to(mine, found.shape[1:])[None]
    won = winners(hands := np.vstack([me, theirs]))
    going_in = np.where(won[0], pot / np.maximum(1, won.sum(axis=0)), -match) + carried(hands, won)
    staying_out = carried(theirs, winners(theirs))
    if rules.all_out == "weenie":
        paying = winners(np.vstack([me, found]))
        staying_out += ~are_in.any(axis=0) * match * (paying.sum(axis=0) / seats - paying[0])
    return going_in, staying_out


def _for_points(
    spot: Spot, mine: Ints, rivals: list[Rival], are_in: Bools
) -> tuple[Floats, Floats]:
    """The outcomes of in and out, where losers pay winners and a lone player marks a point."""
    view, rules = spot.view, spot.rules
    assert isinstance(rules, Declaring)
    scores, target = [player.score for player in view.players], int(rules.values["target"])
    stages = rules.ranking.counts
    left = len(stages) - 1 - stages.index(len(view.hand))

    def worth(scores: list[int]) -> float:
        antes = antes_to_come(scores, spot.seat, target, len(stages))[left]
        return view.pot * race_chance(scores, spot.seat, target) + rules.ante * antes

    def point_to(seat: int) -> float:
        return worth([score + (at == seat) for at, score in enumerate(scores)]) - worth(scores)

    theirs = np.where(are_in, [rival.value for rival in rivals], 0)
    best, how_many = theirs.max(axis=0), are_in.sum(axis=0)
    payments = np.where(
        mine >= best, (are_in & (theirs < mine)).sum(axis=0), -(theirs == best).sum(axis=0)
    )
    # A hand that is seen to be the better tends to mark the deal's later points.
    at_stake = rules.penalty(view.pot) + 0.1 * left * max(0, point_to(spot.seat))
    going_in = np.where(how_many, payments * at_stake, point_to(spot.seat))
    points = np.array([[point_to(rival.seat)] for rival in rivals])
    return going_in, (points * are_in).sum(axis=0) * (how_many == 1)


def _ghost(spot: Spot, count: int) -> Ints:
    cards = spot.view.piles.get("ghost")
    return spot.values(spot.filled(cards, count)) if cards else np.zeros(count, int)


def weigh_declaring(spot: Spot) -> Verdict:
    count = spot.count(4000 // len(spot.view.players) + 500)
    (rivals, _), ghost = imagine(spot, count), _ghost(spot, count)
    are_in = _who_is_in(spot, rivals, spot.rng.random((len(rivals), count)))
    mine, found = spot.values(np.array([spot.view.hand])), np.array([it.value for it in rivals])
    if isinstance(spot.rules, Matching):
        going_in, staying_out = _matching(spot, mine, found, are_in, ghost)
    else:
        going_in, staying_out = _for_points(spot, mine, rivals, are_in)
    loses = percent(1 - float((pot_share(mine, np.vstack([found * are_in, ghost])) > 0).mean()))
    alone = percent(1 - float(are_in.any(axis=0).mean()))
    worths = [
        Worth(Action("in"), going_in, f"you lose {loses} of the time, and are alone {alone}"),
        Worth(Action("out"), staying_out, f"you avoid a loss that comes {loses} of the time"),
    ]
    return Verdict(worths, "chips", model.ASSUMPTION, 0.015 * spot.view.pot)


def weigh_offer(spot: Spot) -> Verdict:
    """The card left on offer goes to the first opponent whom it helps."""
    view, count = spot.view, spot.count(900, crowd=4)
    (rivals, held), ghost = imagine(spot, count), _ghost(spot, count)
    offer, dice = known(view.piles["offer"]), spot.rng.random((len(rivals), count))
    later = spot.unseen(count, 1)
    passed: set[int | None] = set()  # those who have had this offer already
    for event in view._this_deal:
        if event.kind == "act":
            passed = {event.seat} if event.groups else passed | {event.seat}
    worths = []
    for action in spot.legal:
        given = action.groups[0] if action.groups else offer
        hand = tuple(card for card in (*view.hand, *offer) if card not in given)
        free, after = np.ones(count, bool), []
        for rival, cards in zip(rivals, held, strict=True):
            best = spot.values(with_cards(cards, given))
            takes = (
                free
                & (kinds(best) > kinds(rival.value))
                & bool(action.groups or rival.seat not in passed)
            )
            found, free = np.where(takes, best, rival.value), free & ~takes
            after.append(Rival(rival.seat, rival.kind, strength_of(spot, found, len(hand)), found))
        # If it is taken another card comes round, which may help in turn.
        mine = np.where(free, spot.values(np.array([hand])), spot.values(beside(hand, later)))
        theirs = np.array([rival.value for rival in after])
        outcomes = max(
            _matching(spot, mine, theirs, _who_is_in(spot, after, dice), ghost), key=np.mean
        )
        best_hand = percent(float(pot_share(mine, theirs).mean()))
        name = spot.rules.ranking.name_of(hand)
        reason = f"you hold {name}, and end best {best_hand} of the time"
        # Between equal prospects, it is better to pass, or else to keep the better hand.
        nudge = 0.005 * view.pot * (spot.strength_of(hand) - bool(action.groups))
        worths.append(Worth(action, outcomes, reason, nudge=nudge))
    return Verdict(
        worths,
        "chips",
        "Opponents take the cards that help them, and declare sensibly.",
        0.01 * view.pot,
    )
