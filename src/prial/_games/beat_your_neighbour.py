"""Beat Your Neighbour, or Rollover Stud."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from itertools import cycle

from prial._cards import Cards
from prial._engine.bounds import Bounds
from prial._engine.rules import Section, register
from prial._engine.table import EVERYONE, Table
from prial._rankings.base import Ranking, Score
from prial._rankings.poker import POKER
from prial._steps.betting import Betting
from prial._steps.common import PAGAT
from prial._steps.pots import award_pots
from prial._words import chips


@register
class BeatYourNeighbour(Betting):
    id, name, aliases = "beat-your-neighbour", "Beat Your Neighbour", ("rollover-stud",)
    family = "The poker games"
    summary = "Turn up your unseen cards until you lead, and then bet."
    in_brief = (
        "Nobody looks at their five cards. In turn, yours are turned up until they beat the best"
        " poker hand showing, and then there is a round of betting. Run out of cards without the"
        " lead, and you are out."
    )
    source = f"{PAGAT}, with rulings of our own"
    players = range(2, 11)

    @cached_property
    def rankings(self) -> Mapping[str, Ranking]:
        return {"hand": POKER}

    def bounds(self, players: int, stack: int) -> Bounds:
        return self.betting_bounds(players, stack, rounds=5 * players)  # one for each card

    async def play(self, table: Table) -> None:
        table.ante(self.ante)
        table.deal(5)
        showing: list[Cards] = [()] * len(table.order)
        scores: list[Score] = [()] * len(table.order)

        def leads(seat: int) -> bool:
            return all(scores[seat] > scores[other] for other in table.playing() if other != seat)

        def is_over() -> bool:
            playing = table.playing()
            return len(playing) == 1 or all(len(showing[seat]) == 5 for seat in playing)

        for seat in cycle(table.order):
            if table.status[seat] != "playing":
                continue
            before = showing[seat]
            while len(showing[seat]) < 5 and not leads(seat):
                showing[seat] = table.hands[seat][: len(showing[seat]) + 1]
                scores[seat] = POKER.score(showing[seat])
                table.show(seat, EVERYONE, showing[seat][-1:], "turn")
            best = max(scores[other] for other in table.playing())
            for other in table.playing():
                if len(showing[other]) == 5 and scores[other] < best:
                    table.retire(other, "beaten")
            if not is_over() and showing[seat] != before and leads(seat):
                await self.betting_round(table, opener=seat)
            if is_over():
                break
        award_pots(table, POKER, showing, table.paid)

    def explain(self) -> Iterator[Section]:
        yield (
            "The deal",
            (
                f"Everyone antes {chips(self.ante)}, and is dealt five cards face down. Nobody"
                " looks."
            ),
        )
        yield (
            "Turning",
            (
                "In turn, round and round, your cards are turned until you show a better poker hand"
                " than everyone else still in, or have none left. If you take the lead, you open a"
                " betting round. Anyone with all five up who is beaten is out."
            ),
        )
        yield (
            "Winning",
            (
                "The game ends when one player is left, or when all who are left have five up,"
                " and so tie. Pots are awarded on the cards showing."
            ),
        )
        yield self.explain_betting()
