"""Marks, `prial review`, and what the study pages are sent."""

import json
from pathlib import Path

import pytest
from helpers import STORED, dealt, named_in, one_of_each_kind, play

import prial
from prial._bots.easy import strongest_first
from prial._coach.marks import decisions, mark
from prial._coach.questions import Question
from prial._coach.tapping import view_at
from prial._engine.legal import choices_of
from prial._engine.rules import rules_for
from prial._web.study import asking, drills, exploring, reviewing

BRAG = rules_for("brag", {})


def by_hard(game):
    hard = prial.bot("hard", 1)
    while not game.is_over:
        game.apply(game.to_act[0], hard.act(game.view(game.to_act[0])))
    return game


def reviewed(prial_command, *arguments):
    result = prial_command("review", *arguments, "--json")
    assert (result.status, result.err) == (0, "")
    return json.loads(result.out)


def test_a_planted_blunder_is_the_biggest_mistake(prial_command):
    games = [by_hard(prial.new_game("brag", players=4, dealer=at % 4, seed=at)) for at in range(12)]
    pack = dealt("As Ks Qs", "2c 5d 7h", "2d 5h 7c", "2h 5c 7d")
    games[7] = by_hard(play(prial.new_game("brag", players=4, packs=[pack]), "look", "fold"))
    *earlier, last = map(prial.dumps, games)
    Path("evening.toml").write_text(f"{last}\n[_evening]\nearlier = {json.dumps(earlier)}")
    found = reviewed(prial_command, "evening.toml")
    worst, *rest = found["mistakes"]
    assert (worst["game"], worst["action"], worst["chose"]) == (8, 2, "fold")
    assert worst["cost"] > 3 > 10 * sum(it["cost"] for it in rest)
    assert found["won"] == sum(game.stacks[0] - 100 for game in games)
    assert found["decisions"] == sum(prial.dumps(game).count('"p1 ') for game in games)
    assert found["luck"] - found["lost_to_mistakes"] == pytest.approx(found["won"])
    assert "Game 8, Three-card Brag, action 2" in prial_command("review", "evening.toml").words


def test_marks_go_only_by_what_was_known():
    def marks(theirs):
        game = prial.new_game("brag", players=2, packs=[dealt("9s 7d 4h", theirs)])
        play(game, "look", "bet 10", "look", "bet 10", "see")
        return [mark(it.view, it.action) for it in decisions(game, 0)]

    assert marks("As Ah Ad") == marks("5c 3d 2h")
    assert marks("5c 3d 2h")[-1].fault == "pay to see when you are beaten"


@pytest.mark.slow
def test_a_terminal_evening_keeps_its_games_for_review(prial_command):
    typing = ["fold", ""] * 3
    played = prial_command("play", "brag", "--seed", 1, "--games", 2, "--players", 2, typing=typing)
    assert "Standings after 2 games" in played.words
    prial_command("resume", "--games", 1, typing=typing)
    found = reviewed(prial_command)
    assert (found["player"], found["games"]) == ("You", 3)
    assert reviewed(prial_command, "--seat", "P2")["won"] == -found["won"]
    assert "Unknown seat: 'Zed'" in prial_command("review", "--seat", "Zed").err


@pytest.mark.parametrize("name", ["proof-1.toml", "history-1-short.toml", "evening-1.toml"])
def test_each_kind_of_file_is_reviewed(prial_command, name):
    assert reviewed(prial_command, STORED / name)["decisions"] > 0


@pytest.mark.parametrize("game_id", ["crash", "seven-card-brag", "bastard"])
def test_points_sweeps_and_lives_are_counted_in_chips(game_id):
    costs = []
    for seed in range(4):
        view = prial.new_game(game_id, players=4, seed=seed).view(0)
        if view.legal_actions:
            costs.append(mark(view, prial.bot("random", seed).act(view)).cost / view.pot)
    assert 0 < max(costs) < 1


def test_a_long_game_is_marked_in_stints(monkeypatch):
    monkeypatch.setattr(reviewing, "_STINT", -1)
    game = play(prial.new_game("brag", players=2, blind=False, seed=1), *["bet 1"] * 6, "see")
    moves, first = [], 0
    while first is not None:
        found = reviewing.marks(game, 0, first)
        moves, first = [*moves, *(it["move"] for it in found["marks"])], found["next"]
    assert moves == [0, 2, 4, 6]


def test_marks_and_drills_name_no_hidden_card():
    game = prial.new_game("brag", players=3, packs=[dealt("As Ks Qs", "2c 5d 7h", "2d 5h 7c")])
    play(game, "bet 5", "look", "bet 10", "look", "fold", "look", "fold")
    assert named_in(json.dumps(reviewing.marks(game, 0, 0))) == {"As", "Ks", "Qs"}
    drill = drills.drill(BRAG, 4, "vie", seed=1)
    assert len(named_in(json.dumps(drill))) in (0, 3)


@pytest.mark.parametrize(
    ("game_id", "kind"),
    [(game, kind) for game in one_of_each_kind() for kind in drills.drills_of(rules_for(game, {}))],
)
def test_every_drill_is_a_question_that_ask_can_answer(game_id, kind, monkeypatch):
    monkeypatch.setattr(drills, "_TRIES", 1)
    rules = rules_for(game_id, {})
    drill = drills.drill(rules, 3, kind, seed=1)
    view = view_at(question_in(drill, rules))
    assert [it["verb"] for it in drill["prompt"]["choices"]] == [*view.legal_actions.verbs]


def question_in(drill, rules):
    return Question(rules, *[drill["question"][name] for name in Question._fields[1:]])


def test_setting_drills_favour_hands_where_strongest_first_is_wrong():
    rules, wrong = rules_for("crash", {}), 0
    for seed in range(6):
        view = view_at(question_in(drills.drill(rules, 4, "set", seed=seed), rules))
        plain = strongest_first(choices_of(view.legal_actions)[0])
        wrong += not prial.advise(view, own=plain).own.tied
    assert wrong >= 4


@pytest.mark.parametrize(
    ("taps", "fits", "fault"),
    [
        ("p1 look,me As,me As,me Kd", 2, "The card As is elsewhere."),
        ("p1 bet 1,p3 fold,p2 fold", 1, "p3 is out of turn. Only p2 may act now."),
        ("p1 fold,p2 fold,p3 fold", 2, "The deal was over by then."),
        ("p1 bet 1,<b>,p2 fold", 1, "That is neither a card nor an action."),
        ("p1 look,me Jk", 1, "The card Jk is not in this game's pack."),
        ("p9 fold", 0, "The seats are p1 to p3."),
        ("skip", 0, "There is no declaration to pass over."),
        ("p1 look,p1 bet 2", 1, ""),
    ],
)
def test_a_tap_that_cannot_be_is_named_and_the_rest_are_kept(taps, fits, fault):
    spot = asking.spot(Question(BRAG, [100] * 3, 0, taps.split(",")), None)
    assert (len(spot["taps"]), spot["question"]["taps"]) == (fits, taps.split(","))
    assert spot["fault"].startswith(fault)


def test_cards_that_are_tapped_early_wait_for_their_turn():
    spot = asking.spot(Question(BRAG, [100] * 3, 1, ["me As", "p1 fold", "p2 look"]), None)
    assert (spot["question"]["taps"], spot["next"]["left"]) == (["p1 fold", "p2 look", "me As"], 2)


@pytest.mark.parametrize("players", [2, 4])
def test_the_picture_is_what_hard_does(players):
    line = ["bet 1", "look"]
    point = exploring.point(BRAG, players, line)
    cell = next(it for it in point["cells"] if it["name"] == "Prial of aces")
    pack = dealt("2c 5d 7h", "As Ah Ad", *["2d 5h 7c", "2h 5c 7d"][: players - 2])
    view = play(prial.new_game("brag", players=players, packs=[pack]), *line).view(1)
    chances = {str(action): it for action, it in prial.bot("hard").probabilities(view).items()}
    wanted = [chances.get(choice["action"], 0) for choice in point["choices"]]
    assert cell["mix"] == pytest.approx(wanted, abs=0.05)
    assert sum(choice["chance"] for choice in point["choices"]) == pytest.approx(1)
