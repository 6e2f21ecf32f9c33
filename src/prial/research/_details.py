"""The pieces of an observation that only some games have. Everyone knows what they hold."""

from collections.abc import Callable, Iterator, Sequence
from typing import Literal, NamedTuple

from prial._engine.events import SPECTATOR
from prial._engine.position import Position
from prial._engine.rules import Rules
from prial._rankings.wilds import PERSONAL
from prial._steps.betting import Bet
from prial._steps.chaal import Chaal
from prial._steps.dealing import Up
from prial._steps.hands import WildHands


class Detail(NamedTuple):
    name: str
    form: Literal["number", "by seat", "cards", "cards in order", "step"]
    read: Callable[[Position], Sequence[int]]
    high: int = 1


def details(rules: Rules, stake: int) -> Iterator[Detail]:
    """Those that this game has, if its stake can go no higher than that."""
    bet, chaal, hands = rules.step_of(Bet), rules.step_of(Chaal), rules.hands
    if rules.recipe:  # whose rounds may differ in nothing else
        yield Detail("step", "step", _step)
    if rules.shared:
        yield Detail("shared", "cards in order", _shared, rules.shared)
    if rules.cut:
        yield Detail("cut", "cards in order", _cut, rules.cut)
    if rules.recipe and rules.step_of(Up):  # in which their order may make cards wild
        yield Detail("turned", "cards in order", _turned, len(rules.pack))
    if isinstance(hands, WildHands) and hands.wilds.changing - PERSONAL:
        yield Detail("wild", "cards", _wild)
    if bet and (rules.recipe or bet.blinds or bet.full_raises):
        yield Detail("wagers", "number", _wagers, 1 + bet.max_raises)
    if bet and bet.full_raises:
        yield Detail("rise", "number", _rise, stake)
        yield Detail("acted", "by seat", _turns)
    if chaal and chaal.max_blind:
        yield Detail("blind_bets", "by seat", _turns, chaal.max_blind)


def _step(at: Position) -> Sequence[int]:
    return [at.step]


def _shared(at: Position) -> Sequence[int]:
    return at.cards(SPECTATOR).board.shared


def _cut(at: Position) -> Sequence[int]:
    return at.cards(SPECTATOR).board.cut


def _turned(at: Position) -> Sequence[int]:
    return at.cards(SPECTATOR).turned


def _wild(at: Position) -> Sequence[int]:
    return sorted(at.ranking().wilds.intersection(at.rules.pack), reverse=True)


def _wagers(at: Position) -> Sequence[int]:
    return [at.wagers]


def _rise(at: Position) -> Sequence[int]:
    return [at.rise]


def _turns(at: Position) -> Sequence[int]:
    return [*map(at.turns.count, range(len(at.stacks)))]
