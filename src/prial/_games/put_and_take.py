"""Put and Take."""

from collections.abc import Iterator

from prial._cards import PIPS
from prial._engine.options import Option
from prial._engine.rules import Rules, Section, register
from prial._engine.table import EVERYONE, FACE_UP, Table
from prial._steps.common import PARLETT
from prial._words import all_of

SCALES = {"steps": (1, 2, 3, 4, 5), "doubling": (1, 2, 4, 8, 16)}


@register
class PutAndTake(Rules):
    id, name = "put-and-take", "Put and Take"
    family = "The poker games"
    summary = "Pure luck: pay the dealer for five turned cards, and be paid for five more."
    in_brief = (
        "You get five cards face up, and have nothing to decide. The dealer turns five cards,"
        " and you pay for each rank that you hold. Then five more are turned, and the dealer pays"
        " you."
    )
    source = PARLETT
    players = range(2, 10)

    scale = Option("steps", "The five payments: 1-2-3-4-5, or 1-2-4-8-16.", choices=[*SCALES])

    async def play(self, table: Table) -> None:
        *players, banker = table.order
        table.deal(5, FACE_UP, players)
        for pile in "put", "take":
            for step in SCALES[self.scale]:
                (turned,) = table.lay(pile, 1, EVERYONE)
                for seat in players:
                    if held := [PIPS[card] for card in table.hands[seat]].count(PIPS[turned]):
                        payer, payee = (seat, banker) if pile == "put" else (banker, seat)
                        table.pay_player(payer, payee, held * step, pile)

    def explain(self) -> Iterator[Section]:
        yield (
            "The deal",
            (
                "There is no ante, and nothing to decide. The dealer banks, and deals the others"
                " five cards each, face up."
            ),
        )
        yield (
            "Put",
            (
                "The dealer turns five cards, one at a time. You pay the dealer for each card"
                f" that you hold of the rank turned: {all_of(SCALES[self.scale])} chips, in that"
                " order."
            ),
        )
        yield "Take", "The dealer turns five more, and pays out in the same way."
