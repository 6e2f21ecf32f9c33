"""A row for each decision of a match: who, what they knew, what they did, and how it ended."""

import json
from typing import Any

from prial._cards import write_cards
from prial._engine.actions import Action
from prial._engine.events import SHARED, Masked, known
from prial._engine.view import View, knowledge_of

FORMAT = 1
Row = tuple[Any, ...]

# In three stretches: which decision it was, what `described` gives, and the end of the game.
COLUMNS: dict[str, type] = {
    "format": int,
    "deal": int,
    "rotation": int,
    "decision": int,
    "bot": str,
    "seat": int,
    "hand": str,
    "others": str,
    "shared": str,
    "blind": bool,
    "playing": int,
    "stack": int,
    "paid": int,
    "pot": int,
    "stake": int,
    "line": str,
    "step": str,
    "legal": str,
    "action": str,
    "verb": str,
    "amount": int,
    "cost": int,
    "won": int,
}
WITH_VIEW = COLUMNS | {"view": str}


def described(view: View, action: Action) -> Row:
    assert view.seat is not None
    me, legal, position = view.players[view.seat], view.legal_actions, knowledge_of(view).position
    others = [it.cards for it in (*view.players[view.seat + 1 :], *view.players[: view.seat])]
    line = [f"{seat} {verb}{f' {size}' * bool(size)}" for seat, verb, size in position.acts]
    return (
        *(view.seat, _cards(me.cards), " / ".join(map(_cards, others))),
        *(write_cards(known(view.piles.get(SHARED, ())), " "), me.blind, len(position.live())),
        *(me.stack, me.paid, view.pot, view.stake, ", ".join(line), legal.step),
        *(" ".join(legal.verbs), str(action), action.verb, action.amount or 0, legal.cost(action)),
    )


def as_json(view: View) -> str:
    return json.dumps(view.to_dict(), separators=(",", ":"))


def _cards(cards: Masked) -> str:
    return " ".join(["??" if card is None else repr(card) for card in cards])
