"""The plain data of a hosted table. It is stored as JSON, so these fields are a file format."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from prial._cards import read_cards
from prial._engine.game import Game
from prial._engine.rules import Rules, rules_for
from prial._engine.shuffling import Shuffler
from prial._evening.evening import Seat
from prial._evening.hosted.secrets import game_seed
from prial._library import set_up


@dataclass
class Guest(Seat):
    token_hash: str = ""
    sitting_out: bool = False  # by choice, from the next game
    away: bool = False  # the table plays safe for them, and deals them out
    left: bool = False
    missed: int = 0  # turns in a row lost to the clock
    rested: int = 0  # the last game that had no room for them

    @property
    def is_person(self) -> bool:
        return not (self.bot or self.left)

    @property
    def is_willing(self) -> bool:
        return not (self.sitting_out or self.away or self.left)


@dataclass
class State:
    """All but the games, their answers and the chat."""

    secret: str
    chips: int
    game: str | None = None  # None is dealer's choice
    options: dict[str, Any] = field(default_factory=dict)
    seats: list[Guest] = field(default_factory=list)
    host: int = 0
    absent_host: int | None = None  # who has the controls back on returning
    clock: int = 60  # seconds for a turn, or 0 for no clock
    proof: bool = False
    hints: bool = False
    locked: bool = False
    paused: bool = False
    started: bool = False
    closing: bool = False
    closed: bool = False
    games: int = 0  # dealt so far
    chooser: int | None = None
    first_dealer: int = 0
    dealer: int | None = None
    round: int = 0
    last_round: int | None = None


@dataclass(frozen=True)
class Start:
    """How one game began. With the table's secret and the answers, it gives the whole game."""

    number: int
    game: str
    revision: int
    options: dict[str, Any]
    seats: list[int]
    names: list[str]
    stacks: list[int]
    dealer: int  # among this game's players
    pack: str | None  # left unshuffled by the game before

    @property
    def rules(self) -> Rules:
        return rules_for(self.game, self.options)

    def dealt(self, secret: str) -> Game:
        setup = set_up(self.rules, len(self.seats), self.stacks, self.names, self.dealer)
        packs = (read_cards(self.pack),) if self.pack else ()
        shuffler = Shuffler(packs, game_seed(secret, self.number))
        return Game(setup._replace(revision=self.revision), shuffler)

    def replayed(self, secret: str, answers: "list[Answer]") -> Game:
        game = self.dealt(secret)
        for answer in answers:
            if answer.player is not None:
                game.apply(answer.player, answer.action)
        return game


class Answer(NamedTuple):
    game: int
    decision: str
    player: int | None  # None for a dealer's choice
    action: str


@dataclass(frozen=True)
class Result:
    """What each table seat won in one game."""

    number: int
    game: str
    seats: list[int]
    won: list[int]
    called_off: bool = False


class Remark(NamedTuple):
    """A line of chat or, with no seat, a notice from the table."""

    number: int
    seat: int | None
    text: str


@dataclass
class Changes:
    """What has yet to be stored."""

    state: bool = False
    starts: list[Start] = field(default_factory=list)
    answers: list[Answer] = field(default_factory=list)
    results: list[Result] = field(default_factory=list)
    remarks: list[Remark] = field(default_factory=list)

    def __bool__(self) -> bool:
        return self.state or bool(self.answers or self.remarks)
