"""Trains a player of three-card Brag against `easy`, and then measures it.

In a clone: python -m pip install ".[gymnasium]" sb3-contrib && python examples/train_brag.py
"""

from itertools import combinations

import numpy as np
import torch
from gymnasium.spaces import Box
from gymnasium.wrappers import TransformObservation, TransformReward
from sb3_contrib import MaskablePPO
from stable_baselines3.common.vec_env import DummyVecEnv

import prial
from prial.research.gymnasium import env

GAME, STEPS = "three-card-brag", 300_000
table, hands = env(GAME, ["easy"]), [*combinations(range(52), 3)]
ranks = prial.rank_many(hands, GAME)
strengths = dict(zip(hands, np.sort(ranks).searchsorted(ranks) / len(hands), strict=True))


def features(observation):
    """A few small numbers are much quicker to learn from than cards and chips."""
    seen = table.pieces(observation)
    strength = strengths.get(tuple(seen["cards"][0].nonzero()[0]), 0.5)
    betting = [seen[it].ravel() for it in ("blind", "dealer", "paid", "stake", "decisions")]
    hand = [4 * strength - 2, -np.log(1 - strength)]
    return np.concatenate([hand, *map(np.log1p, betting)], dtype=np.float32)


def learners_table():
    small = TransformObservation(env(GAME, ["easy"]), features, Box(-10, 10, (10,)))
    return TransformReward(small, lambda chips: chips / 10)


@torch.no_grad()
def ppo(seen):
    inputs, _ = model.policy.obs_to_tensor(features(seen["observation"]))
    return model.policy.get_distribution(inputs, seen["action_mask"] > 0).distribution.probs


torch.set_num_threads(1)
tuning = {"n_steps": 64, "batch_size": 256, "n_epochs": 4, "gamma": 1, "ent_coef": 0.05}
model = MaskablePPO("MlpPolicy", DummyVecEnv([learners_table] * 32), 1e-3, seed=0, **tuning)
model.learn(STEPS)

agent = table.as_bot(ppo)
result = prial.match(GAME, [agent, "easy"], deals=5000, seed=1)
print(f"It wins {result.means['ppo']:+.2f} ± {result.margins['ppo']:.2f} chips a game from easy.")
found = prial.exploitability(agent, GAME)
print(f"A best response wins at least {found.value:.2f} ± {found.error:.2f} from it.")
