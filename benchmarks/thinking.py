"""How long `hard` thinks, and in how much memory: every game, at the fewest and the most players.

Run it with `.venv/bin/python benchmarks/thinking.py`. Each row has a new process, so it pays for
every table that is built on first use. As on a web server, each decision gets a new bot and a view
that was rebuilt from its data. Times are CPU time, so a busy machine matters little.
"""

import argparse
import multiprocessing
import os
import resource
import time
from random import Random

import numpy as np

import prial

HOUSE_RULES = {
    "three-card-brag": [{"wild": "deuces", "limit": 0}],
    "five-card-brag": [{"wild": "joker", "blind": True}],
    "teen-patti": [{"wild": "ak47"}],
    "seven-card-brag": [{"wild": "ak47"}],
    "nine-card-brag": [{"wild": "deuces", "two_of_three": True}],
    "crash": [{"wild": "ak47", "ordered": False, "fours": False}],
    "nine-card-crash": [{"ordered": False, "finish_deal": True}],
    "bastard": [{"wild": "deuces", "lives": 2}],
    "bragg": [{"two_wilds": True, "ace": 1}],
    "guts": [{"hand_size": 3, "ghost": True}],
    "draw-poker": [{"max_draw": 5}],
    "red-and-black": [{"max_draw": 5, "high_low": True}],
    "zebra-poker": [{"max_draw": 5}],
}


def timed(view, seed):
    data = view.to_dict()
    start = time.process_time()
    action = prial.bot("hard", seed).act(prial.View.from_dict(data))
    return action, 1000 * (time.process_time() - start)


def decisions(id, players, options, wanted):
    """The milliseconds of each decision at a table of hard bots, and the peak megabytes."""
    prial.bot("hard")  # importing is not thinking
    times, rng = [], Random(1)
    while len(times) < wanted:
        game = prial.new_game(id, players=players, seed=rng.getrandbits(32), **options)
        while not game.is_over and len(times) < wanted:
            seat = game.to_act[0]
            action, took = timed(game.view(seat), len(times))
            game.apply(seat, action)
            times.append(took)
    return times, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", nargs="+", default=[*prial.GAMES], metavar="GAME")
    parser.add_argument("--decisions", type=int, default=200, help="for each row")
    asked, rows = parser.parse_args(), []
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    print(f"{'Milliseconds':<72}   first  median     p99    most      MB")
    with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
        for info in [prial.GAMES[game] for game in asked.games if game != "put-and-take"]:
            few, most = info.players[0], info.players[-1]
            house = [(most, options) for options in HOUSE_RULES.get(info.id, ())]
            for players, options in [(few, {}), (most, {}), *house]:
                times, memory = pool.apply(decisions, (info.id, players, options, asked.decisions))
                rows.append([times[0], *np.percentile(times, [50, 99, 100]), memory])
                title = " ".join([info.id, str(players), *(f"{k}={v}" for k, v in options.items())])
                print(f"{title:<72}", *(f"{it:7.0f}" for it in rows[-1]), flush=True)
    print(f"{'The worst':<72}", *(f"{it:7.0f}" for it in np.max(rows, axis=0)))


if __name__ == "__main__":
    main()
