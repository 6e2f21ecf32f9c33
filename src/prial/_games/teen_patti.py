"""Teen Patti."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import ClassVar

from prial._engine.bounds import Bounds
from prial._engine.choices import Amount, Choice, Plain
from prial._engine.legal import LegalActions
from prial._engine.options import Option
from prial._engine.rules import Section, register
from prial._engine.table import Table, audience
from prial._errors import PrialError
from prial._rankings.base import Ranking, Reversed
from prial._steps.common import PAGAT, top_prial_option, wild_rule_option
from prial._steps.vying import Vying, vying_choices
from prial._words import chips

ANSWERS = LegalActions("sideshow", [Plain("accept"), Plain("refuse")])


@register
class TeenPatti(Vying):
    id, name, aliases = "teen-patti", "Teen Patti", ("3-patti",)
    family = "Brag with betting"
    summary = "India's Brag: everyone starts blind, and stakes double. Ask for a sideshow."
    in_brief = (
        "On your turn, pay the price, pay double to raise, or fold. Until you look at your"
        " cards, you pay half. When only two are left, either may pay for a show."
    )
    source = f"{PAGAT}, with rulings of our own"
    players = range(2, 18)

    seeing_costs, jumps = 1, False

    top_prial = top_prial_option("A")
    wild_rule = wild_rule_option("tiebreak")
    cap = Option(128, "The most antes that the stake may reach.")
    muflis = Option(False, "The lowest hand wins. It cannot go with wild cards.")

    verbs: ClassVar[Mapping[str, str]] = {
        **Vying.verbs,
        "bet": "pay the price to stay in, or twice it to double the stake",
        "show": "pay to compare hands; you lose a tie",
        "sideshow": "ask to compare hands privately with the bettor before you",
        "accept": "compare hands privately; the worse one folds",
        "refuse": "keep your hand hidden, and play on",
    }

    def check(self) -> None:
        if self.muflis and self.wild != "none":
            raise PrialError(f"The option muflis cannot go with wild cards (wild={self.wild}).")

    @cached_property
    def rankings(self) -> Mapping[str, Ranking]:
        return {"hand": Reversed(self.brag) if self.muflis else self.brag}

    def bounds(self, players: int, stack: int) -> Bounds:
        return self.vying_bounds(players, stack)

    async def play(self, table: Table) -> None:
        table.ante(self.ante)
        table.deal(3)
        table.blind, table.stake = [True] * len(table.order), self.ante
        await self.vie(table)

    def offer(self, table: Table, seat: int, bettors: list[int], opened: bool) -> LegalActions:
        blind, stack = table.blind[seat], table.stacks[seat]
        price, most = self.prices(table.stake, blind, stack)
        barred, other_blind = {}, table.blind[bettors[-1]]
        if len(bettors) > 2:
            barred["show"] = "more than two are still betting"
            if blind or other_blind:
                barred["sideshow"] = "you and the bettor before you must both have looked"
        else:
            barred["sideshow"] = "with two bettors left, ask for a show"
            if other_blind and not blind:
                barred["show"] = "having looked, you cannot ask it of a blind player"
        asks = [verb for verb in ("show", "sideshow") if verb not in barred]
        bets: list[Choice] = []
        if stack >= price:
            bets.append(Amount("bet", range(price, most + 1, price)))
            bets += [Plain(verb, price) for verb in asks]
        barred |= dict.fromkeys(asks, f"it costs {price}, which is more than you have")
        return vying_choices(blind, price, stack, bets, barred)

    def prices(self, stake: int, blind: bool, stack: int) -> tuple[int, int]:
        price = stake if blind else 2 * stake
        may_double = 2 * stake <= self.cap * self.ante and 2 * price <= stack
        return price, 2 * price if may_double else price

    @property
    def first_stake(self) -> int:
        return self.ante

    @property
    def top_price(self) -> int:
        return self.ante << self.cap.bit_length()

    def stake_after(self, bet: int, blind: bool) -> int:
        return bet if blind else bet // 2

    async def challenge(self, table: Table, bettors: list[int], verb: str) -> None:
        if verb == "show":
            await super().challenge(table, bettors, verb)
            return
        asker, asked = pair = bettors[0], bettors[-1]
        bettors.append(bettors.pop(0))
        if (await table.ask(asked, ANSWERS)).verb == "accept":
            table.show_all(pair, audience(pair))
            winners = table.best(table.held(pair), self.ranking, audience(pair), tie_to=asked)
            loser = asker + asked - winners[0]
            table.retire(loser, "folded")
            self.fold(table, loser)
            bettors.remove(loser)

    def explain(self) -> Iterator[Section]:
        yield (
            "The deal",
            (
                f"Everyone antes {chips(self.ante)} and is dealt three cards from a shuffled pack."
                " You are blind until you look, which you may do on any turn before you act."
            ),
        )
        yield (
            "Betting",
            (
                "The stake starts at the ante. Your price is the stake while you are blind, and"
                " twice the stake once you have looked. In turn, round and round, you fold, bet"
                " the price, or bet twice the price, which doubles the stake. The stake may not"
                f" pass {chips(self.cap * self.ante)}. If all others fold, you win without"
                " showing."
            ),
        )
        yield (
            "The show",
            (
                "When only two are betting, either may pay the price for a show, but a player who"
                " has looked cannot ask it of a blind one. The better hand wins; the asker loses"
                " a tie."
            ),
        )
        yield (
            "The sideshow",
            (
                "With three or more betting, if you and the bettor before you have both looked, you"
                " may pay the price and ask for a sideshow. If they accept, you two alone compare"
                " hands, and the worse folds. The asker folds on a tie."
            ),
        )
        yield self.explain_covering()
