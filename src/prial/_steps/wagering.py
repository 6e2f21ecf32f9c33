"""What poker's betting and Brag's have in common."""

from collections.abc import Hashable, Iterator

from prial._engine.bounds import Bounds, Field
from prial._engine.legal import LegalActions
from prial._engine.state import State
from prial._engine.step import Step


class Wagering(Step):
    def choices(self, state: State, seat: int) -> LegalActions:
        """What a player may do, if it is their turn to bet."""
        raise NotImplementedError

    def memory(self, state: State) -> Hashable:
        """What matters of this round's past, beyond the chips and whose turn it is."""
        raise NotImplementedError

    def limits(self, stack: int) -> Iterator[tuple[str, int, int]]:
        """Each option that would shorten the betting, with the range of values that would."""
        raise NotImplementedError

    def losing(self, so_far: Bounds, field: Field, most: int) -> Bounds:
        """Adds the loss of up to that many chips in each deal. Nobody can bet what they lack."""
        if self.rules.deal_limit > 1:
            return so_far.plus(loss=field.stack)
        return so_far._replace(loss=max(so_far.loss, min(field.stack, so_far.loss + most)))
