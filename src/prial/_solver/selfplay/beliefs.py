"""What each seat may hold. A few players pay no heed to their cards, and allowing for them wins
from those who never fold."""

from dataclasses import dataclass, replace

import numpy as np

from prial._analysis.arrays import Floats
from prial._solver.selfplay.reading import BARRED, COMPARE, LEAVE, MOST, SLOTS, STAY, Deal, bettors
from prial._solver.vying.bands import SHARES

_HABITS = 4  # to call, to raise, to bet the least for ever, and to stray at random
_SHARE = 0.0005  # of players, for each. More would let a good player gain by feigning one
_LAPSE = 0.03


def by_habit(deal: Deal, costs: Floats) -> Floats:
    """A row for each choice, of the chance that a seen player of each habit makes it."""
    is_open = costs != BARRED
    calls = COMPARE if is_open[COMPARE] and bettors(deal) == 2 else STAY
    usual = (
        [COMPARE, LEAVE, LEAVE] if deal.asked else [calls, MOST if is_open[MOST] else STAY, STAY]
    )
    evenly = (is_open / is_open.sum())[:, None]
    return np.hstack([_LAPSE * evenly + (1 - _LAPSE) * np.eye(SLOTS)[:, usual], evenly])


@dataclass(frozen=True, eq=False)
class Beliefs:
    """Each array has a row for each seat."""

    sound: Floats  # the chance that it plays as the solution does, and holds each band
    heedless: Floats  # that it has each habit instead
    dealt: Floats  # the bands that it holds if so, which only a sideshow narrows
    node: int | None  # in the chapter for three, while play keeps to it

    @staticmethod
    def at_first(players: int, node: int | None) -> "Beliefs":
        dealt, heedless = np.tile(SHARES.astype(float), (players, 1)), np.ones((players, _HABITS))
        return Beliefs(dealt * (1 - _HABITS * _SHARE), heedless * _SHARE, dealt, node)

    @property
    def ranges(self) -> Floats:
        return self.sound + self.heedless.sum(axis=1, keepdims=True) * self.dealt

    def given(self, seat: int, by_band: Floats, by_habit: Floats | float) -> "Beliefs":
        """That a seat did something with these chances."""
        sound, heedless = self.sound.copy(), self.heedless.copy()
        sound[seat] *= by_band
        heedless[seat] *= by_habit
        totals = sound.sum(axis=1, keepdims=True) + heedless.sum(axis=1, keepdims=True)
        return replace(self, sound=sound / totals, heedless=heedless / totals)

    def after_a_sideshow(self, winner: int, loser: int) -> "Beliefs":
        beaten, dealt = self.ranges[loser], self.dealt.copy()
        wins = beaten.cumsum() - beaten / 2
        dealt[winner] *= wins / (chance := float(dealt[winner] @ wins))
        return replace(self.given(winner, wins, chance), dealt=dealt)
