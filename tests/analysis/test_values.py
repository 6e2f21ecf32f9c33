"""Ranking in bulk gives what the rankings themselves give."""

from itertools import product

import numpy as np
import pytest

import prial
from prial._analysis.boards import SOUND, Boards, nothing_value, values_on
from prial._analysis.keys import as_cards, code
from prial._analysis.values import values
from prial._cards import JOKER, WITH_JOKER
from prial._engine.rules import rules_for
from prial._rankings.base import Board
from prial._rankings.boards import HouseRanking, Spade
from prial._rankings.brag import brag
from prial._rankings.digits import Digits
from prial._rankings.low import LOWS, low_brag, low_poker
from prial._rankings.pairs import TwoCards
from prial._rankings.poker import poker
from prial._rankings.totals import ThirtyOne
from prial._rankings.wilds import wilds_named

PLAIN = {
    "poker": poker,
    **{way: lambda wild, way=way: low_poker(way, wild) for way in LOWS},
    "brag": lambda wild: brag("3", wild),
    "low brag": lambda wild: low_brag(brag("3"), wild),
    "999": Digits,
}


def deals(wild, size, rows):
    """Narrow packs bring flushes, straights, sets and many wild cards."""
    rng, pack = np.random.default_rng(size), np.arange(52 + (JOKER in wild.fixed))
    one_suit = np.union1d(pack[::4], pack[-7:])
    pools = pack, pack[::2], one_suit, pack[-18:], pack[:14], np.union1d(pack[:24], pack[-5:])
    shuffled = [rng.permuted(np.tile(it, (rows, 1)), axis=1) for it in pools if len(it) >= size]
    return np.concatenate([it[:, :size] for it in shuffled])


def coded(ranking, cards):
    score = ranking.score(as_cards(cards))
    return code(score[1:]) + SOUND * score[0] if getattr(ranking, "bust", 0) else code(score)


@pytest.mark.parametrize(("way", "wild"), [*product(PLAIN, ["none", "joker,3,Jc,Ah"])])
def test_fixed_wild_cards(way, wild):
    ranking = PLAIN[way](wilds_named(wild))
    for size in (1, 2, 3, 4, 5, 6, 7, 8, 10, 13, 26):
        if size >= ranking.counts[0]:
            slow = way == "deuce-seven" or ranking.size == 3
            hands = deals(ranking.wild, size, 60 if size < 10 or not slow else 20 // size + 1)
            assert values(ranking, hands).tolist() == [coded(ranking, it) for it in hands], size
            if size > 1:
                hands[:, :2] = 20
                assert not values(ranking, hands).any()


@pytest.mark.parametrize(
    ("ranking", "size"), [(TwoCards(wilds_named("joker,2,Kh")), 2), (ThirtyOne(11), 4)]
)
def test_other_rankings(ranking, size):
    hands = deals(getattr(ranking, "wild", wilds_named("none")), size, 100)
    assert values(ranking, hands).tolist() == [coded(ranking, it) for it in hands]


def check_on_boards(ranking, wild, own, shared, cut, rows):
    dealt = deals(wild, own + shared + cut + 2, rows)
    mine, common, cuts, others = np.split(dealt, np.cumsum([own, shared, cut]), axis=1)
    up = np.random.default_rng(own).random(mine.shape) < 0.4
    turned = np.hstack([others, mine[:, :1], common])
    boards = [
        Board(*[tuple(as_cards(it)) for it in piles], frozenset(as_cards(hand[shown])))
        for hand, shown, *piles in zip(mine, up, common, cuts, turned, strict=True)
    ]
    hands = np.hstack([mine, common])
    if not ranking.given(boards[0]).can_rank(as_cards(hands[0])):
        return
    due = [coded(ranking.given(board), hand) for board, hand in zip(boards, hands, strict=True)]
    assert values_on(ranking, mine, Boards(common, cuts, turned), up).tolist() == due
    for at in range(0, len(hands), rows):
        for hand in hands[at], np.roll(hands[at], shared):
            assert values(ranking.given(boards[at]), hand[None]).tolist() == [due[at]]


@pytest.mark.parametrize(
    "game", [it.id for it in prial.GAMES.values() if "steps" in (it.recipe or ())]
)
def test_shipped_recipes(game):
    rules = rules_for(game, {})
    own = max(rules.ranking.size - rules.shared, 4 if rules.shared else 0)
    for ranking in rules.rankings.values():
        check_on_boards(ranking, rules.hands.wilds, own, rules.shared, rules.cut, 8)


@pytest.mark.parametrize("way", PLAIN)
@pytest.mark.parametrize(
    ("wild", "uses", "bust", "own", "shared", "of", "cut"),
    [
        ("joker,cut,last-shared,lowest-down", 2, True, 4, 4, 4, 2),
        ("beside-cut,highest,lowest,Jc", "cross", False, 3, 3, 5, 1),
        ("Q,after-queen,last-shared,joker", "any", False, 5, 2, 3, 0),
        ("lowest", 1, False, 3, 0, 4, 0),
        ("joker", "cross", True, 2, 5, 5, 3),
    ],
)
def test_odd_mixes(way, wild, uses, bust, own, shared, of, cut):
    wild = wilds_named(wild)
    check_on_boards(
        HouseRanking(PLAIN[way](wild), wild, uses, bust, of), wild, own, shared, cut, 15
    )


@pytest.mark.parametrize("highest", [True, False])
def test_spades(highest):
    check_on_boards(Spade(highest), wilds_named("joker"), 4, 2, 0, 30)
    assert values(Spade(highest), np.array([[0, 1]])) == nothing_value(Spade(highest)) > 0


def test_one_row_serves_for_every_deal():
    ranking = rules_for("spit-in-the-ocean", {}).ranking
    shared, hand = np.arange(4, 52).repeat(200)[:, None], np.array([[0, 1, 2, 3]])
    found = values_on(ranking, hand + 0, Boards(shared, np.zeros((1, 0), int)))
    due = [coded(ranking.given(Board((it,))), [0, 1, 2, 3, it]) for it in WITH_JOKER[4:52]]
    assert found.tolist() == np.repeat(due, 200).tolist()
