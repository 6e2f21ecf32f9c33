"""The kinds of opponent that are imagined, and how each is thought to act.

Nobody is assumed to be of one kind. Each action is evidence of the kind and of the cards
together, so a player who always bets the limit is soon taken for one who does just that.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from prial._analysis.arrays import Floats, Ints, resample, step
from prial._analysis.spot import Spot

ASSUMPTION = (
    "Opponents are mostly sensible, but may be tight, loose or wild, as their play suggests."
)

SOUND, BOLD, QUIET, TIGHT, ROCK, TIMID, LOOSE, WILD, ERRATIC, CALLER = range(10)
(
    PRIOR,
    STAYS,  # the chance of staying in with a poor hand,
    STAYS_IF_GOOD,  # what a good one adds to it,
    STAYS_ABOVE,  # and the strength that is good, or 0 for a player who goes by the odds
    RAISES,
    RAISES_IF_GOOD,
    RAISES_ABOVE,
    TO_THE_LIMIT,  # the chance that a raise is the largest allowed, or twice the pot
) = np.array(
    [
        [0.408, 0.030, 0.96, 0.00, 0.04, 0.65, 0.00, 0.40],
        [0.050, 0.200, 0.79, 0.00, 0.45, 0.45, 0.00, 0.50],
        [0.170, 0.010, 0.98, 0.00, 0.01, 0.35, 0.85, 0.25],
        [0.150, 0.005, 0.99, 0.74, 0.01, 0.92, 0.76, 0.80],
        [0.050, 0.005, 0.99, 0.89, 0.01, 0.50, 0.90, 0.40],
        [0.060, 0.010, 0.98, 0.50, 0.01, 0.40, 0.90, 0.50],
        [0.045, 0.995, 0.00, 0.00, 0.01, 0.50, 0.90, 0.60],
        [0.017, 0.995, 0.00, 0.00, 0.99, 0.00, 0.00, 0.99],
        [0.040, 0.580, 0.00, 0.00, 0.60, 0.00, 0.00, 0.15],
        [0.010, 0.995, 0.00, 0.00, 0.01, 0.00, 0.00, 0.30],
    ],
    np.float32,
).T
ALIKE = 0.25  # the chance that a table has one temper, so that each player says something of all
KINDS = np.arange(len(PRIOR))[:, None]

Number = Floats | float


def hopes(strength: Floats, rivals: Number, bets_against: Number) -> Floats:
    """The chance of winning that a sensible player gives a hand. A bet into a crowd says more."""
    return np.power(strength, rivals + 0.25 * (1 + rivals) * bets_against)


def is_good(bar: Floats, strength: Floats, by_the_odds: Floats) -> Floats:
    return step(np.where(bar > 0, (strength - bar) / (0.1 - 0.095 * bar), by_the_odds))


def stays(kind: Ints, strength: Floats, hope: Floats, pot_odds: Number) -> Floats:
    good = is_good(STAYS_ABOVE[kind], strength, (hope - pot_odds) / 0.05)
    return STAYS[kind] + STAYS_IF_GOOD[kind] * good


def raises(kind: Ints, strength: Floats, hope: Floats, opening: bool) -> Floats:
    good = is_good(RAISES_ABOVE[kind], strength, (hope - (0.55 if opening else 0.72)) / 0.06)
    return RAISES[kind] + RAISES_IF_GOOD[kind] * good


def to_the_limit(kind: Ints, hope: Floats) -> Floats:
    """A sound player keeps the biggest bets for the best hands."""
    return TO_THE_LIMIT[kind] * np.where(kind == SOUND, 0.25 + np.square(hope * hope), 1)


@dataclass
class Wager:
    """A betting decision that somebody has made, with what they faced."""

    verb: str
    pot_odds: float  # 0 if staying in was free
    rivals: frozenset[int]  # those still in
    bets_against: int
    raised: bool | None = None  # None where there was no choice
    to_the_limit: bool | None = None
    step: int = 0  # its place in the plan


def _either(happened: bool | None, chance: Floats) -> Number:
    return 1.0 if happened is None else chance if happened else 1 - chance


def likelihood(wagers: list[Wager], strength: Floats) -> Floats:
    """For each kind of player and each strength of hand, the chance of acting so."""
    chance = np.ones((len(KINDS), len(strength)))
    raised = None
    for wager in wagers[:6] + wagers[6:][-6:]:  # a long war says little more
        hope = hopes(strength, len(wager.rivals), wager.bets_against)
        if wager.pot_odds:
            chance *= _either(wager.verb != "fold", stays(KINDS, strength, hope, wager.pot_odds))
        raising = _either(wager.raised, raises(KINDS, strength, hope, not wager.pot_odds))
        # Whatever kept a player from raising last time will mostly do so again.
        chance *= raising ** (0.3 if wager.raised is raised is False else 1)
        raised = wager.raised
        chance *= _either(wager.to_the_limit, to_the_limit(KINDS, hope))
    return chance


def fits_draw(wanted: Ints, changed: int) -> Floats:
    """For each kind, the chance of changing that many cards from hands that want so many."""
    fits = np.choose(np.minimum(abs(wanted - changed), 2), [0.75, 0.12, 0.01])
    return np.where(KINDS == ERRATIC, 0.17 if changed else 0.5, fits)


def believe(
    spot: Spot, chances: Sequence[Floats], count: int, prior: Floats = PRIOR
) -> list[tuple[Ints, Ints]]:
    """For each rival, draws a kind of player and one of the candidate hands for each imagined deal.

    A rival's chances are of having acted so, with a row for each kind and a column for each hand.
    """
    chances = [chance**spot.skill.reading + 1e-200 for chance in chances]
    fits = np.array([chance.mean(axis=1) for chance in chances], float)
    fits /= fits.dot(prior)[:, None]
    beliefs = []
    for at, chance in enumerate(chances):
        shares = prior * (1 - ALIKE + ALIKE * np.delete(fits, at, axis=0).prod(axis=0))
        picks = resample(spot.rng, (shares[:, None] * chance).ravel(), count)
        beliefs.append(np.divmod(picks, chance.shape[1]))
    return beliefs


@dataclass
class Rival:
    """An opponent, in each imagined deal."""

    seat: int
    kind: Ints
    strength: Floats  # as they would judge it now
    value: Ints  # at the showdown
