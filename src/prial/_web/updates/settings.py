"""Who is at a table, and how it is set up."""

from prial._evening.hosted.claims import waiting
from prial._evening.hosted.secrets import commitment
from prial._evening.hosted.table import HostedTable
from prial._web.data import Json

_SETTINGS = (
    *("host", "game", "options", "chips", "clock", "locked", "paused", "hints", "proof"),
    *("games", "takeover_by", "menu", "stakes", "house_rules", "top_up_cap"),
)


def settings_of(table: HostedTable) -> Json:
    """What everyone may know of a table, apart from the game in play."""
    state = table.state
    return {
        "phase": table.phase,
        "players": [
            {
                "name": seat.name,
                "bot": seat.bot,
                "bought": seat.bought,
                "net": seat.net,
                "sitting_out": seat.sitting_out,
                "away": seat.away,
                "left": seat.left,
            }
            for seat in state.seats
        ],
        **{name: getattr(state, name) for name in _SETTINGS},
        "claims": [{"claim": claim.code, "seat": claim.seat} for claim in waiting(state)],
        "shown": [{"seat": seat, "cards": cards.split()} for seat, cards in state.shown],
        "group": state.group and {"name": state.group.name, "evening": state.group.evening},
        "games_left": table.games_left(),
        "hash": commitment(state.secret),
    }


def hints_allowed(table: HostedTable) -> bool:
    return table.state.hints or sum(not seat.bot for seat in table.state.seats if seat.bought) == 1
