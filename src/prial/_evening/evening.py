"""The seats, the passing deal and the ledger."""

from dataclasses import dataclass, field
from random import Random, SystemRandom

from prial._engine.game import Game
from prial._engine.rules import REGISTER, Rules
from prial._engine.setup import MOST_CHIPS
from prial._library import new_game

BOT_NAMES = (
    *("Alf", "Bess", "Cyril", "Dot", "Ernie", "Flo", "Gus", "Hilda", "Ivor", "Joan", "Ken", "Lil"),
    *("Mo", "Nell", "Ossie", "Peg", "Reg"),
)


@dataclass
class Seat:
    name: str
    bot: str | None  # its level, or None for a person
    stack: int  # as it stood after the last finished game
    bought: int
    playing: bool = True  # in the current game
    strategy: str | None = None  # the file that its bot plays from, in the game that it solves

    @property
    def net(self) -> int:
        return self.stack - self.bought

    def top_up_due(self, buy_in: int, least: int) -> int:
        """The whole buy-ins that it takes to clear any debt and hold `least` chips."""
        return max(0, -((self.stack - least) // buy_in)) * buy_in

    def top_up(self, chips: int) -> None:
        self.stack += chips
        self.bought += chips


@dataclass
class Evening:
    seats: list[Seat]
    buy_in: int
    dealers_choice: bool
    seed: int | None = None
    game: Game | None = None
    finished: int = 0  # games
    rng: Random = field(init=False)

    def __post_init__(self) -> None:
        self.rng = SystemRandom() if self.seed is None else Random(self.seed)

    @property
    def playing(self) -> list[Seat]:
        """The seats of the current game, in its order."""
        return [seat for seat in self.seats if seat.playing]

    def next_dealer(self, among: list[Seat]) -> Seat:
        if self.game is None:
            return among[-1]
        at = self.seats.index(self.playing[self.game._table.dealer]) + 1
        return next(seat for seat in self.seats[at:] + self.seats[:at] if seat in among)

    def suitable_games(self) -> list[type[Rules]]:
        return [game for game in REGISTER.values() if len(self.seats) in game.players]

    def start(self, rules: Rules) -> Game:
        """Deals in all who can afford to start."""
        seats = [seat for seat in self.seats if seat.stack >= rules.least_stack]
        stacks = [min(seat.stack, MOST_CHIPS) for seat in seats]  # any more stays in the pocket
        last = self.game._setup.rules if self.game else None
        if (
            self.game
            and last
            and (last.id, last.values, self.playing) == (rules.id, rules.values, seats)
        ):
            game = self.game.next_game(stacks)  # which keeps Brag's unshuffled pack
        else:
            game = new_game(
                rules.id,
                players=len(seats),
                chips=stacks,
                names=[seat.name for seat in seats],
                dealer=seats.index(self.next_dealer(seats)),
                seed=None if self.seed is None else self.rng.getrandbits(64),
                packs=(),
                **rules.values,
            )
        for seat in self.seats:
            seat.playing = seat in seats
        self.game = game
        self.settle()
        return game

    def settle(self) -> None:
        """Call once after each action: if the game has just ended, it enters the ledger."""
        game = self.game
        if game and game.is_over:
            for seat, before, after in zip(
                self.playing, game._setup.stacks, game.stacks, strict=True
            ):
                seat.stack += after - before
            self.finished += 1

    def standings(self) -> list[Seat]:
        return sorted(self.seats, key=lambda seat: -seat.net)
