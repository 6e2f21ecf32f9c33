"""Importing this registers each game that has decisions with OpenSpiel: `prial_guts` and so on.

`prial_recipe` plays any recipe. docs/research.md is the manual.
"""

from collections.abc import Callable, Mapping
from copy import deepcopy
from functools import partial
from random import Random
from typing import Any, ClassVar, SupportsIndex

from prial._cards import WITH_JOKER
from prial._engine.actions import Action
from prial._engine.game import Game, referee_of
from prial._engine.rules import Rules, all_games
from prial._engine.view import View
from prial._engine.viewing import view_of
from prial._errors import PrialError, whole_number
from prial._extras import missing
from prial._recipes.language import MOST_PLAYERS
from prial.research import _parameters
from prial.research._chance import CHANCE, TERMINAL, ChanceEpisode
from prial.research._frame import Frame
from prial.research._lines import RememberingEpisode, can_be_remembered
from prial.research._observer import Observer, PrivateObserver
from prial.research._recall import LARGEST, recall_plan
from prial.research._tensor import Plan
from prial.research._text import open_scene, short_name

try:
    import pyspiel
except ImportError as error:
    raise missing("openspiel", __name__) from error

__all__ = ["PrialGame", "PrialState"]

# For each size of stock, the chance outcome of any card.
_OUTCOMES = [[(card, 1 / (size or 1)) for card in range(53)] for size in range(54)]
_DOWNWARDS = bytes(range(52, -1, -1))


class PrialGame(pyspiel.Game):
    """What `pyspiel.load_game` returns. `action_names` has the name of each action id."""

    _read: ClassVar[Callable[[Mapping[str, Any]], Frame]]

    def __init__(self, params: Mapping[str, Any] | None = None) -> None:
        frame = self._frame = type(self)._read(params or {})
        self.action_names = frame.actions.names
        info = pyspiel.GameInfo(
            num_distinct_actions=len(self.action_names),
            max_chance_outcomes=max(frame.rules.pack) + 1,
            num_players=frame.players,
            min_utility=-frame.bounds.loss,
            max_utility=frame.most_won,
            utility_sum=0.0,
            max_game_length=frame.most_steps,
        )
        self._recall_plan = recall_plan(frame)
        kind = _game_type(type(frame.rules), tensor=self._recall_plan is not None)
        super().__init__(kind, info, _parameters.written(frame))
        self._start = (RememberingEpisode if can_be_remembered(frame.rules) else ChanceEpisode)(
            frame
        )
        self._observers: dict[bool, Observer] = {}

    def _observer(self, recall: bool) -> Observer:
        if recall not in self._observers:
            plan = self._recall_plan if recall else Plan(self._frame)
            self._observers[recall] = Observer(plan, recall, private=True)
        return self._observers[recall]

    def new_initial_state(self) -> "PrialState":
        """A state before the first card is dealt."""
        return PrialState(self)

    def max_chance_nodes_in_history(self) -> int:
        """A number of cards that no game can deal more than."""
        return self._frame.most_dealt

    def make_py_observer(
        self, iig_obs_type: Any = None, params: Any = None
    ) -> Observer | PrivateObserver | None:
        """Sees what is public, what is one player's own, or both. Other types give None."""
        if isinstance(iig_obs_type, dict):  # with no type, OpenSpiel passes the parameters first
            iig_obs_type, params = None, iig_obs_type
        if params:
            raise PrialError("Prial's observers take no parameters.")
        kind = iig_obs_type or pyspiel.IIGObservationType(perfect_recall=False)
        private = kind.private_info == pyspiel.PrivateInfoType.SINGLE_PLAYER
        if not kind.public_info:
            return PrivateObserver(kind.perfect_recall) if private else None
        if kind.private_info == pyspiel.PrivateInfoType.ALL_PLAYERS:
            return None
        plan = self._recall_plan if kind.perfect_recall else Plan(self._frame)
        return Observer(plan, kind.perfect_recall, private)

    def __reduce__(self) -> tuple[object, ...]:
        return _load, (str(self),)


class PrialState(pyspiel.State):
    """An OpenSpiel state, which can also speak in Prial's own views and actions."""

    def __init__(self, game: PrialGame) -> None:
        super().__init__(game)
        self._episode = game._start.__deepcopy__(None)

    def view(self, player: int | None) -> View:
        """All that the player knows. None is a spectator. Small steps are not part of a view."""
        self._episode.check_dealt("take a view")
        referee = self._episode.referee
        return view_of(referee, None if player is None else referee.check_seat(player))

    def action_for(self, action_id: SupportsIndex) -> Action | None:
        """The Prial action that this legal id would finish, or None if more steps must follow."""
        return self._episode.action_for(action_id)

    def ids_for(self, action: Action | str) -> list[int]:
        """The ids that are still to be applied, in order, to take this legal action."""
        return self._episode.ids_for(action)

    def to_game(self) -> Game:
        """An independent `prial.Game` with the same cards and whole actions so far."""
        self._episode.check_dealt("make a Prial game")
        return self._episode.ordinary_game()

    def current_player(self) -> int:
        """The seat to act, or OpenSpiel's id for chance or for the end."""
        return self._episode.player

    def is_terminal(self) -> bool:
        """Whether the game is over."""
        return self._episode.player == TERMINAL

    def returns(self) -> list[float]:
        """The chips that each seat has won, or zeros until the game is over."""
        episode = self._episode
        return episode.winnings() if episode.player == TERMINAL else [0.0] * episode.frame.players

    def chance_outcomes(self) -> list[tuple[int, float]]:
        """Each card that may come next, with its chance."""
        episode = self._episode
        if not episode.wanted:
            return []
        outcomes = _OUTCOMES[len(episode.stock)][:]
        for card in _DOWNWARDS.translate(None, episode.stock):
            del outcomes[card]
        return outcomes

    # OpenSpiel has its own of the next few, but each of those calls back here several times.

    def is_chance_node(self) -> bool:
        """Whether the next step is a card."""
        return self._episode.wanted > 0

    def rewards(self) -> list[float]:
        """The same as `returns`, since they all come at the end."""
        return self.returns()

    def legal_actions(self, player: int | None = None) -> list[int]:
        """The legal ids, or at a chance node the cards that may come."""
        episode = self._episode
        if player is not None and player != episode.player:
            others: list[int] = super().legal_actions(player)
            return others
        return [*(episode.stock if episode.wanted else episode.ids())]

    def observation_tensor(self, player: int | None = None) -> list[float]:
        """The current deal, as the player sees it."""
        seat = self.current_player() if player is None else player
        return self._observer(recall=False).as_list(self, seat)

    def _observer(self, recall: bool) -> Observer:
        game: PrialGame = self.get_game()
        return game._observer(recall)

    def _legal_actions(self, player: int) -> list[int]:
        return self._episode.ids()

    def _apply_action(self, action: int) -> None:
        episode = self._episode
        if episode.wanted:
            episode.deal(action)
        else:
            episode.take(action)

    def _action_to_string(self, player: int, action: int) -> str:
        names = WITH_JOKER if player == CHANCE else self._episode.frame.actions.names
        return str(names[whole_number("An action's id", action, 0, len(names) - 1)])

    def information_state_tensor(self, player: int | None = None) -> list[float]:
        """The observation and the whole past, if the game is short enough to have one."""
        if not self.get_game()._recall_plan:  # OpenSpiel would return an empty list
            raise PrialError(
                f"With these settings an information state would take over {LARGEST:,} numbers."
                " Use information_state_string or observation_tensor, or a shorter game: fewer"
                " players, chips, deals or rounds."
            )
        seat = self.current_player() if player is None else player
        return self._observer(recall=True).as_list(self, seat)

    def resample_from_infostate(
        self, player_id: int, probability_sampler: Callable[[], float]
    ) -> "PrialState":
        """A state that the player cannot tell from this one, drawn as by `View.sample_game`."""
        self._episode.check_dealt("resample")
        sample = referee_of(self.view(player_id).sample_game(Random(probability_sampler())))
        packs = [iter(pack) for pack in sample.packs()]
        state: PrialState = self.get_game().new_initial_state()
        episode = state._episode

        def deal() -> None:
            while episode.wanted:
                state.apply_action(next(packs[len(episode.starts) - 1]))

        deal()
        for _, action, legal in sample.moves:
            for step in episode.frame.actions.steps(legal, action):
                state.apply_action(step)
            deal()
        for step in self._episode.begun if player_id == self.current_player() else ():
            state.apply_action(step)
        return state

    def __str__(self) -> str:
        episode = self._episode
        return open_scene(episode) + "".join([f" {card}" for card in episode.on_their_way])

    def __copy__(self) -> "PrialState":
        return deepcopy(self)

    def __deepcopy__(self, memo: object) -> "PrialState":
        state: PrialState = self.clone()
        return state

    def __reduce__(self) -> tuple[object, ...]:
        return _replayed, (self.get_game(), self.history())


def _load(name: str) -> Any:
    """Unpickling this imports the module, and so registers the games in a new process."""
    return pyspiel.load_game(name)


def _replayed(game: PrialGame, history: list[int]) -> PrialState:
    state = game.new_initial_state()
    for action in history:
        state.apply_action(action)
    return state


def _game_type(rules: type[Rules] | None, tensor: bool) -> Any:
    """With no rules, it is that of `prial_recipe` before it has been given one."""
    kinds, players = pyspiel.GameType, rules.players if rules else range(2, MOST_PLAYERS + 1)
    shipped = None if not rules or rules.house_recipe else rules
    return kinds(
        short_name=short_name(shipped.id if shipped else "recipe"),
        long_name=f"Prial {rules.name if rules else 'recipe'}",
        dynamics=kinds.Dynamics.SEQUENTIAL,
        chance_mode=kinds.ChanceMode.EXPLICIT_STOCHASTIC,
        information=kinds.Information.IMPERFECT_INFORMATION,
        utility=kinds.Utility.ZERO_SUM,
        reward_model=kinds.RewardModel.TERMINAL,
        max_num_players=players[-1],
        min_num_players=players[0],
        provides_information_state_string=True,
        provides_information_state_tensor=tensor,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification=_parameters.specification(shipped),
        default_loadable=bool(shipped),
    )


def _register(rules: type[Rules] | None) -> None:
    read = partial(_parameters.read, rules) if rules else _parameters.read_with_recipe
    # It must be a class. OpenSpiel lets go of it after Python has ended, and a function would be
    # freed then, which crashes.
    game = type(rules.__name__ if rules else "Recipe", (PrialGame,), {"_read": staticmethod(read)})
    pyspiel.register_game(_game_type(rules, tensor=False), game)


_register(None)
for _rules in all_games().values():
    if _rules.all_verbs:
        _register(_rules)
