"""A decision to be weighed, and the verdict on it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from prial._analysis.arrays import Floats, Ints, Ladder, Rng, beside, deal
from prial._analysis.holdings import Holding, can_rank, filled
from prial._analysis.values import name_of_value, values
from prial._cards import Card
from prial._engine.actions import Action
from prial._engine.events import Masked, known
from prial._engine.rules import Rules
from prial._engine.view import View, knowledge_of

DOOR = "The coach and the stronger bots"
A_BLUFF = "a bluff, since "  # starts a reason


@dataclass(frozen=True)
class Skill:
    effort: float = 1  # scales the number of deals that are imagined
    reading: float = 1  # how far opponents' actions are believed, from 0 to 1
    blocking: bool = True  # whether stopping another's sweep counts, as well as sweeping
    coaching: bool = False


@dataclass
class Worth:
    """One choice, and what it comes to in each imagined deal."""

    action: Action
    outcomes: Floats
    reason: str
    chances: tuple[float, ...] = ()  # of each hand in a setting
    bluff: bool = False
    sound: bool = False  # whether a solution makes it, so that it is no mistake
    nudge: float = 0  # too small to show, it orders choices that come out alike

    @property
    def mean(self) -> float:
        return float(self.outcomes.mean())


class Read(NamedTuple):
    """What one rival probably holds."""

    typical: str  # the name of a hand that is as good as half of theirs, if that says anything
    ahead: float  # the chance that theirs is the better


@dataclass
class Verdict:
    worths: list[Worth]
    unit: str
    assumption: str
    tolerance: float  # a difference too small to matter, or for the model to be sure of
    barred: Action | None = None  # what a bot must not do, whatever it is worth
    reads: Callable[[], dict[int, Read]] = dict  # by seat. Only the coach calls it
    mix: Mapping[Action, float] | None = None  # of the solution, if the verdict is one's

    def __post_init__(self) -> None:
        self.worths.sort(key=lambda worth: -worth.mean - worth.nudge)


def certain(worth: float) -> Floats:
    return np.array([worth], float)


def percent(share: float) -> str:
    return f"{share:.1%}" if 0 < min(share, 1 - share) < 0.02 else f"{share:.0%}"


@lru_cache(maxsize=32)
def typical(rules: Rules, size: int) -> Ints:
    """The sorted values of random hands."""
    return np.sort(values(rules.ranking, deal(np.random.default_rng(0), rules.pack, 4096, size)))


@lru_cache(maxsize=32)
def _ladder(rules: Rules, size: int) -> Ladder:
    return Ladder(typical(rules, size))


class Spot:
    """One seat's decision. It holds a view and nothing more."""

    def __init__(self, view: View, rng: Rng, skill: Skill, own: Action | None = None) -> None:
        assert view.seat is not None
        self.known = knowledge_of(view)
        self.view, self.rng, self.skill, self.rules = view, rng, skill, self.known.rules
        self.seat, self.me, self.legal = view.seat, view.players[view.seat], view.legal_actions
        self.own = own  # a choice that must be weighed, however poor

    def count(self, deals: int, crowd: int = 99, least: int = 40) -> int:
        """How many deals to imagine. With more rivals than a crowd, time allows fewer."""
        share = min(1, crowd / max(1, len(self.rivals())))
        return 2 * max(least // 2, round(deals * share * self.skill.effort / 2))

    def rivals(self, *statuses: str) -> list[int]:
        """The other seats with one of these statuses, from this seat's left."""
        players = self.view.players
        seats = [*range(self.seat + 1, len(players)), *range(self.seat)]
        return [seat for seat in seats if players[seat].status in (statuses or ("playing",))]

    def unseen(self, rows: int, count: int) -> Ints:
        return deal(self.rng, self.known.unseen, rows, count)

    def filled(self, cards: Masked, rows: int, size: int = 0) -> Ints:
        """Hands with these known cards first, and the rest at random."""
        held = known(cards)
        return beside(held, self.unseen(rows, (size or len(cards)) - len(held)))

    def holding(self, cards: Masked, rows: int) -> Holding:
        return filled(self.rng, cards, self.known.board.face_up, self.known.unseen, rows)

    def values(self, hands: Ints) -> Ints:
        """Of players' own cards, with any that are shared."""
        shared = self.known.shared
        return values(self.rules.ranking, beside(shared, hands) if shared else hands)

    def name_of(self, hand: Sequence[Card]) -> str:
        return self.known.ranking().name_of([*hand, *self.known.shared])

    def can_rank(self, size: int) -> bool:
        return can_rank(self.rules, size, len(self.known.shared))

    def strength(self, found: Ints, size: int) -> Floats:
        """The share of random hands of that size that each value beats."""
        if not self.known.shared:
            return _ladder(self.rules, size).share_below(found)
        return Ladder(self.values(self.unseen(400, size))).share_below(found)

    def strength_of(self, hand: Sequence[int]) -> float:
        return float(self.strength(self.values(np.array([hand])), len(hand))[0])

    def reads(self, seats: Sequence[int], theirs: Ints, mine: Ints) -> dict[int, Read]:
        """From values at the showdown, with a row for each rival. A hand in sight needs none."""
        ranking, found = self.rules.ranking, {}
        for seat, row in zip(seats, theirs, strict=True):
            if None in self.view.players[seat].cards:
                middle = int(np.sort(row)[len(row) // 2])
                name = name_of_value(ranking, middle) if middle else ""
                found[seat] = Read(name, float((row > mine).mean()))
        return found

    def refuse_unless(self, holds: object, why: str) -> None:
        if not holds:
            raise self.known.beyond(DOOR, why)

    def with_own(self, verb: str, amounts: Sequence[int]) -> list[int]:
        """The legal amounts nearest to these, and that of the player's own choice."""
        legal = self.legal.amounts(verb)
        own = [self.own.amount or 0] if self.own and self.own.verb == verb else []
        return (
            sorted({min(max(it, legal[0]), legal[-1]) for it in [*amounts, *own]}) if legal else []
        )
