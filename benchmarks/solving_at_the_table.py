"""How long `hard` thinks in Brag's betting for two, where no stacks or options come twice.

Each deal has a new set-up, drawn as in exploitability.py, so nothing is in the book. The opponent
plays at random, and so bets odd sizes. Times are CPU time.
"""

import argparse
import resource
import sys
from random import Random

import numpy as np
from exploitability import set_up
from thinking import timed

import prial


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--decisions", type=int, default=300)
    parser.add_argument("--deals", type=int, default=1, help="of each set-up, as chips move")
    parser.add_argument("--opponent", default="random")
    given, times, rng = parser.parse_args(), [], Random(1)
    other = prial.bot(given.opponent, 1)
    while len(times) < given.decisions:
        id, chips, options = set_up(rng)
        for _ in range(given.deals):
            if min(chips) < 2:
                break
            seed, dealer = rng.getrandbits(32), rng.randrange(2)
            game = prial.new_game(id, players=2, chips=chips, seed=seed, dealer=dealer, **options)
            while not game.is_over:
                view = game.view(seat := game.to_act[0])
                action, took = (other.act(view), 0) if seat else timed(view, len(times))
                times += [took] * (not seat and view.legal_actions.step == "vie")
                game.apply(seat, action)
            chips = game.stacks
    median, rare, most = np.percentile(times, [50, 99, 100])
    memory = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(f"{len(times)} decisions: median {median:.0f} ms, p99 {rare:.0f} ms, most {most:.0f} ms")
    print(f"{memory:.0f} MB; Numba was {'' if 'numba' in sys.modules else 'not '}imported")


if __name__ == "__main__":
    main()
