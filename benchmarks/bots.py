"""One bot against copies of each level and style, in every game with decisions.

Run it with `.venv/bin/python benchmarks/bots.py`; `--help` lists the ways to run a part. A figure
is the bot's chips a game, with half the width of its 95% interval over duplicate deals.
"""

import argparse
import platform
import sys
import time

import prial
from prial._bots import LEVELS
from prial._bots.styles import STYLES
from prial._engine.rules import rules_for
from prial._matches.plan import make_plan
from prial._matches.running import run_match, runner_for

# Fixed before any result is seen: the seed, the deals against easy, and those against each other.
SCHEDULE = {
    "three-card-brag": (101, 400, 100),
    "five-card-brag": (102, 400, 100),
    "teen-patti": (103, 400, 100),
    "seven-card-brag": (104, 400, 100),
    "nine-card-brag": (105, 400, 100),
    "crash": (106, 400, 100),
    "bastard": (107, 400, 100),
    "bragg": (108, 400, 100),
    "guts": (109, 400, 100),
    "buddhas-folly": (110, 400, 100),
    "three-five-seven": (111, 400, 100),
    "draw-poker": (112, 400, 100),
    "red-and-black": (113, 400, 100),
    "zebra-poker": (114, 400, 100),
    "knock-poker": (115, 400, 100),
    "indian-poker": (116, 400, 100),
    "beat-your-neighbour": (117, 400, 100),
}
PLAYERS = (2, 4)


def arguments():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    add = parser.add_argument
    add("--bot", default=LEVELS[-1], help="the bot under test (default: %(default)s)")
    add("--games", nargs="+", default=[*SCHEDULE], metavar="GAME")
    add("--opponents", nargs="+", default=[*LEVELS[:-1], *STYLES], metavar="BOT")
    add("--players", nargs="+", type=int, default=PLAYERS, metavar="N")
    add("--seed", type=int, help="use this in place of each game's own")
    add("--scale", type=float, default=1, help="multiply every count of deals by this")
    add("--workers", type=int, metavar="N", help="default: one for each core")
    add("--scheduler", metavar="ADDRESS", help="play on this Dask cluster")
    return parser.parse_args()


def plans(asked):
    for rules in [rules_for(game, {}) for game in asked.games]:
        if rules.id not in SCHEDULE:
            raise prial.PrialError(f"{rules.name} has no decisions to compare.")
        seed, against_easy, against_others = SCHEDULE[rules.id]
        seed = seed if asked.seed is None else asked.seed
        for players in asked.players:
            for opponent in asked.opponents:
                applies = opponent not in STYLES or STYLES[opponent].applies(rules)
                if applies and opponent != asked.bot and players in rules.players:
                    deals = asked.scale * (against_easy if opponent == "easy" else against_others)
                    bots = [asked.bot, *[opponent] * (players - 1)]
                    yield make_plan(rules.id, bots, max(2, round(deals)), seed, 100, {})


def verdict(result):
    mean, margin = result.means[result.bots[0]], result.margins[result.bots[0]]
    return "win" if mean > margin else "loss" if mean < -margin else "tie"


def figure(result):
    return f"{result.means[result.bots[0]]:+.2f} ± {result.margins[result.bots[0]]:.2f}"


def matchup(result):
    return f"{result.game}, {len(result.bots)} players, against {result.bots[1]}"


def print_summary(results):
    marks = {"win": "{}", "tie": "{} (tie)", "loss": "**{} (loss)**"}
    met = [result.bots[1] for result in results]
    opponents = [name for name in dict.fromkeys([*LEVELS, *STYLES, *met]) if name in met]
    rows = {}
    for result in results:
        row = rows.setdefault((result.game, len(result.bots)), dict.fromkeys(opponents, ""))
        row[result.bots[1]] = marks[verdict(result)].format(figure(result))
    print(f"\n| Game | Players | {' | '.join(opponents)} |\n|---|{'--:|' * (1 + len(opponents))}")
    for (game, players), row in rows.items():
        print(f"| {game} | {players} | {' | '.join(row.values())} |")
    for title, kind in ("Ties", "tie"), ("Losses", "loss"):
        found = [result for result in results if verdict(result) == kind]
        print(f"\n{title}: {len(found)} of {len(results)}")
        for result in found:
            print(f"- {matchup(result)}: {figure(result)}")


def main():
    asked, results, began = arguments(), [], time.perf_counter()
    planned = [*plans(asked)]
    if not planned:
        raise prial.PrialError("None of those opponents applies to those games and players.")
    # The same workers play every match, so the bots' caches stay warm.
    with runner_for(asked.workers, asked.scheduler) as runner:
        print(f"{asked.bot}, on Python {platform.python_version()}, workers: {runner.size}")
        for plan in planned:
            start = time.perf_counter()
            results.append(result := run_match(plan, runner))
            print(
                f"{matchup(result):<56}{figure(result):>17}  {verdict(result):<4}"
                f"{plan.deals:>8,} deals{time.perf_counter() - start:>7.1f} s",
                flush=True,
            )
    print_summary(results)
    print(f"\n{sum(it.games for it in results):,} games in {time.perf_counter() - began:,.0f} s")


if __name__ == "__main__":
    try:
        main()
    except prial.MatchError as error:
        sys.exit(f"{error}\n\n{error.history}")
    except prial.PrialError as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit(130)
