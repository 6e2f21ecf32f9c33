"""The solver against OpenSpiel's C++ CFR+, and on Brag with blind play.

Run it with `.venv/bin/python benchmarks/solver.py`, or name some of: indian, brag-2, brag-4, brag.
Every case is solved in a new process, on one thread: default Brag to 0.005 chips in its simplified
game, and the others to 0.001. `--peer CHECKOUT` solves brag-2 and brag-4 with that checkout too.
"""

import argparse
import json
import multiprocessing
import os
import platform
import resource
import statistics
import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

import prial
from prial._processes import one_thread

WITHIN = 0.001
# One card each from 52, an ante of 1, and a bet of 1 with three raises.
PEER = {"betting": "limit", "numPlayers": 2, "numRounds": 1, "blind": "1 1", "raiseSize": "1"}
PEER |= {"firstPlayer": "1", "maxRaises": "4", "numSuits": 4, "numRanks": 13}
PEER |= {"numHoleCards": 1, "numBoardCards": "0"}
BRAG = {f"brag-{limit}": {"chips": 20, "limit": limit} for limit in (2, 4)}
BRAG["brag"] = {"within": 0.005}
# What another checkout is asked, timed as `ours` is.
ELSEWHERE = """
import json, sys, time, prial, prial._solver.solving
wall, cpu = time.perf_counter(), time.process_time()
strategy = prial.solve("three-card-brag", **json.loads(sys.argv[1]))
times = {"wall": time.perf_counter() - wall, "cpu": time.process_time() - cpu}
print(json.dumps(strategy.to_dict() | times))
"""


def ours(game, options, keep=None):
    """Times the tree, starting Numba, the iterations and every measurement."""
    import_module("prial._solver.solving")
    wall, cpu = time.perf_counter(), time.process_time()
    strategy = prial.solve(game, **{"within": WITHIN} | options)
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
    if "value" in run:
        line += f", value {run['value']:+.4f}, {run['decisions']:,} decisions"
    if "peak" in run:
        line += f", peak memory {run['peak']:.2f} GB"
    print(line, flush=True)


def indian():
    runs = [afresh(ours, "indian-poker", {"limit": 1, "max_raises": 3}) for _ in range(5)]
    run = runs[0] | {key: statistics.median(it[key] for it in runs) for key in ("wall", "cpu")}
    report("Prial, indian-poker limit=1 max_raises=3, median of 5", run)
    report("OpenSpiel CFR+, universal_poker", theirs := afresh(peer))
    wall, cpu = (theirs[key] / run[key] for key in ("wall", "cpu"))
    print(f"Prial is {wall:,.0f} times sooner ({cpu:,.0f} times by processor time)", flush=True)


def elsewhere(checkout, options):
    command = [sys.executable, "-c", ELSEWHERE, json.dumps({"within": WITHIN} | options)]
    with one_thread():
        variables = os.environ | {"PYTHONPATH": str(checkout / "src")}
        return json.loads(subprocess.check_output(command, env=variables))


def brag(case, keep, checkout):
    options = BRAG[case]
    afresh(ours, "brag", BRAG["brag-2"] | {"seconds": 0})  # so that Numba's cache is filled
    report(
        f"Prial, {case}", run := afresh(ours, "brag", options, keep and keep / f"{case}.strategy")
    )
    if checkout and run["exact"]:
        report(f"The peer, {case}", theirs := elsewhere(checkout, options))
        wall, cpu = (run[key] / theirs[key] for key in ("wall", "cpu"))
        print(f"Prial takes {wall:.2f} of its time ({cpu:.2f} by processor time)", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("cases", nargs="*", default=["indian", *BRAG])
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="save the Brag strategies")
    parser.add_argument("--peer", type=Path, metavar="CHECKOUT", help="such as one of 1bead53")
    asked = parser.parse_args()
    if unknown := {*asked.cases} - {"indian", *BRAG}:
        parser.error(f"there is no case called {min(unknown)}")
    if asked.peer and not (asked.peer / "src" / "prial").is_dir():
        parser.error(f"{asked.peer} is not a checkout of Prial")
    numba = "with" if find_spec("numba") else "without"
    print(f"Python {platform.python_version()} on {platform.machine()}, {numba} Numba", flush=True)
    for case in asked.cases:
        if case == "indian":
            indian()
        else:
            brag(case, asked.keep, asked.peer)


if __name__ == "__main__":
    main()
