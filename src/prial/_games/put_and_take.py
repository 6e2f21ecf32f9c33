"""Put and Take."""

from prial._engine.rules import Rules, register
from prial._games._sources import PARLETT
from prial._steps.banking import Put, Take, UpToPunters


@register
class PutAndTake(Rules):
    id, name = "put-and-take", "Put and Take"
    family = "The poker games"
    summary = "Pure luck: pay the dealer for five turned cards, and be paid for five more."
    in_brief = (
        "You get five cards face up, and have nothing to decide. The dealer turns five cards,"
        " and you pay for each rank that you hold. Then five more are turned, and the dealer pays"
        " you."
    )
    source = PARLETT
    players = range(2, 10)

    steps = UpToPunters(5), Put(), Take()
