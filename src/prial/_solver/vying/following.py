"""Following a real game through a plan, whose stakes and stacks may be a little different."""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

import numpy as np

from prial._analysis.arrays import Floats
from prial._engine.actions import Action
from prial._engine.view import View, knowledge_of
from prial._solver.vying.bands import SHARES, spread
from prial._solver.vying.chapters import nearest
from prial._solver.vying.plans import Plan
from prial._solver.vying.resolving import resolve
from prial._solver.vying.sweeps import best_worths
from prial._solver.vying.thumb import by_rule
from prial._solver.vying.turns import Play, Turn, Turns
from prial._steps.ante import Ante
from prial._steps.dealing import Down
from prial._steps.discarding import Discard
from prial._steps.vying import Vying

LONGEST = 200  # actions, after which a bot must call a halt
RARE = 1e-3  # a line that the seat comes to less often than this is not worth solving
_ALIKE = 1.6  # a bet is like the plan's if, as a share of the kitty, it is within this factor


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
        """The real actions that are like the plan's here, and the nodes that they lead to."""
        if not self.plan or self.strayed:
            return {}
        tree, plays = self.plan.tree, self.turns.plays(self.turn)
        first = int(tree.first[self.node])
        nodes = {
            Play(tree.play[it]): it for it in range(first, first + int(tree.children[self.node]))
        }
        if Play.MOST in nodes.keys() & plays.keys():
            share = self._kitty(nodes[Play.MOST]) / self._kitty(self.node) - 1
            planned, most = share * sum(self.turn.paid), plays[Play.MOST].amount or 0
            if most < planned / _ALIKE:
                del plays[Play.MOST]
            elif most > planned * _ALIKE:  # a smaller bet keeps to the plan
                smaller = Action("bet", round(planned))
                if smaller in self.turns.legal(self.turn) and smaller != plays[Play.LEAST]:
                    plays[Play.MOST] = smaller
                else:
                    del plays[Play.MOST]
        return {plays[play]: node for play, node in nodes.items() if play in plays}

    def _kitty(self, node: int) -> int:
        assert self.plan
        better, worse = self.plan.tree.nets[node].tolist()
        return max(1, int(better - worse))

    @cached_property
    def ready(self) -> "Course":
        """This, at the seat's own turn, with a plan that has the choices that it really has."""
        plan, turn = self.plan, self.turn
        if plan and self._planned and len(self._planned) == plan.tree.children[self.node]:
            # A plan may do without some size of bet, or look without a thought.
            spare = {*self.turns.plays(turn).values()} - {*self._planned}
            if turn.blind[self.seat] or all(it.amount for it in spare):
                return self
        if self.reach.sum() < RARE:
            return replace(self, plan=None) if plan else self
        if self.facing is None:
            plan = resolve(self.turns, turn, self.seat, self.reach, self._allowed())
        else:
            plan = resolve(self.turns, turn, self.seat, self.reach, None, self.facing)
        return Course(self.turns, self.seat, turn, self.reach, plan)

    def _allowed(self) -> Floats | None:
        """What each of the other's bands could win from the plan. A blind player has no bands."""
        if not self.plan or self.turn.blind[1 - self.seat]:
            return None
        worths = best_worths(*self.plan, self.node, 1 - self.seat, self.reach, rare=0.002)
        return worths * self.scale

    @cached_property
    def chances(self) -> dict[Action, Floats]:
        """At the seat's own turn: how often each band takes each action."""
        ready = self.ready
        if not ready.plan:
            return by_rule(self.turns, self.turn, self.reach)
        weights = ready.plan.weights[[*ready._planned.values()]].astype(float)
        # A band that the plan never brings here does as the nearest that it does bring.
        if not len(known := np.flatnonzero(weights.any(axis=0))):
            return by_rule(self.turns, self.turn, self.reach)
        weights = weights[:, known[np.abs(np.arange(len(SHARES))[:, None] - known).argmin(axis=1)]]
        return dict(zip(ready._planned, weights / weights.sum(axis=0), strict=True))

    def after(self, action: Action) -> "Course":
        at, reach = self, self.reach
        if self.turn.seat == self.seat:
            chances = self.chances.get(action)
            if chances is not None and (reach * chances).any():
                at, reach = self.ready, reach * chances
            else:  # only a person strays, and an odd size is taken to come from any hand that bets
                bets = sum(it for bet, it in self.chances.items() if bet.amount and action.amount)
                at, reach = replace(self, strayed=True), reach * (0.98 * bets + 0.02)
                reach *= self.reach.sum() / reach.sum()
        turn = self.turns.after(self.turn, action)
        if (node := at._planned.get(action)) is None:
            return replace(at, turn=turn, reach=reach, strayed=True)
        scale = max(1, sum(turn.paid)) / at._kitty(node)
        return replace(at, turn=turn, reach=reach, node=node, scale=scale)


def turns_of(view: View) -> Turns | None:
    """For a game that this model fits: two players, who vie on cards that only they have seen."""
    known = knowledge_of(view)
    *before, step = known.rules.plan
    if len(view.players) != 2 or known.step is not step or not isinstance(step, Vying):
        return None
    ante = known.rules.step_of(Ante)
    if (
        not ante
        or ante.by != "all"
        or not all(isinstance(it, Ante | Down | Discard) for it in before)
    ):
        return None
    eldest, dealer = (view.players[it] for it in known.position.order)
    return _turns(step, ante.ante, (eldest.stack + eldest.paid, dealer.stack + dealer.paid))


_turns = lru_cache(maxsize=16)(Turns)


@lru_cache(maxsize=1024)
def course_of(turns: Turns, seat: int, line: tuple[Action, ...]) -> Course:
    if line:
        return course_of(turns, seat, line[:-1]).after(line[-1])
    return Course(turns, seat, turns.first, SHARES, nearest(turns, seat), scale=turns.ante)


def course_at(view: View, seat: int) -> Course | None:
    """How either seat has come to a view's decision, if the model fits the game."""
    turns, acts = turns_of(view), knowledge_of(view).position.acts
    if not turns or len(acts) > LONGEST:
        return None
    line = [Action(verb, size or None) for _, verb, size in acts if verb in turns.step.verbs]
    return course_of(turns, int(seat == view.dealer), tuple(line))


def bands_of(view: View) -> Floats:
    """The viewer's hand, as its share in each band."""
    if not view.hand:
        return SHARES
    known = knowledge_of(view)
    dealt = known.step_as(Vying, "The solver").chosen_from
    return spread(known.rules.ranking, known.rules.pack, dealt, [view.hand])[0]


def vying_mix(view: View, or_by_rule: bool = False) -> dict[Action, float] | None:
    """How the solution plays this hand, if the model fits the game. Rare lines have only a rule."""
    course = course_at(view, view.seat or 0)
    if not course or not (course.ready.plan or or_by_rule):
        return None
    bands = bands_of(view) * (course.reach / SHARES + 1e-9)  # those that came this way
    mix = {action: float(it @ bands / bands.sum()) for action, it in course.chances.items()}
    return {action: chance for action, chance in mix.items() if chance > 1e-6}
