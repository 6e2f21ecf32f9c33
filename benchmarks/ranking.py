"""`rank_many` and `odds` beside eval7, on the same hands. Run it with `make bench`."""

import statistics
import time
from itertools import combinations

import eval7
import numpy as np

import prial

HANDS, ROUNDS, BOARDS = 1_000_000, 7, 1_712_304
CASES = (
    *[(3, "three-card-brag"), (5, "draw-poker"), (7, "draw-poker"), (7, "three-five-seven")],
    *[(3, "muflis"), (3, "999"), (3, "lowest-joker"), (5, "triple-draw"), (7, "razz")],
    *[(7, "baseball"), (7, "low-hole-wild"), (10, "cincinnati")],
)


def rate(count, work, *arguments):
    start = time.process_time()
    work(*arguments)
    return count / (time.process_time() - start)


def with_eval7(hands):
    evaluate = eval7.evaluate
    for hand in hands:
        evaluate(hand)


def holdem_with_eval7():
    mine, theirs = ([*map(eval7.Card, it.split())] for it in ("As Ks", "Qh Qd"))
    rest, evaluate = (
        [card for card in eval7.Deck().cards if card not in mine + theirs],
        eval7.evaluate,
    )
    wins = sum(evaluate([*mine, *it]) > evaluate([*theirs, *it]) for it in combinations(rest, 5))
    return wins / BOARDS


def holdem():
    return prial.odds("As Ks", "texas-holdem", players=2, known="Qh Qd").win


def main():
    packs = np.random.default_rng(0).random((HANDS, 52), np.float32).argsort(axis=1)
    theirs = [eval7.Card(str(prial.Card(card))) for card in range(52)]
    print(f"{'':30}{'rank_many/s':>14}{'eval7/s':>12}{'ratio':>7}")
    for size, game in CASES:
        ours = packs[:, :size].copy()
        # eval7 has no three-card hands, and none of ten, so it gets its nearest size.
        same = [
            [theirs[card] for card in row]
            for row in packs[:100_000, : min(max(size, 5), 7)].tolist()
        ]
        rounds = [
            (rate(HANDS, prial.rank_many, ours, game), rate(len(same), with_eval7, same))
            for _ in range(ROUNDS)
        ]
        fast, peer = map(statistics.median, zip(*rounds, strict=True))
        print(f"{f'{size} cards, {game}':30}{fast:14,.0f}{peer:12,.0f}{fast / peer:7.1f}")
    assert holdem() == holdem_with_eval7()
    fast, peer = (1 / rate(1, it) for it in (holdem, holdem_with_eval7))
    print(f"Exact hold'em odds: {fast:.2f} s, eval7 {peer:.2f} s, ratio {peer / fast:.1f}")


if __name__ == "__main__":
    main()
