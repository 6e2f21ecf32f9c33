from prial._engine.rules import Rules
from prial._engine.step import Hands
from prial._rankings.pairs import TWO_CARDS
from prial._steps.ante import Ante
from prial._steps.betting import Bet
from prial._steps.dealing import Down
from prial._steps.matching import Match


class BetThenDeclare(Rules):
    id, name = "trial-bet-then-declare", "Bet Then Declare"
    family = source = "A trial"
    summary = "Guts, after a round of betting."
    players = range(2, 9)

    hands = Hands(TWO_CARDS)
    steps = Ante(once=True), Down(2), Bet(), Match()
