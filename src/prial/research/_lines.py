"""Remembers where each line of betting led, so that a playout need not ask the referee again.

In a game of one deal and one round of betting, the cards change nothing until hands are compared,
and then only their order matters. So the referee plays a line once. After that it is brought up to
date only when somebody wants to see the table.
"""

from typing import Any

from prial._engine.actions import Action
from prial._engine.referee import Referee
from prial._engine.rules import Rules
from prial._steps.ante import Ante
from prial._steps.betting import Bet
from prial._steps.chaal import Chaal
from prial._steps.dealing import Blind, Down, Outward
from prial._steps.showdown import Showdown
from prial._steps.vie import Vie
from prial.research._chance import TERMINAL, ChanceEpisode
from prial.research._frame import Frame

ROOM = 2_000_000  # words of memory for one game's lines, roughly
_WORDS = 50  # in a line, besides its ids
_PLANS = [
    (Ante, deal, *betting)
    for deal in (Blind, Down, Outward)
    for betting in ((Vie,), (Chaal,), (Bet, Showdown))
]


def can_be_remembered(rules: Rules) -> bool:
    is_simple = tuple(map(type, rules.plan)) in _PLANS and rules.deal_limit == 1
    return is_simple and len(rules.rankings) == 1 and not rules.ranking.reads_board


class Line:
    """What followed an action. Where that depended on some hands, it is found by their order."""

    __slots__ = ("action", "ids", "next", "player", "winnings")

    def __init__(self, action: Action | None, episode: ChanceEpisode) -> None:
        self.action, self.player, is_over = action, episode.player, episode.player == TERMINAL
        self.ids = [] if is_over else episode.menu().ids
        self.winnings = ChanceEpisode.winnings(episode) if is_over else []
        self.next: dict[int, Line | tuple[list[int], dict[tuple[int, ...], Line]]] = {}


class _Lines:
    def __init__(self) -> None:
        self.first: Line | None = None
        self.room = ROOM  # the commonest lines come first, so when it is full it stays as it is


class RememberingEpisode(ChanceEpisode):
    def __init__(self, frame: Frame) -> None:
        self._lines = _Lines()  # which its copies share
        self._line: Line | None = None  # unless play has left them
        self._untold: tuple[Line, ...] = ()
        super().__init__(frame)

    @property
    def referee(self) -> Referee:
        if untold := self._untold:
            self._untold, player = (), self.player
            if self._shared or untold[0] is self._lines.first:
                super()._replay()
            for line in untold:
                if line.action:
                    self._referee.apply(self._referee.to_act[0], line.action)
            self.player = player
        return self._referee

    @referee.setter
    def referee(self, referee: Referee) -> None:
        self._referee = referee

    def dealt(self) -> None:
        if first := self._lines.first:
            self._line, self._untold, self.player = first, (first,), first.player
        else:
            super().dealt()
            if self.player != TERMINAL:  # as when the ante takes everyone's chips
                self._line = self._lines.first = Line(None, self)

    def ids(self) -> list[int]:
        return self._line.ids if self._line else super().ids()

    def winnings(self) -> list[float]:
        return self._line.winnings[:] if self._line else super().winnings()

    def take(self, step: Any) -> None:
        line = self._line
        after = line.next.get(step) if line else None
        if isinstance(after, tuple):
            after = after[1].get(self._order(after[0]))
        if after:
            self._line, self.player, self._menu = after, after.player, None
            self._untold += (after,)
        elif line and self._lines.room > 0:
            self._learn(line, step)
        else:
            super().take(step)
            self._line = None

    def _learn(self, line: Line, step: int) -> None:
        table = self.referee.table
        known, holding = len(table.log), [it for it in table.order if table.status[it] != "folded"]
        super().take(step)
        # One is enough for a game to add, since what follows a rare line is rarer still.
        self._line, after = None, Line(self.referee.moves[-1][1], self)
        self._lines.room -= _WORDS + len(after.ids)
        if any(entry[0] == "compare" for entry in self.referee.table.log[known:]):
            by_order = line.next.setdefault(step, (holding, {}))
            assert isinstance(by_order, tuple)
            by_order[1][self._order(holding)] = after
        else:
            line.next[step] = after

    def _order(self, seats: list[int]) -> tuple[int, ...]:
        score, players = self.frame.rules.ranking.score, self.frame.players
        cards: Any = self.cards  # a ranking reads a card's number alone
        scores = [score(cards[seat::players]) for seat in seats]
        return (*map(sorted(scores).index, scores),)
