from prial._engine.rules import Rules
from prial._steps.ante import Ante
from prial._steps.betting import Bet
from prial._steps.dealing import Down
from prial._steps.drawing import Draw
from prial._steps.hands import BragHands
from prial._steps.showdown import Showdown


class ThreeCardDraw(Rules):
    id, name = "trial-three-card-draw", "Three-card Draw"
    family = source = "A trial"
    summary = "Brag hands, with a draw."
    players = range(2, 11)

    hands = BragHands()
    steps = Ante(), Down(3), Bet(), Draw(), Bet(), Showdown()
