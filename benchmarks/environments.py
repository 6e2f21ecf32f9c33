"""Prial's PettingZoo environment for three-card-brag, beside PettingZoo's own Leduc Hold'em.

Run it with `make bench`. Each plays random legal actions through PettingZoo's usual loop, with
resetting and observing included. Rounds alternate, and each figure is the median of its rounds,
in CPU time.
"""

import platform
import statistics
import time
from importlib.metadata import version
from random import Random

import pettingzoo

from prial.research.pettingzoo import env

ROUNDS, SECONDS = 9, 0.4
RNG = Random(0)


def sampled(environment, agent, mask):
    """As PettingZoo's manual does it. Prial's action spaces have a quicker sample of their own."""
    return environment.action_space(agent).sample(mask)


def drawn(environment, agent, mask):
    """The same cheap draw for both, so that only the environments differ."""
    return RNG.choice(mask.nonzero()[0].tolist())


def episode(environment, choose):
    """Returns the actions taken. The steps that retire agents cost time, but do not count."""
    environment.reset()
    steps = 0
    for agent in environment.agent_iter():
        observation, _, terminated, truncated, _ = environment.last()
        if terminated or truncated:
            environment.step(None)
        else:
            environment.step(choose(environment, agent, observation["action_mask"]))
            steps += 1
    return steps


def steps_a_second(environment, choose):
    steps, start = 0, time.process_time()
    while (spent := time.process_time() - start) < SECONDS:
        steps += sum(episode(environment, choose) for _ in range(10))
    return steps / spent


def main():
    leduc = "classic/leduc_holdem-v4"
    contenders = {
        "PettingZoo Leduc": pettingzoo.make("aec", leduc),
        "The same, without its wrappers": pettingzoo.make("aec", leduc).unwrapped,
        "Prial three-card-brag, 2 players": env("three-card-brag", players=2),
        "Prial three-card-brag, 4 players": env("three-card-brag", players=4),
    }
    rounds = {(name, choose): [] for name in contenders for choose in (sampled, drawn)}
    for environment in contenders.values():
        environment.reset(seed=0)
    for _ in range(ROUNDS):
        for (name, choose), rates in rounds.items():
            rates.append(steps_a_second(contenders[name], choose))
    rate = {key: statistics.median(rates) for key, rates in rounds.items()}
    versions = [f"{name} {version(name)}" for name in ("PettingZoo", "RLCard")]
    print(f"Python {platform.python_version()}", *versions, sep=", ", end="\n\n")
    print(
        f"{'Steps a second':34}{'sample(mask)':>13}{'/ Leduc':>9}{'plain draw':>13}{'/ Leduc':>9}"
    )
    for name in contenders:
        cells = [
            f"{rate[name, it]:13,.0f}{rate[name, it] / rate['PettingZoo Leduc', it]:9.1f}"
            for it in (sampled, drawn)
        ]
        print(f"{name:34}", *cells, sep="")


if __name__ == "__main__":
    main()
