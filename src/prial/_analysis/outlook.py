"""How a player judges a hand that is not yet made, and so which cards they part with."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from prial._analysis.arrays import Floats, Ints, Rng
from prial._analysis.boards import Boards
from prial._analysis.holdings import Holding, Merits, Stock, joined, valued
from prial._engine.rules import Rules
from prial._engine.step import Step
from prial._steps.dealing import Up
from prial._steps.discarding import Discard, Parting, Roll
from prial._steps.drawing import Draw

Choosing = Draw | Parting
TRIES = 4


def most_chosen(step: Choosing) -> int:
    return step.sizes[-1] if isinstance(step, Draw) else step.count


def is_made_up(step: Choosing) -> bool:
    """Whether other cards come in place of those chosen."""
    return not isinstance(step, Discard | Roll)


def to_be_dealt(steps: Sequence[Step]) -> tuple[int, int, int, int]:
    """Each player's face-down and face-up cards, and then the shared and the cut."""
    own = sum(max(0, it.dealt) for it in steps)
    up = sum(it.dealt for it in steps if isinstance(it, Up))
    return own - up, up, sum(it.shared for it in steps), sum(it.cut for it in steps)


@dataclass(frozen=True)
class Dealing:
    """What it takes to imagine cards in one game."""

    rules: Rules
    stock: Stock
    merits: Merits


class Outlook:
    """A few ways in which the cards still to come might fall, for each row of a hand."""

    def __init__(
        self,
        dealing: Dealing,
        rng: Rng,
        hand: Holding,
        boards: Boards,
        step: Step,
        tries: int = TRIES,
    ) -> None:
        self.dealing, self.hand, self.boards, self.step = dealing, hand, boards, step
        changing = isinstance(step, Choosing) and is_made_up(step)
        counts = most_chosen(step) if changing else 0, *to_be_dealt(step.later)  # type: ignore[arg-type]
        rows, wanted = len(hand.down), sum(counts)
        fresh: Ints = np.empty((rows, 1, 0), np.intp)
        if wanted:
            stock = dealing.stock.shuffled(rng, joined(*hand, boards.shared, boards.cut), wanted)
            places = np.arange(tries * wanted).reshape(tries, wanted) % stock.shape[1]
            fresh = stock[:, places]
        self._fresh = np.split(fresh[:, None].astype(np.uint8), np.cumsum(counts[:-1]), axis=-1)

    def promise(self, down: Ints, up: Ints, drawn: int = 0) -> Floats:
        """The mean merit of hands. They have an axis for variants, after that for rows."""
        new, more_down, more_up, shared, cut = self._fresh
        shape = len(down), down.shape[1], new.shape[2]

        def flat(cards: Ints, *more: Ints) -> Ints:
            parts = cards[:, :, None], *more
            whole, at = np.empty((*shape, sum(it.shape[-1] for it in parts)), np.uint8), 0
            for part in parts:
                whole[..., at : (at := at + part.shape[-1])] = part
            return whole.reshape(int(np.prod(shape)), at)

        def board(cards: Ints, *more: Ints) -> Ints:
            changes = len(cards) > 1 or any(it.size for it in more)
            return flat(cards[:, None], *more) if changes else cards

        now = self.boards
        assert now.turned is not None
        boards = Boards(
            board(now.shared, shared), board(now.cut, cut), board(now.turned, more_up, shared)
        )
        hand = Holding(flat(down, new[..., :drawn], more_down), flat(up, more_up))
        merits = self.dealing.merits.of(valued(self.dealing.rules, hand, boards))
        promise: Floats = merits.reshape(shape).mean(axis=2)
        return promise

    def as_it_stands(self) -> Floats:
        return self.promise(self.hand.down[:, None], self.hand.up[:, None])[:, 0]

    def after(self, kept: Ints, chosen: Ints) -> Floats:
        """The promise of variants in which these face-down cards are chosen at the step."""
        step, up = self.step, self.hand.up[:, None]
        assert isinstance(step, Choosing)
        if isinstance(step, Roll):
            up = np.concatenate([up.repeat(chosen.shape[1], axis=1), chosen], axis=-1)
        return self.promise(kept, up, chosen.shape[-1] * is_made_up(step))

    def least_wanted(self, most: int, held: int = 0) -> tuple[Ints, Floats]:
        """Chooses cards one at a time, never from the first `held`.

        Returns the face-down cards with the first chosen last, and the promise after each choice,
        beginning with none.
        """
        down, rows = self.hand.down.copy(), np.arange(len(self.hand.down))[:, None]
        promises = [self.as_it_stands()]
        for left in range(down.shape[1], down.shape[1] - most, -1):
            orders = _each_last(held, left, down.shape[1])
            variants = down[:, orders]
            each = self.after(variants[..., : left - 1], variants[..., left - 1 :])
            down = down[rows, orders[each.argmax(axis=1)]]
            promises.append(each.max(axis=1))
        return down, np.array(promises)


@lru_cache(maxsize=256)
def _each_last(held: int, left: int, size: int) -> Ints:
    """For each place from `held` to `left`, the order that makes it the last of those left."""
    return np.array(
        [[*range(at), *range(at + 1, left), at, *range(left, size)] for at in range(held, left)]
    )
