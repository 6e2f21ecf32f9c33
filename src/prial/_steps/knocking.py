"""Turns that go round until somebody knocks."""

from abc import abstractmethod
from itertools import cycle, islice

from prial._engine.bounds import Bounds
from prial._engine.rules import Rules
from prial._engine.table import Table
from prial._steps.common import max_rounds_option


class Knocking(Rules):
    max_rounds = max_rounds_option()

    def bounds(self, players: int, stack: int) -> Bounds:
        """Allows four decisions in a turn."""
        return super().bounds(players, stack).plus(4 * self.most_turns(players))

    def most_turns(self, players: int) -> int:
        return self.max_rounds * players + players - 1

    @abstractmethod
    async def turn(self, table: Table, seat: int, first: bool, last: bool) -> bool:
        """One turn, which may be the player's first, or last after a knock. True is a knock."""

    async def turns_until_knock(self, table: Table) -> None:
        players = len(table.order)
        for number, seat in enumerate(islice(cycle(table.order), self.max_rounds * players)):
            if await self.turn(table, seat, first=number < players, last=False):
                for other in table.starting_with(seat)[1:]:
                    await self.turn(table, other, first=False, last=True)
                return
        table.announce("last-round", amount=self.max_rounds)
