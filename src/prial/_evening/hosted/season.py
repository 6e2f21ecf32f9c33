"""A group's evenings, and the running totals."""

from collections.abc import Iterable
from datetime import datetime
from typing import Any, NamedTuple

from prial._evening.hosted.records import State
from prial._evening.hosted.secrets import evening_link
from prial._evening.ledger import spreadsheet


class Held(NamedTuple):
    """One evening."""

    began: datetime
    state: State


def summary(evening: Held, group_link: str) -> dict[str, Any]:
    state = evening.state
    return {
        "evening": state.evening,
        "table": evening_link(group_link, state.evening),
        "began": evening.began,
        "games": state.games,
        "closed": state.closed,
        "results": [
            {"seat": number, "net": seat.net, "total": seat.carried + seat.net}
            for number, seat in enumerate(state.seats)
            if seat.bought
        ],
    }


def as_csv(evenings: Iterable[Held]) -> str:
    """A row for each player at each evening that had a game."""
    rows = (
        [state.evening, began.isoformat(), at, it.name, it.bought, it.net, it.carried + it.net]
        for began, state in evenings
        for at, it in enumerate(state.seats)
        if it.bought and state.games
    )
    return spreadsheet(["evening", "began", "seat", "name", "bought", "net", "total"], rows)
