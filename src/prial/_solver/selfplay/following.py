"""Following a real deal: what each bet says of its maker's hand, and the mix that comes of it."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from prial._analysis.arrays import Floats
from prial._engine.actions import Action
from prial._engine.legal import LegalActions
from prial._engine.state import State
from prial._engine.view import View, knowledge_of
from prial._solver.selfplay import habits
from prial._solver.selfplay.features import describe, for_bands, places_of
from prial._solver.selfplay.networks import learnt
from prial._solver.selfplay.reading import (
    BARRED,
    BETTING,
    COMPARE,
    DOUBLE,
    LEAVE,
    MOST,
    SLOTS,
    STAY,
    Deal,
    believe,
    largest_bet,
)
from prial._solver.vying.bands import BANDS, SHARES
from prial._steps.chaal import ANSWERS
from prial._steps.vie import Vie
from prial._steps.vying import Vying

_LONGEST = 400  # actions, after which more say nothing
_SLIGHT = 0.01  # a choice with a smaller chance is never made
_SLOT_OF = {"look": LEAVE, "refuse": LEAVE, "cover": STAY, "accept": COMPARE, "sideshow": COMPARE}


class Scene(NamedTuple):
    """What everyone can see at one decision."""

    step: Vying
    legal: LegalActions
    seat: int
    opened: bool
    pot: int
    stake: int
    stacks: tuple[int, ...]
    blind: tuple[bool, ...]
    claims: tuple[float, ...]


def scene_of(step: Vying, at: State, seat: int, asked: bool = False) -> Scene:
    claims, closed = [BETTING * (it == "playing") for it in at.status], 0
    for part in at.aside:
        if part.seat is not None:
            claims[part.seat] = closed = closed + part.chips
    legal, pot = ANSWERS if asked else step.choices(at, seat), at.open_pot() + closed
    seats = tuple(at.stacks), tuple(at.blind), tuple(claims)
    return Scene(step, legal, seat, bool(at.wagers), pot, at.stake, *seats)


@dataclass(frozen=True, eq=False)
class Beliefs:
    """A row for each seat."""

    sound: Floats  # the chance that it plays as the solution does, and holds each band
    heedless: Floats  # that it has each habit instead
    dealt: Floats  # the bands that it holds if so, which only a sideshow narrows

    @property
    def ranges(self) -> Floats:
        return self.sound + self.heedless.sum(axis=1, keepdims=True) * self.dealt

    def given(self, seat: int, by_band: Floats, by_habit: Floats, by_luck: Floats) -> "Beliefs":
        """That a seat did something with these chances, and had luck with those."""
        sound, heedless, dealt = self.sound.copy(), self.heedless.copy(), self.dealt.copy()
        sound[seat] *= by_band * by_luck
        dealt[seat] *= by_luck
        heedless[seat] *= by_habit * dealt[seat].sum()
        total = sound[seat].sum() + heedless[seat].sum()
        sound[seat] /= total
        heedless[seat] /= total
        dealt[seat] /= dealt[seat].sum()
        return Beliefs(sound, heedless, dealt)


@lru_cache(maxsize=32)
def at_first(players: int) -> Beliefs:
    dealt = np.tile(SHARES.astype(float), (players, 1))
    heedless = np.full((players, habits.HABITS), habits.SHARE)
    return Beliefs(dealt * (1 - habits.HABITS * habits.SHARE), heedless, dealt)


class Decision:
    """One turn, as the networks see it."""

    def __init__(self, beliefs: Beliefs, scene: Scene) -> None:
        self.beliefs, self.legal, self.deal = beliefs, scene.legal, _deal(beliefs, scene)
        self.actions, self.costs = _slots(self.deal, scene), np.full(SLOTS, BARRED)
        self.costs[[*self.actions]] = [*map(scene.legal.cost, self.actions.values())]
        self.places = places_of(self.deal)
        self.features = describe(self.deal, self.costs, self.places)
        blind = self.deal.blind[[scene.seat]]
        by_mark = learnt().chances(self.features[None], self.costs[None], blind)[0]
        self.chances = for_bands(by_mark, self.places)

    @cached_property
    def mix(self) -> dict[Action, Floats]:
        """How often each band takes each action."""
        kept = self.chances.astype(float) * (self.chances > _SLIGHT)
        return {action: kept[slot] / kept.sum(axis=0) for slot, action in self.actions.items()}

    def likeness(self, action: Action) -> Floats:
        """How like each choice an action is. A bet of an odd size is like the sizes either side."""
        if not action.amount:
            return np.eye(SLOTS)[
                _SLOT_OF.get(action.verb, LEAVE if action.verb == "fold" else COMPARE)
            ]
        bets = [slot for slot in (STAY, DOUBLE, MOST) if slot in self.actions]
        size, sizes = np.log(action.amount), np.log(self.costs[bets])
        return np.array([np.interp(size, sizes, it[bets]) for it in np.eye(SLOTS)])

    def after(self, action: Action) -> Beliefs:
        if self.deal.blind[self.deal.seat] or action.verb == "fold":
            return self.beliefs
        like = self.likeness(action)
        by_habit = like @ habits.by_habit(self.deal, self.costs)
        return self.beliefs.given(self.deal.seat, like @ self.chances, by_habit, np.ones(BANDS))


def _deal(beliefs: Beliefs, scene: Scene) -> Deal:
    step, players = scene.step, len(scene.stacks)
    sees_blind = isinstance(step, Vie) and step.blind_sees_blind
    deal = Deal(
        *(players, scene.seat, scene.legal is ANSWERS, not step.jumps, sees_blind),
        *(
            scene.opened,
            scene.pot,
            step.prices(scene.stake, False, 0)[0],
            step.top_price or BETTING,
        ),
        *(np.array(scene.stacks, float), np.array(scene.blind), np.array(scene.claims)),
        *np.zeros((2, players, BANDS), np.float32),
    )
    for seat, held in enumerate(beliefs.ranges):
        believe(deal, seat, held)
    return deal


def _slots(deal: Deal, scene: Scene) -> dict[int, Action]:
    """Looking is free, so a blind player never folds."""
    slots = {"fold": LEAVE, **_SLOT_OF, scene.step.seeing: COMPARE}
    actions = {slot: Action(verb) for verb, slot in slots.items() if verb in scene.legal.verbs}
    if amounts := scene.legal.amounts("bet"):
        least, most = amounts[0], min(amounts[-1], int(largest_bet(deal)))
        sizes = {STAY: least, DOUBLE: 2 * least * (most > 2 * least), MOST: most * (most > least)}
        actions |= {slot: Action("bet", size) for slot, size in sizes.items() if size}
    return actions


_decision = lru_cache(maxsize=2048)(Decision)
_after = lru_cache(maxsize=2048)(Decision.after)


@lru_cache(maxsize=256)
def _after_a_sideshow(beliefs: Beliefs, winner: int, loser: int) -> Beliefs:
    beaten = beliefs.ranges[loser]
    return beliefs.given(
        winner, np.ones(BANDS), np.ones(habits.HABITS), beaten.cumsum() - beaten / 2
    )


def decision_at(view: View) -> Decision:
    """That of a view whose seat is to vie."""
    known = knowledge_of(view)
    step, at = known.step_as(Vying, "The solver"), known.at_the_deal()
    beliefs, asker, pair = at_first(len(view.players)), 0, {0}
    for event in at.before_each(known.this_deal):
        seat, verb = event.seat or 0, event.what
        if at.current is not step or len(at.acts) > _LONGEST:
            continue
        if event.kind == "act" and verb != "fold" and not at.blind[seat]:
            scene = scene_of(step, at, seat, verb in ANSWERS.verbs)
            beliefs = _after(_decision(beliefs, scene), Action(verb, event.amount or None))
            asker, pair = seat, {asker, seat}
        elif event.kind == "status":  # only a sideshow puts a player out in so many words
            beliefs = _after_a_sideshow(beliefs, (pair - {seat}).pop(), seat)
    return _decision(beliefs, scene_of(step, at, view.seat or 0, view.legal_actions == ANSWERS))
