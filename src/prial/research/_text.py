"""Positions and events as terse text. A card that the viewer has not seen is ??."""

from collections.abc import Iterable, Iterator

from prial._cards import Card
from prial._engine.events import OMNISCIENT, SPECTATOR, Event, Viewer, known
from prial.research._episode import Episode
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


def chosen(episode: Episode, seat: int | None) -> Iterator[str]:
    """A line for what the seat has chosen and no event tells of yet, if there is any."""
    if seat is not None and (unspoken := episode.unspoken(seat)):
        verb, amount, cards = unspoken
        yield _line(agent(seat), "has chosen:", verb, amount, _cards(cards))


def waiting(episode: Episode, seat: int | None) -> str:
    game = episode.referee
    text = "Over" if game.is_over else f"To act: {', '.join(map(agent, game.to_act)) or 'chance'}"
    return "\n".join([text, *chosen(episode, seat)])


def scene(episode: Episode, viewer: Viewer, seat: int | None) -> str:
    """The table as a viewer sees it, with the latest actions and the seat's unspoken choice."""
    at, rules = episode.referee.position(), episode.frame.rules
    layout, public = at.cards(viewer), at.cards(SPECTATOR)
    head = [f"{rules.name}, deal {at.number}", f"pot {at.pot}", f"stake {at.stake}"]
    head += [f"stock {at.stock}", f"decisions {len(at.acts)}"]
    lines = [", ".join(head + [at.contest] * (at.contest != "hand"))]
    covered = {part.seat: part.chips for part in at.aside}
    for player, hand in enumerate(layout.hands):
        face_up = known(tuple(public.hands[player]))
        gone = {card for by, cards in layout.given_up if by == player for card in cards}
        notes = (
            f"stack {at.stacks[player]}",
            f"paid {at.paid[player]}",
            at.bets[player] and f"bet {at.bets[player]}",
            rules.score and f"{rules.score.many} {at.scores[player]}",
            at.status[player] != "playing" and _line(at.status[player], covered.get(player)),
            at.blind[player] and "blind",
            player == at.dealer and "dealer",
            face_up and f"showing {_as_a_set(face_up)}",
            gone and f"gave up {_as_a_set(gone)}",
        )
        said = ", ".join([str(note) for note in notes if note])
        lines.append(f"{agent(player)}  {_as_a_set(hand) or '--'}  {said}")
    lines += [f"{name}: {_cards(pile)}" for name, pile in layout.piles.items() if pile]
    for name, form, read, _ in episode.frame.details:
        if name not in layout.piles and (values := read(at)):
            lines.append(f"{name}: {('' if 'cards' in form else ' ').join(map(str, values))}")
    if acts := at.acts[-recalled(episode.frame) :]:
        lines.append("Latest: " + ", ".join([_line(agent(by), *rest) for by, *rest in acts]))
    return "\n".join([*lines, waiting(episode, seat)])


def open_scene(episode: Episode) -> str:
    """Every card on the table, and the small steps of whoever is to act."""
    return scene(episode, OMNISCIENT, next(iter(episode.referee.to_act), None))
