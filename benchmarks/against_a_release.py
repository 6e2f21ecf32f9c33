"""This checkout's `hard` against a table of another's, in Brag's betting, in chips a game.

Run it as `PYTHONPATH=OTHER/src python benchmarks/against_a_release.py`. The other checkout deals,
since its views open in every later release. Each deal is played from every seat.
"""

import json
import os
import statistics
import subprocess
import sys
from pathlib import Path

import prial

GAMES, DEALS = ("three-card-brag", "five-card-brag", "teen-patti"), {2: 500, 4: 150}


def answer():
    bot = prial.bot("hard", 1)
    for line in sys.stdin:
        print(bot.act(prial.View.from_dict(json.loads(line))), flush=True)


def won(process, theirs, game, mine):
    while not game.is_over:
        view = game.view(game.to_act[0])
        if view.seat == mine:
            print(json.dumps(view.to_dict()), file=process.stdin, flush=True)
        game.apply(view.seat, process.stdout.readline() if view.seat == mine else theirs.act(view))
    return game.stacks[mine] - 100


def main():
    environment = os.environ | {"PYTHONPATH": str(Path(__file__).resolve().parents[1] / "src")}
    pipes, theirs = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}, prial.bot("hard", 2)
    command = [sys.executable, __file__, "answer"]
    with subprocess.Popen(command, env=environment, text=True, **pipes) as process:
        for players, deals in DEALS.items():
            for game in GAMES:
                means = [
                    statistics.mean(
                        won(process, theirs, prial.new_game(game, players=players, seed=deal), seat)
                        for seat in range(players)
                    )
                    for deal in range(deals)
                ]
                margin = 1.96 * statistics.stdev(means) / deals**0.5
                print(
                    f"{game}, {players}: {statistics.mean(means):+.2f} ± {margin:.2f}", flush=True
                )


if __name__ == "__main__":
    answer() if sys.argv[1:] else main()
