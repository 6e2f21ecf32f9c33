"""What the medium and hard bots share: they weigh their choices, and take the best."""

from random import Random
from typing import ClassVar

import numpy as np

from prial._analysis.spot import Skill, Spot, Verdict
from prial._analysis.weighing import weigh
from prial._engine.actions import Action
from prial._engine.view import View, check_decision, knowledge_of
from prial._steps.vying import Vying

# Brag has no last round, so with deep stacks a bot must call a halt itself.
_SEE_AFTER, _FOLD_AFTER = 12, 120


class Thinking:
    skill: ClassVar[Skill]

    def __init__(self, rng: Random) -> None:
        self._rng = np.random.default_rng(rng.getrandbits(64))

    def __repr__(self) -> str:
        return f"<Bot {type(self).__name__.lower()}>"

    def act(self, view: View) -> Action:
        check_decision(view)
        return self._habit(view) or self._choose(weigh(Spot(view, self._rng, self.skill)))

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
