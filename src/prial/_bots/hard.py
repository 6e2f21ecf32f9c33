"""The strongest player: it reads the table, bluffs, and plays blind when that pays."""

from prial._analysis.spot import Skill, Verdict, Worth
from prial._bots.thinking import Thinking
from prial._engine.actions import Action
from prial._engine.view import View, knowledge_of
from prial._solver.book import book_mix
from prial._solver.solution import Mix
from prial._steps.vying import Vying

# Of each chip in a bluff. Good players fold less often than the imagined ones do.
_DOUBT = 0.125


class Hard(Thinking):
    skill = Skill()

    def mix(self, view: View) -> Mix | None:
        """How it plays a solved game. In Guts its own reading is close to the solution already."""
        if isinstance(knowledge_of(view).step, Vying):
            return super().mix(view)
        return None if view.legal_actions.step == "declare" else book_mix(view)

    def _choose(self, verdict: Verdict) -> Action:
        return max(verdict.worths, key=_allowing_for_doubt).action


def _allowing_for_doubt(worth: Worth) -> float:
    return worth.mean + worth.nudge - _DOUBT * (worth.action.amount or 0) * worth.bluff
