"""A steady player: it knows the odds and half reads the table, but never bluffs or plays blind."""

from prial._analysis.spot import Skill, Verdict
from prial._bots.thinking import Thinking
from prial._engine.actions import Action
from prial._engine.view import View


class Medium(Thinking):
    skill = Skill(effort=0.12, reading=0.5, blocking=False)

    def _habit(self, view: View) -> Action | None:
        return Action("look") if "look" in view.legal_actions.verbs else super()._habit(view)

    def _choose(self, verdict: Verdict) -> Action:
        return next(worth.action for worth in verdict.worths if not worth.bluff)
