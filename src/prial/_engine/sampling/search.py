"""From a view alone, a game that its seat cannot tell from the real one.

A guess is kept only if the rules, replaying it, give the same view.
"""

from collections.abc import Callable
from functools import lru_cache
from itertools import pairwise
from random import Random
from typing import NamedTuple

from prial._cards import Cards
from prial._engine.events import SPECTATOR, Event, as_seen, chips_moved
from prial._engine.game import Game
from prial._engine.memory import Memory
from prial._engine.sampling.guessing import Guess, Guesser, NoArrangementError
from prial._engine.sampling.tracing import DeadEndError
from prial._engine.setup import Setup, check_names, check_stacks, first_standing
from prial._engine.shuffling import Shuffle, Shuffler
from prial._engine.table import Entry, Move, Standing
from prial._engine.view import View
from prial._errors import PrialError, whole_number

MOST_GUESSES = 500
MOST_FAILED_SEARCHES = 20
# View.from_dict takes events on trust, so following them can go wrong in any of these ways.
_NONSENSE = (LookupError, TypeError, ValueError)


class Past(NamedTuple):
    """Finished deals, as a game remembers them, and the standing that they left."""

    standing: Standing
    shuffles: tuple[Shuffle, ...] = ()
    log: tuple[Entry, ...] = ()
    moves: tuple[Move, ...] = ()


class Origin(NamedTuple):
    """All that the samples of one view share."""

    setup: Setup
    past: Past
    events: tuple[Event, ...]  # those before the current deal


def _origin_of(view: View) -> Origin:
    try:
        setup, events = _setup_of(view), view.events
        starts = [at for at, event in enumerate(events) if event.kind == "new-deal"]
        standing, viewer = setup.start, _viewer(view)
        shuffles: list[Shuffle] = []
        log: list[Entry] = []
        moves: list[Move] = []
        for start, end in pairwise(starts):
            deal = _finished_deal(setup._replace(start=standing), viewer, events[start:end])
            standing = deal.standing
            shuffles += deal.shuffles
            log += deal.log
            moves += deal.moves
        past = Past(standing, tuple(shuffles), tuple(log), tuple(moves))
        return Origin(setup, past, events[: starts[-1]])
    except _NONSENSE as error:
        raise _impossible(error) from error


def sample_game(view: View, rng: Random) -> Game:
    if not isinstance(rng, Random):
        raise PrialError(f"rng must be a random.Random, not {type(rng).__name__}.")
    if "_origin" not in vars(view):  # kept as a cached_property would be
        vars(view)["_origin"] = _origin_of(view)
    origin, viewer = vars(view)["_origin"], _viewer(view)

    def fits(game: Game) -> bool:
        _answer_sealed(game, view, rng)
        return game.view(view.seat) == view

    try:
        return _search(origin, viewer, view.events[len(origin.events) :], rng, fits)
    except _NONSENSE as error:
        raise _impossible(error) from error


def _impossible(error: Exception) -> PrialError:
    why = str(error) if isinstance(error, PrialError) else "Its events make no sense."
    return PrialError(f"No game could have given this view. {why}")


def _viewer(view: View) -> int:
    return SPECTATOR if view.seat is None else 1 << view.seat


def _setup_of(view: View) -> Setup:
    rules, seats, first = view._rules, len(view.players), view.events[0]
    rules.check_players(seats)
    if first.kind != "new-deal":
        raise PrialError("Its events do not start with a deal.")
    stacks = [*view.stacks]
    for event in view.events:
        for seat, chips in chips_moved(event):
            stacks[seat] -= chips
    given = [player.name for player in view.players]
    named = given != [f"p{seat + 1}" for seat in range(seats)]
    names = check_names(given, seats) if named else None
    dealer = whole_number("The first dealer's seat", first.seat, 0, seats - 1)
    revision = whole_number("The revision of its rules", view.revision, 1, rules.revision)
    standing = first_standing(dealer, check_stacks(rules, stacks, seats, names))
    return Setup(rules, revision, names, standing)


@lru_cache(maxsize=1024)
def _finished_deal(setup: Setup, viewer: int, events: tuple[Event, ...]) -> Past:
    """Its cards no longer matter, so one fixed guess serves every sample and every later view."""

    def fits(game: Game) -> bool:
        standing, _, entries, _ = game._start
        seen = as_seen(game._table.log[:entries], viewer)
        return standing.number == setup.start.number + 1 and tuple(seen) == events

    game = _search(Origin(setup, Past(setup.start), ()), viewer, events, Random(0), fits)
    (standing, shuffles, entries, moves), table = game._start, game._table
    made, log = table.shuffler.made[:shuffles], table.log[:entries]
    return Past(standing, tuple(made), tuple(log), tuple(game._moves[:moves]))


def _search(
    origin: Origin,
    viewer: int,
    events: tuple[Event, ...],
    rng: Random,
    fits: Callable[[Game], bool],
) -> Game:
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
        game = _dealt(origin, viewer, guess.packs, rng.randbytes(32))
        if _played(game, guess, guesser) and fits(game):
            return game
        guesser.strayed(tuple(as_seen(game._table.log[len(origin.past.log) :], viewer)))
    number = origin.past.standing.number
    raise PrialError(f"No cards were found that lead to what it shows of deal {number}.")


def _dealt(origin: Origin, viewer: int, packs: tuple[Cards, ...], seed: bytes) -> Game:
    past = origin.past
    # Supplied packs are made in order, so each of those shuffles is its own pack.
    shuffler = Shuffler((*[cards for cards, _ in past.shuffles], *packs), seed)
    shuffler.made += past.shuffles
    game = Game.__new__(Game)
    game._setup, game._moves = origin.setup, [*past.moves]
    game._memory = Memory()
    game._memory.seen[viewer] = len(past.log), origin.events
    game._deal(past.standing, shuffler, [*past.log])
    return game


def _played(game: Game, guess: Guess, guesser: Guesser) -> bool:
    for seat, action in guess.moves:
        try:
            game.apply(seat, action)
        except PrialError:
            guesser.refused(game.legal_actions(seat))
            return False
    return True


def _answer_sealed(game: Game, view: View, rng: Random) -> None:
    """Gives the answers that are in already, of which no event tells yet."""
    if not set(game.to_act) > set(view.to_act) > set():
        return
    for seat in game.to_act:
        if seat not in view.to_act:
            own = view.sealed if seat == view.seat else None
            if own is None or own not in game.legal_actions(seat):
                own = game.random_action(seat, rng)
            game.apply(seat, own)
