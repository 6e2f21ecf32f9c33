"""Random three-card Brag in a `Batch`, beside Leduc poker in Pgx.

Every step draws a legal action for each game, deals again those that end, and makes all the masks
and observations. Pgx does that in one compiled call, and may use every core. Prial's draw is plain
NumPy, as a user would write it. Rounds alternate, and each figure is the median of its rounds, in
wall-clock time after compiling.
"""

import os
import statistics
import time
from importlib.metadata import version

import jax
import numpy as np
import pgx
from pgx.experimental import act_randomly, auto_reset

from prial.research.batch import Batch

SIZES, ROUNDS, SECONDS = (64, 1024, 16_384), 7, 0.4


def prial_steps(size, game, players):
    batch, rng = Batch(game, size, players=players, seed=0), np.random.default_rng(0)
    while True:
        mask = batch.action_mask
        batch.step((mask * (1 + rng.random(mask.shape, np.float32))).argmax(axis=1))
        yield


def pgx_steps(size):
    leduc = pgx.make("leduc_holdem")
    step = jax.vmap(auto_reset(leduc.step, leduc.init))

    @jax.jit
    def random_step(state, key):
        key, to_act, to_deal = jax.random.split(key, 3)
        actions = act_randomly(to_act, state.legal_action_mask)
        return step(state, actions, jax.random.split(to_deal, size)), key

    key = jax.random.PRNGKey(0)
    state = jax.jit(jax.vmap(leduc.init))(jax.random.split(key, size))
    while True:
        state, key = random_step(state, key)
        state.observation.block_until_ready()
        yield


def steps_a_second(steps, size):
    count, start = 0, time.perf_counter()
    while (spent := time.perf_counter() - start) < SECONDS:
        next(steps)
        count += size
    return count / spent


def main():
    print(*[f"{it} {version(it)}" for it in ("Pgx", "JAX", "Numba")], sep=", ", end=", ")
    print(f"{os.cpu_count()} cores\n\n{'':30}{'batch':>7}{'steps a second':>16}{'/ Pgx':>7}")
    for size in SIZES:
        contenders = {
            "Pgx, Leduc": pgx_steps(size),
            "three-card-brag, 2 players": prial_steps(size, "three-card-brag", 2),
            "three-card-brag, 4 players": prial_steps(size, "three-card-brag", 4),
            "indian-poker, 2 players": prial_steps(size, "indian-poker", 2),
            "teen-patti, 2 players": prial_steps(size, "teen-patti", 2),
        }
        for steps in contenders.values():
            next(steps), next(steps)
        rounds = [[steps_a_second(it, size) for it in contenders.values()] for _ in range(ROUNDS)]
        rates = [*map(statistics.median, zip(*rounds, strict=True))]
        for name, rate in zip(contenders, rates, strict=True):
            print(f"{name:30}{size:7,}{rate:16,.0f}{rate / rates[0]:7.2f}", flush=True)


if __name__ == "__main__":
    main()
