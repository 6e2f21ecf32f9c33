"""The sparring styles."""

from random import Random

import pytest
from helpers import dealt, play, random_game

import prial
from prial._bots.styles import STYLES
from prial._engine.rules import rules_for

NEVER = {
    "caller": {"fold", "raise", "out", "refuse"},
    "maniac": {"fold", "check", "see", "show", "out"},
}


@pytest.mark.parametrize("game_id", prial.GAMES)
def test_styles_play_legally_and_keep_their_habits(game_id):
    rng, decided = Random(game_id), False
    for name in [*STYLES] * 2:
        game, bot = random_game(game_id, rng), STYLES[name](rng)
        for _ in range(60):
            if game.is_over:
                break
            view, decided = game.view(game.to_act[0]), True
            action, legal = bot.act(view), view.legal_actions
            assert action in legal
            assert action.verb not in NEVER.get(name, ()) or legal.verbs == ("check",)
            if name == "blind" and legal.step == "vie":
                assert action.verb in ("bet", "cover") or legal.verbs == ("look", "fold")
            if action.amount and name != "random" and (legal.step == "vie" or name in NEVER):
                end = {"maniac": -1, "caller": 0, "blind": 0}.get(name)
                assert end is None or action.amount == legal.amounts(action.verb)[end]
            play(game, action)
    assert STYLES["random"].applies(rules_for(game_id, {})) == decided


@pytest.mark.parametrize(
    ("style", "game_id", "hands", "before", "expected"),
    [
        ("caller", "brag", ["7c5d2h", "AsKsQs"], ["look", "bet 1", "look", "bet 1"], "see"),
        ("tight", "brag", ["9c9d2h", "AsKsQs"], ["look"], "bet 10"),
        ("tight", "brag", ["Kc9d2h", "AsKsQs"], ["look"], "fold"),
        ("tight", "guts", ["AcKd", "2s3s"], [], "in"),
        ("tight", "guts", ["Jc8d", "2s3s"], [], "out"),
        ("tight", "indian-poker", ["As", "2c"], [], "bet 10"),
        ("tight", "indian-poker", ["As", "Kc"], [], "check"),
        (
            "tight",
            "five-card-brag",
            ["4c4d9hJs2s", "AsKsQs7d7h"],
            ["discard 9h2s", "discard 7d7h"],
            "fold",
        ),
        (
            "strongest-first",
            "seven-card-brag",
            ["AsKsQs7d7c2h4d", "2c3c5h6h9sTdJd"],
            [],
            "set AsKsQs 7d7c4d",
        ),
    ],
)
def test_what_styles_do(style, game_id, hands, before, expected):
    game = play(prial.new_game(game_id, players=2, packs=[dealt(*hands)]), *before)
    assert STYLES[style](Random(1)).act(game.view(0)) == prial.Action.parse(expected)


@pytest.mark.parametrize(
    ("game_id", "options", "styles"),
    [
        ("brag", {}, "random caller maniac blind tight"),
        ("brag", {"blind": False}, "random caller maniac tight"),
        ("teen-patti", {}, "random caller maniac blind tight"),
        ("guts", {}, "random caller tight"),
        ("crash", {}, "random strongest-first"),
        ("put-and-take", {}, ""),
    ],
)
def test_where_styles_apply(game_id, options, styles):
    rules = rules_for(game_id, options)
    assert [name for name, style in STYLES.items() if style.applies(rules)] == styles.split()
