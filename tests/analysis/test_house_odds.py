"""Odds, frequencies and `rank_many` where there are shared, cut and face-up cards."""

import json
import re
from collections import Counter
from itertools import permutations

import numpy as np
import pytest

import prial
from prial._cards import PACK, Card
from prial._coach.frequencies import all_frequencies
from prial._engine.game import referee_of
from prial._engine.rules import rules_for

ODD = """
format = 1
name = "Odd"
steps = ["down 2", "cut 1", "bet", "shared 2", "bet"]
hands = "brag"
uses = 1
bust = true

[options]
wild = "beside-cut,last-shared,highest"
"""


def checked_down(game, players, **how):
    game = prial.new_game(game, players=players, **how)
    while not game.is_over:
        seat = game.to_act[0]
        game.apply(seat, "check")
    return game


@pytest.mark.parametrize(
    ("game", "pack", "mine", "theirs", "table"),
    [
        # The pack as it is dealt to two, with ? for a card that is not given.
        ("texas-holdem", "As Qh Ks ? Qs 7s 2d ? ?", "As Ks", "Qh", {"shared": "Qs 7s 2d"}),
        (
            "omaha-high-low",
            "As Ah 2s 2h 3d Kc Kd ? 4h 5c Ks ? ?",
            "As 2s 3d Kd",
            "Ah 2h Kc",
            {"shared": "4h 5c Ks"},
        ),
        (
            "iron-cross",
            "As Ah 2s 2h 3d Kc Kd 7s 7d 7h 4h 5c ? ? ?",
            "As 2s 3d Kd 7d",
            "Ah 2h Kc 7s 7h",
            {"shared": "4h 5c"},
        ),
        (prial.define(ODD), "9s Ks 4d 7h ? ? ?", "9s 4d", "Ks 7h", {}),
        *[
            (
                game,
                "As 2h 3d ? 7h Kc Qs 7d 2d Ah ? 5c ? 3h",
                "As 3d 7h Qs 2d",
                "2h 3h Kc 7d Ah 5c",
                {"face_up": "7h Qs 2d Kc 7d Ah 5c"},
            )
            for game in ("follow-the-queen", "low-hole-wild", "chicago", "stud-high-low")
        ],
    ],
)
def test_exact_odds_are_what_the_referee_pays(game, pack, mine, theirs, table):
    left = ["Qd", "Js", "6s", "9h", "9c"]
    dead = [card for card in PACK if str(card) not in [*pack.split(), *left]]
    shares = []
    for rest in permutations(left, pack.count("?")):
        top = [*map(Card, (pack.replace("?", "{}").format(*rest)).split())]
        whole = top + [card for card in PACK if card not in top]
        shares.append((checked_down(game, 2, packs=[whole], ante=4).stacks[0] - 96) / 8)
    odds = prial.odds(mine, game, players=2, known=[theirs], dead=dead, **table)
    assert odds.exact
    assert 0 < odds.share == pytest.approx(np.mean(shares))
    assert odds.scoop == pytest.approx(shares.count(1) / len(shares))


def test_holdem_against_a_known_hand_is_exact():
    odds = prial.odds("As Ks", "texas-holdem", players=2, known="Qh Qd")
    assert (odds.exact, odds.deals, odds.low_win) == (True, 1_712_304, None)
    assert [round(it * odds.deals) for it in (odds.win, odds.tie)] == [787_966, 6_732]


@pytest.mark.parametrize(
    ("theirs", "shared", "due"),
    [
        ("Ah 2h Qc Qd", "4h 5c 8d Ks Jc", (1, 0, 1, 0.75, 0)),
        ("Ah 2h Qc Qd", "4h 9c 8d Ks Jc", (1, 0, 0, 1, 1)),
        ("6h 7h Qc Qd", "4h 5c 8d Ks Jc", (0, 1, 0, 0.5, 0)),
    ],
)
def test_each_half_of_a_split_pot(theirs, shared, due):
    it = prial.odds("As 2s Kd Kc", "omaha-high-low", players=2, known=theirs, shared=shared)
    assert (it.win, it.low_win, it.low_tie, it.share, it.scoop) == due


@pytest.mark.parametrize("game", ["baseball", "low-hole-wild"])
def test_frequencies_are_those_of_the_referees_deals(game):
    rules, games = rules_for(game, {}), 400
    tables = [referee_of(checked_down(game, 5, seed=seed)).table for seed in range(games)]
    seen = Counter(
        ranking.kind(ranking.score(hand))
        for table in tables
        for ranking in [rules.ranking.given(table.board)]
        for hand in table.hands
    )
    (found,) = all_frequencies(rules, 30_000, 0)
    for it in found["kinds"]:
        due = 5 * games * it["chance"]
        assert abs(seen[it["kind"]] - due) <= 3.5 * due**0.5, it["kind"]


def test_an_extra_card_comes_for_each_four_that_is_face_up():
    def deals(**more):
        hand, left = "As Ks 4h 7d 8d Jc 2c", ["Qd", "Js", "6s"]
        theirs = "2h 2d 5h 5d 6h 6d Th"
        dead = [card for card in PACK if str(card) not in [*hand.split(), *theirs.split(), *left]]
        return prial.odds(hand, "baseball", players=2, known=theirs, dead=dead, **more).deals

    assert (deals(), deals(face_up="4h 7d 8d Jc")) == (1, 3)


def test_a_hand_is_bust_as_often_as_it_holds_the_rank_that_is_cut():
    (table,) = all_frequencies(rules_for("bust-card", {}), None, None)
    assert table["exact"]
    assert table["kinds"][-1]["chance"] == pytest.approx(1 - 48 * 47 * 46 / (51 * 50 * 49))


@pytest.mark.parametrize("game", ["omaha", "spit-in-the-ocean", "up-and-down", prial.define(ODD)])
def test_rank_many_takes_a_board_for_each_hand_or_one_for_all(game):
    rules = rules_for(game, {})
    packs = np.random.default_rng(0).random((200, 52)).argsort(axis=1)
    shared, cut, hands, _ = np.split(packs, np.cumsum([rules.shared, rules.cut, 4]), axis=1)
    found = prial.rank_many(hands, game, shared=shared, cut=cut).tolist()
    due = [prial.rank(a, game, shared=b, cut=c) for a, b, c in zip(hands, shared, cut, strict=True)]
    assert [sorted(found).index(it) for it in found] == [sorted(due).index(it) for it in due]
    words = {"shared": " ".join(map(str, map(Card, shared[0]))), "cut": cut[0].tolist()}
    assert prial.rank_many(hands[:1], game, **words).tolist() == found[:1]


@pytest.mark.parametrize(
    ("hands", "game", "more", "message"),
    [
        ([[0, 1, 2], [4, 5, 6]], "floaters", {"cut": [5]}, "Row 1: The card 3d is given twice."),
        ([[0, 1]], "texas-holdem", {"shared": [[2, 3, 77]]}, "Row 0: A card must be from 0 to 52"),
        ([[0, 1]], "texas-holdem", {"shared": [[2], [3]]}, "have 2 rows, for 1 hand."),
        ([[0, 1]], "texas-holdem", {"cut": "As"}, "has no cut cards, not the 1 given."),
        ([[0, 1]], "teen-patti-community", {}, "not 2 cards"),
        ([[0, 52, 52]], "brag", {"wild": "joker"}, "Row 0: The card Jk is given twice."),
        ([[0, 1, 52]], "lowest-joker", {}, "Row 0: The card Jk is not in this game's pack."),
    ],
)
def test_rank_many_names_what_is_wrong(hands, game, more, message):
    with pytest.raises(prial.PrialError, match=re.escape(message)):
        prial.rank_many(hands, game, **more)


@pytest.mark.parametrize(
    ("cards", "game", "more", "message"),
    [
        ("As Ks Qs Js Ts", "texas-holdem", {}, "two cards, not 5. Give shared ones apart"),
        ("As Ks Qs", "pineapple", {}, "Give those that are kept."),
        ("", "razz", {}, "at least one card"),
        ("As Ks", "texas-holdem", {"shared": "As"}, "The card As is given twice."),
        ("As Ks", "chicago", {"face_up": "2d"}, "2d is face up, but is in nobody's hand."),
        ("As", "razz", {"dead": PACK[:40]}, "The deal needs 13 more cards, and 11 are left."),
    ],
)
def test_odds_that_cannot_be_given(cards, game, more, message):
    with pytest.raises(prial.PrialError, match=re.escape(message)):
        prial.odds(cards, game, players=2, **more)


def test_the_command_takes_a_recipe_and_the_cards_on_the_table(prial_command, tmp_path):
    (path := tmp_path / "odd.toml").write_text(ODD)
    line = "odds", "9s", "4d", "-g", str(path), "--shared", "2c", "--cut", "8h", "--json"
    found = json.loads(prial_command(*line).out)
    due = prial.odds("9s 4d", prial.define(ODD), players=2, shared="2c", cut="8h")
    assert (found["game"], found["win"], found["exact"]) == ("house-odd", due.win, True)
    words = prial_command("odds", "-g", "stud-high-low", "--samples", "500").words
    assert "the best low in seven cards eight or better" in words
