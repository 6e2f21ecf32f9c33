"""The solver against OpenSpiel's C++ CFR+, and on Brag with blind play.

Run it with `.venv/bin/python benchmarks/solver.py`, or name some of: indian, brag-2, brag-4.
Every case solves to 0.001 chips, in a new process, on one thread.
"""

import argparse
import multiprocessing
import platform
import resource
import statistics
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from importlib import import_module
from pathlib import Path

import prial
from prial._processes import one_thread

WITHIN = 0.001
# One card each from 52, an ante of 1, and a bet of 1 with three raises.
PEER = {"betting": "limit", "numPlayers": 2, "numRounds": 1, "blind": "1 1", "raiseSize": "1"}
PEER |= {"firstPlayer": "1", "maxRaises": "4", "numSuits": 4, "numRanks": 13}
PEER |= {"numHoleCards": 1, "numBoardCards": "0"}


def ours(game, options, keep=None):
    """Times everything but the imports: the tree, the iterations and every measurement."""
    import_module("prial._solver.solving")
    wall, cpu = time.perf_counter(), time.process_time()
    strategy = prial.solve(game, within=WITHIN, **options)
    wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    if keep:
        strategy.save(keep)
    gigabytes = peak / (1e9 if sys.platform == "darwin" else 1e9 / 1024)
    return strategy.to_dict() | {"wall": wall, "cpu": cpu, "peak": gigabytes}


def peer():
    """Times only the iterations. Measuring them, at every fifth, is free."""
    pyspiel = import_module("pyspiel")
    game = pyspiel.load_game("universal_poker", PEER)
    solver, wall, cpu, iterations, found = pyspiel.CFRPlusSolver(game), 0, 0, 0, 1
    while found > WITHIN:
        began = time.perf_counter(), time.process_time()
        for _ in range(5):
            solver.evaluate_and_update_policy()
        wall, cpu = wall + time.perf_counter() - began[0], cpu + time.process_time() - began[1]
        found, iterations = pyspiel.exploitability(game, solver.average_policy()), iterations + 5
    return {"wall": wall, "cpu": cpu, "iterations": iterations, "exploitability": found}


def afresh(function, *arguments):
    with one_thread(), ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(function, *arguments).result()


def report(name, run):
    line = f"{name}: {run['wall']:.3f} s ({run['cpu']:.3f} s of processor time)"
    line += f", {run['iterations']:,} iterations, exploitability {run['exploitability']:.5f}"
    if "peak" in run:
        line += f", value {run['value']:+.4f}, {run['decisions']:,} decisions"
        line += f", peak memory {run['peak']:.2f} GB"
    print(line, flush=True)


def indian():
    runs = [afresh(ours, "indian-poker", {"limit": 1, "max_raises": 3}) for _ in range(5)]
    run = runs[0] | {key: statistics.median(it[key] for it in runs) for key in ("wall", "cpu")}
    report("Prial, indian-poker limit=1 max_raises=3, median of 5", run)
    report("OpenSpiel CFR+, universal_poker", theirs := afresh(peer))
    wall, cpu = (theirs[key] / run[key] for key in ("wall", "cpu"))
    print(f"Prial is {wall:,.0f} times sooner ({cpu:,.0f} times by processor time)", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("cases", nargs="*", default=["indian", "brag-2", "brag-4"])
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="save the Brag strategies")
    asked = parser.parse_args()
    print(f"Python {platform.python_version()} on {platform.machine()}", flush=True)
    for case in asked.cases:
        if case == "indian":
            indian()
        elif case in ("brag-2", "brag-4"):
            keep, limit = asked.keep and asked.keep / f"{case}.strategy", int(case[-1])
            run = afresh(ours, "three-card-brag", {"chips": 20, "limit": limit}, keep)
            report(f"Prial, three-card-brag, 20 chips, limit={limit}", run)
        else:
            parser.error(f"there is no case called {case}")


if __name__ == "__main__":
    main()
