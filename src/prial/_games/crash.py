"""Crash."""

from collections.abc import Iterator
from functools import cached_property

from prial._engine.bounds import Bounds
from prial._engine.options import Option
from prial._engine.rules import Section, register
from prial._engine.table import EVERYONE, TO_HOLDER, Table
from prial._rankings.brag import HIGH_CARD
from prial._steps.common import PARLETT
from prial._steps.setting import SettingHands
from prial._words import ORDINALS, chips, count


@register
class Crash(SettingHands):
    id, name, aliases = "crash", "Crash", ("thirteen-card-brag",)
    summary = "Make four Brag hands from thirteen cards. Each that wins marks a point."
    in_brief = (
        "Lay out four three-card hands, and leave one card over. They are shown in order, and"
        " the best of each showing marks a point. The first to the target takes the pot."
    )
    source = PARLETT
    players, best_players = range(2, 5), range(4, 5)

    target = Option(7, "The points that win the pot.")
    ordered = Option(True, "Hands must be set best first.")
    pair_or_better = Option(False, "A high-card hand cannot score.")

    @cached_property
    def score_name(self) -> str | None:
        return "points"

    def bounds(self, players: int, stack: int) -> Bounds:
        return Bounds(players, self.ante, named=12, score=self.target)

    async def play(self, table: Table) -> None:
        if table.number == 1:
            table.ante(self.ante)
        table.deal(13, TO_HOLDER)
        if self.won_by_fours(table):
            return
        settings = await self.set_hands(table, self.ordered)
        for number in range(4):
            hands = {seat: setting[number] for seat, setting in settings.items()}
            for seat, hand in hands.items():
                table.show(seat, EVERYONE, hand, f"{ORDINALS[number]}-hand")
            best, *tied = table.best(hands, self.ranking, EVERYONE)
            if tied or (self.pair_or_better and self.ranking.score(hands[best])[0] == HIGH_CARD):
                table.announce("no-point")
                continue
            table.mark(best, 1)
            if table.scores[best] == self.target:
                table.award([best], table.pot)
                return

    def explain(self) -> Iterator[Section]:
        yield (
            "The deal",
            (
                f"Everyone antes {chips(self.ante)}, once for the whole game. Each is dealt"
                f" thirteen cards. {self.explain_fours()}"
            ),
        )
        order = "best first" if self.ordered else "in any order"
        yield (
            "Setting",
            (
                f"All at once, players set their cards into four three-card hands, {order}.† The"
                " spare card stays hidden."
            ),
        )
        needs = ", if it is a pair or better†" * self.pair_or_better
        yield (
            "Scoring",
            (
                "All first hands are shown, then all second hands, and so on. Each time the best"
                f" hand marks a point{needs}. A tie marks nothing.† The first to"
                f" {count(self.target, 'point')} takes the pot at once. {self.explain_limit()}"
            ),
        )
