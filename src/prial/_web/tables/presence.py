"""Who is connected to a table, and when each seat was last heard from. None of it is stored."""

from collections import Counter
from math import inf

from prial._web.clock import Clock


class Presence:
    """A seat of None stands for all the spectators."""

    def __init__(self, clock: Clock, absence: float) -> None:
        self._clock, self._absence = clock, absence
        self.connected: Counter[int | None] = Counter()
        self.pages: Counter[int | None] = Counter()  # those connections that are browsers
        self.ready: set[int] = set()  # for the next game
        self._opened = self.last_seen = clock.now()  # of anyone
        self._seen: dict[int | None, float] = {}
        self._acted: dict[int, float] = {}
        self._gone: set[int | None] = set()  # whose page has closed

    def see(self, seat: int | None) -> None:
        self._seen[seat] = self.last_seen = self._clock.now()
        self._gone.discard(seat)

    def see_acting(self, seat: int) -> None:
        self._acted[seat] = self._clock.now()

    def connect(self, seat: int | None, page: bool) -> None:
        self.connected[seat] += 1
        self.pages[seat] += page

    def disconnect(self, seat: int | None, page: bool) -> None:
        self.see(seat)
        self.connected[seat] -= 1
        self.pages[seat] -= page
        if page:
            self._gone.add(seat)

    def is_here(self, seat: int | None) -> bool:
        """A page is here while it is connected, and a script for a while after each request."""
        if self.connected[seat]:
            return True
        heard_of = seat is not None and seat in self._seen and seat not in self._gone
        return heard_of and not self.is_absent(seat)

    def is_attended(self, besides: int = -1) -> bool:
        return any(seat != besides and self.is_here(seat) for seat in self._seen)

    def absent_from(self, seat: int | None) -> float:
        """Whoever has gone has a while to come back, and has it afresh after a restart or sleep."""
        last = self._clock.now() if self.connected[seat] else self._seen.get(seat, self._opened)
        return max(last, self._clock.awake_since()) + self._absence

    def is_absent(self, seat: int | None) -> bool:
        return not self.connected[seat] and self.absent_from(seat) <= self._clock.now()

    def idle_from(self, seat: int) -> float:
        """When the seat will have done nothing for as long as an absence takes."""
        return self._acted.get(seat, -inf) + self._absence
