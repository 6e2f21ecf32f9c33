"""How much the server takes, and how long it waits. docs/hosting.md states these."""

from collections import Counter
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import NamedTuple

from prial._evening.refusals import TooMany
from prial._web.clock import Clock


class Rate(NamedTuple):
    burst: int
    per_second: float


@dataclass(frozen=True)
class Limits:
    message: int = 4096  # bytes
    with_recipe: int = 24_000  # bytes: JSON may take six for each of a recipe's 3,000
    head: int = 32_768  # bytes, of a request's address and headers
    history: int = 1_000_000  # bytes, of one opened in the viewer
    tables: int = 20_000
    tables_in_memory: int = 5_000
    open_connections: int = 20_000  # of any kind, which Uvicorn counts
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
    drafts_per_address: Rate = Rate(500, 20)  # games that are judged as they are made
    claims_per_address: Rate = Rate(10, 1 / 60)  # at one table
    claims_per_table: Rate = Rate(30, 1 / 20)
    pings: Rate = Rate(20, 1)  # on one socket


@dataclass(frozen=True)
class Timing:
    """In seconds."""

    pace: float = 1  # multiplies every pause that is only there to be watched
    linger: float = 12  # after a game's last card has been shown
    absence: float = 90  # without a connection or a request
    takeover: float = 30  # for the host to answer someone who asks for the controls
    long_poll: float = 25
    between_polls: float = 5  # for which a page that polls still counts as connected
    greeting: float = 10  # for a request's body, or a socket's first message
    stuck_reader: float = 20
    idle: float = 600  # before an unwatched table leaves memory
    sweep: float = 30
    keep_played: float = 90 * 86_400
    keep_unplayed: float = 2 * 86_400
    keep_group: float = 366 * 86_400
    overnight: float = 12 * 3600  # untouched, before a group's evening counts as over


class Buckets:
    """A token bucket for each key. Full ones are forgotten, so memory follows recent use."""

    def __init__(self, rate: Rate, clock: Clock, refusal: str) -> None:
        self._rate, self._clock, self._refusal = rate, clock, refusal
        self._full_at: dict[Hashable, float] = {}

    def take(self, key: Hashable) -> None:
        now, (burst, per_second) = self._clock.now(), self._rate
        full_at = max(self._full_at.get(key, now), now) + 1 / per_second
        if full_at - now > (burst + 1e-6) / per_second:
            raise TooMany(f"{self._refusal} Wait a moment, and try again.")
        self._full_at[key] = full_at

    def sweep(self) -> None:
        now = self._clock.now()
        self._full_at = {key: at for key, at in self._full_at.items() if at > now}


class Rates:
    def __init__(self, limits: Limits, clock: Clock) -> None:
        def rate(allowed: Rate, refusal: str) -> Buckets:
            return Buckets(allowed, clock, refusal)

        self.seat = rate(limits.requests_per_seat, "This seat has sent too many requests.")
        self.address = rate(limits.requests_per_address, "Your address has sent too much.")
        self.tables = rate(limits.tables_per_address, "Your address has opened too many tables.")
        self.changes = rate(limits.changes_per_seat, "That is too many changes at once.")
        self.remarks = rate(limits.remarks_per_seat, "That is too many messages at once.")
        self.analyses = rate(limits.analyses_per_address, "You have asked the coach too much.")
        self.drafts = rate(limits.drafts_per_address, "That is too many changes to a game at once.")
        self.claims = rate(limits.claims_per_address, "You have made too many claims.")
        self.claims_at_a_table = rate(
            limits.claims_per_table, "This table has had too many claims."
        )

    def sweep(self) -> None:
        for buckets in vars(self).values():
            buckets.sweep()


class Connections:
    """Counts sockets, and requests that wait, by the address of the visitor behind any proxy."""

    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._by_address: Counter[str] = Counter()
        self._in_all = 0

    @contextmanager
    def one_from(self, address: str) -> Iterator[None]:
        if self._in_all >= self._limits.connections:
            raise TooMany("This server has all the connections that it can hold.")
        if self._by_address[address] >= self._limits.connections_per_address:
            raise TooMany("Your address has too many connections open.")
        self._by_address[address] += 1
        self._in_all += 1
        try:
            yield
        finally:
            self._in_all -= 1
            self._by_address[address] -= 1
            if not self._by_address[address]:
                del self._by_address[address]

    def check_room(self, seat: int | None, connected: Counter[int | None]) -> None:
        """For one more, at a table that has these."""
        limits = self._limits
        if seat is None and connected[seat] >= limits.spectators:
            raise TooMany(f"This table has {limits.spectators} spectators, which is its limit.")
        if seat is not None and connected[seat] >= limits.connections_per_seat:
            raise TooMany("This seat is open in too many places. Close a tab.")
