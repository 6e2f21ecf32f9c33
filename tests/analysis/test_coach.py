"""`prial.advise`, the commands `advise` and `odds`, and `hint`."""

import json
import shlex
from pathlib import Path

import pytest
from helpers import BRAG_COUNTS, dealt, play

import prial

THIRTEEN = "As Kd Qh Jc 9s 9d 7c 7h 5s 4s 3s 2d 2h"


def test_advice_goes_by_the_view_alone():
    views = [
        prial.new_game("guts", players=2, packs=[dealt("KhQd", other)]).view(0)
        for other in ("AsAh", "2c3d")
    ]
    advice = prial.advise(views[0], own="out")
    assert advice == prial.advise(prial.View.from_dict(views[1].to_dict()), own="out")
    best, other = advice.choices
    assert (str(best.action), best.cost, advice.is_tie, advice.unit) == ("in", 0, False, "chips")
    assert advice.own == other
    assert other.cost == pytest.approx(best.worth - other.worth)
    assert best.reason in str(advice)
    assert advice.assumption in str(advice)


def test_advice_needs_a_decision_and_a_legal_choice():
    game = prial.new_game("brag", players=2, seed=1)
    for view in game.view(1), game.view(None):
        with pytest.raises(prial.PrialError):
            prial.advise(view)
    with pytest.raises(prial.IllegalAction, match="the most is 5"):
        prial.advise(game.view(0), own="bet 6")


def test_drawing_to_31_is_worked_out():
    game = prial.new_game("bragg", players=2, packs=[dealt("KsQd9h", "KcQh8d")])
    advice = prial.advise(play(game, "check", "check", "stand").view(1))
    # From 28 against 29, a two or a three wins. There are eight in the 46 cards left.
    assert [(str(it.action), it.worth) for it in advice.choices] == [
        ("draw", pytest.approx(8 / 46)),
        ("stand", 0),
    ]


def test_a_sweep_is_worth_splitting_the_best_hand(advice):
    found = advice("9s 9h 9d Ts Js Th Jh -g seven-card-brag --own '9s9h9d JsJhTs'")
    best = found["choices"][0]
    assert (found["unit"], best["action"]) == ("sweep", "set JsTs9s JhTh9h")
    assert best["worth"] <= min(best["chances"]) + 0.02
    assert found["own"]["chances"][0] > best["chances"][0]
    assert found["own"]["cost"] > 0.1


def test_a_near_tie_is_called_a_tie(prial_command):
    result = prial_command("advise", "3s 3h 3d As Ks Qs 2c 2d 4h", "-g", "nine-card-brag")
    assert not [it for it in ("tie", "fine", "too close to call") if it in result.words]
    result = prial_command("advise", "7s 7h 7d 8s 8h 3c 2d", "-g", "seven-card-brag")
    assert "too close to call" in result.words


def test_crash_is_played_for_points_until_the_game_is_at_stake(advice):
    early, late = (advice(f"{THIRTEEN} -g crash {it}") for it in ("", "--scores 6,6,0,0"))
    assert (early["unit"], late["unit"]) == ("points", "game")
    assert early["choices"][0]["worth"] == pytest.approx(sum(early["choices"][0]["chances"]))


def test_hands_in_any_order_are_worth_more(advice):
    free, bound = (advice(f"{THIRTEEN} -g crash -o ordered={it}") for it in ("false", "true"))
    assert free["choices"][0]["worth"] > bound["choices"][0]["worth"] + 0.5


@pytest.mark.parametrize(
    ("line", "best"),
    [
        ("9s 7d 4h -p 3 --actions 'p1 bet 1, p2 look, p2 bet 4'", "fold"),
        ("9s 7d 4h --actions 'p1 bets 8; p2 folded'", "fold"),
        ("3s 3d 3h -p 2 --chips 50,4 --actions 'look, bet 10'", "cover"),
        ("As Ad Ah -g teen-patti --seat p2 --actions 'bet 2, look, bet 4, look, sideshow'", None),
        ("9s 9h 2d Ac Kd -g five-card-brag -o wild=deuces", "discard AcKd"),
        ("Ks Kd 4h -g bastard --showing 'Kh 2c 3c' --actions 'swapped 9d 2c'", "swap 4h Kh"),
        ("Ks Kd 4h -g bragg -p 2 --showing '9c 8d 2h' --at thirty-one", None),
        ("2s 5d -g guts --seat p3 -o declare=in-turn --actions 'in, out' --pot 12", "out"),
        ("Ks Kd Kh 3c 9d -g buddhas-folly --showing Kc", None),
        ("Ks Kd Kh 3c 9d -g buddhas-folly --at declare", "in"),
        ("Ks Kd 4h 5c 5d -g 3-5-7 --scores 2,0,0,1", "in"),
        ("Ks Kd 4h 3c 9d -g draw-poker --at draw", "discard 9d4h3c"),
        ("KsKd4h3c9d Kh2c2d -g draw-poker -p 2"
         " --actions 'bet 2, call, discard 4h3c9d, discard 1'", "bet 10"),
        ("Ks Kd 4h 3c 9d -g knock-poker --showing 9h", "take"),
        ("Ks Kd 4h 3c 9d Kh -g knock-poker --showing 8h --actions draw", None),
        ("-g indian-poker -p 2 --showing As --actions 'bet 5'", "fold"),
        ("Ks 3d 3h -g beat-your-neighbour -p 2 --showing Ad", None),
    ],
)  # fmt: skip
def test_a_hand_from_a_real_table(advice, line, best):
    choices = advice(line)["choices"]
    assert len(choices) > 1
    assert all(it["reason"] for it in choices)
    assert best in (None, choices[0]["action"])


def test_the_table_is_shown_as_it_was_told(prial_command):
    told = "--actions", "bet 1, bet 8, fold"
    words = prial_command("advise", "Ks Kd 4h", "--chips", "20,30,40,50", *told).words
    assert "as p4" in words
    assert "Kitty 13, stake 8 p1 18 ?? ?? ?? blind p2 21 ?? ?? ?? p3 39 folded p4 49 Ks" in words


def test_an_imagined_card_is_not_shown(prial_command):
    result = prial_command("advise", "Ks Kd Kh 3c 9d", "-g", "buddhas-folly", "--at", "declare")
    assert "Your hand" in result.out
    assert "offer" not in result.out


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("Ks Kd", "had 3 cards, so give them all, not 2"),
        ("Ks Kd 4h 5h", "you have seen only 3 cards of your own"),
        ("Ks Kd Kd", "Kd is given twice"),
        ("Ks Kd 4h --showing 5h", "you have seen no others"),
        ("As -g indian-poker -p 2 --showing 3c", "you have seen none of your own"),
        ("Ks Kd 4h -g bastard", "You have seen 3 other cards"),
        ("Ks Kd 4h --seat p3", "It is the turn of p1"),
        ("Ks Kd 4h --seat p5", "p1 (eldest) to p4"),
        ("Ks Kd 4h --actions 'p9 fold'", "The seats are p1 to p4"),
        ("Ks Kd 4h --actions 'fold, p1 bet 1'", "Action 2, 'p1 bet 1': p1 is out of turn"),
        ("Ks Kd 4h --actions 'Bob bet 4'", "Write actions like 'p2 bet 4'"),
        ("Ks Kd 4h -p 2 --actions 'look, bet 2, see'", "Action 3, 'see', ends the deal"),
        ("Ks Kd 4h --own 'bet 11'", "the most is 10"),
        ("Ks Kd 4h --at drawe", "Did you mean draw?"),
        ("Ks Kd 4h --at draw", "does not lead to the step 'draw'"),
        ("Ks Kd 4h --chips lots", "--chips takes whole numbers"),
        ("Ks Kd 4h --pot 5", "has one deal"),
        ("Ks Kd -g guts --scores 1,1,1,1", "keeps no score"),
        ("Ks Kd 4h -g 3-5-7 --scores 3,0,0,0", "from 0 to 2"),
        ("-g put-and-take", "before anyone has a choice"),
    ],
)
def test_a_hand_that_cannot_be(prial_command, line, message):
    result = prial_command("advise", *shlex.split(line))
    assert (result.status, result.out) == (2, "")
    assert message in " ".join(result.err.split())


def test_a_hint_advises_and_does_not_act(prial_command):
    game = prial.new_game("guts", players=2, packs=[dealt("AsAh", "2c3c")])
    Path("game.toml").write_text(prial.dumps(game))
    words = prial_command("resume", "game.toml", typing=["hint", "save after.toml"]).words
    assert prial.advise(game.view(0)).choices[0].reason in words
    assert prial.loads(Path("after.toml").read_text()).to_act == (0, 1)


def test_a_hint_between_games(prial_command):
    result = prial_command("play", "put-and-take", "--seed", 1, typing=["hint"])
    assert "A hint needs a decision of yours" in result.words


def test_the_odds_of_a_hand(prial_command):
    words = prial_command("odds", "As Ks Qs").words
    assert "win 99.73% tie 0.02% lose 0.25% This is exact." in words
    line = "odds Kh Kd -g guts -p 3 --known As --dead 2c --samples 1000 --seed 1"
    found = json.loads(prial_command(*line.split(), "--json").out)
    wanted = prial.odds("KhKd", "guts", players=3, known=["As"], dead="2c", samples=1000, seed=1)
    assert (found["win"], found["error"]) == (wanted.win, wanted.error)
    assert "From 1,000 random deals" in prial_command(*line.split()).words


@pytest.mark.parametrize(("wild", "counts"), BRAG_COUNTS.items())
def test_how_often_each_kind_is_dealt(prial_command, wild, counts):
    (table,) = json.loads(prial_command("odds", "-o", f"wild={wild}", "--json").out)["deals"]
    assert [it["count"] for it in table["kinds"]] == counts


def test_how_often_a_zebra_is_dealt(prial_command):
    assert "zebra 114,048 4.388%" in prial_command("odds", "-g", "zebra-poker").words


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("--dead 2c", "need a hand"),
        ("As Ks Qs --known As", "twice"),
        ("-g put-and-take", "no ranking"),
    ],
)
def test_odds_that_cannot_be_asked(prial_command, line, message):
    result = prial_command("odds", *line.split())
    assert result.status == 2
    assert message in result.err
