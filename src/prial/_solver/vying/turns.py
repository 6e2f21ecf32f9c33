"""The turns of a game for two, in which seat 0 is eldest. The step says what may be done at each.

Playing the referee to every turn would take minutes, so what an action pays and leads to is said
again here. A test holds the two together.
"""

from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from prial._engine.actions import Action
from prial._engine.legal import LegalActions
from prial._engine.state import State
from prial._solver.vying.bands import Ties
from prial._steps.vying import Vying

LONGEST = 700  # actions that a plan can follow
_POTS = 10  # with no limit to speak of, the larger bet is this many kitties


class Play(IntEnum):
    """A choice, in terms that mean the same at any stakes."""

    LOOK, FOLD, SEE, COVER, LEAST, MOST = range(6)


class Turn(NamedTuple):
    seat: int  # NOBODY once the game is over
    blind: tuple[bool, bool]
    paid: tuple[int, int]
    stake: int
    opened: bool = False
    folded: int | None = None
    counted: tuple[int, ...] = ()  # a blind seat, for each bet that it has made towards a limit

    @property
    def nets(self) -> tuple[int, int]:
        """What eldest nets if it ends here: with the better hand, and with the worse."""
        won, lost = self.paid[1], -self.paid[0]
        return (won, lost) if self.folded is None else (won, won) if self.folded else (lost, lost)

    @property
    def facts(self) -> tuple[int, ...]:
        """What a tree keeps of it."""
        return self.seat, self.blind[self.seat], *self.nets


NOBODY = -1


class Turns:
    def __init__(self, step: Vying, ante: int, stacks: tuple[int, ...], ties: Ties = ()) -> None:
        """The stacks are those before the ante. `ties` are this deal's, if it has its own."""
        self.step, self.ante, self.stacks, self.ties = step, ante, stacks, ties
        self.first = Turn(0, (step.starts_blind,) * 2, (ante, ante), step.first_stake)
        self.onward = lru_cache(maxsize=8192)(self._onward)

    def legal(self, turn: Turn) -> LegalActions:
        state = State()
        state.blind, state.stake, state.wagers = [*turn.blind], turn.stake, turn.opened
        state.turns = turn.counted
        state.stacks = [self.stacks[0] - turn.paid[0], self.stacks[1] - turn.paid[1]]
        return self.step.offer(state, [turn.seat, 1 - turn.seat])

    def plays(self, turn: Turn) -> dict[Play, Action]:
        """Looking is free, so a blind player never folds."""
        legal = self.legal(turn)
        verbs = {"look": Play.LOOK} if turn.blind[turn.seat] else {"fold": Play.FOLD}
        verbs |= {self.step.seeing: Play.SEE, "cover": Play.COVER}
        plays = {play: Action(verb) for verb, play in verbs.items() if verb in legal.verbs}
        if amounts := legal.amounts("bet"):
            plays[Play.LEAST] = Action("bet", amounts[0])
            most = _POTS * max(sum(turn.paid), 2 * turn.stake)
            if (most := amounts[-1] if amounts[-1] <= most else most) > amounts[0]:
                plays[Play.MOST] = Action("bet", most)
        return plays

    def _onward(self, turn: Turn) -> dict[Play, Turn]:
        return {play: self.after(turn, action) for play, action in self.plays(turn).items()}

    def after(self, turn: Turn, action: Action) -> Turn:
        seat, blind, paid, stake, opened, _, counted = turn
        if action.verb == "look":
            blind = blind[0] and seat == 1, blind[1] and seat == 0
            counted = tuple([it for it in counted if it != seat])
            return Turn(seat, blind, paid, stake, opened, None, counted)
        cost, step = action.amount or self.legal(turn).cost(action), self.step
        paid = (paid[0], paid[1] + cost) if seat else (paid[0] + cost, paid[1])
        if action.amount and not 0 < step.top_pot <= sum(paid):
            if blind[seat] and step.most_blind_bets:
                counted += (seat,)
            stake = step.stake_after(cost, blind[seat])
            return Turn(1 - seat, blind, paid, stake, True, None, counted)
        return Turn(NOBODY, blind, paid, stake, opened, seat if action.verb == "fold" else None)

    def left(self, turn: Turn, seat: int) -> float:
        """About the most that a seat can still pay, in a war between a blind player and a seen."""
        left, limit = self.stacks[seat] - turn.paid[seat], self.step.top_pot
        return min(left, (limit - sum(turn.paid)) * (2 - turn.blind[seat]) / 3) if limit else left


turns_for = lru_cache(maxsize=32)(Turns)  # so that what is kept for one can be found again
