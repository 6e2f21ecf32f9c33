"""`rank_many` and `odds`."""

import re
from collections import Counter
from itertools import combinations

import numpy as np
import pytest

import prial
from prial._analysis.arrays import subsets
from prial._analysis.values import kinds
from prial._coach.frequencies import frequencies
from prial._engine.rules import rules_for

RANKINGS = [
    *[("three-card-brag", {"wild": wild}, 3) for wild in ("none", "joker", "deuces", "ak47")],
    ("five-card-brag", {"wild": "joker", "wild_rule": "tiebreak"}, 5),
    ("crash", {}, 13),
    ("teen-patti", {"muflis": True}, 3),
    ("teen-patti", {"muflis": True}, 4),
    ("bragg", {"two_wilds": True}, 3),
    ("guts", {}, 2),
    ("indian-poker", {"ranks": 5, "suits": 3}, 1),
    *[("draw-poker", {}, size) for size in (1, 4, 5, 6, 7, 9)],
    *[("three-five-seven", {}, size) for size in (3, 5, 7)],
    ("red-and-black", {}, 5),
    ("zebra-poker", {}, 5),
]


@pytest.mark.parametrize(("game", "options", "size"), RANKINGS)
def test_rank_many_orders_hands_as_rank_does(game, options, size):
    rng, pack = np.random.default_rng(size), np.array(rules_for(game, options).pack)
    # Narrow packs bring flushes, straights and sets.
    pools = [pool for pool in (pack, pack[::2], pack[-24:], pack[:24]) if len(pool) >= size]
    rows = 40 if size == 13 else 700
    hands = np.concatenate(
        [rng.permuted(np.tile(pool, (rows, 1)), axis=1)[:, :size] for pool in pools]
    )
    # Apart, since the order must hold from one call to the next.
    found = np.concatenate(
        [prial.rank_many(part, game, **options) for part in (hands[:9], hands[9:])]
    )
    pairs = {
        (number, prial.rank(hand, game, **options))
        for number, hand in zip(found.tolist(), hands, strict=True)
    }
    values = [value for _, value in sorted(pairs)]
    assert values == sorted(set(values))
    assert len(set(found.tolist())) == len(values)
    if size > 1:
        hands[5, 0] = hands[5, -1]
        with pytest.raises(prial.PrialError, match=r"Row 5: The card .. is given twice"):
            prial.rank_many(hands, game, **options)


@pytest.mark.parametrize("kind", ["i1", "u1", ">i2", "u4", "i8", "u8"])
def test_rank_many_takes_any_integers_in_any_layout(kind):
    hands = np.array([[51, 0, 47, 0, 43], [0, 0, 5, 0, 14]], kind, order="F")[:, ::2]
    for game in "brag", "draw-poker":
        assert (
            prial.rank_many(hands, game).tolist() == prial.rank_many(hands.tolist(), game).tolist()
        )
    assert prial.rank_many(hands[:0], "brag").shape == (0,)


@pytest.mark.parametrize(
    ("hands", "message"),
    [
        ([[0, 1, 2], [0, 1, -1]], "Row 1: A card must be from 0 to 52, not -1."),
        ([[0, 1, 52]], "Row 0: The card Jk is not in this game's pack."),
        ([0, 1, 2], "two-dimensional array of integers"),
        ([[0.0, 1.0, 2.0]], "not float64"),
        ([[0, 1, 2], [0]], "same number of cards"),
        ([[0, 1]], "not 2 cards"),
    ],
)
def test_rank_many_names_what_is_wrong(hands, message):
    with pytest.raises(prial.PrialError, match=re.escape(message)):
        prial.rank_many(hands, "brag")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "counts"),
    [
        (
            "draw-poker",
            [41584, 224848, 3473184, 4047644, 6180020, 6461620, 31433400, 58627800, 23294460],
        ),
        (
            "3-5-7",
            [
                609760,
                1650708,
                7594944,
                9429600,
                8197308,
                15882040,
                21390380,
                19559880,
                38514240,
                10955700,
            ],
        ),
    ],
)
def test_seven_card_counts(game, counts):
    ladder = prial.GAMES[game].describe().ranking
    found = np.zeros(len(ladder), int)
    # Every hand is its two highest cards, and five below them.
    fives = subsets(50, 5)
    below = np.bincount(fives[:, -1], minlength=51).cumsum()
    for second, first in combinations(range(5, 52), 2):
        hands = np.empty((below[second - 1], 7), np.uint8)
        hands[:, :5], hands[:, 5:] = fives[: len(hands)], (second, first)
        found += np.bincount(kinds(prial.rank_many(hands, game)), minlength=len(ladder))
    assert found[::-1].tolist() == counts


def test_five_card_counts_through_rank_many():
    zebra, poker = (
        {it["kind"]: it["count"] for it in frequencies(rules_for(game, {}), 5, None, 0)["kinds"]}
        for game in ("zebra", "draw-poker")
    )
    assert zebra == {"zebra": 114_048, "high card": 2_598_960 - 114_048}
    assert [*poker.values()] == [40, 624, 3744, 5108, 10200, 54912, 123552, 1098240, 1302540]


@pytest.mark.parametrize(
    ("cards", "game", "options", "known", "dead"),
    [
        ("Js7d", "guts", {}, "", ""),
        ("9s9d2c", "brag", {"wild": "joker"}, "", "As Kd"),
        ("9s9d2c", "bragg", {}, "Jc", ""),
        ("5s3d2c", "teen-patti", {"muflis": True}, "", ""),
        ("AsAd9c7h2s", "3-5-7", {}, "Ks Kd 4h", "5s"),
        ("Qs", "indian-poker", {"suits": 2}, "", ""),
    ],
)
def test_two_player_odds_are_exact(cards, game, options, known, dead):
    mine, theirs = prial.rank(cards, game, **options), known.split()
    pool = [card for card in rules_for(game, options).pack if str(card) not in cards + known + dead]
    rests = combinations(pool, len(cards) // 2 - len(theirs))
    values = [prial.rank([*theirs, *rest], game, **options) for rest in rests]
    results = Counter((mine > value) - (mine < value) for value in values)
    odds = prial.odds(cards, game, players=2, known=[known], dead=dead, **options)
    assert (odds.exact, odds.error) == (True, 0)
    assert (odds.win, odds.tie, odds.lose) == tuple(results[it] / len(values) for it in (1, 0, -1))


def test_sampled_odds_lie_within_their_error_as_often_as_they_should():
    truth = 40 / 51 * 39 / 50  # a queen against two cards
    runs = [
        prial.odds("Qs", "indian-poker", players=3, samples=2000, seed=seed) for seed in range(200)
    ]
    assert not any(odds.exact for odds in runs)
    assert 180 <= sum(abs(odds.win - truth) <= odds.error for odds in runs) < 200
    assert runs[0] == prial.odds("Qs", "indian-poker", players=3, samples=2000, seed=0)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"known": ["As2c3c"]}, "The card As is given twice."),
        ({"dead": "Ks"}, "The card Ks is given twice."),
        ({"known": ["2c", "3c"]}, "2 hands are known, but there are 2 players."),
        ({"known": ["2c3c4c5c"]}, "has 4 cards, and yours only 3"),
        ({"players": 17, "dead": "2c3c"}, "need 48 more cards, and 47 are left"),
        ({"players": 1}, "2 to 17 players"),
        ({"samples": 0}, "samples must be from 1"),
    ],
)
def test_odds_that_cannot_be_given(settings, message):
    with pytest.raises(prial.PrialError, match=re.escape(message)):
        prial.odds("AsKsQs", "brag", **{"players": 2} | settings)
