"""Hands as people say them, at `prial advise`."""

import shlex

import pytest

from prial._coach.suits import read_said, with_suits
from prial._engine.rules import rules_for

NINE = "As Kd Qh Jc 9s 9d 7c 7h 5s"


@pytest.mark.parametrize(
    ("said", "cards"),
    [
        *[(it, "Ks Kh 4d") for it in ("K K 4", "kk4", "K-K-4", "K, K, 4", "king king four")],
        *[(it, "Ks Kh 4d") for it in ("pair of kings with a 4", "two kings and a four")],
        ("a prial of threes", "3s 3h 3d"),
        *[(it, "Js 9s 5s") for it in ("J 9 5 suited", "J95s", "j 9 5 of spades", "Js 9 5 flush")],
        ("J 9 5 hearts", "Jh 9h 5h"),
        ("10 10 2", "Ts Th 2d"),
        ("AKQo", "As Kh Qd"),
        ("J 9 5s", "Jh 9d 5s"),
        ("\uff2b \uff2b \uff14", "Ks Kh 4d"),
    ],
)
def test_suits_are_assumed(said, cards):
    found, _ = with_suits(rules_for("brag", {}), {"me": read_said(said)})
    assert " ".join(map(str, found["me"])) == cards


def test_an_assumed_suit_makes_no_flush_and_no_wild_card():
    said = {"me": read_said("A J"), "shared": read_said("Qs 7s 2s")}
    found, words = with_suits(rules_for("holdem", {"wild": "Ah"}), said)
    assert ([*map(str, found["me"])], "no flush" in words) == (["Ad", "Jh"], True)


@pytest.mark.parametrize(
    ("said", "meant"),
    [
        ("K K 4 --actions 'p1 blind 1, p2 open 2'", "--actions 'bet 1, look, bet 2'"),
        ("'K K 4, p1 blind 1 p2 opens 2'", "--actions 'bet 1, look, bet 2'"),
        ("'KK4; Player 1 goes blind then player 2 seen 2.'", "--actions 'bet 1, look, bet 2'"),
        ("K K 4 --actions 'p1 open 2, p2 open 2'", "--actions 'look, bet 2, look, bet 2'"),
        ("K K 4 --actions 'p1 blind 1, me bet 2'", "--actions 'bet 1' --own 'bet 2'"),
        ("K K 4 --actions 'eldest blind 1, I folded'", "--actions 'bet 1' --own fold"),
        ("K K 4 --actions 'me blind 1, p2 fold, p3 fold, dealer open 2'",
         "--actions 'bet 1, fold, fold, look, bet 2'"),
        ("'K K 4, 2 players, p1 open 2, me see'", "-p 2 --actions 'look, bet 2' --own see"),
        ("teen patti K K 4 --actions 'chaal 2, chaal 4'",
         "-g teen-patti --actions 'look, bet 2, look, bet 4'"),
        ("'K K 4, heads up, 20 chips, p1 open 2, I saw him'",
         "-p 2 --chips 20 --actions 'look, bet 2' --own see"),
        ("'K K 4, three players, deuces wild'", "-p 3 -o wild=deuces"),
        ('"K K 4, I\'m dealer, 2 players, blind"', "-p 2 --seat p2 --actions 'bet 1'"),
        ("'ak47, K K 4'", "-g ak47"),
        ("K K 4 -g teen-patti --actions 'chaal 1'", "-g teen-patti --actions 'bet 1'"),
    ],
)  # fmt: skip
def test_it_is_read_as_it_was_meant(advice, said, meant):
    found, wanted = advice(said), advice(f"Ks Kh 4d {meant}")
    assert (found["choices"], found["own"]) == (wanted["choices"], wanted["own"])
    assert "taken as Ks Kh 4d, to make no flush" in found["assumption"]


def test_shared_cards_may_be_told_among_the_actions(advice):
    said = advice("'holdem AhKh, 3 players, bet 2, call, call, flop Qh 7h 2c, bet 6'")
    flagged = advice("Ah Kh -g holdem -p 3 --shared Qh7h2c --actions 'bet 2, call, call / bet 6'")
    assert said == flagged
    assert advice("'holdem AhKh, flop Qh 7h 2c, p1 bet 2'") == advice(
        "AhKh -g holdem --shared Qh7h2c --actions '/ bet 2'"
    )


@pytest.mark.parametrize(
    ("said", "meant"),
    [
        ("'guts, Kh 9d, pot 20'", "Kh 9d -g guts --pot 20"),
        ("'holdem AhKh, heads up, p1 all in' -o limit=0",
         "AhKh -g holdem -p 2 -o limit=0 --actions 'bet 99'"),
        ("'razz As 2d 5h, 2 players, p2 shows 9' --seat p1",
         "As 2d 5h -g razz -p 2 --seat p1 --up 'p2 9s'"),
    ],
)  # fmt: skip
def test_a_line_says_what_flags_would(advice, said, meant):
    assert advice(said)["choices"] == advice(meant)["choices"]


def test_own_cards_may_be_discarded_by_rank(advice):
    line = "K K 4 3 9 K 2 2 -g draw-poker -p 2 --actions 'check, check, discard 4 3 9, stand'"
    assert advice(line)["choices"][0]["action"].startswith("bet")


@pytest.mark.parametrize("loser", ["p1", "p2"])
def test_who_lost_a_sideshow_can_be_told(advice, loser):
    told = f"p1 chaal 2, p2 sideshow, p1 accept, {loser} lost"
    reads = advice(f"K K 4 -g teen-patti -p 3 --actions '{told}'")["reads"]
    assert {*reads} == {"p1", "p2"} - {loser}


@pytest.mark.parametrize(
    ("line", "game", "is_guessed"),
    [
        ("9 7 5 4 2 J Q", "seven-card-brag", True),
        (NINE, "nine-card-brag", True),
        (f"{NINE} 4s 3s 2d 2h", "crash", True),
        (f"13 card brag {NINE} 4s 3s 2d 2h", "crash", False),
        (f"{NINE} 4s 3s 2d 2h -g '13 card brag'", "crash", False),
        ("999", "three-card-brag", False),
        ("'999, p1 blind 1'", "three-card-brag", False),
        ("'3, 5, 7, 9, 9, 2, 2'", "seven-card-brag", True),
        ("'357, K K 4'", "three-five-seven", False),
        ("'three five seven: K K 4'", "three-five-seven", False),
    ],
)
def test_the_number_of_cards_names_the_game(advice, line, game, is_guessed):
    found = advice(line)
    assert (found["game"], "the game is taken to be" in found["assumption"]) == (game, is_guessed)


def test_fours_win_at_once(advice, prial_command):
    found = advice("Ks Kd Kh Kc 9d 6c 7c")
    assert (found["choices"], "win at once" in found["outcome"]) == ([], True)
    assert "nothing to decide" in prial_command("advise", "2 2 2 2 9 6 7").words
    assert advice("Ks Kd Kh Kc 9d 6c 7c -o fours=false")["choices"]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("K K 4 suited", "Two kings cannot be of one suit"),
        ("K K K K K -g draw-poker", "too few kings"),
        ("K X 4", "Unknown card: 'x'"),
        ("A K Q J 9 9 7 7 5", "some must make a flush"),
        (f"{NINE} -g three-card-brag", "you have seen only 3 cards"),
        ("guts K K -g brag", "Give the game once"),
        ("K K 4 --actions 'p1 open 2, p2 fold, p3 fold, p4 blind 1, p1 blind 1'",
         "Action 5, 'p1 blind 1': That player has seen their cards"),
        ("K K 4 --actions 'p1 blind 1, p2 open 1'", "Action 2, 'p2 open 1': Cannot bet 1"),
        ("K K 4 --actions 'p1 blind 1, p2 wins'", "No hands have just met unseen"),
        ("'K K 4, 2 players, p1 open 4, me bet 2'", "Action 2, 'me bet 2': Cannot bet 2"),
        ("'teen patti K K 4, chaal 6'", "the most is 4"),
        ("'holdem AhKh, p1 all in'", "No choice here takes all 99 chips"),
        ("'7 card stud, Ks Kd 4h, 3 players, p2 shows 9c, p3 shows 5d'", "It is the turn of p2"),
        ("K K 4 --actions 'me bet 2' --own fold", "leave out that or --own"),
        (f"K K 4 --actions '{'fold, ' * 700}'", "at most 4,000 characters"),
    ],
    ids=lambda it: it[:40],
)  # fmt: skip
def test_what_cannot_be_read_is_named(prial_command, line, message):
    result = prial_command("advise", *shlex.split(line))
    assert (result.status, result.out) == (2, "")
    assert message in " ".join(result.err.split())
