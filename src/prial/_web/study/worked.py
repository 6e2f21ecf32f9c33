"""The worked deal of a Learn page: a short game among bots, by the rules on that page."""

from functools import lru_cache

from prial._bots import bot
from prial._engine.game import Game, referee_of, start_game
from prial._engine.rules import Reference, Rules, rules_for
from prial._engine.shuffling import Shuffler
from prial._errors import PrialError
from prial._evening.seats import BOT_NAMES
from prial._history.records import dumps
from prial._library import set_up

BEGINNER = "Ann"
_TRIES = 24
_MOST_ACTIONS = 60


def history(rules: Rules) -> str:
    """Of a few games, the one that shows the most of the play in the fewest steps."""
    return _history(rules.reference(), tuple(rules.values.items()))


@lru_cache(maxsize=256)
def _history(game: Reference, options: tuple[tuple[str, object], ...]) -> str:
    rules = rules_for(game, dict(options))
    games = [it for seed in range(_TRIES) if (it := _played(rules, seed)).is_over]
    if not games:
        raise PrialError("With these house rules, a game is too long to work through here.")
    return dumps(max(games, key=_instructiveness))


def _played(rules: Rules, seed: int) -> Game:
    names = [BEGINNER, *BOT_NAMES[1:3]][: rules.players[-1]]
    setup = set_up(rules, len(names), max(100, 20 * rules.least_stack), names, None)
    game, player = start_game(setup, Shuffler((), b"%d" % seed)), bot("easy", seed)
    for _ in range(max(_MOST_ACTIONS, 6 * sum(bool(step.verbs) for step in rules.plan))):
        if not game.is_over:
            game.apply(game.to_act[0], player.act(game.view(game.to_act[0])))
    return game


def _instructiveness(game: Game) -> float:
    events = game.view(0).events
    shown = any(event.kind == "compare" and 0 in event.seats for event in events)
    verbs = {action.verb for _, action, _ in referee_of(game).moves}
    return 5 * shown + len(verbs) - len(events) / 12
