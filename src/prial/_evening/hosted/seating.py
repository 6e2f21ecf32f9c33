"""Coming, going, sitting out and talking."""

from collections.abc import Mapping

from prial._bots import check_level
from prial._engine.setup import MOST_CHIPS, check_name, has_controls
from prial._errors import PrialError, quote, whole_number
from prial._evening.evening import check_buy_in
from prial._evening.hosted.controls import check_open, hand_over, set_game
from prial._evening.hosted.recipes import Called
from prial._evening.hosted.records import State
from prial._evening.hosted.secrets import hashed, new_shuffle_secret, new_token
from prial._evening.hosted.table import HostedTable
from prial._evening.refusals import Conflict
from prial._evening.seats import Seat, free_bot_names, likeness

MOST_SEATED, MOST_SEATS_EVER = 10, 200
LONGEST_NAME, LONGEST_REMARK = 32, 300


def open_table(
    name: str, game: Called | None, options: Mapping[str, object], chips: int
) -> tuple[HostedTable, str]:
    """A new table, and its host's token."""
    table = HostedTable(State(secret=new_shuffle_secret(), chips=check_buy_in(chips)))
    set_game(table, game, options)
    return table, join(table, name)[1]


def join(table: HostedTable, name: str) -> tuple[int, str]:
    if table.state.locked:
        raise Conflict("The host has locked this table. You can still watch.")
    token = new_token()
    return _seat(table, name, None, hashed(token)), token


def add_bot(table: HostedTable, level: str) -> int:
    name = next(free_bot_names(seat.name for seat in table.state.seats if not seat.left))
    return _seat(table, name, check_level(level), "")


def is_full(state: State) -> bool:
    seated = sum(not seat.left for seat in state.seats)
    return seated >= MOST_SEATED or len(state.seats) >= MOST_SEATS_EVER


def _seat(table: HostedTable, name: str, bot: str | None, token_hash: str) -> int:
    check_open(table)
    state = table.state
    if len(state.seats) >= MOST_SEATS_EVER:
        raise Conflict(f"This table has seated {MOST_SEATS_EVER} players in all. Open a new one.")
    if is_full(state):
        raise Conflict(f"This table is full, with {MOST_SEATED} seats taken. You can still watch.")
    name = _checked(name)
    if any(likeness(seat.name) == likeness(name) for seat in state.seats if not seat.left):
        raise PrialError(
            f"Someone here is called {quote(name)} already, so add an initial. If it is you, go"
            " back to the browser that you joined in, or open your personal link."
        )
    state.seats.append(Seat(name, bot, state.chips, state.chips, token_hash=token_hash))
    table.notice(f"{name}{f', a bot ({bot}),' if bot else ''} takes a seat.")
    return len(state.seats) - 1


def _checked(name: str) -> str:
    name = " ".join(name.split())
    if not likeness(name) or len(name) > LONGEST_NAME:
        raise PrialError(f"A name must have 1 to {LONGEST_NAME} characters, unlike {quote(name)}.")
    if likeness(name) == "you":
        raise PrialError("The table says 'you' to everyone, so pick another name.")
    return check_name(name)


def seat_of(table: HostedTable, token: str) -> int | None:
    wanted = hashed(token)
    return next((at for at, it in enumerate(table.state.seats) if it.token_hash == wanted), None)


def seated(table: HostedTable, number: int) -> Seat:
    check_open(table)
    seats = table.state.seats
    if not 0 <= number < len(seats) or seats[number].left:
        raise Conflict(f"Nobody is in seat {quote(number)}.")
    return seats[number]


def leave(table: HostedTable, number: int, removed: bool) -> None:
    """The seat stays in the ledger, and plays safe to the end of any game that it is in."""
    seat, state = seated(table, number), table.state
    seat.left, seat.token_hash = True, ""
    if state.takeover_by == number:
        state.takeover_by = None
    table.notice(f"{seat.name} {'is removed by the host' if removed else 'leaves'}.")
    people = [at for at, other in enumerate(state.seats) if other.is_person]
    if not people:
        if table.phase == "playing":
            table.call_off()
        table.close()
    elif number == state.host:
        hand_over(table, min(people, key=lambda at: state.seats[at].away))
    table.reconsider()


def sit_out(table: HostedTable, number: int) -> None:
    seat = seated(table, number)
    if not seat.sitting_out:
        seat.sitting_out = True
        table.notice(f"{seat.name} sits out.")
        table.reconsider()


def mark_away(table: HostedTable, number: int) -> None:
    seat = seated(table, number)
    if not seat.away:
        seat.away = True
        table.notice(f"{seat.name} is away, and is sat out.")
        table.reconsider()


def is_missed(table: HostedTable, number: int) -> bool:
    state, seat = table.state, table.state.seats[number]
    return (seat.away or number == state.absent_host) and not (state.closed or seat.left)


def come_back(table: HostedTable, number: int, sit_in: bool = False) -> None:
    seat = seated(table, number)
    was_willing = seat.is_willing
    seat.away, seat.missed, seat.sitting_out = False, 0, seat.sitting_out and not sit_in
    if seat.is_willing and not was_willing:
        table.notice(f"{seat.name} is back.")
    if table.state.absent_host == number:
        hand_over(table, number)


def top_up(table: HostedTable, number: int, chips: int | None = None) -> None:
    seated(table, number)
    table.top_up(number, None if chips is None else whole_number("A top-up", chips, 1, MOST_CHIPS))


def say(table: HostedTable, number: int, text: str) -> None:
    text = " ".join(text.split())
    if not 0 < len(text) <= LONGEST_REMARK:
        raise PrialError(f"A message must have 1 to {LONGEST_REMARK} characters.")
    if has_controls(text):
        raise PrialError("That message holds a control character.")
    table.notice(text, number)
