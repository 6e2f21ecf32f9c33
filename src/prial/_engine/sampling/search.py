"""From a view alone, a game that its seat cannot tell from the real one.

A guess is kept only if the rules, replaying it, give the same view. Silent events follow from the
rest, so only the rest are compared.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise
from random import Random
from typing import NamedTuple

from prial._cards import Cards
from prial._engine.events import Entry, Event, Move, sightings, told, viewer_at, witnessed
from prial._engine.game import Game
from prial._engine.record import Record
from prial._engine.referee import Referee
from prial._engine.sampling.guessing import Guess, Guesser, NoArrangementError
from prial._engine.sampling.tracing import DeadEndError
from prial._engine.setup import Setup, check_names, check_stacks, first_standing
from prial._engine.shuffling import Shuffle, Shuffler
from prial._engine.state import Standing
from prial._engine.view import View, knowledge_of
from prial._engine.viewing import view_of
from prial._errors import PrialError, whole_number

MOST_GUESSES = 1500
MOST_FAILED_SEARCHES = 20
# View.from_dict takes events on trust, so following them can go wrong in any of these ways.
_NONSENSE = (LookupError, TypeError, ValueError)


class Finished(NamedTuple):
    """One guess at a deal that is over, and the standing that it left."""

    shuffles: tuple[Shuffle, ...]
    log: list[Entry]
    moves: tuple[Move, ...]
    standing: Standing


class Origin(NamedTuple):
    """All that the samples of one view share: the game up to its current deal."""

    setup: Setup
    record: Record  # the current deal's, still empty
    shuffles: tuple[Shuffle, ...] = ()
    moves: tuple[Move, ...] = ()


def sample_game(view: View, rng: Random) -> Game:
    if not isinstance(rng, Random):
        raise PrialError(f"rng must be a random.Random, not {type(rng).__name__}.")
    try:
        if "_origin" not in vars(view):  # kept as a cached_property would be
            vars(view)["_origin"] = _origin_of(view)
        origin, events = vars(view)["_origin"], told(knowledge_of(view).this_deal)
        present, viewer = replace(view, events=()), viewer_at(view.seat)

        def fits(referee: Referee) -> bool:
            _answer_sealed(referee, view, rng)
            return (
                told(referee.record.reading().events(viewer)) == events
                and replace(view_of(referee, view.seat), events=()) == present
            )

        return Game(_search(origin, viewer, events, rng, fits))
    except _NONSENSE as error:
        why = str(error) if isinstance(error, PrialError) else "Its events make no sense."
        raise PrialError(f"No game could have given this view. {why}") from error


def with_silent_events(view: View) -> View:
    """A view that was stored without them gets them from a game that fits it, if any does."""
    if any(event.kind == "step" for event in view.events):
        return view
    try:
        return sample_game(view, Random(0)).view(view.seat)
    except PrialError:
        return view


def _origin_of(view: View) -> Origin:
    setup, events, viewer = _setup_of(view), told(view.events), viewer_at(view.seat)
    record = Record(None, setup.start, 0, 0)
    shuffles: list[Shuffle] = []
    moves: list[Move] = []
    for start, end in pairwise(at for at, it in enumerate(events) if it.kind == "new-deal"):
        deal = _finished_deal(setup._replace(start=record.standing), viewer, events[start:end])
        record.log = deal.log
        shuffles += deal.shuffles
        moves += deal.moves
        record = Record(record, deal.standing, len(shuffles), len(moves))
    return Origin(setup, record, tuple(shuffles), tuple(moves))


def _setup_of(view: View) -> Setup:
    known, seats, first = knowledge_of(view), len(view.players), view.events[0]
    rules = known.rules
    rules.check_players(seats)
    if first.kind != "new-deal":
        raise PrialError("Its events do not start with a deal.")
    given = [player.name for player in view.players]
    named = given != [f"p{seat + 1}" for seat in range(seats)]
    names = check_names(given, seats) if named else None
    dealer = whole_number("The first dealer's seat", first.seat, 0, seats - 1)
    stacks = check_stacks(rules, known.standing_before(view.events).stacks, seats, names)
    return Setup(rules, names, first_standing(rules, dealer, stacks))


@lru_cache(maxsize=1024)
def _finished_deal(setup: Setup, viewer: int, events: tuple[Event, ...]) -> Finished:
    """Its cards no longer matter, so one fixed guess serves every sample and every later view."""

    def fits(referee: Referee) -> bool:
        records = [*referee.record.backwards()]
        return len(records) > 1 and _told(records[-1], viewer) == events

    origin = Origin(setup, Record(None, setup.start, 0, 0))
    referee = _search(origin, viewer, events, Random(0), fits)
    *_, after, record = referee.record.backwards()
    shuffles, moves = referee.table.shuffler.made[: after.shuffles], referee.moves[: after.moves]
    return Finished(tuple(shuffles), record.log, tuple(moves), after.standing)


def _told(record: Record, viewer: int) -> tuple[Event, ...]:
    return told(witnessed(viewer, sightings(record.log)))


def _search(
    origin: Origin,
    viewer: int,
    events: tuple[Event, ...],
    rng: Random,
    fits: Callable[[Referee], bool],
) -> Referee:
    """A game that goes on from the origin with a deal of these events."""
    guesser, failed = Guesser(origin.setup.rules, events, rng), 0
    for _ in range(MOST_GUESSES):
        try:
            guess = guesser.guess()
        except DeadEndError as error:
            failed += isinstance(error, NoArrangementError)
            if failed == MOST_FAILED_SEARCHES:
                break
            continue
        record = origin.record.afresh()
        referee = _dealt(origin, record, guess.packs, rng.randbytes(32))
        if _played(referee, guess, guesser) and fits(referee):
            return referee
        guesser.strayed(_told(record, viewer))
    number = origin.record.standing.number
    raise PrialError(f"No cards were found that lead to what it shows of deal {number}.")


def _dealt(origin: Origin, record: Record, packs: tuple[Cards, ...], seed: bytes) -> Referee:
    # Supplied packs are made in order, so each of those shuffles is its own pack.
    shuffler = Shuffler((*[cards for cards, _ in origin.shuffles], *packs), seed)
    shuffler.made += origin.shuffles
    referee = Referee(origin.setup)
    referee.moves += origin.moves
    return referee.start(shuffler, record)


def _played(referee: Referee, guess: Guess, guesser: Guesser) -> bool:
    for seat, action in guess.moves:
        try:
            referee.apply(seat, action)
        except PrialError:
            guesser.refused(referee.legal_actions(seat))
            return False
    return True


def _answer_sealed(referee: Referee, view: View, rng: Random) -> None:
    """Gives the answers that are in already, of which no event tells yet."""
    if not set(referee.to_act) > set(view.to_act) > set():
        return
    for seat in referee.to_act:
        if seat not in view.to_act:
            own = view.sealed if seat == view.seat else None
            if own is None or own not in referee.legal_actions(seat):
                own = Game(referee).random_action(seat, rng)
            referee.apply(seat, own)
