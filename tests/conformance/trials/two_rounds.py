from prial._engine.rules import Rules
from prial._games.indian_poker import CutPack
from prial._rankings.pairs import HIGH_CARD
from prial._steps.ante import Ante
from prial._steps.betting import Bet
from prial._steps.dealing import Down
from prial._steps.showdown import Showdown


class TwoRounds(Rules):
    id, name = "trial-two-rounds", "Two Rounds"
    family = source = "A trial"
    summary = "One card each, and two rounds of betting on it."
    players = range(2, 4)

    hands = CutPack(HIGH_CARD)
    steps = Ante(), Down(1), Bet(), Bet(), Showdown()
