"""Whose seat a token opens, and from which game on it may see that seat's cards."""

from typing import NamedTuple

from prial._evening.hosted.records import State
from prial._evening.hosted.secrets import hashed


class Holder(NamedTuple):
    seat: int | None = None  # None is a spectator
    token_hash: str = ""
    evening: int = 1  # of the table at which it is shown
    since: tuple[int, int] = (0, 0)

    def seat_in(self, game: int) -> int | None:
        """For a game from before the token had the seat, it is a spectator's."""
        return self.seat if (self.evening, game) >= self.since else None


def seat_of(state: State, token: str) -> int | None:
    """It may be one that has left."""
    wanted = hashed(token)
    return next((at for at, it in enumerate(state.seats) if it.token_hash == wanted), None)


def holder_at(state: State, number: int) -> Holder:
    seat = state.seats[number]
    return Holder(number, seat.token_hash, state.evening, seat.since)


def holder_of(state: State, token: str, latest: State | None = None) -> Holder | None:
    """A group's past evening goes by its `latest`, so that a claim settles all of them at once."""
    latest = latest or state
    if (number := seat_of(latest, token)) is None:
        return None
    if number >= len(state.seats):  # a member who joined later
        return Holder()
    holder = holder_at(latest, number)._replace(evening=state.evening)
    return holder if is_past(state) or not state.seats[number].left else None


def is_past(state: State) -> bool:
    return bool(state.group and state.closed)


def still_holds(state: State, holder: Holder) -> bool:
    if holder.seat is None:
        return True
    seat = state.seats[holder.seat]
    return is_past(state) or (seat.token_hash == holder.token_hash and not seat.left)


def reissue(state: State, number: int, token_hash: str) -> None:
    """Gives a token the seat's name and chips, but none of its cards so far, and no rights."""
    seat = state.seats[number]
    seat.token_hash, seat.since = token_hash, (state.evening, state.games + 1)
    if state.absent_host == number:
        state.absent_host = None
    if state.takeover_by == number:
        state.takeover_by = None
