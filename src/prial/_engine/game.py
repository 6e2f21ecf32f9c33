"""The public face of a game."""

from collections.abc import Sequence
from math import floor
from random import Random

from prial._engine.actions import Action
from prial._engine.legal import LegalActions
from prial._engine.referee import Referee
from prial._engine.setup import Setup
from prial._engine.shuffling import Shuffler
from prial._engine.view import View
from prial._engine.viewing import open_view, view_of
from prial._errors import PrialError


class Game:
    """One game, from the first ante until the pot is empty. `prial.new_game` makes one.

    Until it `is_over`, `to_act` has the seats that owe an action, and `apply` takes one. A game
    knows every card, so give a player its `view`.
    """

    __slots__ = ("__weakref__", "_referee", "is_over", "to_act")

    # These two are read at every decision, so they are attributes and not properties.
    to_act: tuple[int, ...]
    """The seats that owe an action, in turn: several in a sealed choice, none when over."""
    is_over: bool

    def __init__(self, referee: Referee) -> None:
        self._referee, self.to_act, self.is_over = referee, referee.to_act, referee.is_over

    @property
    def stacks(self) -> tuple[int, ...]:
        """The chips of each seat."""
        return tuple(self._referee.table.stacks)

    @property
    def pot(self) -> int:
        """All the chips in the middle."""
        return self._referee.table.pot

    @property
    def actions(self) -> tuple[tuple[int, Action], ...]:
        """Every (seat, action) so far. It has hidden ones too, so it is not for players."""
        return tuple([(seat, action) for seat, action, _ in self._referee.moves])

    def legal_actions(self, seat: int) -> LegalActions:
        """What the seat may do now, which is nothing unless it is in `to_act`."""
        return self._referee.legal_actions(self._referee.check_seat(seat))

    def random_action(self, seat: int, rng: Random) -> Action:
        """A legal action: a verb at random, and then its details."""
        referee = self._referee
        legal = referee.legal if seat is referee.turn is not None else referee.owing(seat)[1]
        try:
            if tickets := legal._tickets:
                return legal._lottery[floor(rng.random() * tickets)]
            return legal._choices[floor(rng.random() * len(legal._choices))].random(rng)
        except AttributeError:
            raise PrialError(f"rng must be a random.Random, not {type(rng).__name__}.") from None

    def apply(self, seat: int, action: Action | str) -> None:
        """Takes an action, or raises IllegalAction and changes nothing."""
        referee = self._referee
        referee.apply(seat, action)
        self.to_act, self.is_over = referee.to_act, referee.is_over

    def view(self, seat: int | None) -> View:
        """All that the seat knows. None is a spectator."""
        return view_of(self._referee, None if seat is None else self._referee.check_seat(seat))

    def reveal(self) -> View:
        """A spectator's view, with every card showing but those of the stock."""
        return open_view(self._referee)

    def next_game(self, chips: int | Sequence[int] | None = None) -> "Game":
        """The next game: the same options, these stacks or `chips`, and the deal passed on."""
        return Game(self._referee.next_game(chips))

    def copy(self) -> "Game":
        """An independent game. A seeded one keeps its future shuffles."""
        return Game(self._referee.copy())

    def __copy__(self) -> "Game":
        return self.copy()

    def __deepcopy__(self, memo: object) -> "Game":
        return self.copy()

    def __reduce__(self) -> tuple[object, ...]:
        return Game, (self._referee,)

    def __repr__(self) -> str:
        state = "over" if self.is_over else f"pot {self.pot}, to act {[*self.to_act]}"
        return f"<Game of {self._referee.setup.rules.id}: stacks {[*self.stacks]}, {state}>"

    def _repr_html_(self) -> str:
        """As a spectator sees it, so that a notebook gives no hand away."""
        return self.view(None)._repr_html_()


def start_game(setup: Setup, shuffler: Shuffler) -> Game:
    return Game(Referee(setup).start(shuffler))


def referee_of(game: Game) -> Referee:
    """For Prial's own code to read. Actions go through the game."""
    return game._referee
