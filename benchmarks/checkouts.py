"""Random play in this checkout, as a ratio to another's: `python benchmarks/checkouts.py DIR`.

Each has a process of its own, which uses only public names. They take short turns at the same
games, so that both meet the same machine, and each ratio is the median of its turns.
"""

import os
import statistics
import subprocess
import sys
import time
from functools import cache
from pathlib import Path
from random import Random

TURNS, DECISIONS = 21, 6000


def playouts(game_id, rng):
    import prial

    decisions = 0
    while decisions < DECISIONS:
        game = prial.new_game(game_id, players=4, seed=rng.getrandbits(32))
        decisions += game.is_over  # so that a game with none counts for one
        while not game.is_over:
            seat = game.to_act[0]
            game.apply(seat, game.random_action(seat, rng))
            decisions += 1
    return decisions


def observations(game_id, rng):
    from prial.research.pettingzoo import env

    environment, steps = env(game_id, 4), 0
    while steps < DECISIONS // 4:
        environment.reset(seed=rng.getrandbits(32))
        for _ in environment.agent_iter():
            seen, _, over, _, _ = environment.last()
            environment.step(None if over else rng.choice(seen["action_mask"].nonzero()[0]))
            steps += 1
    return steps


def openspiel(game_id, rng):
    game, decisions = _loaded(game_id), 0
    while decisions < DECISIONS:
        state = game.new_initial_state()
        while not state.is_terminal():
            if state.is_chance_node():
                state.apply_action(rng.choice(state.chance_outcomes())[0])
            else:
                state.apply_action(rng.choice(state.legal_actions()))
                decisions += 1
    return decisions


def rl_environment(game_id, rng):
    from open_spiel.python.rl_environment import Environment

    environment, decisions = Environment(_loaded(game_id)), 0
    environment.seed(rng.getrandbits(32))
    while decisions < DECISIONS // 100:
        now = environment.reset()
        while not now.last():
            legal = now.observations["legal_actions"][now.current_player()]
            now, decisions = environment.step([rng.choice(legal)]), decisions + 1
    return decisions


@cache
def _loaded(game_id):
    import pyspiel

    import prial.research.openspiel  # noqa: F401

    return pyspiel.load_game(f"prial_{game_id.replace('-', '_')}")


def views(game_id, rng):
    import prial

    made = 0
    while made < DECISIONS // 8:
        game = prial.new_game(game_id, players=4, seed=rng.getrandbits(32))
        while not game.is_over:
            made += bool(game.view(seat := game.to_act[0]))
            game.apply(seat, game.random_action(seat, rng))
    return made


def answer():
    for line in sys.stdin:
        job, game_id, seed = line.split()
        start = time.process_time()
        print(globals()[job](game_id, Random(seed)) / (time.process_time() - start), flush=True)


def importing(checkout):
    return os.environ | {"PYTHONPATH": str(Path(checkout).resolve() / "src")}


def started(checkout):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    return subprocess.Popen([sys.executable, __file__], env=importing(checkout), text=True, **pipes)


def rate(process, *job):
    print(*job, file=process.stdin, flush=True)
    return float(process.stdout.readline())


def games_in(checkout):
    command = [sys.executable, "-c", "import prial; print(*prial.GAMES)"]
    return subprocess.check_output(command, env=importing(checkout), text=True).split()


def main(peer, *games):
    jobs = [("playouts", game) for game in games or games_in(peer)]
    for job in views, observations, openspiel, rl_environment:
        jobs += [(job.__name__, it) for it in ("three-card-brag", "indian-poker", "draw-poker")]
    with started(Path(__file__).parents[1]) as ours, started(peer) as theirs:
        print(f"{'':36}{'a second':>10}{'/ peer':>8}")
        for job in jobs:
            turns = [(rate(ours, *job, seed), rate(theirs, *job, seed)) for seed in range(TURNS)]
            ratio = statistics.median(this / other for this, other in turns)
            print(
                f"{' '.join(job):36}{statistics.median(it for it, _ in turns):10,.0f}{ratio:8.2f}"
            )


if __name__ == "__main__":
    main(*sys.argv[1:]) if sys.argv[1:] else answer()
