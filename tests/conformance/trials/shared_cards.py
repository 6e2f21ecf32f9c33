from prial._engine.rules import Rules
from prial._engine.step import Hands
from prial._rankings.poker import POKER
from prial._steps.ante import Ante
from prial._steps.betting import Bet
from prial._steps.dealing import Down, Shared
from prial._steps.showdown import Showdown


class SharedCards(Rules):
    id, name = "trial-shared-cards", "Shared Cards"
    family = source = "A trial"
    summary = "Two cards of your own, and five for all to use."
    players = range(2, 10)

    hands = Hands(POKER)
    steps = Ante(), Down(2), Bet(), Shared(3), Bet(), Shared(2), Bet(), Showdown()
