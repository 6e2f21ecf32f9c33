"""Whether a review's marks mean anything: what it charges a bot, against what that bot loses.

Each bot plays Three-card Brag against `hard`. A figure is chips a game, with half the width of its
95% interval. Lastly it times the review of an evening, whose stacks change from game to game.
"""

import argparse
import time
from statistics import fmean, stdev

import prial
from prial._coach.marks import decisions, mark
from prial._processes import start_pool

SEED = 1601


def played(game, bots):
    while not game.is_over:
        seat = game.to_act[0]
        game.apply(seat, bots[seat].act(game.view(seat)))
    return game


def charged(game):
    return sum(mark(it.view, it.action).cost for it in decisions(game, 0))


def table(level, players):
    return [prial.bot(level, SEED), *[prial.bot("hard", SEED + at) for at in range(1, players)]]


def compare(level, players, games, deals):
    bots, charges = table(level, players), []
    for number in range(games):
        game = prial.new_game("brag", players=players, dealer=number % players, seed=SEED + number)
        charges.append(charged(played(game, bots)))
    margin = 1.96 * stdev(charges) / games**0.5
    match = prial.match(
        "brag", [level, *["hard"] * (players - 1)], deals=deals, seed=SEED, workers=1
    )
    loss = f"{-match.means[level]:.2f} ± {match.margins[level]:.2f}"
    print(f"| `{level}` | {players} | {fmean(charges):.2f} ± {margin:.2f} | {loss} |", flush=True)


def evening(players, games=50):
    bots, past = table("easy", players), []
    game = prial.new_game("brag", players=players, seed=SEED)
    for _ in range(games):
        past.append(prial.dumps(played(game, bots)))
        game = game.next_game([max(20, stack) for stack in game.stacks])
    return past


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--players", nargs="+", type=int, default=[2, 4])
    parser.add_argument("--games", type=int, default=400, help="to mark, for each bot")
    parser.add_argument("--deals", type=int, default=1500, help="in each match")
    asked = parser.parse_args()
    for players in asked.players:
        with start_pool(1) as cold:  # so that nothing is left over from playing the games
            seconds = cold.schedule(seconds_to_review, [evening(players)]).result()
        print(f"50 games for {players} are reviewed in {seconds:.1f} s of CPU time.", flush=True)
    print("| Against `hard` | Players | Charged | Lost |\n|---|--:|--:|--:|")
    for players in asked.players:
        for level in "medium", "easy", "random":
            compare(level, players, asked.games, asked.deals)


def seconds_to_review(histories):
    for history in histories:
        charged(prial.loads(history))
    return time.process_time()


if __name__ == "__main__":
    main()
