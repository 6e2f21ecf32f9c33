"""Positions and events as terse text. A card that the viewer has not seen is ??."""

from collections.abc import Iterable, Iterator

from prial._cards import Card
from prial._engine.events import SPECTATOR, Event, known
from prial.research._position import Position
from prial.research._sight import REFEREE
from prial.research._tensor import recalled


def agent(seat: int) -> str:
    return f"player_{seat}"


def short_name(game: str) -> str:
    return f"prial_{game.replace('-', '_')}"


def _cards(cards: Iterable[Card | None]) -> str:
    return "".join(["??" if card is None else repr(card) for card in cards])


def _as_a_set(cards: Iterable[Card | None]) -> str:
    return _cards(sorted(cards, key=lambda card: -1 if card is None else card, reverse=True))


def _line(*words: object) -> str:
    return " ".join([str(word) for word in words if word])


def event_line(event: Event) -> str:
    """Every field of the event, so that different events give different lines."""
    words = [event.seat is not None and agent(event.seat), event.kind, event.what, event.amount]
    words += map(_cards, event.groups)
    for label, seats in ("seen_by", event.seen_by), ("seats", event.seats or None):
        if seats is not None:
            words.append(f"{label}={','.join(map(str, seats))}")
    if event.winners:
        words.append(f"winners={','.join(map(str, event.winners))}")
    return _line(*words)


def chosen(position: Position, seat: int | None) -> Iterator[str]:
    """A line for what the seat has chosen and no event tells of yet, if there is any."""
    if seat is not None and (unspoken := position.unspoken(seat)):
        verb, amount, cards = unspoken
        yield _line(agent(seat), "has chosen:", verb, amount, _cards(cards))


def waiting(position: Position, seat: int | None) -> str:
    game = position.game
    text = "Over" if game.is_over else f"To act: {', '.join(map(agent, game.to_act)) or 'chance'}"
    return "\n".join([text, *chosen(position, seat)])


def scene(position: Position, viewer: int, seat: int | None) -> str:
    """The table as a viewer sees it, with the latest actions and the seat's unspoken choice."""
    sight, table, rules = position.sight(), position.game._table, position.frame.rules
    head = [f"{rules.name}, deal {table.number}", f"pot {table.pot}", f"stake {table.stake}"]
    head += [f"stock {len(table.stock.left)}", f"decisions {len(sight.acts)}"]
    lines = [", ".join(head + [table.contest] * (table.contest != "hand"))]
    covered = {coverer: chips for _, chips, coverer in table.set_aside}
    for at, held in enumerate(table.hands):
        hand, face_up = sight.masked(held, viewer), known(sight.masked(held, SPECTATOR))
        gone = [cards for by, cards, audience in sight.given_up if by == at and audience & viewer]
        notes = (
            f"stack {table.stacks[at]}",
            f"paid {table.paid[at]}",
            table.bets[at] and f"bet {table.bets[at]}",
            rules.score_name and f"{rules.score_name} {table.scores[at]}",
            table.status[at] != "playing" and _line(table.status[at], covered.get(at)),
            table.blind[at] and "blind",
            at == table.dealer and "dealer",
            face_up and f"showing {_as_a_set(face_up)}",
            gone and f"gave up {_as_a_set(set(sum(gone, ())))}",
        )
        said = ", ".join([str(note) for note in notes if note])
        lines.append(f"{agent(at)}  {_as_a_set(hand) or '--'}  {said}")
    for name, pile in sight.piles.items():
        lines += [f"{name}: {_cards(sight.masked(pile, viewer))}"] * bool(pile)
    if acts := sight.acts[-recalled(position.frame) :]:
        lines.append("Latest: " + ", ".join([_line(agent(at), *rest) for at, *rest in acts]))
    return "\n".join([*lines, waiting(position, seat)])


def open_scene(position: Position) -> str:
    """Every card on the table, and the small steps of whoever is to act."""
    return scene(position, REFEREE, next(iter(position.game.to_act), None))
