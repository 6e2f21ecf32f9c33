"""Digests of all that a recorded game shows to a program. Nothing here may touch a private name."""

import json
import tomllib
from collections import defaultdict
from hashlib import sha256

import numpy as np
import pyspiel
import tomli_w

import prial
import prial.research.openspiel
from prial.research.pettingzoo import env

# Later releases may add to a view, so these are the parts that are compared.
KINDS = {
    *("new-deal", "act", "deal", "draw", "lay", "put", "take", "reshuffle", "show", "compare"),
    *("ante", "pay", "win", "mark", "status", "announce"),
}
VIEW = (
    *("format", "game", "revision", "seat", "dealer", "deal", "players", "pot", "pots", "stake"),
    *("piles", "stock", "contest", "to_act", "sealed", "legal_actions"),
)


class Digests:
    def __init__(self):
        self._hashes = defaultdict(sha256)

    def add(self, name, data):
        if isinstance(data, np.ndarray):
            self._hashes[name].update(repr((data.dtype, data.shape)).encode() + data.tobytes())
        else:
            self._hashes[name].update(json.dumps(data, sort_keys=True).encode())

    def all(self):
        return {name: it.hexdigest()[:16] for name, it in self._hashes.items()}


def released_part(view):
    """Of a view's dict."""
    events = [event for event in view["events"] if event["kind"] in KINDS]
    return {key: view[key] for key in VIEW} | {"events": events}


def positions(history):
    """One game, as dealt and then after each action."""
    record = tomllib.loads(history)
    record.pop("finishing_stacks", None)
    game = prial.loads(tomli_w.dumps(record | {"actions": []}))
    yield game
    for seat, action in _moves(record):
        game.apply(seat, action)
        yield game


def _moves(record):
    return [(int(line.split()[0][1:]) - 1, line.split(maxsplit=1)[1]) for line in record["actions"]]


def digests(history):
    found, record = Digests(), tomllib.loads(history)
    seats = range(len(record["starting_stacks"]))
    for game in positions(history):
        for seat in *seats, None:
            found.add("views", released_part(game.view(seat).to_dict()))
    if prial.GAMES[record["game"]].describe().actions:
        _pettingzoo(record, seats, found)
        _openspiel(record, seats, found)
    return found.all()


def _pettingzoo(record, seats, found):
    settings = {"chips": record["starting_stacks"], "render_mode": "ansi", **record["options"]}
    environment = env(record["game"], len(seats), **settings)
    environment.reset(options={"packs": record["packs"]})
    found.add("pettingzoo ids", environment.action_names)
    found.add("pettingzoo spaces", environment.state_space.low)
    found.add("pettingzoo spaces", environment.state_space.high)

    def look():
        for agent in environment.possible_agents:
            for name, array in environment.observe(agent).items():
                found.add(f"pettingzoo {name}", array)
        found.add("pettingzoo state", environment.state())
        found.add("pettingzoo render", environment.render())

    look()
    for _, action in _moves(record):
        for step in environment.ids_for(action):
            environment.step(step)
            look()


def _openspiel(record, seats, found):
    settings = {"players": len(seats), "stacks": " ".join(map(str, record["starting_stacks"]))}
    game = pyspiel.load_game(
        f"prial_{record['game'].replace('-', '_')}", settings | record["options"]
    )
    found.add("openspiel sizes", [game.action_names, game.max_game_length(), game.min_utility()])
    has_tensor, state = game.get_type().provides_information_state_tensor, game.new_initial_state()

    def look():
        found.add("openspiel ids", state.legal_actions())
        for seat in seats[0], seats[-1]:
            found.add("information states", state.information_state_string(seat))
            found.add("openspiel observations", state.observation_string(seat))
            found.add("openspiel observations", state.observation_tensor(seat))
            if has_tensor and not state.is_chance_node():
                found.add("information tensors", np.float32(state.information_state_tensor(seat)))

    cards = iter(_cards_dealt(record))

    def deal():
        look()
        while state.is_chance_node():
            state.apply_action(next(cards))
            look()

    deal()
    for _, action in _moves(record):
        for step in state.ids_for(action):
            state.apply_action(step)
            deal()


def _cards_dealt(record):
    """The cards that left the stock, in order. A history's packs hold the undealt ones too."""
    taken = []
    for event in prial.loads(tomli_w.dumps(record)).view(None).events:
        if event.kind in ("new-deal", "reshuffle"):
            taken.append(0)
        elif event.kind in ("deal", "draw", "lay"):
            taken[-1] += len(event.cards)
    packs = zip(record["packs"], taken, strict=False)
    return [prial.Card(card) for pack, count in packs for card in pack.split()[:count]]
