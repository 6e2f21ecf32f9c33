"""Brag's own betting."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import ClassVar

from prial._engine.choices import Amount, Choice, Plain
from prial._engine.legal import LegalActions, for_reuse
from prial._engine.options import Option
from prial._engine.state import State
from prial._engine.step import Section, Verb
from prial._steps.options import Limited
from prial._steps.vying import Vying, vying_choices
from prial._words import cards


def _choices(blind: bool, price: int, most: int, stack: int, no_seeing: str) -> LegalActions:
    bets: list[Choice] = [Amount("bet", range(price, most + 1))] if stack >= price else []
    if not no_seeing and stack >= 2 * price:
        bets.append(Plain("see", 2 * price))
    barred = {"see": no_seeing or f"it costs {2 * price}, which is more than you have"}
    return vying_choices(blind, price, stack, bets, barred)


@lru_cache(maxsize=1024)
def _remembered(blind: bool, price: int, most: int, stack: int, no_seeing: str) -> LegalActions:
    """Under a limit, the same few positions come round again and again."""
    return for_reuse(_choices(blind, price, most, stack, no_seeing))


class Vie(Limited, Vying):
    seeing, seeing_costs, jumps = "see", 2, True

    blind_sees_blind = Option(False, "A blind player may see another blind player.")

    verbs: ClassVar[Mapping[str, Verb]] = {
        **Vying.verbs,
        "bet": Verb("stay in; more raises the stake", "bet {chips}"),
        "see": Verb("compare hands; you lose a tie", "pay {chips} to see"),
    }

    def offer(self, state: State, bettors: list[int]) -> LegalActions:
        blind, stack = state.blind[bettors[0]], state.stacks[bettors[0]]
        price, most = self.prices(state.stake, blind, stack)
        choices = _remembered if self.limit else _choices
        if len(bettors) > 2:
            no_seeing = "more than two are still betting"
        elif not state.wagers:
            no_seeing = "nobody has bet yet"
        elif state.blind[bettors[1]] and not (blind and self.blind_sees_blind):
            no_seeing = "you cannot see a blind player"
        else:
            no_seeing = ""
        # Beyond the cost of seeing, the size of the stack changes nothing.
        return choices(blind, price, most, stack if stack < 2 * price else 2 * price, no_seeing)

    def prices(self, stake: int, blind: bool, stack: int) -> tuple[int, int]:
        price, most = ((stake + 1) // 2, (self.limit + 1) // 2) if blind else (stake, self.limit)
        return price, most if 0 < most < stack else stack

    @property
    def first_stake(self) -> int:
        return self.min_bet

    @property
    def top_price(self) -> int:
        return self.limit

    def stake_after(self, bet: int, blind: bool) -> int:
        stake = 2 * bet if blind else bet
        return self.limit if 0 < self.limit < stake else stake

    def limits(self, stack: int) -> Iterator[tuple[str, int, int]]:
        yield "limit", self.min_bet, self.limit - 1 if self.limit else stack

    def explain(self) -> Iterator[Section]:
        if self.inner and self.starts_blind:
            yield (
                "",
                f"On looking, you discard {cards(self.inner.count)}. A player who is still blind"
                " when hands are compared shows every card, and plays the best three.†",
            )
        elif self.inner:
            yield from self.inner.explain()
        limit = f"up to the limit of {self.limit:,}†" if self.limit else "with no limit"
        yield (
            "Betting",
            (
                f"The stake starts at {self.min_bet:,}. In turn, round and round, you fold or bet:"
                f" at least the stake, {limit}. Your bet becomes the stake. There is no checking,"
                " and every turn costs new chips. If all others fold, you win the kitty without"
                " showing."
            ),
        )
        yield (
            "Seeing",
            (
                "When only two are betting, and a bet has been made,† either may see the other by"
                " paying twice the price, whatever the limit. The better hand wins, and the player"
                " who saw loses a tie."
            ),
        )
        if self.starts_blind:
            unless = ", unless you are blind too†" if self.blind_sees_blind else ""
            yield (
                "Playing blind",
                (
                    "Your cards stay face down until you look, which you may do on any turn before"
                    " you act. While you are blind, your price and any limit are halved, rounding"
                    f" up,† and your bet counts double. You cannot see a blind player{unless}."
                ),
            )
        yield self.explain_covering()
