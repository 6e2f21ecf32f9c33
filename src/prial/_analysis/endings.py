"""Who takes the pot, or each half of it, in imagined showdowns."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from prial._analysis.arrays import Bools, Floats, Ints, share_below
from prial._analysis.spot import Read, Spot, percent

WAYS = {"high": (True, False), "low": (False, True), "both": (True, True)}
_SURE, _WAVERING = 0.93, 0.08


class Ending:
    """Values have an axis for contests, and then one for deals. Rivals' have one more in front."""

    def __init__(self, mine: Ints, theirs: Ints) -> None:
        self.values = np.concatenate([np.broadcast_to(mine, theirs.shape[1:])[None], theirs])
        self._playing_for: Bools = self.values > 0
        self._declared = False

    def declare(self, as_seen: Ints, erratic: Bools) -> None:
        """Each goes the way in which their hand looks better. `as_seen` is this seat, to them."""
        seen = np.concatenate([as_seen[None], self.values[1:]])
        dice, self._declared = np.random.default_rng(0), True
        for at, values in enumerate(self.values):
            others = np.sort(np.hstack([*np.delete(seen, at, axis=0)[..., :200]]))
            high, low = map(share_below, others, values)
            both = np.minimum(high, low) ** (len(seen) - 1) > _SURE
            goes_high = high - low > (dice.normal(0, _WAVERING, len(high)) if at else 0)
            said = np.array([both | goes_high, both | ~goes_high])
            if at:
                any_way = np.array([*WAYS.values()]).T[:, dice.integers(3, size=len(high))]
                said = np.where(erratic[at - 1], any_way, said)
            self._playing_for[at] = said
        by_the_look = self._playing_for[0].copy()
        ways = [by_the_look, *[np.array(it)[:, None] for it in WAYS.values()]]
        self._playing_for[0] = max(ways, key=lambda way: self.saying(way).mean())

    def saying(self, way: Bools) -> Floats:
        """This seat's share, if it declares so."""
        self._playing_for[0] = way
        return self.share()

    def won(self, staying: Bools | None = None) -> tuple[Floats, Bools]:
        """This seat's share of each contest, and whether anyone is left in that contest."""
        still_in = np.ones(self.values[:, :1].shape, bool)
        if staying is not None:
            still_in[1:, 0] = staying
        sides = self._playing_for & still_in
        if self._declared:
            beaten = sides & (self.values < (self.values * sides).max(axis=0))
            sides &= ~(sides.all(axis=1) & beaten.any(axis=1))[:, None]
            sides |= still_in & ~sides.any(axis=(0, 1))
        winners = sides & (self.values == (self.values * sides).max(axis=0))
        counts = winners.sum(axis=0)
        return winners[0] / np.maximum(1, counts), counts > 0

    def share(self, staying: Bools | None = None) -> Floats:
        """Of the pot, against the rivals who stay."""
        shares, contested = self.won(staying)
        share: Floats = shares.sum(axis=0) / np.maximum(1, contested.sum(axis=0))
        return share

    @property
    def is_sure(self) -> bool:
        """Whether this seat wins or ties in some contest, in every deal."""
        best = (self.values[0] == self.values.max(axis=0)) & (self.values[0] > 0)
        return bool(best.any(axis=0).all())

    def reads(self, spot: Spot, seats: Sequence[int]) -> Callable[[], dict[int, Read]]:
        return partial(spot.reads, seats, self.values[1:, 0], self.values[0, 0])

    def in_words(self, second: str, staying: Bools | None = None) -> str:
        """`second` names the contest for the other half."""
        share = percent(float(self.share(staying).mean()))
        if self.values.shape[1] == 1:
            return f"your hand ends best {share} of the time"
        high, other = (percent(float(it.mean())) for it in self.won(staying)[0])
        return (
            f"you can expect {share} of the pot ({high} of the high half, {other} of the {second})"
        )
