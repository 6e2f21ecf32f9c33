"""The objects through which OpenSpiel takes observations and information states."""

from typing import Protocol

import numpy as np

from prial._engine.events import SPECTATOR
from prial.research._chance import ChanceEpisode
from prial.research._encoder import Encoder
from prial.research._recall import past_cells
from prial.research._tensor import Plan, Tensor
from prial.research._text import agent, chosen, event_line, scene, waiting


class State(Protocol):
    _episode: ChanceEpisode


class Observer:
    """Without a plan it has no tensor. Unless it is `private`, it is a spectator."""

    def __init__(self, plan: Plan | None, recall: bool, private: bool) -> None:
        self._plan, self._recall, self._private = plan, recall, private
        self.tensor: Tensor | None = None
        self.dict: dict[str, Tensor] = {}
        if plan:
            self.tensor = np.zeros(plan.size, np.float32)
            self.dict = plan.split(self.tensor)
            self._encoders = [Encoder(plan, seat) for seat in range(plan.seats)]

    def _viewer(self, episode: ChanceEpisode, player: int) -> tuple[int, int | None]:
        if not self._private:
            return SPECTATOR, None
        seat = episode.referee.check_seat(player)
        return 1 << seat, seat

    def set_from(self, state: State, player: int) -> None:
        if self._plan is None or self.tensor is None:
            return
        episode = state._episode
        viewer, seat = self._viewer(episode, player)
        now = self._encoders[seat or 0].encode(episode, viewer, seat)
        self.tensor[: len(now)], self.tensor[len(now) :] = now, 0
        if self._recall:
            past = past_cells(self._plan, episode.events(viewer), seat or 0)
            self.tensor[[*past]] = [*past.values()]

    def as_list(self, state: State, player: int) -> list[float]:
        """A player's tensor, as OpenSpiel returns it. The past is long, and nearly all zeros."""
        assert self._plan
        episode = state._episode
        viewer, seat = self._viewer(episode, player)
        now = self._encoders[seat or 0].encode(episode, viewer, seat)
        cells, filled = [0.0] * self._plan.size, now.astype(bool).nonzero()[0]
        for cell, value in zip(filled.tolist(), now[filled].tolist(), strict=True):
            cells[cell] = value
        if self._recall:
            for cell, value in past_cells(self._plan, episode.events(viewer), seat or 0).items():
                cells[cell] = value
        return cells

    def string_from(self, state: State, player: int) -> str:
        episode = state._episode
        viewer, seat = self._viewer(episode, player)
        who = "Public" if seat is None else f"Seen by {agent(seat)}"
        if self._recall:
            return f"{who}\n{episode.recall(viewer)}{waiting(episode, seat)}"
        return f"{who}\n{scene(episode, viewer, seat)}"


class PrivateObserver:
    """What a player has seen or chosen and a spectator has not, as text alone."""

    def __init__(self, recall: bool) -> None:
        self._recall, self.tensor = recall, None
        self.dict: dict[str, Tensor] = {}

    def set_from(self, state: State, player: int) -> None:
        """There is no tensor to set."""

    def string_from(self, state: State, player: int) -> str:
        game = state._episode.referee
        seat, since = game.check_seat(player), (0 if self._recall else game.table.number, 0)
        events = state._episode.events(1 << seat, since)
        lines = [event_line(it) for it in events if seat in (it.seen_by or ())]
        return "\n".join([f"Private to {agent(seat)}", *lines, *chosen(state._episode, seat)])
