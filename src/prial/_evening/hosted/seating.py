"""Coming, going, sitting out and talking."""

from collections.abc import Mapping, Sequence

from prial._bots import LEVELS, check_level
from prial._engine.setup import check_name, has_controls
from prial._errors import PrialError, quote
from prial._evening.evening import check_buy_in
from prial._evening.hosted import menu
from prial._evening.hosted.controls import check_open, hand_over
from prial._evening.hosted.holders import reissue, seat_of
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
    for notice in menu.change(table.state, {"game": game, "options": options}):
        table.notice(notice)
    return table, join(table, name)[1]


def join(table: HostedTable, name: str, token: str | None = None) -> tuple[int, str]:
    """A token that the table knows goes back to its own seat, whatever the name."""
    check_open(table)
    state, token = table.state, token or new_token()
    own = seat_of(state, token)
    if own is not None and not state.seats[own].left:
        return own, token
    if state.locked:
        raise Conflict("The host has locked this table. You can still watch.")
    if own is None:
        return _seat(table, _checked(name), None, hashed(token)), token
    sit_again(table, own)
    return own, token


def add_bot(table: HostedTable, level: str, levels: Sequence[str] = LEVELS) -> int:
    check_open(table)
    taken = (seat.name for seat in table.state.seats if not (seat.bot and seat.left))
    return _seat(table, next(free_bot_names(taken)), check_level(level, levels), "")


def is_full(state: State) -> bool:
    return sum(not seat.left for seat in state.seats) >= MOST_SEATED


def _check_room(state: State) -> None:
    if is_full(state):
        raise Conflict(f"This table is full, with {MOST_SEATED} seats taken. You can still watch.")


def _seat(table: HostedTable, name: str, bot: str | None, token_hash: str) -> int:
    """A name that has left gets its line in the ledger back."""
    state, number = table.state, None
    _check_room(state)
    for at, seat in enumerate(state.seats):
        if likeness(seat.name) != likeness(name):
            continue
        if not seat.left or (state.group and seat.token_hash):
            raise PrialError(
                f"Someone here is called {quote(name)} already, so add an initial. If it is you,"
                " say that you are already playing."
            )
        if bool(seat.bot) == bool(bot):
            number = at
    if number is not None:
        reissue(state, number, token_hash)
        state.seats[number].bot = bot
    elif (number := len(state.seats)) >= MOST_SEATS_EVER:
        raise Conflict(f"This table has seated {MOST_SEATS_EVER} players in all. Open a new one.")
    else:
        state.seats.append(Seat(name, bot, 0, 0, token_hash=token_hash, left=True))
    sit_again(table, number)
    return number


def sit_again(table: HostedTable, number: int) -> None:
    """With the chips that they left with or, if they are new to this evening, a buy-in."""
    state, seat = table.state, table.state.seats[number]
    _check_room(state)
    doing = "is back" if seat.bought else "takes a seat"
    table.notice(f"{seat.name}{f', a bot ({seat.bot}),' if seat.bot else ''} {doing}.")
    seat.left, seat.away, seat.sitting_out, seat.missed = False, False, False, 0
    if not seat.bought:
        seat.stack = seat.bought = state.chips


def tidy_name(name: str) -> str:
    name = " ".join(name.split())
    if not likeness(name) or len(name) > LONGEST_NAME:
        raise PrialError(f"A name must have 1 to {LONGEST_NAME} characters, unlike {quote(name)}.")
    return check_name(name)


def _checked(name: str) -> str:
    if likeness(name := tidy_name(name)) == "you":
        raise PrialError("The table says 'you' to everyone, so pick another name.")
    return name


def seated(table: HostedTable, number: int) -> Seat:
    check_open(table)
    seats = table.state.seats
    if not 0 <= number < len(seats) or seats[number].left:
        raise Conflict(f"Nobody is in seat {quote(number)}.")
    return seats[number]


def leave(table: HostedTable, number: int, removed: bool) -> None:
    """The seat stays in the ledger, and plays safe to the end of any game that it is in."""
    seat, state = seated(table, number), table.state
    seat.left = True
    if removed and not state.group:
        seat.token_hash = ""
    if state.absent_host == number:
        state.absent_host = None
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


def say(table: HostedTable, number: int, text: str) -> None:
    text = " ".join(text.split())
    if not 0 < len(text) <= LONGEST_REMARK:
        raise PrialError(f"A message must have 1 to {LONGEST_REMARK} characters.")
    if has_controls(text):
        raise PrialError("That message holds a control character.")
    table.notice(text, number)
