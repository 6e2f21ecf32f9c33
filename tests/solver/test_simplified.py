"""Strategies for Brag that is too large to solve exactly."""

import json
import statistics
import sys
import zipfile

import numpy as np
import pytest
from helpers import ROOT

import prial
from prial import Action, PrialError, Strategy
from prial._engine.rules import rules_for
from prial._solver.cfr.layers import Layers
from prial._solver.cfr.measuring import Policy, best_reply, exploitability
from prial._solver.cfr.showdowns import Independent
from prial._solver.cfr.sweeps import Sweeper, Table
from prial._solver.settling import SettlingLearner
from prial._solver.solvable import vying_step
from prial._solver.tree.nodes import End, Position, Tree
from prial._solver.vying.turns import Turns

STORED = ROOT / "tests" / "stored" / "brag-2.strategy"
SMALL = {"chips": 8, "limit": 4, "memory": 0.05}  # which is too little for the exact game


@pytest.fixture(scope="module")
def brag():
    return prial.solve("brag", **SMALL)


def view_after(strategy, pack, *actions):
    game = prial.new_game(
        strategy.game, players=2, chips=strategy.chips, packs=[pack], **strategy.options
    )
    for action in actions:
        game.apply(game.to_act[0], action)
    return game.view(game.to_act[0])


def test_it_is_as_sound_as_it_says(brag):
    """By the exact solver's best response, on the tree and weights that are saved."""
    solution = brag._solution
    sweeper = Sweeper(Layers(solution.tree), Independent(np.diff(solution.model.edges)))
    assert (brag.exact, brag.stopped, brag.to_dict()["exact"]) == (False, None, False)
    assert 0 < brag.exploitability <= 0.005
    assert exploitability(sweeper, Policy(solution.weights)) == pytest.approx(
        brag.exploitability, abs=1e-4
    )


def test_a_line_that_stops_at_a_look_is_paid_out():
    look = Position(0, (True, True), ("look",), (End(4, -2, -2),))
    sweeper = Sweeper(Layers(Tree([look])), Independent(np.full(4, 0.25)))
    policy = Policy(Table(np.ones((0, 4)), np.ones((1, 1))))
    assert [best_reply(sweeper, policy, seat) for seat in (0, 1)] == pytest.approx([1, -1])


def test_its_value_is_near_the_exact_games(monkeypatch):
    monkeypatch.setattr("prial._solver.solving.decisive_step", lambda rules: None)
    strategy = prial.solve("brag", chips=5, limit=2, blind=False, within=0.001)
    assert not strategy.exact
    assert strategy.exploitability <= 0.001
    assert strategy.value == pytest.approx(-0.198, abs=0.01)


@pytest.mark.slow
def test_without_numba_the_answer_is_the_same(brag, monkeypatch):
    monkeypatch.setattr("prial._solver.settling._ROUGH_ITERATIONS", 100)
    monkeypatch.setitem(sys.modules, "prial._solver.vying.compiled", None)
    assert prial.solve("brag", **SMALL).value == pytest.approx(brag.value, abs=0.005)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "settings"),
    [
        ("five-card-brag", {"chips": [7, 5]}),
        ("teen-patti", {"chips": 14, "memory": 0.05}),
        ("best-of-four", {"chips": 9, "wild": "Jc", "max_blind": 1, "pot_limit": 8}),
    ],
)
def test_it_wins_on_the_referee_what_it_says(game, settings):
    strategy, won = prial.solve(game, **settings), []
    bot = strategy.bot(1)
    for seed in range(400):
        playing = prial.new_game(
            game, players=2, chips=strategy.chips, seed=seed, **strategy.options
        )
        while not playing.is_over:
            playing.apply(playing.to_act[0], bot.act(playing.view(playing.to_act[0])))
        won.append(playing.stacks[0] - strategy.chips[0])
    assert not strategy.exact
    noise = 3 * statistics.stdev(won) / len(won) ** 0.5
    assert statistics.mean(won) == pytest.approx(strategy.value, abs=noise)


def test_five_card_brag_is_played_by_the_best_three_of_five():
    """An ace high is a fair hand of three cards, and a poor one of five."""
    strategy = prial.solve("five-card-brag", chips=6, blind=False)
    game = prial.new_game(
        "five-card-brag", players=2, chips=6, blind=False, packs=["2c As Kd 9d 7h 7c 4s 4d 3h 2h"]
    )
    bot = strategy.bot(1)
    while game.legal_actions(game.to_act[0]).step == "discard":
        game.apply(game.to_act[0], bot.act(game.view(game.to_act[0])))
    game.apply(0, "bet 1")
    assert str(prial.rank(game.view(1).hand, "five-card-brag")).startswith("high card (A")
    assert strategy.probabilities(game.view(1))[Action("fold")] > 0.5


def test_a_size_that_it_lacks_is_answered_as_hard_would(brag):
    on, off = (
        view_after(brag, "As 2c Ad 7d Ah 9h", "look", it, "look") for it in ("bet 1", "bet 3")
    )
    assert [*brag.probabilities(on)] == [*on.legal_actions]
    assert brag.probabilities(on)[Action("fold")] > 0.5
    played = {action: chance for action, chance in brag.probabilities(off).items() if chance}
    assert played == {it: p for it, p in prial.bot("hard").probabilities(off).items() if p}
    assert brag.bot(1).act(off) in played


def test_a_tree_that_outgrows_its_room_makes_the_players_look():
    strategy = prial.solve("brag", chips=16, limit=4, memory=0.02, within=0.1)
    most = strategy._solution.model.looks_after
    assert f"who has bet {most} chips blind must look" in " ".join(strategy._simplifications())
    assert strategy.chart(", ".join(["bet 1"] * 2 * most)).endswith(": look")


def test_the_tree_stops_changing_once_it_is_fine_enough(monkeypatch):
    monkeypatch.setattr("prial._solver.settling._ROUGH_ITERATIONS", 30)
    turns = Turns(vying_step(rules_for("brag", {"limit": 4})), 1, (12, 12))
    learner, trees = SettlingLearner(turns, 0.01), []
    for _ in range(400):
        learner.iterate()
        trees.append(learner.tree)
    assert trees[0] is not trees[-100] is trees[-1]
    assert 0 < learner.likeliest_cut() <= 0.01


@pytest.mark.parametrize("stop", ["interrupt", "time"])
def test_stopping_keeps_what_there_is(stop):
    def progress(iterations, exploitability):
        if iterations == 5:
            raise KeyboardInterrupt

    strategy = prial.solve(
        "brag", progress=progress, seconds=0 if stop == "time" else None, **SMALL
    )
    assert (strategy.stopped, strategy.exact) == (stop, False)
    assert strategy.exploitability > 0.005


# Files, charts and commands


def test_saving_loses_nothing(brag):
    brag.save("a.strategy")
    copy, view = Strategy.load("a.strategy"), view_after(brag, "Ks 2c Td 7d 4h 9h", "look")
    assert (copy.to_dict(), copy.chart()) == (brag.to_dict(), brag.chart())
    assert copy.probabilities(view) == brag.probabilities(view)


def test_the_stored_strategy_opens():
    strategy = Strategy.load(STORED)
    assert (strategy.game, strategy.chips, strategy.exact) == ("three-card-brag", (8, 8), False)
    for pack, folds in ("As 2c Ad 7d Ah 4h", 1), ("2c As 7d Ad 4h Ah", 0):
        view = view_after(strategy, pack, "bet 1", "look")
        assert strategy.probabilities(view)[Action("fold")] == pytest.approx(folds, abs=0.2)


def altered(**changes):
    with zipfile.ZipFile(STORED) as old, zipfile.ZipFile("altered", "w") as new:
        for name in old.namelist():
            data = old.read(name)
            new.writestr(name, json.dumps(json.loads(data) | changes) if "json" in name else data)
    return "altered"


def test_a_file_is_played_by_its_own_edges():
    strategy = Strategy.load(
        altered(edges=[*np.linspace(0, 1e-6, 64), 1])
    )  # all hands are the best
    view = view_after(strategy, "As 2c Ad 7d Ah 4h", "bet 1", "look")
    assert strategy.probabilities(view)[Action("fold")] == 0


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"edges": [0, 1]}, "65 numbers that rise from 0 to 1"),
        ({"edges": [0] * 64 + [1]}, "65 numbers that rise"),
        ({"edges": [0] + [float("nan")] * 63 + [1]}, "65 numbers that rise"),
        ({"edges": None}, "damaged"),
        ({"looks_after": 0}, "looks_after"),
        ({"likeliest_cut": 2}, "likeliest_cut must be a chance"),
        ({"game": "indian-poker", "options": {}}, "not those of Indian Poker"),
        ({"format": 1}, "lacks 'hands.bin'"),
    ],
)
def test_damaged_files(changes, message):
    with pytest.raises(PrialError, match=f"Cannot read .*{message}"):
        Strategy.load(altered(**changes))


@pytest.mark.extra
def test_solve_then_chart_then_match(prial_command, tmp_path):
    solved = prial_command("solve", "five-card-brag", "--chips", 5, "--out", "five")
    for words in "within the simplified game", "best three cards", "64 bands", "least or the most":
        assert words in solved.words
    flags = "--after", "bet 1", "--json", "--plot", "five.svg"
    facts = json.loads(prial_command("chart", "five", *flags).out)
    assert facts["exact"] is False
    assert sum(it["range"] for it in facts["charts"][0]["hands"]) == pytest.approx(1)
    assert "Dealer after eldest bet 1" in (tmp_path / "five.svg").read_text()
    flags = "--bot", "five,easy", "--deals", 4, "--workers", 1, "--json"
    assert json.loads(prial_command("match", "five-card-brag", *flags).out)["chips"] == 5
