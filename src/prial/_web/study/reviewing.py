"""A recorded game, step by step from one seat, with the coach's view and mark of each decision."""

from collections.abc import Iterator
from hashlib import sha256
from time import monotonic

from prial._cards import high_first
from prial._coach.questions import question_at
from prial._engine.events import told, write_masked
from prial._engine.game import Game, referee_of, start_game
from prial._engine.shuffling import Shuffler
from prial._errors import PrialError
from prial._evening.past import Past, names_in, won_in
from prial._web.data import Json
from prial._web.scene.presenter import Presenter
from prial._web.study.asking import written
from prial._web.study.coaching import advice_on, in_words, mark_data
from prial._web.tables.reader import StoredGame

MOST_ACTIONS = 2000
EVERY_CARD = -1  # as a seat
_STINT = 1.0  # seconds, so that a long game does not keep others from the worker


def positions(game: Game) -> Iterator[Game]:
    """The game as dealt, and then after each action."""
    if len(referee_of(game).moves) > MOST_ACTIONS:
        raise PrialError(
            f"The viewer takes games of up to {MOST_ACTIONS:,} actions. 'prial replay' takes any."
        )
    again = start_game(referee_of(game).setup, Shuffler(referee_of(game).packs(), None))
    yield again
    for seat, action, _ in referee_of(game).moves:
        again.apply(seat, action)
        yield again


def review(game: Game, seat: int | None, move: int | None) -> Json:
    """All the steps or, given a move of the seat's own, the coach's view of it."""
    if move is not None:
        return _judged(game, seat, move)
    later, own = positions(game), None if seat == EVERY_CARD else seat
    presenter = Presenter(next(later), every_card=seat == EVERY_CARD)
    found: Json = {"game": presenter.about | {"you": own}, "scene": presenter.opening}
    steps: list[Json] = [{"beats": presenter.advance()[own]}]
    for number, (_, (actor, _, _)) in enumerate(zip(later, referee_of(game).moves, strict=True)):
        if actor == seat:
            steps[-1]["move"] = number
        steps.append({"beats": presenter.advance()[own]})
    return found | {"steps": steps}


def _judged(game: Game, seat: int | None, move: int) -> Json:
    if not 0 <= move < len(referee_of(game).moves) or referee_of(game).moves[move][0] != seat:
        raise PrialError("The coach judges only the decisions of the seat that you are viewing.")
    position = next(it for number, it in enumerate(positions(game)) if number == move)
    return advice_on(position.view(seat), referee_of(game).moves[move][1])


def review_played(stored: StoredGame, seat: int | None, move: int | None) -> Json:
    played = stored.replayed()
    return review(played.game, played.players.get(seat), move)


def review_file(data: bytes, number: int, name: str | None, move: int | None) -> Json:
    """With no name, every card shows."""
    game = Past(data).game(number)
    return review(game, EVERY_CARD if name is None else _seat_of(game, name), move)


def _seat_of(game: Game, name: str) -> int | None:
    return names.index(name) if name in (names := names_in(game)) else None


def games_in_file(data: bytes) -> Json:
    """With what each player won in each, or None where they had no seat."""
    past = Past(data)
    names, listed = past.players(games := past.games()), []
    for number, game in enumerate(games, 1):
        seats, rules = names_in(game), referee_of(game).setup.rules
        won = [won_in(game, seats.index(name)) if name in seats else None for name in names]
        listed.append({"number": number, "name": rules.name, "won": won, "is_over": game.is_over})
    return {"names": names, "games": listed}


def marks(game: Game, seat: int | None, first: int) -> Json:
    """Of the seat's decisions from that move on, for a second or so. `next` is where it stopped."""
    from prial._coach.marks import decisions, mark  # and so NumPy

    if seat is None:
        raise PrialError("Only a game that you played can be marked.")
    # The same game gets the same name, whether it comes from a table or from a file.
    name = sha256(repr(told(game.view(seat).events)).encode()).hexdigest()[:16]
    found: Json = {"id": name, "marks": [], "next": None}
    until = monotonic() + _STINT
    for move, view, action in decisions(game, seat, first):
        if found["marks"] and monotonic() > until:
            return found | {"next": move}
        data = mark_data(it := mark(view, action)) | {"move": move}
        if it.cost:
            data |= {"chose": in_words(view, action), "best": in_words(view, it.best)}
            data |= {"hand": write_masked(high_first(view.hand))}
            data |= {"question": written(question_at(view))}
        found["marks"].append(data)
    return found


def marks_played(stored: StoredGame, seat: int | None, first: int) -> Json:
    played = stored.replayed()
    return marks(played.game, played.players.get(seat), first)


def marks_in_file(data: bytes, number: int, name: str, first: int) -> Json:
    game = Past(data).game(number)
    return marks(game, _seat_of(game, name), first)
