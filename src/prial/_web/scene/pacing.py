"""How long each event stays on the screen. Bots and clocks wait for the same time."""

from prial._engine.events import Event
from prial._engine.position import Position
from prial._narration.cards import chosen_together, turns_up
from prial._steps.blinds import BLINDS
from prial._steps.declaring import Declaring
from prial._steps.high_low import HighOrLow
from prial._web.scene.caption import Captions, is_consequence, shows_whole_hand, starts_afresh

# In milliseconds.
_PAUSES = {
    "new-deal": 250,
    "ante": 400,
    "deal": 700,
    "act": 500,
    "pay": 500,
    "draw": 700,
    "lay": 1000,
    "put": 550,
    "take": 550,
    "show": 1000,
    "clear": 0,
    "compare": 1600,
    "reshuffle": 900,
}
_REPLACED = 900  # an action whose caption gives way to what it brought about
_TURNED_UP = 1000  # a whole round of cards
_EACH_HAND = 400  # more, where several are shown at once
_CONSEQUENCE = 800  # whose line stays while the next is added
_VERDICT = 2000  # once it is whole
_END_OF_DEAL = 3000


def pause(position: Position, captions: Captions, event: Event, following: Event | None) -> int:
    """An event with no pause is shown together with the next."""
    kind = event.kind
    if following is None:
        if turns_up(position, event):
            return _TURNED_UP
        return _VERDICT if captions.is_verdict else _PAUSES.get(kind, 600)
    if following.kind == "new-deal" or starts_afresh(following):
        return _END_OF_DEAL
    if _go_together(position, event, following):
        return 0
    if kind == "compare" or is_consequence(event):
        return _PAUSES.get(kind, _CONSEQUENCE) if is_consequence(following) else _VERDICT
    if turns_up(position, event):
        return _TURNED_UP
    if kind == "show":
        return _PAUSES[kind] + _EACH_HAND * min(4, captions.told) * (captions.told > 1)
    if kind == "act" and isinstance(position.current, Declaring | HighOrLow):
        return 1200
    return _REPLACED if kind in ("act", "pay") else _PAUSES.get(kind, 600)


def _go_together(position: Position, event: Event, following: Event) -> bool:
    kinds = event.kind, following.kind
    if event.kind == "act":
        if following.kind == "act" or position.current.sets:  # choices that were sealed
            return True
        if chosen_together(position):
            return True
        is_own = following.seat == event.seat
        if following.kind == "show":
            return is_own and following.seen_by == (event.seat,)
        return is_own and following.kind in ("pay", "put", "take", "draw")
    if event.kind != following.kind:
        return kinds in (("put", "take"), ("take", "put"))
    if event.kind == "show":
        return shows_whole_hand(position, event) and following.seat is not None
    if event.kind in ("deal", "put", "take") or following.what in BLINDS:
        return True
    return is_consequence(event) and event.what == following.what
