"""What may be typed at a turn."""

import re

import pytest
from helpers import dealt, play

import prial
from prial._cli.play.entry import keys, read_entry


def turn_in(game_id, pack, *before):
    game = play(prial.new_game(game_id, players=2, packs=[pack]), *before)
    return game.view(game.to_act[0])


DRAWING = "draw-poker", dealt("AsAhQd7c2s", "3c4c5c6c8d"), "check", "check"
SWAPPING = "bastard", dealt("As9h9d", "2c4c8h", stock="Ad Kc 7s")
SETTING = "seven-card-brag", dealt("AsKsQs7c7d2h9c", "2c3c4c5c6cTdJh")
SEEING = "brag", "", "look", "bet 2", "look"


@pytest.mark.parametrize(
    ("turn", "entry", "action"),
    [
        (SEEING, "b", "bet 2"),
        (SEEING, "B4", "bet 4"),
        (SEEING, "7", "bet 7"),
        (SEEING, "s", "see"),
        (SEEING, "stack", "fold"),
        (DRAWING, "d 7 q", "discard Qd7c"),
        (DRAWING, "d a a", "discard AsAh"),
        (DRAWING, "7c, 2♠", "discard 7c2s"),
        (DRAWING, "s", "stand"),
        ((*SWAPPING, "swap As Kc", "swap 2c 7s"), "K-C A-S", "swap Kc As"),
        (SWAPPING, "s a a", "swap As Ad"),
        (SWAPPING, "9 9 for k 7", "swap 9h9d Kc7s"),
        (SETTING, "a", "set AsKsQs 9c7d7c"),
        (SETTING, "7c 7d 2 a k q", "set AsKsQs 7d7c2h"),
    ],
)
def test_short_entries(turn, entry, action):
    assert str(read_entry(entry, turn_in(*turn))) == action


@pytest.mark.parametrize(
    ("turn", "entry", "message"),
    [
        (SEEING, "show", "Cannot show"),
        (DRAWING, "pass", "Cannot pass"),
        (DRAWING, "d 2", "Name the cards, and not how many."),
        (DRAWING, "i'm done", "Unknown action: 'i'."),
        (SWAPPING, "k", "your first turn must be a swap"),
        (DRAWING[:2], "r 2", "Cannot raise 2: nobody has bet"),
        (DRAWING, "d a", "Which A? There are As and Ah."),
        (DRAWING, "d k", "There is no K left to choose in your hand."),
        (SETTING, "as ks qs", "make two hands of three cards"),
    ],
)
def test_wrong_entries(turn, entry, message):
    with pytest.raises(prial.IllegalAction, match=re.escape(message)):
        read_entry(entry, turn_in(*turn))


def test_keys_are_as_short_as_they_can_be():
    assert keys(["fold", "show", "sideshow"]) == {"fold": "f", "show": "sh", "sideshow": "si"}
