"""The strongest player: it reads the table, bluffs, and plays blind when that pays."""

from prial._analysis.spot import Skill, Verdict, Worth
from prial._bots.thinking import Thinking
from prial._engine.actions import Action
from prial._engine.view import View
from prial._solver.book import book_mix
from prial._solver.leaning import leant
from prial._solver.solution import Mix
from prial._solver.vying.following import vying_mix

# Of each chip in a bluff. Good players fold less often than the imagined ones do.
_DOUBT = 0.125


class Hard(Thinking):
    skill = Skill()

    def mix(self, view: View) -> Mix | None:
        """How it plays a solved game. In Guts its own reading is close to the solution already."""
        step = view.legal_actions.step
        if step != "bet":
            return vying_mix(view, or_by_rule=True) or super().mix(view)
        mix = book_mix(view)
        # Brag's solution beats weak play as it is. In poker betting it would hardly win.
        if mix and max(mix.values()) < 1:
            return leant(mix, self._weigh(view, 0), view.pot)
        return mix

    def _choose(self, verdict: Verdict) -> Action:
        return max(verdict.worths, key=_allowing_for_doubt).action


def _allowing_for_doubt(worth: Worth) -> float:
    return worth.mean + worth.nudge - _DOUBT * (worth.action.amount or 0) * worth.bluff
