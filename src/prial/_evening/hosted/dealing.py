"""Which game, who deals it, and who is dealt in."""

from collections.abc import Mapping, Sequence
from random import Random

from prial._cards import write_cards
from prial._engine.game import Game
from prial._engine.rules import REGISTER, Rules, find_game, rules_for
from prial._errors import IllegalAction, PrialError, quote
from prial._evening.hosted.records import State
from prial._settings import read_options, split_settings
from prial._words import chips


def table_rules(game: str, options: Mapping[str, object], buy_in: int) -> Rules:
    """Brag is shuffled unless asked otherwise, since anyone at a screen can write cards down."""
    rules = rules_for(game, {**find_game(game).afresh, **options})
    if rules.least_stack > buy_in:
        raise PrialError(
            f"With these rules a player needs {chips(rules.least_stack)} to start, and this"
            f" table's buy-in is {buy_in:,}."
        )
    rules.check_players(2)
    return rules


def read_choice(text: str, buy_in: int) -> Rules:
    verb, *rest = text.split(maxsplit=1) or [""]
    if verb.lower() != "choose" or not rest:
        raise IllegalAction(
            f"It is your deal, so choose a game, as in 'choose guts ante=2', not {quote(text)}."
        )
    name, settings = split_settings(rest[0])
    return table_rules(name, read_options(name, settings), buy_in)


def any_choice(state: State, rng: Random) -> str:
    """A game that everyone can join, for a dealer who does not say."""
    willing = [seat for seat in state.seats if seat.is_willing]
    means = min(state.chips if seat.bot else max(seat.stack, 1) for seat in willing)
    games = [
        game.id
        for game in REGISTER.values()
        if len(willing) in game.players and game().least_stack <= min(means, state.chips)
    ]
    return f"choose {rng.choice(games)}"


def able(state: State, least: int) -> list[int]:
    """The seats that could be dealt in. A bot tops up by itself."""
    return [
        number
        for number, seat in enumerate(state.seats)
        if seat.is_willing and (seat.bot or seat.stack >= least)
    ]


def next_dealer(state: State, among: Sequence[int]) -> int:
    if state.dealer is None:
        return state.host if state.game is None and state.host in among else among[-1]
    return next((seat for seat in among if seat > state.dealer), among[0])


def round_of(state: State, dealer: int) -> int:
    """A new round begins when the deal reaches or passes whoever dealt first."""
    if state.dealer is None:
        return 1
    last, coming = ((seat < state.first_dealer, seat) for seat in (state.dealer, dealer))
    return state.round + (coming <= last)


def dealt_in(state: State, rules: Rules, among: Sequence[int], dealer: int) -> list[int]:
    """If there is not room for all, bots sit out, and then those longest without a rest."""
    others = sorted(
        (seat for seat in among if seat != dealer),
        key=lambda at: (bool(state.seats[at].bot), -state.seats[at].rested, at < dealer, at),
    )
    room = next(size for size in range(len(among), 1, -1) if _seats(rules, size))
    return sorted([dealer, *others[: room - 1]])


def _seats(rules: Rules, players: int) -> bool:
    try:
        rules.check_players(players)
    except PrialError:
        return False
    return True


def unshuffled_pack(last: Game | None, rules: Rules) -> str | None:
    """The pack as the last game left it, if the same game goes on and does not shuffle."""
    if last is None or not last.is_over:
        return None
    before = last._setup.rules
    pack = (before.id, before.values) == (rules.id, rules.values) and rules.next_pack(last._table)
    return write_cards(pack) if pack else None
