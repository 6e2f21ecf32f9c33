"""Wild cards: reading them, saying them, and what they make."""

from itertools import combinations, combinations_with_replacement
from random import Random

import pytest

import prial
from prial._cards import JOKER, PACK, read_cards
from prial._engine.rules import rules_for
from prial._rankings.base import Board
from prial._rankings.low import low_poker
from prial._rankings.poker import poker
from prial._rankings.wilds import NO_WILDS, wilds_named

EVERYTHING = {"format": 1, "name": "All", "steps": "down 2, up 2, cut 2, shared 2"}


def rules_with(wild):
    return rules_for(prial.define(EVERYTHING), {"wild": wild})


@pytest.mark.parametrize(
    ("plain", "typed"),
    [
        ("3,9", ["3,9", "3+9", "3 9", "3-9", "Threes and nines", "3's & 9's", "treys, 9, 3"]),
        ("2c,2s", ["black twos", "black-deuces", "2c2s", "2♣ + 2♠", "Black 2s"]),
        ("Jh,Js", ["one-eyed jacks", "One eyed Jacks are wild", "Jh and Js"]),
        ("2s", ["2s", "2S", "the two of spades", "two-of-spades"]),
        ("3s,9s", ["3s,9s", "3s+9s"]),
        ("T", [10, "10", "tens", "t"]),
        ("6,A", ["sixes and aces"]),
        ("K,lowest", ["K+lowest", "kings and the lowest"]),
        ("Q,after-queen", ["Q + After_Queen", "queens, after the queen"]),
        ("deuces", ["Deuces", "deuces wild"]),
        ("ak47", ["AK47", "AK-47"]),
        ("joker", ["Jokers", "Jk"]),
        ("none", [None, "None"]),
    ],
)
def test_wild_is_read_generously_and_written_plainly(plain, typed):
    assert {rules_with(it).values["wild"] for it in [plain, *typed]} == {plain}


@pytest.mark.parametrize(
    ("game", "wild", "message"),
    [
        (
            "guts",
            "3s and 9s",
            "threes and nines, write 3,9. For the three of spades .* write 3s,9s",
        ),
        ("guts", "duces", "Did you mean deuces"),
        ("guts", "3, none", "'none' names none"),
        ("guts", "", "names no cards"),
        ("guts", "3," * 1000, "at most 1,200 characters"),
        ("guts", "lowest", "only for recipes, Draw Poker and Brag with betting"),
        ("crash", "highest", "only for recipes, Draw Poker"),
        ("draw-poker", "lowest-down", "only for recipes"),
        ("zebra-poker", "3", "Unknown option"),
    ],
)
def test_wild_cards_that_will_not_do(game, wild, message):
    with pytest.raises(prial.PrialError, match=message):
        prial.new_game(game, players=2, wild=wild)


def test_wild_cards_are_said_in_words():
    assert rules_with("2s").explain_wilds() == "The two of spades is wild."
    assert rules_with("3,9,Jc").explain_wilds() == "Threes, nines and the jack of clubs are wild."


@pytest.mark.parametrize(
    ("wild", "board", "own", "wilds"),
    [
        ("cut", {"cut": "7c Jk"}, "7d 8d", "7d"),
        ("beside-cut", {"cut": "Ac"}, "Kd 2d Ad 3d", "Kd 2d"),
        ("last-shared", {"shared": "7c"}, "7d", ""),
        ("last-shared", {"shared": "7c 8c"}, "7d 8d", "8d 8c"),
        ("after-queen", {"turned": "Qc 5c Qd 6c"}, "5d 6d", "6d"),
        ("after-queen", {"turned": "Qc 5c Qd"}, "5d Qh", ""),
        ("2,lowest", {"shared": "5c"}, "2d 5d 5h Ad", "2d 5d 5h"),
        ("lowest,highest", {}, "4d 5d Ad", "4d Ad"),
        ("lowest-down", {"face_up": "3c 6c"}, "3c 6c 6d 9d", "6c 6d"),
    ],
)
def test_what_is_wild(wild, board, own, wilds):
    board = Board(**{name: read_cards(cards) for name, cards in board.items()})
    ranking = rules_with(wild).ranking.given(board._replace(face_up=frozenset(board.face_up)))
    assert ranking.wilds_in(read_cards(own) + board.shared) == set(read_cards(wilds))


@pytest.mark.parametrize(
    ("cards", "game", "more", "name"),
    [
        ("3c 3d 9c 9d 9h Kd", "baseball", {}, "five of a kind (A-A-A-A-A)"),
        ("As Ks Qs Js", "omaha", {"shared": "Ts 2d 3d 4c 9h"}, "high card (A-K-10-9-4)"),
        ("7c7d2h9sKd", "iron-cross", {"shared": "7h3c7s4dJc"}, "three of a kind (7-7-7-K-J)"),
        ("Ac4s2h2c", "omaha", {"shared": "QsQhTc", "wild": "2"}, "four of a kind (Q-Q-Q-Q-10)"),
        ("As Ad 5h", "bust-card", {"cut": "5c"}, "pair of aces (A-A-5), but bust"),
        ("As Ad 5h", "teen-patti-joker", {"cut": "5c"}, "trail of aces, one wild"),
        ("Ks Kd", "teen-patti-community", {"shared": "Kh"}, "trail of kings"),
        ("As 9d Kh", "999", {}, "910"),
        ("As 2d 3h 4c 5d 5c Kd", "razz", {}, "low of 5-4-3-2-A"),
        ("As 2d 3h 4c 5d", "triple-draw", {}, "low of A-5-4-3-2"),
        ("Ks 3d 4h", "muflis", {"wild": "K"}, "high card (6-4-3), one wild"),
        ("2s 7d", "guts", {"wild": "2"}, "pair of sevens"),
    ],
)
def test_names(cards, game, more, name):
    assert str(prial.rank(cards, game, **more)) == name


@pytest.mark.parametrize(
    ("place", "order"),
    [("top", "432 KQJ AKQ 32A"), ("second", "432 KQJ 32A AKQ"), ("bottom", "32A 432 KQJ AKQ")],
)
def test_where_the_ace_low_run_stands(place, order):
    hands = [f"{a}s{b}d{c}h" for a, b, c in order.split()]
    values = [prial.rank(hand, "brag", ace_low_run=place) for hand in hands]
    assert values == sorted(set(values))
    assert [str(it)[5:-1].replace("-", "") for it in values] == order.split()


@pytest.mark.parametrize(
    ("game", "more", "message"),
    [
        ("guts", {"shared": "2c"}, "Guts has no shared cards, not the 1 given"),
        ("floaters", {"cut": "2c 3c"}, "has one cut card"),
        ("omaha", {"shared": "As"}, "As is given twice"),
    ],
)
def test_a_board_that_will_not_do(game, more, message):
    with pytest.raises(prial.PrialError, match=message):
        prial.rank("As Kd 7c"[: 5 if game == "guts" else 8], game, **more)


@pytest.mark.parametrize("way", ["high", "ace-five", "eight-or-better", "deuce-seven"])
def test_a_wild_card_is_as_good_as_any_card_in_its_place(way):
    """Against trying every card, and every five. Five of a kind needs one from outside the pack."""
    rng, joker = Random(way), wilds_named("joker")
    natural, wild = (poker(it) if way == "high" else low_poker(way, it) for it in (NO_WILDS, joker))
    for _ in range(150):
        wilds, size = rng.choice([0, 1, 1, 1, 2]), rng.randint(2, 6)
        cards = rng.sample(rng.choice([PACK, PACK[:24], PACK[::4]]), size - wilds * (size > 2))
        others = [card for card in PACK if card not in cards]
        best = max(
            natural.score(five)
            for fill in combinations_with_replacement(others, wilds)
            if len(set(fill)) == wilds
            for five in combinations([*cards, *fill], min(5, len(cards) + wilds))
        )
        score = wild.score([*cards, *[JOKER] * wilds])
        assert score == best or wild.kind(score) == "five of a kind", cards
