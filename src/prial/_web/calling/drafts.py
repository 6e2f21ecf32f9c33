"""A recipe as it stands in the builder: what it makes, or why it will not do."""

from functools import cache
from typing import Any

from prial._catalogue import rules_data
from prial._engine.options import Option
from prial._engine.rules import Rules, all_games, find_game
from prial._errors import PrialError
from prial._history.records import write_record
from prial._recipes.building import house_game
from prial._recipes.language import LARGEST, Outline, RecipeError, outline_of
from prial._recipes.reading import read_recipe
from prial._recipes.transcribing import transcribed
from prial._web.calling.labels import by_label
from prial._web.calling.listing import described, listed, usual_rules
from prial._web.data import Json


@cache
def every_option() -> dict[str, Option[Any]]:
    return {name: it for game in all_games().values() for name, it in game.options.items()}


def fault_in(error: PrialError, game: type[Rules] | None = None) -> Json:
    field, step = (error.field, error.step) if isinstance(error, RecipeError) else ("", None)
    message = str(error)
    if field not in ("name", "summary"):  # whose refusals quote anything at all
        message = by_label(message, game.options if game else every_option())
    return {"message": message, "field": field, "step": step}


def judged(draft: Json) -> Json:
    """As much as can be said of it, and then any fault."""
    found: Json = {"fields": ["hands", "wins"]}
    bare = None
    try:
        fields = read_recipe(draft)
        found["fields"] = _that_matter(outline_of(fields)) if "steps" in fields else []
        options = fields.pop("options", {})
        bare = house_game(fields)
        found["bare"] = described(bare)
        # Taking a step away takes its options with it.
        gone = every_option().keys() - bare.options.keys()
        options = {name: it for name, it in options.items() if name not in gone}
        return found | _made(house_game(fields | {"options": options}))
    except PrialError as error:
        return found | {"fault": fault_in(error, bare)}


def _that_matter(outline: Outline) -> list[str]:
    matters = {
        "hands": True,
        "wins": True,
        "low": outline.hands == "poker" and outline.wins in ("low", "high-low"),
        "uses": outline.having("shared"),
        "extra": outline.having("up"),
        "bust": outline.having("cut"),
    }
    return [field for field, does in matters.items() if does]


def _made(game: type[Rules]) -> Json:
    recipe, rules = dict(game.recipe or {}), usual_rules(game)
    preset = "game" in recipe and {
        "of": find_game(recipe["game"]).name,
        "steps": transcribed(rules),
    }
    return {
        "game": listed(game),
        "rules": rules_data(rules),
        "preset": preset or None,
        "file": _as_a_file(recipe),
    }


def _as_a_file(recipe: Json) -> str:
    if len((text := write_record(recipe)).encode()) > LARGEST and "steps" in recipe:
        return write_record(recipe | {"steps": ",".join(recipe["steps"])})
    return text


def opened(file: bytes) -> Json:
    """One whose steps will not do still opens, since the builder can mend it."""
    try:
        fields = read_recipe(file)
        values = fields.get("options", {}).values()
        try:
            return {"recipe": dict(house_game(fields).recipe or {})}
        except RecipeError as error:
            if error.field == "options" or not all(isinstance(it, int | str) for it in values):
                raise
        return {"recipe": fields}
    except PrialError as error:
        return {"fault": fault_in(error)}
