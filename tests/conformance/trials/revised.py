from prial._engine.rules import Rules
from prial._engine.step import Hands
from prial._rankings.poker import POKER
from prial._steps.ante import Ante
from prial._steps.betting import Bet
from prial._steps.dealing import Down
from prial._steps.discarding import Discard
from prial._steps.showdown import Showdown


class Revised(Rules):
    id, name = "trial-revised", "Revised"
    family = source = "A trial"
    summary = "Once it had no discard, and now it has."
    players = range(2, 7)

    revision = 2

    hands = Hands(POKER)
    steps = (
        Ante(),
        Down(5).when(revision=1),
        Down(6).when(revision=2),
        Discard(1).when(revision=2),
        Bet(),
        Showdown(),
    )
