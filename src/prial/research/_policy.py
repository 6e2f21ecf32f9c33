"""A policy over ids, as a bot."""

from collections.abc import Callable
from random import Random

import numpy as np

from prial._engine.actions import Action
from prial._engine.referee import Referee
from prial._engine.shuffling import Shuffler
from prial._engine.view import View, check_decision
from prial._engine.viewing import view_of
from prial._errors import PrialError, quote, whole_number
from prial.research._actions import Ids
from prial.research._seeing import Observation, Sight

Policy = Callable[[Observation], object]
MOST_QUESTIONS = 10_000  # to list the chances of one decision


class PolicyBot:
    """What `as_bot` returns."""

    def __init__(self, sight: Sight, policy: Policy, seed: int | None) -> None:
        if not callable(policy):
            raise PrialError(f"A policy is a function of an observation, not {quote(policy)}.")
        self._sight, self._policy = sight, policy
        self._rng = Random(None if seed is None else whole_number("The seed", seed))
        name = getattr(policy, "__name__", type(policy).__name__)
        self.__name__ = name if name.isidentifier() else "policy"  # in a match

    def __repr__(self) -> str:
        return f"<Bot playing {self._sight.frame.rules.name} by {self.__name__}>"

    def act(self, view: View) -> Action:
        """Asks the policy for each small step of one action."""
        self._check(view)
        steps: Ids = ()
        while True:
            chances = self._ask(view, steps)
            steps += (self._rng.choices([*chances], [*chances.values()])[0],)
            if action := self._sight.frame.actions.action(view.legal_actions, steps):
                return action

    def probabilities(self, view: View) -> dict[Action, float]:
        """The chance of each action that it may take. An id from the policy counts as certain."""
        self._check(view)
        mix: dict[Action, float] = {}
        begun: list[tuple[Ids, float]] = [((), 1.0)]
        for steps, reach in begun:
            if len(begun) > MOST_QUESTIONS:
                raise PrialError("This decision has too many actions to list. Use act().")
            for step, chance in self._ask(view, steps).items():
                if action := self._sight.frame.actions.action(view.legal_actions, (*steps, step)):
                    mix[action] = reach * chance
                else:
                    begun.append(((*steps, step), reach * chance))
        return mix

    def _reseeded(self, seed: int) -> "PolicyBot":
        return PolicyBot(self._sight, self._policy, seed)

    @property
    def _only_draws(self) -> bool:
        """Whether the policy gives ids, which it may be drawing from chances that it hides."""
        game = Referee(self._sight.frame.setup).start(Shuffler((), b"0"))
        if game.is_over:
            return False
        return _is_id(self._policy(self._sight.deciding(view_of(game, game.to_act[0]), ())))

    def _check(self, view: View) -> None:
        check_decision(view)
        self._sight.check(view, "This policy")

    def _ask(self, view: View, begun: Ids) -> dict[int, float]:
        actions = self._sight.frame.actions
        legal = actions.menu(view.legal_actions, begun).ids
        answer = self._policy(self._sight.deciding(view, begun))
        if _is_id(answer):
            return {actions.checked(np.asarray(answer).item(), legal): 1.0}
        chances = _chances(answer, len(actions.names))[legal]
        if not (total := chances.sum()):
            raise PrialError(f"The policy gave no chance to a legal id: {actions.listed(legal)}.")
        shares = (chances / total).tolist()
        return {step: share for step, share in zip(legal, shares, strict=True) if share}


def _is_id(answer: object) -> bool:
    """An integer, or an array or tensor that holds just one."""
    try:
        array = np.asarray(answer)
    except (TypeError, ValueError, RuntimeError):
        return False
    return array.size == 1 and array.dtype.kind in "iu"


def _chances(answer: object, ids: int) -> np.ndarray:
    wanted = f"A policy must return an id, or a chance for each of the {ids:,} ids"
    try:
        chances = np.asarray(answer).astype(float).squeeze()
    except (TypeError, ValueError, RuntimeError) as error:  # the last from a tensor with a gradient
        raise PrialError(f"{wanted}, not {quote(answer)}.") from error
    if chances.shape != (ids,):
        given = f"an array of shape {chances.shape}" if chances.shape else quote(answer)
        raise PrialError(f"{wanted}, not {given}.")
    if not (np.isfinite(chances).all() and chances.min() >= 0):
        raise PrialError(f"{wanted}, and none may be negative, infinite or NaN, as logits are.")
    return chances
