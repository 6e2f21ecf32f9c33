"""A poker betting round."""

from collections.abc import Hashable, Iterator, Mapping
from functools import lru_cache
from types import coroutine
from typing import ClassVar

from prial._engine.bounds import Bounds, Field
from prial._engine.choices import Amount, Plain
from prial._engine.legal import LegalActions, for_reuse
from prial._engine.options import Option
from prial._engine.state import State
from prial._engine.step import Section, Verb
from prial._engine.table import Deciding, Table
from prial._steps.options import Limited
from prial._steps.wagering import Wagering
from prial._words import chips, count

CHECK, FOLD = Plain("check"), Plain("fold")
_NO_LIMIT = 10**18
_NO_BET = dict.fromkeys(("fold", "call", "raise"), "nobody has bet, so checking is free")
_A_BET = {"check": "there is a bet to answer", "bet": "there is a bet already"}


def _choices(
    min_bet: int, bet: int, paid: int, most: int, capped: bool, alone: bool
) -> LegalActions:
    """`most` is the highest that the player can make the bet, by the limit or by their stack.
    A round is `capped` after its last raise, and they are `alone` if nobody could answer one."""
    amounts = range(min(bet + min_bet, most), most + 1)
    if not bet:
        return LegalActions("bet", (CHECK, Amount("bet", amounts)), _NO_BET)
    call = Plain("call", min(bet, most) - paid)
    if most <= bet:
        why_not = "calling takes all your chips"
    elif capped:
        why_not = "this round allows no more raises"
    elif alone:
        why_not = "nobody else has chips left"
    else:
        return LegalActions("bet", (FOLD, call, Amount("raise", amounts, paid)), _A_BET)
    return LegalActions("bet", (FOLD, call), _A_BET | {"raise": why_not})


@lru_cache(maxsize=4096)
def _remembered(
    min_bet: int, bet: int, paid: int, most: int, capped: bool, alone: bool
) -> LegalActions:
    """Under a limit, the same few positions come round again and again."""
    return for_reuse(_choices(min_bet, bet, paid, most, capped, alone))


class Bet(Limited, Wagering):
    max_raises = Option(3, "The most raises in a betting round.", label="Most raises", minimum=0)
    opening = "A betting round follows."

    verbs: ClassVar[Mapping[str, Verb]] = {
        "check": Verb("stay in without betting"),
        "bet": Verb("open the betting", "bet {chips}"),
        "call": Verb("match the bet, and stay in", "call for {chips}"),
        "raise": Verb("make the bet bigger", "raise to {to}", "Raises to"),
        "fold": Verb("give up the hand"),
    }
    safe, quiet = ("check", "fold"), ("check", "call")

    def choices(self, state: State, seat: int) -> LegalActions:
        alone = not any(state.stacks[it] > 0 for it in state.playing() if it != seat)
        bet, paid = state.stake, state.bets[seat]
        most = min(paid + state.stacks[seat], bet + (self.limit or _NO_LIMIT))
        return _choices(self.min_bet, bet, paid, most, state.wagers > self.max_raises, alone)

    @coroutine
    def play(self, table: Table, opener: int | None = None) -> Deciding:
        stacks, bets, status = table.stacks, table.bets, table.status
        able, left = [], 0  # those who can still act, from whoever is next; and all who are in
        for seat in table.order if opener is None else table.starting_with(opener):
            if status[seat] == "playing":
                left += 1
                if stacks[seat] > 0:
                    able.append(seat)
        if (to_answer := len(able)) < 2:
            return
        min_bet, raises, limit, bet = self.min_bet, self.max_raises, self.limit or _NO_LIMIT, 0
        choices = _choices if limit is _NO_LIMIT else _remembered
        table.open_round()
        while to_answer:
            # This is table.ask and self.choices, written out as the busiest lines in most games.
            paid = bets[seat := able.pop(0)]
            all_in = paid + stacks[seat]
            most = bet + limit if bet + limit < all_in else all_in
            action = yield seat, choices(min_bet, bet, paid, most, table.wagers > raises, not able)
            to_answer -= 1
            if action._amount:
                table.set_stake(bet := action._amount)
                to_answer = len(able)
            elif action._verb == "fold":
                table.become(seat, "folded")
                left -= 1
                continue
            if bet:
                table.pay(seat, (bet if bet < all_in else all_in) - paid)
            if bet < all_in:
                able.append(seat)
        table.end_round()
        table.decided = left == 1

    def memory(self, state: State) -> Hashable:
        return state.wagers

    def limits(self, stack: int) -> Iterator[tuple[str, int, int]]:
        yield "limit", self.min_bet, self.limit - 1 if self.limit else stack
        yield "max_raises", 0, self.max_raises - 1

    def bounds(self, so_far: Bounds, field: Field) -> Bounds:
        wagers, players = 1 + self.max_raises, field.players
        bet = min(field.richest, wagers * self.limit or field.richest)
        decisions = players + wagers * (players - 1)
        return self.losing(so_far, field, bet).plus(decisions, bet=bet, stake=bet)

    def explain(self) -> Iterator[Section]:
        if self.is_repeat:
            yield "", "Another betting round follows."
            return
        size = f"from {self.min_bet:,} to {self.limit:,}" if self.limit else ""
        size = f"{size} chips" if size else f"at least {chips(self.min_bet)}, with no limit"
        raises = f"at most {count(self.max_raises, 'raise')}" if self.max_raises else "no raises"
        yield (
            "Betting†",
            (
                f"{self.opening} With nothing to call you may check or bet."
                " Facing a bet, you fold, call or raise. A"
                f" bet, or the step of a raise, is {size}, and a round has {raises}. The round ends"
                " when everyone has answered the last bet or raise. If you are short you may go all"
                " in for less, and can win only as much from each player as you put in; the rest"
                " makes side pots. Tied hands divide a pot, odd chips going in turn from eldest."
            ),
        )
