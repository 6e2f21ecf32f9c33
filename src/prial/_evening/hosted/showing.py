"""Showing your cards once a game is over."""

from prial._cards import Cards, write_cards
from prial._engine.view import View
from prial._evening.hosted.controls import check_open
from prial._evening.hosted.holders import Holder
from prial._evening.hosted.table import HostedTable
from prial._evening.refusals import Conflict


def unshown(table: HostedTable, holder: Holder) -> Cards:
    """What the holder could show now: the cards that they have seen, if others have not."""
    latest, state = table.latest, table.state
    if not latest or not latest.game.is_over or state.closed or holder.seat in dict(state.shown):
        return ()
    if (player := latest.player(holder)) is None:
        return ()
    cards = _last_held(latest.recent_view(player), player)
    return () if {*cards} <= {*latest.recent_view(None).players[player].cards} else cards


def _last_held(view: View, player: int) -> Cards:
    """In Brag a folded hand goes back under the pack, so it is found where it was put."""
    cards = view.players[player].cards
    for event in () if cards else reversed(view.events):
        if event.kind == "new-deal" or (event.kind == "put" and event.seat == player):
            cards = event.groups[0] if event.groups else ()
            break
    return tuple([card for card in cards if card is not None])


def show(table: HostedTable, holder: Holder, game: int | None) -> None:
    """Naming the game makes sure that a late request cannot show the next one's hand."""
    check_open(table)
    state = table.state
    if table.phase == "playing" or game not in (None, state.games):
        raise Conflict("Cards can be shown only from the end of their game until the next deal.")
    if holder.seat in dict(state.shown):
        return
    if holder.seat is None or not (cards := unshown(table, holder)):
        raise Conflict("You have seen no cards of your own that the others have not.")
    state.shown += ((holder.seat, write_cards(cards, " ")),)
    table.notice(f"{state.seats[holder.seat].name} shows their cards.")
