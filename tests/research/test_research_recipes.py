"""Recipes and house options in both adapters."""

import pickle
import subprocess
import sys
from random import Random

import pettingzoo
import pyspiel
import pytest
from helpers import dealt
from knowledge_checks import check_observation
from made_up import made_up_game
from research_helpers import PLAYABLE, RECIPES, SAMPLE, deal, load, random_step, states

import prial
from prial._engine.rules import find_game, rules_for
from prial.research.pettingzoo import env

ODD = """
format = 1
name = "3+9 (a,b)=c;d:%41 \u0924\u093e\u0936"
summary = "One, two | three"
steps = ["down 2", "up 1", "bet", "cut 1", "shared 2", "give 1", "bet"]
uses = 3
extra = "4"
bust = true

[options]
wild = "3,9,beside-cut"
full_raises = true
"""


def info_in(game):
    state = next(it for it in states(game, Random(0)) if not it.is_chance_node())
    return prial.define(state.view(None).recipe)


def seen(environment, agent="player_0"):
    """The pieces of an observation: cards as a dict of those that are marked, the rest as lists."""
    pieces = environment.pieces(environment.observe(agent)["observation"])
    return {
        name: {str(prial.Card(at)): it for at, it in enumerate(piece) if it}
        if piece.shape == (52,)
        else piece.tolist()
        for name, piece in pieces.items()
    }


def stepped(environment, *actions):
    for action in actions:
        for step in environment.ids_for(action):
            environment.step(step)
    return environment


def started(game, players, pack, **options):
    environment = env(game, players, **options)
    environment.reset(options={"packs": [pack]})
    return environment


def test_the_sample_has_every_kind_of_step():
    def kinds(games):
        return {type(step) for game in games for step in rules_for(game, {}).plan}

    assert kinds(SAMPLE) == kinds(PLAYABLE)


def test_a_recipe_survives_its_string_serialising_and_pickling():
    game = pyspiel.load_game("prial_recipe", {"recipe": ODD, "players": 3, "options": "wild:3+9"})
    *_, state = states(game, Random(1))
    text = pyspiel.serialize_game_and_state(game, state)
    for other in pyspiel.deserialize_game_and_state(text)[1], pickle.loads(pickle.dumps(state)):
        assert other.view(0) == state.view(0)
        assert info_in(other.get_game()) == prial.define(ODD)
        assert other.view(0).options["wild"] == "3,9"
    code = "import pickle, sys; print(pickle.load(sys.stdin.buffer).returns())"
    printed = subprocess.check_output([sys.executable, "-c", code], input=pickle.dumps(state))
    assert printed.decode().strip() == str(state.returns())


def test_any_recipe_fits_in_a_games_string():
    rng = Random(0)
    shipped = [prial.GAMES[it].recipe for it in PLAYABLE if prial.GAMES[it].recipe]
    for info in *map(prial.define, shipped), *(made_up_game(rng) for _ in range(40)):
        if info.describe().actions:
            again = pyspiel.load_game(str(load(info)))
            assert again._frame.rules.reference() == info.recipe


def test_a_recipe_may_be_typed_on_a_line():
    line = "name:Stud; Steps:down-2+up 1+in-or-out;hands:999;wild:black-twos+K;ante:2"
    assert info_in(pyspiel.load_game(f"prial_recipe(recipe={line})")).recipe == {
        "format": 1,
        "name": "Stud",
        "steps": ["down 2", "up 1", "in-or-out"],
        "hands": "999",
        "options": {"ante": 2, "wild": "2c,2s,K"},
    }


@pytest.mark.parametrize(
    ("parameters", "message"),
    [
        ({}, "needs a recipe"),
        ({"recipe": "baseball"}, "name:value, as in name:Stud"),
        ({"recipe": "name:A;name:B"}, "given twice"),
        ({"recipe": "name:A;steps:dwon-2"}, "Did you mean down"),
        ({"recipe": "format:2;name:A;steps:down-2+bet"}, "Upgrade Prial"),
        ({"recipe": "name:A;steps:down-2"}, "no decisions"),
        ({"recipe": "name:A;" * 10**5}, "at most 3,000 bytes"),
        ({"recipe": ODD, "options": "limt:2"}, "Did you mean limit"),
        ({"recipe": ODD, "players": 17}, "for 2 to 15 players"),
    ],
)
def test_a_bad_recipe_is_refused(parameters, message):
    with pytest.raises(prial.PrialError, match=message):
        pyspiel.load_game("prial_recipe", parameters)


@pytest.mark.parametrize("wild", ["3,9", "3", "2", "T,2s", "K,lowest-down", "2c,2s,joker"])
def test_wild_cards_survive_a_games_string(wild):
    for typed in wild, wild.replace(",", "+"):
        assert pyspiel.load_game(str(load("baseball", wild=typed)))._frame.rules.wild == wild


def test_an_environment_takes_a_recipe_and_pickles_with_it():
    environment = env(prial.define(ODD), 3, blinds=2)
    environment.reset(seed=4)
    other = pickle.loads(pickle.dumps(environment))
    game = prial.new_game(prial.define(ODD), players=3, seed=4, blinds=2)
    assert other.view("player_1") == game.view(1)
    assert seen(other) == seen(environment)
    assert pettingzoo.make("aec", "prial/999-v0").metadata["name"] == "prial_999_v0"


def test_shared_cards_are_numbered_as_they_came():
    environment = started("iron-cross", 2, dealt("AsKsQsJs9s", "2h4h6h8hTh", stock="7c 2d 3s"))
    assert seen(stepped(environment, *["check"] * 6))["shared"] == {"7c": 1, "2d": 2, "3s": 3}


def test_the_order_of_face_up_cards_says_what_is_wild():
    def wild_after(cards):
        pieces = seen(started("follow-the-queen", 2, f"As Ks Ah Kh {cards}"))
        assert pieces["turned"] == dict(zip(cards.split(), (1, 2), strict=True))
        return {card[0] for card in pieces["wild"]}

    assert (wild_after("Qc 7d"), wild_after("7d Qc")) == ({"Q", "7"}, {"Q"})


def test_a_cut_card_and_blind_bets():
    environment = started("teen-patti-joker", 3, dealt("AsKsQs", "2h4h6h", "3c5c8c", stock="9d"))
    assert "blind_bets" not in seen(environment)
    assert seen(environment)["cut"] == {"9d": 1}
    environment = stepped(started("teen-patti", 3, "As", max_blind=2), "bet 1", "look", "bet 2")
    assert seen(stepped(environment, "bet 1", "bet 1"), "player_1")["blind_bets"] == [0, 1, 2]


def test_the_state_of_full_raises():
    environment = stepped(started("no-limit-holdem", 3, "As", chips=[100, 12, 100]), "raise 10")
    pieces = seen(stepped(environment, "call", "raise 12"), "player_2")
    wanted = {"wagers": [3], "rise": [8], "acted": [1, 1, 1], "bet": [10, 10, 12]}
    assert {name: pieces[name] for name in wanted} == wanted
    environment.render_mode = "ansi"
    assert "rise: 8\nacted: 1 1 1" in environment.render()


def test_four_extra_cards_stay_within_the_bounds():
    cards = "As Ks Ah Kh 4c 2c 9d 4d 2d 8d 4h 2h 7d 4s 2s 6d 3c 5c"
    environment, verbs = started("baseball", 2, cards), find_game("baseball").all_verbs
    while not environment.view(None).is_over:
        check_observation(stepped(environment, "check"), "player_1", verbs)
    assert seen(environment)["held"] == [11, 7]
    state = deal(load("baseball").new_initial_state(), "As Ks Ah Kh 4c 2c 9d")
    assert [len(it.cards) for it in state.view(1).players] == [4, 3]
    assert "2c" not in state.information_state_string(1)


def test_only_giver_and_taker_know_the_cards_that_are_passed():
    hands = "AsKsQsJs9s8s7s", "2h3h4h5h6h7h8h", "2c3c4c5c6c7c8c"
    environment = started("anaconda", 3, dealt(*hands))
    stepped(environment, "give AsKsQs", "give 2h3h4h", "give 2c3c4c")
    known = [seen(environment, agent)["cards"] for agent in environment.agents]
    assert [rows[(1 - seat) % 3][prial.Card("As")] for seat, rows in enumerate(known)] == [1, 1, 0]


@pytest.mark.parametrize("game_id", RECIPES)
def test_a_critics_state_is_in_its_space(game_id):
    environment, rng = env(game_id, players=3), Random(0)
    environment.reset(seed=0)
    for _ in environment.agent_iter():
        assert environment.state() in environment.state_space
        random_step(environment, rng)
