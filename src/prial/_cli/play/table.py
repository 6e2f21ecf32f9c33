"""Draws a view: the pot, the players, the cards and the choices."""

from collections.abc import Set

from rich.text import Text

from prial._cards import Card, high_first
from prial._cli.play.entry import keys, suggested_setting, words_for
from prial._cli.screen import Part, Screen, short
from prial._engine.choices import Amount, Choice, Pick, Plain, Setting, Swap, sizes_text
from prial._engine.events import SHARED, Masked, known
from prial._engine.legal import choices_of
from prial._engine.view import Player, View, knowledge_of
from prial._narration.hands import both_names
from prial._narration.phrases import hand_name, remark_on, verbs_now
from prial._narration.standing import in_order, notes_on, pots_in_words
from prial._narration.wilds import notices, wild_in_sight
from prial._rankings.boards import CROSS_PLACES
from prial._steps.hands import lies_in_a_cross

_LONGEST_ROW = 7  # of cards, with their backs
Wilds = Set[Card]


def print_table(screen: Screen, view: View) -> None:
    known = knowledge_of(view)
    position = known.position
    wilds = wild_in_sight(position, position.cards())
    screen.say()
    screen.say(". ".join([pots_in_words(view, short), *notices(position)]), style="bold")
    screen.table((_row(screen, view, seat, wilds) for seat in range(len(view.players))), "<>")
    for name, cards in view.piles.items():
        if name == SHARED and lies_in_a_cross(known.rules):
            _print_cross(screen, known.rules.piles[name].label, cards, wilds)
        elif (pile := known.rules.piles.get(name)) and cards and None not in cards:
            top = ", on top" * pile.top_only
            screen.say(f"{pile.label}{top}: ", screen.starred(cards[-1:] if top else cards, wilds))
    if view.hand and view.seat is not None:
        _print_hand(screen, view, view.players[view.seat], wilds)


def _print_hand(screen: Screen, view: View, player: Player, wilds: Wilds) -> None:
    known = knowledge_of(view)
    held = player.cards + known.shared
    name = Text("" if known.rules.sets_hands else f"  {both_names(known.position, held)}", "bold")
    up = high_first(card for card in view.hand if card in player.face_up)
    down = in_order(tuple([card for card in player.cards if card not in up]))
    parts = [screen.starred(down, wilds), ", and face up ", screen.starred(up, wilds)]
    screen.say("Your hand: ", *(parts if up and down else [screen.starred(down + up, wilds)]), name)


def _print_cross(screen: Screen, label: str, cards: Masked, wilds: Wilds) -> None:
    lying: dict[tuple[int, int], Part] = dict.fromkeys(CROSS_PLACES, Text("..", "dim"))
    lying |= {at: screen.starred((it,), wilds) for at, it in zip(CROSS_PLACES, cards, strict=False)}
    screen.say(f"{label}, to be used across or down:")
    screen.table([*(lying.get((x, y), "") for x in range(3)), ""] for y in range(3))


def _row(screen: Screen, view: View, seat: int, wilds: Wilds) -> list[Part]:
    player, notes = view.players[seat], notes_on(view, seat)
    cards, hidden = in_order(player.cards), player.cards.count(None)
    # A long hand of your own has a line to itself, and a long row of card backs says nothing.
    if len(cards) > _LONGEST_ROW and player.face_up != player.cards:
        cards = () if seat == view.seat else known(cards)
        notes += [f"{hidden} face down"] * bool(cards and hidden)
    shown = screen.starred(cards, wilds)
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
    if remark := remark_on(legal, knowledge_of(view).step):
        screen.say(remark)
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
