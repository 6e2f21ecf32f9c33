"""Strategies in use: files, charts, bots and the commands."""

import json
import pickle
import random
import zipfile

import pytest
from helpers import ROOT

import prial
from prial import Action, PrialError, Strategy

KUHN = {"limit": 1, "max_raises": 0, "ranks": 3, "suits": 1}
KUHN_FLAGS = [f"-o{name}={value}" for name, value in KUHN.items()]
ONE_CARD = """
format = 1
name = "One Card"
steps = ["down 1", "bet"]
options = { limit = 1, max_raises = 0 }
"""
BRAG, GUTS = (ROOT / "tests" / "stored" / f"{it}-1.strategy" for it in ("brag", "guts"))


@pytest.fixture(scope="module")
def kuhn():
    return prial.solve("indian-poker", **KUHN)


def after(game, *actions):
    for action in actions:
        game.apply(game.to_act[0], action)
    return game.view(game.to_act[0])


def test_probabilities_are_kuhns(kuhn):
    for dealer in 0, 1:
        for pack, calls in ("Qs As", 1), ("Ks As", 1 / 3), ("As Qs", 0):
            game = prial.new_game("indian-poker", players=2, dealer=dealer, packs=[pack], **KUHN)
            view = prial.View.from_dict(after(game, "bet 1").to_dict())
            expected = {Action("fold"): 1 - calls, Action("call"): calls}
            assert kuhn.probabilities(view) == pytest.approx(expected, abs=0.02)


@pytest.mark.parametrize(
    ("game", "settings", "message"),
    [
        ("guts", {"players": 2}, "for Indian Poker, not Guts"),
        ("indian-poker", KUHN | {"players": 2, "ranks": 4}, "for ranks=3, not ranks=4"),
        ("indian-poker", {"players": 3}, "for 2 players, not 3"),
        ("indian-poker", KUHN | {"players": 2, "chips": [9, 7]}, "100 and 100.*not 9 and 7"),
    ],
)
def test_a_view_of_another_game_is_refused(kuhn, game, settings, message):
    with pytest.raises(PrialError, match=message):
        kuhn.probabilities(prial.new_game(game, **settings).view(0))


def test_the_bot_plays_on_with_any_stacks():
    strategy, rng = Strategy.load(BRAG), random.Random(1)
    for seed in range(40):
        chips = [rng.randint(1, 9), rng.randint(1, 9)]
        game = prial.new_game("brag", players=2, chips=chips, seed=seed, **strategy.options)
        bot = strategy.bot(seed)
        while not game.is_over:
            seat = game.to_act[0]
            mine = seat == seed % 2
            game.apply(seat, bot.act(game.view(seat)) if mine else game.random_action(seat, rng))
        assert sum(game.stacks) == sum(chips)


def test_a_strategy_in_a_match(kuhn):
    result = prial.match("indian-poker", [kuhn, "random"], deals=600, seed=1, **KUHN)
    assert result.means["strategy"] > result.margins["strategy"]
    with pytest.raises(PrialError, match=r"This strategy is for .*limit=1"):
        prial.match("indian-poker", [kuhn, "random"], deals=2, limit=2)


def test_measuring_a_bot(kuhn):
    # Against one who never folds or bets, bet on seeing the queen: (2 + 0 - 1) / 3.
    caller = prial.exploitability("caller", "indian-poker", chips=9, **KUHN)
    assert caller.value == pytest.approx(1 / 3)
    solved = prial.exploitability(kuhn, "indian-poker", **KUHN)
    assert solved.value == pytest.approx(kuhn.exploitability, abs=1e-4)


# Stopping


def interrupting(at):
    def progress(iterations, exploitability):
        if iterations == at:
            raise KeyboardInterrupt

    return progress


@pytest.mark.parametrize(
    ("game", "settings", "at"),
    [
        ("indian-poker", {"limit": 1}, 30),
        ("brag", {"chips": 4, "limit": 2}, 10),
        ("guts", {"players": 6, "hand_size": 3, "all_out": "redeal"}, 1),
    ],
)
def test_an_interrupt_keeps_what_there_is(game, settings, at):
    strategy = prial.solve(game, within=1e-5, progress=interrupting(at), **settings)
    strategy.save("kept")
    assert Strategy.load("kept").to_dict() == strategy.to_dict()
    assert (strategy.stopped, strategy.to_dict()["iterations"]) == ("interrupt", at)
    assert 1e-5 < strategy.exploitability < 0.3


def test_the_command_saves_when_interrupted(prial_command, monkeypatch):
    monkeypatch.setattr("prial._cli.commands.solve._QUIET", -1)
    monkeypatch.setattr(
        "prial._cli.commands.solve._so_far", lambda *it: interrupting(7)(*it) or "going"
    )
    result = prial_command("solve", "indian-poker", "limit=1", "--json")
    assert (result.status, result.err) == (130, "going\n" * 6)
    assert Strategy.load(json.loads(result.out)["file"]).stopped == "interrupt"


# Files


def test_saving_loses_nothing(kuhn, tmp_path):
    kuhn.save("a.strategy")
    for copy in Strategy.load(tmp_path / "a.strategy"), pickle.loads(pickle.dumps(kuhn)):
        copy.save("b.strategy")
        assert (tmp_path / "a.strategy").read_bytes() == (tmp_path / "b.strategy").read_bytes()
        assert (copy.to_dict(), copy.chart()) == (kuhn.to_dict(), kuhn.chart())


def test_stored_strategies_open():
    brag, guts = Strategy.load(BRAG), Strategy.load(GUTS)
    assert (brag.game, brag.chips, brag.options["wild"]) == ("three-card-brag", (5, 5), "joker")
    for pack, action in ("As 2c Jk 3d Ad 7h", "bet 2"), ("2c As 3d Jk 7h Ad", "fold"):
        game = prial.new_game("brag", players=2, chips=5, packs=[pack], **brag.options)
        view = after(game, "bet 1", "bet 1", "look")
        assert brag.probabilities(view)[Action.parse(action)] > 0.9
    assert guts.to_dict()["threshold"]["hand"] == "high card (K-3)"


def test_a_stored_strategy_still_matches_a_game_that_has_gained_options():
    brag, guts = Strategy.load(BRAG), Strategy.load(GUTS)
    game = prial.new_game("guts", players=len(guts.chips), seed=1, **guts.options)
    assert sum(guts.probabilities(game.view(0)).values()) == pytest.approx(1)
    for strategy, changed in (guts, {"cap_wins": True}), (brag, {"ace_low_run": "bottom"}):
        settings = {"players": len(strategy.chips), "chips": strategy.chips}
        game = prial.new_game(strategy.game, **settings, **strategy.options | changed)
        with pytest.raises(PrialError, match=f"is for {next(iter(changed))}="):
            strategy.probabilities(after(game))


def test_a_strategy_for_a_house_recipe_carries_it(tmp_path):
    game = prial.define(ONE_CARD)
    prial.solve(game, chips=10).save(tmp_path / "new.strategy")
    for file in tmp_path / "new.strategy", ROOT / "tests" / "stored" / "recipe-3.strategy":
        strategy = Strategy.load(file)
        assert (strategy.game, strategy.to_dict()["recipe"]) == (game.id, game.recipe)
        found = prial.exploitability(strategy, game, chips=10)
        assert (found.exact, found.value) == (
            True,
            pytest.approx(strategy.exploitability, abs=1e-5),
        )
        namesake = prial.define(ONE_CARD.replace('"bet"', '"bet", "bet"'))
        view = after(prial.new_game(namesake, players=2, chips=10))
        with pytest.raises(PrialError, match="not another game of that name"):
            strategy.probabilities(view)
        with pytest.raises(PrialError, match="and not this"):
            found.response.act(view)


def test_a_simplified_strategy_for_a_house_recipe_is_saved_as_such(tmp_path):
    fields = {"format": 1, "name": "Four", "hands": "999", "steps": ["down 4", "discard 1", "vie"]}
    strategy = prial.solve(prial.define(fields), chips=4, seconds=0)
    strategy.save(tmp_path / "four.strategy")
    copy = Strategy.load(tmp_path / "four.strategy")
    assert (copy.exact, copy.to_dict(), copy.chart()) == (
        False,
        strategy.to_dict(),
        strategy.chart(),
    )


def test_the_commands_take_a_recipes_file(prial_command, tmp_path):
    (tmp_path / "one.toml").write_text(ONE_CARD)
    solved = json.loads(prial_command("solve", "one.toml", "--out", "k", "--json").out)
    assert "Eldest at the start" in prial_command("chart", "k").out
    found = json.loads(prial_command("exploit", "one.toml", "--bot", "k", "--json").out)
    assert found["exploitability"] == pytest.approx(solved["exploitability"], abs=1e-5)


def altered(path, header=None, **members):
    with zipfile.ZipFile(BRAG) as old, zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as new:
        contents = {name: old.read(name) for name in old.namelist()}
        contents["strategy.json"] = json.dumps(
            json.loads(contents["strategy.json"]) | (header or {})
        )
        contents |= {name.replace("_", "."): data for name, data in members.items()}
        for name, data in contents.items():
            if data is not None:
                new.writestr(name, data)
    return path


def position(*leads_to):
    actions = [f"bet {at + 1}" for at in range(len(leads_to))]
    return {"seat": 0, "blind": [False, False], "actions": actions, "leads_to": leads_to}


@pytest.mark.parametrize(
    ("header", "members", "message"),
    [
        ({"format": 4}, {}, "format 4.*Upgrade"),
        ({"format": 3}, {}, "lacks 'recipe'"),
        ({"format": 3, "recipe": "guts"}, {}, "damaged"),
        ({"format": 3, "recipe": {"format": 1}}, {}, "damaged.*name"),
        ({"format": 2}, {}, "lacks 'edges'"),
        ({"rules": 9}, {}, "newer rules.*Upgrade"),
        ({"game": "snap"}, {}, "Unknown game"),
        ({"game": "guts", "options": {}}, {}, "not those of Guts"),
        ({"value": float("inf")}, {}, "damaged"),
        ({"value": 10**400}, {}, "damaged"),
        ({"chips": 5}, {}, "damaged"),
        ({"columns": 3}, {}, "names a column that it lacks"),
        ({"weight_bytes": 3}, {}, "1, 2 or 4"),
        ({"positions": [position(0)]}, {}, "position that an action leads to"),
        ({"positions": [position()]}, {}, "lead nowhere"),
        ({"positions": [position([1, 1, 1])] + [position(n, n) for n in range(99)]}, {}, "large"),
        ({"positions": [position([1, 1, 1])] + [position(n, n) for n in range(27)]}, {}, "large"),
        ({}, {"seen_bin": b"short"}, "should hold"),
        ({}, {"seen_bin": bytes(5_000_000)}, "seen.bin is too large"),
        ({}, {"blind_bin": None}, "lacks 'blind.bin'"),
        ({}, {"strategy_json": "[" * 100_000}, "damaged"),
        ({}, {"strategy_json": "{}"}, "lacks 'format'"),
        ({}, {"strategy_json": None}, "not a strategy"),
    ],
)
def test_damaged_files(tmp_path, header, members, message):
    with pytest.raises(PrialError, match=f"Cannot read .*bad: .*{message}"):
        Strategy.load(altered(tmp_path / "bad", header, **members))


def test_any_flipped_or_missing_byte_is_refused_or_harmless(tmp_path):
    data, rng, whole = GUTS.read_bytes(), random.Random(1), Strategy.load(GUTS).chart()
    for _ in range(400):
        at = rng.randrange(len(data))
        rest = bytes([data[at] ^ 1 << rng.randrange(8)]) + data[at + 1 :]
        (tmp_path / "bad").write_bytes(data[:at] + rest * (rng.random() < 0.9))
        try:
            loaded = Strategy.load("bad")
        except PrialError:
            continue
        assert loaded.chart() == whole


def test_what_is_no_strategy_file(tmp_path, kuhn):
    (tmp_path / "pickled").write_bytes(pickle.dumps(kuhn))
    for path in "pickled", "missing", tmp_path, "nul\0", 7:
        with pytest.raises(PrialError, match=r"Cannot read|named by text"):
            Strategy.load(path)


# Charts and commands


def test_a_chart_says_what_to_do(kuhn):
    lines = kuhn.chart("Bet 1").splitlines()
    assert lines[0] == "Dealer after eldest bet 1:"
    assert [line.split()[::2][:2] for line in lines[2:]] == [
        ["queen", "call"],
        ["king", "fold"],
        ["ace", "fold"],
    ]
    assert kuhn.chart("check bet 1") == kuhn.chart("check, bet 1")
    for line, message in ("bet 2", "there is check or bet 1"), ("check, check", "ends the game"):
        with pytest.raises(PrialError, match=message):
            kuhn.chart(line)


@pytest.mark.extra
def test_a_plot_has_a_panel_for_each_decision():
    figure = Strategy.load(BRAG).plot("", "look")
    titles = [axes.get_title("left") for axes in figure.axes]
    assert titles == ["Eldest, blind, at the start", "Eldest after eldest look"]


@pytest.mark.extra
def test_solve_then_chart_then_match(prial_command, tmp_path):
    solved = prial_command("solve", "indian-poker", *KUHN_FLAGS, "--out", "k", "--json")
    facts = json.loads(solved.out)
    assert facts["value"] == pytest.approx(-1 / 18, abs=0.001)
    assert 0 <= facts["exploitability"] <= 0.001
    charted = prial_command("chart", "k", "--after", "bet 1", "--json", "--plot", "k.svg")
    (chart,) = json.loads(charted.out)["charts"]
    assert chart["hands"][0]["probabilities"] == pytest.approx([0, 1], abs=0.01)
    assert "Dealer after eldest bet 1" in (tmp_path / "k.svg").read_text()
    flags = "--bot", "k,easy", "--deals", 4, "--workers", 1, "--json"
    played = json.loads(prial_command("match", "indian-poker", *flags).out)
    assert played["options"].items() >= KUHN.items()


def test_play_against_a_strategy_and_resume(prial_command, monkeypatch):
    asked, mix = [], prial._solver.solution.Solution.mix
    monkeypatch.setattr(
        "prial._solver.solution.Solution.mix", lambda *it: asked.append(1) or mix(*it)
    )
    first = prial_command("play", "--bots", BRAG, "--seed", 1, typing=["bet 1", "q"])
    assert "A joker is added" in first.words
    assert (first.status, first.err, bool(asked)) == (0, "", True)
    asked.clear()
    again = prial_command("resume", typing=["f", "", "f", "q"])
    assert "The strategy is for stacks of 5 and 5" in again.words
    assert asked


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["solve"], "Name a game"),
        (["solve", "guts", "--chips", "lots"], "--chips is a whole number"),
        (["solve", "guts", "--within", "-1"], "within must be"),
        (["solve", "guts", "--out", "no/folder"], "Cannot write"),
        (["solve", "guts", "--plot", "a.txt"], "must end in"),
        (["chart", GUTS, "--after", "in"], "decides at once"),
        (["play", "guts", "--bots", BRAG], "for Three-card Brag, not Guts"),
        (["play", "--bots", BRAG, "--players", 3], "for 2 players"),
        (["play", "--bots", "gone.strategy"], "no such file"),
        (["match", "brag", "--bot", BRAG, "-o", "limit=3"], "for limit=2, not limit=3"),
    ],
)
def test_bad_commands(prial_command, arguments, message):
    result = prial_command(*arguments)
    assert (result.status, result.out) == (2, "")
    assert message in result.err


@pytest.mark.extra
def test_the_table_goes_into_pandas_and_agrees_with_play():
    import pandas as pd

    options = {"ranks": 3, "suits": 1, "limit": 1, "max_raises": 0}
    strategy = prial.solve("indian-poker", **options)
    table = pd.DataFrame(strategy.table("check"))
    assert table.groupby("hand").probability.sum().tolist() == pytest.approx([1] * 3)
    game = prial.new_game("indian-poker", players=2, packs=["As Ks"], **options)
    game.apply(0, "check")
    ace = table[table.strength == table.strength.max()]
    mix = {str(action): it for action, it in strategy.probabilities(game.view(1)).items()}
    assert dict(zip(ace.action, ace.probability, strict=True)) == pytest.approx(mix, abs=1e-6)
