"""Trains a player of three-card Brag against `easy`, and then measures it.

In a clone: python -m pip install ".[gymnasium]" sb3-contrib && python examples/train_brag.py
"""

import numpy as np
import torch
from gymnasium.wrappers import TransformObservation, TransformReward
from sb3_contrib import MaskablePPO
from stable_baselines3.common.vec_env import DummyVecEnv

import prial
from prial.research.gymnasium import env

GAME, STEPS = "three-card-brag", 400_000


def scaled_table():
    """Chips come unscaled, and a network learns best from small numbers."""
    table = env(GAME, opponents=["easy"])
    table = TransformObservation(table, np.log1p, table.observation_space)
    return TransformReward(table, lambda chips: chips / 10)


torch.set_num_threads(1)
model = MaskablePPO(
    "MlpPolicy",
    DummyVecEnv([scaled_table] * 32),
    n_steps=128,
    batch_size=512,
    n_epochs=4,
    learning_rate=lambda left: 2e-3 * left,
    gamma=1,
    ent_coef=0.01,
    seed=0,
).learn(STEPS)


@torch.no_grad()
def ppo(seen):
    observation, _ = model.policy.obs_to_tensor(np.log1p(seen["observation"]))
    chances = model.policy.get_distribution(observation, seen["action_mask"].astype(bool))
    return chances.distribution.probs.numpy()


agent = env(GAME, opponents=["easy"]).as_bot(ppo)
result = prial.match(GAME, [agent, "easy"], deals=5000, seed=1)
print(f"It wins {result.means['ppo']:+.2f} ± {result.margins['ppo']:.2f} chips a game from easy.")
found = prial.exploitability(agent, GAME)
print(f"A best response wins at least {found.value:.2f} ± {found.error:.2f} from it.")
