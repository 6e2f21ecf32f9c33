"""What the medium and hard bots share: they weigh their choices, and take the best."""

from typing import ClassVar

import numpy as np

from prial._analysis.spot import Skill, Spot, Verdict
from prial._analysis.weighing import weigh
from prial._bots.mixing import Mixing
from prial._engine.actions import Action
from prial._engine.view import View, knowledge_of
from prial._solver.solution import Mix
from prial._steps.vying import Vying

# Brag has no last round, so with deep stacks a bot must call a halt itself.
_SEE_AFTER, _FOLD_AFTER = 100, 120


class Thinking(Mixing):
    skill: ClassVar[Skill]

    def __repr__(self) -> str:
        return f"<Bot {type(self).__name__.lower()}>"

    def mix(self, view: View) -> Mix | None:
        if not isinstance(step := knowledge_of(view).step, Vying):
            return None
        return {halt: 1.0} if (halt := _halt(view, step)) else self._vie(view)

    def _vie(self, view: View) -> Mix | None:
        raise NotImplementedError

    def decide(self, view: View, seed: int) -> Action:
        return self._choose(self._weigh(view, seed))

    def _weigh(self, view: View, seed: int) -> Verdict:
        return weigh(Spot(view, np.random.default_rng(seed), self.skill))

    def whims(self, view: View) -> int:
        """Hands differ enough to vary its play."""
        return 1

    def _choose(self, verdict: Verdict) -> Action:
        return verdict.worths[0].action


def _halt(view: View, step: Vying) -> Action | None:
    legal, seat = view.legal_actions, view.seat or 0
    bets = sum(act[:2] == (seat, "bet") for act in knowledge_of(view).position.acts)
    for verb in ("look", step.seeing) if bets >= _SEE_AFTER else ():
        if verb in legal.verbs:
            return Action(verb)
    prices = legal.amounts("bet")
    is_deep = prices and view.stacks[seat] > _FOLD_AFTER * prices[0]
    return Action("fold") if bets >= _FOLD_AFTER and is_deep else None
