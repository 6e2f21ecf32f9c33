"""Who is up, who is down, and how to settle."""

import csv
import io
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Any

from prial._evening.evening import Evening
from prial._evening.games import Result
from prial._evening.seats import Seat
from prial._words import as_cell


def ledger(evening: Evening, results: Sequence[Result]) -> dict[str, Any]:
    """As it stood after the last finished game."""
    seats = [
        {
            "seat": number,
            "name": seat.name,
            "bought": seat.bought,
            "stack": max(seat.stack, 0),
            "debt": max(-seat.stack, 0),
            "net": seat.net,
            "left": seat.left,
        }
        for number, seat in enumerate(evening.seats)
    ]
    owed = [
        {"payer": payer, "payee": payee, "chips": chips}
        for payer, payee, chips in who_owes_whom([seat.net for seat in evening.seats])
    ]
    return {"seats": seats, "owed": owed, "games": [vars(result) for result in results]}


def who_owes_whom(nets: Sequence[int]) -> list[tuple[int, int, int]]:
    """The biggest loser pays the biggest winner, and so on: fewer payments than players."""
    left, payments = dict(enumerate(nets)), []
    while any(left.values()):
        payer, payee = min(left, key=left.__getitem__), max(left, key=left.__getitem__)
        chips = min(-left[payer], left[payee])
        payments.append((payer, payee, chips))
        left[payer] += chips
        left[payee] -= chips
    return payments


def as_csv(evening: Evening) -> str:
    columns = ["seat", "name", "bought", "stack", "debt", "net", "left"]
    seats = [seat for seat in ledger(evening, ())["seats"] if seat["bought"]]
    return spreadsheet(columns, ([seat[name] for name in columns] for seat in seats))


def spreadsheet(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    text = io.StringIO()
    cells = ([as_cell(it) if isinstance(it, str) else it for it in row] for row in rows)
    csv.writer(text).writerows(chain([columns], cells))
    return "\ufeff" + text.getvalue()  # without the mark, Excel misreads accents


def standings(evening: Evening) -> list[Seat]:
    return sorted(evening.seats, key=lambda seat: -seat.net)
