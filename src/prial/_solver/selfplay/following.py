"""Following a real deal: what each bet says of its maker's hand, and the mix that comes of it."""

from dataclasses import replace
from functools import cached_property, lru_cache

import numpy as np

from prial._analysis.arrays import Floats
from prial._engine.actions import Action
from prial._engine.knowledge import Knowledge
from prial._engine.view import View, knowledge_of
from prial._solver.fields import Field, field_of
from prial._solver.selfplay.beliefs import Beliefs
from prial._solver.selfplay.features import describe, for_bands, places_of
from prial._solver.selfplay.networks import learnt
from prial._solver.selfplay.reading import BARRED, DOUBLE, LEAVE, MOST, SLOTS, STAY, takings
from prial._solver.selfplay.scenes import SLOT_OF, Scene, scene_of
from prial._solver.selfplay.three import chapter
from prial._solver.vying.bands import SHARES
from prial._steps.chaal import ANSWERS
from prial._steps.vying import Vying

LONGEST = 400  # actions, after which more say nothing
_SLIGHT = 0.01  # a choice to which the network gives a smaller chance is never made
_UNBOOKED = 1e-4  # the chance that a sound player does what the chapter never does


class Decision:
    """One turn, as the networks see it."""

    def __init__(self, beliefs: Beliefs, scene: Scene) -> None:
        self.beliefs, self.scene, self.legal = beliefs, scene, scene.legal
        self.deal = scene.deal(beliefs.ranges(scene.seat))
        self.actions, self.costs = scene.actions, np.full(SLOTS, BARRED)
        self.costs[[*self.actions]] = [*map(scene.legal.cost, self.actions.values())]
        self.places = places_of(self.deal)
        self.features = describe(self.deal, self.costs, self.places)
        blind = self.deal.blind[[scene.seat]]
        by_mark = learnt().chances(self.features[None], self.costs[None], blind)[0]
        self.chances = for_bands(by_mark, self.places).astype(float)
        if not blind and STAY in self.actions and scene.is_closing(self.actions[STAY]):
            self.chances = self._on_the_odds()
        self._taken = self.chances * (self.chances > _SLIGHT)
        self._booked = chapter.choices(beliefs.node)
        if self._booked:
            booked = chapter.chances(self._booked)
            self._taken = np.where(booked.any(axis=0), booked, self._taken)
            self.chances = self._taken / self._taken.sum(axis=0) + _UNBOOKED * self.chances

    @property
    def is_booked(self) -> bool:
        return bool(self._booked)

    def _on_the_odds(self) -> Floats:
        """The networks know of no limit to the pot, but the last bet needs only arithmetic."""
        cost, chances = self.costs[STAY], np.full(self.chances.shape, _UNBOOKED)
        pays = takings(replace(self.deal, pot=self.deal.pot + cost), self.deal.seat) > cost
        chances[STAY, pays] = chances[LEAVE, ~pays] = 1
        return chances

    @cached_property
    def mix(self) -> dict[Action, Floats]:
        """How often each band takes each action."""
        totals = self._taken.sum(axis=0)
        return {action: self._taken[slot] / totals for slot, action in self.actions.items()}

    def likeness(self, action: Action) -> Floats:
        """How like each choice an action is. A bet of an odd size is like the sizes either side."""
        if not action.amount:
            return np.eye(SLOTS)[SLOT_OF[action.verb]]
        bets = [slot for slot in (STAY, DOUBLE, MOST) if slot in self.actions]
        size, sizes = np.log(action.amount), np.log(self.costs[bets])
        return np.array([np.interp(size, sizes, it[bets]) for it in np.eye(SLOTS)])

    def after(self, action: Action) -> Beliefs:
        nodes = {self.actions[slot]: node for slot, node in self._booked.items()}
        beliefs, seat = replace(self.beliefs, node=nodes.get(action)), self.deal.seat
        if action.verb == "fold":
            return beliefs.after_a_fold(seat)
        if self.deal.blind[seat]:
            return beliefs
        folding = None if self.deal.asked else self.chances[LEAVE]
        return beliefs.given(seat, self.likeness(action) @ self.chances, folding)


@lru_cache(maxsize=64)
def at_first(scene: Scene, field: Field | None = None) -> Beliefs:
    if field and field.ranges is not None:
        return Beliefs.at_first(field.ranges, None)
    anything = np.tile(SHARES.astype(float), (len(scene.stacks), 1))
    return Beliefs.at_first(anything, chapter.start(scene))


# A deal is followed from its start at every turn, so each step of it is remembered.
_decision, _after = lru_cache(maxsize=2048)(Decision), lru_cache(maxsize=2048)(Decision.after)
_after_a_sideshow = lru_cache(maxsize=256)(Beliefs.after_a_sideshow)


def decisions_in(view: View) -> tuple[list[Decision], list[Action]]:
    """Each so far and what came of it, and lastly that of the view, whose seat is to vie."""
    return _decisions(knowledge_of(view), view.seat or 0, view.legal_actions == ANSWERS)


@lru_cache(maxsize=2)
def _decisions(known: Knowledge, own: int, asked: bool) -> tuple[list[Decision], list[Action]]:
    step, at = known.step_as(Vying, "The solver"), known.at_the_deal()
    beliefs, decisions, actions = None, [], []
    field = field_of(known, own)
    uneven = None if field.ranges is None else field
    for event in at.before_each(known.this_deal):
        seat, verb = event.seat or 0, event.what
        if at.current is not step or len(at.acts) > LONGEST:
            continue
        if event.kind == "act":
            scene = scene_of(step, at, seat, verb in ANSWERS.verbs)
            decisions.append(_decision(beliefs or at_first(scene, uneven), scene))
            actions.append(Action(verb, event.amount or None))
            beliefs = _after(decisions[-1], actions[-1])
        elif event.kind == "status" and beliefs:  # only a sideshow's loser is told to leave
            loser, both = at.order.index(seat), sum(it.deal.seat for it in decisions[-2:])
            beliefs = _after_a_sideshow(beliefs, both - loser, loser)
    scene = scene_of(step, at, own, asked)
    return [*decisions, _decision(beliefs or at_first(scene, uneven), scene)], actions


def decision_at(view: View) -> Decision:
    return decisions_in(view)[0][-1]
