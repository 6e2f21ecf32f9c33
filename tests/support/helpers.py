import json
import os
import re
from pathlib import Path

import prial
from prial._engine.rules import rules_for

ROOT = Path(__file__).parents[2]
FUZZ = int(os.environ.get("PRIAL_FUZZ", 1))
THOROUGH = FUZZ > 1  # every game, where a few usually stand for the rest
STORED = ROOT / "tests" / "stored"
CARD = re.compile(r"[2-9TJQKA][cdhs]|Jk")
WORD_OF_CARDS = re.compile(rf"\b(?:{CARD.pattern})+\b")
# Brag's hands of each kind, from prials down, with each choice of wild cards.
BRAG_COUNTS = {
    "none": [52, 48, 720, 1096, 3744, 16440],
    "joker": [130, 148, 1020, 1308, 4380, 16440],
    "deuces": [628, 392, 1656, 1544, 5280, 12600],
    "ak47": [5780, 716, 2292, 1924, 6528, 4860],
}
WILD_TERMS = (
    *("3", "K", "Q", "Jc", "2s", "joker", "deuces", "ak47", "lowest", "highest", "lowest-down"),
    *("cut", "beside-cut", "last-shared", "after-queen"),
)


def cards_in(view):
    """Every card that a view's data names, in any field."""
    return named_in(json.dumps(view.to_dict()))


def dealt(*hands, stock=""):
    """The pack that deals these hands, eldest's first, and then the stock."""
    columns = zip(*[CARD.findall(hand) for hand in hands], strict=True)
    return " ".join(card for column in columns for card in column) + f" {stock}"


def play(game, *actions):
    for action in actions:
        game.apply(game.to_act[0], action)
    return game


def described(game):
    return game if isinstance(game, prial.GameInfo) else prial.GAMES[game]


def random_game(game_id, rng, **fixed):
    """A new game with players, stacks, dealer and every option drawn at random."""
    info = described(game_id)
    while True:
        options = {
            name: _random_value(option, rng)
            for name, option in info.options.items()
            if rng.random() < 0.6
        }
        players = rng.choice([*info.players[:3], rng.choice(info.players), info.players[-1]])
        chips = [
            rng.choice([3, 4, 6, 9, 15, 40, 200]) + 6 * (game_id == "bragg") for _ in range(players)
        ]
        settings = {"players": players, "chips": chips, "dealer": rng.randrange(players)}
        try:
            return prial.new_game(game_id, seed=rng.getrandbits(32), **settings | options | fixed)
        except prial.PrialError:
            continue  # options that cannot go together


def _random_value(option, rng):
    if option.name == "wild" and rng.random() < 0.4:
        return ",".join(rng.sample(WILD_TERMS, rng.randint(1, 2)))
    if option.choices:
        return rng.choice(option.choices)
    if option.type is bool:
        return rng.random() < 0.5
    return rng.randint(option.minimum, min(option.maximum, 3 if option.name == "ante" else 5))


def named_in(text):
    """Every card in any word."""
    return {*CARD.findall(" ".join(WORD_OF_CARDS.findall(text)))}


def one_of_each_kind():
    """A game for each mix of steps and rankings, where all sixty would show little more."""
    if THOROUGH:
        return [*prial.GAMES]

    def kind(game):
        rules = rules_for(game, {})
        return frozenset(map(type, [*rules.plan, *rules.rankings.values()]))

    return [*{kind(game): game for game in reversed([*prial.GAMES])}.values()][::-1]


def one_of_each_decision():
    """As few games as have every kind of step that asks for a decision."""
    steps = {it: {type(s) for s in rules_for(it, {}).plan if s.verbs} for it in prial.GAMES}
    chosen, met = [], set()
    while new := steps[game := max(steps, key=lambda it: len(steps[it] - met))] - met:
        chosen.append(game)
        met |= new
    return [*prial.GAMES] if THOROUGH else chosen
