"""Observations from views, so that what was learnt in an environment can play anywhere."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from prial._catalogue import check_same_game
from prial._engine.view import View, check_view, knowledge_of
from prial._errors import PrialError, quote
from prial.research._actions import Ids
from prial.research._encoder import Encoder
from prial.research._episode import spelt_out
from prial.research._frame import Frame
from prial.research._tensor import Plan, Tensor

Observation = dict[str, NDArray[Any]]


class Sight:
    """How the agents of one frame see. It keeps nothing of any game."""

    def __init__(self, frame: Frame) -> None:
        self.frame, self.plan = frame, Plan(frame)
        self.encoders = [Encoder(self.plan, seat) for seat in range(frame.players)]

    def pieces(self, observation: ArrayLike) -> dict[str, Tensor]:
        tensor = np.asarray(observation)
        if tensor.shape[-1:] != (self.plan.size,):
            raise PrialError(
                f"This needs an observation's array, of {self.plan.size:,} numbers, as in"
                f" env.observe(agent)['observation'], not one of shape {tensor.shape}."
            )
        return self.plan.split(tensor)

    def check(self, view: View, what: str) -> None:
        """Stacks and dealers change from game to game, so any will do."""
        check_view(view)
        frame = self.frame
        check_same_game(
            what, frame.rules, frame.players, knowledge_of(view).rules, len(view.players)
        )
        if view.seat not in (None, *range(frame.players)):
            raise PrialError(f"This view is for seat {quote(view.seat)}, which its game lacks.")

    def observe(self, view: View) -> Observation:
        self.check(view, "This environment")
        return self._observe(view, view.to_act, ())

    def deciding(self, view: View, begun: Ids) -> Observation:
        """As an agent would have met this decision: in its turn, with the environment's dealer."""
        assert view.seat is not None
        observation = self._observe(view, view.to_act[view.to_act.index(view.seat) :], begun)
        deal = next(event for event in view.events if event.kind == "new-deal")
        first_dealer, seats = (deal.seat or 0) - (deal.amount - 1), self.frame.players
        if moved := (self.frame.setup.dealer - first_dealer) % seats:
            marks = self.pieces(observation["observation"])["seat"]
            marks[:] = np.roll(marks, moved)
        return observation

    def _observe(self, view: View, to_act: tuple[int, ...], begun: Ids) -> Observation:
        actions, legal = self.frame.actions, view.legal_actions
        chosen = spelt_out(view.sealed)
        if begun:
            choice, cards = actions.so_far(legal, begun)
            chosen = choice.verb, 0, cards
        position = knowledge_of(view).position
        tensor = self.encoders[view.seat or 0].encode_position(position, to_act, chosen)
        if to_act[:1] == (view.seat,):
            return {"observation": tensor, "action_mask": actions.menu(legal, begun).mask.copy()}
        return {"observation": tensor, "action_mask": np.zeros(len(actions.names), np.int8)}
