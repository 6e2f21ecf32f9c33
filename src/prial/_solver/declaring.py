"""The symmetric equilibrium of a sealed "in or out", where losers match the pot.

Since all play alike, chips left in the pot are worth an equal share to each. So a deal can be
solved by itself, and only the size of a match against what a winner takes matters.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice

import numpy as np

from prial._analysis.arrays import Floats, Ints
from prial._solver.solvable import classes_in
from prial._steps.matching import Match

_DOUBTFUL = 240  # classes


class Declarations:
    """Other hands, the ghost's too, lack the player's cards, but are independent of each other."""

    def __init__(self, step: Match, players: int, pot: int) -> None:
        self.step, self.players = step, players
        self.prize, self.match = step.prize(pot), step.penalty(pot)
        self.classes = classes = classes_in(step.rules)
        self._meets = classes.meetings()
        self._starts = np.unique(classes.levels, return_index=True)[1]
        self._holds = np.add.reduceat(self._meets, self._starts, axis=1)
        self._beats_ghost = (
            self._holds.cumsum(axis=1) - self._holds
            if step.has_ghost
            else np.ones_like(self._holds)
        )

    def gains(self, going_in: Floats, rows: slice | Ints = slice(None)) -> Floats:
        """How much better `in` is than `out` for each class, when the others go in so often.

        The arrays have a row for each class, and a column for each level of another's hand.
        """
        players, others, prize, match = self.players, self.players - 1, self.prize, self.match
        levels, beats_ghost = self.classes.levels[rows], self._beats_ghost[rows]
        own = np.arange(len(levels)), levels
        is_in = np.add.reduceat(self._meets[rows] * going_in, self._starts, axis=1)
        # One opponent is out, or is in with a hand no better than this level; and one worse.
        upto = 1 - is_in.sum(axis=1, keepdims=True) + is_in.cumsum(axis=1)
        below = upto - is_in
        at_top = others * is_in * upto ** (others - 1)  # how many are best, on this level
        wins = beats_ghost[own] * upto[own] ** others
        share = sum(upto[own] ** at * below[own] ** (others - at) for at in range(players))
        takings = beats_ghost[own] * share * prize / players - (1 - wins) * match
        # What winners keep out of the next pot, if this player is out and if in.
        kept = beats_ghost * (prize * (upto**others - below**others) + match * at_top)
        kept_if_in = wins * (prize + match) + beats_ghost[own] * match * at_top[own]
        gains = takings + (match + kept.cumsum(axis=1)[own] - kept_if_in) / players
        if self.step.all_out == "weenie":
            is_out = self._holds[rows] - is_in
            upto = is_out.cumsum(axis=1)
            pays = beats_ghost[own] * upto[own] ** others
            paying = beats_ghost * others * is_out * upto ** (others - 1)
            payers = pays + paying[:, ::-1].cumsum(axis=1)[:, ::-1][own]
            gains += match * (pays - payers / players)
        return gains

    def exploitability(self, going_in: Floats, gains: Floats | None = None) -> float:
        """What one player gains in this deal by the best reply, while the rest play so."""
        gains = self.gains(going_in) if gains is None else gains
        return float(self.classes.shares @ (np.maximum(gains, 0) - going_in * gains))

    def _threshold(self) -> Floats:
        """In with every hand above the one that gains nothing by it."""
        shares = self.classes.shares
        tops, low, high = shares.cumsum(), 0.0, 1.0
        for _ in range(24):
            middle = (low + high) / 2
            going_in, at = np.clip((tops - middle) / shares, 0, 1), int(tops.searchsorted(middle))
            worth_it = self.gains(going_in, slice(at, at + 1))[0] > 0
            low, high = (low, middle) if worth_it else (middle, high)
        return going_in

    def approach(self) -> Iterator[tuple[Floats, float]]:
        """Ever better answers: how often to go in with each class, and the exploitability.

        Card removal blurs the threshold, so doubtful classes are settled by extragradient steps.
        """
        going_in, shares, stride = self._threshold(), self.classes.shares, 10 / self.prize
        while True:
            gains = self.gains(going_in)
            yield going_in.copy(), self.exploitability(going_in, gains)
            sureness = np.where(going_in == 0, -gains, gains * (going_in == 1))
            doubtful = np.argsort(sureness, kind="stable")[:_DOUBTFUL]
            gains = gains[doubtful]
            for _ in range(8):
                now, trial = going_in[doubtful], going_in.copy()
                trial[doubtful] = np.clip(now + stride * gains, 0, 1)
                ahead = self.gains(trial, doubtful)
                moved, swung = np.square([trial[doubtful] - now, ahead - gains]) @ shares[doubtful]
                if stride**2 * swung > 0.8 * moved:
                    stride /= 2
                else:
                    going_in[doubtful] = np.clip(now + stride * ahead, 0, 1)
                    gains, stride = self.gains(going_in, doubtful), min(stride * 1.1, 1e6)


@lru_cache(maxsize=256)
def going_in_at(step: Match, players: int, pot: int) -> Floats:
    answers = islice(Declarations(step, players, pot).approach(), 30)
    best: tuple[Floats, float] = np.ones(0), np.inf
    for answer in answers:
        best = min(best, answer, key=lambda it: it[1])
        if best[1] < 1e-4 * step.prize(pot):
            break
    return best[0]
