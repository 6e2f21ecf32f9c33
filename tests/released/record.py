"""Pins a release. With that release installed: python tests/released/record.py FOLDER"""

import gzip
import json
import sys
import tempfile
from contextlib import chdir
from pathlib import Path
from random import Random

import surface
from playthrough import digests, positions

import prial

STORED = Path(__file__).resolve().parent.parent / "stored"
GAMES_EACH, MOST_ACTIONS = 8, 60


def value_of(option, rng):
    if option.choices or option.type is bool:
        return rng.choice(option.choices or (False, True))
    return rng.randint(option.minimum, min(option.maximum, 3))


def dealt(info, rng, usual):
    while True:
        options = {name: value_of(it, rng) for name, it in info.options.items() if not usual}
        players = rng.choice([*info.players[:3], min(info.players[-1], 8)])
        chips = [100 if usual else rng.choice([3, 6, 9, 15, 40]) for _ in range(players)]
        try:
            return prial.new_game(
                info.id, players=players, chips=chips, seed=rng.getrandbits(32), **options
            )
        except prial.PrialError:
            continue  # options that cannot go together


def pinned_game(info, rng, usual):
    game = dealt(info, rng, usual)
    for _ in range(MOST_ACTIONS):
        if not game.is_over:
            actions = [game.random_action(game.to_act[0], rng) for _ in range(3)]
            staying = [it for it in actions if it.verb not in ("fold", "knock")]
            game.apply(game.to_act[0], (staying or actions)[0])
    history = prial.dumps(game)
    views = [
        {"actions": number, "view": now.view(seat).to_dict()}
        for number, now in enumerate(positions(history))
        for seat in [rng.choice([*now.to_act, *now.to_act, 0, None])]
        if now.is_over or rng.random() < 3 / (number + 6)
    ]
    return {"history": history, "digests": digests(history), "views": views}


def pinned_games(each):
    return {
        info.id: [pinned_game(info, rng, usual=number < 2) for number in range(each)]
        for info in prial.GAMES.values()
        for rng in [Random(info.id)]
    }


def main(folder):
    with tempfile.TemporaryDirectory() as data, chdir(data), surface.served(data) as http:
        described = {
            "signatures": surface.signatures(),
            "catalogue": surface.catalogue(),
            "flags": surface.flags(),
            "json": surface.json_output(STORED),
            "routes": surface.routes(http),
            "evening": surface.an_evening(http),
        }
    folder.mkdir(exist_ok=True)
    (folder / "surface.json").write_text(json.dumps(described, indent=1) + "\n")
    games = json.dumps(pinned_games(GAMES_EACH)).encode()
    (folder / "games.json.gz").write_bytes(gzip.compress(games, mtime=0))


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
