"""What a game's plan deals, for those who imagine a deal without playing it."""

from itertools import accumulate

from prial._cards import PIPS, Card, Cards
from prial._engine.rules import Rules
from prial._rankings.boards import HouseRanking, Spade
from prial._steps.dealing import Up
from prial._steps.showdown import Showdown


def dealt_sizes(rules: Rules) -> list[int]:
    """The cards that a player is dealt: at each stage, if there are several."""
    sizes = [step.hand_size for step in rules.plan if step.verbs or step is rules.plan[-1]]
    return sorted({size for size in accumulate(sizes, max) if size})


def extra_rank(rules: Rules) -> int:
    """The rank that brings a further card when it is dealt face up, or 0."""
    return up.extra if (up := rules.step_of(Up)) else 0


def grows(rules: Rules) -> bool:
    """Whether more cards may join those first dealt, before hands are compared."""
    by_stages = rules.ranking.counts.step > 1  # each of which has a contest of its own
    return bool(rules.shared or extra_rank(rules) or (dealt_sizes(rules)[1:] and not by_stages))


def full_size(rules: Rules) -> int:
    """The cards that a player holds once every card is out, leaving aside any extra ones."""
    last = [step for step in rules.plan if step.dealt > 0 or step.shared][-1]
    return last.hand_size + last.dealt


def changing_wilds(rules: Rules) -> frozenset[str]:
    return rules.ranking.wild.changing if isinstance(rules.ranking, HouseRanking) else frozenset()


def faces_matter(rules: Rules) -> bool:
    """Whether a hand's worth can depend on which of its cards are face up."""
    spade = any(isinstance(it, Spade) for it in rules.rankings.values())
    return bool(
        spade or extra_rank(rules) or changing_wilds(rules) & {"lowest-down", "after-queen"}
    )


def face_up_rounds(rules: Rules, size: int) -> list[int]:
    """For each of a player's cards: the round of face-up cards that it comes in, or 0."""
    rounds: list[int] = []
    for step in rules.plan:
        for _ in range(step.dealt):
            rounds.append(max(rounds, default=0) + 1 if isinstance(step, Up) else 0)
    while len(rounds) > size:  # some are discarded, or the hand is a short one
        rounds.remove(0 if 0 in rounds else rounds[-1])
    return rounds + [0] * (size - len(rounds))


def face_up_among(rules: Rules, cards: Cards) -> Cards:
    """Those of a player's cards, in the order dealt, that came face up."""
    rounds, later, up = face_up_rounds(rules, full_size(rules)), iter(cards), list[Card]()
    for turn, card in zip(rounds, later, strict=False):
        up += [card] * bool(turn)
        if turn and PIPS[card] == extra_rank(rules) > 0:
            next(later, None)
    return tuple(up)


def second_half(rules: Rules) -> str | None:
    """The contest for the second half of the pot, if it is split."""
    return step.half if (step := rules.step_of(Showdown)) and step.high_low else None
