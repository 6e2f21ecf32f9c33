"""A game that is played by ids, and the small steps of an action not yet finished."""

from prial._cards import Cards
from prial._engine.actions import Action
from prial._engine.game import Game
from prial._engine.legal import LegalActions
from prial._errors import IllegalAction, PrialError, whole_number
from prial._words import either
from prial.research._actions import Ids
from prial.research._frame import Frame

LISTED = 12  # legal ids in an error


class Position:
    """The referee hears of an action only when it is whole, so no other seat can see it begun.

    A sealed choice is answered in turn, and the referee keeps the answers to itself.
    """

    def __init__(self, frame: Frame, game: Game) -> None:
        self.frame, self.game = frame, game
        self.begun: Ids = ()
        self._open: list[int] | None = None

    def _legal(self) -> LegalActions:
        game = self.game
        if not game.to_act:
            raise IllegalAction("No player is to act now.")
        return game._legal if game._turn is not None else game._owed[game.to_act[0]]

    def open(self) -> list[int]:
        """The legal ids of the first seat that is to act."""
        if self._open is None:
            self._open = self.frame.actions.open(self._legal(), self.begun)
        return self._open

    def checked(self, step: object, allowed: list[int]) -> int:
        names = self.frame.actions.names
        try:
            number = whole_number("An action's id", step, 0, len(names) - 1)
        except PrialError as error:
            fault = str(error)
        else:
            if number in allowed:
                return number
            fault = f"Action {number} ({names[number]}) is not legal now."
        listed = [f"{it} ({names[it]})" for it in allowed[:LISTED]]
        more = [f"{len(allowed) - LISTED:,} more"] * (len(allowed) > LISTED)
        raise IllegalAction(f"{fault} Allowed: {either(listed + more)}.")

    def action_for(self, step: object) -> Action | None:
        steps = (*self.begun, self.checked(step, self.open()))
        return self.frame.actions.action(self._legal(), steps)

    def ids_for(self, action: Action | str) -> list[int]:
        legal, actions = self._legal(), self.frame.actions
        steps = actions.steps(legal, legal._checked(action))
        if steps[: len(self.begun)] != self.begun:
            begun = " ".join(actions.names[step] for step in self.begun)
            raise IllegalAction(f"Another action has been begun, with: {begun}.")
        return [*steps[len(self.begun) :]]

    def take(self, step: object) -> None:
        """Takes a step, or raises IllegalAction and changes nothing."""
        steps = (*self.begun, self.checked(step, self.open()))
        if action := self.frame.actions.action(self._legal(), steps):
            self._apply(action)
            steps = ()
        self.begun, self._open = steps, None

    def _apply(self, action: Action) -> None:
        self.game.apply(self.game.to_act[0], action)

    def unspoken(self, seat: int | None) -> tuple[str, int, Cards] | None:
        """The verb, amount and cards that a seat has chosen, and no event tells of yet."""
        if self.begun and seat == self.game.to_act[0]:
            choice, cards = self.frame.actions.so_far(self._legal(), self.begun)
            return choice.verb, 0, cards
        if sealed := self.game._chosen(seat):
            return sealed.verb, sealed.amount or 0, sum(sealed.groups, ())
        return None

    def winnings(self) -> list[float]:
        before, after = self.frame.setup.stacks, self.game.stacks
        return [float(now - then) for now, then in zip(after, before, strict=True)]
