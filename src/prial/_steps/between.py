"""Betting against the pot that a third card will fall between two others."""

from collections.abc import Iterator, Mapping, Sequence
from math import ceil
from typing import ClassVar

from prial._cards import ACE, PIPS, Card, Cards
from prial._engine.bounds import Bounds, Field
from prial._engine.choices import Amount, Plain
from prial._engine.events import EVERYONE
from prial._engine.legal import LegalActions
from prial._engine.options import Option
from prial._engine.position import Act
from prial._engine.step import Pile, Section, Verb, Words
from prial._engine.table import Table
from prial._steps.options import SeveralDeals
from prial._words import count

BETWEEN, OUTSIDE, POST = "between", "outside", "post"
GAINS = {BETWEEN: 1, OUTSIDE: -1, POST: -2}  # for each chip that is bet
_CALLS = LegalActions("ace", [Plain("high"), Plain("low")])


def gap(posts: Cards, call: str) -> range:
    """The ranks between two cards. `call` is what was said of the first, if it is an ace."""
    low, high = sorted([1 if call == "low" else PIPS[posts[0]], PIPS[posts[1]]])
    return range(low + 1, high)


def falls(card: Card, posts: Cards, call: str) -> str:
    if PIPS[card] in (PIPS[posts[0]], PIPS[posts[1]]):
        return POST
    return BETWEEN if PIPS[card] in gap(posts, call) else OUTSIDE


class Between(SeveralDeals):
    pile = "turned"

    limit = Option(10, "The largest bet, or 0 for no limit but the pot.", minimum=0)
    max_deals = Option(20, SeveralDeals.max_deals.help, label=SeveralDeals.max_deals.label)

    verbs: ClassVar[Mapping[str, Verb]] = {
        "high": Verb("count the ace above the king", "call the ace high", "High"),
        "low": Verb("count the ace below the two", "call the ace low", "Low"),
        "pass": Verb("risk nothing on these two", badge="Passes"),
        "bet": Verb("on a card between these two", "bet {chips}"),
    }
    words: ClassVar[Words] = {
        ("announce", "no-chips"): "have no chips, and so no turn.",
        ("badge", "no-chips"): "No chips",
        ("announce", "low-ace"): "The first card is a low ace.",
        ("announce", "no-gap"): "No rank lies between them.",
        ("announce", BETWEEN): "land in between, for the bet back and as much again.",
        ("announce", OUTSIDE): "land outside, at a cost of {chips}.",
        ("announce", POST): "hit the post, which doubles the loss.",
        ("pay", POST): " more",
    }
    piles: ClassVar[Mapping[str, Pile]] = {pile: Pile("Turned up")}
    safe = ("pass", "low")

    def amounts(self, pot: int, stack: int) -> range:
        return range(1, min(pot, stack, self.limit or pot) + 1)

    def call(self, acts: Sequence[Act], seat: int) -> str:
        """What the seat whose turn it is has said of an ace, if anything."""
        return acts[-1][1] if acts and acts[-1][0] == seat else ""

    async def play(self, table: Table) -> None:
        for seat in table.order:
            if table.stacks[seat] <= 0:
                table.announce("no-chips", seat)
            else:
                await self._turn(table, seat)
            if not table.pot:
                return

    async def _turn(self, table: Table, seat: int) -> None:
        if table.piles.get(self.pile):
            table.clear(self.pile)
        first = self._turn_up(table, seat)
        call = (await table.ask(seat, _CALLS)).verb if PIPS[first] == ACE else ""
        posts = first, self._turn_up(table, seat)
        if call == "low":
            table.announce("low-ace")
        if not gap(posts, call):
            table.announce("no-gap")
            return
        choices = [Plain("pass"), Amount("bet", self.amounts(table.pot, table.stacks[seat]))]
        if bet := (await table.ask(seat, LegalActions("between", choices))).amount:
            table.pay(seat, bet)
            outcome = falls(self._turn_up(table, seat), posts, call)
            table.announce(outcome, seat, bet)
            if outcome == BETWEEN:
                table.award([seat], 2 * bet)
            elif outcome == POST:
                table.pay(seat, bet, POST)

    def _turn_up(self, table: Table, seat: int) -> Card:
        return table.lay(self.pile, 1, EVERYONE, (seat,))[0]

    def bounds(self, so_far: Bounds, field: Field) -> Bounds:
        """A bet is at most half of all the chips. Each player can add one more to them, as debt."""
        most = ceil(field.players * field.stack * 1.5 ** (field.players - 1) / 2)
        bet = min(most, self.limit or most)
        return so_far.plus(2 * field.players, field.stack + bet, bet=bet)

    def explain(self) -> Iterator[Section]:
        yield (
            "A turn",
            "In each deal every player with chips has a turn, and two cards are turned up for"
            " them. If the first is an ace, they call it high or low before the second comes. Any"
            " other ace is high. If no rank lies between the two, the turn ends.†",
        )
        most = f", your stack or the limit of {self.limit:,}†" if self.limit else " or your stack"
        yield (
            "Betting",
            f"You may pass, or bet no more than the pot{most}. A third card is then turned. If it"
            " lies between the two, you win as much as you bet from the pot. If it lies outside,"
            " the pot keeps your bet. If it has the rank of either, you have hit the post, and"
            " lose twice your bet.",
        )
        deals = count(self.max_deals, "deal")
        yield (
            "The end",
            f"The game ends as soon as the pot is empty. What is left after {deals} is divided.†",
        )
