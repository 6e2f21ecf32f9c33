"""A poker betting round."""

from collections.abc import Mapping
from functools import lru_cache
from typing import ClassVar

from prial._engine.choices import Amount, Choice, Plain
from prial._engine.legal import LegalActions
from prial._engine.options import Option
from prial._engine.rules import Section
from prial._engine.table import Table
from prial._steps.common import Anted, Limited
from prial._words import chips, count


@lru_cache(maxsize=256)
def _opening(low: int, high: int) -> LegalActions:
    barred = dict.fromkeys(("fold", "call", "raise"), "nobody has bet, so checking is free")
    return LegalActions("bet", [Plain("check"), Amount("bet", range(low, high + 1))], barred)


@lru_cache(maxsize=4096)
def _facing(call: int, low: int, high: int, paid: int, no_raise: str) -> LegalActions:
    choices: list[Choice] = [Plain("fold"), Plain("call", call)]
    if not no_raise:
        choices.append(Amount("raise", range(low, high + 1), paid))
    barred = {
        "check": "there is a bet to answer",
        "bet": "there is a bet already",
        "raise": no_raise,
    }
    return LegalActions("bet", choices, barred)


class Betting(Limited, Anted):
    max_raises = Option(3, "The most raises in a betting round.", minimum=0)

    verbs: ClassVar[Mapping[str, str]] = {
        "check": "stay in without betting",
        "bet": "open the betting",
        "call": "match the bet",
        "raise": "raise the round's bet to this much",
        "fold": "give up the hand",
    }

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

    async def betting_round(self, table: Table, opener: int | None = None) -> None:
        stacks, bets, status = table.stacks, table.bets, table.status
        order = table.order if opener is None else table.starting_with(opener)
        # Those who can still act, from whoever is next.
        able = [seat for seat in order if status[seat] == "playing" and stacks[seat]]
        if len(able) < 2:
            return
        to_answer, raises = len(able), 0
        while to_answer:
            seat = able.pop(0)
            action = await table.ask(seat, self._offer(table, seat, raises, bool(able)))
            to_answer -= 1
            if action._verb == "fold":
                status[seat] = "folded"
                continue
            if action._amount:
                raises += table.stake > 0
                table.stake, to_answer = action._amount, len(able)
            if owed := min(table.stake - bets[seat], stacks[seat]):
                table.pay(seat, owed)
                bets[seat] += owed
            if stacks[seat]:
                able.append(seat)
        table.stake, table.bets = 0, [0] * len(bets)

    def _offer(self, table: Table, seat: int, raises: int, opposed: bool) -> LegalActions:
        bet, paid = table.stake, table.bets[seat]
        all_in = paid + table.stacks[seat]
        low = min(bet + self.min_bet, all_in)
        high = min(bet + self.limit, all_in) if self.limit else all_in
        if not bet:
            return _opening(low, high)
        if all_in <= bet:
            return _facing(all_in - paid, 0, 0, 0, "calling takes all your chips")
        if raises >= self.max_raises:
            return _facing(bet - paid, 0, 0, 0, "this round allows no more raises")
        if not opposed:
            return _facing(bet - paid, 0, 0, 0, "nobody else has chips left")
        return _facing(bet - paid, low, high, paid, "")
