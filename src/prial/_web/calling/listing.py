"""What the page is told of each game."""

from pydantic_core import to_json

from prial._catalogue import GameInfo, game_data
from prial._engine.rules import Rules, all_games, rules_for
from prial._web.calling.wilds import TERM_WORDS
from prial._web.data import Json
from prial._web.study.drills import drills_of


def usual_rules(game: type[Rules]) -> Rules:
    """As a table starts with them."""
    return rules_for(game.reference(), game.afresh)


def listed(game: type[Rules]) -> Json:
    """Enough to find it in a list. It has a recipe only if its id would not find it."""
    return {
        "id": game.id,
        "name": game.name,
        "aliases": game.aliases,
        "family": game.family,
        "summary": game.summary,
        "players": [*game.players],
        "best_players": [*(game.best_players or game.players)],
        "recipe": dict(game.house_recipe) if game.house_recipe else None,
    }


def described(game: type[Rules]) -> Json:
    rules, options = usual_rules(game), game_data(GameInfo(game))["options"]
    for option in options.values():
        del option["default"]  # which `usual` has
        if option["open"]:
            option["choice_labels"] = TERM_WORDS | {"none": "none"}
    return listed(game) | {
        "source": game.source,
        "options": options,
        "usual": rules.values,
        "ranked": bool(rules.rankings),
        "drills": drills_of(rules),
    }


def catalogue() -> Json:
    """Most options belong to many games, so each is given once, and a game has its place."""
    entries = [*map(described, all_games().values())]
    places, options = dict[bytes, int](), list[Json]()
    for entry in entries:
        for name, option in entry["options"].items():
            entry["options"][name] = place = places.setdefault(to_json(option), len(places))
            options += [option] * (place == len(options))
    return {"games": entries, "options": options}
