"""Hands with shared, cut, face-up and passed cards, as they are told to `prial advise`."""

import json
import shlex

import pytest

ANACONDA = (
    "AsAdKhKc7d4c2s Ah9d9c 5c6c Jd -g anaconda -p 3 --seat p1"
    " --up 'p1 Kh As Kc Ad, p2 2d 3d 4h 6s, p3 Qs Qd Qh 8c' --at declare"
)


@pytest.mark.parametrize(
    ("line", "best"),
    [
        ("AhKh -g holdem -p 3 --shared Qh7h2h --actions 'bet 2, call, call / bet 6'", "raise 16"),
        ("9c4d -g holdem -p 3 --shared Qh7h2hAsKd --actions '/ / / bet 10, call'", "fold"),
        ("KsKdQh -g razz -p 3 --up 'p2 4s, P3: 8c' --seat p1 --actions 'bet 9, call'", "fold"),
        ("7s5d4hKcKd -g triple-draw --at draw", "discard KdKc"),
        ("7s7d4h -g teen-patti-joker -p 2 --cut 7c --own pack", None),
        (f"{ANACONDA} --actions 'give 7d4c2s, give 9d9c, give 5c, discard 6cJd'", "high"),
        ("AsAdKhKc7d4c2s -g anaconda -p 2 --actions 'give 7d4c2s, p2 give AhKs9d'", None),
    ],
)
def test_a_recipes_hand_is_judged(prial_command, line, best):
    result = prial_command("advise", *shlex.split(line), "--json")
    assert (result.status, result.err) == (0, "")
    action = json.loads(result.out)["choices"][0]["action"]
    assert action == best if best else action != "fold"


def test_a_recipes_file_is_a_game(prial_command, tmp_path):
    recipe = 'format = 1\nname = "Ours"\nsteps = ["down 2", "shared 3", "bet"]'
    (path := tmp_path / "ours.toml").write_text(recipe)
    words = prial_command("advise", "AsAd", "-g", str(path), "--shared", "Ah Ac 2d").words
    assert "Ours, as p1" in words
    assert "ends best 100% of the time" in words


def test_the_coach_uses_the_games_own_words(prial_command):
    words = prial_command("advise", "Ks9d4h", "-g", "teen-patti", "-p", "2", "--own", "fold").words
    assert "Your choice, pack," in words
    assert "chaal 2" in words
    assert "fold" not in words


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("Ks9d4h -g teen-patti-joker", "1 cut card. Name each, in the order dealt, with --cut"),
        ("AhKh -g holdem --shared 2c3c", "You have seen 3 shared cards"),
        ("AhKh -g holdem --shared 2c3c4c5c6c7c", "Too many cards are shared: you have seen only 5"),
        ("AhKh -g holdem --shared Ah3c4c", "Ah is given twice"),
        ("AhKh -g holdem --cut 2c", "Too many cards are cut: you have seen none"),
        ("AhKh -g holdem --actions '/ / / /' --shared 2c3c4c5c6c", "No betting round follows"),
        ("AhKh4c -g razz -p 2", "p2 has 1 card face up"),
        ("AhKh4c -g razz -p 2 --up 5d", "--up takes each seat and its cards"),
        ("AhKh4c -g razz -p 2 --up 'p3 5d'", "p1 (eldest) to p2"),
        ("AhKh4c -g razz -p 2 --seat p1 --up 'p1 9s, p2 5d'", "Your cards do not include 9s"),
        ("AhKh4c -g razz -p 2 --seat p1 --up 'p1 Ah, p2 5d'", "you were dealt 4c face up"),
        (ANACONDA, "Say what you chose at each give"),
    ],
)
def test_a_hand_that_is_told_wrongly(prial_command, line, message):
    result = prial_command("advise", *shlex.split(line))
    assert result.status != 0
    assert message in " ".join(result.err.split())
