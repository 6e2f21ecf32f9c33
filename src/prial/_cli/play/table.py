"""Draws a view: the pot, the players, the cards and the choices."""

from rich.text import Text

from prial._cards import high_first
from prial._cli.play.entry import keys, suggested_setting
from prial._cli.screen import Part, Screen, short
from prial._engine.choices import Amount, Choice, Pick, Plain, Setting, Swap, sizes_text
from prial._engine.events import Masked, known
from prial._engine.view import Player, View
from prial._narration.narrator import hand_name
from prial._narration.phrases import catch, spaced
from prial._words import capital, count


def print_table(screen: Screen, view: View) -> None:
    screen.say()
    screen.say(_pots(view), style="bold")
    screen.table((_row(view, seat, player) for seat, player in enumerate(view.players)), "<>")
    for name, cards in view.piles.items():
        if cards and None not in cards and name not in ("discards", "under-stock"):
            top = name == "wastepile"
            screen.say(f"{'Top of the' if top else 'The'} {name}: ", cards[-1:] if top else cards)
    if view.hand:
        long = view.legal_actions.step == "set"
        name = "" if long else hand_name(view, view.hand, view.contest)
        screen.say("Your hand: ", high_first(view.hand), Text(f"  {name}", "bold"))


def _pots(view: View) -> str:
    parts = [
        f"{spaced(pot.name)} {pot.chips:,}"
        if pot.seat is None
        else f"kitty covered by {short(view.players[pot.seat].name)} {pot.chips:,}"
        for pot in view.pots
        if pot.chips or len(view.pots) == 1
    ]
    if view.stake:
        parts.append(f"{'bet' if view.legal_actions.step == 'bet' else 'stake'} {view.stake:,}")
    if view.deal > 1:
        parts.append(f"deal {view.deal}")
    return capital(", ".join(parts))


def _row(view: View, seat: int, player: Player) -> list[Part]:
    notes = ["dealer"] * (seat == view.dealer)
    if player.status != "playing":
        notes.append(player.status)
    elif player.blind:
        notes.append("blind")
    if not player.stack and player.status == "playing":
        notes.append("no chips left")
    if player.bet:
        notes.append(f"bet {player.bet:,}")
    if score := view._rules.score_name:
        notes.append(count(player.score, "life" if score == "lives" else "point", score))
    if seat != view.seat and (name := hand_name(view, player.face_up, view.contest)) not in (
        "",
        *notes,
    ):
        notes.append(name)
    cards: Masked = high_first(known(player.cards)) + (None,) * player.cards.count(None)
    # A long hand has a line of its own, and a row of card backs says nothing.
    shown = cards if len(cards) <= 7 or player.face_up == player.cards else ""
    you = Text(short(player.name), "bold" if seat == view.seat else "")
    return [you, f"{player.stack:,}", shown, Text(", ".join(notes), "dim")]


def print_choices(screen: Screen, view: View) -> None:
    legal, meanings = view.legal_actions, view._rules.verbs
    short_forms = keys(legal.verbs)
    rows: list[list[Part]] = [
        [
            Text(short_forms[it.verb], "bold cyan"),
            _usage(it),
            _price(it),
            Text(meanings[it.verb] + catch(it), "dim"),
        ]
        for it in legal._choices
    ]
    screen.table(rows)
    for choice in legal._choices:
        _print_example(screen, view, choice, short_forms[choice.verb])


def _usage(choice: Choice) -> str:
    if isinstance(choice, Amount):
        return f"{choice.verb} {'to ' * (choice.verb == 'raise')}{choice.span()}"
    if isinstance(choice, Pick):
        return f"{choice.verb} {'CARDS' if choice.sizes[-1] > 1 else 'CARD'}"
    if isinstance(choice, Swap):
        return "swap CARDS"
    return choice.verb


def _price(choice: Choice) -> str:
    if isinstance(choice, Amount):
        return f"costs {choice.span(less=choice.paid)}"
    if isinstance(choice, Plain) and choice.risk:
        return f"risks {choice.risk:,}"
    return f"costs {choice.price:,}" if isinstance(choice, Plain) and choice.price else ""


def _print_example(screen: Screen, view: View, choice: Choice, key: str) -> None:
    if isinstance(choice, Setting):
        screen.say(
            "Type the cards three at a time, or 'a' for the strongest hands first:", indent=2
        )
        hands = suggested_setting(choice).groups
        screen.table(((hand, hand_name(view, hand)) for hand in hands), indent=4)
    elif isinstance(choice, Swap):
        example = f"{key} {choice.cards[-1]} {choice.table[0]}"
        screen.say(
            f"Name {sizes_text(choice.sizes)}, yours first, as in: {example}", style="dim", indent=2
        )
    elif isinstance(choice, Pick) and choice.verb != "knock":
        example = " ".join(map(str, choice.cards[-choice.sizes[0] :]))
        screen.say(
            f"Name {sizes_text(choice.sizes)}, as in: {key} {example}", style="dim", indent=2
        )
