"""Drawing to 31, with every card face up."""

from collections import Counter
from functools import cache

from prial._analysis.spot import Spot, Verdict, Worth, certain, percent
from prial._engine.actions import Action
from prial._engine.events import known
from prial._steps.stakes import DrawToThirtyOne

BEST = 31


def weigh_thirty_one(spot: Spot, step: DrawToThirtyOne) -> Verdict:
    view, ranking = spot.view, step.ranking
    draws = Counter(ranking.total([card]) for card in spot.known.unseen)
    odds = [(points, cards / draws.total()) for points, cards in draws.items()]
    seats = len(view.players)
    totals = {seat: ranking.total(known(view.players[seat].cards)) for seat in spot.rivals()}
    place = {seat: (seat - view.dealer - 1) % seats for seat in range(seats)}
    stood = [total for seat, total in totals.items() if place[seat] < place[spot.seat]]
    to_play = [ranking.total(view.hand)]
    to_play += [total for seat, total in totals.items() if place[seat] > place[spot.seat]]

    @cache
    def leaders(turn: int, best: int, tied: int) -> float:
        """The share of each player on the best total, with the turns from this one to come."""
        if turn == len(to_play):
            return 1 / tied if tied else 0
        return max(choices(turn, to_play[turn], best, tied), key=lambda shares: shares[0])[1]

    @cache
    def choices(turn: int, total: int, best: int, tied: int) -> list[tuple[float, float]]:
        """Standing, and then drawing: the player's own share, and each earlier leader's."""
        if total > BEST or total < best:
            standing = 0.0, leaders(turn + 1, best, tied)
        elif total == best:
            standing = (leaders(turn + 1, best, tied + 1),) * 2
        else:
            standing = leaders(turn + 1, total, 1), 0.0
        if total >= BEST:
            return [standing]
        after = [
            (
                chance,
                max(choices(turn, min(total + points, BEST + 1), best, tied), key=lambda it: it[0]),
            )
            for points, chance in odds
        ]
        mine, theirs = (sum(chance * shares[at] for chance, shares in after) for at in (0, 1))
        return [standing, (mine, theirs)]

    best = max(stood, default=0)
    (standing, _), (drawing, _) = choices(0, to_play[0], best, stood.count(best))
    bust = sum(chance for points, chance in odds if to_play[0] + points > BEST)
    holds = (
        f"{to_play[0]} wins {percent(standing)} of the time"
        if standing
        else f"{to_play[0]} cannot win"
    )
    worths = [
        Worth(
            Action("draw"), certain(drawing), f"the next card busts you {percent(bust)} of the time"
        ),
        Worth(Action("stand"), certain(standing), holds),
    ]
    return Verdict(worths, "pot share", "Those after you draw or stand as suits them best.", 0.005)
