"""A whole game as one viewer saw it, in arrays: a row for each deal and for each action.

A row holds only what the rules could not have foretold: the action, and the cards seen and
comparisons made before the next row.
"""

from collections.abc import Iterable, Mapping

from prial._engine.events import Event, known
from prial.research._frame import Frame
from prial.research._tensor import Piece, Plan, Tensor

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


def write_past(
    plan: Plan, pieces: Mapping[str, Tensor], events: Iterable[Event], first: int
) -> None:
    """Fills the pieces, which must be zero. Seats count from `first`."""
    row, seen, seats = -1, 0, pieces["past_seats"].shape[1]
    for event in events:
        if event.seat is not None and event.kind in ("new-deal", "act"):
            row, seen = row + 1, 0
            pieces["past_seats"][row, (event.seat - first) % seats] = 1
        if event.kind == "act":
            pieces["past_verbs"][row, plan.verbs[event.what]] = 1
            pieces["past_sizes"][row] = event.amount or len(event.cards)
        for winner in event.winners:
            pieces["past_winners"][row, (winner - first) % seats] += 1
        for at, group in enumerate(event.groups):
            holder = event.seats[at] if event.seats else event.seat
            for card in known(group):
                if not pieces["past_cards"][cell := (row, plan.cards[card])]:
                    pieces["past_cards"][cell] = seen = seen + 1
                    if holder is not None:
                        pieces["past_holders"][cell] = 1 + (holder - first) % seats
