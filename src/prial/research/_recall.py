"""A whole game as one viewer saw it, in arrays: a row for each deal and for each action.

A row holds only what the rules could not have foretold: the action, and the cards seen and
comparisons made before the next row.
"""

from collections.abc import Iterable

from prial._engine.events import Event, known
from prial.research._frame import Frame
from prial.research._tensor import Piece, Plan

LARGEST = 100_000  # numbers in an information state's tensor


def recall_plan(frame: Frame) -> Plan | None:
    """An observation followed by the whole past, if that is not too large."""
    bounds, seats, cards = frame.bounds, frame.players, len(frame.rules.pack)
    rows = frame.rules.deal_limit * (bounds.decisions + 1)
    past = {
        "past_seats": Piece((rows, seats)),
        "past_verbs": Piece((rows, len(frame.actions.verbs))),
        "past_sizes": Piece((rows,)),
        "past_cards": Piece((rows, cards)),
        "past_holders": Piece((rows, cards)),
        "past_winners": Piece((rows, seats)),
    }
    plan = Plan(frame, past)
    return plan if plan.size <= LARGEST else None


def past_cells(plan: Plan, events: Iterable[Event], first: int) -> dict[int, float]:
    """Those that are not zero, by their place in the whole tensor. Seats count from `first`."""
    cells: dict[int, float] = {}
    row, seen, seats, start = -1, 0, plan.seats, plan.start
    for event in events:
        if event.seat is not None and event.kind in ("new-deal", "act"):
            row, seen = row + 1, 0
            cells[start["past_seats"] + row * seats + (event.seat - first) % seats] = 1.0
        if event.kind == "act":
            cells[start["past_verbs"] + row * len(plan.verbs) + plan.verbs[event.what]] = 1.0
            cells[start["past_sizes"] + row] = float(event.amount or len(event.cards))
        for winner in event.winners:
            cell = start["past_winners"] + row * seats + (winner - first) % seats
            cells[cell] = cells.get(cell, 0.0) + 1
        for at, group in enumerate(event.groups):
            holder = event.seats[at] if event.seats else event.seat
            for card in known(group):
                cell = row * len(plan.cards) + plan.cards[card]
                if start["past_cards"] + cell not in cells:
                    cells[start["past_cards"] + cell] = float(seen := seen + 1)
                    if holder is not None:
                        cells[start["past_holders"] + cell] = 1.0 + (holder - first) % seats
    return cells
