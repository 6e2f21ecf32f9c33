"""Each game that has decisions as a PettingZoo AEC environment. docs/research.md is the manual."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike

from prial._bots import MixingBot
from prial._engine.actions import Action
from prial._engine.events import OMNISCIENT
from prial._engine.game import Game
from prial._engine.rules import GameLike, all_games
from prial._engine.view import View
from prial._engine.viewing import view_of
from prial._errors import IllegalAction, PrialError, quote
from prial._extras import missing
from prial.research._actions import DONE
from prial.research._dealing import Dealer
from prial.research._episode import Episode
from prial.research._frame import CHIPS, Frame, frame_for
from prial.research._policy import Policy, PolicyBot
from prial.research._rendering import RENDER_MODES, check_mode, render, warn_of_no_mode
from prial.research._seeing import Observation, Sight
from prial.research._tensor import Tensor
from prial.research._text import agent as agent_name
from prial.research._text import short_name

try:
    from gymnasium import spaces
    from pettingzoo import AECEnv, register

    from prial.research._spaces import ActionSpace
except ImportError as error:
    raise missing("pettingzoo", __name__) from error

__all__ = ["PrialEnv", "env"]


def env(
    game: GameLike,
    players: int | None = None,
    *,
    chips: int | Sequence[int] = CHIPS,
    dealer: int | None = None,
    render_mode: str | None = None,
    **options: object,
) -> "PrialEnv":
    """An environment in which an episode is one game, by default for the fewest players.

    `game` is an id, or a `GameInfo` such as `prial.define` gives.
    """
    return PrialEnv(frame_for(game, players, chips, dealer, options), check_mode(render_mode))


class PrialEnv(AECEnv):
    """What `env` returns. `action_names` has the name of each action id."""

    def __init__(self, frame: Frame, render_mode: str | None) -> None:
        super().__init__()
        self._sight, self._dealer, self.render_mode = Sight(frame), Dealer(frame), render_mode
        self.action_names = frame.actions.names
        self.metadata = {
            "name": f"{short_name(frame.rules.id)}_v0",
            "render_modes": [*RENDER_MODES],
            "is_parallelizable": False,
        }
        self._seats = {agent_name(seat): seat for seat in range(frame.players)}
        self.possible_agents = [*self._seats]
        (low, high), ids = self._sight.plan.limits(), len(self.action_names)
        self.state_space = spaces.Box(low, high)
        # Each agent has its own spaces, so that each can be seeded.
        self.action_spaces = {agent: ActionSpace(ids) for agent in self._seats}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(low, high), action_mask=spaces.Box(0, 1, (ids,), np.int8)
            )
            for agent in self._seats
        }
        self._encoders = self._sight.encoders
        self._no_actions, self._only_done = np.zeros(ids, np.int8), np.zeros(ids, np.int8)
        self._only_done[DONE] = 1
        self._episode: Episode | None = None

    def observation_space(self, agent: str) -> spaces.Dict:
        """A dict of `observation` and `action_mask`, with bounds for each cell."""
        self._seat(agent)
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> ActionSpace:
        """The ids, which `action_names` names."""
        self._seat(agent)
        return self.action_spaces[agent]

    def _seat(self, agent: str) -> int:
        try:
            return self._seats[agent]
        except (KeyError, TypeError):
            raise PrialError(
                f"The agents are player_0 to {self.possible_agents[-1]}, not {quote(agent)}."
            ) from None

    def _playing(self) -> Episode:
        if self._episode is None:
            raise self._no_game()
        return self._episode

    def _no_game(self) -> PrialError:
        if self._episode is None:
            return PrialError("There is no game until reset() has been called.")
        return IllegalAction("The episode is over. Call reset() to start another.")

    def reset(self, seed: int | None = None, options: Mapping[str, Any] | None = None) -> None:
        """Deals a game. A seed also fixes later episodes. `options` may give `packs`."""
        self._episode = self._dealer.deal(seed, options, self._episode)
        game = self._episode.referee
        self._settled = False
        self.agents = agents = self.possible_agents[:]
        self.rewards = dict.fromkeys(agents, 0.0)
        self.terminations = dict.fromkeys(agents, False)
        self._cumulative_rewards, self.truncations = {**self.rewards}, {**self.terminations}
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in agents}
        self.agent_selection = agents[(game.to_act or game.table.order)[0]]
        if self.render_mode == "human":
            self.render()

    def observe(self, agent: str) -> Observation:
        """The agent's `observation`, and an `action_mask` that is all zeros out of turn."""
        episode, seat = self._episode or self._playing(), self._seat(agent)
        game = episode.referee
        if agent != self.agent_selection or self._settled:
            mask = self._no_actions
        else:
            mask = self._only_done if game.is_over else episode.menu().mask
        tensor = self._encoders[seat].encode(episode, 1 << seat, seat)
        return {"observation": tensor, "action_mask": mask.copy()}

    def last(self, observe: bool = True) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        """The selected agent's observation, reward, termination, truncation and info."""
        if self._episode is None or not self.agents:
            raise self._no_game()
        agent = self.agent_selection
        return (
            self.observe(agent) if observe else None,
            self._cumulative_rewards[agent],
            self.terminations[agent],
            self.truncations[agent],
            self.infos[agent],
        )

    def agent_iter(self, max_iter: int = 2**63) -> Iterator[str]:
        """Each agent that is to step, until all have left or `max_iter` have come."""
        self._playing()
        while self.agents and max_iter > 0:
            max_iter -= 1
            yield self.agent_selection

    def step(self, action: SupportsIndex | None) -> None:
        """Takes an action id, or raises `prial.IllegalAction` and changes nothing."""
        episode = self._episode
        if episode is None or not self.agents:
            raise self._no_game()
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            if action is not None:
                raise IllegalAction(f"The game is over, so {agent} must step with None.")
            self._retire(agent)
            return
        game = episode.referee
        if game.is_over:  # on the deal, but PettingZoo lets no episode end before its first step
            episode.frame.actions.checked(action, [DONE])
        else:
            episode.take(action)
        if game.is_over:
            self._settled, self.agent_selection = True, self.agents[0]
            self.rewards = dict(zip(self.agents, episode.winnings(), strict=True))
            self._cumulative_rewards = {**self.rewards}
            self.terminations = dict.fromkeys(self.agents, True)
        else:
            self.agent_selection = self.possible_agents[game.to_act[0]]
        if self.render_mode == "human":
            self.render()

    def _retire(self, agent: str) -> None:
        if not self._settled:  # a wrapper has ended the episode
            self._was_dead_step(None)
            return
        agents = self.agents
        agents.remove(agent)
        del self.terminations[agent], self.truncations[agent], self.infos[agent]
        del self._cumulative_rewards[agent]
        self.rewards = dict.fromkeys(agents, 0.0)
        if agents:
            self.agent_selection = agents[0]

    def state(self) -> Tensor:
        """An observation of every card on the table, with rows from seat 0."""
        episode = self._playing()
        acting = next(iter(episode.referee.to_act), None)
        return self._encoders[0].encode(episode, OMNISCIENT, acting)

    def render(self) -> str | None:
        """The table as text, with every card showing: returned for ansi, and printed for human."""
        if self.render_mode is None:
            warn_of_no_mode()
            return None
        return render(self.render_mode, self._playing())

    def close(self) -> None:
        """There is nothing to release."""

    def pieces(self, observation: ArrayLike) -> dict[str, Tensor]:
        """An observation's array, or a batch of them, as its named pieces."""
        return self._sight.pieces(observation)

    def observe_view(self, view: View) -> Observation:
        """What `observe` would give, for any view of a game with these settings."""
        return self._sight.observe(view)

    def as_bot(self, policy: Policy, seed: int | None = None) -> MixingBot:
        """A bot, for matches, tables and `prial.exploitability`.

        `policy` takes an observation's dict, and returns an id or an array of chances over the ids.
        The bot takes the small steps of an action by itself.
        """
        return PolicyBot(self._sight, policy, seed)

    def view(self, agent: str | None) -> View:
        """All that the agent knows. None is a spectator. Small steps are not part of a view."""
        return view_of(self._playing().referee, None if agent is None else self._seat(agent))

    def action_for(self, action_id: SupportsIndex) -> Action | None:
        """The Prial action that this legal id would finish, if any."""
        episode = self._playing()
        if episode.referee.is_over and not self._settled:
            episode.frame.actions.checked(action_id, [DONE])
            return None
        return episode.action_for(action_id)

    def ids_for(self, action: Action | str) -> list[int]:
        """The ids that are still to be stepped, in order, to take this legal action."""
        return self._playing().ids_for(action)

    def to_game(self) -> Game:
        """An independent `prial.Game` with the same cards and whole actions so far."""
        return Game(self._playing().referee.copy())


for _game in [it for it in all_games().values() if it.all_verbs]:
    register("aec", f"prial/{_game.id.replace('-', '_')}-v0", env, kwargs={"game": _game.id})
