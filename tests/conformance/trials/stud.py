from prial._engine.options import Option
from prial._engine.rules import Rules
from prial._engine.step import Hands
from prial._rankings.poker import POKER
from prial._steps.ante import Ante
from prial._steps.betting import Bet
from prial._steps.dealing import Down, Up
from prial._steps.showdown import Showdown


class Stud(Rules):
    id, name = "trial-stud", "Trial Stud"
    family = source = "A trial"
    summary = "One card down and four up, with betting as they come."
    players = range(2, 9)

    high_low = Option(False, "The highest and the lowest hands halve each pot.")

    hands = Hands(POKER)
    steps = Ante(), Down(1), *(Up(1), Bet()) * 4, Showdown(high_low=high_low)
