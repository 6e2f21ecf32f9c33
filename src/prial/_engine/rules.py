"""A game: its names, its hands and its steps. And the register of games."""

import re
from collections.abc import Iterator, Mapping, Set
from functools import cached_property, lru_cache
from typing import Any, ClassVar, Protocol, TypeVar

from prial._cards import Card, Cards, plain
from prial._engine.bounds import Bounds, Field
from prial._engine.options import Option, check_value
from prial._engine.paragraphs import paragraphs
from prial._engine.recipe import Recipe
from prial._engine.step import Hands, Part, Pile, Section, Step, Verb, Words
from prial._engine.table import Table
from prial._errors import PrialError, quote, unknown, whole_number
from prial._rankings.base import Ranking
from prial._words import span, spelt

S = TypeVar("S", bound=Step)
Reference = str | Recipe  # a shipped game's id, or the whole of any other


class Described(Protocol):
    """A `GameInfo`."""

    _reference: Reference

    def __hash__(self) -> int: ...


GameLike = Reference | Described

_WORDS: Words = {
    ("announce", "pot-stays"): "The pot holds {chips} for the next deal.",
    ("announce", "last-deal"): "The game is undecided after {deals}, so the pot is divided.",
}


class Rules:
    """A game is a subclass. An instance is that game with its options fixed, and never changes."""

    id: ClassVar[str]
    name: ClassVar[str]
    aliases: ClassVar[tuple[str, ...]] = ()
    family: ClassVar[str]
    summary: ClassVar[str]
    in_brief: ClassVar[str] = ""  # a few lines for a newcomer, on the usual rules
    notes: ClassVar[str] = ""  # where other tables differ
    source: ClassVar[str]
    players: ClassVar[range]
    best_players: ClassVar[range | None] = None
    revision = 1  # the newest, on the class; on an instance, the one that is played
    recipe: ClassVar[Recipe | None] = None  # unless it is written in code
    house_recipe: ClassVar[Recipe | None] = None  # the same, unless it is shipped

    hands: Hands = Hands()
    steps: ClassVar[tuple[Step, ...]] = ()
    pot_name: ClassVar[str] = "pot"
    own_words: ClassVar[Words] = {}  # those that its players use, in place of its steps'
    afresh: ClassVar[Mapping[str, object]] = {}  # options under which nothing carries over

    # These two come from its parts, whichever apply.
    options: ClassVar[Mapping[str, Option[Any]]] = {}
    all_verbs: ClassVar[tuple[str, ...]] = ()

    def __init_subclass__(cls) -> None:
        # A variant takes over how its parent plays, but not what is said of the parent.
        cls.aliases, cls.best_players = vars(cls).get("aliases", ()), vars(cls).get("best_players")
        cls.in_brief = vars(cls).get("in_brief", "")
        steps = [it for step in cls.steps for it in step.unfolded()]
        options = [it for part in (*steps, cls.hands) for it in part.options().values()]
        own = [it for base in reversed(cls.__mro__) for it in vars(base).values()]
        cls.options = {it.name: it for it in (*options, *own) if isinstance(it, Option)}
        cls.all_verbs = tuple(sorted({verb for step in steps for verb in step.verbs}))

    def __init__(self, options: Mapping[str, object], revision: int | None = None) -> None:
        if revision is not None:
            self.revision = self._known_revision(revision)
        self.values = {name: option.default for name, option in self.options.items()}
        for name, value in options.items():
            self.values[name] = check_value(self.option(name), value)
        vars(self).update(self.values)

        self.hands, steps = self.hands.bound(self), [step.bound(self) for step in self.steps]
        self.least_stack = max(step.least_stack for step in steps)
        self.deal_limit = max(step.deal_limit for step in steps)
        self._played = tuple([step for step in steps if step.applies(self)])
        self.plan = tuple([it for step in self._played for it in step.unfolded()])
        """The steps that are played with these options, in order."""
        for place, step in enumerate(self.plan):
            step.entry = "step", None, type(step).__name__, place
        self._routine = [(it.play, it.settles, it.place, it.entry) for it in self._played]
        self.score = next((step.score for step in self.plan if step.score), None)
        self.check()

    def __reduce__(self) -> tuple[object, ...]:
        return rules_for, (self.reference(), self.values, self.revision)

    @classmethod
    def reference(cls) -> Reference:
        """What finds this game again, in any process."""
        return cls.house_recipe or cls.id

    @property
    def _parts(self) -> tuple[Part, ...]:
        return self.hands, *self.plan

    def _known_revision(self, revision: int) -> int:
        if whole_number(f"The revision of {self.name}", revision, 1) > self.revision:
            raise PrialError(
                f"This game was played under revision {quote(revision)} of the rules of {self.id},"
                f" which is newer than this Prial's {self.revision}. Upgrade Prial to open it."
            )
        return revision

    @classmethod
    def option(cls, name: str) -> Option[Any]:
        if name not in cls.options:
            raise unknown(f"option of {cls.id}", name, cls.options)
        return cls.options[name]

    def check(self) -> None:
        """Refuses options that cannot go together."""
        for part in self._parts:
            part.check()

    def check_players(self, players: int) -> None:
        if players not in self.players:
            allowed = span(self.players)
            raise PrialError(f"{self.name} is for {allowed} players, not {quote(players)}.")
        for part in self._parts:
            part.check_players(players)

    # What anyone may ask

    def step_of(self, kind: type[S]) -> S | None:
        """The first step of a kind, if it has one."""
        return next((step for step in self.plan if isinstance(step, kind)), None)

    @cached_property
    def pack(self) -> Cards:
        return self.hands.pack

    @cached_property
    def shared(self) -> int:
        """How many cards are shared, by the end of a deal."""
        return sum(step.shared for step in self.plan)

    @cached_property
    def cut(self) -> int:
        return sum(step.cut for step in self.plan)

    @cached_property
    def rankings(self) -> Mapping[str, Ranking]:
        """The ways in which hands compare. The main one is "hand"."""
        if self.hands.ranking is None:
            return {}
        others = {name: it for step in self.plan for name, it in step.rankings().items()}
        return {"hand": self.ranking} | others

    @cached_property
    def ranking(self) -> Ranking:
        if (ranking := self.hands.ranking) is None:
            raise PrialError(f"{self.name} has no ranking of hands.")
        return ranking

    def wilds_at(self, place: int) -> Set[Card]:
        """The cards that are wild during that step of the plan."""
        named = [step.wilds for step in self.plan[: place + 1] if step.wilds is not None]
        return named[-1] if named else self.ranking.wilds if self.rankings else frozenset()

    @cached_property
    def verbs(self) -> Mapping[str, Verb]:
        """Those that can come up with these options."""
        return {verb: it for step in self.plan for verb, it in step.actions().items()}

    @cached_property
    def words(self) -> Words:
        steps = {key: phrase for step in self.plan for key, phrase in step.words.items()}
        return {**_WORDS, **steps, **self.own_words}

    @cached_property
    def piles(self) -> Mapping[str, Pile]:
        return {name: pile for step in self.plan for name, pile in step.piles.items()}

    @cached_property
    def stakes(self) -> Mapping[str, str]:
        return {name: label for step in self.plan for name, label in step.stakes.items()}

    def pot_word(self, name: str) -> str:
        """What players call the pot of that name."""
        return self.words.get(("pot", name), name.replace("-", " "))

    def status_word(self, status: str) -> str:
        return self.words.get(("standing", status), status)

    @cached_property
    def carries_over(self) -> bool:
        """Whether, with these options, a deal can lead to another."""
        return any(step.deal_limit > 1 for step in self.plan)

    @cached_property
    def sets_hands(self) -> bool:
        return any(step.sets for step in self.plan)

    def bounds(self, players: int, stack: int) -> Bounds:
        """How far play can go, if nobody starts with more than `stack`."""
        bounds = self._bounds(Field(players, stack, stack))
        if self.deal_limit == 1:
            return bounds
        return self._bounds(Field(players, stack, stack + (players - 1) * bounds.loss))

    def _bounds(self, field: Field) -> Bounds:
        bounds = Bounds()
        for step in self._played:
            bounds = step.bounds(bounds, field)
        return bounds

    def explain(self) -> Iterator[Section]:
        """The rules for these options: each step's paragraphs, with like headings run together."""
        yield from paragraphs(it for step in self._played for it in step.explain())
        if self.notes:
            yield "Other tables", self.notes

    def explain_wilds(self) -> str:
        return self.hands.explain_wilds()

    # Play

    async def play(self, table: Table) -> None:
        """Plays one deal. Another follows for as long as chips are left in the pot."""
        log = table.log
        for play, settles, place, entry in self._routine:
            if table.decided and not settles:
                continue
            table.step = place  # this is table.begin, written out for speed
            log.append(entry)
            if deciding := play(table):
                await deciding
        if table.decided and table.pot and len(left := table.live()) == 1:  # the rest have folded
            table.award(left, table.pot, self.pot_name)

    def next_pack(self, table: Table) -> Cards | None:
        """The pack for the next game, if it is not to be shuffled."""
        return None


REGISTER: dict[str, type[Rules]] = {}  # whole only once `all_games` has been called
_BY_SPELLING: dict[str, type[Rules]] = {}
_DIGITS = {spelt(it): str(it) for it in (*range(2, 10), 13)} | {"&": "and", "bour": "bor"}
R = TypeVar("R", bound=type[Rules])


def register(game: R) -> R:
    spellings = {spelling_of(name): name for name in (*game.aliases, game.name, game.id)}
    for spelling, name in spellings.items():
        if other := _BY_SPELLING.get(spelling):
            raise ValueError(f"{name!r} is registered already, as a name of {other.name}")
    REGISTER[game.id] = game
    _BY_SPELLING.update(dict.fromkeys(spellings, game))
    return game


def spelling_of(name: str) -> str:
    """The same for a name however it is spaced, and with its numbers in words or figures."""
    name = re.sub(r"[^\w&]|_", "", plain(name))
    return re.sub("|".join(_DIGITS), lambda word: _DIGITS[word[0]], name)


def all_games() -> Mapping[str, type[Rules]]:
    """By id, a family at a time. The shipped recipes are read only when they are first wanted."""
    import prial._recipes.shipped  # noqa: F401

    return REGISTER


def find_game(name: object) -> type[Rules]:
    """By any of its names, its `GameInfo`, or its recipe."""
    if isinstance(name := getattr(name, "_reference", name), Mapping):
        from prial._recipes.building import house_game  # which needs this module first

        return house_game(name)
    if not isinstance(name, str):
        raise PrialError(f"A game is named by text such as 'guts', not {quote(name)}.")
    if game := REGISTER.get(name) or _BY_SPELLING.get(spelling_of(name)):
        return game
    names = [name for game in all_games().values() for name in (game.id, *game.aliases)]
    if game := _BY_SPELLING.get(spelling_of(name)):
        return game
    raise unknown("game", name, names, "'prial games' lists them all.")


def is_same_game(one: Rules, other: Rules) -> bool:
    """Whatever their options. Two house recipes may share an id."""
    return one.reference() == other.reference()


def differences(one: Rules, other: Rules) -> list[str]:
    """The options in which two settings of one game differ, but for any about the next game."""
    return [it for it in one.values if it not in one.afresh and one.values[it] != other.values[it]]


@lru_cache(maxsize=256, typed=True)
def _remembered(game: GameLike, revision: int | None, /, **options: object) -> Rules:
    return find_game(game)(options, revision)


def rules_for(
    game: GameLike | Mapping[str, Any], options: Mapping[str, object], revision: int | None = None
) -> Rules:
    """A game with these options, as it is played now or was at an earlier revision."""
    key: Any = game
    try:
        return _remembered(key, revision, **options)
    except TypeError:  # something unhashable, which the checks will name
        return find_game(game)(options, revision)
