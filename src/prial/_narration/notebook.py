"""Draws a view for a notebook, with no script and no style sheet."""

from collections.abc import Set

from prial._cards import JOKER, PIPS, Card, is_red, rank_row
from prial._engine.events import Masked
from prial._engine.view import View, knowledge_of
from prial._html import Html, drawing, table, tag
from prial._narration.hands import name_now
from prial._narration.standing import in_order, notes_on, pots_in_words
from prial._narration.wilds import notices, wild_in_sight

LATEST = 8  # actions
_BAIZE = "background:#14452f;color:#f6efdc;"
_FELT = f"{_BAIZE}display:inline-block;padding:.7em 1em;border-radius:.8em;line-height:1.9"
_CARD = "display:inline-block;min-width:2.2em;margin:1px;border-radius:4px;text-align:center;"


def draw(view: View) -> str:
    known = knowledge_of(view)
    position, rules = known.position, known.rules
    wilds = wild_in_sight(position, position.cards())
    rows = [_row(view, seat, wilds) for seat in range(len(view.players))]
    for name, cards in view.piles.items():
        if (pile := rules.piles.get(name)) and cards and None not in cards:
            rows.append([pile.label, "", _cards(cards[-1:] if pile.top_only else cards, wilds), ""])
    acts = [
        f"{view.players[seat].name} {verb}{f' {size:,}' * bool(size)}"
        for seat, verb, size in position.acts[-LATEST:]
    ]
    lines = [f"Latest: {', '.join(acts)}"] * bool(acts)
    lines += [f"Choices: {view.legal_actions}"] * bool(view.legal_actions)
    state = "The game is over" if view.is_over else pots_in_words(view)
    return drawing(
        rules.name if view.seat is None else f"{rules.name}, for {view.players[view.seat].name}",
        tag("div", ". ".join([state, *notices(position)])),
        table((), rows, "<><<", f"{_BAIZE}border:0;font-size:14px"),
        *[tag("div", line) for line in lines],
        style=_FELT,
    )


def _row(view: View, seat: int, wilds: Set[Card]) -> list[object]:
    known, player, notes = knowledge_of(view), view.players[seat], notes_on(view, seat)
    if player.cards and not known.rules.sets_hands:
        name = name_now(known.position, known.cards_of(seat))
        notes += [name] * (name not in ("", *notes))
    notes += ["to act"] * (seat in view.to_act)
    who = tag("b", player.name) if seat in view.to_act else player.name
    return [who, f"{player.stack:,}", _cards(in_order(player.cards), wilds), ", ".join(notes)]


def _cards(cards: Masked, wilds: Set[Card]) -> Html:
    return tag("span", *[_card(card, card in wilds) for card in cards])


def _card(card: Card | None, is_wild: bool) -> Html:
    if card is None:
        return tag("span", "??", style=f"{_CARD}background:#7a2a2a;color:#d9b3a8")
    face = "Jk" if card == JOKER else rank_row([PIPS[card]]) + "♣♦♥♠"[card & 3]
    ink = "#b3202a" if is_red(card) else "#14110c"
    style = f"{_CARD}background:#fffdf6;color:{ink};font-weight:bold"
    return tag("span", face, "*" * is_wild, style=style)
