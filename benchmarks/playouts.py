"""Random play beside OpenSpiel and PokerKit, with the cost of importing and of a new game.

Run it with `make bench`. Rounds of each contender alternate, so that all meet the same machine,
and each figure is the median of its rounds.
"""

import os
import platform
import statistics
import subprocess
import sys
import tempfile
import time
import tracemalloc
from functools import partial
from random import Random

import pokerkit
import pyspiel

import prial

ROUNDS, SECONDS = 9, 0.6
LEDUC = pyspiel.load_game("leduc_poker")


def prial_game(game_id, rng, **options):
    game, decisions = prial.new_game(game_id, players=4, seed=rng.getrandbits(32), **options), 0
    while not game.is_over:
        seat = game.to_act[0]
        game.apply(seat, game.random_action(seat, rng))
        decisions += 1
    return decisions


def leduc_game(rng):
    state, decisions = LEDUC.new_initial_state(), 0
    while not state.is_terminal():
        if state.is_chance_node():
            state.apply_action(rng.choice(state.chance_outcomes())[0])
        else:
            state.apply_action(rng.choice(state.legal_actions()))
            decisions += 1
    return decisions


def pokerkit_draw(rng):
    automatic = tuple(pokerkit.Automation)
    state = pokerkit.FixedLimitDeuceToSevenLowballTripleDraw.create_state(
        automatic, True, 1, (1, 2), 2, 4, 100, 4
    )
    decisions = 0
    while state.status:
        if state.can_stand_pat_or_discard():
            hand = state.hole_cards[state.stand_patter_or_discarder_index]
            state.stand_pat_or_discard(rng.sample(hand, rng.randrange(4)))
        else:
            moves = [state.check_or_call]
            if state.checking_or_calling_amount:
                moves.append(state.fold)
            if state.can_complete_bet_or_raise_to():
                moves.append(state.complete_bet_or_raise_to)
            rng.choice(moves)()
        decisions += 1
    return decisions


def pokerkit_holdem(rng):
    """The blinds and stacks of no-limit-holdem. As there, it draws a verb and then an amount."""
    automatic = tuple(pokerkit.Automation)
    state = pokerkit.NoLimitTexasHoldem.create_state(automatic, True, 0, (1, 2), 2, 100, 4)
    decisions = 0
    while state.status:
        moves = [state.check_or_call]
        if state.checking_or_calling_amount:
            moves.append(state.fold)
        if least := state.min_completion_betting_or_raising_to_amount:
            moves.append(None)
        if move := rng.choice(moves):
            move()
        else:
            most = state.max_completion_betting_or_raising_to_amount
            state.complete_bet_or_raise_to(rng.randint(least, most))
        decisions += 1
    return decisions


def decisions_a_second(play, rng):
    decisions, start = 0, time.process_time()
    while (spent := time.process_time() - start) < SECONDS:
        decisions += sum(play(rng) for _ in range(10))
    return decisions / spent


def first_ms(statement, before="pass"):
    """In a new process."""
    now = "time.process_time()"
    code = f"import time; {before}; start = {now}; {statement}; print({now} - start)"
    with tempfile.TemporaryDirectory() as folder:  # with bytecode kept, as it is once installed
        kept = os.environ | {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": folder}
        command = [sys.executable, "-c", code]
        runs = [subprocess.check_output(command, env=kept) for _ in range(ROUNDS)]
    return 1000 * statistics.median(map(float, runs))


def kilobytes(game_id, **settings):
    tracemalloc.start()
    game = prial.new_game(game_id, seed=1, **settings)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    del game
    return peak / 1000


def deal_and_bet_us(chips):
    rng, start = Random(0), time.perf_counter()
    for seed in range(5000):
        game = prial.new_game("draw-poker", players=4, chips=chips, seed=seed, limit=0)
        for seat in range(2):
            game.apply(seat, game.random_action(seat, rng))
    return (time.perf_counter() - start) / 5000 * 1e6


def load_seconds(deals):
    game = prial.new_game("guts", players=10, seed=1, all_out="redeal", max_deals=deals)
    while not game.is_over:
        game.apply(game.to_act[0], "out")
    text, start = prial.dumps(game), time.perf_counter()
    prial.loads(text)
    return len(text) / 1e6, time.perf_counter() - start


def main():
    # First, while no cache is warm.
    sizes = {it.id: kilobytes(it.id, players=it.players[-1]) for it in prial.GAMES.values()}
    contenders = {
        "OpenSpiel leduc_poker": leduc_game,
        "PokerKit triple draw": pokerkit_draw,
        "PokerKit hold'em": pokerkit_holdem,
        "Prial three-card-brag": partial(prial_game, "three-card-brag"),
        "Prial draw-poker": partial(prial_game, "draw-poker"),
        "Prial no-limit-holdem": partial(prial_game, "no-limit-holdem"),
    }
    peers = {
        "Prial draw-poker": "PokerKit triple draw",
        "Prial no-limit-holdem": "PokerKit hold'em",
    }
    rounds, rng = {name: [] for name in contenders}, Random(0)
    for _ in range(ROUNDS):
        for name, play in contenders.items():
            rounds[name].append(decisions_a_second(play, rng))
    rates = {name: statistics.median(found) for name, found in rounds.items()}
    print(f"Python {platform.python_version()} on {platform.machine()}\n")
    print(f"{'':24}{'decisions/s':>12}{'/ OpenSpiel':>13}{'/ PokerKit':>12}")
    for name, rate in rates.items():
        ratio = f"{rate / rates[peers[name]]:12.1f}" if name in peers else ""
        print(f"{name:24}{rate:12,.0f}{rate / rates['OpenSpiel leduc_poker']:13.2f}{ratio}")
    largest = max(sizes, key=sizes.get)
    print(f"\nimport prial: {first_ms('import prial'):.0f} ms")
    print(f"Reading the shipped recipes: {first_ms('len(prial.GAMES)', 'import prial'):.0f} ms")
    print(f"Largest newly dealt game, at a full table: {sizes[largest]:.1f} KB ({largest})")
    for chips in 100, 10**9:
        size = kilobytes("draw-poker", players=4, chips=chips, limit=0)
        print(f"No limit, {chips:,} chips: {deal_and_bet_us(chips):.0f} us, {size:.1f} KB")
    for megabytes, seconds in map(load_seconds, (3400, 34_000)):
        print(f"Loading a history of {megabytes:.1f} MB: {seconds:.1f} s")


if __name__ == "__main__":
    main()
