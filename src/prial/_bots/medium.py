"""A steady player: it knows the odds and half reads the table, but never plays blind."""

from prial._analysis.spot import Skill, Verdict
from prial._bots.thinking import Thinking
from prial._engine.actions import Action
from prial._engine.view import View
from prial._solver.solution import Mix


class Medium(Thinking):
    skill = Skill(effort=0.12, reading=0.5, blocking=False)
    doubt = 0.5  # it errs both ways, which costs it chips but gives no one trick a hold

    def mix(self, view: View) -> Mix | None:
        return {Action("look"): 1.0} if "look" in view.legal_actions.verbs else super().mix(view)

    def _choose(self, verdict: Verdict) -> Action:
        return next(worth.action for worth in verdict.worths if not worth.bluff)
