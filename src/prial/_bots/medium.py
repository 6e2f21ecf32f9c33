"""A steady player: it knows the odds and half reads the table, but never plays blind."""

from prial._analysis.spot import Skill, Verdict
from prial._bots.thinking import Thinking
from prial._engine.actions import Action
from prial._engine.view import View
from prial._solver.selfplay.advising import learnt_mix
from prial._solver.solution import Mix

_DOUBT = 0.9


class Medium(Thinking):
    skill = Skill(effort=0.12, reading=0.5, blocking=False)

    def _vie(self, view: View) -> Mix:
        """It misjudges its hand both ways, which costs it chips but gives no one trick a hold."""
        if "look" in view.legal_actions.verbs:
            return {Action("look"): 1.0}
        return learnt_mix(view, _DOUBT)

    def _choose(self, verdict: Verdict) -> Action:
        return next(worth.action for worth in verdict.worths if not worth.bluff)
