"""Betting as in Brag and Teen Patti: no checking and no levelling, until one bettor is left."""

from collections.abc import Hashable, Mapping
from functools import cached_property
from types import coroutine
from typing import ClassVar

from prial._engine.bounds import Bounds, Field
from prial._engine.choices import Choice, Plain
from prial._engine.events import EVERYONE, NOBODY
from prial._engine.legal import LegalActions
from prial._engine.state import State
from prial._engine.step import Section, Verb
from prial._engine.table import Deciding, Table
from prial._steps.dealing import Blind
from prial._steps.discarding import UNDER, Discard
from prial._steps.wagering import Wagering


def vying_choices(
    blind: bool, price: int, stack: int, bets: list[Choice], barred: dict[str, str]
) -> LegalActions:
    """Adds looking, folding and covering to the bets that a game offers."""
    choices: list[Choice] = [Plain("look")] if blind else []
    choices += [Plain("fold"), *bets, *[Plain("cover", stack)] * (stack < price)]
    return LegalActions(
        "vie",
        choices,
        {
            "look": "you have looked already",
            "bet": f"the price is {price}, which is more than you have",
            "cover": "that is only for a player who cannot pay the price",
            "check": "every turn in this game costs chips",
            "call": "in this game you bet the price to stay in",
            "raise": "in this game you raise by betting more than the price",
            **barred,
        },
    )


class Vying(Wagering):
    """It ends the deal. Players make an `inner` discard as soon as they have seen their cards."""

    inner: Discard | None = None
    seeing: ClassVar[str]  # the verb that ends the betting between two
    seeing_costs: ClassVar[int]  # as a multiple of the price
    jumps: ClassVar[bool]  # whether a raise may more than double the price

    verbs: ClassVar[Mapping[str, Verb]] = {
        "look": Verb("see your cards; bets then double"),
        "fold": Verb("give up the hand"),
        "cover": Verb("all in, for the kitty so far", "cover the kitty with {chips}"),
    }
    safe, quiet, question = ("refuse", "cover", "fold"), ("look",), "vie"

    @property
    def first_stake(self) -> int:
        raise NotImplementedError

    @property
    def top_price(self) -> int:
        """The highest that a seen player's price can go, or 0 if it has no limit."""
        raise NotImplementedError

    @property
    def most_blind_bets(self) -> int:
        """By one player, or 0 if there is no limit."""
        return 0

    @property
    def top_pot(self) -> int:
        """That at which a bet ends the betting, or 0 if none does."""
        return 0

    def prices(self, stake: int, blind: bool, stack: int) -> tuple[int, int]:
        """The price, and the largest bet."""
        raise NotImplementedError

    def stake_after(self, bet: int, blind: bool) -> int:
        raise NotImplementedError

    def offer(self, state: State, bettors: list[int]) -> LegalActions:
        """The choices of the first of those who are betting."""
        raise NotImplementedError

    @cached_property
    def starts_blind(self) -> bool:
        return any(isinstance(step, Blind) and step.blind for step in self.earlier)

    @cached_property
    def chosen_from(self) -> int:
        """The cards of their own from which each player has kept the best."""
        return sum(max(0, step.dealt) for step in self.earlier)

    def actions(self) -> Mapping[str, Verb]:
        return {verb: it for verb, it in self.verbs.items() if self.starts_blind or verb != "look"}

    def choices(self, state: State, seat: int) -> LegalActions:
        bettors = [it for it in state.starting_with(seat) if state.status[it] == "playing"]
        return self.offer(state, bettors)

    def memory(self, state: State) -> Hashable:
        return bool(state.wagers)

    def bounds(self, so_far: Bounds, field: Field) -> Bounds:
        """A player looks once and leaves once. Every other decision costs someone a chip."""
        stack = field.richest
        bet = min(stack, self.top_price or stack)
        so_far = self.inner.bounds(so_far, field) if self.inner else so_far
        return self.losing(so_far, field, stack).plus(
            field.players * (stack + 2), bet=bet, stake=max(self.first_stake, 2 * bet)
        )

    @coroutine
    def play(self, table: Table) -> Deciding:
        bettors, blind = table.playing(), table.blind  # from whoever is to act
        table.open_round(self.first_stake)
        if self.inner and not self.starts_blind:
            yield from self._discard(table, bettors).__await__()
        while len(bettors) > 1:
            seat, legal = bettors[0], self.offer(table, bettors)
            action = yield seat, legal  # table.ask, written out for speed
            if bet := action._amount:
                table.pay(seat, bet)
                stake = self.stake_after(bet, blind[seat])
                if stake != table.stake or not table.wagers:
                    table.set_stake(stake)
                if winners := self.after_bet(table, seat):
                    self._settle(table, winners)
                    return
                bettors.append(bettors.pop(0))
            elif (verb := action._verb) == "look":
                table.look(seat)
                if self.inner:
                    yield from self._discard(table, [seat]).__await__()
            elif verb == "fold":
                table.become(seat, "folded")
                self.put_under(table, bettors.pop(0))
            elif verb == "cover":
                table.pay(seat, table.stacks[seat])
                table.set_aside("covered-kitty", table.open_pot(), seat)
                table.become(bettors.pop(0), "covered")
            else:
                table.pay(seat, legal.cost(action))
                yield from self.challenge(table, bettors, verb).__await__()
        self._settle(table, bettors)

    async def _discard(self, table: Table, seats: list[int]) -> None:
        assert self.inner
        table.begin(self.inner.entry)
        await self.inner.play(table, seats)
        table.begin(self.entry)

    async def challenge(self, table: Table, bettors: list[int], verb: str) -> None:
        """The first bettor has paid to compare hands with the last."""
        winner = self.compare(table, bettors[0], bettors[-1])
        loser = bettors[0] + bettors[-1] - winner
        table.become(loser, "beaten")
        bettors.remove(loser)

    def put_under(self, table: Table, seat: int) -> None:
        table.put(seat, UNDER, table.hands[seat], NOBODY if table.blind[seat] else 1 << seat)

    def compare(self, table: Table, challenger: int, holder: int) -> int:
        """Shows two hands, and returns the better. The challenger loses a tie."""
        for seat in (pair := (holder, challenger)):
            table.show(seat, EVERYONE, table.hands[seat])
        return table.best(table.held(pair), self.rules.ranking, EVERYONE, tie_to=holder)[0]

    def after_bet(self, table: Table, seat: int) -> list[int] | None:
        """The winners, if that bet ends the betting."""
        return None

    def _settle(self, table: Table, winners: list[int]) -> None:
        """Several winners have equal hands, so any of them can meet a coverer."""
        table.award(winners, table.open_pot(), self.rules.pot_name)
        for name, chips, coverer in reversed(table.aside):
            if coverer is not None:
                if self.compare(table, coverer, winners[0]) == coverer:
                    winners = [coverer]
                table.award(winners, chips, name)

    def explain_covering(self) -> Section:
        return "Covering", (
            "If you cannot pay the price you may cover: put in what you have,† and that kitty is"
            " closed while the others start a new one. The last bettor left wins the open kitty,"
            " and then meets each coverer, latest first, for the kitty that they covered. A"
            " coverer loses a tie,† and the better hand goes on to meet the next."
        )
