"""Brag's betting at a table of any size: the model, its training, and play and advice from it."""

import os
import subprocess
import sys
from random import Random

import numpy as np
import pytest
from helpers import dealt, play

import prial
from prial import Action
from prial._engine.rules import rules_for
from prial._solver.selfplay import dealing
from prial._solver.selfplay.descent import Descent, new_network
from prial._solver.selfplay.following import decision_at
from prial._solver.selfplay.handing import handed_over
from prial._solver.selfplay.networks import layers_of
from prial._solver.selfplay.reading import BETTING, believe, is_last, takings
from prial._solver.selfplay.three.turns import Turns
from prial._solver.vying.bands import BANDS, SHARES

GAMES = "three-card-brag", "five-card-brag", "teen-patti"
HARD = prial.bot("hard", 1)
KINGS = dealt("2c5d9h", "3c6d9s", "KsKd4h", "7c8dJh")


def any_table(game_id, rng):
    options = {"ante": rng.choice([1, 1, 2, 5]), "wild": rng.choice(["none", "joker", "ak47"])}
    if game_id != "teen-patti":
        options |= {"limit": rng.choice([0, 2, 7, 10, 30]), "blind": rng.random() < 0.6}
        options["blind_sees_blind"] = rng.random() < 0.3
    players = rng.randint(3, 7)
    chips = [rng.choice([5, 12, 30, 100, 10**9]) for _ in range(players)]
    seed, dealer = rng.getrandbits(32), rng.randrange(players)
    return prial.new_game(
        game_id, players=players, chips=chips, seed=seed, dealer=dealer, **options
    )


def turn(game):
    return game.view(game.to_act[0])


def as_a_record(deal):
    record = dealing.blank_deals(1, deal.players)[0]
    for name, value in vars(deal).items():
        record[name] = value
    return record


@pytest.mark.parametrize("game_id", GAMES)
def test_the_models_turns_are_the_referees(game_id):
    rng, verbs = Random(game_id), set()
    for _ in range(40):
        game, model = any_table(game_id, rng), None
        while not game.is_over:
            view = turn(game)
            if "discard" in view.legal_actions.verbs:
                game.apply(view.seat, game.random_action(view.seat, rng))
                continue
            met = decision_at(view)
            model = model or as_a_record(met.deal)
            for name in "seat", "asked", "opened", "pot", "price", "stacks", "blind", "claims":
                assert np.array_equal(model[name], getattr(met.deal, name)), name
            assert np.array_equal(dealing.costs_of(model), met.costs)
            slot, action = rng.choice([*met.actions.items()])
            ends = is_last(model, slot)
            game.apply(view.seat, action)
            assert game.is_over == ends
            dealing.play(
                model, slot, met.costs[slot], game.view(0).players[view.seat].status == "playing"
            )
            verbs.add(action.verb)
    assert verbs >= {"look", "fold", "bet", "cover", "accept" if game_id == "teen-patti" else "see"}


def test_a_coverer_can_take_only_the_kitty_that_was_covered():
    deal = dealing.blank_deals(1, 3)[0]
    deal.players, deal.pot, deal.claims = 3, 30, [12, BETTING, BETTING]
    for seat, band in enumerate([40, 30, 20]):
        believe(deal, seat, np.eye(BANDS)[band])
    assert takings(deal, 0)[[10, 25, 35]] == pytest.approx([0, 0, 12], abs=1e-4)
    assert takings(deal, 1)[[10, 25, 45]] == pytest.approx([0, 18, 30], abs=1e-4)


@pytest.mark.parametrize("game_id", GAMES)
def test_its_chances_are_legal_and_go_by_the_view_alone(game_id):
    rng = Random(game_id)
    for _ in range(12):
        game = any_table(game_id, rng)
        while not game.is_over:
            view = turn(game)
            if "discard" not in view.legal_actions.verbs:
                mix = HARD.probabilities(view)
                assert sum(mix.values()) == pytest.approx(1)
                assert all(action in view.legal_actions for action in mix)
                assert prial.bot("hard").probabilities(prial.View.from_dict(view.to_dict())) == mix
                assert np.isfinite([it.worth for it in prial.advise(view).choices]).all()
            game.apply(view.seat, game.random_action(view.seat, rng))


def test_it_plays_alike_whoever_deals():
    def mix(dealer):
        game = prial.new_game("brag", players=4, chips=100, packs=[KINGS], dealer=dealer)
        return HARD.probabilities(turn(play(game, "look", "bet 2", "bet 1", "look")))

    assert mix(0) == mix(3)


@pytest.mark.parametrize("bet", [1, 2])
def test_a_pair_of_kings_is_worth_less_than_the_kitty(bet):
    game = prial.new_game("brag", players=4, packs=[KINGS])
    view = turn(play(game, *["look", f"bet {bet}"] * 2, "look"))
    advice = prial.advise(view)
    assert advice.choices[0].action == Action("bet", bet)
    assert 0 < advice.choices[0].worth < view.pot
    assert dict(advice.solution) == HARD.probabilities(view)
    assert "learnt by self-play" in advice.assumption


def test_a_choice_that_the_solution_sometimes_makes_is_no_mistake():
    rng, mixed = Random(1), 0
    while mixed < 10:
        game = prial.new_game("brag", players=4, seed=rng.getrandbits(32))
        while not game.is_over:
            view = turn(game)
            mix = [it for it, chance in HARD.probabilities(view).items() if chance >= 0.02]
            if len(mix) > 1:
                assert all(prial.advise(view, own=it).own.cost == 0 for it in mix)
                mixed += 1
            game.apply(view.seat, rng.choice(mix))


def test_folding_a_prial_is_a_mistake():
    game = prial.new_game(
        "brag", players=3, blind=False, packs=[dealt("2c5d9h", "3s3h3d", "4c6d9s")]
    )
    view = turn(play(game, "bet 1"))
    assert prial.advise(view, own="fold").own.cost > view.pot


def strength(view, seat):
    return decision_at(view).beliefs.sound[seat] @ (SHARES.cumsum() - SHARES / 2)


def test_a_seen_bet_says_something_and_a_blind_one_nothing():
    view = turn(play(prial.new_game("brag", players=4, seed=1), "bet 3", "look", "bet 6"))
    assert strength(view, 0) == pytest.approx(0.5)
    assert strength(view, 1) > 0.6
    assert sum("A typical hand" in words for _, words in prial.advise(view).reads) == 1


def test_the_winner_of_a_sideshow_is_taken_to_be_stronger():
    game = prial.new_game("teen-patti", players=4, packs=[KINGS])
    asked = turn(play(game, *["look", "bet 2"] * 3, "look", "sideshow"))
    after = turn(play(game, "accept"))
    met = decision_at(asked)
    accepting = met.after(Action("accept")).sound[2] @ (SHARES.cumsum() - SHARES / 2)
    assert strength(after, 2) > accepting + 0.005


def test_it_does_not_fold_a_flush_to_two_who_always_bet_the_limit():
    game = prial.new_game("brag", players=3, packs=[dealt("AsJs4s", "2c4d7h", "3c5d9h")])
    maniac, stays = prial.bot("maniac"), 1
    while not game.is_over:
        view = turn(game)
        mix = (maniac if view.seat else HARD).probabilities(view)
        stays *= 1 - mix.pop(Action("fold"), 0)
        game.apply(view.seat, max(mix, key=mix.get))
    assert stays > 0.5


def test_three_short_stacks_are_played_from_their_chapter_until_an_odd_bet():
    def is_booked(*actions, chips=20, **options):
        game = prial.new_game("brag", players=3, chips=chips, seed=1, dealer=1, **options)
        return decision_at(turn(play(game, *actions))).is_booked

    assert is_booked("look", "bet 1", "look", wild="deuces")
    assert not is_booked("look", "bet 3", "look")
    assert not is_booked(chips=21)
    assert not is_booked(limit=9)


@pytest.mark.slow
@pytest.mark.extra
def test_the_solver_for_three_comes_to_an_equilibrium():
    pytest.importorskip("numba")
    from prial._solver.selfplay.three.solving import solved

    turns = Turns(rules_for("brag", {}), (4, 4, 4))
    gaps = [solved(turns, iterations)[1] for iterations in (3, 400)]
    assert gaps[0] > 0.1
    assert 0 <= gaps[1] < 0.01


def test_descent_fits_a_function():
    rng = np.random.default_rng(0)
    network, points = new_network(rng, 2, 16, 16, 1), rng.normal(size=(256, 2)).astype("f")
    descent, wanted = Descent(network), np.abs(points[:, :1] - points[:, 1:])
    for _ in range(400):
        passed = layers_of(network, points)
        descent.step(passed, passed[-1] - wanted, 0.005)
    assert np.abs(passed[-1] - wanted).mean() < 0.1 * wanted.mean()


TRAINING = """
import numpy as np
from prial._solver.selfplay.networks import learnt
from prial._solver.selfplay.rollouts import Rollouts
from prial._solver.selfplay.training import Trainer

networks, rollouts = learnt(), Rollouts(24, 40, 1)
for _ in range(40):
    met = rollouts.meet()
    rollouts.play(networks.chances(met.features, met.costs, met.blind), networks)
features, answers, weight = rollouts.lessons()
errors = networks.judged(features) - answers
print(weight @ (errors**2).sum(axis=1) / (weight @ (answers**2).sum(axis=1)))
trained = Trainer(0, deals=2).train(1)
print([np.shape(it) for it in sum(trained, [])] == [np.shape(it) for it in sum(networks, [])])
"""


@pytest.mark.slow
@pytest.mark.extra
def test_the_judge_that_is_shipped_foresees_what_training_finds():
    pytest.importorskip("numba")
    uncompiled = os.environ | {"NUMBA_DISABLE_JIT": "1"}  # which would take a minute
    said = subprocess.check_output([sys.executable, "-c", TRAINING], env=uncompiled, text=True)
    unexplained, is_alike = said.split()
    assert float(unexplained) < 0.4
    assert is_alike == "True"


def test_the_solver_for_two_takes_over_once_the_last_two_have_looked():
    pack = dealt("2c5d9h", "3c6d9s", "KsKd4h")
    game = play(prial.new_game("brag", players=3, packs=[pack]), "look", "bet 1", "look", "fold")
    assert handed_over(turn(game), True) is None
    play(game, "look", "bet 2", "bet 7")
    view = turn(game)
    mine, theirs = handed_over(view, True), handed_over(view, False)
    assert (mine.seat, theirs.seat, sum(mine.turn.paid)) == (0, 1, view.pot)
    assert mine.turns.legal(mine.turn) == view.legal_actions
    assert theirs.reach[0] / SHARES[0] < theirs.reach[-1] / SHARES[-1] / 2
    advice = prial.advise(view, own="fold")
    assert dict(advice.solution) == HARD.probabilities(view)
    assert advice.own.worth == 0
    assert "learnt" not in advice.assumption
