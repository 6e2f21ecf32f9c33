"""The kinds of opponent that are imagined, and how each is thought to act.

Nobody is assumed to be of one kind. Each action is evidence of the kind and of the cards
together, so a player who always bets the limit is soon taken for one who does just that.
"""

from dataclasses import dataclass

import numpy as np

from prial._analysis.arrays import Floats, Ints, resample, step
from prial._analysis.spot import Spot

ASSUMPTION = (
    "Opponents are mostly sensible, but may be tight, loose or wild, as their play suggests."
)

SOUND, TIGHT, LOOSE, WILD, ERRATIC, BLIND, BLIND_AND_WILD = range(7)
(
    PRIOR,
    STAYS,  # the chance of staying in with a poor hand,
    STAYS_IF_GOOD,  # and what a good one adds to it
    RAISES,
    RAISES_IF_GOOD,
    TO_THE_LIMIT,  # the chance that a raise is the largest allowed
    LOOKS,  # each turn, while blind
    SEES,  # when allowed to, unless the hand is very good
) = np.array(
    [
        [0.560, 0.060, 0.93, 0.07, 0.70, 0.35, 0.65, 0.90],
        [0.140, 0.010, 0.98, 0.02, 0.75, 0.55, 0.95, 0.60],
        [0.110, 0.995, 0.00, 0.01, 0.00, 0.30, 0.95, 0.90],
        [0.060, 0.995, 0.00, 0.99, 0.00, 0.99, 0.98, 0.05],
        [0.075, 0.580, 0.00, 0.60, 0.00, 0.15, 0.33, 0.50],
        [0.030, 0.995, 0.00, 0.01, 0.00, 0.30, 0.01, 0.10],
        [0.025, 0.995, 0.00, 0.99, 0.00, 0.99, 0.01, 0.05],
    ],
    np.float32,
).T
KINDS = np.arange(len(PRIOR))[:, None]
THINKING = STAYS_IF_GOOD > 0
STUBBORN = STAYS > 0.9

Number = Floats | float


def hopes(strength: Floats, rivals: Number, bets_against: Number) -> Floats:
    """The chance of winning that a sensible player gives a hand."""
    return np.power(strength, rivals + 0.5 * bets_against)


def stays(kind: Ints, strength: Floats, hope: Floats, pot_odds: Number) -> Floats:
    good = np.where(kind == TIGHT, (strength - 0.72) / 0.04, (hope - pot_odds) / 0.05)
    return STAYS[kind] + STAYS_IF_GOOD[kind] * step(good)


def raises(kind: Ints, strength: Floats, hope: Floats, opening: bool) -> Floats:
    bar = 0.55 if opening else 0.72
    good = np.where(kind == TIGHT, (strength - 0.78) / 0.04, (hope - bar) / 0.06)
    return RAISES[kind] + RAISES_IF_GOOD[kind] * step(good)


def sees(kind: Ints, hope: Floats) -> Floats:
    return SEES[kind] * (1 - 0.9 * THINKING[kind] * step((hope - 0.8) / 0.04))


@dataclass
class Wager:
    """A betting decision that somebody has made, with what they faced."""

    verb: str
    pot_odds: float  # 0 if staying in was free
    rivals: int
    bets_against: int
    raised: bool | None = None  # None where there was no choice
    to_the_limit: bool | None = None
    could_see: bool = False
    blind: bool = False
    drawn: bool = False  # whether it came after the player's draw


def _either(happened: bool | None, chance: Floats) -> Number:
    return 1.0 if happened is None else chance if happened else 1 - chance


def likelihood(wagers: list[Wager], strength: Floats) -> Floats:
    """For each kind of player and each strength of hand, the chance of acting so."""
    chance = np.ones((len(KINDS), len(strength)))
    for wager in wagers[:6] + wagers[6:][-6:]:  # a long war says little more
        if wager.verb == "look":
            chance *= LOOKS[KINDS]
            continue
        if wager.blind:
            chance *= (1 - LOOKS[KINDS]) * _either(wager.raised, RAISES[KINDS])
        else:
            hope = hopes(strength, wager.rivals, wager.bets_against)
            if wager.pot_odds:
                chance *= _either(
                    wager.verb != "fold", stays(KINDS, strength, hope, wager.pot_odds)
                )
            if wager.could_see and wager.verb == "bet":
                chance *= 1 - sees(KINDS, hope)
            chance *= _either(wager.raised, raises(KINDS, strength, hope, not wager.pot_odds))
        chance *= _either(wager.to_the_limit, TO_THE_LIMIT[KINDS])
    return chance


def believe(spot: Spot, chance: Floats, count: int) -> tuple[Ints, Ints]:
    """Draws a kind of player, and one of the candidate hands, for each imagined deal."""
    weights = PRIOR[KINDS] * chance**spot.skill.reading
    kinds, hands = np.divmod(resample(spot.rng, weights.ravel(), count), chance.shape[1])
    return kinds, hands


@dataclass
class Rival:
    """An opponent, in each imagined deal."""

    seat: int
    kind: Ints
    strength: Floats  # as they would judge it now
    value: Ints  # at the showdown
