"""All that decides a match's result, checked before a card is dealt."""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from hashlib import shake_128

from prial._engine.rules import GameLike, Rules, rules_for
from prial._errors import whole_number
from prial._library import set_up
from prial._matches.entrants import Entrant, enter
from prial._matches.settings import check_strategies, settings_for

MOST_DEALS = 10_000_000


@dataclass(frozen=True)
class Keep:
    """What workers send back, besides the winnings."""

    decisions: bool = False
    views: bool = False
    histories: bool = False


@dataclass(frozen=True)
class Plan:
    rules: Rules
    entrants: tuple[Entrant, ...]  # one for each seat
    deals: int
    seed: int
    stacks: tuple[int, ...]  # by seat, whichever bot is in it
    keep: Keep = Keep()

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple([entrant.name for entrant in self.entrants])

    @cached_property
    def rotations(self) -> tuple[tuple[str, ...], ...]:
        """The different seatings. Each repeats as often as any other, so once each is fair."""
        names = self.names
        return (*dict.fromkeys(names[at:] + names[:at] for at in range(len(names))),)

    def deal_seed(self, deal: int) -> int:
        return self._derived(f"deal/{deal}", 16)

    def bot_seed(self, deal: int, seat: int) -> int:
        """The same in every rotation, which cuts variance. Any generator takes 32 bits."""
        return self._derived(f"bot/{deal}/{seat}", 4)

    def _derived(self, purpose: str, size: int) -> int:
        return int.from_bytes(shake_128(f"{self.seed:x}/{purpose}".encode()).digest(size))


def make_plan(
    game: GameLike,
    bots: object,
    deals: int,
    seed: int | None,
    chips: object,
    options: Mapping[str, object],
    labels: object = None,
) -> Plan:
    deals = whole_number("The number of deals", deals, 2, MOST_DEALS)
    seed = secrets.randbits(48) if seed is None else whole_number("The seed", seed)
    entrants = enter(bots, labels)
    chips, options = settings_for(game, entrants, len(entrants), chips, options)
    rules = rules_for(game, options)
    stacks = set_up(rules, len(entrants), chips, None, None).stacks
    check_strategies(entrants, rules, len(entrants))
    return Plan(rules, entrants, deals, seed, stacks)
