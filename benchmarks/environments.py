"""Prial's PettingZoo environment for three-card-brag, beside PettingZoo's own Leduc Hold'em.

Run it with `make bench`. Each plays random legal actions through the usual loop, resetting and
observing included. Rounds alternate, and each figure is the median of its rounds in CPU time.
"""

import platform
import statistics
import time
from importlib.metadata import version
from random import Random

import pettingzoo
from pettingzoo.classic.rlcard_envs import leduc_holdem

from prial.research.pettingzoo import env

ROUNDS, SECONDS = 9, 0.6


def episode(environment, rng):
    """Returns the actions taken. The steps that retire agents cost time, but do not count."""
    environment.reset()
    steps = 0
    for _ in environment.agent_iter():
        observation, _, terminated, truncated, _ = environment.last()
        if terminated or truncated:
            environment.step(None)
        else:
            environment.step(rng.choice(observation["action_mask"].nonzero()[0].tolist()))
            steps += 1
    return steps


def steps_a_second(environment, rng):
    steps, start = 0, time.process_time()
    while (spent := time.process_time() - start) < SECONDS:
        steps += sum(episode(environment, rng) for _ in range(10))
    return steps / spent


def main():
    contenders = {
        "PettingZoo Leduc": leduc_holdem.env(),
        "The same, without its wrappers": leduc_holdem.raw_env(),
        "Prial three-card-brag, 2 players": env("three-card-brag", players=2),
        "Prial three-card-brag, 4 players": env("three-card-brag", players=4),
    }
    rounds, rng = {name: [] for name in contenders}, Random(0)
    for environment in contenders.values():
        environment.reset(seed=0)
    for _ in range(ROUNDS):
        for name, environment in contenders.items():
            rounds[name].append(steps_a_second(environment, rng))
    leduc, bare, *_ = rates = [statistics.median(rates) for rates in rounds.values()]
    print(f"Python {platform.python_version()}, PettingZoo {pettingzoo.__version__},", end=" ")
    print(f"RLCard {version('rlcard')}\n")
    print(f"{'':34}{'steps/s':>9}{'/ Leduc':>9}{'/ unwrapped':>13}")
    for name, rate in zip(contenders, rates, strict=True):
        print(f"{name:34}{rate:9,.0f}{rate / leduc:9.1f}{rate / bare:13.1f}")


if __name__ == "__main__":
    main()
