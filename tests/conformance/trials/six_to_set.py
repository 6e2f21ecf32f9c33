from prial._engine.rules import Rules
from prial._steps.ante import Ante
from prial._steps.dealing import Down
from prial._steps.hands import BragHands
from prial._steps.setting import Sweep


class SixToSet(Rules):
    id, name = "trial-six-to-set", "Six to Set"
    family = source = "A trial"
    summary = "Make two Brag hands from six cards, and win with both."
    players = range(2, 9)

    hands = BragHands()
    steps = Ante(), Down(6), Sweep()
