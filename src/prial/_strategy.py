"""`solve` and `Strategy`. The solver, and so NumPy, is loaded only when one is used."""

import os
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import islice
from numbers import Real
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Any

from prial._bots import MixingBot, bot
from prial._catalogue import check_same_game, house_rules
from prial._engine.actions import Action
from prial._engine.rules import GameLike, Reference, Rules, rules_for
from prial._engine.view import View, check_decision, knowledge_of
from prial._errors import PrialError, quote, whole_number
from prial._files import as_path, cause_of, shown, write_file
from prial._html import drawing, tag
from prial._library import set_up
from prial._words import all_of

if TYPE_CHECKING:
    from prial._solver.solution import Solution


class _Default(float):
    """Tells a default from the same number when it is asked for."""


SUFFIX = ".strategy"
WITHIN, MEMORY = _Default(0.001), 3.0
FALLBACK = "hard"
_MOST_LISTED = 1000  # actions that have no chance


class Strategy:
    """How every seat plays a solved game. `prial.solve` and `Strategy.load` make one."""

    def __init__(self, solution: "Solution") -> None:
        self._solution = solution

    @property
    def game(self) -> str:
        """The id of the game that was solved."""
        return self._solution.rules.id

    @property
    def _game_reference(self) -> Reference:
        return self._solution.rules.reference()

    @property
    def options(self) -> dict[str, Any]:
        """Every option that it was solved with."""
        return dict(self._solution.rules.values)

    @property
    def chips(self) -> tuple[int, ...]:
        """Each player's stack, from eldest's."""
        return self._solution.stacks

    @property
    def value(self) -> float:
        """The chips a game that eldest wins, when all play this strategy."""
        return self._solution.value

    @property
    def exploitability(self) -> float:
        """The mean over the seats of what a best response gains, in chips."""
        return self._solution.exploitability

    @property
    def exact(self) -> bool:
        """False if the game was simplified, and so its figures hold only within that model."""
        return self._solution.model is None

    @property
    def stopped(self) -> str | None:
        """Why solving ended short of its goal, "interrupt" or "time", or None if it did not."""
        return self._solution.stopped

    def probabilities(self, view: View) -> dict[Action, float]:
        """The chance of each legal action, at a view of the very game that was solved.

        Where a simplified strategy has no answer, it gives hard's.
        """
        from prial._solver.solution import stacks_from_eldest

        self._check_view(view)
        if self._solution.tree and (stacks := stacks_from_eldest(view)) != self.chips:
            raise PrialError(
                f"This strategy is for stacks of {all_of(self.chips)}, eldest's first, not"
                f" {all_of(stacks)}."
            )
        mix = self._solution.mix(view)
        if not self.exact:
            unplayed = dict.fromkeys(islice(view.legal_actions, _MOST_LISTED), 0.0)
            return unplayed | (mix or bot(FALLBACK).probabilities(view))
        if mix is None:
            raise PrialError("This strategy does not hold the decision that this view faces.")
        return mix

    def bot(self, seed: int | None = None) -> MixingBot:
        """A player of this strategy. Where play leaves its tree, it plays as hard."""
        return _Follower(self, Random(None if seed is None else whole_number("The seed", seed)))

    def chart(self, *after: str) -> str:
        """What to do with which hand after each line of play, or at the commonest decisions."""
        from prial._solver.charts import Charter, as_text

        return "\n\n".join(map(as_text, Charter(self._solution).charts(after)))

    def table(self, *after: str) -> list[dict[str, Any]]:
        """A row for each hand and action of those charts, as `pandas.DataFrame` takes them.

        The keys are `decision`, `hand`, `kind`, `strength`, `range`, `action` and `probability`.
        In Indian Poker, `hand` is the card that the player sees, which is the opponent's.
        """
        from prial._solver.charts import Charter, as_rows

        return [row for chart in Charter(self._solution).charts(after) for row in as_rows(chart)]

    def plot(self, *after: str) -> Any:
        """Those charts as a Matplotlib Figure."""
        from prial._solver.charts import Charter
        from prial._solver.plots import draw

        return draw(self._title(), Charter(self._solution).charts(after))

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes a strategy file, which `Strategy.load` and the commands read."""
        from prial._solver.storing import write_solution

        write_file(as_path("A strategy's file", path), write_solution(self._solution))

    @staticmethod
    def load(path: str | os.PathLike[str]) -> "Strategy":
        """Reads a strategy file. One holds no code, and a damaged one is refused."""
        from prial._solver.storing import read_solution

        file = as_path("A strategy's file", path)
        try:
            if file.expanduser().exists() and not file.expanduser().is_file():
                raise ValueError("it is not an ordinary file")
            with file.expanduser().open("rb") as stream:
                return Strategy(read_solution(stream))
        except (OSError, ValueError, RuntimeError) as error:
            raise PrialError(f"Cannot read {shown(file)}: {cause_of(error)}.") from None

    def to_dict(self) -> dict[str, Any]:
        """What was solved and how well, ready for JSON."""
        solution = self._solution
        return {
            "format": 1,
            "game": self.game,
            "options": self.options,
            "players": len(self.chips),
            "chips": [*self.chips],
            "value": self.value,
            "exploitability": self.exploitability,
            "exact": self.exact,
            "stopped": self.stopped,
            "iterations": solution.iterations,
            "decisions": solution.tree.size.decisions if solution.tree else 1,
            "threshold": solution.threshold(),
        } | ({"recipe": dict(recipe)} if (recipe := solution.rules.house_recipe) else {})

    def __repr__(self) -> str:
        return f"<Strategy for {self._title()}>"

    def _repr_html_(self) -> str:
        from prial._solver.charts import Charter, as_html

        figures = (
            f"Eldest wins {self.value:+.4f} chips a game, and a best response gains"
            f" {self.exploitability:.4f}{'' if self.exact else ', in a simplified game'}."
        )
        charts = map(as_html, Charter(self._solution).charts(()))
        return drawing(f"Strategy for {self._title()}", tag("div", figures), *charts)

    def _title(self) -> str:
        rules, chips = self._solution.rules, self.chips
        each = f"{chips[0]:,} chips each" if len({*chips}) == 1 else f"{all_of(chips)} chips"
        table = each if self._solution.tree else f"{len(chips)} players"
        return ", ".join(filter(None, [rules.name, table, house_rules(rules)]))

    def _simplifications(self) -> list[str]:
        """In words. There are none if it is exact."""
        if not (model := self._solution.model):
            return []
        dealt, bands = self._solution.rules.plan[1].dealt, len(model.edges) - 1
        looks = f"a player who has bet {model.looks_after or 0:,} chips blind must look"
        cut = (
            "some lines end early in a showdown, none of which a player takes more than"
            f" {100 * model.likeliest_cut:.2g}% of the time"
        )
        return [
            *["each player keeps their best three cards"] * (dealt > 3),
            f"hands fall into {bands} bands of strength, which share no cards and never tie",
            "a bet is the least or the most that is allowed, up to about ten kitties",
            *[looks] * bool(model.looks_after),
            *[cut] * (model.likeliest_cut > 0),
        ]

    def _options_with(self, given: dict[str, object]) -> dict[str, object]:
        """Its own options as defaults, but for those that it does not depend on."""
        between_games = self._solution.rules.afresh
        return {name: it for name, it in self.options.items() if name not in between_games} | given

    def _off_tree(self, stacks: Sequence[int]) -> str:
        """A warning, if these are not the stacks that it was solved for."""
        if self._solution.tree is None or tuple(stacks) == self.chips:
            return ""
        return (
            f"The strategy is for stacks of {all_of(self.chips)}. With others it is no longer an"
            f" equilibrium, and where they change its choices it plays as {FALLBACK}."
        )

    def _check_view(self, view: View) -> None:
        check_decision(view)
        self._check_game(knowledge_of(view).rules, len(view.players))

    def _check_game(self, rules: Rules, players: int) -> None:
        check_same_game("This strategy", self._solution.rules, len(self.chips), rules, players)


class _Follower:
    def __init__(self, strategy: Strategy, rng: Random) -> None:
        self._strategy, self._rng = strategy, rng

    def __repr__(self) -> str:
        return f"<Bot playing {self._strategy._title()}>"

    def act(self, view: View) -> Action:
        self._strategy._check_view(view)
        if mix := self._strategy._solution.mix(view):
            return self._rng.choices([*mix], [*mix.values()])[0]
        # One action costs the fallback less than listing its chances would.
        return bot(FALLBACK, self._rng.getrandbits(64)).act(view)

    def probabilities(self, view: View) -> dict[Action, float]:
        self._strategy._check_view(view)
        return self._strategy._solution.mix(view) or bot(FALLBACK).probabilities(view)


def names_a_file(name: str) -> bool:
    """Whether what was given as a bot is meant for a strategy file."""
    is_file = os.path.isfile(name)  # noqa: PTH113  (never raises)
    return name.lower().endswith(SUFFIX) or (is_file and not name.endswith(".py"))


def full_name(path: str) -> str:
    """Of a strategy file, which must be readable, so that it is found from any folder."""
    try:
        name = str(Path(path).expanduser().resolve(strict=True))
    except (OSError, ValueError, RuntimeError):
        name = path
    loaded(name)
    return name


def loaded(path: str) -> Strategy:
    """A strategy file, read again only if it has changed."""
    try:
        stat = Path(path).expanduser().stat()
    except (OSError, ValueError, RuntimeError):
        return Strategy.load(path)  # which says what is wrong
    return _loaded(path, (stat.st_ino, stat.st_mtime_ns, stat.st_size))


@lru_cache(maxsize=4)
def _loaded(path: str, version: object) -> Strategy:
    return Strategy.load(path)


def _number(what: str, value: object, low: float, high: float) -> float:
    if isinstance(value, bool) or not isinstance(value, Real) or not low <= value <= high:  # type: ignore[operator]
        raise PrialError(f"{what} must be a number from {low:g} to {high:g}, not {quote(value)}.")
    return float(value)


def solve(
    game: GameLike,
    /,
    *,
    players: int = 2,
    chips: int | Sequence[int] = 100,
    within: float = WITHIN,
    seconds: float | None = None,
    memory: float = MEMORY,
    progress: Callable[[int, float | None], object] | None = None,
    **options: object,
) -> Strategy:
    """A strategy that a best response beats by no more than `within` chips a game.

    After `seconds`, or on Ctrl-C, it returns the best so far. `progress` gets the iterations and
    the latest exploitability. A game that needs more than `memory` gigabytes is refused, but for
    Brag and Teen Patti, which are simplified. Unless `within` is given, those then stop at 0.005
    antes, and `seconds` is 600 by default.
    """
    from prial._solver.goals import Goal
    from prial._solver.solving import solve_game

    rules = rules_for(game, options)
    stacks = set_up(rules, players, chips, None, None).stacks
    if progress is not None and not callable(progress):
        raise PrialError(f"progress must be a function, not {quote(progress)}.")
    goal = Goal(
        _number("within", within, 1e-6, 1e9),
        None if seconds is None else _number("seconds", seconds, 0, 1e9),
        progress,
        chosen=not isinstance(within, _Default),
    )
    return Strategy(solve_game(rules, stacks, goal, _number("memory", memory, 0.01, 64)))
