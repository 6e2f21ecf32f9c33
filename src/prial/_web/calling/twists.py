"""What a dealer can add to a game in one tap."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import NamedTuple

from prial._engine.rules import Reference, Rules, rules_for
from prial._engine.setup import LONGEST_NAME
from prial._errors import PrialError
from prial._recipes.building import house_game
from prial._recipes.transcribing import transcribed
from prial._steps.hands import WILD, WildHands
from prial._web.calling.wilds import after_tap, is_on

_WILDS = {"deuces": "Deuces wild", "joker": "A joker", "lowest": "Lowest wild"}
_WINS = {"low": "Low wins", "high-low": "High-low"}


class Call(NamedTuple):
    """A game as a dealer has it so far."""

    game: Reference
    options: Mapping[str, object]
    wins: str = ""  # as in a recipe, if no option of the game's can say it

    def rules(self) -> Rules:
        """Those that would be dealt."""
        rules = rules_for(self.game, self.options)
        if not self.wins:
            return rules
        recipe = transcribed(rules)
        if not recipe or recipe.get("wins", "high") != "high" or self.wins not in _WINS:
            raise PrialError(f"{rules.name} cannot take that twist with these house rules.")
        ending = f", {_WINS[self.wins].lower()}"
        name = rules.name[: LONGEST_NAME - len(ending)] + ending
        game = house_game(recipe | {"name": name, "wins": self.wins})
        options = {name: it for name, it in rules.values.items() if name in game.options}
        return rules_for(game.reference(), options)

    def with_option(self, name: str, value: object) -> "Call":
        return self._replace(options={**self.options, name: value})


class Twist(NamedTuple):
    label: str
    on: bool
    tapped: Call  # which has it if it is off, and not if it is on


def twists(call: Call) -> list[Twist]:
    """Those that the game takes, as it stands. One that is on can always be taken off."""
    found = []
    for twist in _candidates(call):
        with suppress(PrialError):
            if not twist.on:
                twist.tapped.rules()
            found.append(twist)
    return found


def _candidates(call: Call) -> Iterator[Twist]:
    rules = rules_for(call.game, call.options)
    if not isinstance(hands := rules.hands, WildHands):
        return
    for term, label in _WILDS.items():
        wild = after_tap(hands.wild, term, rules.options[WILD.name].default)
        yield Twist(label, is_on(hands.wild, term), call.with_option(WILD.name, wild))
    switch = type(rules).hands.options().get("lowest_wins")
    for wins, label in _WINS.items():
        if switch and wins == "low":
            on = hands.lowest_wins
            yield Twist(label, on, call.with_option(switch.name, not on))
        else:
            on = call.wins == wins
            yield Twist(label, on, call._replace(wins="" if on else wins))
