"""What the medium and hard bots share: they weigh their choices, and take the best."""

from typing import ClassVar

import numpy as np

from prial._analysis.spot import Skill, Spot, Verdict
from prial._analysis.weighing import weigh
from prial._bots.mixing import Mixing
from prial._engine.actions import Action
from prial._engine.view import View, knowledge_of
from prial._steps.vying import Vying

# Brag has no last round, so with deep stacks a bot must call a halt itself.
_SEE_AFTER, _FOLD_AFTER = 12, 120


class Thinking(Mixing):
    skill: ClassVar[Skill]

    def __repr__(self) -> str:
        return f"<Bot {type(self).__name__.lower()}>"

    def decide(self, view: View, seed: int) -> Action:
        return self._habit(view) or self._choose(self._weigh(view, seed))

    def _weigh(self, view: View, seed: int) -> Verdict:
        return weigh(Spot(view, np.random.default_rng(seed), self.skill))

    def whims(self, view: View) -> int:
        """Hands differ enough to vary its play, unless it has not seen its own."""
        return super().whims(view) if view.players[view.seat or 0].blind else 1

    def _habit(self, view: View) -> Action | None:
        """An action that needs no thought."""
        legal, known = view.legal_actions, knowledge_of(view)
        if not isinstance(step := known.step, Vying) or legal.step != "vie":
            return None
        bets = sum(act[:2] == (view.seat, "bet") for act in known.position.acts)
        for verb in ("look", step.seeing) if bets >= _SEE_AFTER else ():
            if verb in legal.verbs:
                return Action(verb)
        prices = legal.amounts("bet")
        assert view.seat is not None
        deep = prices and view.stacks[view.seat] > _FOLD_AFTER * prices[0]
        return Action("fold") if bets >= _FOLD_AFTER and deep else None

    def _choose(self, verdict: Verdict) -> Action:
        return verdict.worths[0].action
