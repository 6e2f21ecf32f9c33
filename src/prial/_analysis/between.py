"""In-Between, by counting the cards that have not been seen."""

from collections import Counter
from collections.abc import Sequence

from prial._analysis.spot import Spot, Verdict, Worth, certain, percent
from prial._cards import Card, Cards
from prial._engine.actions import Action
from prial._engine.events import known
from prial._steps.between import BETWEEN, GAINS, POST, Between, falls, gap

ASSUMPTION = "It is exact for this turn, from the cards not yet seen in this deal."


def _chances(posts: Cards, call: str, unseen: Sequence[Card]) -> dict[str, float]:
    counts = Counter(falls(card, posts, call) for card in unseen)
    return {outcome: counts[outcome] / len(unseen) for outcome in GAINS}


def _edge(chances: dict[str, float]) -> float:
    return sum(GAINS[outcome] * chance for outcome, chance in chances.items())


def weigh_between(spot: Spot, step: Between) -> Verdict:
    turned, amounts = known(spot.view.piles[step.pile]), step.amounts(spot.view.pot, spot.me.stack)
    if len(turned) == 1:
        worths = [_call(spot, turned[0], call, amounts[-1]) for call in spot.legal.verbs]
        return Verdict(worths, "chips", ASSUMPTION, 0.005)
    chances = _chances(turned, step.call(spot.known.position.acts, spot.seat), spot.known.unseen)
    reason = (
        f"the card is in between {percent(chances[BETWEEN])} of the time, and hits the post"
        f" {percent(chances[POST])}"
    )
    worths = [Worth(Action("pass"), certain(0), "it risks nothing", nudge=1e-9)]
    for bet in spot.with_own("bet", [amounts[0], amounts[-1]]):
        worths.append(Worth(Action("bet", bet), certain(bet * _edge(chances)), reason))
    return Verdict(worths, "chips", ASSUMPTION, 0.005)


def _call(spot: Spot, ace: Card, call: str, most: int) -> Worth:
    """After the second card, the player will bet the most or nothing."""
    unseen = spot.known.unseen
    edges = [
        _edge(_chances((ace, second), call, [card for card in unseen if card != second]))
        for second in unseen
        if gap((ace, second), call)
    ]
    good = [edge for edge in edges if edge > 1e-9]
    reason = f"the second card is worth a bet {percent(len(good) / len(unseen))} of the time"
    return Worth(Action(call), certain(most * sum(good) / len(unseen)), reason)
