"""Side pots, and showdowns that award them."""

from collections.abc import Sequence

from prial._cards import Cards
from prial._engine.table import EVERYONE, Table
from prial._rankings.base import Ranking


def side_pots(table: Table, paid: Sequence[int]) -> list[tuple[int, list[int]]]:
    """Each pot's chips and its claimants in turn, the main pot first."""
    pots: list[tuple[int, list[int]]] = []
    playing, below = table.playing(), 0
    for level in sorted(set(paid)):
        payers = [seat for seat in table.order if paid[seat] >= level]
        claimants = [seat for seat in playing if paid[seat] >= level] or [
            seat for seat in payers if table.status[seat] != "folded"
        ]
        chips, below = (level - below) * len(payers), level
        if pots and pots[-1][1] == claimants:
            chips += pots.pop()[0]
        pots.append((chips, claimants))
    return pots


def pot_name(number: int, pots: int, whole: str) -> str:
    return whole if pots == 1 else "side-pot" if number else "main-pot"


def award_pots(
    table: Table,
    ranking: Ranking,
    hands: Sequence[Cards],
    paid: Sequence[int],
    whole: str = "pot",
) -> list[int]:
    """Gives each pot to its best claimants, whose `hands` are showing. Returns the main pot's."""
    top, contenders = max(paid), {}
    for seat in table.playing():
        if paid[seat] < top:
            break
        contenders[seat] = hands[seat]
    else:  # as is usual, there is one pot
        best = table.best(contenders, ranking, EVERYONE)
        table.award(best, sum(paid), whole)
        return best
    pots, winners = side_pots(table, paid), []
    for number, (chips, claimants) in enumerate(pots):
        best = table.best({seat: hands[seat] for seat in claimants}, ranking, EVERYONE)
        table.award(best, chips, pot_name(number, len(pots), whole))
        winners.append(best)
    return winners[0]


def show_if_contested(table: Table) -> None:
    playing = table.playing()
    if len(playing) > 1:
        table.show_all(playing)
