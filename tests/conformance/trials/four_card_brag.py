from prial._engine.events import EVERYONE
from prial._games.five_card_brag import FiveCardBrag
from prial._rankings.pairs import HIGH_CARD
from prial._steps.ante import Ante
from prial._steps.dealing import Blind
from prial._steps.discarding import Discard
from prial._steps.vie import Vie


class DiscardBreaksTies(Vie):
    def rankings(self):
        return {"discard": HIGH_CARD}

    def compare(self, table, challenger, holder):
        table.show_all(pair := (holder, challenger))
        best = table.best(table.held(pair), self.rules.ranking, EVERYONE)
        discards = {seat: table.discarded(seat) for seat in pair}
        if len(best) > 1 and all(discards.values()):
            best = table.best(discards, HIGH_CARD, EVERYONE, tie_to=holder, contest="discard")
        return best[0]


class FourCardBrag(FiveCardBrag):
    id, name = "trial-four-card-brag", "Trial Four-card Brag"
    summary = "Keep the best three of four cards. The one that you throw away breaks a tie."

    steps = Ante(), Blind(4), DiscardBreaksTies(inner=Discard(1))
