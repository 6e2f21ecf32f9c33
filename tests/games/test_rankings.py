import pickle
from collections import Counter
from functools import cache
from itertools import combinations, combinations_with_replacement, product
from math import factorial, prod
from random import Random

import pytest
import treys
from helpers import BRAG_COUNTS

import prial
from prial._cards import PACK, WITH_JOKER
from prial._rankings.poker import POKER, THREE_FIVE_SEVEN
from prial._rankings.zebra import ZEBRA

BRAG = "prial", "running flush", "run", "flush", "pair", "high card"


@pytest.mark.parametrize(("wild", "counts"), BRAG_COUNTS.items())
def test_brag_counts(wild, counts):
    hands = combinations(WITH_JOKER if wild == "joker" else PACK, 3)
    values = Counter(prial.rank(hand, "three-card-brag", wild=wild) for hand in hands)
    assert [sum(n for value, n in values.items() if value.kind == kind) for kind in BRAG] == counts
    assert wild != "none" or len(values) == 741


@cache
def five_card_classes():
    """One hand for each way of holding five cards up to a change of suits, and how many it is."""
    holdings = [[*combinations(range(13), size)] for size in range(6)]
    classes = []
    for shape in (5,), (4, 1), (3, 2), (3, 1, 1), (2, 2, 1), (2, 1, 1, 1):
        sizes = Counter([*shape, 0, 0, 0][:4])
        ways = [combinations_with_replacement(holdings[size], n) for size, n in sizes.items()]
        for groups in product(*ways):
            suits = sum(groups, ())
            hand = [PACK[4 * rank + suit] for suit, ranks in enumerate(suits) for rank in ranks]
            classes.append((hand, 24 // prod(map(factorial, Counter(suits).values()))))
    return classes


@pytest.mark.parametrize(
    ("ranking", "counts"),
    [
        (POKER, [0, 40, 624, 3744, 5108, 10200, 54912, 123552, 1098240, 1302540]),
        (THREE_FIVE_SEVEN, [672, 2132, 31600, 12672, 14844, 46860, 358320, 95040, 1234080, 802740]),
    ],
    ids=["natural", "fives wild"],
)
def test_five_card_poker_counts(ranking, counts):
    found = Counter()
    for hand, weight in five_card_classes():
        found[ranking.kind(ranking.score(hand))] += weight
    assert [found[rung.kind] for rung in THREE_FIVE_SEVEN.ladder()] == counts


def test_zebra_count():
    # A club stands for both black suits and a diamond for both red, so each hand stands for 32.
    zebras = sum(
        ZEBRA.score([PACK[4 * rank + suit] for rank, suit in zip(ranks, suits, strict=True)])[0]
        for ranks in combinations(range(13), 5)
        for suits in product((0, 1), repeat=5)
    )
    assert zebras * 32 == 114_048
    assert prial.rank("KhKs9d6c3h", "zebra-poker").kind == "high card"


def test_poker_agrees_with_treys():
    theirs, evaluator = [treys.Card.new(str(card)) for card in PACK], treys.Evaluator()
    rng = Random(1)
    hands = [hand for hand, _ in five_card_classes()] + [rng.sample(PACK, 7) for _ in range(5000)]
    pairs = {
        (POKER.score(hand), evaluator.evaluate([theirs[it] for it in hand], [])) for hand in hands
    }
    assert [place for _, place in sorted(pairs, reverse=True)] == [*range(1, 7463)]


def wild_poker_by_trial(hand):
    """Tries every card for every wild one, in every five of the hand."""

    def best_of(five):
        naturals = [card for card in five if str(card)[0] != str(len(hand))]
        ranks = {card // 4 for card in naturals}
        if len(five) == 5 and len(ranks) == 1:
            return 9, ranks.pop() + 2
        others = combinations(
            [card for card in PACK if card not in naturals], len(five) - len(naturals)
        )
        return max(POKER.score([*naturals, *stand_ins]) for stand_ins in others)

    return max(map(best_of, combinations(hand, min(5, len(hand)))))


@pytest.mark.parametrize("size", [3, 5, 7])
def test_wild_poker_agrees_with_trying_every_card(size):
    rng, wilds = Random(size), [card for card in PACK if str(card)[0] == str(size)]
    for number in range(120):
        # Narrow packs bring flushes, straights and sets.
        pool = [PACK, PACK[::2], PACK[24:], PACK[::4]][number % 4]
        count = 1 + (number % 5 == 0)
        hand = wilds[:count] + rng.sample([it for it in pool if it not in wilds], size - count)
        assert THREE_FIVE_SEVEN.score(hand) == wild_poker_by_trial(hand), hand


@pytest.mark.parametrize(
    ("cards", "game", "options", "name"),
    [
        ("3s3h3d", "three-card-brag", {}, "prial of threes"),
        ("As2s3s", "three-card-brag", {}, "running flush (3-2-A)"),
        ("2sAhKd", "three-card-brag", {}, "high card (A-K-2)"),
        ("6s6hTd", "three-card-brag", {}, "pair of sixes (6-6-10)"),
        ("Jk6s6h", "three-card-brag", {"wild": "joker"}, "prial of sixes, one wild"),
        ("AsKsQs7c7d", "five-card-brag", {}, "running flush (A-K-Q)"),
        ("AsKsQs5c3d2h", "teen-patti", {"muflis": True}, "high card (5-3-2)"),
        ("Jc9dAs", "bragg", {"two_wilds": True}, "pair royal of aces, two wilds"),
        ("As2d3c4h5s", "draw-poker", {}, "straight (5-4-3-2-A)"),
        ("KsKhKd4c4s", "draw-poker", {}, "full house (K-K-K-4-4)"),
        ("3s3h3d", "three-five-seven", {}, "three of a kind (A-A-A)"),
        ("KsJc8s3hAd", "red-and-black", {}, "minus 24"),
        ("9h7s5d3cAh", "zebra-poker", {}, "zebra (9-7-5-3-A)"),
        ("Js7d", "guts", {}, "high card (J-7)"),
        ("Qh", "indian-poker", {}, "queen"),
    ],
)
def test_names(cards, game, options, name):
    value = prial.rank(cards, game, **options)
    assert str(value) == name
    assert pickle.loads(pickle.dumps(value)) == value


IN_CODE = [info for info in prial.GAMES.values() if info.recipe is None]
OTHER_RANKINGS = "baseball", "muflis", "999", "razz", "triple-draw", "1942"


@pytest.mark.parametrize("info", [*IN_CODE, *map(prial.GAMES.get, OTHER_RANKINGS)], ids=repr)
def test_each_example_is_the_hand_it_claims_to_be(info):
    settings = [{}] + [
        {name: value}
        for name, option in info.options.items()
        if name in ("wild", "top_prial", "muflis", "two_wilds", "hand_size")
        for value in option.choices or [True]
        if (info.id, value) != ("999", "ak47")  # which leaves no sevens
    ]
    for options in settings:
        ladder = info.describe(**options).ranking
        values = [prial.rank(rung.example, info.id, **options) for rung in ladder]
        assert [value.kind for value in values] == [rung.kind for rung in ladder]
        assert values == sorted(values, reverse=True)


def test_values_of_different_rankings_do_not_compare():
    with pytest.raises(TypeError, match="Brag hand cannot be compared with a poker hand"):
        sorted([prial.rank("AsKsQs", "draw-poker"), prial.rank("AsKsQs", "three-card-brag")])
