"""What is known of each game, for people to read."""

import textwrap
from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass
from types import MappingProxyType
from typing import Any

from prial._engine.options import Option, is_open
from prial._engine.rules import (
    Reference,
    Rules,
    all_games,
    differences,
    find_game,
    is_same_game,
    rules_for,
)
from prial._errors import PrialError, quote
from prial._rankings.base import Ranking, Rung
from prial._rankings.examples import ladder_of
from prial._recipes.building import house_game
from prial._words import capital, either, span

DAGGER = "† marks what the source leaves open: it follows pagat.com, or is our own ruling."
SEATING = "Play goes to the left. Eldest, on the dealer's left, is dealt to first and acts first."


@dataclass(frozen=True)
class Description:
    """A game's rules for one set of options. str() gives them as plain text."""

    sections: tuple[tuple[str, str], ...]
    ranking: tuple[Rung, ...]
    ranking_notes: str
    actions: dict[str, str]

    def __str__(self) -> str:
        parts = [textwrap.fill(f"{heading}: {text}", 79) for heading, text in self.sections]
        if self.ranking:
            rungs = [f"  {rung.kind:16}{rung.example:12}{rung.meaning}" for rung in self.ranking]
            parts += [
                "\n".join(["Hands, best first:", *rungs]),
                textwrap.fill(self.ranking_notes, 79),
            ]
        if any("†" in part for part in parts):
            parts.append(DAGGER)
        return "\n\n".join(parts)


def _ladder(ranking: Ranking) -> tuple[Rung, ...]:
    """A kind keeps its name in the library, so the players' own word goes with its meaning."""
    rungs = [(rung, ranking.called(rung.kind)) for rung in ladder_of(ranking)]
    return tuple(
        rung if word == rung.kind else rung._replace(meaning=f"a {word}: {rung.meaning}")
        for rung, word in rungs
    )


class GameInfo:
    """A game's names, players, options and rules."""

    def __init__(self, game: type[Rules]) -> None:
        self.id = game.id
        self.name = game.name
        self.aliases = game.aliases
        self.family = game.family
        self.summary = game.summary
        self.source = game.source
        self.players = game.players
        self.best_players = game.best_players or game.players
        self.revision = game.revision
        self.options: Mapping[str, Option[Any]] = MappingProxyType(game.options)
        self._reference, self._recipe = game.reference(), game.recipe

    @property
    def recipe(self) -> dict[str, Any] | None:
        """Its recipe in plain form, or None for a game that is written in code."""
        return None if self._recipe is None else dict(self._recipe)

    def describe(self, /, **options: object) -> Description:
        """The rules, ranking and actions, with these options in force."""
        rules = rules_for(self._reference, options)
        best = f", and best for {span(self.best_players)}†" * (self.best_players != self.players)
        players = "Players", f"For {span(self.players)} players{best}. {SEATING}"
        sections = (players, *rules.explain())
        actions = {name: verb.help for name, verb in rules.verbs.items()}
        if not rules.rankings:
            return Description(sections, (), "", actions)
        return Description(sections, _ladder(rules.ranking), rules.ranking.explain(), actions)

    @property
    def rules(self) -> str:
        """The rules as text, with the default options."""
        return str(self.describe())

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, GameInfo):
            return NotImplemented
        return self._reference == other._reference

    def __hash__(self) -> int:
        return hash(self._reference)

    def __reduce__(self) -> tuple[object, ...]:
        return info_of, (self._reference,)

    def __repr__(self) -> str:
        return f"<GameInfo {self.id}>"


def info_of(reference: Reference) -> GameInfo:
    return GameInfo(find_game(reference))


def define(recipe: str | bytes | Mapping[str, Any]) -> GameInfo:
    """The game that a recipe describes, given as TOML text or as a mapping.

    Nothing is registered: pass what it returns wherever a game's id would go.
    """
    return GameInfo(house_game(recipe))


class UnknownGame(PrialError, KeyError):
    def __str__(self) -> str:
        return str(self.args[0])


class Games(Mapping[str, GameInfo]):
    """Game ids to what is known of each. Any accepted spelling of a name will do as a key."""

    def __getitem__(self, name: str) -> GameInfo:
        try:
            return info_of(name if isinstance(name, str) else quote(name))
        except PrialError as error:
            raise UnknownGame(str(error)) from None

    def __iter__(self) -> Iterator[str]:
        return iter(all_games())

    def __len__(self) -> int:
        return len(all_games())

    def __repr__(self) -> str:
        return f"<Games {', '.join(self)}>"


GAMES: Mapping[str, GameInfo] = Games()


def written(value: object) -> str:
    """An option's value, as it is typed."""
    return str(value).lower() if isinstance(value, bool) else str(value)


def option_values(option: Option[Any]) -> str:
    if option.choices:
        return either([*option.choices, *["any cards"] * is_open(option)])
    return "true or false" if option.type is bool else f"{option.minimum} to {option.maximum:,}"


def house_rules(rules: Rules) -> str:
    """The options that differ from the defaults."""
    changed = {name: it for name, it in rules.values.items() if it != rules.options[name].default}
    return " ".join(f"{name}={written(value)}" for name, value in changed.items())


def check_same_game(what: str, ours: Rules, seats: int, rules: Rules, players: int) -> None:
    """Refuses another game, number of players or options than `what` was made for."""
    if not is_same_game(rules, ours):
        other = "another game of that name" if rules.name == ours.name else rules.name
        raise PrialError(f"{what} is for {ours.name}, not {other}.")
    if players != seats:
        raise PrialError(f"{what} is for {seats} players, not {players}.")
    if names := differences(ours, rules):
        wanted, given = (
            " ".join(f"{name}={written(it.values[name])}" for name in names) for it in (ours, rules)
        )
        raise PrialError(f"{what} is for {wanted}, not {given}.")


def game_data(info: GameInfo) -> dict[str, Any]:
    options = {
        name: {
            "type": option.type.__name__,
            "default": option.default,
            "label": option.label,
            "help": option.help,
            "choices": option.choices,
            "choice_labels": {str(value): words for value, words in option.choice_labels.items()},
            "open": is_open(option),
            "minimum": option.minimum,
            "maximum": option.maximum,
        }
        for name, option in info.options.items()
    }
    return {
        "id": info.id,
        "name": info.name,
        "aliases": info.aliases,
        "family": info.family,
        "summary": info.summary,
        "source": info.source,
        "players": [*info.players],
        "best_players": [*info.best_players],
        "revision": info.revision,
        "options": options,
        "recipe": info.recipe,
    }


def rules_data(rules: Rules) -> dict[str, Any]:
    info = GameInfo(type(rules))
    description = info.describe(**rules.values)
    return (
        game_data(info)
        | asdict(description)
        | {
            "sections": [
                {"heading": heading, "text": text} for heading, text in description.sections
            ],
            "ranking": [
                rung._asdict() | {"label": rules.ranking.called(rung.kind)}
                for rung in (ladder_of(rules.ranking) if rules.rankings else ())
            ],
            "labels": {name: verb.label or capital(name) for name, verb in rules.verbs.items()},
            "wild_cards": rules.explain_wilds(),
            "in_brief": rules.in_brief,
            "in_force": rules.values,
        }
    )
