"""Knock Poker."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import ClassVar

from prial._engine.bounds import Bounds
from prial._engine.choices import Pick, Plain
from prial._engine.legal import LegalActions
from prial._engine.options import Option
from prial._engine.rules import Section, register
from prial._engine.table import EVERYONE, TO_HOLDER, Table
from prial._rankings.base import Ranking
from prial._rankings.poker import POKER
from prial._steps.common import PARLETT, Anted
from prial._steps.knocking import Knocking
from prial._words import chips, count

_BARRED = dict.fromkeys(("discard", "knock"), "first draw a card, or take one") | {
    "pass": "nobody has knocked"
}
PICK_UP = LegalActions("pick-up", [Plain("draw"), Plain("take")], _BARRED)
LAST_PICK_UP = LegalActions("pick-up", [Plain("draw"), Plain("take"), Plain("pass")], _BARRED)


@register
class KnockPoker(Knocking, Anted):
    id, name = "knock-poker", "Knock Poker"
    family = "The poker games"
    summary = "Draw and discard as in Rummy, and knock when your poker hand will do."
    in_brief = (
        "On your turn, take a card from the stock or the wastepile, and throw one away. When you"
        " like your poker hand, knock. Everyone else has one more turn, and the best hand takes"
        " the pot."
    )
    source = PARLETT
    players = range(2, 9)

    ante_by = Option("dealer", "Who pays the ante.", choices=("dealer", "all"))

    verbs: ClassVar[Mapping[str, str]] = {
        "draw": "pick up from the stock",
        "take": "pick up from the wastepile",
        "discard": "put a card on the wastepile",
        "knock": "discard, and give the others one more turn",
        "pass": "keep your hand",
    }

    @cached_property
    def rankings(self) -> Mapping[str, Ranking]:
        return {"hand": POKER}

    def bounds(self, players: int, stack: int) -> Bounds:
        return Bounds(2 * self.most_turns(players), self.ante, named=1)

    async def play(self, table: Table) -> None:
        table.ante(self.ante, [table.dealer] if self.ante_by == "dealer" else table.order)
        table.deal(5, TO_HOLDER)
        table.lay("wastepile", 1, EVERYONE)
        await self.turns_until_knock(table)
        table.show_all(table.order)
        table.award(table.best(table.held(table.order), self.ranking, EVERYONE), table.pot)

    async def turn(self, table: Table, seat: int, first: bool, last: bool) -> bool:
        verb, taken = (await table.ask(seat, LAST_PICK_UP if last else PICK_UP)).verb, None
        if verb == "pass":
            return False
        if verb == "take":
            taken = table.piles["wastepile"][-1]
            table.take(seat, "wastepile", (taken,))
        else:
            if not table.stock.left:
                table.reshuffle("wastepile", leaving=1)
            table.draw(seat, 1, 1 << seat)
        verbs = ["discard"] if last else ["discard", "knock"]
        choices = [Pick(verb, table.hands[seat], face_up=True, kept=taken) for verb in verbs]
        barred = {"knock": "somebody has knocked already"}
        action = await table.ask(seat, LegalActions("discard", choices, barred))
        table.put(seat, "wastepile", action.groups[0], EVERYONE)
        return action.verb == "knock"

    def explain(self) -> Iterator[Section]:
        who = "The dealer alone" if self.ante_by == "dealer" else "Everyone"
        yield (
            "The deal",
            (
                f"{who} antes {chips(self.ante)}. Each player is dealt five cards, and one is"
                " turned up to start the wastepile."
            ),
        )
        yield (
            "A turn",
            (
                "Draw from the stock, or take the top of the wastepile, and then discard face up. A"
                " card just taken cannot be thrown back.† When the stock is empty, the wastepile is"
                " shuffled into a new one, all but its top card.†"
            ),
        )
        yield (
            "Knocking",
            (
                "You may knock as you discard. Each other player then has one more turn, and may"
                f" pass it. With no knock, play stops after {count(self.max_rounds, 'round')}.†"
                " All hands are shown, and the best wins the pot."
            ),
        )
