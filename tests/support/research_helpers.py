"""Games for both adapters, with settings drawn at random."""

from random import Random

import pyspiel
import tomli_w
from helpers import described, random_game

import prial
import prial.research.openspiel
from prial._engine.game import referee_of
from prial._engine.legal import checked, choice_for, choices_of
from prial.research.pettingzoo import env

PLAYABLE = [game for game in prial.GAMES if game != "put-and-take"]
# The conformance test takes every game. These recipes have every kind of step between them.
RECIPES = ["anaconda", "baseball", "bust-card", "draw-guts", "no-limit-holdem", "pineapple"]
SAMPLE = [game for game in PLAYABLE if game in RECIPES or not prial.GAMES[game].recipe]


def seeded(game):
    """`game` is an id or a GameInfo, here and in all the checks."""
    info = described(game)
    return Random(info.id if info.id in prial.GAMES else str(info.recipe))


def random_settings(game_id, rng, **fixed):
    """The keywords of a small game, with every option drawn at random."""
    short = {"max_deals": rng.randint(1, 3), "max_rounds": rng.randint(1, 3)}
    short = {name: it for name, it in short.items() if name in described(game_id).options}
    game = random_game(game_id, rng, **short | fixed)
    stacks = [*referee_of(game).setup.stacks]
    return {"players": len(stacks), "chips": stacks, **game.view(None).options}


def load(game_id, **settings):
    if isinstance(settings.get("chips"), list):
        settings["stacks"] = " ".join(map(str, settings.pop("chips")))
    if (info := described(game_id)).id in prial.GAMES:
        return pyspiel.load_game(f"prial_{info.id.replace('-', '_')}", settings)
    options = ";".join(f"{it}:{settings.pop(it)}" for it in info.options if it in settings)
    recipe = {"recipe": tomli_w.dumps(info.recipe), "options": options}
    return pyspiel.load_game("prial_recipe", settings | recipe)


def states(game, rng, script=()):
    """A random game's one state, at each step. It follows the script wherever that is legal."""
    state, script = game.new_initial_state(), iter(script)
    while True:
        yield state
        if state.is_terminal():
            return
        legal, wanted = state.legal_actions(), next(script, None)
        state.apply_action(wanted if wanted in legal else sticky_choice(state, legal, rng))


def sticky_choice(state, legal, rng):
    """Seldom folds or knocks, so that games reach their later stages."""
    step = rng.choice(legal)
    leaves = state.action_to_string(step) in ("fold", "knock")
    return rng.choice(legal) if leaves else step


def deal(state, cards):
    for card in cards.split():
        state.apply_action(prial.Card(card))
    return state


def environment_at(state, game_id, settings):
    """A PettingZoo environment with the cards and steps of an OpenSpiel state."""
    environment = env(game_id, **settings)
    environment.reset(options={"packs": referee_of(state.to_game()).packs()})
    for move in state.full_history():
        if move.player >= 0:
            environment.step(move.action)
    return environment


def random_step(environment, rng):
    observation, _, terminated, _, _ = environment.last()
    legal = observation["action_mask"].nonzero()[0]
    environment.step(None if terminated else rng.choice([*legal]))


def spin_out(legal):
    """The cheapest way to keep the game going."""
    for verb in "look", "check", "raise", "bet", "refuse", "call", "draw", "swap", "discard", "in":
        if verb in legal.verbs:
            return next(iter(choice_for(legal, verb)))
    return next(iter(choices_of(legal)[-1]))


def bet_the_most(legal):
    for verb in "raise", "bet":
        if verb in legal.verbs:
            return f"{verb} {legal.amounts(verb)[-1]}"
    return "out" if "out" in legal.verbs else spin_out(legal)


def check_bounds(game, bounds, choose):
    start, decisions, deal = referee_of(game).setup.stacks, 0, 1
    while True:
        table = referee_of(game).table
        assert max(a - b for a, b in zip(start, game.stacks, strict=True)) <= bounds.loss
        assert table.stake <= bounds.stake
        assert max(table.scores) <= bounds.score
        if game.is_over:
            return decisions
        decisions, deal = (decisions + 1 if table.number == deal else 1), table.number
        assert decisions <= bounds.decisions
        legal = game.legal_actions(seat := game.to_act[0])
        action = checked(legal, choose(legal))
        assert max([0, *legal.amounts("bet")[-1:], *legal.amounts("raise")[-1:]]) <= bounds.bet
        assert sum(map(len, action.groups)) <= bounds.named
        game.apply(seat, action)


def play_within_bounds(game_id, games):
    rng = seeded(game_id)
    for seed in range(games):
        settings = random_settings(game_id, rng)
        for choose in spin_out, bet_the_most, lambda it: rng.choice(choices_of(it)).random(rng):
            game = prial.new_game(game_id, seed=seed, **settings)
            bounds = referee_of(game).setup.rules.bounds(
                settings["players"], max(settings["chips"])
            )
            check_bounds(game, bounds, choose)
