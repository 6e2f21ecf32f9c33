"""The discards, and making a new stock of them when the old one is empty."""

from prial._engine.rules import Rules
from prial._engine.table import Table
from prial._steps.wagering import Wagering

DISCARDS = "discards"


def gather_folded_hands(table: Table, rules: Rules) -> None:
    """In a game with no betting, those who have left only said out, and keep their cards."""
    for seat in table.order if rules.step_of(Wagering) else ():
        if table.status[seat] == "folded" and table.hands[seat]:
            table.put(seat, DISCARDS, table.hands[seat], 1 << seat)


def make_sure_of_a_card(table: Table, rules: Rules) -> None:
    if not table.stock.left:
        gather_folded_hands(table, rules)
        table.reshuffle(DISCARDS)
