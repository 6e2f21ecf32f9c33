"""The dealer banks, and turns cards that are paid for by their ranks."""

from collections.abc import Iterator, Mapping
from typing import ClassVar

from prial._cards import PIPS
from prial._engine.bounds import Bounds, Field
from prial._engine.events import EVERYONE, FACE_UP
from prial._engine.options import Option
from prial._engine.step import Pile, Section, Step, Words
from prial._engine.table import Table
from prial._steps.dealing import Up
from prial._words import all_of, cards

SCALES = {"steps": (1, 2, 3, 4, 5), "doubling": (1, 2, 4, 8, 16)}


class UpToPunters(Up):
    """The dealer gets none."""

    def play(self, table: Table) -> None:
        table.deal(self.dealt, FACE_UP, table.order[:-1])

    def explain(self) -> Iterator[Section]:
        dealt = f"The dealer banks, and deals the others {cards(self.dealt)} each, face up."
        yield "The deal", f"There is no ante, and nothing to decide. {dealt}"


class Banking(Step):
    pile: ClassVar[str]
    dealer_pays: ClassVar[bool]
    scale = Option(
        "steps",
        "What the five cards are each worth.",
        label="Payments",
        choices={"steps": "1-2-3-4-5", "doubling": "1-2-4-8-16"},
    )

    def play(self, table: Table) -> None:
        *players, banker = table.order
        for step in SCALES[self.scale]:
            (turned,) = table.lay(self.pile, 1, EVERYONE)
            for seat in players:
                if held := [PIPS[card] for card in table.hands[seat]].count(PIPS[turned]):
                    payer, payee = (banker, seat) if self.dealer_pays else (seat, banker)
                    table.pay_player(payer, payee, held * step, self.pile)

    def bounds(self, so_far: Bounds, field: Field) -> Bounds:
        return so_far.plus(loss=3 * sum(SCALES[self.scale]))  # the rest of each card's rank


class Put(Banking):
    pile, dealer_pays = "put", False
    piles: ClassVar[Mapping[str, Pile]] = {pile: Pile("Put")}
    words: ClassVar[Words] = {("lay", pile): "The dealer is paid for "}

    def explain(self) -> Iterator[Section]:
        yield (
            "Put",
            "The dealer turns five cards, one at a time. You pay the dealer for each card that you"
            f" hold of the rank turned: {all_of(SCALES[self.scale])} chips, in that order.",
        )


class Take(Banking):
    pile, dealer_pays = "take", True
    piles: ClassVar[Mapping[str, Pile]] = {pile: Pile("Take")}
    words: ClassVar[Words] = {("lay", pile): "The dealer pays out for "}

    def explain(self) -> Iterator[Section]:
        yield "Take", "The dealer turns five more, and pays out in the same way."
