"""Turns that go round until somebody knocks, and Rummy's turn of picking up and discarding."""

from collections.abc import Iterator, Mapping
from itertools import cycle, islice
from typing import ClassVar

from prial._engine.bounds import Bounds, Field
from prial._engine.choices import Pick, Plain
from prial._engine.events import EVERYONE
from prial._engine.legal import LegalActions
from prial._engine.step import Pile, Section, Step, Verb, Words
from prial._engine.table import Table
from prial._steps.options import LAST_ROUND, MAX_ROUNDS
from prial._words import count

_BARRED = dict.fromkeys(("discard", "knock"), "first draw a card, or take one") | {
    "pass": "nobody has knocked"
}
PICK_UP = LegalActions("pick-up", [Plain("draw"), Plain("take")], _BARRED)
LAST_PICK_UP = LegalActions("pick-up", [Plain("draw"), Plain("take"), Plain("pass")], _BARRED)
PASS = Verb("keep your hand as it is", badge="Passes")


class Knocking(Step):
    pile: ClassVar[str]  # where cards are taken from, and put
    max_rounds = MAX_ROUNDS

    words: ClassVar[Words] = LAST_ROUND
    safe = quiet = ("pass", "draw")

    def most_turns(self, players: int) -> int:
        return self.max_rounds * players + players - 1

    async def turn(self, table: Table, seat: int, first: bool, last: bool) -> bool:
        """One turn, which may be the player's first, or last after a knock. True is a knock."""
        raise NotImplementedError

    async def turns_until_knock(self, table: Table) -> None:
        seats = table.playing()
        for number, seat in enumerate(islice(cycle(seats), self.max_rounds * len(seats))):
            if await self.turn(table, seat, first=number < len(seats), last=False):
                for other in filter(seats.__contains__, table.starting_with(seat)[1:]):
                    await self.turn(table, other, first=False, last=True)
                return
        table.announce("last-round", amount=self.max_rounds)

    def explain_stop(self) -> str:
        return f"With no knock, play stops after {count(self.max_rounds, 'round')}.†"


class PickUp(Knocking):
    pile = "wastepile"

    verbs: ClassVar[Mapping[str, Verb]] = {
        "draw": Verb("pick up an unseen card", "draw {cards}"),
        "take": Verb("pick up the face-up card", "take {cards}"),
        "discard": Verb("throw this away, and play on"),
        "knock": Verb("discard; others get one last turn", "knock, discarding"),
        "pass": PASS,
    }
    piles: ClassVar[Mapping[str, Pile]] = {pile: Pile("Wastepile", top_only=True)}

    async def play(self, table: Table) -> None:
        table.lay(self.pile, 1, EVERYONE)
        await self.turns_until_knock(table)

    async def turn(self, table: Table, seat: int, first: bool, last: bool) -> bool:
        verb, taken = (await table.ask(seat, LAST_PICK_UP if last else PICK_UP)).verb, None
        if verb == "pass":
            return False
        if verb == "take":
            taken = table.piles[self.pile][-1]
            table.take(seat, self.pile, (taken,), EVERYONE)
        else:
            if not table.stock.left:
                table.reshuffle(self.pile, leaving=1)
            table.draw(seat, 1, 1 << seat)
        verbs = ["discard"] if last else ["discard", "knock"]
        choices = [Pick(verb, table.hands[seat], face_up=True, kept=taken) for verb in verbs]
        barred = {"knock": "somebody has knocked already"}
        action = await table.ask(seat, LegalActions("discard", choices, barred))
        table.put(seat, self.pile, action.groups[0], EVERYONE)
        return action.verb == "knock"

    def bounds(self, so_far: Bounds, field: Field) -> Bounds:
        return so_far.plus(2 * self.most_turns(field.players), named=1)

    def explain(self) -> Iterator[Section]:
        yield "", "A card is turned up to start the wastepile."
        yield (
            "A turn",
            "Draw from the stock, or take the top of the wastepile, and then discard face up. A"
            " card just taken cannot be thrown back.† When the stock is empty, the wastepile is"
            " shuffled into a new one, all but its top card.†",
        )
        yield (
            "Knocking",
            "You may knock as you discard. Each other player then has one more turn, and may pass"
            f" it. {self.explain_stop()}",
        )
