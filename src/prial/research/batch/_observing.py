"""What the player to act sees in each game of a batch: `_encoder`'s work, said again for Numba."""

from typing import Any

from prial.research._tensor import STATUSES
from prial.research.batch._compiling import Array, Record, compiled, inlined

FOLDED = STATUSES.index("folded")


@compiled
def observe(
    settings: Array,
    layout: Array,
    games: Array,
    blanks: Array,
    observations: Array,
    masks: Array,
    players: Array,
) -> None:
    """Fills the last three. `blanks` has, for each seat, the part that never changes."""
    rules, cells = settings[0], layout[0]
    for row in range(len(games)):
        game, seen, mask = games[row], observations[row], masks[row]
        players[row] = game.turn
        blank = blanks[game.turn]
        for cell in range(len(seen)):
            seen[cell] = blank[cell]
        _write_seats(rules, cells, game, seen)
        _write_cards(rules, cells, game, seen)
        _write_latest(rules, cells, game, seen)
        seen[cells.to_act] = not game.over
        seen[cells.pot], seen[cells.open_pot] = game.pot, game.open_pot
        seen[cells.stake], seen[cells.decisions] = game.stake, game.decisions
        for id in range(rules.first_amount):
            mask[id] = game.plain >> id & 1
        id = game.low
        while id <= game.high:
            mask[id] = 1
            id += game.stride


@inlined
def _seat_at(rules: Record, game: Record, place: int) -> Any:
    seat = game.turn + place
    return seat - rules.seats if seat >= rules.seats else seat


@inlined
def _write_seats(rules: Record, cells: Record, game: Record, seen: Array) -> None:
    for place in range(rules.seats):
        seat = _seat_at(rules, game, place)
        seen[cells.status + place * cells.statuses + game.seats[seat].status] = 1
        seen[cells.blind + place] = game.seats[seat].blind
        seen[cells.stack + place] = game.seats[seat].stack
        seen[cells.paid + place] = game.seats[seat].paid
        seen[cells.bet + place] = game.seats[seat].bet
        seen[cells.covered + place] = game.seats[seat].covered
        put_under = game.seats[seat].status == FOLDED and not rules.is_poker
        seen[cells.held + place] = 0 if put_under else rules.held
        if cells.blind_bets >= 0:
            seen[cells.blind_bets + place] = game.seats[seat].blind_bets


@inlined
def _write_cards(rules: Record, cells: Record, game: Record, seen: Array) -> None:
    """A hand that was seen in a sideshow has since gone under the stock, or its viewer has."""
    if rules.is_poker:
        for place in range(0 if game.over else 1, rules.seats):
            column = cells.column[game.pack[_seat_at(rules, game, place)]]
            seen[cells.cards + place * rules.cards + column] = 1
            seen[cells.face_up + column] = game.over
    elif not game.seats[game.turn].blind:
        for card in range(rules.held):
            seen[cells.cards + cells.column[game.pack[card * rules.seats + game.turn]]] = 1


@inlined
def _write_latest(rules: Record, cells: Record, game: Record, seen: Array) -> None:
    at, cell = game.act, cells.latest
    for _ in range(min(game.decisions, rules.recalled)):
        at = (at or rules.recalled) - 1
        place = game.acts[at, 0] - game.turn
        seen[cell + (place + rules.seats if place < 0 else place)] = 1
        seen[cell + rules.seats + game.acts[at, 1]] = 1
        cell += cells.act
        seen[cell - 1] = game.acts[at, 2]
