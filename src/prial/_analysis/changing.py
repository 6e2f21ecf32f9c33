"""Chase the Ace. Imagined deals are played to fit what was seen and said, and then played out."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from prial._analysis.arrays import Bools, Floats, Ints, Rng, resample, step
from prial._analysis.race import survival_chance
from prial._analysis.spot import Spot, Verdict, Worth, percent
from prial._cards import Card
from prial._engine.actions import Action
from prial._engine.events import known
from prial._steps.changing import Changing
from prial._steps.worst import Lives

ASSUMPTION = "Opponents mostly change when a fresh card would lose less often than their own."
RANKS = 13  # from 0, the lowest. The number itself stands for no card
_WHIM = 0.04  # the share of an opponent's choices that are a toss-up


class _Turn(NamedTuple):
    changed: bool
    stopped: bool


@lru_cache(maxsize=32)
def _habits(players: int) -> Floats:
    """The chance of changing, by the rank that a player has had taken, and by the rank held."""
    ranks, taken = np.arange(RANKS), np.arange(RANKS + 1)[:, None]
    unknown = players - 1 - (taken < RANKS)
    risk = (ranks <= taken) * (1 - ranks / RANKS) ** unknown
    fresh = risk.mean(axis=1, keepdims=True)
    habits: Floats = step(8 * (risk / fresh - 1))
    habits[:, -1] = 0  # nothing is higher
    return habits


class _Deals:
    """A column for each imagined deal. Cards are drawn only when they come to matter."""

    def __init__(self, rng: Rng, unseen: Ints, players: int, count: int) -> None:
        self.rng, self.every = rng, np.arange(count)
        self.left = np.repeat(np.bincount(unseen, minlength=RANKS)[:, None], count, axis=1)
        self.held = np.full((players + 1, count), RANKS)  # in turn, and then the top of the stock
        self.taken = np.full(count, RANKS)  # from whoever is to speak

    def draw(self, place: int) -> None:
        ends = self.left.cumsum(axis=0)
        self.held[place] = (ends <= self.rng.random(len(self.every)) * ends[-1]).sum(axis=0)
        self.left[self.held[place], self.every] -= 1

    def keep(self, weights: Floats) -> None:
        kept = resample(self.rng, weights, len(self.every))
        self.left, self.held, self.taken = self.left[:, kept], self.held[:, kept], self.taken[kept]


def _change(held: Ints, place: int, moves: Bools | bool) -> Ints:
    """Returns the rank that the next player has had taken."""
    mine, theirs = held[place : place + 2].copy()
    held[place], held[place + 1] = np.where(moves, theirs, mine), np.where(moves, mine, theirs)
    return np.where(moves, theirs, RANKS)


def _heard(spot: Spot) -> tuple[list[_Turn], dict[int, Card]]:
    """Each earlier turn, and the cards that were seen, by the place to which they were dealt."""
    order = spot.known.position.order
    turns: list[_Turn] = []
    seen: dict[int, Card] = {}
    origins = [*range(len(order))]  # of the card that is now at each place
    for event in spot.known.this_deal:
        if event.kind == "act":
            turns.append(_Turn(event.what == "change", False))
        elif event.kind in ("deal", "put", "show") and event.seat is not None:
            place = order.index(event.seat)
            for card in known(event.cards):
                seen[origins[place]] = card
            if event.kind == "show":
                turns[-1] = _Turn(True, True)
            elif event.kind == "put" and place == len(turns):  # the second of the two
                origins[place - 1 : place + 1] = origins[place], origins[place - 1]
    return turns, seen


def weigh_change(spot: Spot, changing: Changing) -> Verdict:
    order, lives = spot.known.position.order, spot.rules.step_of(Lives)
    spot.refuse_unless(lives and changing.hand_size == 1, "changing is known only for lives")
    rank = {card: spot.rules.ranking.score([card])[0] - 1 for card in spot.rules.pack}
    stopper, players, count = changing.stopper - 1, len(order), spot.count(6000)
    (turns, seen), habits = _heard(spot), _habits(players)
    trust = spot.skill.reading * (1 - _WHIM)
    unseen = np.array([rank[card] for card in rank if card not in seen.values()])
    deals, me = _Deals(spot.rng, unseen, players, count), len(turns)

    def turn_up(place: int) -> None:
        if place in seen:
            deals.held[place] = rank[seen[place]]
        else:
            deals.draw(place)

    turn_up(0)
    for place, turn in enumerate(turns):
        turn_up(place + 1)
        chance = trust * habits[deals.taken, deals.held[place]] + (1 - trust) / 2
        moves = turn.changed and not turn.stopped
        fits = deals.held[place + 1] != stopper if moves else 1
        deals.taken = _change(deals.held, place, np.full(count, moves))
        deals.keep(fits * (chance if turn.changed else 1 - chance))
    for place in range(me + 1, players + 1):
        turn_up(place)
    whims, worths = spot.rng.random((players, count)), []
    for verb in spot.legal.verbs:
        held, taken = deals.held.copy(), deals.taken
        for place in range(me, players):
            chance = (1 - _WHIM) * habits[taken, held[place]] + _WHIM / 2
            wants = whims[place] < chance if place > me else verb == "change"
            is_open = (held[place + 1] != stopper) | (place == players - 1)
            taken = _change(held, place, wants & is_open)
        worths.append(_worth(spot, verb, held[:-1] == held[:-1].min(axis=0), me))
    return Verdict(worths, "game", ASSUMPTION, 0.0005)


def _worth(spot: Spot, verb: str, lowest: Bools, me: int) -> Worth:
    """A life is worth less when others lose one with it, so the aim is to be the last left."""
    position = spot.known.position
    lives, places = [position.scores[seat] for seat in position.order], np.arange(len(lowest))
    patterns, of_deal = np.unique((1 << places) @ lowest, return_inverse=True)
    afters = (lives - (patterns[:, None] >> places & 1)).tolist()
    chances = np.array([survival_chance(it if any(it) else lives, me) for it in afters])
    reason = f"you end with the lowest card {percent(float(lowest[me].mean()))} of the time"
    return Worth(Action(verb), chances[of_deal], reason)
