"""A poker betting round."""

from collections.abc import Hashable, Iterator, Mapping
from functools import cached_property, lru_cache
from types import coroutine
from typing import ClassVar

from prial._cards import JOKER
from prial._engine.bounds import Bounds, Field
from prial._engine.choices import Amount, Plain
from prial._engine.legal import LegalActions, for_reuse
from prial._engine.options import Option
from prial._engine.state import State
from prial._engine.step import Section, Verb
from prial._engine.table import Deciding, Table
from prial._rankings.base import Ranking, Score
from prial._rankings.poker import Poker
from prial._steps.blinds import Blinds
from prial._steps.options import Limited
from prial._steps.wagering import Wagering
from prial._words import chips, count

CHECK, FOLD = Plain("check"), Plain("fold")
_NO_LIMIT = 10**18
_NO_BET = dict.fromkeys(("fold", "call", "raise"), "nobody has bet, so checking is free")
_A_BET = {"check": "there is a bet to answer", "bet": "there is a bet already"}
_PAID = dict.fromkeys(("fold", "call"), "you have paid the bet, so checking is free") | {
    "bet": "the blind stands as a bet, so raise"
}
_CAPPED = "this round allows no more raises"
_NOT_REOPENED = "the bet has not risen by a full raise since you acted"


def _choices(step: int, bet: int, paid: int, most: int, shut: str, alone: bool) -> LegalActions:
    """`most` is the highest that the player can make the bet, by the limit or by their stack.
    `shut` is why the round allows them no raise; they are `alone` if nobody could answer one."""
    amounts = range(min(bet + step, most), most + 1)
    if not bet:
        return LegalActions("bet", (CHECK, Amount("bet", amounts)), _NO_BET)
    if paid < bet:
        staying, barred = [FOLD, Plain("call", min(bet, most) - paid)], _A_BET
    else:
        staying, barred = [CHECK], _PAID
    if most <= bet:
        why_not = "calling takes all your chips"
    elif shut:
        why_not = shut
    elif alone:
        why_not = "nobody else has chips left"
    else:
        return LegalActions("bet", (*staying, Amount("raise", amounts, paid)), barred)
    return LegalActions("bet", staying, barred | {"raise": why_not})


@lru_cache(maxsize=4096)
def _remembered(step: int, bet: int, paid: int, most: int, shut: str, alone: bool) -> LegalActions:
    """Under a limit, the same few positions come round again and again."""
    return for_reuse(_choices(step, bet, paid, most, shut, alone))


def _able(table: Table, opener: int | None) -> tuple[list[int], int]:
    """Those who can act, from the opener on; and how many are in."""
    able, left, status, stacks = [], 0, table.status, table.stacks
    for seat in table.order if opener is None else table.starting_with(opener):
        if status[seat] == "playing":
            left += 1
            if stacks[seat] > 0:
                able.append(seat)
    return able, left


class Bet(Limited, Wagering):
    max_raises = Option(3, "The most raises in a betting round.", label="Most raises", minimum=0)
    full_raises = False
    opening = "A betting round follows."
    led_by: Ranking | None = None  # of face-up cards, with jokers wild, if the best of those open

    verbs: ClassVar[Mapping[str, Verb]] = {
        "check": Verb("stay in without betting"),
        "bet": Verb("open the betting", "bet {chips}"),
        "call": Verb("match the bet, and stay in", "call for {chips}"),
        "raise": Verb("make the bet bigger", "raise to {to}", "Raises to"),
        "fold": Verb("give up the hand"),
    }
    safe, quiet = ("check", "fold"), ("check", "call")
    remarks: ClassVar[Mapping[str, str]] = {
        _CAPPED: "This round allows no more raises.",
        _NOT_REOPENED: "That was not a full raise, so you may not raise again.",
    }

    @cached_property
    def blinds(self) -> Blinds | None:
        """Those that stand as its first bets."""
        return None if self.is_repeat else self.rules.step_of(Blinds)

    def _terms(self, state: State, seat: int) -> tuple[int, str]:
        """The least step of a raise, and why there may be none."""
        step = max(self.min_bet, state.rise) if self.full_raises else self.min_bet
        if state.wagers > self.max_raises:
            return step, _CAPPED
        return step, _NOT_REOPENED * (seat in state.turns and state.stake - state.bets[seat] < step)

    def opener(self, table: Table) -> int | None:
        """None is eldest."""
        if self.blinds:
            return self.blinds.seats(table)[2]
        if not (self.led_by and table.upturned):
            return None
        ranking, wilds = self.led_by, self.rules.ranking.given(table.board).wilds

        def showing(seat: int) -> Score:
            cards = filter(table.upturned.__contains__, table.hands[seat])
            return ranking.score([JOKER if card in wilds else card for card in cards])

        return max(table.playing(), key=showing)

    def choices(self, state: State, seat: int) -> LegalActions:
        alone = not any(state.stacks[it] > 0 for it in state.playing() if it != seat)
        bet, paid = state.stake, state.bets[seat]
        most = min(paid + state.stacks[seat], bet + (self.limit or _NO_LIMIT))
        step, shut = self._terms(state, seat)
        return _choices(step, bet, paid, most, shut, alone)

    @coroutine
    def play(self, table: Table, opener: int | None = None) -> Deciding:
        stacks, bets, bet = table.stacks, table.bets, table.stake
        able, left = _able(table, self.opener(table) if opener is None else opener)
        to_answer, limit = len(able), self.limit or _NO_LIMIT
        if not bet:  # or else the blinds have opened the round
            if to_answer < 2:
                return
            table.open_round()
        choices = _choices if limit is _NO_LIMIT else _remembered
        step, shut, full_raises, max_raises = self.min_bet, "", self.full_raises, self.max_raises
        while to_answer:
            # This is table.ask and self.choices, written out as the busiest lines in most games.
            paid = bets[seat := able.pop(0)]
            if not able and paid >= max([bets[it] for it in table.playing()]):
                break
            all_in = paid + stacks[seat]
            most = bet + limit if bet + limit < all_in else all_in
            if full_raises or table.wagers > max_raises:
                step, shut = self._terms(table, seat)
            action = yield seat, choices(step, bet, paid, most, shut, not able)
            to_answer -= 1
            if action._amount:
                table.set_stake(bet := action._amount)
                to_answer = len(able)
            elif action._verb == "fold":
                table.become(seat, "folded")
                left -= 1
                continue
            if bet > paid:
                table.pay(seat, (bet if bet < all_in else all_in) - paid)
            if bet < all_in:
                able.append(seat)
            if full_raises and seat not in table.turns:
                table.count_turn(seat)
        table.end_round()
        table.decided = left == 1

    def memory(self, state: State) -> Hashable:
        return (state.wagers, state.rise, state.turns) if self.full_raises else state.wagers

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
        if self.full_raises:
            yield (
                "",
                "Unless it is all in, a raise must be by at least the round's largest bet or step"
                " so far. Once you have acted, you may raise only if the bet has risen by that"
                " much.",
            )
        if self.led_by:
            best = "best" if isinstance(self.led_by, Poker) else "lowest"
            yield "", f"Once players hold face-up cards, the {best} poker hand among those opens."
