"""Setting a long hand into three-card Brag hands."""

from collections.abc import Iterator, Mapping, Sequence
from typing import ClassVar

from prial._cards import PIPS, Cards, high_first
from prial._engine.bounds import Bounds, Field
from prial._engine.choices import Setting
from prial._engine.events import EVERYONE
from prial._engine.legal import LegalActions
from prial._engine.options import Option
from prial._engine.step import Score, Section, Step, Verb, Words
from prial._engine.table import Table
from prial._rankings.brag import HIGH_CARD, Brag
from prial._steps.options import SeveralDeals
from prial._words import ORDINALS, count, spelt


def fours_in(hand: Cards) -> list[Cards]:
    cards = high_first(hand)
    starts = [at for at in range(len(cards) - 3) if PIPS[cards[at]] == PIPS[cards[at + 3]]]
    return [cards[at : at + 4] for at in starts]


class Fours(Step):
    """Gives the pot to the best four of a rank, if anyone was dealt one."""

    fours = Option(True, "Four of a rank, as dealt, win the pot at once.", label="Fours win")
    conditions: Mapping[str, object] = {"fours": True}

    words: ClassVar[Words] = {("hand", "fours"): "four of a rank, which win at once"}

    def play(self, table: Table) -> None:
        if found := [(seat, it) for seat in table.live() for it in fours_in(table.hands[seat])]:
            ranking = self.rules.ranking
            assert isinstance(ranking, Brag)
            seat, four = max(found, key=lambda it: ranking.prial_rank(PIPS[it[1][0]]))
            table.show(seat, EVERYONE, four, "fours")
            table.award([seat], table.pot)
            table.decided = True

    def explain(self) -> Iterator[Section]:
        yield (
            "",
            "Anyone dealt four of a rank shows them and wins the pot at once. Of several such"
            " fours the best wins, ranked as prials.†",
        )


class SetHands(SeveralDeals):
    ordered = True  # whether hands must be set best first

    verbs: ClassVar[Mapping[str, Verb]] = {
        "set": Verb("play your cards as these hands", badge="Set")
    }
    question, sets = "set", True

    @property
    def hands(self) -> int:
        return self.hand_size // 3

    async def set_hands(self, table: Table) -> dict[int, tuple[Cards, ...]]:
        """Returns each player's hands, in playing order."""
        ranking = self.rules.ranking
        owed = {
            seat: LegalActions("set", [Setting(table.hands[seat], ranking, self.ordered)])
            for seat in table.live()
        }
        return {seat: action.groups for seat, action in (await table.ask_together(owed)).items()}

    def bounds(self, so_far: Bounds, field: Field) -> Bounds:
        return so_far.plus(field.players, named=3 * self.hands)

    def explain(self) -> Iterator[Section]:
        order = "best first" if self.ordered else "in any order"
        spare = ("", " The spare card stays hidden.", " The spare cards stay hidden.")
        yield (
            "Setting",
            f"All at once, players set their cards into {spelt(self.hands)} three-card hands,"
            f" {order}.{spare[self.hand_size % 3]}",
        )


class Sweep(SetHands):
    """The pot goes to whoever wins enough of one deal's hands."""

    outright = False  # whether a lone sweeper must win at least one hand without a tie
    two_of_three = False

    words: ClassVar[Words] = {
        ("announce", "cannot-beat"): "have nothing as good, and so no hand to show.",
        ("announce", "unbeaten"): "have the best hand: nobody could match it.",
        ("badge", "cannot-beat"): "Passes",
    }

    async def play(self, table: Table) -> None:
        settings, bests = await self.set_hands(table), list[list[int]]()
        for number in range(self.hands):
            seats = table.starting_with(bests[-1][0]) if bests else table.order
            hands = {seat: settings[seat][number] for seat in seats if seat in settings}
            bests.append(self._show_if_good(table, hands, f"{ORDINALS[number]}-hand"))
        if takers := [seat for seat in settings if self.takes_pot(seat, bests)]:
            table.award(takers, table.pot)

    def _show_if_good(self, table: Table, hands: dict[int, Cards], which: str) -> list[int]:
        """Each shows a hand that at least ties the best showing. Returns the best."""
        shown: dict[int, Cards] = {}
        ranking = self.rules.ranking
        for seat, hand in hands.items():
            if all(ranking.score(hand) >= ranking.score(it) for it in shown.values()):
                shown[seat] = hand
                table.show(seat, EVERYONE, hand, which)
            else:
                table.announce("cannot-beat", seat)
        if len(shown) == 1:
            table.announce("unbeaten", *shown)
        return table.best(shown, ranking, EVERYONE)

    def takes_pot(self, seat: int, bests: list[list[int]]) -> bool:
        """`bests` lists, for each hand, the seats that were best."""
        sweepers = set(bests[0]).intersection(*bests)
        if seat in sweepers:
            return not self.outright or [seat] in bests or len(sweepers) > 1
        return self.two_of_three and bests.count([seat]) == 2

    def explain(self) -> Iterator[Section]:
        yield from super().explain()
        yield (
            "Showing",
            "Eldest shows a first hand. Each other player shows theirs only if it beats or ties†"
            " the best showing. Whoever first showed the best hand leads the next in the same way.",
        )
        every = "both hands" if self.hands == 2 else f"all {spelt(self.hands)} hands"
        winning = f"Anyone best, or tied for best, in {every} takes or shares the pot."
        winning += " To take it alone, you must win at least one outright." * self.outright
        winning += " Winning two hands outright also takes it.†" * self.two_of_three
        yield "Winning", f"{winning} Otherwise it stays for a new deal. {self.explain_limit()}"


class Points(SetHands):
    """Each hand that wins marks a point, and the first to the target takes the pot."""

    target = Option(7, "The points that win the pot.", label="Points to win")
    ordered = Option(True, "Hands must be set best first.", label="Best hand first")
    pair_or_better = Option(False, "A high-card hand cannot score.")
    bonus = Option(
        0, "Extra points for marking every hand of a deal.", label="Bonus for a crash", minimum=0
    )
    finish_deal = Option(
        False, "Every deal is played out, and only a sole leader wins.", label="Finish the deal"
    )

    words: ClassVar[Words] = {
        ("announce", "no-point"): "No point is marked.",
        ("announce", "crash"): "have marked every hand: a crash.",
        ("announce", "level"): "The lead is shared, so nobody has won yet.",
    }

    @property
    def score(self) -> Score:
        return Score("point", "points", 0, self.target)

    def winner(self, scores: Sequence[int]) -> int | None:
        """A sole leader who has reached the target."""
        top = max(scores)
        return scores.index(top) if top >= self.target and scores.count(top) == 1 else None

    async def play(self, table: Table) -> None:
        settings, markers = await self.set_hands(table), set[int | None]()
        for number in range(self.hands):
            hands = {seat: setting[number] for seat, setting in settings.items()}
            markers.add(self._contest(table, hands, f"{ORDINALS[number]}-hand"))
            if not self.finish_deal and self.winner(table.scores) is not None:
                break
        else:
            crasher, *others = markers
            if self.bonus and crasher is not None and not others:
                table.announce("crash", crasher)
                table.mark(crasher, self.bonus)
        if (winner := self.winner(table.scores)) is not None:
            table.award([winner], table.pot)
        elif max(table.scores) >= self.target:
            table.announce("level")

    def _contest(self, table: Table, hands: dict[int, Cards], which: str) -> int | None:
        """Shows a hand each. Returns the seat that marks the point, if any does."""
        ranking = self.rules.ranking
        for seat, hand in hands.items():
            table.show(seat, EVERYONE, hand, which)
        best, *tied = table.best(hands, ranking, EVERYONE)
        if tied or (self.pair_or_better and ranking.score(hands[best])[0] == HIGH_CARD):
            table.announce("no-point")
            return None
        table.mark(best, 1)
        return best

    def bounds(self, so_far: Bounds, field: Field) -> Bounds:
        most = self.target + max(0, self.bonus - 1)
        if self.finish_deal:  # two who stay level may go on past the target
            most = max(most, self.max_deals * (self.hands + self.bonus))
        return super().bounds(so_far, field).plus(score=most)

    def explain(self) -> Iterator[Section]:
        yield from super().explain()
        needs = ", if it is a pair or better†" * self.pair_or_better
        later = "then all second hands" + ", and so on" * (self.hands > 2)
        yield (
            "Scoring",
            f"All first hands are shown, {later}. Each time the best hand marks a point{needs}. A"
            " tie marks nothing.†",
        )
        if self.bonus:
            extra = count(self.bonus, "extra point")
            yield "", f"Marking every hand of a deal is a crash, and then earns {extra}.†"
        target = count(self.target, "point")
        if self.finish_deal:
            yield "", f"Every deal is played out. Then a sole leader with {target} or more wins.†"
        else:
            yield "", f"The first to {target} takes the pot at once."
        yield "", self.explain_limit()
