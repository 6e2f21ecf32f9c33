"""More sparring partners, beyond the styles that come with Prial.

Play them with `benchmarks/bots.py --opponents habits`.
"""

from random import Random

from prial import Action
from prial._bots.guessing import strength
from prial._bots.styles import Style, _first_open, _own_acts
from prial._engine.view import knowledge_of
from prial._steps.betting import Bet
from prial._steps.declaring import Declaring
from prial._steps.knocking import Knocking
from prial._steps.vying import Vying


class Habit(Style):
    def __init__(self, seed=None):
        super().__init__(Random(seed))

    def _share(self, view):
        """How good its hand is, as a share of hands beaten."""
        me = view.players[view.seat]
        if None in me.cards:
            rivals = sum(it.status == "playing" for it in view.players) - 1
            return self._chance(view) ** (1 / max(1, rivals))
        thrown = _own_acts(view, "discard") if view.legal_actions.step == "vie" else []
        return strength(knowledge_of(view).rules, [*view.hand, *sum(thrown, ())])


class Rock(Habit):
    """Plays only the best tenth of hands."""

    name, steps = "rock", (Bet, Vying, Declaring)

    def _bet(self, view):
        if self._share(view) > 0.9:
            return _first_open(view, "bet", "raise", "call")
        return _first_open(view, "check", "fold")

    def _vie(self, view):
        if "look" in view.legal_actions.verbs or self._share(view) > 0.9:
            return _first_open(view, "look", "see", "show", "bet", "cover")
        return Action("fold")

    def _declare(self, view):
        return Action("in" if self._share(view) > 0.9 else "out")


class Station(Habit):
    """Never folds, and raises the limit with the best tenth of hands."""

    name, steps = "station", (Bet, Vying)

    def _bet(self, view):
        if self._share(view) > 0.9:
            return _first_open(view, "bet", "raise", "call", most=True)
        return _first_open(view, "check", "call")

    def _vie(self, view):
        if "look" not in view.legal_actions.verbs and self._share(view) > 0.9:
            return _first_open(view, "bet", "cover", most=True)
        return _first_open(view, "look", "see", "show", "bet", "cover")


class Bully(Habit):
    """Bets the limit once with anything, and after that needs the better half of hands."""

    name, steps = "bully", (Bet, Vying)

    def _bet(self, view):
        if not view.stake:
            return _first_open(view, "bet", most=True)
        return Action("call" if self._share(view) > 0.5 else "fold")

    def _vie(self, view):
        if not _own_acts(view, "bet"):
            return _first_open(view, "look", "bet", "cover", most=True)
        if self._share(view) > 0.5:
            return _first_open(view, "see", "show", "bet", "cover")
        return Action("fold")


class Half(Habit):
    """Plays the better half of hands, for the least, and never raises."""

    name, steps = "half", (Bet, Vying, Declaring)

    def _bet(self, view):
        return _first_open(view, "check", "call" if self._share(view) > 0.5 else "fold")

    def _vie(self, view):
        if "look" in view.legal_actions.verbs or self._share(view) > 0.5:
            return _first_open(view, "look", "see", "show", "bet", "cover")
        return Action("fold")

    def _declare(self, view):
        return Action("in" if self._share(view) > 0.5 else "out")


class Plodder(Habit):
    """Looks, and then bets the least for ever."""

    name, steps = "plodder", (Vying,)

    def _vie(self, view):
        return _first_open(view, "look", "bet", "cover")


class BlindManiac(Habit):
    """Never looks, and bets the limit."""

    name, steps = "blind-maniac", (Vying,)

    def _vie(self, view):
        return _first_open(view, "bet", "cover", most=True)


class Hasty(Habit):
    """Knocks as soon as it may."""

    name, steps = "hasty", (Knocking,)

    def _discard(self, view):
        best = super()._discard(view)
        return Action("knock", None, best.groups) if "knock" in view.legal_actions.verbs else best

    def _swap(self, view):
        return Action("knock") if "knock" in view.legal_actions.verbs else super()._swap(view)


class Patient(Habit):
    """Never knocks."""

    name, steps = "patient", (Knocking,)

    def _discard(self, view):
        return Action("discard", None, super()._discard(view).groups)

    def _swap(self, view):
        best, score = super()._swap(view), knowledge_of(view).rules.ranking.score
        swaps = [it for it in view.legal_actions if it.groups]

        def after(swap):
            return score([*{*view.hand} - {*swap.groups[0]}, *swap.groups[1]])

        return max(swaps, key=after) if best.verb == "knock" else best


HABITS = {it.name: it for it in Habit.__subclasses__()}
