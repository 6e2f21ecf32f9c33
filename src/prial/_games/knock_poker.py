"""Knock Poker."""

from prial._engine.options import Option
from prial._engine.rules import Rules, register
from prial._games._sources import PARLETT
from prial._steps.ante import Ante
from prial._steps.dealing import Down
from prial._steps.hands import PokerHands
from prial._steps.knocking import PickUp
from prial._steps.showdown import Showdown


@register
class KnockPoker(Rules):
    id, name = "knock-poker", "Knock Poker"
    family = "The poker games"
    summary = "Draw and discard as in Rummy, and knock when your poker hand will do."
    in_brief = (
        "On your turn, take a card from the stock or the wastepile, and throw one away. When you"
        " like your poker hand, knock. Everyone else has one more turn, and the best hand takes"
        " the pot."
    )
    source = PARLETT
    players = range(2, 9)

    ante_by = Option(
        "dealer",
        "Who pays the ante.",
        label="Ante paid by",
        choices={"dealer": "The dealer", "all": "Everyone"},
    )

    hands = PokerHands()
    steps = Ante(by=ante_by), Down(5), PickUp(), Showdown()
