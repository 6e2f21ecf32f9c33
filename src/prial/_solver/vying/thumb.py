"""Rules of thumb, for lines too rare to be worth solving. They go by the seat's own reach."""

import numpy as np

from prial._analysis.arrays import Floats
from prial._engine.actions import Action
from prial._solver.vying.bands import EDGES
from prial._solver.vying.blindness import need_never_look
from prial._solver.vying.turns import Play, Turn, Turns

_BEATS = (EDGES[:-1] + EDGES[1:]) / 2  # how often each band beats a blind hand
_ENOUGH = 0.7  # a blind player pays half, so gains by staying in with hands that beat under 2/3


def by_rule(turns: Turns, turn: Turn, reach: Floats) -> dict[Action, Floats]:
    """How often each band takes each action."""
    plays = turns.plays(turn)
    if Play.LOOK in plays:
        waits = Play.LEAST in plays and need_never_look(turns, turn, turn.seat)
        return {plays[Play.LEAST if waits else Play.LOOK]: np.ones(len(reach))}
    held = reach / reach.sum(dtype=float)
    if ending := plays.get(Play.SEE) or plays.get(Play.COVER):
        staying, folds = ending, _weakest(held, _spared(turns, turn))
    elif turn.blind[1 - turn.seat]:
        folds = _weakest(held, _dragging(held)) * (_odds_to_the_end(turns, turn) > _BEATS)
        kept = held * (1 - folds)
        is_ahead = kept @ _BEATS > kept.sum() * 2 / 3
        staying = plays[Play.MOST if is_ahead and Play.MOST in plays else Play.LEAST]
    else:
        staying, folds = plays[Play.LEAST], _weakest(held, _spared(turns, turn))
    return {plays[Play.FOLD]: folds, staying: 1 - folds}


def _weakest(held: Floats, share: float) -> Floats:
    """How much of each band is in that share of the hands, from the bottom."""
    return np.clip((share - held.cumsum() + held) / (held + 1e-30), 0, 1)


def _spared(turns: Turns, turn: Turn) -> float:
    """The share of hands that can fold without making a bluff pay."""
    left = turns.stacks[turn.seat] - turn.paid[turn.seat]
    price = min(turns.step.prices(turn.stake, False, left)[0], left)
    return price / max(1, sum(turn.paid), 2 * price)


def _dragging(held: Floats) -> float:
    """The share of hands that must go, for the rest to beat a blind hand often enough."""
    spare = (held * (_BEATS - _ENOUGH))[::-1].cumsum()[::-1]
    return float(held[(spare < 0) & (_BEATS < _ENOUGH)].sum())


def _odds_to_the_end(turns: Turns, turn: Turn) -> float:
    """How often a hand must win, to be worth backing for as long as the other can stay blind."""
    mine, theirs = (turns.left(turn, it) for it in (turn.seat, 1 - turn.seat))
    risked = min(mine, 2 * theirs)
    if most := turns.step.most_blind_bets:
        price = turns.step.prices(turn.stake, False, 0)[0]
        risked = min(risked, price * (1 + most - len(turn.counted)))
    return risked / max(1, sum(turn.paid) + 1.5 * risked)
