"""Parting with cards. Each choice is judged by the hand that it leads to."""

import numpy as np

from prial._analysis.arrays import Ints, beside
from prial._analysis.spot import Spot, Verdict, Worth, percent
from prial._steps.discarding import Parting


def weigh_parting(spot: Spot, step: Parting) -> Verdict:
    hand, count, worths = spot.view.hand, spot.count(1500), []
    kept = {it: [card for card in hand if card not in it.groups[0]] for it in spot.legal}
    # Cards that are passed are made up again, by others that are as good as random.
    coming = spot.unseen(count, step.count + step.dealt)
    held = [spot.unseen(count, len(hand)) for _ in spot.rivals()]
    mine, *theirs = spot.finished([beside(hand, coming), *held])
    found, later = np.array([*map(spot.values, theirs)]), mine[:, len(hand) :]

    def values(cards: list[int]) -> Ints:
        return spot.values(beside(cards, later))

    # Best first, since a tie in the imagined deals keeps this order.
    for action in sorted(kept, key=lambda it: -values([*kept[it]]).mean()):
        shares = spot.pot_share(values([*kept[action]]), found)
        keeping = f"you keep {spot.name_of(kept[action])}," * spot.can_rank(len(kept[action]))
        best = f"best {percent(float(shares.mean()))} of the time"
        worths.append(Worth(action, shares, f"{keeping or 'you end'} {best}"))
    return Verdict(worths, "pot share", "Opponents keep the best of random cards.", 0)
