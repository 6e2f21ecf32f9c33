"""Three Five Seven."""

from collections.abc import Iterator

from prial._engine.rules import Rules, register
from prial._engine.step import Hands, Section
from prial._games._sources import PARLETT
from prial._rankings.poker import THREE_FIVE_SEVEN
from prial._steps.ante import Ante
from prial._steps.dealing import Down, Wild
from prial._steps.in_alone import InAlone


@register
class ThreeFiveSeven(Rules):
    id, name = "three-five-seven", "Three Five Seven"
    family = "The Guts family"
    summary = (
        "In or out, three times, with threes, fives and then sevens wild. Stay in alone to score."
    )
    in_brief = (
        "Say in or out on three cards, again on five, and again on seven. If several are in, the"
        " losers pay the winner. If you are in alone you mark a point, and points win the pot."
    )
    source = PARLETT
    players = range(2, 8)

    hands = Hands(THREE_FIVE_SEVEN)
    steps = (
        Ante(),
        *(Down(3), Wild("3"), InAlone()),
        *(Down(2), Wild("5"), InAlone()),
        *(Down(2), Wild("7"), InAlone()),
    )

    def explain(self) -> Iterator[Section]:
        deal, declaring, winning, *_ = super().explain()
        yield deal
        yield declaring
        yield (
            "Three stages",
            "After the first declaration everyone, in or out, is dealt two more cards, and"
            " declares again with fives wild. Then come two more, with sevens wild, and a last"
            " declaration.",
        )
        yield winning

    def explain_wilds(self) -> str:
        return "Threes, then fives, then sevens are wild."
