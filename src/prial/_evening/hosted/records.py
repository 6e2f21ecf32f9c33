"""The plain data of a hosted table. It is stored as JSON, so these fields are a file format."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from prial._evening.evening import Evening
from prial._evening.games import Result, Start


@dataclass(kw_only=True)
class State(Evening):
    """All but the games, their answers and the chat."""

    secret: str
    game: str | None = None  # None is dealer's choice
    options: dict[str, Any] = field(default_factory=dict)
    recipes: dict[str, dict[str, Any]] = field(default_factory=dict)  # its own games, by id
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

    def __bool__(self) -> bool:
        return bool(self.answers or self.state or self.remarks or self.starts or self.results)
