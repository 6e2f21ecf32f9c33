"""Following a real game through a plan, and making another when play leaves it."""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

import numpy as np

from prial._analysis.arrays import Floats
from prial._engine.actions import Action
from prial._engine.view import View, knowledge_of
from prial._solver.holding import as_played, field_at, mix_of
from prial._solver.vying.bands import SHARES
from prial._solver.vying.blindness import need_never_look, waits
from prial._solver.vying.meetings import meetings_in
from prial._solver.vying.openings import from_the_look
from prial._solver.vying.plans import Plan, ending_at, leading_to
from prial._solver.vying.resolving import resolve
from prial._solver.vying.sweeps import best_worths
from prial._solver.vying.thumb import by_rule
from prial._solver.vying.turns import LONGEST, NOBODY, Play, Turn, Turns, turns_for
from prial._steps.ante import Ante
from prial._steps.vying import Vying
from prial._steps.wagering import Wagering

RARE = 1e-3  # a line that the seat comes to less often than this is not worth solving
_LONG = 200  # actions, after which a bot calls a halt if the chips could last as long again
_STRIDE = 100
_ALWAYS = np.ones(len(SHARES))


@dataclass(frozen=True, eq=False)
class Course:
    """How one seat has come to a turn: its reach, and its place in a plan if it has one."""

    turns: Turns
    seat: int
    turn: Turn
    reach: Floats
    plan: Plan | None
    node: int = 0
    scale: float = 1  # real chips for each of the plan's, at that node
    strayed: bool = False  # whether play has left the plan, which it did at that node
    facing: Floats | None = None  # the other's reach, if it may be taken as known

    @cached_property
    def _planned(self) -> dict[Action, int]:
        """The real actions that the plan has here, and the nodes that they lead to."""
        if not self.plan or self.strayed:
            return {}
        plays, nodes = self.turns.plays(self.turn), self.plan.choices(self.node)
        return {plays[play]: node for play, node in nodes.items() if play in plays}

    @cached_property
    def ready(self) -> "Course":
        """This, at the seat's own turn, with a plan that has the choices that it really has."""
        turns, turn, seat, plan = self.turns, self.turn, self.seat, self.plan
        if plan and self._planned and len(self._planned) == plan.tree.children[self.node]:
            return self
        if all(turn.blind):
            plan = self._opening()
        elif self.reach.sum() < RARE or self._stays_blind:
            return replace(self, plan=None) if plan else self
        elif self.facing is None:
            plan = resolve(turns, turn, seat, self.reach, self._allowed())
        else:
            plan = resolve(turns, turn, seat, self.reach, None, self.facing)
        return Course(turns, seat, turn, self.reach, plan)

    def _opening(self) -> Plan:
        """While both are blind. If the seat waits, the plan has the other wait too."""
        play = Play.LEAST if waits(self.turns, self.turn) else Play.LOOK
        then = self.turns.onward(self.turn)[play]
        if play == Play.LOOK:
            rest = from_the_look(self.turns, then, self.seat)
        elif then.seat != NOBODY and (waited := self.turns.onward(then).get(Play.LEAST)):
            rest = leading_to(ending_at(waited), then, Play.LEAST)
        else:
            rest = None
        return leading_to(rest or ending_at(then), self.turn, play)

    @property
    def _stays_blind(self) -> bool:
        is_free = self.plan is None and self.facing is None and self.turn.blind[self.seat]
        return is_free and need_never_look(self.turns, self.turn, self.seat)

    def _allowed(self) -> Floats | None:
        """What each of the other's bands could win from the plan. A blind player has no bands."""
        if not self.plan or self.turn.blind[1 - self.seat]:
            return None
        meetings = meetings_in(self.turns.step, ties=self.turns.ties)
        worths = best_worths(*self.plan, self.node, 1 - self.seat, self.reach, 1e-4, meetings)
        return worths * self.scale

    @cached_property
    def chances(self) -> dict[Action, Floats]:
        """At the seat's own turn: how often each band takes each action."""
        ready = self.ready
        if not ready.plan:
            return by_rule(self.turns, self.turn, self.reach)
        if len(ready._planned) == 1:
            return dict.fromkeys(ready._planned, _ALWAYS)
        weights = ready.plan.weights[[*ready._planned.values()]].astype(float)
        if not len(known := np.flatnonzero(weights.any(axis=0))):
            return by_rule(self.turns, self.turn, self.reach)
        # A band that the plan never brings here does as the next that it does bring.
        weights = weights[:, known[known[:-1].searchsorted(np.arange(len(SHARES)))]]
        return dict(zip(ready._planned, weights / weights.sum(axis=0), strict=True))

    def after(self, action: Action) -> "Course":
        turns, seat, at, reach = self.turns, self.seat, self, self.reach
        turn = turns.after(self.turn, action)
        if action.verb == "look" and all(self.turn.blind):
            return Course(turns, seat, turn, reach, from_the_look(turns, turn, seat))
        if self.turn.seat == seat:
            chances = self.chances.get(action)
            if chances is not None and reach @ chances:
                at, reach = self.ready, reach * chances
            else:  # only a person strays, and an odd size is taken to come from any hand that bets
                bets = sum(it for bet, it in self.chances.items() if bet.amount and action.amount)
                at, reach = replace(self, strayed=True), reach * (0.98 * bets + 0.02)
                reach *= self.reach.sum() / reach.sum()
        elif action.verb == "look" and action not in self._planned:
            return self._after_their_look(turn)
        if (node := at._planned.get(action)) is None:
            return Course(turns, seat, turn, reach, at.plan, at.node, at.scale, True, at.facing)
        return at._at(node, turn, reach)

    def _at(self, node: int, turn: Turn, reach: Floats) -> "Course":
        assert self.plan
        better, worse = self.plan.tree.nets[node].tolist()
        scale = sum(turn.paid) / (better - worse) if better > worse else 1
        return Course(self.turns, self.seat, turn, reach, self.plan, node, scale)

    def _after_their_look(self, turn: Turn) -> "Course":
        """Which the plan did not expect. Its answer to a look a few rounds earlier will do."""
        node, plan = self.node, None
        if self.plan and not self.strayed:
            while node and [*self.plan.choices(node)] == [Play.LEAST]:
                node = int(self.plan.tree.parent[node])
            choices = self.plan.choices(node)
            if Play.LOOK in choices:
                return self._at(choices[Play.LOOK], turn, self.reach)
        if self.reach.sum() >= RARE:
            plan = resolve(self.turns, turn, self.seat, self.reach, None)
        return Course(self.turns, self.seat, turn, self.reach, plan)


def turns_of(view: View) -> Turns | None:
    """For a game that this model fits: two players, neither of whom looks to be the stronger."""
    known = knowledge_of(view)
    step, ante = known.step, known.rules.step_of(Ante)
    if len(view.players) != 2 or step is not known.rules.plan[-1] or not isinstance(step, Vying):
        return None
    if not ante or ante.by != "all" or any(isinstance(it, Wagering) for it in step.earlier):
        return None
    if (field := field_at(view)).ranges is not None:
        return None
    eldest, dealer = (view.players[it] for it in known.position.order)
    stacks = eldest.stack + eldest.paid, dealer.stack + dealer.paid
    return turns_for(step, ante.ante, stacks, field.ties)


@lru_cache(maxsize=1024)
def course_of(turns: Turns, seat: int, line: tuple[Action, ...]) -> Course:
    if not line:
        plan = None if all(turns.first.blind) else from_the_look(turns, turns.first, seat)
        return Course(turns, seat, turns.first, SHARES, plan)
    for length in range(_STRIDE, len(line), _STRIDE):  # or a long line would overflow the stack
        course_of(turns, seat, line[:length])
    return course_of(turns, seat, line[:-1]).after(line[-1])


def course_at(view: View, seat: int) -> Course | None:
    """How either seat has come to a view's decision, if the model fits the game."""
    turns, acts = turns_of(view), knowledge_of(view).position.acts
    if not turns:
        return None
    is_endless = min(view.stacks) > _LONG * turns.step.first_stake
    if len(acts) > (_LONG if is_endless else LONGEST):
        return None
    line = [Action(verb, size or None) for _, verb, size in acts if verb in turns.step.verbs]
    return course_of(turns, int(seat == view.dealer), tuple(line))


def mix_on(course: Course, view: View, doubt: float = 0) -> dict[Action, float]:
    """How the viewer's hand is played, having come by that course."""
    return mix_of(view, course.chances, as_played(view, course.reach, doubt))
