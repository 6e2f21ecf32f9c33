"""Brag's own betting: no checking and no equalising, until one bettor is left."""

from abc import abstractmethod
from collections.abc import Mapping
from typing import ClassVar

from prial._engine.bounds import Bounds
from prial._engine.choices import Choice, Plain
from prial._engine.legal import LegalActions
from prial._engine.rules import Section
from prial._engine.table import EVERYONE, NOBODY, Table
from prial._steps.common import Anted, BragHands

UNDER = "under-stock"


def vying_choices(
    blind: bool, price: int, stack: int, bets: list[Choice], barred: dict[str, str]
) -> LegalActions:
    """Adds looking, folding and covering to the bets that a game offers."""
    choices: list[Choice] = [Plain("look")] if blind else []
    choices += [Plain("fold"), *bets, *[Plain("cover", stack)] * (stack < price)]
    return LegalActions(
        "vie",
        choices,
        {
            "look": "you have looked already",
            "bet": f"the price is {price}, which is more than you have",
            "cover": "that is only for a player who cannot pay the price",
            "check": "every turn in this game costs chips",
            "call": "in this game you bet the price to stay in",
            "raise": "in this game you raise by betting more than the price",
            **barred,
        },
    )


class Vying(BragHands, Anted):
    pot_name = "kitty"
    seeing_costs: ClassVar[int]  # as a multiple of the price
    jumps: ClassVar[bool]  # whether a raise may more than double the price
    verbs: ClassVar[Mapping[str, str]] = {
        "look": "pick up your cards, and pay full price from now on",
        "fold": "give up the hand",
        "cover": "put in all you have, and play for the kitty so far",
    }

    @abstractmethod
    def offer(self, table: Table, seat: int, bettors: list[int], opened: bool) -> LegalActions:
        """The choices of `bettors[0]`, which is `seat`. `opened` says whether anyone has bet."""

    @abstractmethod
    def prices(self, stake: int, blind: bool, stack: int) -> tuple[int, int]:
        """The price, and the largest bet."""

    @property
    @abstractmethod
    def first_stake(self) -> int: ...

    @property
    @abstractmethod
    def top_price(self) -> int:
        """The highest that a seen player's price can go, or 0 if it has no limit."""

    @abstractmethod
    def stake_after(self, bet: int, blind: bool) -> int: ...

    def bounds(self, players: int, stack: int) -> Bounds:
        rest = super().bounds(players, stack)
        vying = self.vying_bounds(players, stack + (players - 1) * rest.loss)
        return rest.plus(vying.decisions)._replace(bet=vying.bet, stake=vying.stake)

    def vying_bounds(self, players: int, stack: int) -> Bounds:
        """A player looks once and leaves once. Every other decision costs someone a chip."""
        bet = min(stack, self.top_price or stack)
        return Bounds(players * (stack + 2), stack, bet, stake=max(self.first_stake, 2 * bet))

    async def look(self, table: Table, seat: int) -> None:
        table.blind[seat] = False
        table.show(seat, 1 << seat, table.hands[seat])

    async def challenge(self, table: Table, bettors: list[int], verb: str) -> None:
        """The first bettor has paid to compare hands with the last."""
        winner = self.compare(table, bettors[0], bettors[-1])
        loser = bettors[0] + bettors[-1] - winner
        table.status[loser] = "beaten"
        bettors.remove(loser)

    def fold(self, table: Table, seat: int) -> None:
        table.status[seat] = "folded"
        table.put(seat, UNDER, table.hands[seat], NOBODY if table.blind[seat] else 1 << seat)

    def compare(self, table: Table, challenger: int, holder: int) -> int:
        """Shows two hands, and returns the better. The challenger loses a tie."""
        hands = table.held((holder, challenger))
        for seat, hand in hands.items():
            table.show(seat, EVERYONE, hand)
        return table.best(hands, self.ranking, EVERYONE, tie_to=holder)[0]

    async def vie(self, table: Table) -> None:
        bettors, opened = list(table.order), False  # from whoever is to act
        while len(bettors) > 1:
            seat = bettors[0]
            legal = self.offer(table, seat, bettors, opened)
            action = await table.ask(seat, legal)
            verb = action._verb
            if verb == "look":
                await self.look(table, seat)
            elif verb == "fold":
                self.fold(table, bettors.pop(0))
            elif bet := action._amount:
                table.pay(seat, bet)
                table.stake, opened = self.stake_after(bet, table.blind[seat]), True
                bettors.append(bettors.pop(0))
            elif verb == "cover":
                table.pay(seat, table.stacks[seat])
                table.set_aside.append(("covered-kitty", table.open_pot(), seat))
                table.status[bettors.pop(0)] = "covered"
            else:
                table.pay(seat, legal.cost(action))
                await self.challenge(table, bettors, verb)
        self._settle(table, bettors[0])

    def _settle(self, table: Table, winner: int) -> None:
        table.award([winner], table.open_pot(), "kitty")
        while table.set_aside:
            name, chips, coverer = table.set_aside.pop()
            assert coverer is not None
            winner = self.compare(table, coverer, winner)
            table.award([winner], chips, name)

    def explain_covering(self) -> Section:
        return "Covering", (
            "If you cannot pay the price you may cover: put in what you have,† and that kitty is"
            " closed while the others start a new one. The last bettor left wins the open kitty,"
            " and then meets each coverer, latest first, for the kitty that they covered. A"
            " coverer loses a tie,† and the better hand goes on to meet the next."
        )
