from prial._engine.rules import Rules
from prial._engine.step import Hands
from prial._rankings.poker import POKER
from prial._steps.ante import Ante
from prial._steps.betting import Bet
from prial._steps.dealing import Down
from prial._steps.discarding import Give
from prial._steps.showdown import Showdown


class Passing(Rules):
    id, name = "trial-passing", "Passing"
    family = source = "A trial"
    summary = "Pass two of your five cards to the left, and bet."
    players = range(2, 9)

    hands = Hands(POKER)
    steps = Ante(), Down(5), Give(2), Bet(), Showdown()
