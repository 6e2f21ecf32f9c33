"""When to stay blind without solving anything.

While both are blind neither knows a thing, so what follows the first look is a game by itself.
Looking first costs a share of the kitty. A player who just pays the price loses nothing by waiting.
"""

from prial._solver.vying.turns import Play, Turn, Turns

_LOOKING_COSTS = 0.14  # of the kitty, as solutions show
_WAITS_WITH = 10, 100  # opening stakes. With more, the wait could go on too long


def waits(turns: Turns, turn: Turn) -> bool:
    """Whether the player to act pays the price in place of looking first."""
    plays, stack = turns.onward(turn), turns.stacks[turn.seat]
    least, most = (it * max(turns.ante, turns.step.first_stake) for it in _WAITS_WITH)
    if 0 < turns.step.most_blind_bets * least <= _WAITS_WITH[0] * min(turns.stacks):
        return Play.LEAST in plays and turn.seat == 1  # eldest will have to look first
    # The richer player would pay once more than the other, who covers with nothing at the end.
    if Play.LEAST not in plays or not least <= stack <= min(most, *turns.stacks):
        return False
    has_waited = turn.paid[turn.seat] > turns.ante
    return has_waited or _looking(turn) < min(0, -_looking(plays[Play.LEAST]))


def _looking(turn: Turn) -> float:
    """About what the player to act nets by looking first."""
    return (turn.paid[1 - turn.seat] - turn.paid[turn.seat]) / 2 - _LOOKING_COSTS * sum(turn.paid)


def need_never_look(turns: Turns, turn: Turn, seat: int) -> bool:
    """Whether the kitty is so large that a blind player loses nothing, just by paying the price to
    the end against one who has looked."""
    step, stake = turns.step, turn.stake
    if step.most_blind_bets:
        return False
    mine, theirs = (turns.stacks[it] - turn.paid[it] for it in (seat, 1 - seat))
    if step.jumps and stake != step.top_price:
        stake |= 1  # half of an odd stake is rounded up, so the other would choose one
    ratio = step.prices(stake, True, mine)[0] / step.prices(stake, False, theirs)[0]
    risked = min(turns.left(turn, seat), ratio * turns.left(turn, 1 - seat))
    won = sum(turn.paid) + risked
    # The other stays in with the hands that have the odds, and so takes this on average.
    return won**2 / (2 * (won + risked / ratio)) <= turn.paid[1 - seat]
