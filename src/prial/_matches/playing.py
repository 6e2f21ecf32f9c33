"""Plays duplicate deals. This is all that a worker does."""

from collections.abc import Mapping, Sequence
from operator import sub
from typing import NamedTuple

from prial._engine.game import Game, referee_of, start_game
from prial._engine.legal import checked
from prial._engine.setup import Setup, first_standing
from prial._engine.shuffling import Shuffler
from prial._engine.viewing import recent_view
from prial._errors import IllegalAction
from prial._history.records import dumps, record_of, write_record
from prial._matches import decisions
from prial._matches.decisions import Row, as_json
from prial._matches.entrants import Maker
from prial._matches.exceptions import described
from prial._matches.plan import Plan
from prial._matches.result import MatchError

MOST_DECISIONS = 10_000

HISTORY_FORMAT = 1  # of what a match adds to a history


class Played(NamedTuple):
    winnings: list[dict[str, int]]  # by deal, each bot's chips over all its seats and rotations
    decisions: list[Row]
    histories: dict[str, str]  # by the name of its file


def play_deals(plan: Plan, deals: range) -> Played:
    makers = {entrant.name: entrant.maker() for entrant in plan.entrants}
    played = Played([], [], {})
    for deal in deals:
        won = dict.fromkeys(plan.names, 0)
        for rotation, names in enumerate(plan.rotations, 1):
            game, notes = _play(plan, deal, names, makers)
            nets = [*map(sub, game.stacks, plan.stacks)]
            for name, net in zip(names, nets, strict=True):
                won[name] += net
            played.decisions.extend(
                (decisions.FORMAT, deal + 1, rotation, number, names[seat], *row, nets[seat], *view)
                for number, (seat, row, view) in enumerate(notes, 1)
            )
            if plan.keep.histories:
                file = f"deal-{deal + 1:0{len(str(plan.deals))}}-{rotation}.toml"
                about = {"format": HISTORY_FORMAT, "deal": deal + 1, "bots": names}
                played.histories[file] = write_record(record_of(game) | {"_match": about})
        played.winnings.append(won)
    return played


def _play(
    plan: Plan, deal: int, names: Sequence[str], makers: Mapping[str, Maker]
) -> tuple[Game, list[tuple[int, Row, Row]]]:
    """The game, and for each decision that is kept its seat, its description and any view."""
    # The seats have no names, so a bot cannot read who its opponents are.
    rules, stacks, notes = plan.rules, plan.stacks, []
    setup = Setup(rules, None, first_standing(rules, len(stacks) - 1, stacks))
    game = start_game(setup, Shuffler((), b"%x" % plan.deal_seed(deal)))

    def stopped(why: str, seat: int | None = None) -> MatchError:
        who = "a game" if seat is None else f"{names[seat]} (p{seat + 1})"
        error = MatchError(f"In deal {deal + 1:,} of seed {plan.seed}, {who} {why}")
        error.history = dumps(game)
        return error

    acts = []
    for seat, name in enumerate(names):
        try:
            acts.append(makers[name](plan.bot_seed(deal, seat)).act)
        except (Exception, SystemExit) as error:
            raise stopped(f"could not be made: {described(error)}.", seat) from error
    while not game.is_over:
        if len(referee_of(game).moves) >= MOST_DECISIONS:
            raise stopped(f"had not ended after {MOST_DECISIONS:,} decisions.")
        seat = game.to_act[0]
        view = game.view(seat)
        try:
            answer = acts[seat](view)
        except (Exception, SystemExit) as error:
            raise stopped(f"raised {described(error)}.", seat) from error
        try:
            action = checked(game.legal_actions(seat), answer)
        except IllegalAction as error:
            raise stopped(f"played illegally. {error}", seat) from None
        if plan.keep.decisions:
            whole = (as_json(recent_view(referee_of(game), seat)),) if plan.keep.views else ()
            notes.append((seat, decisions.described(view, action), whole))
        game.apply(seat, action)
    return game, notes
