"""Swapping cards with three on the table, until somebody knocks."""

from collections.abc import Iterator, Mapping
from typing import ClassVar

from prial._engine.bounds import Bounds, Field
from prial._engine.choices import Choice, Plain, Swap
from prial._engine.events import EVERYONE
from prial._engine.legal import LegalActions
from prial._engine.options import Option
from prial._engine.step import Pile, Section, Verb
from prial._engine.table import Table
from prial._steps.knocking import PASS, Knocking


class Swapping(Knocking):
    pile, laid = "table", 3

    swap_two = Option(True, "Two cards may be swapped, as well as one or three.")

    verbs: ClassVar[Mapping[str, Verb]] = {
        "swap": Verb("trade these with the table"),
        "knock": Verb("stop; others get one last turn"),
        "pass": PASS,
    }
    piles: ClassVar[Mapping[str, Pile]] = {pile: Pile("The table")}

    @property
    def sizes(self) -> tuple[int, ...]:
        return (1, 2, 3) if self.swap_two else (1, 3)

    async def play(self, table: Table) -> None:
        table.lay(self.pile, self.laid, EVERYONE)
        await self.turns_until_knock(table)

    async def turn(self, table: Table, seat: int, first: bool, last: bool) -> bool:
        choices: list[Choice] = [Swap(table.hands[seat], table.piles[self.pile], self.sizes)]
        choices += [Plain("pass")] if last else [] if first else [Plain("knock")]
        barred = {
            "knock": "somebody has knocked already" if last else "your first turn must be a swap",
            "pass": "until somebody knocks, you must swap or knock",
        }
        action = await table.ask(seat, LegalActions("swap", choices, barred))
        if action.groups:
            table.put(seat, self.pile, action.groups[0], EVERYONE)
            table.take(seat, self.pile, action.groups[1], EVERYONE)
        return action.verb == "knock"

    def bounds(self, so_far: Bounds, field: Field) -> Bounds:
        return so_far.plus(self.most_turns(field.players), named=2 * self.laid)

    def explain(self) -> Iterator[Section]:
        yield "", "Three cards go face up on the table."
        sizes = "one, two or three cards" if self.swap_two else "one card or three, never two,"
        yield (
            "Swapping",
            f"In turn, round and round, you must swap {sizes} with as many on the table, in full"
            " view. After your first turn† you may knock instead. Each other player then has one"
            f" more turn, to swap or pass. {self.explain_stop()}",
        )
