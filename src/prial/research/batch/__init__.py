"""Thousands of games in one step, compiled with Numba. docs/research.md is the manual."""

from collections.abc import Sequence
from random import Random

import numpy as np
from numpy.typing import ArrayLike, NDArray

from prial._bots import MixingBot
from prial._engine.rules import GameLike
from prial._engine.setup import check_packs
from prial._engine.shuffling import Shuffler
from prial._engine.view import View
from prial._errors import IllegalAction, PrialError, quote, whole_number
from prial._extras import missing
from prial._library import CardsLike
from prial.research._frame import CHIPS
from prial.research._policy import Policy, PolicyBot
from prial.research._seeing import Observation, Sight
from prial.research._tensor import Tensor
from prial.research.batch import _settings
from prial.research.batch._memory import Recycler
from prial.research.batch._records import GAME

try:
    from prial.research.batch import _observing, _playing
except ImportError as error:
    raise missing("fast", __name__) from error

__all__ = ["Batch"]

_MOST_BYTES = 8 * 10**9  # in one step's arrays


class Batch:
    """`size` games of three-card Brag, Teen Patti or Indian Poker, dealt and ready to step.

    Ids and observations are those of the PettingZoo environment, and `action_names` names the ids.
    Each array has a row for each game, and is new at every step, so it is yours to keep or change.
    """

    player: NDArray[np.int64]
    """The seat that is to act."""
    observation: Tensor
    """What that seat sees."""
    action_mask: NDArray[np.int8]
    """Its legal ids."""
    rewards: Tensor
    """By seat, the chips won in a game that the last step ended, and otherwise zeros."""
    done: NDArray[np.bool_]
    """Whether the last step ended the game. If so, the first three are of the next one."""

    def __init__(
        self,
        game: GameLike,
        size: int,
        *,
        players: int = 2,
        chips: int | Sequence[int] = CHIPS,
        seed: int | None = None,
        **options: object,
    ) -> None:
        frame = _settings.checked_frame(game, players, chips, options)
        self._sight, self.action_names = Sight(frame), frame.actions.names
        plan = self._sight.plan
        most = _MOST_BYTES // (4 * plan.size + len(self.action_names))
        self.size = whole_number("The size of a batch of this game", size, 1, most)
        noise = Random(None if seed is None else f"{whole_number('The seed', seed):x}")
        self._games = np.zeros(self.size, GAME)
        self._games["noise"] = np.frombuffer(noise.randbytes(8 * self.size), "<u8")
        self._games["pack"][:, : len(frame.rules.pack)] = frame.rules.pack
        self._rules = _settings.rules_of(frame, plan)
        self._scores = _settings.scores_of(frame.rules)
        self._cells, self._blanks = _settings.cells_of(plan), _settings.blanks_of(frame, plan)
        self._memory = Recycler((self.size, plan.size))
        self.reset()

    def __repr__(self) -> str:
        frame = self._sight.frame
        return f"<Batch of {self.size:,} games of {frame.rules.id}, for {frame.players} players>"

    def reset(self, packs: Sequence[CardsLike] | NDArray[np.integer] | None = None) -> None:
        """Deals every game afresh. `packs` has a first pack for each, top card first."""
        rules = self._sight.frame.rules
        if packs is not None:
            if len(given := check_packs(rules, packs)) != self.size:
                raise PrialError(
                    f"packs must have one for each of {self.size:,} games, not {len(given):,}."
                )
            whole = [Shuffler((it,), None).shuffle(rules.pack).peek() for it in given]
            self._games["pack"][:, : len(rules.pack)] = whole
        _playing.start(self._rules, self._games, self._scores, packs is None)
        self.rewards = np.zeros((self.size, len(self._blanks)), np.float32)
        self.done = np.zeros(self.size, bool)
        self.player, self.observation, self.action_mask = self._observe()

    def step(self, ids: ArrayLike) -> None:
        """Takes an id in each game, and deals again those that end.

        If any is illegal, it raises `prial.IllegalAction` and changes nothing.
        """
        steps = self._read(ids)
        rewards = np.empty((self.size, len(self._blanks)), np.float32)
        done = np.empty(self.size, bool)
        row = _playing.step(self._rules, self._games, self._scores, steps, rewards, done)
        if row >= 0:
            legal = self._observe()[2][row].nonzero()[0].tolist()
            try:
                self._sight.frame.actions.checked(int(steps[row]), legal)
            except IllegalAction as error:
                raise IllegalAction(f"In game {row} of the batch: {error}") from None
        self.rewards, self.done = rewards, done
        del self.observation  # whose memory is still in the processor's cache
        self.player, self.observation, self.action_mask = self._observe()

    def _read(self, ids: ArrayLike) -> NDArray[np.int64]:
        try:
            steps = np.asarray(ids)
        except (TypeError, ValueError):
            raise IllegalAction(f"A step needs an array of ids, not {quote(ids)}.") from None
        if steps.shape != (self.size,) or steps.dtype.kind not in "iu":
            raise IllegalAction(
                f"A step needs a whole number for each of {self.size:,} games, not an array of"
                f" shape {steps.shape} and type {steps.dtype}."
            )
        return steps.astype(np.int64)  # a copy, which nothing can change once it has been checked

    def _observe(self) -> tuple[NDArray[np.int64], Tensor, NDArray[np.int8]]:
        player = np.empty(self.size, np.int64)
        seen = self._memory.empty()
        mask = np.zeros((self.size, len(self.action_names)), np.int8)
        _observing.observe(self._rules, self._cells, self._games, self._blanks, seen, mask, player)
        return player, seen, mask

    def pieces(self, observation: ArrayLike) -> dict[str, Tensor]:
        """One row of `observation`, or several, as its named pieces."""
        return self._sight.pieces(observation)

    def observe_view(self, view: View) -> Observation:
        """The `observation` and `action_mask` for any view of a game with these settings."""
        return self._sight.observe(view)

    def as_bot(self, policy: Policy, seed: int | None = None) -> MixingBot:
        """A bot whose `policy` takes what `observe_view` gives, and returns an id or chances."""
        return PolicyBot(self._sight, policy, seed)
