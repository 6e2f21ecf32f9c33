"""How the table stands in a view, in a few words for each pot and each seat."""

from collections.abc import Callable

from prial._cards import high_first
from prial._engine.events import Masked, known
from prial._engine.view import View, knowledge_of
from prial._narration.hands import is_bust, name_now, showing_name
from prial._steps.betting import Bet
from prial._words import capital, count


def in_order(cards: Masked) -> Masked:
    return high_first(known(cards)) + (None,) * cards.count(None)


def pots_in_words(view: View, short: Callable[[str], str] = str) -> str:
    rules = knowledge_of(view).rules
    parts = [
        f"{rules.pot_word(pot.name)} {pot.chips:,}"
        + ("" if pot.seat is None else f" ({short(view.players[pot.seat].name)})")
        for pot in view.pots
        if pot.chips or len(view.pots) == 1
    ]
    if view.stake:
        parts.append(f"{'bet' if rules.step_of(Bet) else 'stake'} {view.stake:,}")
    if view.deal > 1:
        parts.append(f"deal {view.deal}")
    return capital(", ".join(parts))


def notes_on(view: View, seat: int) -> list[str]:
    position, player = knowledge_of(view).position, view.players[seat]
    rules, notes = position.rules, ["dealer"] * (seat == view.dealer)
    if player.status != "playing":
        notes.append(rules.status_word(player.status))
    elif player.blind:
        notes.append("blind")
    if not player.stack and player.status == "playing":
        notes.append("no chips left")
    if player.bet:
        notes.append(f"bet {player.bet:,}")
    if score := rules.score:
        notes.append(count(player.score, score.one, score.many))
    if is_bust(position, high_first(known(player.cards))):
        notes.append("bust")
    if seat != view.seat and player.status != "folded":
        if player.face_up == player.cards:
            name = name_now(position, knowledge_of(view).cards_of(seat)) if player.cards else ""
        else:
            name = showing_name(position, player.face_up)
        notes += [name] * (name not in ("", *notes))
    return notes
