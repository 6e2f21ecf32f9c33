"""One bot against copies of each level and style, in every game with decisions.

Run it with `.venv/bin/python benchmarks/bots.py`; `--help` lists the ways to run a part. A figure
is the bot's chips a game, with half the width of its 95% interval over duplicate deals.
"""

import argparse
import platform
import sys
import time
from itertools import product
from math import hypot
from statistics import fmean

from habits import HABITS

import prial
from prial._bots import LEVELS
from prial._bots.styles import STYLES
from prial._engine.rules import rules_for
from prial._matches.plan import make_plan
from prial._matches.running import run_match, runner_for

# Fixed before any result on these seeds was seen: the seed, and then for two players and for four,
# the deals against easy, medium, tight or strongest-first, random, and each other style. The counts
# come from trials on other seeds, and give the most time to the smallest edges.
SCHEDULE = {
    "three-card-brag": (301, (2500, 600, 200, 500, 250), (500, 270, 140, 300, 50)),
    "five-card-brag": (302, (3900, 800, 200, 300, 150), (700, 210, 110, 360, 60)),
    "teen-patti": (303, (1500, 1300, 350, 400, 200), (400, 220, 70, 360, 60)),
    "seven-card-brag": (304, (400, 800, 500, 100, 100), (400, 140, 90, 40, 40)),
    "nine-card-brag": (305, (100, 110, 60, 40, 40), (110, 30, 40, 20, 20)),
    "crash": (306, (120, 50, 80, 40, 40), (110, 30, 50, 20, 20)),
    "bastard": (307, (150, 150, 0, 40, 40), (80, 60, 0, 30, 30)),
    "bragg": (308, (750, 900, 200, 120, 120), (200, 180, 80, 50, 50)),
    "guts": (309, (18000, 2300, 400, 600, 300), (16000, 500, 800, 160, 80)),
    "buddhas-folly": (310, (900, 500, 150, 240, 120), (110, 20, 50, 60, 30)),
    "three-five-seven": (311, (900, 550, 600, 120, 60), (220, 60, 100, 50, 25)),
    "draw-poker": (312, (600, 2000, 500, 240, 120), (200, 380, 380, 180, 90)),
    "red-and-black": (313, (800, 1400, 2500, 280, 140), (450, 470, 280, 100, 50)),
    "zebra-poker": (314, (600, 900, 1100, 240, 120), (200, 200, 190, 100, 50)),
    "knock-poker": (315, (250, 140, 0, 80, 40), (140, 60, 0, 50, 25)),
    "indian-poker": (316, (1400, 1800, 500, 1600, 400), (600, 400, 150, 200, 200)),
    "beat-your-neighbour": (317, (2500, 1500, 400, 250, 250), (900, 240, 100, 200, 200)),
}
# The recipes that end in vie or chaal. Deals against blind players are long, so there are few.
_VIE = (1000, 300, 100, 100, 100), (60, 60, 15, 30, 14)
VYING = {
    "teen-patti-joker": (401, *_VIE),
    "up-and-down": (402, *_VIE),
    "bust-card": (403, *_VIE),
    "lowest-joker": (404, *_VIE),
    "highest-joker": (405, *_VIE),
    "king-little": (406, *_VIE),
    "ak47": (407, *_VIE),
    "1942": (408, *_VIE),
    "muflis": (409, *_VIE),
    "999": (410, *_VIE),
    "best-of-four": (411, *_VIE),
    "teen-patti-stud": (412, (400, 100, 100, 100, 150), _VIE[1]),
    "teen-patti-community": (413, *_VIE),
    "diwali-teen-patti": (414, (2500, 300, 200, 200, 200), _VIE[1]),
    "floaters": (415, *_VIE),
}
VYING_AGAINST_BLIND = 12, 3
# The recipes with poker hands. A deal of Anaconda takes thirty times as long as one of stud.
_STUD, _SLOW = (20, 20, 6, 10, 8), (8, 8, 3, 4, 3)
POKER = {
    "texas-holdem": (501, (1000, 100, 30, 70, 25), _STUD),
    "no-limit-holdem": (502, (400, 100, 60, 200, 25), _STUD),
    "pineapple": (503, (300, 100, 30, 70, 25), _STUD),
    "omaha": (504, (300, 100, 30, 70, 25), _STUD),
    "omaha-high-low": (505, (100, 40, 20, 50, 20), _SLOW),
    "cincinnati": (506, (250, 100, 30, 70, 25), _STUD),
    "iron-cross": (507, (350, 100, 30, 70, 25), _STUD),
    "spit-in-the-ocean": (508, (200, 100, 30, 40, 25), _STUD),
    "five-card-stud": (509, (1000, 100, 30, 100, 25), _STUD),
    "seven-card-stud": (510, (350, 100, 30, 70, 25), _STUD),
    "razz": (511, (300, 100, 30, 70, 25), _STUD),
    "stud-high-low": (512, (120, 100, 30, 70, 25), _STUD),
    "chicago": (513, (180, 100, 30, 100, 30), _STUD),
    "low-chicago": (514, (180, 100, 30, 100, 30), _STUD),
    "baseball": (515, (300, 100, 30, 70, 25), _STUD),
    "follow-the-queen": (516, (300, 100, 30, 70, 25), _STUD),
    "low-hole-wild": (517, (350, 100, 30, 70, 25), _STUD),
    "anaconda": (518, (30, 20, 6, 12, 12), (3, 3, 2, 2, 2)),
    "lowball": (519, (300, 100, 30, 70, 25), _STUD),
    "triple-draw": (520, (60, 40, 15, 40, 16), _SLOW),
    "draw-guts": (521, (80, 40, 20, 30, 6), _SLOW),
    "four-two-two": (522, (400, 100, 30, 40, 30), _STUD),
}
# The house games: those recipes, two presets, and five games that are written in code.
HOUSE = {
    **VYING,
    **POKER,
    "four-card-brag": (318, (3000, 800, 200, 200, 100), (60, 60, 15, 30, 14)),
    "nine-card-crash": (319, (60, 60, 30, 12, 12), (25, 25, 10, 8, 8)),
    "six-card-brag": (320, (100, 100, 50, 20, 20), (50, 40, 20, 12, 12)),
    "in-between": (321, (1500, 40, 0, 100, 100), (500, 20, 0, 50, 50)),
    "chase-the-ace": (322, (300, 300, 0, 40, 40), (60, 60, 0, 20, 20)),
    "pub-crash": (416, (20, 20, 10, 8, 8), (8, 8, 3, 4, 4)),
    "three-lives": (417, (16, 16, 0, 8, 8), (8, 8, 0, 4, 4)),
}
SCHEDULE |= HOUSE
GROUPS = {"house": HOUSE, "vying": VYING, "poker-recipes": POKER}
COLUMNS = {"easy": 0, "medium": 1, "tight": 2, "strongest-first": 2, "random": 3}
# Three players who are always in keep a pot going for a hundred deals, so these games are long.
AGAINST_CALLERS = {
    "guts": 8,
    "buddhas-folly": 4,
    "three-five-seven": 4,
    "draw-guts": 2,
    "four-two-two": 2,
}
PLAYERS = (2, 4)


def arguments():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    add = parser.add_argument
    add("--bot", default=LEVELS[-1], help="the bot under test (default: %(default)s)")
    add("--games", nargs="+", default=[*SCHEDULE], metavar="GAME", help=f"or {', '.join(GROUPS)}")
    add("--opponents", nargs="+", default=[*LEVELS[:-1], *STYLES], metavar="BOT")
    add("--players", nargs="+", type=int, default=PLAYERS, metavar="N")
    add("--seed", type=int, help="use this in place of each game's own")
    add("--scale", type=float, default=1, help="multiply every count of deals by this")
    add("--workers", type=int, metavar="N", help="default: one for each core")
    add("--scheduler", metavar="ADDRESS", help="play on this Dask cluster")
    return parser.parse_args()


def deals_for(game, players, opponent):
    if opponent == "blind" and game in VYING:
        return VYING_AGAINST_BLIND[players > 2]
    if opponent == "caller" and players > 2 and game in AGAINST_CALLERS:
        return AGAINST_CALLERS[game]
    return SCHEDULE[game][1 + (players > 2)][COLUMNS.get(opponent, 4)]


def plans(asked):
    opponents = [it for name in asked.opponents for it in (HABITS if name == "habits" else [name])]
    games = [it for name in asked.games for it in GROUPS.get(name, [name])]
    for rules in [rules_for(game, {}) for game in games]:
        if rules.id not in SCHEDULE:
            raise prial.PrialError(f"{rules.name} has no decisions to compare.")
        seed = SCHEDULE[rules.id][0] if asked.seed is None else asked.seed
        for players, name in product(asked.players, opponents):
            style = {**STYLES, **HABITS}.get(name)
            if (
                name != asked.bot
                and players in rules.players
                and (not style or style.applies(rules))
            ):
                deals = round(asked.scale * deals_for(rules.id, players, name))
                bots = [asked.bot, *[HABITS.get(name, name)] * (players - 1)]
                yield make_plan(rules.id, bots, max(2, deals), seed, 100, {})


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
    print("\nMeans over the games:")
    for players, name in product(sorted({players for _, players in rows}), opponents):
        if alike := [it for it in results if (len(it.bots), it.bots[1]) == (players, name)]:
            mean = fmean(it.means[it.bots[0]] for it in alike)
            margin = hypot(*[it.margins[it.bots[0]] for it in alike]) / len(alike)
            print(f"- {players} players, against {name}: {mean:+.2f} ± {margin:.2f}")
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
