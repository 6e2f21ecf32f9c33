"""One learner against Prial's bots, as a Gymnasium environment. docs/research.md is the manual."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

from prial._bots import MixingBot
from prial._bots.safe import safe_action
from prial._engine.game import Game
from prial._engine.legal import checked
from prial._engine.rules import GameLike, all_games
from prial._engine.view import View
from prial._engine.viewing import view_of
from prial._errors import IllegalAction, PrialError, whole_number
from prial._extras import missing
from prial._matches import BotLike
from prial._matches.entrants import Entrant, enter
from prial._matches.settings import CHIPS, check_strategies, settings_for
from prial.research._actions import DONE
from prial.research._dealing import Dealer
from prial.research._episode import Episode
from prial.research._frame import Frame, frame_for
from prial.research._policy import Policy, PolicyBot
from prial.research._rendering import RENDER_MODES, check_mode, render, warn_of_no_mode
from prial.research._seeing import Observation, Sight
from prial.research._tensor import Tensor

try:
    import gymnasium

    from prial.research._spaces import ActionSpace
except ImportError as error:
    raise missing("gymnasium", __name__) from error

__all__ = ["LearnerEnv", "env"]

_Info = dict[str, Any]


def env(
    game: GameLike,
    opponents: Sequence[BotLike],
    *,
    seat: int | None = None,
    chips: int | Sequence[int] = CHIPS,
    render_mode: str | None = None,
    **options: object,
) -> "LearnerEnv":
    """An environment in which an episode is one game against `opponents`.

    They are given as to `prial.match`, and sit in that order to the learner's left. With no `seat`,
    each episode draws the learner's.
    """
    given = {"seat": seat, "chips": chips, "render_mode": render_mode, **options}
    entrants = enter(opponents, what="opponents")
    if "players" in options:
        raise PrialError("The players are the learner and its opponents, so list a bot for each.")
    players, dealer = len(entrants) + 1, options.pop("dealer", None)
    stacks, settings = settings_for(game, entrants, players, chips, options)
    frame = frame_for(game, players, stacks, dealer, settings)
    check_strategies(entrants, frame.rules, players)
    if seat is not None:
        seat = whole_number("The learner's seat", seat, 0, players - 1)
    made = LearnerEnv(frame, entrants, seat, check_mode(render_mode))
    registered = gymnasium.spec(_id(frame.rules.reference()))
    made.spec = replace(registered, kwargs={"game": game, "opponents": opponents, **given})
    return made


class LearnerEnv(gymnasium.Env):
    """What `env` returns. `action_names` names each action id, and `seat` is the learner's."""

    metadata = {"render_modes": [*RENDER_MODES], "render_fps": 1}  # noqa: RUF012

    def __init__(
        self, frame: Frame, opponents: Sequence[Entrant], seat: int | None, render_mode: str | None
    ) -> None:
        self._sight, self._dealer, self._opponents = Sight(frame), Dealer(frame), opponents
        self._fixed_seat, self.seat, self.render_mode = seat, seat or 0, render_mode
        self.action_names = frame.actions.names
        self.action_space = ActionSpace(len(self.action_names))
        self.observation_space = gymnasium.spaces.Box(*self._sight.plan.limits())
        self._episode: Episode | None = None
        self._bots: dict[int, tuple[str, Any]] = {}
        self._settled = False

    def reset(
        self, *, seed: int | None = None, options: Mapping[str, Any] | None = None
    ) -> tuple[Tensor, _Info]:
        """Deals, and plays up to the learner's turn. `options` may give `packs`."""
        seed = None if seed is None else whole_number("The seed", seed, 0)
        self._episode, self._settled = self._dealer.deal(seed, options, self._episode), False
        super().reset(seed=seed)
        players = self._sight.frame.players
        drawn, *seeds = self.np_random.integers(2**32, size=players).tolist()
        self.seat = drawn % players if self._fixed_seat is None else self._fixed_seat
        self._bots = {
            (self.seat + place) % players: (it.name, it.maker()(seed))
            for place, (it, seed) in enumerate(zip(self._opponents, seeds, strict=True), 1)
        }
        self._let_bots_play(self._episode)
        return self._outlook(self._episode)

    def step(self, action: SupportsIndex) -> tuple[Tensor, float, bool, bool, _Info]:
        """Takes an id, and plays on to the learner's next turn.

        For one that is not legal now it plays what a table's clock would, and `info` has
        `illegal_action` true and what was `played`.
        """
        episode = self._playing()
        if self._settled:
            raise IllegalAction("The episode is over. Call reset() to start another.")
        mask = self._mask(episode)
        number = self._sight.frame.actions.checked(action, mask.nonzero()[0].tolist(), any_id=True)
        said: _Info = {"illegal_action": not mask[number]}
        if episode.referee.is_over:
            said |= {"played": self.action_names[DONE]} if said["illegal_action"] else {}
        elif said["illegal_action"]:
            episode.play(safe := safe_action(self.view()))
            said["played"] = str(safe)
        else:
            episode.take(number)
        self._let_bots_play(episode)
        self._settled = episode.referee.is_over
        observation, info = self._outlook(episode)
        reward = episode.winnings()[self.seat] if self._settled else 0.0
        return observation, reward, self._settled, False, info | said

    def _playing(self) -> Episode:
        if self._episode is None:
            raise PrialError("There is no game until reset() has been called.")
        return self._episode

    def _let_bots_play(self, episode: Episode) -> None:
        game = episode.referee
        while game.to_act and (seat := game.to_act[0]) != self.seat:
            name, bot = self._bots[seat]
            answer = bot.act(view_of(game, seat))
            try:
                action = checked(game.legal_actions(seat), answer)
            except IllegalAction as error:
                raise PrialError(f"The opponent {name} played illegally. {error}") from None
            episode.play(action)

    def _mask(self, episode: Episode) -> NDArray[np.int8]:
        if not episode.referee.is_over:
            return episode.menu().mask.copy()
        # Gymnasium lets no episode end before its first step, even if everyone else has folded.
        mask = np.zeros(len(self.action_names), np.int8)
        mask[DONE] = not self._settled
        return mask

    def _outlook(self, episode: Episode) -> tuple[Tensor, _Info]:
        if self.render_mode == "human":
            self.render()
        observation = self._sight.encoders[self.seat].encode(episode, 1 << self.seat, self.seat)
        return observation, {"action_mask": self._mask(episode), "seat": self.seat}

    def action_masks(self) -> NDArray[np.bool_]:
        """Which ids are legal now, as sb3-contrib's MaskablePPO asks."""
        return self._mask(self._playing()).astype(bool)

    def render(self) -> str | None:
        """The table as text, with every card showing: returned for ansi, and printed for human."""
        if self.render_mode is None:
            warn_of_no_mode()
            return None
        return render(self.render_mode, self._playing())

    def pieces(self, observation: ArrayLike) -> dict[str, Tensor]:
        """An observation, or a batch of them, as its named pieces."""
        return self._sight.pieces(observation)

    def observe_view(self, view: View) -> Observation:
        """The `observation` and `action_mask` for any view of a game with these settings."""
        return self._sight.observe(view)

    def as_bot(self, policy: Policy, seed: int | None = None) -> MixingBot:
        """A bot whose `policy` takes what `observe_view` gives, and returns an id or chances."""
        return PolicyBot(self._sight, policy, seed)

    def view(self) -> View:
        """All that the learner knows. Small steps are not part of a view."""
        return view_of(self._playing().referee, self.seat)

    def to_game(self) -> Game:
        """An independent `prial.Game` with the same cards and whole actions so far."""
        return Game(self._playing().referee.copy())


def _id(game: object) -> str:
    return f"prial/{game.replace('-', '_') if isinstance(game, str) else 'recipe'}-v0"


gymnasium.register(_id(None), f"{__name__}:env")
for _game in [it for it in all_games().values() if it.all_verbs]:
    gymnasium.register(_id(_game.id), f"{__name__}:env", kwargs={"game": _game.id})
