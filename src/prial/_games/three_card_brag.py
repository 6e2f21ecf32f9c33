"""Three-card Brag."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import ClassVar

from prial._cards import Cards
from prial._engine.bounds import Bounds
from prial._engine.choices import Amount, Choice, Plain
from prial._engine.legal import LegalActions
from prial._engine.options import Option
from prial._engine.rules import Section, register
from prial._engine.table import FACE_DOWN, TO_HOLDER, Table
from prial._rankings.brag import PRIAL
from prial._steps.common import PARLETT, Limited
from prial._steps.vying import UNDER, Vying, vying_choices
from prial._words import chips


def blind_option(default: bool) -> Option[bool]:
    return Option(default, "Players start blind, and bet at half price until they look.")


def _choices(blind: bool, price: int, most: int, stack: int, no_seeing: str) -> LegalActions:
    bets: list[Choice] = [Amount("bet", range(price, most + 1))] if stack >= price else []
    if not no_seeing and stack >= 2 * price:
        bets.append(Plain("see", 2 * price))
    barred = {"see": no_seeing or f"it costs {2 * price}, which is more than you have"}
    return vying_choices(blind, price, stack, bets, barred)


@lru_cache(maxsize=1024)
def _remembered(blind: bool, price: int, most: int, stack: int, no_seeing: str) -> LegalActions:
    """Under a limit, the same few positions come round again and again."""
    return _choices(blind, price, most, stack, no_seeing)._for_reuse()


@register
class ThreeCardBrag(Limited, Vying):
    id, name, aliases = "three-card-brag", "Three-card Brag", ("brag",)
    family = "Brag with betting"
    summary = "Bet on three cards, blind if you dare, until two are left and one pays to see."
    in_brief = (
        "On your turn, bet at least the stake or fold: there is no checking. Until you look at"
        " your cards, you pay half. When only two are left, either may pay double to see the"
        " other, and the better hand takes the kitty."
    )
    source = PARLETT
    players, best_players = range(2, 18), range(3, 8)

    seeing_costs, jumps = 2, True

    ante = Option(1, "The chips that each player pays to start.", minimum=0)
    blind = blind_option(True)
    blind_sees_blind = Option(False, "A blind player may see another blind player.")
    shuffle = Option(
        "prial",
        "When the pack is shuffled: only after a prial wins, which is the old way, or always.",
        choices=("prial", "always"),
    )

    afresh: ClassVar[Mapping[str, object]] = {"shuffle": "always"}

    verbs: ClassVar[Mapping[str, str]] = {
        **Vying.verbs,
        "bet": "pay to stay in; more than the least raises the stake",
        "see": "pay double to compare hands; you lose a tie",
    }

    def bounds(self, players: int, stack: int) -> Bounds:
        return self.vying_bounds(players, stack)

    async def play(self, table: Table) -> None:
        table.ante(self.ante)
        self.deal(table, 3)
        await self.vie(table)

    def deal(self, table: Table, cards: int) -> None:
        table.deal(cards, FACE_DOWN if self.blind else TO_HOLDER)
        table.blind, table.stake = [self.blind] * len(table.order), self.min_bet

    def offer(self, table: Table, seat: int, bettors: list[int], opened: bool) -> LegalActions:
        blind, stack = table.blind[seat], table.stacks[seat]
        price, most = self.prices(table.stake, blind, stack)
        choices = _remembered if self.limit else _choices
        if len(bettors) > 2:
            no_seeing = "more than two are still betting"
        elif not opened:
            no_seeing = "nobody has bet yet"
        elif table.blind[bettors[1]] and not (blind and self.blind_sees_blind):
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

    def next_pack(self, table: Table) -> Cards | None:
        prial_won = any(self.ranking.score(hand)[0] == PRIAL for hand in table.compared())
        if self.shuffle == "always" or prial_won:
            return None
        hands = [card for seat in table.order for card in table.hands[seat]]
        return (*table.stock.peek(), *table.piles.get(UNDER, ()), *hands)

    def actions(self) -> dict[str, str]:
        return {verb: it for verb, it in self.verbs.items() if self.blind or verb != "look"}

    def explain_deal(self) -> str:
        return "Each is dealt three cards."

    def explain(self) -> Iterator[Section]:
        ante = f"Everyone antes {chips(self.ante)}." if self.ante else "There is no ante."
        yield "The deal", f"{ante} {self.explain_deal()}"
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
        if self.blind:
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
        yield (
            "The pack",
            (
                "The pack is shuffled for every game.†"
                if self.shuffle == "always"
                else "Hands go under the pack as they are, and it is shuffled only after a prial"
                " has won when two hands were compared.† Memory counts."
            ),
        )
