"""What each seat may hold. A few players never fold, and their bets say nothing."""

from dataclasses import dataclass, replace

import numpy as np

from prial._analysis.arrays import Floats

# The odds that one player is such, and that all of a seat's rivals are. One good player can feign
# the first, so it is kept small.
_ALONE, _ALIKE = 0.0005, 0.01
_LAPSE, _SUREST = 0.01, 1e9


@dataclass(frozen=True, eq=False)
class Beliefs:
    """Each array has a row for each seat."""

    dealt: Floats  # the chance of each band, before any betting
    sound: Floats  # the chance of each band, if it plays as the solution does
    evidence: Floats  # how much likelier its play is from one who never folds
    node: int | None  # in the chapter for three, while play keeps to it

    @staticmethod
    def at_first(dealt: Floats, node: int | None) -> "Beliefs":
        return Beliefs(dealt, dealt, np.ones(len(dealt)), node)

    def stubborn(self, seat: int) -> Floats:
        """To that seat, the chance that each player never folds."""
        is_rival = np.arange(len(self.evidence)) != seat
        odds = _ALONE * self.evidence * is_rival
        alike = _ALIKE * (self.evidence / (1 + odds))[is_rival].prod() * (is_rival.sum() > 1)
        chances: Floats = is_rival * (alike + odds / (1 + odds)) / (1 + alike)
        return chances

    def ranges(self, seat: int) -> Floats:
        """As that seat reads them."""
        return self.sound + self.stubborn(seat)[:, None] * (self.dealt - self.sound)

    def given(self, seat: int, chances: Floats, folding: Floats | None = None) -> "Beliefs":
        """That a seat did something with these chances, when it might have folded with those."""
        sound, evidence = self.sound.copy(), self.evidence.copy()
        if folding is not None:
            evidence[seat] = min(evidence[seat] / max(1 - folding @ sound[seat], _LAPSE), _SUREST)
        sound[seat] *= chances / (chances @ sound[seat])
        return replace(self, sound=sound, evidence=evidence)

    def after_a_fold(self, seat: int) -> "Beliefs":
        return replace(self, evidence=self.evidence * (np.arange(len(self.evidence)) != seat))

    def after_a_sideshow(self, winner: int, loser: int) -> "Beliefs":
        beaten = self.sound[loser]
        return self.given(winner, beaten.cumsum() - beaten / 2 + 1e-9)
