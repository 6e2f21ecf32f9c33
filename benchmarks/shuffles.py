"""A chi-squared test of card against position, over shuffles made as a table makes them."""

import argparse
from math import erfc, sqrt

import numpy as np

from prial._cards import PACK
from prial._engine.shuffling import Shuffler
from prial._evening.hosted.secrets import game_seed, new_shuffle_secret


def table_shuffles(count, new_secret=new_shuffle_secret):
    """A hundred games to a table, and ten shuffles to a game."""
    for number in range(count):
        if not number % 1000:
            secret = new_secret()
        if not number % 10:
            shuffler = Shuffler((), game_seed(secret, 1 + number // 10 % 100))
        yield shuffler.shuffle(PACK).peek()


def chi_squared(shuffles):
    """The statistic, its degrees of freedom, and the chance of one as large from a fair shuffle."""
    packs = np.frombuffer(b"".join(map(bytes, shuffles)), np.uint8).reshape(-1, 52)
    counts = np.array([np.bincount(place, minlength=52) for place in packs.T])
    expected, freedom = len(packs) / 52, 51 * 51
    # Each shuffle fills every row and column once, which makes the plain sum 52/51 too large.
    statistic = ((counts - expected) ** 2 / expected).sum() * 51 / 52
    spread = 2 / (9 * freedom)  # Wilson and Hilferty's approximation
    normal = ((statistic / freedom) ** (1 / 3) - 1 + spread) / sqrt(spread)
    return statistic, freedom, erfc(normal / sqrt(2)) / 2


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shuffles", type=int, default=1_000_000)
    statistic, freedom, chance = chi_squared(table_shuffles(parser.parse_args().shuffles))
    print(f"Chi-squared {statistic:,.1f} on {freedom:,} degrees of freedom: p = {chance:.3f}")
    raise SystemExit(not 0.0005 < chance < 0.9995)
