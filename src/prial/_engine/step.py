"""The parts that a game is made of: its steps, and its hands."""

from collections.abc import Awaitable, Iterator, Mapping
from copy import copy
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, Self

from prial._cards import PACK, Card, Cards
from prial._engine.bounds import Bounds, Field
from prial._engine.events import Entry
from prial._engine.options import Option
from prial._engine.table import Table
from prial._rankings.base import Ranking, Reversed

if TYPE_CHECKING:
    from prial._engine.rules import Rules

Section = tuple[str, str]  # a heading, and its paragraph. With no heading, it goes on the last
Words = Mapping[tuple[str, str], str]  # a phrase for an event's kind and what


class Verb(NamedTuple):
    """An action's words. A phrase is written as it would follow "you"."""

    help: str  # what it does, short enough for a button
    told: str = ""  # the phrase. With {chips}, {to} or {cards}, it waits for them to move
    badge: str = ""  # what is then written beside the player
    label: str = ""  # the word on its button, where that is not the verb


class Pile(NamedTuple):
    """Cards on the table that are worth drawing."""

    label: str
    top_only: bool = False  # only its top card matters, and the stock is the other choice
    fleeting: bool = False  # it matters only during its own step


class Score(NamedTuple):
    """What a game counts besides chips, from `start` until somebody reaches `end`."""

    one: str
    many: str
    start: int
    end: int


class Part:
    """Any `Option` that a part has, as an attribute or an argument, is an option of its game.

    A game that gives a plain value as the argument has no such option. A game's own `Option` of
    the same name takes the place of the part's, as when it has another default.
    """

    rules: "Rules"  # once it is bound

    def __init__(self, **settings: object) -> None:
        if strangers := [name for name in settings if not hasattr(type(self), name)]:
            raise TypeError(f"{type(self).__name__} has no setting {strangers[0]!r}")
        vars(self).update(settings)

    def options(self) -> dict[str, Option[Any]]:
        """By the attribute that each sets."""
        found: dict[str, object] = {}
        for holder in *reversed(type(self).__mro__), self:
            found |= vars(holder)
        return {name: it for name, it in found.items() if isinstance(it, Option)}

    def bound(self, rules: "Rules") -> Self:
        """A copy that belongs to one game, with its options' values in their places."""
        part = copy(self)
        part.rules = rules
        vars(part).update({name: rules.values[it.name] for name, it in self.options().items()})
        return part

    def check(self) -> None:
        """Refuses options that cannot go together."""

    def check_players(self, players: int) -> None:
        """Refuses a number that the game allows, but not with these options."""


class Hands(Part):
    """A game's pack, and how its hands rank."""

    fixed: Ranking | None = None

    def __init__(self, ranking: Ranking | None = None, **settings: object) -> None:
        super().__init__(fixed=ranking, **settings)

    @property
    def pack(self) -> Cards:
        return PACK

    @property
    def ranking(self) -> Ranking | None:
        return self.fixed

    @property
    def second(self) -> Ranking:
        """How they rank for the second half of a split pot."""
        return Reversed(self.rules.ranking)

    def explain_wilds(self) -> str:
        """A short sentence, or nothing if no card is wild."""
        return ""


class Step(Part):
    """A stretch of a deal. It plays itself, and says all that other code needs to know of it."""

    verbs: ClassVar[Mapping[str, Verb]] = {}
    words: ClassVar[Words] = {}
    piles: ClassVar[Mapping[str, Pile]] = {}
    stakes: ClassVar[
        Mapping[str, str]
    ] = {}  # pots that are there from the start, with their labels
    safe: ClassVar[tuple[str, ...]] = ()  # when the clock runs out, the first of these that is free
    quiet: ClassVar[tuple[str, ...]] = ()  # what goes without saying, when a hand is described
    remarks: ClassVar[Mapping[str, str]] = {}  # said unasked, by the reason that a verb is barred
    question: ClassVar[str | None] = None  # its decision, if one's own cards can answer it
    settles: ClassVar[bool] = False  # whether it is played even when only one player is left
    sets: ClassVar[bool] = False  # whether cards are parted into hands, and so are not one
    finds_loser: ClassVar[bool] = False  # whether the hand that it picks out is the one to suffer
    one_by_one: ClassVar[bool] = False  # whether cards come singly, and keep their places
    surprises: ClassVar[bool] = False  # whether a hidden card may decide what an action leads to

    inner: "Step | None" = None  # a step that this one plays in the course of its own
    conditions: Mapping[str, object] = {}
    entry: Entry  # the record that it has begun, which holds its place in the game's plan

    dealt = 0  # the cards that it adds to each hand, less any that it takes away
    shared = 0  # the cards that it lays out for all to use
    cut = 0  # and those that it turns up, for no hand
    wilds: frozenset[Card] | None = None  # from this step on, if it changes them

    @property
    def least_stack(self) -> int:
        return 1

    @property
    def deal_limit(self) -> int:
        return 1

    @property
    def score(self) -> Score | None:
        return None

    @property
    def notice(self) -> str:
        """A few words on a rule of its own, to be kept in sight throughout."""
        return ""

    def when(self, **conditions: object) -> Self:
        """This step, but only with those options or that revision. True is any value but 0."""
        step = copy(self)
        step.conditions = conditions
        return step

    def applies(self, rules: "Rules") -> bool:
        """Asked once it is bound."""
        found = ((getattr(rules, name), wanted) for name, wanted in self.conditions.items())
        return all((bool(it) if type(wanted) is bool else it) == wanted for it, wanted in found)

    def bound(self, rules: "Rules") -> Self:
        step = super().bound(rules)
        step.inner = self.inner and self.inner.bound(rules)
        return step

    def unfolded(self) -> tuple["Step", ...]:
        """Itself, after any step that it holds."""
        return (*self.inner.unfolded(), self) if self.inner else (self,)

    @property
    def place(self) -> int:
        """In its game's plan."""
        place: int = self.entry[3]
        return place

    @cached_property
    def earlier(self) -> tuple["Step", ...]:
        return self.rules.plan[: self.place]

    @cached_property
    def later(self) -> tuple["Step", ...]:
        return self.rules.plan[self.place + 1 :]

    @cached_property
    def hand_size(self) -> int:
        """The cards that each player holds as it begins."""
        return sum(step.dealt for step in self.earlier)

    @cached_property
    def is_repeat(self) -> bool:
        return any(type(step) is type(self) for step in self.earlier)

    @cached_property
    def repeats_later(self) -> bool:
        return any(type(step) is type(self) for step in self.later)

    def rankings(self) -> Mapping[str, Ranking]:
        """Those that it compares by, besides the game's own."""
        return {}

    def actions(self) -> Mapping[str, Verb]:
        """Those of its verbs that can come up, and their words, with these options."""
        return self.verbs

    def verb_for(self, verb: str, blind: bool) -> Verb:
        return self.actions()[verb]

    def play(self, table: Table) -> Awaitable[None] | None:
        """A step that has decisions is a coroutine, and awaits each."""
        raise NotImplementedError

    def explain(self) -> Iterator[Section]:
        """Its part of the rules. A dagger marks what the source does not say."""
        raise NotImplementedError

    def bounds(self, so_far: Bounds, field: Field) -> Bounds:
        """The bounds of the steps before it, with its own added."""
        return so_far

    def __repr__(self) -> str:
        return f"<{type(self).__name__}>"
