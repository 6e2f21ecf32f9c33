from prial._engine.rules import Rules
from prial._engine.step import Hands
from prial._rankings.pairs import TWO_CARDS
from prial._steps.ante import Ante
from prial._steps.dealing import Down
from prial._steps.declaring import InOrOut
from prial._steps.showdown import Showdown


class PlainInOrOut(Rules):
    id, name = "trial-in-or-out", "Plain In or Out"
    family = source = "A trial"
    summary = "Pay to stay in, and the best hand in wins."
    players = range(2, 11)

    hands = Hands(TWO_CARDS)
    steps = Ante(), Down(2), InOrOut(), Showdown()
