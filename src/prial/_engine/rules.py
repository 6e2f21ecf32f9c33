"""What a game must say about itself, and the register of games."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from functools import cached_property, lru_cache
from typing import Any, ClassVar, TypeVar

from prial._cards import PACK, Cards, plain
from prial._engine.actions import WITH_CARDS
from prial._engine.bounds import Bounds
from prial._engine.options import MOST, Option
from prial._engine.table import Table
from prial._errors import PrialError, quote, unknown
from prial._rankings.base import Ranking
from prial._words import span, spelt

Section = tuple[str, str]  # a heading, and its paragraph


class Rules(ABC):
    """A game is a subclass. An instance is that game with its options fixed, and never changes."""

    id: ClassVar[str]
    name: ClassVar[str]
    aliases: ClassVar[tuple[str, ...]] = ()
    family: ClassVar[str]
    summary: ClassVar[str]
    in_brief: ClassVar[str] = ""  # a few lines for a newcomer, on the usual rules
    source: ClassVar[str]
    players: ClassVar[range]
    best_players: ClassVar[range | None] = None
    revision: ClassVar[int] = 1  # raised by any change to how the game plays
    verbs: ClassVar[Mapping[str, str]] = {}  # what each action means here
    pot_name: ClassVar[str] = "pot"
    stakes: ClassVar[Mapping[str, str]] = {}  # pots that share the ante, and what each is for
    afresh: ClassVar[Mapping[str, object]] = {}  # options under which nothing carries over
    options: ClassVar[Mapping[str, Option[Any]]] = {}

    def __init_subclass__(cls) -> None:
        # A variant takes over how its parent plays, but not what is said of the parent.
        cls.aliases, cls.best_players = vars(cls).get("aliases", ()), vars(cls).get("best_players")
        cls.in_brief = vars(cls).get("in_brief", "")
        names = dict.fromkeys(name for base in reversed(cls.__mro__) for name in vars(base))
        found = {name: getattr(cls, name, None) for name in names}
        cls.options = {name: it for name, it in found.items() if isinstance(it, Option)}

    def __init__(self, /, **options: object) -> None:
        self.values = {name: option.default for name, option in self.options.items()}
        for name, value in options.items():
            self.values[name] = self.option(name)._check(value)
        vars(self).update(self.values)
        self.check()

    def __reduce__(self) -> tuple[object, ...]:
        return rules_for, (self.id, self.values)

    @classmethod
    def option(cls, name: str) -> Option[Any]:
        if name not in cls.options:
            raise unknown(f"option of {cls.id}", name, cls.options)
        return cls.options[name]

    def check(self) -> None:  # noqa: B027
        """Refuses options that cannot go together."""

    def check_players(self, players: int) -> None:
        if players not in self.players:
            allowed = span(self.players)
            raise PrialError(f"{self.name} is for {allowed} players, not {quote(players)}.")

    @cached_property
    def pack(self) -> Cards:
        return PACK

    @cached_property
    def least_stack(self) -> int:
        """The chips that each player needs to start."""
        return 1

    @cached_property
    def deal_limit(self) -> int:
        return 1

    @cached_property
    def score_name(self) -> str | None:
        """What `Table.scores` counts, if anything."""
        return None

    @cached_property
    def rankings(self) -> Mapping[str, Ranking]:
        """The ways in which hands compare. The main one is "hand"."""
        return {}

    @cached_property
    def ranking(self) -> Ranking:
        if not self.rankings:
            raise PrialError(f"{self.name} has no ranking of hands.")
        return self.rankings["hand"]

    def bounds(self, players: int, stack: int) -> Bounds:
        """How far play can go, if nobody starts with more than `stack`.

        This allows each player a decision for every card, and the loss of a stack and of an ante
        to everyone in each deal. Each step adds its own allowance, and a game may say exactly.
        """
        return Bounds(
            decisions=players * len(self.pack),
            loss=stack + self.deal_limit * players * self.least_stack,
            named=0 if WITH_CARDS.isdisjoint(self.verbs) else len(self.pack),
            score=MOST if self.score_name else 0,
        )

    def actions(self) -> dict[str, str]:
        """Those of `verbs` that can come up with these options."""
        return dict(self.verbs)

    @abstractmethod
    def explain(self) -> Iterator[Section]:
        """The rules for these options. A dagger marks what the source does not say."""

    @abstractmethod
    async def play(self, table: Table) -> None:
        """Plays one deal. Another follows for as long as chips are left in the pot."""

    def next_pack(self, table: Table) -> Cards | None:
        """The pack for the next game, if it is not to be shuffled."""
        return None


REGISTER: dict[str, type[Rules]] = {}
_BY_SPELLING: dict[str, type[Rules]] = {}
_DIGITS = {spelt(number): str(number) for number in range(2, 10)} | {"&": "and", "bour": "bor"}
R = TypeVar("R", bound=type[Rules])


def register(game: R) -> R:
    REGISTER[game.id] = game
    for name in game.id, game.name, *game.aliases:
        _BY_SPELLING[_spelling(name)] = game
    return game


def _spelling(name: str) -> str:
    name = re.sub(r"[^\w&]|_", "", plain(name))
    return re.sub("|".join(_DIGITS), lambda word: _DIGITS[word[0]], name)


def find_game(name: object) -> type[Rules]:
    if not isinstance(name, str):
        raise PrialError(f"A game is named by text such as 'guts', not {quote(name)}.")
    if game := REGISTER.get(name) or _BY_SPELLING.get(_spelling(name)):
        return game
    names = [name for game in REGISTER.values() for name in (game.id, *game.aliases)]
    raise unknown("game", name, names, "'prial games' lists them all.")


@lru_cache(maxsize=256, typed=True)
def _remembered(game: str, /, **options: object) -> Rules:
    return find_game(game)(**options)


def rules_for(game: str, options: Mapping[str, object]) -> Rules:
    try:
        return _remembered(game, **options)
    except TypeError:  # something unhashable, which the checks will name
        return find_game(game)(**options)
