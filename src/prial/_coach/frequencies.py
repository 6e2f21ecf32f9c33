"""How often each kind of hand comes."""

from typing import Any

from prial._engine.rules import Rules
from prial._odds import check_samples, generator, usual_samples
from prial._rankings.base import NO_BOARD, Reversed
from prial._steps.dealt import (
    changing_wilds,
    dealt_sizes,
    extra_rank,
    full_size,
    grows,
    second_half,
)
from prial._words import cards, spelt

_MOST_COUNTED = 3_000_000  # hands, which takes in five cards and a joker
_PLAYERS = 4  # where other players' cards decide what is wild


def hand_sizes(rules: Rules) -> list[int]:
    """The cards in a hand, and the cards dealt if there are more. Or all, if more are to come."""
    if grows(rules):
        return [full_size(rules)]
    dealt, least = dealt_sizes(rules), min(rules.ranking.size, full_size(rules))
    return dealt if len(dealt) > 1 else sorted({least, *dealt})


def all_frequencies(rules: Rules, samples: int | None, seed: int | None) -> list[dict[str, Any]]:
    """A table for each size of hand, and for each half of a pot that has its own kinds."""
    half, sizes = second_half(rules), hand_sizes(rules)
    tables = [frequencies(rules, size, samples, seed) for size in sizes]
    if half and not isinstance(rules.rankings[half], Reversed):
        tables += [frequencies(rules, size, samples, seed, half) for size in sizes]
    return tables


def frequencies(
    rules: Rules, size: int, samples: int | None, seed: int | None, contest: str = "hand"
) -> dict[str, Any]:
    from prial._analysis.layout import Layout
    from prial._analysis.showdowns import half_width, kind_counts

    ranking, asked = rules.rankings[contest], check_samples(samples)
    players = min(_PLAYERS, rules.players[-1]) if "after-queen" in changing_wilds(rules) else 1
    layout = Layout(rules, [()] * players, size, NO_BOARD)
    work, ways = layout.work(ranking), layout.ways(len(rules.pack))
    exact = ways * work <= _MOST_COUNTED
    hands = ways if exact else asked or usual_samples(3 * work)
    batches = layout.batches(rules.pack, None if exact else hands, generator(seed))
    counts = kind_counts(ranking, layout, batches)
    return {
        "cards": size,
        "shared": rules.shared,
        "cut": rules.cut,
        "players": players,
        "contest": contest,
        "hands": hands,
        "exact": exact,
        "error": 0.0 if exact else max(half_width(hits, hands) for hits in counts.values()),
        "kinds": [{"kind": kind, "count": n, "chance": n / hands} for kind, n in counts.items()],
    }


def dealt_in_words(rules: Rules, table: dict[str, Any]) -> str:
    """Such as "the best hand in two cards and five shared"."""
    size, contest = table["cards"], table["contest"]
    chosen = size + rules.shared > rules.rankings[contest].size or contest != "hand"
    return "".join(
        [
            f"the best {contest} in " * chosen + cards(size),
            " and any extra" * bool(extra_rank(rules)),
            f" and {spelt(rules.shared)} shared" * bool(rules.shared),
            f", with {spelt(rules.cut)} cut" * bool(rules.cut),
            f", among {spelt(table['players'])} players" * (table["players"] > 1),
        ]
    )
