"""Makes views. One holds what the position shows to its viewer, and nothing from the table."""

from functools import lru_cache
from itertools import starmap

from prial._engine.events import OMNISCIENT, Event, Viewer, sightings, viewer_at, witnessed
from prial._engine.referee import Referee
from prial._engine.view import Player, Pot, View

RECENT = 900  # entries of earlier deals, which is about as far as any bot looks back

# Most of these are the same from one view to the next.
_player, _pot = lru_cache(maxsize=4096)(Player), lru_cache(maxsize=1024)(Pot)


def view_of(referee: Referee, seat: int | None) -> View:
    return _whole(referee, seat, viewer_at(seat))


def open_view(referee: Referee) -> View:
    """Every card, for whoever holds the history anyway."""
    return _whole(referee, None, OMNISCIENT)


def recent_view(referee: Referee, seat: int | None) -> View:
    """A view without the events of long ago, so that it costs the same however long the game.

    Bots and the coach can use one, but it cannot be sampled.
    """
    logs, entries, viewer = [], 0, viewer_at(seat)
    for record in referee.record.before.backwards() if referee.record.before else ():
        if (entries := entries + len(record.log)) > RECENT:
            break
        logs.append(record.log)
    earlier = witnessed(viewer, sightings([entry for log in reversed(logs) for entry in log]))
    return _view(referee, seat, viewer, tuple(earlier))


def _whole(referee: Referee, seat: int | None, viewer: Viewer) -> View:
    before = referee.record.before
    return _view(referee, seat, viewer, before.events_through(viewer) if before else ())


def _view(referee: Referee, seat: int | None, viewer: Viewer, earlier: tuple[Event, ...]) -> View:
    setup, reading = referee.setup, referee.record.reading()
    rules, at = setup.rules, reading.position(setup.rules)
    layout, seats = at.cards(viewer), range(len(at.stacks))
    players = map(
        _player,
        setup.names or map(setup.name, seats),
        *(at.stacks, at.status, at.blind, at.paid, at.bets, at.scores),
        map(tuple, layout.hands),
        map(layout.showing, seats),
    )
    return View(
        game=rules.id,
        options=dict(rules.values),
        revision=rules.revision,
        seat=seat,
        dealer=at.dealer,
        deal=at.number,
        players=tuple(players),
        pots=tuple(starmap(_pot, [(rules.pot_name, at.open_pot()), *at.aside])),
        stake=at.stake,
        piles={name: tuple(cards) for name, cards in layout.piles.items()},
        stock=at.stock,
        contest=at.contest,
        to_act=referee.to_act,
        sealed=referee.chosen(seat),
        legal_actions=referee.legal_actions(seat),
        events=earlier + reading.events(viewer),
        recipe=rules.house_recipe,
    )
