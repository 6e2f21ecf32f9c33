"""How many cards a game deals, and how often each kind of hand comes."""

from itertools import accumulate
from math import comb
from typing import Any

from prial._engine.rules import Rules
from prial._odds import check_samples, generator


def dealt_sizes(rules: Rules) -> list[int]:
    """The cards that a player is dealt: at each stage, if there are several."""
    sizes = [step.hand_size for step in rules.plan if step.verbs or step is rules.plan[-1]]
    return sorted({size for size in accumulate(sizes, max) if size})


def hand_sizes(rules: Rules) -> list[int]:
    """The cards in a hand, and the cards dealt if there are more."""
    dealt = dealt_sizes(rules)
    return dealt if len(dealt) > 1 else sorted({rules.ranking.size, *dealt})


def frequencies(rules: Rules, size: int, samples: int | None, seed: int | None) -> dict[str, Any]:
    from prial._analysis.showdowns import MOST_ENUMERATED, half_width, kind_counts

    tries, exact = check_samples(samples), size <= MOST_ENUMERATED
    counts = kind_counts(rules.ranking, rules.pack, size, None if exact else tries, generator(seed))
    hands = comb(len(rules.pack), size) if exact else tries
    return {
        "cards": size,
        "hands": hands,
        "exact": exact,
        "error": 0.0 if exact else max(half_width(hits, tries) for hits in counts.values()),
        "kinds": [{"kind": kind, "count": n, "chance": n / hands} for kind, n in counts.items()],
    }
