"""Games for both adapters, with settings drawn at random."""

import pyspiel
from helpers import random_game

import prial
import prial.research.openspiel
from prial.research.pettingzoo import env

PLAYABLE = [game for game in prial.GAMES if game != "put-and-take"]


def random_settings(game_id, rng, **fixed):
    """The keywords of a small game, with every option drawn at random."""
    short = {"max_deals": rng.randint(1, 3), "max_rounds": rng.randint(1, 3)}
    short = {name: it for name, it in short.items() if name in prial.GAMES[game_id].options}
    game = random_game(game_id, rng, **short | fixed)
    stacks = [*game._setup.stacks]
    return {"players": len(stacks), "chips": stacks, **game.view(None).options}


def load(game_id, **settings):
    if isinstance(settings.get("chips"), list):
        settings["stacks"] = " ".join(map(str, settings.pop("chips")))
    return pyspiel.load_game(f"prial_{game_id.replace('-', '_')}", settings)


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
    environment.reset(options={"packs": state.to_game()._packs()})
    for move in state.full_history():
        if move.player >= 0:
            environment.step(move.action)
    return environment


def random_step(environment, rng):
    observation, _, terminated, _, _ = environment.last()
    legal = observation["action_mask"].nonzero()[0]
    environment.step(None if terminated else rng.choice([*legal]))
