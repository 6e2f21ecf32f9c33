"""One game, followed for all who may watch it."""

from collections import deque

from prial._engine.game import Game
from prial._web.data import Json
from prial._web.scene.per_seat import Beats, Showing, scene_after

LOG_LINES = 150


class Presenter:
    """Advanced after every action, it can show the present at a cost that does not grow."""

    def __init__(self, game: Game) -> None:
        self._game, seats = game, range(len(game.stacks))
        self._showing = Showing(game.view(None), seats)
        self.opening = self._showing.opening  # the scene before the first beat
        self._scenes: dict[int | None, Json] = dict.fromkeys([None, *seats], self.opening)
        self._logs = {seat: deque[object](maxlen=LOG_LINES) for seat in self._scenes}

    def advance(self) -> Beats:
        """What has happened since the last call, for each player and for a spectator."""
        beats = self._showing.advance(self._game, self._game.view(None))
        for seat, own in beats.items():
            self._scenes[seat] = scene_after(self._scenes[seat], own)
            self._logs[seat] += [beat["line"] for beat in own if "line" in beat]
        return beats

    def present(self, seat: int | None) -> Json:
        """For a page that opens in mid-game, or has fallen behind."""
        return {"scene": self._scenes[seat], "log": [*self._logs[seat]]}
