"""The plain data of a hosted table. It is stored as JSON, so these fields are a file format."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from prial._evening.evening import Evening
from prial._evening.games import Result, Start

ByGame = Mapping[str, dict[str, Any]]


@dataclass(frozen=True)
class Claim:
    """A request for a seat, from a browser that does not hold it."""

    code: str
    seat: int
    token_hash: str
    origin: str  # a hash of the address that it came from
    expires: float
    refused: bool = False


@dataclass(frozen=True)
class Group:
    """Its members are the seats, which each evening takes over from the last."""

    name: str
    evening: int  # which of them this is
    owner: int
    owner_token: str  # a hash. The rights are this token's, and not the seat's


@dataclass(kw_only=True)
class State(Evening):
    """All but the games, their answers and the chat.

    Only the seats are changed in place. Any other value is replaced whole, which is how a change
    is noticed.
    """

    secret: str
    game: str | None = None  # None is dealer's choice
    options: dict[str, Any] = field(default_factory=dict)
    recipes: ByGame = field(default_factory=dict)  # its own games, by id
    dealers_recipes: tuple[str, ...] = ()  # those of them that no host has added
    menu: tuple[str, ...] = ()  # what a dealer may choose, or nothing for any game
    stakes: Mapping[str, int] = field(default_factory=dict)
    house_rules: ByGame = field(default_factory=dict)  # the host's
    lately: ByGame = field(default_factory=dict)  # what each game was last dealt with, newest first
    least: int = 1  # the chips that it takes to start the cheapest game on offer
    top_up_cap: int | None = None
    claims: tuple[Claim, ...] = ()
    shown: tuple[tuple[int, str], ...] = ()  # the seats that have shown since the last game
    group: Group | None = None
    host: int = 0
    absent_host: int | None = None  # who has the controls back on returning
    takeover_by: int | None = None  # who has asked for the controls
    clock: int = 60  # seconds for a turn, or 0 for no clock
    proof: bool = False
    hints: bool = False
    locked: bool = False
    paused: bool = False
    started: bool = False
    closing: bool = False
    closed: bool = False
    chooser: int | None = None
    last_round: int | None = None

    @property
    def evening(self) -> int:
        return self.group.evening if self.group else 1

    def next_dealer(self, among: Sequence[int]) -> int:
        """With dealer's choice, the host chooses first."""
        if self.dealer is None and self.game is None and self.host in among:
            return self.host
        return super().next_dealer(among)


class Answer(NamedTuple):
    game: int
    decision: str
    player: int | None  # None for a dealer's choice
    action: str


class Remark(NamedTuple):
    """A line of chat or, with no seat, a notice from the table."""

    number: int
    seat: int | None
    text: str


@dataclass
class Changes:
    """What has yet to be stored."""

    state: State | None = None
    starts: list[Start] = field(default_factory=list)
    answers: list[Answer] = field(default_factory=list)
    results: list[Result] = field(default_factory=list)
    remarks: list[Remark] = field(default_factory=list)
    owner_key: str = ""  # its hash, when the table becomes a group's first evening

    def __bool__(self) -> bool:
        return bool(self.answers or self.state or self.remarks or self.starts or self.results)
