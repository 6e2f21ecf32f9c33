"""Draws a view: the pot, the players, the cards and the choices."""

from rich.text import Text

from prial._cards import high_first
from prial._cli.play.entry import keys, suggested_setting, words_for
from prial._cli.screen import Part, Screen, short
from prial._engine.choices import Amount, Choice, Pick, Plain, Setting, Swap, sizes_text
from prial._engine.events import Masked, known
from prial._engine.legal import choices_of
from prial._engine.view import Player, View, knowledge_of
from prial._narration.phrases import hand_name, verbs_now
from prial._steps.betting import Bet
from prial._words import capital, count


def print_table(screen: Screen, view: View) -> None:
    known = knowledge_of(view)
    screen.say()
    screen.say(_pots(view), style="bold")
    screen.table((_row(view, seat, player) for seat, player in enumerate(view.players)), "<>")
    for name, cards in view.piles.items():
        if (pile := known.rules.piles.get(name)) and cards and None not in cards:
            top = ", on top" * pile.top_only
            screen.say(f"{pile.label}{top}: ", cards[-1:] if top else cards)
    if view.hand:
        held = view.hand + known.shared
        name = "" if known.rules.sets_hands else hand_name(known.rules, held, view.contest)
        screen.say("Your hand: ", high_first(view.hand), Text(f"  {name}", "bold"))


def _pots(view: View) -> str:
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


def _row(view: View, seat: int, player: Player) -> list[Part]:
    rules, notes = knowledge_of(view).rules, ["dealer"] * (seat == view.dealer)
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
    if seat != view.seat and (name := hand_name(rules, player.face_up, view.contest)) not in (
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
    legal, verbs = view.legal_actions, verbs_now(view)
    words = words_for(view)
    short_forms = dict(zip(words, keys([*words.values()]).values(), strict=True))
    rows: list[list[Part]] = [
        [
            Text(short_forms[it.verb], "bold cyan"),
            _usage(it, words[it.verb]),
            _price(it),
            Text(verbs[it.verb].help, "dim"),
        ]
        for it in choices_of(legal)
    ]
    screen.table(rows)
    for choice in choices_of(legal):
        _print_example(screen, view, choice, short_forms[choice.verb])


def _usage(choice: Choice, word: str) -> str:
    if isinstance(choice, Amount):
        return f"{word} {'to ' * (choice.verb == 'raise')}{choice.span()}"
    if isinstance(choice, Pick):
        return f"{word} {'CARDS' if choice.sizes[-1] > 1 else 'CARD'}"
    if isinstance(choice, Swap):
        return f"{word} CARDS"
    return word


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
        hands, rules = suggested_setting(choice).groups, knowledge_of(view).rules
        screen.table(((hand, hand_name(rules, hand)) for hand in hands), indent=4)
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
