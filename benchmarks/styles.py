"""The most that a simple style wins from a table of one bot at default Brag, in chips a game.

Styles drawn at random play the same deals, and the best go on to play more. The winner is then
scored on fresh deals. It uses only public names, so it also runs against another checkout.
"""

import argparse
import time
from functools import cache
from itertools import combinations
from random import Random
from typing import NamedTuple

import numpy as np

import prial

STAGES = (300, 60), (60, 250), (8, 1000)  # how many styles, and the deals that each has played
FAMILY = {
    "blind_turns": (0, 0, 0, 1, 1, 2, 3, 5, 8, 15, 99),
    "blind_size": (1, 1, 1, 2, 10),  # as a multiple of the price
    "plays": (0, 0.3, 0.5, 0.6, 0.7, 0.75, 0.8, 0.85, 0.9),  # the share of hands that it must beat
    "tightens": (1, 0.85, 0.7, 0.5),  # the part of those that plays on at each later turn
    "heeds_price": (0, 0.5, 1),
    "bluffs": (0, 0, 0.1, 0.3, 1),  # with the rest
    "bluff_turns": (1, 1, 2, 4),
    "bluff_size": (1, 2, 4, 10),
    "raises": (0, 0.8, 0.9, 0.95, 0.98, 1),
    "size": (2, 4, 10),
    "sees_after": (0, 1, 2, 4),
    "never_sees": (0.9, 0.97, 0.995, 1),
}
Style = NamedTuple("Style", [(name, float) for name in FAMILY])
VALUES = np.sort(prial.rank_many([*combinations(range(52), 3)], "three-card-brag"))


def bet(legal, times):
    amounts = legal.amounts("bet")
    return f"bet {min(times * amounts[0], amounts[-1])}" if amounts else "cover"


def choose(style, legal, blind_turns, turns, strength, die):
    if "look" in legal.verbs:
        return bet(legal, style.blind_size) if blind_turns < style.blind_turns else "look"
    price = (legal.amounts("bet") or [1])[0]
    if (
        1 - strength
        > (1 - style.plays) * style.tightens**turns / max(1, price / 2) ** style.heeds_price
    ):
        is_bluffing = die < style.bluffs and turns < style.bluff_turns
        return bet(legal, style.bluff_size) if is_bluffing else "fold"
    if "see" in legal.verbs and turns >= style.sees_after and strength < style.never_sees:
        return "see"
    return bet(legal, style.size if strength > style.raises else 1)


class Table:
    def __init__(self, level, players):
        self.bot, self.players, self.answers = prial.bot(level, 0), players, {}
        self.won = cache(self.won)

    def won(self, style, deal):
        """Many styles come to the same turns, at which the bots are asked only once."""
        game = prial.new_game("three-card-brag", players=self.players, seed=deal)
        mine, line, turns, strength = deal % self.players, (deal,), [0, 0], None
        while not game.is_over:
            seat = game.to_act[0]
            if seat != mine:
                if line not in self.answers:
                    self.answers[line] = self.bot.act(game.view(seat))
                action = self.answers[line]
            else:
                legal = game.legal_actions(seat)
                if strength is None and "look" not in legal.verbs:
                    strength = self.strength(deal, game)
                action = choose(style, legal, *turns, strength, deal * 0.618034 % 1)
                turns[strength is not None] += action != "look"
                line = (*line, action)
            line = (hash(line),)
            game.apply(seat, action)
        return game.stacks[mine] - 100

    def strength(self, deal, game):
        if deal not in self.answers:
            value = prial.rank_many([game.view(game.to_act[0]).hand], "three-card-brag")[0]
            self.answers[deal] = VALUES.searchsorted(value) / len(VALUES)
        return self.answers[deal]


def assured(won):
    """A standard error below the mean, or the wildest styles would all get through by luck."""
    return np.mean(won) - np.std(won) / len(won) ** 0.5


def search(table, rng, scale, fresh):
    styles = [Style(*map(rng.choice, FAMILY.values())) for _ in range(STAGES[0][0])]
    first = rng.getrandbits(30)
    for count, deals in STAGES:
        seeds = range(first, first + round(deals * scale))
        styles = sorted(
            styles[:count], key=lambda it: -assured([table.won(it, at) for at in seeds])
        )
    return styles[0], [table.won(styles[0], first - at - 1) for at in range(fresh)]


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--bot", default="hard")
    parser.add_argument("--players", nargs="+", type=int, default=[3, 4, 6], metavar="N")
    parser.add_argument("--scale", type=float, default=1, help="multiply the deals of the search")
    parser.add_argument("--fresh", type=int, default=5000, help="deals on which the best is scored")
    parser.add_argument("--seed", type=int, default=1)
    given = parser.parse_args()
    for players in given.players:
        start = time.process_time()
        best, won = search(Table(given.bot, players), Random(given.seed), given.scale, given.fresh)
        margin = 1.96 * np.std(won, ddof=1) / len(won) ** 0.5
        took = time.process_time() - start
        print(
            f"{players} players: {np.mean(won):+.2f} ± {margin:.2f} ({took:.0f} s) {best}",
            flush=True,
        )


if __name__ == "__main__":
    main()
