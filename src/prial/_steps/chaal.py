"""Teen Patti's betting, in which stakes double, and a player may ask for a sideshow."""

from collections.abc import Hashable, Iterator, Mapping
from typing import ClassVar

from prial._engine.choices import Amount, Choice, Plain
from prial._engine.events import EVERYONE, audience
from prial._engine.legal import LegalActions
from prial._engine.options import Option
from prial._engine.state import State
from prial._engine.step import Section, Verb, Words
from prial._engine.table import Table
from prial._steps.options import ANTE
from prial._steps.vying import Vying, vying_choices
from prial._words import chips, count

ANSWERS = LegalActions("sideshow", [Plain("accept"), Plain("refuse")])
_BLIND_ENOUGH = "you have played blind as often as this table allows"
_LOOK_OR_PACK = LegalActions(
    "vie", [Plain("look"), Plain("fold")], dict.fromkeys(("bet", "show", "cover"), _BLIND_ENOUGH)
)
_BLIND_BET = Verb("stay blind; more raises the stake", "play blind for {chips}", "Blind", "Blind")


class Chaal(Vying):
    seeing, seeing_costs, jumps = "show", 1, False

    ante = Option(1, ANTE.help, label="Boot")
    cap = Option(128, "The most boots that the stake may reach.", label="Highest stake")
    max_blind = Option(
        0, "The most blind bets by one player, or 0 for no limit.", label="Most blinds", minimum=0
    )
    pot_limit = Option(0, "The pot at which all must show, or 0 for no limit.", minimum=0)

    verbs: ClassVar[Mapping[str, Verb]] = {
        "look": Verb("see your cards; bets then double", "look, to play seen", "Seen"),
        "fold": Verb("give up the hand", "pack", "Packs", "Pack"),
        "cover": Verb("all in, for the pot so far", "cover the pot with {chips}"),
        "bet": Verb("stay in; more raises the stake", "chaal {chips}", "Chaal", "Chaal"),
        "show": Verb("compare hands; you lose a tie", "pay {chips} for a show", "Show"),
        "sideshow": Verb(
            "ask the last bettor to compare", "pay {chips} to ask for a sideshow", "Sideshow?"
        ),
        "accept": Verb("compare privately; the worse packs", "accept the sideshow"),
        "refuse": Verb("keep your hand hidden, and play on", "refuse it"),
    }
    words: ClassVar[Words] = {
        ("status", "folded"): "lose the sideshow, and must pack",
        ("announce", "pot-limit"): "The pot has reached its limit of {chips}, so all must show.",
        ("ante", ""): "put in a boot of {chips}",
        ("explain", "ante"): "puts in a boot of {chips}",
        ("pot", "kitty"): "pot",
        ("pot", "covered-kitty"): "covered pot",
        ("standing", "folded"): "packed",
    }
    remarks: ClassVar[Mapping[str, str]] = {
        _BLIND_ENOUGH: "You have had all your blind bets, so you must look or pack."
    }

    @property
    def notice(self) -> str:
        return f"Pot limit {self.pot_limit:,}" if self.pot_limit else ""

    def verb_for(self, verb: str, blind: bool) -> Verb:
        return _BLIND_BET if blind and verb == "bet" else self.verbs[verb]

    def offer(self, state: State, bettors: list[int]) -> LegalActions:
        blind, stack = state.blind[bettors[0]], state.stacks[bettors[0]]
        if blind and self.max_blind and state.turns.count(bettors[0]) >= self.max_blind:
            return _LOOK_OR_PACK
        price, most = self.prices(state.stake, blind, stack)
        barred, other_blind = {}, state.blind[bettors[-1]]
        if len(bettors) > 2:
            barred["show"] = "more than two are still betting"
            if blind or other_blind:
                barred["sideshow"] = "you and the bettor before you must both be seen"
        else:
            barred["sideshow"] = "with two bettors left, ask for a show"
            if other_blind and not blind:
                barred["show"] = "a seen player cannot ask it of a blind one"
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

    @property
    def most_blind_bets(self) -> int:
        return self.max_blind if self.starts_blind else 0

    @property
    def top_pot(self) -> int:
        return self.pot_limit

    def memory(self, state: State) -> Hashable:
        counted = sorted([seat for seat in state.turns if state.blind[seat]])
        return super().memory(state), *counted, state.pot if self.pot_limit else None

    def stake_after(self, bet: int, blind: bool) -> int:
        return bet if blind else bet // 2

    def limits(self, stack: int) -> Iterator[tuple[str, int, int]]:
        yield "cap", 1, self.cap - 1

    def after_bet(self, table: Table, seat: int) -> list[int] | None:
        if self.max_blind and table.blind[seat]:
            table.count_turn(seat)
        if not 0 < self.pot_limit <= table.pot:
            return None
        table.announce("pot-limit", amount=self.pot_limit)
        for bettor in (bettors := table.playing()):
            table.show(bettor, EVERYONE, table.hands[bettor])
        return table.best(table.held(bettors), self.rules.ranking, EVERYONE)

    async def challenge(self, table: Table, bettors: list[int], verb: str) -> None:
        if verb == "show":
            await super().challenge(table, bettors, verb)
            return
        asker, asked = pair = bettors[0], bettors[-1]
        bettors.append(bettors.pop(0))
        if (await table.ask(asked, ANSWERS)).verb == "accept":
            table.show_all(pair, audience(pair))
            winners = table.best(table.held(pair), self.rules.ranking, audience(pair), tie_to=asked)
            loser = asker + asked - winners[0]
            table.retire(loser, "folded")
            self.put_under(table, loser)
            bettors.remove(loser)

    def explain(self) -> Iterator[Section]:
        if self.starts_blind:
            yield (
                "",
                "You are blind until you look, which you may do on any turn before you act. After"
                " that you are seen.",
            )
        if self.starts_blind and self.max_blind:
            yield "", f"After {count(self.max_blind, 'blind bet')} you must look or pack."
        yield (
            "Betting",
            "The stake starts at the boot. A blind player's price is the stake. A seen player's is"
            " twice the stake, and to pay it is to play chaal. In turn, round and round, you pack"
            " (give up), pay the price, or pay twice the price, which doubles the stake. The stake"
            f" may not pass {chips(self.cap * self.ante)}. If all others pack, you win without"
            " showing.",
        )
        yield (
            "The show",
            "When only two are betting, either may pay the price for a show, but a seen player"
            " cannot ask it of a blind one. The better hand wins; the asker loses a tie.",
        )
        yield (
            "The sideshow",
            "With three or more betting, if you and the bettor before you are both seen, you may"
            " pay the price and ask for a sideshow. If they accept, you two alone compare hands,"
            " and the worse packs. The asker packs on a tie.",
        )
        if self.pot_limit:
            yield (
                "The pot limit",
                f"When a bet brings the pot to {chips(self.pot_limit)} or more, all who are betting"
                " show. The best hand wins, and equal hands divide what they win.",
            )
        heading, covering = self.explain_covering()
        yield heading, covering.replace("kitty", "pot")
