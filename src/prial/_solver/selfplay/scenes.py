"""What everyone can see at a real turn, and the same in the terms of self-play."""

from typing import NamedTuple

import numpy as np

from prial._analysis.arrays import Floats
from prial._engine.actions import Action
from prial._engine.legal import LegalActions
from prial._engine.state import State
from prial._solver.selfplay.reading import (
    BETTING,
    COMPARE,
    DOUBLE,
    LEAVE,
    MOST,
    STAY,
    Deal,
    believe,
    largest_bet,
)
from prial._steps.chaal import ANSWERS
from prial._steps.vie import Vie
from prial._steps.vying import Vying

# Looking is free, so it comes after folding, and takes its place.
SLOT_OF = {"fold": LEAVE, "look": LEAVE, "refuse": LEAVE, "cover": STAY}
SLOT_OF |= dict.fromkeys(("see", "show", "sideshow", "accept"), COMPARE)


class Stakes(NamedTuple):
    doubling: bool
    blind_sees_blind: bool
    opened: bool
    pot: int
    price: int
    top_price: float


class Scene(NamedTuple):
    """Seats count from eldest."""

    seat: int
    legal: LegalActions
    stakes: Stakes
    stacks: tuple[int, ...]
    blind: tuple[bool, ...]
    claims: tuple[float, ...]
    room: float = BETTING  # the chips that would take the pot to its limit

    def is_closing(self, action: Action) -> bool:
        """Whether it is a bet after which all must show."""
        return action.amount is not None and action.amount >= self.room

    @property
    def actions(self) -> dict[int, Action]:
        """For each choice that is open."""
        found = {slot: Action(verb) for verb, slot in SLOT_OF.items() if verb in self.legal.verbs}
        if amounts := self.legal.amounts("bet"):
            least, stakes = amounts[0], self.stakes
            most = min(amounts[-1], int(largest_bet(stakes.pot, stakes.price)))
            sizes = [least, 2 * least * (most > 2 * least), most * (most > least)]
            bets = zip((STAY, DOUBLE, MOST), sizes, strict=True)
            found |= {slot: Action("bet", size) for slot, size in bets if size}
        return found

    def deal(self, ranges: Floats) -> Deal:
        # The networks know of no limit to the pot, so they get stacks that would just fill it.
        most = self.stakes.price + max(0, self.room) / self.claims.count(BETTING)
        seats = np.minimum(self.stacks, float(most)), np.array(self.blind), np.array(self.claims)
        beliefs = np.zeros((2, *ranges.shape), np.float32)
        deal = Deal(len(ranges), self.seat, self.legal is ANSWERS, *self.stakes, *seats, *beliefs)
        for seat, held in enumerate(ranges):
            believe(deal, seat, held)
        return deal


def scene_of(step: Vying, at: State, seat: int, asked: bool = False) -> Scene:
    """`asked` is whether the seat must answer a sideshow."""
    claims, covered = [BETTING * (it == "playing") for it in at.status], 0
    for part in at.aside:
        if part.seat is not None:
            claims[part.seat] = covered = covered + part.chips
    stakes = Stakes(
        *(not step.jumps, isinstance(step, Vie) and step.blind_sees_blind, bool(at.wagers)),
        *(at.open_pot() + covered, step.prices(at.stake, False, 0)[0], step.top_price or BETTING),
    )
    return Scene(
        *(at.order.index(seat), ANSWERS if asked else step.choices(at, seat), stakes),
        tuple([at.stacks[it] for it in at.order]),
        tuple([at.blind[it] for it in at.order]),
        tuple([claims[it] for it in at.order]),
        step.top_pot - at.pot if step.top_pot else BETTING,
    )
