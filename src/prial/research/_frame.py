"""A game with its settings fixed, and the sizes that follow from them."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Any

from prial._catalogue import written
from prial._engine.options import MOST
from prial._engine.rules import GameLike, Rules, find_game
from prial._engine.setup import Setup
from prial._errors import PrialError
from prial._library import set_up
from prial._words import either
from prial.research._actions import Actions
from prial.research._details import details

CHIPS = 100
MOST_BET = 10_000  # every amount has its own id
MOST_CHIPS = 16_000_000  # a float32 counts exactly up to 2**24
MOST_STEPS = 100_000_000  # OpenSpiel counts moves, with chance's, in 32 bits


def defaults(game: type[Rules]) -> dict[str, Any]:
    return {name: option.default for name, option in game.options.items()} | {**game.afresh}


class Frame:
    """It never changes, so every episode and every copy shares one."""

    def __init__(self, setup: Setup) -> None:
        self.setup, self.rules = setup, setup.rules
        self.players, stack = len(setup.stacks), max(setup.stacks)
        self.bounds = bounds = self.rules.bounds(self.players, stack)
        self.details = (*details(self.rules, bounds.stake),)
        self.most_won = (self.players - 1) * bounds.loss
        self.most_chips = max(stack, bounds.loss) + self.most_won  # in one stack, or in the pot
        deals = self.rules.deal_limit
        self.most_steps = deals * bounds.decisions * (1 + bounds.named)
        # Once the pack has run out, a card is dealt only in answer to a step.
        self.most_dealt = deals * len(self.rules.pack) + self.most_steps

    @cached_property
    def actions(self) -> Actions:
        return Actions(self.rules, self.bounds)

    def excess(self) -> str | None:
        """What is beyond the adapters' bounds, if anything."""
        for what, size, most in (
            ("a bet could reach {:,} chips", self.bounds.bet, MOST_BET),
            ("a stack or pot could reach {:,} chips", self.most_chips, MOST_CHIPS),
            ("a game could last {:,} steps", self.most_steps, MOST_STEPS),
        ):
            if size > most:
                return f"{what.format(size)}, and the most is {most:,}"
        return None

    def __reduce__(self) -> tuple[object, ...]:
        return Frame, (self.setup,)

    def __deepcopy__(self, memo: object) -> "Frame":
        return self


def frame_for(
    name: GameLike, players: object, chips: object, dealer: object, options: Mapping[str, object]
) -> Frame:
    game = find_game(name)
    if "seed" in options:
        raise PrialError("An environment takes its seed when it deals: reset(seed=...).")
    if not game.all_verbs:
        raise PrialError(f"{game.name} has no decisions, so there is nothing for an agent to do.")
    seats = game.players[0] if players is None else players
    frame = Frame(set_up(game({**game.afresh, **options}), seats, chips, None, dealer))
    if excess := frame.excess():
        raise PrialError(
            f"These settings of {game.id} are too big for fixed spaces: {excess}."
            f" It would fit with {either(_remedies(frame))}."
        )
    return frame


def _remedies(frame: Frame) -> Iterator[str]:
    """Each setting that would do if it alone changed, or else some that would do together."""
    game = type(frame.rules)
    given = {"chips": max(frame.setup.stacks), **frame.rules.values}
    usual = {"chips": CHIPS, **defaults(game)}

    def fits(changes: Mapping[str, Any]) -> bool:
        options = given | {**changes}
        chips = options.pop("chips")
        try:
            return not Frame(set_up(game(options), frame.players, chips, None, None)).excess()
        except PrialError:
            return False

    found = False
    for name, value in given.items():
        # A value may be too small to go with the other settings, so these are tried too.
        tries = [it for it in (usual[name], 1, *given.values()) if type(it) is int]
        low = next((it for it in tries if fits({name: it})), None) if type(value) is int else None
        if low is not None:
            high = value if value > low else MOST + 1  # 0 may mean no limit
            while high - low > 1:
                middle = (low + high) // 2
                low, high = (middle, high) if fits({name: middle}) else (low, middle)
            found = True
            yield f"{name}={low}"
    if not found:
        changes = {name: it for name, it in usual.items() if it != given[name]}
        for name in [*changes]:
            if fits(fewer := {other: it for other, it in changes.items() if other != name}):
                changes = fewer
        yield " and ".join(f"{name}={written(it)}" for name, it in changes.items())
