"""Checks that a ledger follows from an evening's games."""

from dataclasses import dataclass

from prial._engine.game import Game, referee_of
from prial._engine.setup import MOST_CHIPS
from prial._errors import PrialError, quote, whole_number

# The formats of a proof, each of which allows one thing more.
WHOLE_BUY_INS, ANY_TOP_UPS, RECIPES, CORRECTIONS = range(1, 5)


@dataclass
class Account:
    """What the ledger says of a seat, and what the games so far give it."""

    name: str
    bought: int
    stack: int
    won: int = 0
    seen_buying: int = 0


class Audit:
    def __init__(self, accounts: list[Account], buy_in: int, format: int) -> None:
        """The proof's format says what kinds of top-up there may be."""
        self._accounts, self._buy_in, self._format = accounts, buy_in, format
        self.format_needed = WHOLE_BUY_INS

    def enter(self, seats: list[int], game: Game) -> None:
        """Carries the next game into the accounts of these seats."""
        for seat in seats:
            whole_number("A seat", seat, 0, len(self._accounts) - 1)
        if not len(set(seats)) == len(seats) == len(game.stacks):
            raise PrialError("Its seats are not its players.")
        setup = referee_of(game).setup
        for player, (seat, stack) in enumerate(zip(seats, setup.stacks, strict=True)):
            account = self._accounts[seat]
            if setup.name(player) != account.name:
                raise PrialError(f"{quote(setup.name(player))} is not the name of seat {seat}.")
            # With the most that a game takes, there may be more in the pocket.
            if stack < MOST_CHIPS and not self._has_bought(account, stack - account.won):
                raise PrialError(f"No top-up explains the {stack:,} chips of {account.name}.")
            account.won += (game.stacks[player] - stack) * game.is_over

    def finish(self) -> None:
        for account in self._accounts:
            name, net = account.name, account.stack - account.bought
            if not self._has_bought(account, account.bought):
                raise PrialError(f"The ledger was altered: {name} bought some other amount.")
            if net != account.won:
                raise PrialError(
                    f"The ledger was altered: the games give {name} a net of {account.won:+,},"
                    f" and it says {quote(net)}."
                )

    def _has_bought(self, account: Account, total: int) -> bool:
        """Notes what a seat must have bought by now, and says if it can have."""
        before, account.seen_buying = account.seen_buying, total
        odd = ANY_TOP_UPS if total % self._buy_in else WHOLE_BUY_INS
        self.format_needed = max(self.format_needed, CORRECTIONS if total < before else odd)
        return total >= self._buy_in and self.format_needed <= self._format
