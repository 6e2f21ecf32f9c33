"""How long each event stays on the screen. Bots and clocks wait for the same time."""

from prial._engine.events import Event

# In milliseconds.
_PAUSES = {
    "new-deal": 250,
    "ante": 400,
    "deal": 700,
    "act": 500,
    "pay": 500,
    "draw": 700,
    "lay": 1000,
    "put": 250,
    "take": 550,
    "show": 900,
    "compare": 2200,
    "win": 1000,
    "mark": 700,
    "announce": 1300,
    "status": 1000,
    "reshuffle": 900,
}
_END_OF_DEAL = 2500


def pause(event: Event, following: Event | None, is_declaration: bool) -> int:
    """An event with no pause is shown together with the next."""
    kind, next_kind = event.kind, following and following.kind
    if next_kind == "new-deal":
        return _END_OF_DEAL
    if is_declaration and next_kind != "act":
        return 1200 if following else 600
    if kind == "act":
        return 0 if next_kind in ("act", "pay", "show", "put", "take", "draw") else _PAUSES[kind]
    if next_kind == kind and kind in ("deal", "win", "put"):
        return 0
    if kind == "show" and next_kind == kind and len(event.cards) > 1:
        return 0 if event.what else 450
    if (kind, next_kind) in (("put", "take"), ("take", "put")):
        return 0
    return _PAUSES.get(kind, 600)
