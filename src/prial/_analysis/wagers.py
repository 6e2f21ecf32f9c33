"""The betting of this deal: what each player did, and what they faced."""

from collections import Counter, defaultdict

from prial._analysis.opponents import Wager
from prial._engine.events import Event
from prial._engine.knowledge import Knowledge
from prial._engine.position import Position
from prial._steps.betting import Bet


class Wagers:
    """Each seat's betting decisions, and the bets that each has made."""

    def __init__(self, known: Knowledge) -> None:
        self.by_seat: dict[int, list[Wager]] = defaultdict(list)
        self._bets: Counter[int] = Counter()
        self._at = at = known.at_the_deal()
        for event in at.before_each(known.this_deal):
            if event.kind == "act" and isinstance(step := at.current, Bet):
                self._bet(step, at, event)

    def against(self, seat: int) -> int:
        return sum(self._bets[other] for other in self._at.playing() if other != seat)

    def _wager(self, seat: int, verb: str, price: int) -> Wager:
        at = self._at
        odds = price / (at.open_pot() + price) if price else 0
        wager = Wager(verb, odds, frozenset(at.playing()) - {seat}, self.against(seat))
        wager.step = at.step
        self.by_seat[seat].append(wager)
        return wager

    def _bet(self, step: Bet, at: Position, event: Event) -> None:
        seat, verb, amount = event.seat or 0, event.what, event.amount
        legal = step.choices(at, seat)
        wager = self._wager(seat, verb, legal.cost("call") if "call" in legal.verbs else 0)
        if (amounts := legal.amounts("raise" if at.stake else "bet")) and verb != "fold":
            wager.raised = amount > 0
        if amount:
            if len(amounts) > 1:
                wager.to_the_limit = amount >= min(amounts[-1], 2 * (at.stake + at.open_pot()))
            self._bets[seat] += 1
