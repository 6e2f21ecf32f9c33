"""Reads the betting of this deal back out of a view."""

from collections import Counter, defaultdict

from prial._analysis.opponents import Wager
from prial._engine.events import Event, chips_moved
from prial._engine.view import View
from prial._steps.betting import Betting
from prial._steps.vying import Vying


class Wagers:
    """Each seat's betting decisions, and the bets that each has made with cards in sight."""

    def __init__(self, view: View) -> None:
        self.rules, self.stacks = view._rules, list(view.stacks)
        self.by_seat: dict[int, list[Wager]] = defaultdict(list)
        self.bets: Counter[int] = Counter()
        self.playing = set(range(len(view.players)))
        self.blind: set[int | None] = set()
        self.drawn: set[int] = set()
        self.round: dict[int, int] = {}  # what each has in this poker round
        self.pot = self.stake = self.raises = 0
        for event in view._this_deal:
            for seat, chips in chips_moved(event):
                self.stacks[seat] -= chips
        # Parts of the pot that are set aside count for nothing in the betting.
        self.pot = -sum(pot.chips for pot in view.pots[1:] if pot.seat is None)
        for event in view._this_deal:
            self._follow(event)

    def against(self, seat: int) -> int:
        return sum(
            bets for other, bets in self.bets.items() if other != seat and other in self.playing
        )

    def _follow(self, event: Event) -> None:
        for seat, chips in chips_moved(event):
            self.stacks[seat] += chips
            self.pot -= chips
        if event.seat is None:
            return
        if event.kind == "deal" and event.seen_by == () and isinstance(self.rules, Vying):
            self.blind.add(event.seat)
        elif event.kind == "status":
            self.playing.discard(event.seat)
        elif event.kind == "act" and isinstance(self.rules, Vying):
            self._vie(self.rules, event.seat, event.what, event.amount)
        elif event.kind == "act" and event.what in Betting.verbs:
            self._bet(event.seat, event.what, event.amount)
        elif event.kind in ("act", "show"):  # a draw, or a card turned: the round is over
            self.round, self.stake, self.raises = {}, 0, 0
            self.drawn.add(event.seat)
        if event.kind == "act" and event.what in ("fold", "cover"):
            self.playing.discard(event.seat)

    def _wager(self, seat: int, verb: str, price: int) -> Wager:
        odds = price / (self.pot + price) if price else 0
        wager = Wager(verb, odds, frozenset(self.playing - {seat}), self.against(seat))
        wager.blind, wager.drawn = seat in self.blind, seat in self.drawn
        self.by_seat[seat].append(wager)
        return wager

    def _bet(self, seat: int, verb: str, amount: int) -> None:
        rules, paid = self.rules, self.round.get(seat, 0)
        assert isinstance(rules, Betting)
        all_in = paid + self.stacks[seat]
        wager = self._wager(seat, verb, min(self.stake, all_in) - paid)
        if verb != "fold" and all_in > self.stake and self.raises <= rules.max_raises:
            wager.raised = amount > 0
        if amount:
            most = min(all_in, self.stake + (rules.limit or all_in))
            if most > self.stake + rules.min_bet:
                wager.to_the_limit = amount >= min(most, 2 * (self.stake + self.pot))
            self.stake, self.raises = amount, self.raises + 1
            self.bets[seat] += 1
        self.round[seat] = self.stake

    def _vie(self, rules: Vying, seat: int, verb: str, amount: int) -> None:
        if verb not in ("look", "bet", "cover", "sideshow"):
            return
        blind, stake = seat in self.blind, self.stake or rules.first_stake
        price, most = rules.prices(stake, blind, self.stacks[seat])
        # Staying in commits a player to paying again.
        wager = self._wager(seat, verb, 2 * min(price, self.stacks[seat]))
        wager.could_see = (
            len(self.playing) == 2 and bool(self.stake) and not self.blind & self.playing
        )
        if verb == "look":
            self.blind.discard(seat)
        elif amount:
            wager.raised = amount > price if most > price else None
            if amount > price and most > 2 * price:
                wager.to_the_limit = amount >= min(most, 2 * (price + self.pot))
            self.stake = rules.stake_after(amount, blind)
            self.bets[seat] += not blind
