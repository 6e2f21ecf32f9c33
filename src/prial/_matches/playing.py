"""Plays duplicate deals. This is all that a worker does."""

from collections.abc import Mapping, Sequence

from prial._engine.game import Game, referee_of
from prial._engine.legal import checked
from prial._errors import IllegalAction
from prial._history.records import dumps
from prial._library import new_game
from prial._matches.entrants import Maker
from prial._matches.exceptions import described
from prial._matches.plan import Plan
from prial._matches.result import MatchError

MOST_DECISIONS = 10_000

Winnings = list[dict[str, int]]  # for each deal, each bot's chips over all its seats and rotations


def play_deals(plan: Plan, deals: range) -> Winnings:
    makers = {entrant.name: entrant.maker() for entrant in plan.entrants}
    winnings = []
    for deal in deals:
        won = dict.fromkeys(plan.names, 0)
        for names in plan.rotations:
            for name, stack in zip(names, _play(plan, deal, names, makers).stacks, strict=True):
                won[name] += stack - plan.chips
        winnings.append(won)
    return winnings


def _play(plan: Plan, deal: int, names: Sequence[str], makers: Mapping[str, Maker]) -> Game:
    # The seats have no names, so a bot cannot read who its opponents are.
    rules, seed = plan.rules, plan.deal_seed(deal)
    game = new_game(
        rules.reference(), players=len(names), chips=plan.chips, seed=seed, **rules.values
    )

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
        game.apply(seat, action)
    return game
