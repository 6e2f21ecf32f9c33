"""Three-card Brag."""

from collections.abc import Iterator, Mapping
from typing import ClassVar

from prial._cards import Cards
from prial._engine.options import Option
from prial._engine.rules import Rules, register
from prial._engine.step import Section
from prial._engine.table import Table
from prial._games._sources import PARLETT
from prial._rankings.brag import PRIAL
from prial._rankings.wilds import OWN_CARDS
from prial._steps.ante import Ante
from prial._steps.dealing import Blind
from prial._steps.discarding import UNDER
from prial._steps.hands import BragHands
from prial._steps.options import ANTE_OR_NONE
from prial._steps.vie import Vie


@register
class ThreeCardBrag(Rules):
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

    hands, pot_name = BragHands(changing=OWN_CARDS), "kitty"
    steps = Ante(), Blind(3), Vie()

    ante = ANTE_OR_NONE
    shuffle = Option(
        "prial",
        "When the pack is shuffled. The old way is only after a prial wins.",
        choices={"prial": "After a prial wins", "always": "For every game"},
    )
    afresh: ClassVar[Mapping[str, object]] = {"shuffle": "always"}

    def next_pack(self, table: Table) -> Cards | None:
        prial_won = any(self.ranking.score(hand)[0] == PRIAL for hand in table.compared())
        if self.shuffle == "always" or prial_won:
            return None
        hands = [card for seat in table.order for card in table.hands[seat]]
        return (*table.stock.peek(), *table.piles.get(UNDER, ()), *hands)

    def explain(self) -> Iterator[Section]:
        yield from super().explain()
        yield (
            "The pack",
            "The pack is shuffled for every game.†"
            if self.shuffle == "always"
            else "Hands go under the pack as they are, and it is shuffled only after a prial has"
            " won when two hands were compared.† Memory counts.",
        )
