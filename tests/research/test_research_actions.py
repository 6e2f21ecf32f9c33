"""Action ids and their small steps, and the bounds that size them."""

import re
import subprocess
import sys
from random import Random

import pytest
from helpers import ROOT, dealt
from research_helpers import PLAYABLE, SAMPLE, check_bounds, load, random_settings

import prial
from prial._engine.game import referee_of
from prial.research import batch, gymnasium
from prial.research._frame import frame_for
from prial.research.pettingzoo import env


def every_path(actions, legal, begun=()):
    ids = actions.menu(legal, begun).ids
    assert ids, f"a dead end after {begun}"
    for step in ids:
        if action := actions.action(legal, (*begun, step)):
            yield action, (*begun, step)
        else:
            yield from every_path(actions, legal, (*begun, step))


def check_paths(environment):
    """The paths of ids are the legal actions, one each. Length tells nothing but size."""
    actions, legal = environment._episode.frame.actions, environment._episode.menu().legal
    paths = [*every_path(actions, legal)]
    assert sorted(str(action) for action, _ in paths) == sorted(map(str, legal))
    assert all(environment.ids_for(action) == [*steps] for action, steps in paths)
    lengths = {(it.verb, sum(map(len, it.groups)), len(steps)) for it, steps in paths}
    assert len(lengths) == len({(verb, size) for verb, size, _ in lengths})
    return paths


@pytest.mark.parametrize("game_id", [it for it in SAMPLE if it != "crash"])
def test_paths_of_ids_are_exactly_the_legal_actions(game_id):
    rng, done = Random(game_id), 0
    while done < (3 if game_id == "nine-card-brag" else 25):
        environment = env(
            game_id, **random_settings(game_id, rng, players=2, chips=20, dealer=None)
        )
        environment.reset(seed=done)
        while not environment.view(None).is_over:
            done += 1
            for step in rng.choice(check_paths(environment))[1]:
                environment.step(step)


def test_tied_hands_may_be_set_in_either_order():
    environment = env("seven-card-brag")
    environment.reset(options={"packs": [dealt("AsKdJc AhKcJd 2c", "3c3d4c4d5c5d6c")]})
    ways = {str(action) for action, _ in check_paths(environment)}
    assert {"set AsKdJc AhKcJd", "set AhKcJd AsKdJc"} <= ways


@pytest.mark.parametrize("options", [{}, {"ordered": False}, {"wild": "joker"}, {"wild": "ak47"}])
def test_thirteen_cards_are_set_with_no_dead_end(options):
    environment, rng = env("crash", fours=False, **options), Random(0)
    for seed in range(8):
        environment.reset(seed=seed)
        for _ in range(12):
            environment.step(rng.choice([*environment.last()[0]["action_mask"].nonzero()[0]]))
        assert environment.view("player_0").sealed.verb == "set"
        wanted = environment.to_game().random_action(1, rng)
        *steps, last = environment.ids_for(wanted)
        for step in steps:
            environment.step(step)
        assert environment.action_for(last) == wanted


def test_ids_keep_their_meaning():
    kuhn = env("indian-poker", ranks=3, suits=1, limit=1, max_raises=0)
    assert kuhn.action_names == ("done", "call", "check", "fold", "bet 1", "raise 1")
    names = env("draw-poker").action_names
    assert names[:8] == ("done", "call", "check", "discard", "fold", "stand", "2c", "2d")
    assert (names[57:59], names[97:99], names[-1]) == (
        ("As", "bet 1"),
        ("bet 40", "raise 1"),
        "raise 40",
    )
    assert load("draw-poker").action_names == names


def test_the_bounds_of_a_betting_round_are_reached():
    game = prial.new_game("indian-poker", players=4)
    script = iter(["check"] * 3 + ["bet 1"] + [it for n in (2, 3, 4) for it in raises(n)])
    bounds = referee_of(game).setup.rules.bounds(4, 100)
    assert check_bounds(game, bounds, lambda _: next(script, "call")) == bounds.decisions == 16


def raises(amount):
    return "call", "call", f"raise {amount}"


@pytest.mark.parametrize("adapter", [env, load])
@pytest.mark.parametrize(
    ("game_id", "settings", "cause", "remedies"),
    [
        ("three-card-brag", {"limit": 0, "chips": 10**6}, "a bet", "chips=10000 or limit=10000"),
        ("teen-patti", {"ante": 100, "chips": 10**5}, "a bet", "chips=10000, ante=39 or cap=63"),
        ("indian-poker", {"chips": 10**9}, "a stack", "chips=15999959"),
        ("guts", {"max_deals": 10**6}, "a stack", "max_deals=399999 or cap=7"),
        ("bastard", {"max_rounds": 10**6}, "a game could last", "max_rounds=71428 or max_deals=7"),
        (
            "guts",
            {"cap": 10**6, "max_deals": 10**6, "ante": 100, "ghost": True},
            "a stack",
            "max_deals=100 and cap=20",
        ),
    ],
)
def test_settings_beyond_the_bounds_are_refused(adapter, game_id, settings, cause, remedies):
    with pytest.raises(prial.PrialError, match=f"{cause}.* It would fit with {remedies}\\.$"):
        adapter(game_id, **settings)
    for remedy in re.split(", | or ", remedies):
        changes = {name: int(value) for name, value in re.findall(r"(\w+)=(\d+)", remedy)}
        options = settings | changes
        assert frame_for(game_id, 2, options.pop("chips", 100), None, options).excess() is None


def test_every_public_name_and_piece_is_documented():
    page = (ROOT / "docs" / "research.md").read_text(encoding="utf-8")
    documented = set(re.findall(r"\w+", " ".join(re.findall("`[^`\n]+`", page))))
    game, environment = load("guts"), env("guts")
    names = {*prial.research.openspiel.__all__, *prial.research.pettingzoo.__all__}
    names |= {*gymnasium.__all__, *batch.__all__}
    others = gymnasium.env("guts", ["easy"]), batch.Batch("brag", 1)
    for thing in game, game.new_initial_state(), environment, *others:
        theirs = next(it for it in type(thing).__mro__ if not it.__module__.startswith("prial"))
        names |= {*dir(thing)} - {*dir(theirs), *getattr(theirs, "__annotations__", ())}
    names -= {"make_py_observer", "render_mode"}  # the libraries' own, by convention
    assert {name for name in names if not name.startswith("_")} - documented == set()
    rows = re.findall(r"^\| (`.*?) \|", page[page.index("## Observations") :], re.M)
    usual, pieces = [*environment._sight.plan.pieces], re.findall(r"\w+", " ".join(rows))
    assert [it for it in pieces if it in game._recall_plan.pieces] == [*game._recall_plan.pieces]
    details = [[*env(it)._sight.plan.pieces][len(usual) :] for it in PLAYABLE]
    assert all(names == [it for it in pieces if it in names] for names in details)
    assert {*pieces} == {*game._recall_plan.pieces}.union(*details)


def test_a_missing_extra_is_named():
    code = """
import sys, prial, prial.research
assert not {"numpy", "pyspiel", "pettingzoo"} & set(sys.modules)
sys.modules.update(pyspiel=None, pettingzoo=None, gymnasium=None)
for extra in "openspiel", "pettingzoo":
    try:
        __import__(f"prial.research.{extra}")
    except ImportError as error:
        print(isinstance(error, prial.PrialError), error)
"""
    lines = subprocess.check_output([sys.executable, "-c", code], text=True).splitlines()
    for extra, line in zip(("openspiel", "pettingzoo"), lines, strict=True):
        assert line.startswith(f"True prial.research.{extra} needs Prial's {extra} extra.")
        assert line.endswith(f'pip install ".[{extra}]"')
