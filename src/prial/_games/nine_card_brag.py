"""Nine-card Brag."""

from prial._engine.options import Option
from prial._engine.rules import register
from prial._games.seven_card_brag import SevenCardBrag
from prial._steps.common import top_prial_option


@register
class NineCardBrag(SevenCardBrag):
    id, name = "nine-card-brag", "Nine-card Brag"
    summary = "Make three Brag hands from nine cards, and win with all three to take the pot."
    in_brief = (
        "Lay out three three-card hands, best first. Each meets the others' hands in the same"
        " place. If nobody sweeps them, the pot stays and everyone antes again."
    )
    players = range(2, 6)
    cards = 9

    top_prial = top_prial_option("9")
    two_of_three = Option(False, "Winning two hands outright also takes the pot.")

    def takes_pot(self, seat: int, bests: list[list[int]]) -> bool:
        swept = all(seat in best for best in bests)
        return swept or (self.two_of_three and bests.count([seat]) == 2)

    def explain_winning(self) -> str:
        also = " Winning two hands outright also takes it.†" * self.two_of_three
        return f"Anyone best, or tied for best, in all three hands takes or shares the pot.{also}"
