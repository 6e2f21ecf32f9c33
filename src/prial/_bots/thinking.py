"""What the medium and hard bots share: they weigh their choices, and take the best."""

from typing import ClassVar

import numpy as np

from prial._analysis.spot import Skill, Spot, Verdict
from prial._analysis.weighing import weigh
from prial._bots.mixing import Mixing
from prial._engine.actions import Action
from prial._engine.view import View, knowledge_of
from prial._solver.consulting import mix_for_two
from prial._solver.selfplay.advising import learnt_mix
from prial._solver.solution import Mix
from prial._steps.vying import Vying

# Brag has no last round, so with deep stacks a bot must call a halt itself.
_SEES_AFTER, _GIVES_UP_AFTER = 16, 120


class Thinking(Mixing):
    skill: ClassVar[Skill]
    doubt: ClassVar[float] = 0  # of its own hand, in Brag's betting

    def __repr__(self) -> str:
        return f"<Bot {type(self).__name__.lower()}>"

    def mix(self, view: View) -> Mix | None:
        if not isinstance(step := knowledge_of(view).step, Vying):
            return None
        return mix_for_two(view, self.doubt) or _halting(view, step, learnt_mix(view, self.doubt))

    def decide(self, view: View, seed: int) -> Action:
        verdict = weigh(Spot(view, np.random.default_rng(seed), self.skill))
        verdict.worths = [it for it in verdict.worths if it.action != verdict.barred]
        return self._choose(verdict)

    def whims(self, view: View) -> int:
        """Hands differ enough to vary its play."""
        return 1

    def _choose(self, verdict: Verdict) -> Action:
        return verdict.worths[0].action


def _halting(view: View, step: Vying, mix: Mix) -> Mix:
    legal, seat, acts = view.legal_actions, view.seat or 0, knowledge_of(view).position.acts
    verbs = [verb for whose, verb, _ in acts if whose == seat]
    bets, prices = verbs.count("bet"), legal.amounts("bet")
    if "look" in legal.verbs:
        return {Action("look"): 1.0} if bets >= _GIVES_UP_AFTER else mix
    fold = mix.get(Action("fold"), 0)
    if step.seeing in legal.verbs and verbs[-_SEES_AFTER:].count("bet") == _SEES_AFTER:
        mix = {Action("fold"): fold, Action(step.seeing): 1 - fold}
    elif bets >= _GIVES_UP_AFTER and prices and view.stacks[seat] > _GIVES_UP_AFTER * prices[0]:
        mix = {Action("fold"): 1.0}
    return {action: chance for action, chance in mix.items() if chance}
