"""Recipes as people type them, and those that are refused."""

import pickle
import tomllib
from random import Random

import pytest
import tomli_w
from helpers import STORED, play
from made_up import any_recipe

import prial

TEXT = """format = 1
name = "Baseball"
steps = ["down 2", "up 1", "bet", "up 1", "bet", "down 1", "bet"]
extra = "4"

[options]
wild = "3,9"
"""
CLEAN = tomllib.loads(TEXT)
SHIPPED = [info for info in prial.GAMES.values() if info.recipe]


def defined(steps, **fields):
    return prial.define({"format": 1, "name": "Ours", "steps": steps, **fields})


def test_a_recipe_is_a_game_that_is_registered_nowhere():
    info = prial.define(TEXT)
    assert (info.id, info.name, info.players) == ("house-baseball", "Baseball", range(2, 10))
    assert (info.recipe, info.options["wild"].default) == (CLEAN, "3,9")
    assert info.summary == "Five cards each (two face up). The best poker hand wins."
    assert info.id not in prial.GAMES
    assert info not in prial.GAMES
    assert info != prial.GAMES["baseball"]
    assert info != prial.define(CLEAN | {"extra": "5"})
    assert {info, pickle.loads(pickle.dumps(info)), prial.define(CLEAN)} == {info}
    assert prial.GAMES["guts"].recipe is None


def test_what_is_handed_out_cannot_change_the_game():
    info = prial.define(TEXT)
    info.recipe["steps"].clear()
    prial.new_game(info, players=2).view(0).recipe["steps"].clear()
    assert info.recipe == CLEAN


@pytest.mark.parametrize(
    "typed",
    [
        TEXT.upper().replace("BASEBALL", "Baseball"),
        "\ufeff" + TEXT.replace("\n", "\r\n"),
        TEXT.encode("utf-16"),
        f"```toml\n{TEXT}```",
        TEXT.replace('= "', "= \u201c").replace('"\n', "\u201d\n"),
        TEXT.replace(" ", "\xa0"),
        TEXT.replace('"4"', "4").replace("3,9", "Threes and nines"),
        TEXT.replace('"4"', '"fours"').replace('"3,9"', "[3, 9]"),
        CLEAN | {"steps": "Down 2, Up 1, Bet, up1,bet ; down one, then bet."},
        CLEAN | {"steps": ["2 cards down, up 1", "bet\nup 1", "bet", "1 down", "bet,"]},
        {key.title(): value for key, value in CLEAN.items()} | {"_mine": 1, "Name": " Baseball "},
    ],
    ids=range(11),
)
def test_a_recipe_as_typed_reads_as_a_clean_one(typed):
    assert prial.define(typed) == prial.define(TEXT)


@pytest.mark.parametrize(
    ("name", "slug"),
    [("Ann's  Game #2!", "anns-game-2"), ("तीन पत्ती", "तीन-पत्ती"), ("<b>", "b"), ("♠♠", "game")],
)
def test_an_id_is_its_name_as_a_slug(name, slug):
    info = defined("down 5", name=name)
    assert (info.id, info.name) == (f"house-{slug}", name)


@pytest.mark.parametrize(
    ("steps", "fields", "message"),
    [
        ("down 5, bet, vie", {}, "Step 3, 'vie': it cannot go with step 2, 'bet'"),
        ("down 5, in or out, bet", {}, "Step 3, 'bet': it cannot go with step 2, 'in-or-out'"),
        ("down 5, in-or-out, in-or-out", {}, "Step 3, 'in-or-out': it cannot go"),
        ("down 3, chaal, up 1", {}, "Step 2, 'chaal': .* must be the last step"),
        ("shared 3, down 2", {}, "Step 1, 'shared 3': the first step must deal"),
        ("down 0", {}, "Step 1, 'down 0': its number must be at least 1"),
        ("down -1", {}, "Step 1, 'down -1': its number must be at least 1"),
        ("down", {}, "Step 1, 'down', needs a number"),
        ("down 2, bet 5", {}, "Step 2, 'bet 5', takes no number"),
        ("down 2 up 1", {}, "Put a comma between steps"),
        ("down 2, shard 3", {}, "Step 2: Unknown step: 'shard'. Did you mean shared?"),
        ("down 2, up 3, discard 3", {}, "Step 3, 'discard 3': .* has two face-down cards"),
        ("down 3, roll 2, give 2", {}, "Step 3, 'give 2': .* has one face-down card"),
        ("down 2, draw 3", {}, "Step 2, 'draw 3': .* Name at most two"),
        ("down 2, discard 2, down 5", {}, "Step 2, 'discard 2': it leaves the players no cards"),
        ("down 9, up 5", {}, "Step 2, 'up 5': .* 13 is the most"),
        ("down 2, shared 5, shared 5", {}, "Step 3, 'shared 5': .* 9 is the most"),
        ("blind 3, bet", {}, "Step 1, 'blind 3': blind play needs 'vie' or 'chaal'"),
        ("blind 3, down 1, vie", {}, "Step 2, 'down 1': it cannot go with 'blind'"),
        ("blind 4, discard 1, vie", {}, "Step 2, 'discard 1': it cannot go with 'blind'"),
        ("blind 2, up 1, vie", {"extra": "4"}, "extra cannot go with 'blind'"),
        ("down 4, up 1, draw 2", {}, "Step 3, 'draw 2': a draw cannot go with face-up cards"),
        ("down 4, draw 2, roll 1", {}, "Step 2, 'draw 2': .* step 3, 'roll 1'"),
        ("down 5", {"extra": "4"}, "extra needs face-up cards"),
        ("up 5", {"extra": "4s"}, "extra must be one rank"),
        ("down 2", {"hands": "brag"}, 'hands = "brag" needs 3 cards'),
        ("down 2, in-or-out, up 1", {"hands": 999}, "Step 2, 'in-or-out': .* needs 3 cards"),
        ("down 4, shared 2", {"uses": 2}, "uses = 2 needs 2 own cards and 3 shared"),
        ("down 1, shared 5", {"uses": 2}, "uses = 2 needs 2 own cards"),
        ("down 4, shared 2", {"uses": 4, "hands": "brag"}, "uses must be from 1 to 3"),
        ("down 4, shared 5", {"uses": 0}, "uses must be at least 1"),
        ("down 4, shared 6", {"uses": "cross"}, "needs exactly 5 shared"),
        ("down 3", {"hands": "999", "wins": "low"}, 'wins = "low" cannot go with hands = "999"'),
        ("down 3", {"hands": "brag", "wins": "high-low"}, 'cannot go with hands = "brag"'),
        ("down 5, vie", {"wins": "high-spade"}, "cannot go with the step 'vie'"),
        ("down 5, cut 1", {"wins": "high-low", "bust": True}, "cannot go with the field bust"),
        ("down 5", {"wins": "low", "low": "eight-or-better"}, 'needs wins = "high-low"'),
        ("down 5, declare", {"wins": "high-low", "low": "eight or better"}, "go with 'declare'"),
        ("down 5, declare", {}, "Step 2, 'declare': it needs wins"),
        ("down 5, declare, bet", {"wins": "high-low"}, "must be the last step"),
        ("down 5", {"bust": True}, "bust needs a cut card"),
        ("down 5", {"options": {"wild": "beside-cut"}}, "needs a cut card"),
        ("down 5", {"options": {"wild": "last-shared"}}, "needs a shared card"),
        ("down 5", {"options": {"wild": "after-queen"}}, "needs cards dealt face up"),
        ("up 5", {"options": {"wild": "lowest-down"}}, "needs face-down cards"),
        ("down 13, shared 9, cut 18", {}, "the pack cannot serve two players"),
        ("down 5", {"options": {"ante": 0}}, "ante must be from 1"),
        ("down 5, bet", {"options": {"ante": 0}}, "at least 1, unless there are blinds"),
        ("down 5, bet", {"options": {"blinds": 11}}, "no more than the limit"),
        ("down 5", {"options": {"limit": 5}}, "Unknown option of this recipe: 'limit'"),
        ("down 5", {"options": {"wins": "low"}}, "wins must come above"),
        ("down 5", {"wild": "3"}, r"goes below a line that says \[options\]"),
        ("down 5", {"wins": "best"}, 'wins must be "high", "low"'),
        ("down 5", {"game": "guts"}, "it cannot have steps"),
        ("down 5", {"format": 2}, "Upgrade Prial"),
        ("down 5", {"name": "a\x1b[2J"}, "control character"),
        ("down 5", {"summary": "é" * 1500}, "at most 3,000 bytes"),
        (["down 1"] + ["bet"] * 40, {}, "from 1 to 40 steps, and this has 41"),
        (["bet"] * 10**6, {}, "at most 3,000 bytes"),
        ([["down 1"]], {}, "Each of the steps is text"),
    ],
    ids=lambda it: str(it)[:30],
)
def test_a_refusal_names_the_step_or_field(steps, fields, message):
    with pytest.raises(prial.PrialError, match=message):
        defined(steps, **fields)


@pytest.mark.parametrize(
    ("given", "message"),
    [
        (TEXT + "#" * 3000, "at most 3,000 bytes"),
        (TEXT.replace('"Baseball"', "Baseball"), "not valid TOML.* line 2"),
        (TEXT.replace("format = 1", ""), "no 'format' line"),
        ({"format": 1, "steps": "down 5"}, "needs a name"),
        ({"format": 1, "name": "Ours"}, "needs steps"),
        ({"format": 1, "name": "Ours", "game": "gutz"}, "Did you mean guts"),
        (7, "TOML text or a mapping"),
    ],
    ids=range(7),
)
def test_what_is_no_recipe(given, message):
    with pytest.raises(prial.PrialError, match=message):
        prial.define(given)


def test_a_recipe_that_holds_itself_is_refused():
    recipe = dict(CLEAN)
    recipe["options"] = recipe
    with pytest.raises(prial.PrialError, match="at most 3,000 bytes"):
        prial.define(recipe)


def test_any_recipe_is_refused_or_has_a_plain_form_that_reads_back():
    rng, taken = Random(1), 0
    junk = None, True, 2.5, -1, 10**30, "", "x", [], [None], {}, {1: 2}, b"a"
    for _ in range(1500):
        recipe = any_recipe(rng)
        if rng.random() < 0.3:
            recipe[rng.choice([*recipe, "game", "summary", "options", "uses"])] = rng.choice(junk)
        try:
            info = prial.define(recipe)
        except prial.PrialError:
            continue
        taken += 1
        assert prial.define(tomli_w.dumps(info.recipe)) == info
    assert 300 < taken < 1200


def test_a_preset_is_its_game_with_other_defaults():
    recipe = {"format": 1, "name": "Ours", "game": "Stop the Bus", "options": {"Lives": "2"}}
    info = prial.define(recipe)
    assert info.recipe == recipe | {"game": "bastard", "options": {"lives": 2}}
    view = prial.new_game(info, players=2).view(0)
    assert (view.game, view.players[0].score) == ("house-ours", 2)
    assert prial.new_game(info, players=2, lives=5).view(0).players[0].score == 5
    assert prial.GAMES["bastard"].options["lives"].default == 0


def test_the_shipped_recipes():
    assert len(SHIPPED) == 39
    assert all(info.summary.endswith(".") and info.revision == 1 for info in SHIPPED)
    assert all(prial.define(info.recipe).recipe == info.recipe for info in SHIPPED)
    assert prial.GAMES["stop the bus"].id == "bastard"
    assert prial.GAMES["Texas Hold'em"].id == prial.GAMES["hold em"].id == "texas-holdem"
    most = {"seven-card-stud": 7, "baseball": 6, "texas-holdem": 17, "omaha": 11, "triple-draw": 9}
    assert {game: prial.GAMES[game].players[-1] for game in most} == most


def test_a_history_and_a_view_carry_a_recipe_that_is_not_shipped():
    game = play(prial.new_game(prial.define(TEXT), players=3, seed=1, wild="Js"), "bet 2")
    record, view = tomllib.loads(prial.dumps(game)), game.view(0)
    assert (record["recipe"], record["options"]["wild"], "game" in record) == (CLEAN, "Js", False)
    assert view.to_dict()["recipe"] == view.recipe == CLEAN
    assert view.to_dict()["options"]["wild"] == "jack-of-spades"
    assert prial.View.from_dict(view.to_dict()) == view
    assert "recipe" not in prial.new_game("baseball", players=2).view(0).to_dict()
    with pytest.raises(prial.PrialError, match="both a 'game' and a"):
        prial.loads(tomli_w.dumps(record | {"game": "guts"}))


def test_stored_recipes_open_whole():
    text = (STORED / "recipe-1.toml").read_text(encoding="utf-8")
    assert prial.define(text).recipe == tomllib.loads(text)
    history = (STORED / "history-1-recipe.toml").read_text(encoding="utf-8")
    game = prial.loads(history)
    assert game.view(None).recipe == tomllib.loads(text)
    assert [*game.stacks] == tomllib.loads(history)["finishing_stacks"]
