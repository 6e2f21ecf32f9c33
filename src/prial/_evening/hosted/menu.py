"""What the host says is played: the game or a menu, the stakes, and each game's house rules."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from prial._engine.options import MOST, check_value
from prial._errors import PrialError, whole_number
from prial._evening.hosted.choosing import on_offer
from prial._evening.hosted.recipes import Called, game_at, keep
from prial._evening.hosted.records import State
from prial._evening.hosted.stakes import Game, dealers_rules, staked, table_rules, unusual
from prial._words import all_of, count

SETTINGS = "chips", "game", "options", "menu", "stakes", "house_rules"
_STAKES = {"ante": 1, "limit": 0}  # with the least that each may be


def change(state: State, wanted: Mapping[str, Any]) -> list[str]:
    """Returns what to tell the table. A refusal may leave it half done, so try it on a copy."""
    before, game = replace(state), wanted.get("game", state.game)
    if game is None and wanted.get("options"):
        raise PrialError(
            "House rules belong to a game. With dealer's choice, each dealer sets them."
        )
    if state.game and (own := _own_options(state, state.game)):  # an older table has only these
        state.house_rules = {state.game: own, **state.house_rules}
    if "stakes" in wanted:
        state.stakes = _stakes(wanted["stakes"] or {})
    if "menu" in wanted:
        state.menu = tuple({_hosts(state, it).id: None for it in wanted["menu"] or ()})
    for name, options in wanted.get("house_rules", {}).items():
        _set_house_rules(state, game_at(state, name), options)
    if game is not None and wanted.keys() & {"game", "options"}:
        game = (found := _hosts(state, game)).id
        _set_house_rules(state, found, wanted.get("options", {}))
    state.game, state.options = game, {}
    if game is not None:
        rules = table_rules(state, game_at(state, game), state.house_rules.get(game, {}))
        state.options = dict(rules.values)
    state.least = _least_to_play(state)
    return [*_notices(before, state, "house_rules" in wanted)]


def _own_options(state: State, name: str) -> dict[str, Any]:
    game = game_at(state, name)
    return unusual(game(state.options), staked(state, game))


def _hosts(state: State, called: Called) -> Game:
    keep(state, game := game_at(state, called), by_host=True)
    return game


def _stakes(given: Mapping[str, object]) -> dict[str, int]:
    return {
        name: whole_number(f"The {name}", given[name], least, MOST)
        for name, least in _STAKES.items()
        if given.get(name) is not None
    }


def _set_house_rules(state: State, game: Game, options: Mapping[str, object]) -> None:
    checked = {name: check_value(game.option(name), it) for name, it in options.items()}
    table_rules(state, game, checked)
    others = {name: it for name, it in state.house_rules.items() if name != game.id}
    if game.id in state.lately:  # the host's word replaces the last dealer's
        state.lately = {**state.lately, game.id: {}}
    state.house_rules = others | ({game.id: checked} if checked else {})


def _least_to_play(state: State) -> int:
    if not (state.menu or state.stakes):
        return 1
    for game in [game_at(state, name) for name in state.menu]:
        try:
            dealers_rules(state, game, {})
        except PrialError as error:
            raise PrialError(
                f"{game.name} is on the menu, but could not be dealt. {error}"
            ) from None
    if state.stakes.get("ante", 0) > state.chips:
        raise PrialError(f"That ante is more than this table's buy-in of {state.chips:,}.")
    return min(rules.least_stack for rules in on_offer(state))


def _notices(before: State, state: State, with_house_rules: bool) -> Iterator[str]:
    if state.stakes != before.stakes:
        said = [f"an ante of {it:,}" for name, it in state.stakes.items() if name == "ante"]
        if (limit := state.stakes.get("limit")) is not None:
            said.append(f"a limit of {limit:,}" if limit else "no limit")
        yield f"The stakes are {all_of(said)}." if said else "Each dealer sets the stakes."
    if state.menu != before.menu:
        many = count(len(state.menu), "game")
        yield f"The menu has {many}." if state.menu else "A dealer may choose any game."
    if state.game is None and before.game is not None:
        yield "The game is dealer's choice."
    elif state.game and (state.game, state.options) != (before.game, before.options):
        own = ", with house rules" if _own_options(state, state.game) else ""
        yield f"The game is {game_at(state, state.game).name}{own}."
    elif with_house_rules and state.house_rules != before.house_rules:
        yield "The host has changed the house rules."
