"""What a game's plan deals, for those who imagine a deal without playing it."""

from itertools import accumulate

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


def second_half(rules: Rules) -> str | None:
    """The contest for the second half of the pot, if it is split."""
    return step.half if (step := rules.step_of(Showdown)) and step.high_low else None
