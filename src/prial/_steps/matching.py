"""The heart of Guts: the best hand in takes the pot, and the others match it."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import ClassVar

from prial._engine.bounds import Bounds, Field
from prial._engine.events import EVERYONE, SHARED
from prial._engine.options import Option
from prial._engine.step import Pile, Section, Step, Verb, Words
from prial._engine.table import Table
from prial._steps.declaring import Daring
from prial._steps.options import MAX_ROUNDS
from prial._words import chips, count

GHOST = "ghost"


class Ghost(Step):
    """A spare hand, which the winner of a later `Match` must beat."""

    ghost = Option(False, "A spare hand is dealt, and the winner must beat it.")
    conditions: Mapping[str, object] = {"ghost": True}

    piles: ClassVar[Mapping[str, Pile]] = {GHOST: Pile("The ghost")}

    def play(self, table: Table) -> None:
        table.lay(GHOST, self.hand_size)

    def explain(self) -> Iterator[Section]:
        yield "", "So is the ghost, which is nobody's hand."


class Match(Daring):
    all_out = Option(
        "weenie",
        "What happens if nobody is in. Under the Weenie rule, the best hand pays.",
        label="If all are out",
        choices={"weenie": "The best hand pays", "hold": "Declare again", "redeal": "Deal again"},
    )
    max_rounds = MAX_ROUNDS
    cap_wins = Option(
        False, "Winners take no more than a loser would pay, and the rest stays.", label="Cap wins"
    )

    words: ClassVar[Words] = {
        **Daring.words,
        ("announce", "ghost-beaten"): "The ghost is beaten.",
        ("announce", "ghost-unbeaten"): "Nobody beats the ghost.",
        ("pay", "match"): " to refill the pot",
        ("pay", "weenie"): " for staying out with the best hand",
    }

    @cached_property
    def has_ghost(self) -> bool:
        return any(isinstance(step, Ghost) for step in self.earlier)

    @cached_property
    def plays_on(self) -> bool:
        """Whether those who are in have more steps to play before they show."""
        return any(isinstance(step, MatchShowdown) for step in self.later)

    @property
    def rounds(self) -> int:
        return self.max_rounds if self.all_out == "hold" else 1

    def actions(self) -> Mapping[str, Verb]:
        if self.all_out != "weenie":
            return self.verbs
        return {
            **self.verbs,
            "out": self.verbs["out"]._replace(help="sit out; if all do, the best pays"),
        }

    async def play(self, table: Table) -> None:
        match, weenie = self.penalty(table.pot), self.all_out == "weenie"
        for _ in range(self.rounds):
            players_in = await self.declarations(table, match, match * weenie)
            if len(players_in) > 1 and self.plays_on:
                for seat in table.live():
                    table.become(seat, "playing" if seat in players_in else "folded")
                return
            if players_in:
                self.settle(table, players_in)
                return
            table.announce("all-out")
        for seat in self._winners(table, table.live()) if weenie else ():
            table.pay(seat, match, "weenie")
        table.decided = True

    def prize(self, pot: int) -> int:
        return self.penalty(pot) if self.cap_wins else pot

    def settle(self, table: Table, players_in: list[int]) -> None:
        match, winners = self.penalty(table.pot), self._winners(table, players_in)
        if winners:
            table.award(winners, self.prize(table.pot))
        for seat in players_in:
            if seat not in winners:
                table.pay(seat, match, "match")
        table.decided = True

    def _winners(self, table: Table, seats: Sequence[int]) -> list[int]:
        """The best hands of these, unless the ghost's is as good."""
        hands, ranking = table.held(seats), self.rules.ranking
        if len(seats) > 1 or self.has_ghost:
            table.show_all(seats)
        best = table.best(hands, ranking, EVERYONE)
        if not self.has_ghost:
            return best
        table.show_pile(GHOST)
        ghost = table.piles[GHOST] + table.piles.get(SHARED, ())
        beaten = ranking.score(hands[best[0]]) > ranking.score(ghost)
        table.announce("ghost-beaten" if beaten else "ghost-unbeaten")
        return best if beaten else []

    def bounds(self, so_far: Bounds, field: Field) -> Bounds:
        return so_far.plus(self.rounds * field.players, self.max_deals * self.cap * self.ante)

    def explain(self) -> Iterator[Section]:
        yield (
            "Declaring",
            (
                f"{self.explain_declaring()} The best hand that is in takes the pot, and tied"
                " hands divide it. Each other player who is in must match the pot: pay in what it"
                f" held, up to {chips(self.cap * self.ante)}.† That can leave you in debt.†"
            ),
        )
        if self.cap_wins:
            yield "", "The winners too take no more than that, and the rest stays in the pot."
        if self.has_ghost:
            yield (
                "The ghost",
                (
                    "A spare hand is dealt, and shown last. If the best player does not beat it,"
                    " nobody wins, and all who are in match the pot."
                ),
            )
        unless = ", unless it fails to beat the ghost" * self.has_ghost
        yield (
            "If all are out",
            {
                "weenie": f"All hands are shown, and the best must match the pot{unless}.",
                "hold": "Everyone declares again on the same cards, for up to"
                f" {count(self.max_rounds, 'round')} in all.†",
                "redeal": "The deal ends, and the pot stays.†",
            }[self.all_out],
        )
        if self.plays_on:
            yield "If two or more are in", "They alone play on."
        else:
            yield self.explain_end()

    def explain_end(self) -> Section:
        return "The end", f"Deals follow until the pot is empty. {self.explain_limit()}"


class MatchShowdown(Step):
    """Settles an earlier `Match`, once those who were in have played on."""

    words: ClassVar[Words] = {("standing", "folded"): "out"}

    @cached_property
    def match(self) -> Match:
        return next(step for step in self.earlier if isinstance(step, Match))

    def play(self, table: Table) -> None:
        self.match.settle(table, table.playing())

    def explain(self) -> Iterator[Section]:
        yield "", "Then they show."
        yield self.match.explain_end()
