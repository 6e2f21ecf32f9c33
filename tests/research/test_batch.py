"""A batch says the rules again, so it is held against the PettingZoo environment, step for step.

PRIAL_BATCH_STEPS=340000, which is for each of the three games, makes that over a million steps.
"""

import copy
import os
import pickle
from collections import Counter
from random import Random

import numpy as np
import pytest
from helpers import dealt

import prial
from prial.research.batch import Batch
from prial.research.pettingzoo import env

STEPS = int(os.environ.get("PRIAL_BATCH_STEPS", 8000))
# Few ranks and many wild cards make ties common.
RANKINGS = [
    {},
    {"wild": "ak47", "wild_rule": "tiebreak", "ace_low_run": "bottom"},
    {"wild": "joker,2,3,4,5,6,7,8,9,Jc", "wild_rule": "tiebreak", "top_prial": "K"},
]


def random_settings(game, rng):
    ante, least = rng.choice([1, 1, 2, 3]), rng.choice([1, 1, 2, 5])
    limits = {"min_bet": least, "limit": rng.choice([0, least, least + 1, 10])}
    if game == "indian-poker":
        options = limits | {"max_raises": rng.randint(0, 5)}
        options |= rng.choice([{}, {"ranks": 3}, {"ranks": 6, "suits": 2}])
    elif game == "teen-patti":
        options = {"cap": rng.choice([1, 3, 8, 128]), "max_blind": rng.choice([0, 0, 1, 3])}
        options |= {"pot_limit": rng.choice([0, 0, 4, 25, 60])}
        options |= rng.choice([*RANKINGS, {"muflis": True}])
    else:
        ante *= rng.random() < 0.8
        options = limits | {"blind": rng.random() < 0.7, "blind_sees_blind": rng.random() < 0.5}
        options |= rng.choice(RANKINGS)
    players = rng.choice([2, 2, 3, 3, 4, 5, rng.choice(prial.GAMES[game].players)])
    spare = rng.choice([1, 4, 12, 40, 150])
    chips = [max(ante, 1) + rng.randint(0, spare) for _ in range(players)]
    return {"players": players, "chips": chips, "ante": ante, **options}


def a_legal_id(names, mask, rng):
    """A verb first, and seldom a fold or a large bet, so that games reach their later stages."""
    by_verb = {}
    for step in mask.nonzero()[0]:
        by_verb.setdefault(names[step].split()[0], []).append(step)
    weights = [{"fold": 0.3, "bet": 3}.get(verb, 1) for verb in by_verb]
    steps = rng.choices([*by_verb.values()], weights)[0]
    return rng.choice([steps[0], rng.choice(steps)])


def deal_alike(environment, batch, row):
    cards = len(environment.pieces(batch.observation[row])["face_up"])
    environment.reset(options={"packs": [batch._games["pack"][row, :cards].tolist()]})


@pytest.mark.parametrize("game", ["three-card-brag", "teen-patti", "indian-poker"])
def test_it_agrees_with_pettingzoo(game):
    rng, taken, size, rounds = Random(game), Counter(), 2, 80
    for seed in range(STEPS // (size * rounds)):
        settings = random_settings(game, rng)
        batch = Batch(game, size, seed=seed, **settings)
        others = [env(game, **settings) for _ in range(size)]
        for row, other in enumerate(others):
            deal_alike(other, batch, row)
        for _ in range(rounds):
            steps = [a_legal_id(batch.action_names, it, rng) for it in batch.action_mask]
            for row, other in enumerate(others):
                seen = other.last()[0]
                assert other.agent_selection == f"player_{batch.player[row]}", settings
                assert batch.observation[row].tobytes() == seen["observation"].tobytes(), settings
                assert batch.action_mask[row].tobytes() == seen["action_mask"].tobytes(), settings
                other.step(steps[row])
                taken[other.action_names[steps[row]].split()[0]] += 1
            batch.step(steps)
            for row, other in enumerate(others):
                assert batch.rewards[row].tolist() == [*other.rewards.values()], settings
                assert batch.done[row] == other.terminations["player_0"], settings
                if batch.done[row]:
                    deal_alike(other, batch, row)
    verbs = {name.split()[0] for name in batch.action_names}
    assert {*taken} == verbs - ({"done"} if game != "indian-poker" else set())


def test_just_the_ids_in_the_mask_are_taken():
    rng = Random(0)
    for game in "three-card-brag", "teen-patti", "indian-poker":
        batch = Batch(game, 1, players=3, chips=[9, 14, 6], seed=1)
        for _ in range(25):
            for step in range(-1, len(batch.action_names) + 1):
                if step not in batch.action_mask[0].nonzero()[0]:
                    with pytest.raises(prial.IllegalAction, match="In game 0"):
                        batch.step([step])
            batch.step([a_legal_id(batch.action_names, batch.action_mask[0], rng)])


def test_packs_fix_the_first_games():
    batch = Batch("brag", 2, blind=False)
    batch.reset([dealt("AsKsQs", "7c7d2h"), "2c As 3d Ad 9h"])
    for action in "bet 1", "see":
        batch.step([batch.action_names.index(action)] * 2)
    assert (batch.rewards.tolist(), batch.done.tolist()) == ([[3, -3], [-2, 2]], [True, True])
    batch.reset(np.array([range(52), range(51, -1, -1)]))
    assert batch.pieces(batch.observation)["cards"][1, 0].nonzero()[0].tolist() == [47, 49, 51]


def test_deals_are_even_and_a_seed_repeats_them():
    batch, counts = Batch("brag", 2000, blind=False, seed=1), np.zeros(52)
    twins = [
        Batch("brag", 2000, blind=False, seed=1),
        pickle.loads(pickle.dumps(batch)),
        copy.deepcopy(batch),
    ]
    for _ in range(10):
        for it in batch, *twins:
            it.step(np.full(2000, batch.action_names.index("fold"), np.int32))
        counts += batch.pieces(batch.observation)["cards"][:, 0].sum(axis=0)
    assert ((counts - counts.mean()) ** 2 / counts.mean()).sum() < 88  # 51 degrees, p = 0.001
    assert all((it.observation == batch.observation).all() for it in twins)
    assert (Batch("indian-poker", 99).observation != Batch("indian-poker", 99).observation).any()


def test_a_bad_step_changes_nothing_and_arrays_are_the_callers_own():
    batch, twin = Batch("brag", 3, seed=1), Batch("brag", 3, seed=1)
    batch.action_mask[:] = batch.observation[:] = 1
    for ids, words in (
        ([3, 3, 1], r"In game 2 of the batch: Action 1 \(cover\) is not legal now. Allowed: 2 "),
        ([3, 3], r"each of 3 games, not an array of shape \(2,\)"),
        ([3.0] * 3, "type float64"),
        ([3, [3], 3], "an array of ids"),
    ):
        with pytest.raises(prial.IllegalAction, match=words):
            batch.step(ids)
    kept = batch.observation[1:]
    for step in 5, 5, 2, 3:
        batch.step([step] * 3), twin.step([step] * 3)
        np.testing.assert_equal(batch.observation, twin.observation)
    assert kept.all()


def test_what_it_lacks_is_refused_by_name():
    for call, words in (
        (lambda: Batch("guts", 2), "not guts"),
        (lambda: Batch("muflis", 2), "not muflis"),
        (lambda: Batch("brag", 2, shuffle="prial"), "lacks the option shuffle=prial"),
        (lambda: Batch("teen-patti", 2, wild="3,lowest"), "lacks the option wild=3,lowest"),
        (lambda: Batch("brag", 2, limt=3), "Did you mean limit"),
        (lambda: Batch("brag", 0), "size of a batch"),
        (lambda: Batch("brag", 10**9), "size of a batch"),
        (lambda: Batch("brag", 2, players=18), "2 to 17"),
        (lambda: Batch("brag", 2).reset(["As"]), "each of 2 games, not 1"),
        (lambda: Batch("brag", 1).reset(["As As"]), "given twice"),
    ):
        with pytest.raises(prial.PrialError, match=words):
            call()
