from prial._engine.rules import Rules
from prial._steps.ante import Ante
from prial._steps.dealing import Down, Shared
from prial._steps.declaring import InOrOut
from prial._steps.hands import BragHands
from prial._steps.vie import Vie


class SharedBrag(Rules):
    id, name = "trial-shared-brag", "Shared Brag"
    family = source = "A trial"
    summary = "Two cards each, in or out, and then two for all to use."
    players = range(2, 9)

    hands = BragHands()
    steps = Ante(), Down(2), InOrOut(), Shared(2), Vie()
