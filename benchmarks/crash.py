"""Single deals of Crash: what `hard` gains on making the strongest hand first, and how fast.

Run it with `.venv/bin/python benchmarks/crash.py`. Three seats make their strongest hand first.
The fourth plays each deal twice, once as they do and once as `hard`.
"""

import argparse
import time

import numpy as np

import prial
from prial._bots.easy import strongest_first
from prial._matches.intervals import mean_and_margin

SEED = 5000  # fixed before any result was seen


def plainly(game, seat):
    return strongest_first(game.legal_actions(seat)._by_verb["set"])


def points(game, seat, action):
    game = game.copy()
    game.apply(seat, action)
    return game.view(seat).players[seat].score


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--deals", type=int, default=5000)
    parser.add_argument("--seed", type=int, default=SEED)
    asked, plain, hard, times = parser.parse_args(), [], [], []
    for deal in range(asked.deals):
        seed, seat = asked.seed * 10**6 + deal, deal % 4
        game = prial.new_game("crash", players=4, seed=seed, fours=False, max_deals=1)
        for other in {0, 1, 2, 3} - {seat}:
            game.apply(other, plainly(game, other))
        view, bot, start = game.view(seat), prial.bot("hard", seed), time.process_time()
        action = bot.act(view)
        times.append(1000 * (time.process_time() - start))
        hard.append(points(game, seat, action))
        plain.append(points(game, seat, plainly(game, seat)))
    gain, margin = mean_and_margin(np.subtract(hard, plain).tolist())
    print(
        f"Points a deal over {asked.deals:,}: hard {np.mean(hard):.3f}, plain {np.mean(plain):.3f}"
    )
    print(f"Gain: {gain:.3f} ± {margin:.3f} (95%)")
    median, p99 = np.percentile(times, [50, 99])
    print(f"CPU ms to set: median {median:.0f}, p99 {p99:.0f}, the first {times[0]:.0f}")


if __name__ == "__main__":
    main()
