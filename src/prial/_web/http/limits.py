"""How much the server takes, and how long it waits. docs/hosting.md states these."""

from collections.abc import Hashable
from dataclasses import dataclass
from time import monotonic
from typing import NamedTuple

from prial._web.http.errors import TooMany


class Rate(NamedTuple):
    burst: int
    per_second: float


@dataclass(frozen=True)
class Limits:
    message: int = 4096  # bytes
    head: int = 32_768  # bytes, of a request's address and headers
    history: int = 1_000_000  # bytes, of one opened in the viewer
    tables: int = 20_000
    tables_in_memory: int = 5_000
    connections: int = 10_000  # sockets and waiting requests
    connections_per_address: int = 2_500
    connections_per_seat: int = 8
    spectators: int = 100
    analyses: int = 16  # under way or waiting
    requests_per_seat: Rate = Rate(2_000, 200)
    requests_per_address: Rate = Rate(5_000, 200)  # those that show no seat
    tables_per_address: Rate = Rate(1_000, 0.1)
    changes_per_seat: Rate = Rate(100, 2)
    remarks_per_seat: Rate = Rate(10, 1)
    analyses_per_address: Rate = Rate(300, 5)
    pings: Rate = Rate(20, 1)  # on one socket


@dataclass(frozen=True)
class Timing:
    """In seconds."""

    pace: float = 1  # multiplies every pause that is only there to be watched
    linger: float = 7  # after a game's last card has been shown
    absence: float = 90  # without a connection or a request
    long_poll: float = 25
    greeting: float = 10  # for a new connection to say what it wants
    stuck_reader: float = 20
    idle: float = 600  # before an unwatched table leaves memory
    sweep: float = 30
    second: float = 1  # of the turn clock
    keep_played: float = 90 * 86_400
    keep_unplayed: float = 2 * 86_400


class Buckets:
    """A token bucket for each key. Full ones are forgotten, so memory follows recent use."""

    def __init__(self, rate: Rate, refusal: str) -> None:
        self._rate, self._refusal = rate, refusal
        self._full_at: dict[Hashable, float] = {}

    def take(self, key: Hashable) -> None:
        now, (burst, per_second) = monotonic(), self._rate
        full_at = max(self._full_at.get(key, now), now) + 1 / per_second
        if full_at - now > (burst + 1e-6) / per_second:
            raise TooMany(f"{self._refusal} Wait a moment, and try again.")
        self._full_at[key] = full_at

    def sweep(self) -> None:
        now = monotonic()
        self._full_at = {key: at for key, at in self._full_at.items() if at > now}


class Rates:
    def __init__(self, limits: Limits) -> None:
        self.seat = Buckets(limits.requests_per_seat, "This seat has sent too many requests.")
        self.address = Buckets(limits.requests_per_address, "Your address has sent too much.")
        self.tables = Buckets(limits.tables_per_address, "Your address has opened too many tables.")
        self.changes = Buckets(limits.changes_per_seat, "That is too many changes at once.")
        self.remarks = Buckets(limits.remarks_per_seat, "That is too many messages at once.")
        self.analyses = Buckets(limits.analyses_per_address, "You have asked the coach too much.")

    def sweep(self) -> None:
        for buckets in vars(self).values():
            buckets.sweep()
