"""In or out."""

from collections.abc import Callable
from functools import partial

import numpy as np

from prial._analysis import opponents as model
from prial._analysis.arrays import Bools, Floats, Ints, pot_share
from prial._analysis.declarers import goes_in, imagine, is_plain, records
from prial._analysis.opponents import Rival
from prial._analysis.race import antes_to_come, race_chance
from prial._analysis.reading import Reading
from prial._analysis.spot import A_BLUFF, Spot, Verdict, Worth, percent
from prial._engine.actions import Action
from prial._steps.declaring import InOrOut
from prial._steps.in_alone import InAlone
from prial._steps.matching import GHOST, Match

_HOPELESS = 0.85  # a hand that loses so often when it is met goes in only as a bluff


def who_is_in(spot: Spot, rivals: list[Rival], dice: Floats) -> Bools:
    statuses = [spot.view.players[rival.seat].status for rival in rivals]
    return np.array(
        [
            die < (goes_in(spot, rival) if status == "playing" else status == "in")
            for rival, status, die in zip(rivals, statuses, dice, strict=True)
        ]
    )


def matching(
    spot: Spot,
    step: Match,
    mine: Ints,
    found: Ints,
    are_in: Bools,
    ghost: Ints,
    as_held: Ints | None = None,
) -> tuple[Floats, Floats]:
    """The outcomes of in and out. Chips left in the pot belong to everyone alike.

    Where cards are still to come, `as_held` has everyone's values now, with this seat's first.
    """
    pot, seats = spot.view.pot, len(spot.view.players)
    match, prize, theirs = step.penalty(pot), step.prize(pot), np.where(are_in, found, 0)

    def winners(hands: Ints) -> Bools:
        return (hands == hands.max(axis=0)) & (hands > ghost)

    def carried(hands: Ints, won: Bools) -> Floats:
        return (((hands > 0) & ~won).sum(axis=0) * match + pot - prize * won.any(axis=0)) / seats

    me = np.broadcast_to(mine, found.shape[1:])[None]
    won = winners(hands := np.vstack([me, theirs]))
    going_in = np.where(won[0], prize / np.maximum(1, won.sum(axis=0)), -match)
    going_in += carried(hands, won)
    staying_out = carried(theirs, winners(theirs))
    if step.all_out == "weenie":
        paying = winners(np.vstack([me, found]) if as_held is None else as_held)
        staying_out += ~are_in.any(axis=0) * match * (paying.sum(axis=0) / seats - paying[0])
    return going_in, staying_out


def _for_points(
    spot: Spot, step: InAlone, mine: Ints, rivals: list[Rival], are_in: Bools
) -> tuple[Floats, Floats]:
    """The outcomes of in and out, where losers pay winners and a lone player marks a point."""
    view, target = spot.view, step.target
    scores = [player.score for player in view.players]
    stages, left = (
        sum(isinstance(it, InAlone) for it in steps) for steps in (spot.rules.plan, step.later)
    )

    def worth(scores: list[int]) -> float:
        antes = antes_to_come(scores, spot.seat, target, stages)[left]
        return view.pot * race_chance(scores, spot.seat, target) + step.ante * antes

    def point_to(seat: int) -> float:
        return worth([score + (at == seat) for at, score in enumerate(scores)]) - worth(scores)

    theirs = np.where(are_in, [rival.value for rival in rivals], 0)
    best, how_many = theirs.max(axis=0), are_in.sum(axis=0)
    payments = np.where(
        mine >= best, (are_in & (theirs < mine)).sum(axis=0), -(theirs == best).sum(axis=0)
    )
    # A hand that is seen to be the better tends to mark the deal's later points.
    at_stake = step.penalty(view.pot) + 0.1 * left * max(0, point_to(spot.seat))
    going_in = np.where(how_many, payments * at_stake, point_to(spot.seat))
    points = np.array([[point_to(rival.seat)] for rival in rivals])
    return going_in, (points * are_in).sum(axis=0) * (how_many == 1)


def ghost_values(spot: Spot, step: Match, count: int) -> Ints:
    if not step.has_ghost:
        return np.zeros(count, int)
    return spot.values(spot.filled(spot.view.piles[GHOST], count))


class _Table:
    """The imagined deals: everyone's values when they show, and who is in."""

    def __init__(self, spot: Spot) -> None:
        self.spot, self.as_held = spot, None
        if is_plain(spot.rules):
            self.count = spot.count(4000 // len(spot.view.players) + 500)
            self.rivals, _ = imagine(spot, self.count)
            self.mine = spot.values(spot.filled(spot.me.cards, self.count))
        else:
            reading = Reading(spot, spot.rivals("playing", "in", "out"))
            imagined, self.count = reading.imagine(records(spot)), reading.rows
            self.rivals, self.mine = [*imagined.rivals()], imagined.deals.final(spot.seat)[0]
            self.as_held = imagined.as_held()
        self.found = np.array([it.value for it in self.rivals])
        self.are_in = who_is_in(spot, self.rivals, spot.rng.random(self.found.shape))

    def verdict(self, going_in: Floats, staying_out: Floats, ghost: Ints | int = 0) -> Verdict:
        best = np.maximum((self.found * self.are_in).max(axis=0), ghost)
        loses = percent(float((self.mine < best).mean()))
        alone = percent(1 - float(self.are_in.any(axis=0).mean()))
        risk = f"you lose {loses} of the time, and are alone {alone}"
        met = best > 0
        if met.any() and (beaten := float((self.mine < best)[met].mean())) > _HOPELESS:
            risk = f"{A_BLUFF}it loses {percent(beaten)} of its showdowns; you are alone {alone}"
            risk += " of the time"
        worths = [
            Worth(Action("in"), going_in, risk),
            Worth(Action("out"), staying_out, f"you avoid a loss that comes {loses} of the time"),
        ]
        spot, seats = self.spot, [it.seat for it in self.rivals]
        at_large = [at for at, it in enumerate(seats) if spot.view.players[it].status != "out"]
        reads = partial(spot.reads, [seats[at] for at in at_large], self.found[at_large], self.mine)
        return Verdict(worths, "chips", model.ASSUMPTION, 0.015 * spot.view.pot, reads=reads)


def weigh_match(spot: Spot, step: Match, daring: Callable[[Ints], Floats] | None = None) -> Verdict:
    """`daring` gives the chance of going in with each value, if the others' play is known."""
    table = _Table(spot)
    if daring:
        table.are_in = spot.rng.random(table.found.shape) < daring(table.found)
    ghost = ghost_values(spot, step, table.count)
    outcomes = matching(spot, step, table.mine, table.found, table.are_in, ghost, table.as_held)
    return table.verdict(*outcomes, ghost)


def weigh_in_alone(spot: Spot, step: InAlone) -> Verdict:
    table = _Table(spot)
    return table.verdict(*_for_points(spot, step, table.mine, table.rivals, table.are_in))


def weigh_in_or_out(spot: Spot, step: InOrOut) -> Verdict:
    """Whatever follows is taken to lead to a showdown."""
    table, pot, price = _Table(spot), spot.view.pot, min(step.ante, spot.me.stack)
    mine, found, others = table.mine, table.found, table.are_in.sum(axis=0)
    going_in = pot_share(mine, found * table.are_in) * (pot + price * (1 + others)) - price
    return table.verdict(going_in, pot_share(mine, found) * pot * (others == 0))
