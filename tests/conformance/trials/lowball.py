from prial._engine.rules import Rules
from prial._engine.step import Hands
from prial._rankings.base import Reversed
from prial._rankings.poker import POKER
from prial._steps.ante import Ante
from prial._steps.betting import Bet
from prial._steps.dealing import Down
from prial._steps.drawing import Draw
from prial._steps.showdown import Showdown


class Lowball(Rules):
    id, name = "trial-lowball", "Trial Lowball"
    family = source = "A trial"
    summary = "Draw Poker, in which the worst hand wins."
    players = range(2, 7)

    hands = Hands(Reversed(POKER))
    steps = Ante(), Down(5), Bet(), Draw(), Bet(), Showdown()
