"""The heart of Guts: the best hand in takes the pot, and the others match it."""

from collections.abc import Iterator, Sequence

from prial._engine.bounds import Bounds
from prial._engine.options import Option
from prial._engine.rules import Section
from prial._engine.table import EVERYONE, TO_HOLDER, Table
from prial._steps.common import max_rounds_option
from prial._steps.declaring import Declaring
from prial._words import chips, count


class Matching(Declaring):
    all_out = Option(
        "weenie",
        "If all are out: the best hand pays (weenie), all declare again (hold), or redeal.",
        choices=("weenie", "hold", "redeal"),
    )
    ghost = Option(False, "A spare hand is dealt, and the winner must beat it.")
    max_rounds = max_rounds_option()

    def bounds(self, players: int, stack: int) -> Bounds:
        return super().bounds(players, stack).plus(self.max_rounds * players)

    def matching_bounds(self, players: int) -> Bounds:
        """The bounds of the ante, and of declaring and matching once in each deal."""
        rounds = self.max_rounds if self.all_out == "hold" else 1
        return Bounds(rounds * players, self.ante * (1 + self.max_deals * self.cap))

    def deal(self, table: Table, cards: int) -> None:
        if table.number == 1:
            table.ante(self.ante)
        table.deal(cards, TO_HOLDER)
        if self.ghost:
            table.lay("ghost", cards)

    async def declare_and_match(self, table: Table) -> None:
        match, weenie = self.penalty(table.pot), self.all_out == "weenie"
        for _ in range(self.max_rounds if self.all_out == "hold" else 1):
            if players_in := await self.declarations(table, out_risk=match * weenie):
                winners = self._winners(table, players_in)
                if winners:
                    table.award(winners, table.pot)
                for seat in players_in:
                    if seat not in winners:
                        table.pay(seat, match, "match")
                return
            table.announce("all-out")
        for seat in self._winners(table, table.order) if weenie else ():
            table.pay(seat, match, "weenie")

    def _winners(self, table: Table, seats: Sequence[int]) -> list[int]:
        """The best hands of these, unless the ghost's is as good."""
        if len(seats) > 1 or self.ghost:
            table.show_all(seats)
        best = table.best(table.held(seats), self.ranking, EVERYONE)
        if not self.ghost:
            return best
        table.show_pile("ghost")
        beaten = self.ranking.score(table.hands[best[0]]) > self.ranking.score(table.piles["ghost"])
        table.announce("ghost-beaten" if beaten else "ghost-unbeaten")
        return best if beaten else []

    def explain_matching(self) -> Iterator[Section]:
        yield (
            "Declaring",
            (
                f"{self.explain_declaring()} The best hand that is in takes the pot, and tied"
                " hands divide it. Each other player who is in must match the pot: pay in what it"
                f" held, up to {chips(self.cap * self.ante)}.† That can leave you in debt.†"
            ),
        )
        if self.ghost:
            yield (
                "The ghost",
                (
                    "A spare hand is dealt, and shown last. If the best player does not beat it,"
                    " nobody wins, and all who are in match the pot."
                ),
            )
        unless = ", unless it fails to beat the ghost" * self.ghost
        yield (
            "If all are out",
            {
                "weenie": f"All hands are shown, and the best must match the pot{unless}.",
                "hold": "Everyone declares again on the same cards, for up to"
                f" {count(self.max_rounds, 'round')} in all.†",
                "redeal": "The deal ends, and the pot stays.†",
            }[self.all_out],
        )
        yield (
            "The end",
            (f"Deals follow, with no new ante, until the pot is empty. {self.explain_limit()}"),
        )
