"""Taking an offered card, or passing it on, before a declaration."""

import numpy as np

from prial._analysis.arrays import beside, pot_share
from prial._analysis.declarers import imagine, strength_of
from prial._analysis.declaring import ghost_values, matching, who_is_in
from prial._analysis.exchanges import with_cards
from prial._analysis.opponents import Rival
from prial._analysis.spot import DOOR, Spot, Verdict, Worth, percent
from prial._analysis.values import kinds
from prial._engine.events import known
from prial._steps.matching import Match
from prial._steps.offering import Offer


def weigh_offer(spot: Spot, step: Offer) -> Verdict:
    """The card left on offer goes to the first opponent whom it helps."""
    view, count, match = spot.view, spot.count(900, crowd=4), step.later[0]
    if not (isinstance(match, Match) and spot.can_rank(len(view.hand) + 1)):
        raise spot.known.beyond(DOOR, "an offer is known only for poker hands, before a match")
    (rivals, held), ghost = imagine(spot, count), ghost_values(spot, match, count)
    offer, dice = known(view.piles[step.pile]), spot.rng.random((len(rivals), count))
    later = spot.unseen(count, 1)
    passed: set[int] = set()  # those who have had this offer already
    for seat, _, named in spot.known.position.acts:
        passed = {seat} if named else passed | {seat}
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
            matching(spot, match, mine, theirs, who_is_in(spot, after, dice), ghost), key=np.mean
        )
        best_hand = percent(float(pot_share(mine, theirs).mean()))
        name = spot.name_of(hand)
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
