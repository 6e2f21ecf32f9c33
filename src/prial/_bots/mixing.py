"""What Prial's bots share: they can say how likely they are to take each action."""

from collections import Counter
from random import Random
from zlib import crc32

from prial._engine.actions import Action
from prial._engine.view import View, check_decision, knowledge_of


class Mixing:
    """A bot's whims and imagined deals come from one of a few seeds, which the view alone fixes.

    So its chances can be listed, by trying each, and an action costs only one try.
    """

    def __init__(self, rng: Random) -> None:
        self._dice = rng

    def act(self, view: View) -> Action:
        """One of the view's legal actions."""
        check_decision(view)
        if mix := self.mix(view):
            return self._dice.choices([*mix], [*mix.values()])[0]
        return self.decide(view, _seed(view, self._dice.randrange(self.whims(view))))

    def probabilities(self, view: View) -> dict[Action, float]:
        """The chance of each action that it may take. `act` draws from these."""
        check_decision(view)
        if mix := self.mix(view):
            return mix
        whims = self.whims(view)
        taken = Counter(self.decide(view, _seed(view, whim)) for whim in range(whims))
        return {action: times / whims for action, times in taken.items()}

    def mix(self, view: View) -> dict[Action, float] | None:
        """Its chances, where it works them out itself."""
        return None

    def whims(self, view: View) -> int:
        return 8

    def decide(self, view: View, seed: int) -> Action:
        raise NotImplementedError


def _seed(view: View, whim: int) -> int:
    seen = [player.cards for player in view.players], view.stacks, view.deal
    return crc32(repr((whim, seen, knowledge_of(view).position.acts[-8:])).encode())
