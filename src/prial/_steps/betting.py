"""A poker betting round."""

from collections.abc import Generator, Mapping
from functools import lru_cache
from types import coroutine
from typing import ClassVar

from prial._engine.actions import Action
from prial._engine.bounds import Bounds
from prial._engine.choices import Amount, Plain
from prial._engine.legal import LegalActions
from prial._engine.options import Option
from prial._engine.rules import Section
from prial._engine.table import Request, Table
from prial._steps.common import Anted, Limited
from prial._words import chips, count

CHECK, FOLD = Plain("check"), Plain("fold")
_NO_BET = dict.fromkeys(("fold", "call", "raise"), "nobody has bet, so checking is free")
_A_BET = {"check": "there is a bet to answer", "bet": "there is a bet already"}


def _choices(min_bet: int, bet: int, paid: int, most: int, no_raise: str) -> LegalActions:
    """`most` is the highest that the player can make the bet, by the limit or by their stack."""
    amounts = range(min(bet + min_bet, most), most + 1)
    if not bet:
        return LegalActions("bet", (CHECK, Amount("bet", amounts)), _NO_BET)
    call = Plain("call", min(bet, most) - paid)
    if why_not := "calling takes all your chips" if most <= bet else no_raise:
        return LegalActions("bet", (FOLD, call), _A_BET | {"raise": why_not})
    return LegalActions("bet", (FOLD, call, Amount("raise", amounts, paid)), _A_BET)


@lru_cache(maxsize=2048)
def _remembered(min_bet: int, bet: int, paid: int, most: int, no_raise: str) -> LegalActions:
    """Under a limit, the same few positions come round again and again."""
    return _choices(min_bet, bet, paid, most, no_raise)._for_reuse()


class Betting(Limited, Anted):
    max_raises = Option(3, "The most raises in a betting round.", minimum=0)

    verbs: ClassVar[Mapping[str, str]] = {
        "check": "stay in without betting",
        "bet": "open the betting",
        "call": "match the bet",
        "raise": "raise the round's bet to this much",
        "fold": "give up the hand",
    }

    def bounds(self, players: int, stack: int) -> Bounds:
        rest = super().bounds(players, stack)
        richest = stack + (players - 1) * rest.loss
        betting = self.betting_bounds(players, richest, rounds=len(self.pack))
        return rest.plus(betting.decisions)._replace(bet=betting.bet, stake=betting.stake)

    def betting_bounds(self, players: int, stack: int, rounds: int) -> Bounds:
        """The bounds of the antes and that many rounds."""
        wagers = 1 + self.max_raises
        bet = min(stack, wagers * self.limit or stack)
        decisions = rounds * (players + wagers * (players - 1))
        return Bounds(decisions, min(stack, self.least_stack + rounds * bet), bet, stake=bet)

    def explain_betting(self) -> Section:
        size = f"from {self.min_bet:,} to {self.limit:,}" if self.limit else ""
        size = f"{size} chips" if size else f"at least {chips(self.min_bet)}, with no limit"
        raises = f"at most {count(self.max_raises, 'raise')}" if self.max_raises else "no raises"
        return "Betting†", (
            "With nothing to call you may check or bet. Facing a bet, you fold, call or raise. A"
            f" bet, or the step of a raise, is {size}, and a round has {raises}. The round ends"
            " when everyone has answered the last bet or raise. If you are short you may go all"
            " in for less, and can win only as much from each player as you put in; the rest"
            " makes side pots. Tied hands divide a pot, odd chips going in turn from eldest."
        )

    @coroutine
    def betting_round(
        self, table: Table, opener: int | None = None
    ) -> Generator[Request, Action, None]:
        stacks, bets, status = table.stacks, table.bets, table.status
        order = table.order if opener is None else table.starting_with(opener)
        # Those who can still act, from whoever is next.
        able = []
        for seat in order:
            if stacks[seat] and status[seat] == "playing":
                able.append(seat)
        to_answer = len(able) if len(able) > 1 else 0
        min_bet, limit, wagers_left, bet = self.min_bet, self.limit, 1 + self.max_raises, 0
        choices = _remembered if limit else _choices
        while to_answer:
            seat, no_raise = able.pop(0), ""
            if not wagers_left:
                no_raise = "this round allows no more raises"
            elif not able:
                no_raise = "nobody else has chips left"
            paid = bets[seat]
            all_in = paid + stacks[seat]
            most = bet + limit if limit and bet + limit < all_in else all_in
            # This is table.ask, written out because it is the busiest line in most games.
            action = yield seat, choices(min_bet, bet, paid, most, no_raise)
            to_answer -= 1
            if action._amount:
                table.stake = bet = action._amount
                to_answer, wagers_left = len(able), wagers_left - 1
            elif action._verb == "fold":
                status[seat] = "folded"
                continue
            if bet:
                bets[seat] = total = bet if bet < all_in else all_in
                table.pay(seat, total - paid)
            if bet < all_in:
                able.append(seat)
        if bet:
            table.stake, table.bets = 0, [0] * len(bets)
