"""The strongest player: it reads the table, bluffs, and plays blind when that pays."""

from prial._analysis.spot import Skill, Verdict
from prial._bots.thinking import Thinking
from prial._engine.actions import Action


class Hard(Thinking):
    skill = Skill()

    def _choose(self, verdict: Verdict) -> Action:
        # Looking is free, so it is never right to fold without doing so.
        actions = [worth.action for worth in verdict.worths]
        return (
            Action("look")
            if actions[0].verb == "fold" and Action("look") in actions
            else actions[0]
        )
