"""A game that is played by ids, and the small steps of an action not yet finished."""

from operator import sub
from typing import Any

import numpy as np

from prial._cards import Cards
from prial._engine.actions import Action
from prial._engine.glance import Glance
from prial._engine.legal import checked
from prial._engine.referee import Referee
from prial._errors import IllegalAction
from prial.research._actions import Ids, Menu
from prial.research._frame import Frame

Chosen = tuple[str, int, Cards]  # a verb, its amount and its cards
_INTEGERS = frozenset({int, np.int64, np.int32})  # the usual ones, which need no slow check


def spelt_out(action: Action | None) -> Chosen | None:
    return None if action is None else (action.verb, action.amount or 0, sum(action.groups, ()))


class Episode:
    """The referee hears of an action only when it is whole, so no other seat can see it begun.

    A sealed choice is answered in turn, and the referee keeps the answers to itself.
    """

    def __init__(self, frame: Frame, referee: Referee) -> None:
        self.frame, self.referee = frame, referee
        self.begun: Ids = ()
        self._menu: Menu | None = None
        self._glance: Glance | None = None

    def __getstate__(self) -> dict[str, object]:
        return vars(self) | {"_glance": None}

    def glance(self) -> Glance:
        if self._glance is None or self._glance.record is not self.referee.record:
            self._glance = Glance(self.referee.record)
        return self._glance

    def menu(self) -> Menu:
        """The legal ids of the first seat that is to act."""
        if self._menu is None:
            game = self.referee
            if not game.to_act:
                raise IllegalAction("No player is to act now.")
            legal = game.legal if game.turn is not None else game.owed[game.to_act[0]]
            self._menu = self.frame.actions.menu(legal, self.begun)
        return self._menu

    def action_for(self, step: object) -> Action | None:
        menu, actions = self.menu(), self.frame.actions
        return actions.action(menu.legal, (*self.begun, actions.checked(step, menu.ids)))

    def ids_for(self, action: Action | str) -> list[int]:
        legal, actions = self.menu().legal, self.frame.actions
        steps = actions.steps(legal, checked(legal, action))
        if steps[: len(self.begun)] != self.begun:
            begun = " ".join(actions.names[step] for step in self.begun)
            raise IllegalAction(f"Another action has been begun, with: {begun}.")
        return [*steps[len(self.begun) :]]

    def take(self, step: Any) -> None:
        """Takes a step, or raises IllegalAction and changes nothing."""
        menu = self._menu or self.menu()
        number = (
            int(step) if type(step) in _INTEGERS else self.frame.actions.checked(step, menu.ids)
        )
        if action := menu.whole.get(number) or self.action_for(number):
            self.play(action)
        else:
            self.begun, self._menu = (*self.begun, number), None

    def play(self, action: Action) -> None:
        """Takes a whole action, in place of any that was begun."""
        self.referee.apply(self.referee.to_act[0], action)
        self.begun, self._menu = (), None

    def unspoken(self, seat: int | None) -> Chosen | None:
        """The verb, amount and cards that a seat has chosen, and no event tells of yet."""
        if self.begun and seat == self.referee.to_act[0]:
            choice, cards = self.frame.actions.so_far(self.menu().legal, self.begun)
            return choice.verb, 0, cards
        return spelt_out(self.referee.chosen(seat))

    def winnings(self) -> list[float]:
        return [*map(float, map(sub, self.referee.table.stacks, self.frame.setup.start.stacks))]
