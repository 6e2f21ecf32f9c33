"""In-Between, or Acey-Deucey."""

from prial._engine.rules import Rules, register
from prial._games._sources import PAGAT
from prial._steps.ante import Ante
from prial._steps.between import Between


@register
class InBetween(Rules):
    id, name, aliases = "in-between", "In-Between", ("acey-deucey",)
    family = "Party games"
    summary = "Bet against the pot that a third card will fall between two others."
    in_brief = (
        "Two cards are turned up for you. Pass, or bet that the next will rank between them. If"
        " it does, the pot pays you. If not, you pay the pot, and double if it matches either."
    )
    source = PAGAT
    players = range(2, 11)

    steps = Ante(once=True), Between()
