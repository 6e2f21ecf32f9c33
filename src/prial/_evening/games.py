"""How each game of an evening began and ended. These are stored as JSON, so they are a format."""

from dataclasses import dataclass
from typing import Any

from prial._cards import Cards, read_cards, write_cards
from prial._engine.game import Game, referee_of, start_game
from prial._engine.rules import Rules, rules_for
from prial._engine.shuffling import Shuffler
from prial._library import set_up


@dataclass(frozen=True)
class Result:
    """What each of the evening's seats won in one game."""

    number: int
    game: str
    seats: list[int]
    won: list[int]
    called_off: bool = False


@dataclass(frozen=True)
class Start:
    """With a seed and the actions, this gives the whole game."""

    number: int
    game: str
    revision: int
    options: dict[str, Any]
    seats: list[int]  # the evening's seat of each player
    names: list[str]
    stacks: list[int]
    dealer: int  # among this game's players
    pack: str | None  # left unshuffled by the game before
    recipe: dict[str, Any] | None = None  # of a game that Prial does not ship

    @property
    def rules(self) -> Rules:
        return rules_for(self.recipe or self.game, self.options, self.revision)

    def dealt(self, seed: bytes | None, spare_packs: tuple[Cards, ...] = ()) -> Game:
        setup = set_up(self.rules, len(self.seats), self.stacks, self.names, self.dealer)
        kept = (read_cards(self.pack),) if self.pack else ()
        return start_game(setup, Shuffler(kept + spare_packs, seed))

    def won(self, game: Game) -> list[int]:
        """By each player, so far."""
        return [now - then for now, then in zip(game.stacks, self.stacks, strict=True)]

    def result(self, game: Game) -> Result:
        """A game that is not over counts as called off, and moves no chips."""
        won = self.won(game) if game.is_over else [0] * len(self.seats)
        return Result(self.number, self.game, self.seats, won, called_off=not game.is_over)


def goes_on(last: Game | None, rules: Rules) -> bool:
    """Whether these rules follow a finished game of the same."""
    if last is None or not last.is_over:
        return False
    before = referee_of(last).setup.rules
    return (before.reference(), before.values) == (rules.reference(), rules.values)


def unshuffled_pack(last: Game | None, rules: Rules) -> str | None:
    """The pack as the last game left it, if the same game goes on and does not shuffle."""
    pack = rules.next_pack(referee_of(last).table) if last and goes_on(last, rules) else None
    return write_cards(pack) if pack else None
