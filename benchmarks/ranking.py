"""`rank_many` beside eval7, on the same random hands. Run it with `make bench`."""

import statistics
import time

import eval7
import numpy as np

import prial

HANDS, ROUNDS = 1_000_000, 7
CASES = (3, "three-card-brag"), (5, "draw-poker"), (7, "draw-poker"), (7, "three-five-seven")


def rate(count, work, *arguments):
    start = time.perf_counter()
    work(*arguments)
    return count / (time.perf_counter() - start)


def with_eval7(hands):
    evaluate = eval7.evaluate
    for hand in hands:
        evaluate(hand)


def main():
    packs = np.random.default_rng(0).random((HANDS, 52), np.float32).argsort(axis=1)
    theirs = [eval7.Card(str(prial.Card(card))) for card in range(52)]
    print(f"{'':30}{'rank_many/s':>14}{'eval7/s':>12}{'ratio':>7}")
    for size, game in CASES:
        ours = packs[:, :size].copy()
        # eval7 has no three-card hands, so those are set against its five.
        same = [[theirs[card] for card in row] for row in packs[:100_000, : max(size, 5)].tolist()]
        rounds = [
            (rate(HANDS, prial.rank_many, ours, game), rate(len(same), with_eval7, same))
            for _ in range(ROUNDS)
        ]
        fast, peer = map(statistics.median, zip(*rounds, strict=True))
        print(f"{f'{size} cards, {game}':30}{fast:14,.0f}{peer:12,.0f}{fast / peer:7.1f}")


if __name__ == "__main__":
    main()
