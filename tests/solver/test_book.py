"""What the hard bot and the coach gain from solved games."""

import json
from random import Random

import pytest

import prial
from prial import Action
from prial._engine.rules import rules_for
from prial._solver.book import CHAPTERS, _opened
from prial._solver.cfr.layers import Layers
from prial._solver.cfr.measuring import Policy, exploitability, winnings
from prial._solver.cfr.showdowns import exact_showdowns
from prial._solver.cfr.sweeps import Sweeper, Table
from prial._solver.consulting import mix_for_two
from prial._solver.response.asking import Subject
from prial._solver.restricting import habits_of, restricted_response
from prial._solver.tree.sizing import sized_tree


@pytest.mark.parametrize("chapter", CHAPTERS, ids=lambda it: it.name)
def test_each_chapter_is_for_its_game(chapter):
    solution = _opened(chapter.name)
    assert (solution.rules.values, solution.stacks) == (chapter.rules.values, (chapter.chips,) * 2)
    assert solution.exploitability < 0.02


def test_a_chapter_is_as_sound_as_it_says():
    solution = _opened("indian-poker")
    tree = sized_tree(solution.rules, solution.stacks, 1)
    assert tree.positions == solution.tree.positions, "run `make book`"
    classes = solution.classes
    bands = dict(zip(classes.of_hand.tolist(), solution.columns.tolist(), strict=True))
    policy = Policy(solution.weights, [bands[at] for at in range(len(classes))])
    found = exploitability(Sweeper(Layers(tree), exact_showdowns(classes)), policy)
    assert found == pytest.approx(solution.exploitability, abs=1e-5)


@pytest.mark.parametrize(
    ("settings", "known"),
    [
        ({"chips": 20}, True),
        ({"chips": [900, 15], "dealer": 0, "shuffle": "always"}, True),
        ({"wild": "deuces", "limit": 7}, True),
        ({"players": 3}, False),
    ],
)
def test_the_solver_for_two_knows_only_its_games(settings, known):
    game = prial.new_game("brag", **{"players": 2, "limit": 2} | settings)
    view = game.view(game.to_act[0])
    assert (mix_for_two(view) is not None) == known
    if known:
        assert prial.bot("hard").probabilities(view)[Action("bet", 1)] > 0.9


def test_the_book_makes_hard_less_exploitable(monkeypatch):
    settings = {"chips": 9, "limit": 1, "max_raises": 1, "ranks": 6, "suits": 2}
    after = prial.exploitability("hard", "indian-poker", **settings)
    monkeypatch.setattr("prial._bots.hard.book_mix", lambda view: None)
    assert after.value < prial.exploitability("hard", "indian-poker", **settings).value / 2


def test_hard_plays_indian_poker_from_the_book():
    solution, rng = _opened("indian-poker"), Random(1)
    for seed in range(60):
        game, hard = prial.new_game("indian-poker", players=2, seed=seed), prial.bot("hard", seed)
        while not game.is_over:
            view = game.view(seat := game.to_act[0])
            if seat == seed % 2:
                assert hard.probabilities(view) == solution.mix(view)
            game.apply(seat, hard.act(view) if seat == seed % 2 else game.random_action(seat, rng))


def test_a_restricted_response_trades_safety_for_winnings():
    rules = rules_for("indian-poker", {"ranks": 5, "suits": 1, "limit": 2, "max_raises": 1})
    tree = sized_tree(rules, (9, 9), 1)
    subject = Subject(prial.bot("caller").probabilities, True, rules, (9, 9), Random(0))
    sweeper, habits = (
        Sweeper(Layers(tree), exact_showdowns(subject.classes)),
        habits_of(subject, tree),
    )
    caller, wins, risks = Policy(Table(habits, habits[:0])), [], []
    for trust in 0, 0.3, 1:
        policy = Policy(Table(restricted_response(sweeper, trust * habits, 200), habits[:0]))
        wins.append(sum(winnings(sweeper, seat, policy, caller) for seat in (0, 1)) / 2)
        risks.append(exploitability(sweeper, policy))
    assert wins[0] + 0.02 < wins[1] <= wins[2] + 1e-3
    assert risks[0] < 0.005 < risks[1] < risks[2]
    assert wins[2] == pytest.approx(exploitability(sweeper, caller), abs=1e-3)


def test_the_coach_gives_the_solution(prial_command):
    table = "--players", 2, "-o", "limit=2", "--actions", "bet 1, look"
    assert "answer here is: fold" in prial_command("advise", "7c 4d 2h", *table).words
    pair = json.loads(prial_command("advise", "7c 7d 2h", *table, "--json").out)
    assert pair["solution"]["bet 2"] > 0.99
    guts = prial.new_game("guts", players=2, all_out="redeal", packs=["Jc Jd 7h 6s"])
    solutions = [prial.advise(guts.view(seat)).solution[0][0] for seat in (0, 1)]
    assert solutions == [Action("in"), Action("out")]
    assert prial.advise(prial.new_game("indian-poker", players=3).view(0)).solution == ()
