"""Reads face-up exchanges back out of a view, and what they say of a player's hidden cards."""

from dataclasses import dataclass

import numpy as np

from prial._analysis import opponents as model
from prial._analysis.arrays import Floats, Ints
from prial._analysis.spot import Spot
from prial._cards import Cards
from prial._engine.events import known
from prial._steps.knocking import Knocking
from prial._steps.offering import Offer

# The share of sensible players who pass over the best hand now, for a chance of a better one.
_HOPEFUL = 0.4


@dataclass(frozen=True)
class Turn:
    verb: str
    offered: Cards  # the face-up cards that could be taken
    given: Cards
    taken: Cards


def turns_of(spot: Spot, seat: int, step: Knocking | Offer) -> list[Turn]:
    at, turns = spot.known.at_the_deal(), []
    for event in at.before_each(spot.known.this_deal):
        if event.kind == "act" and event.seat == seat and at.current is step:
            offered = known(tuple(at.cards().piles[step.pile]))
            given, taken = (*map(known, event.groups), (), ())[:2]
            if event.what == "take":
                offered = taken = offered[-1:]
            turns.append(Turn(event.what, offered, given, taken))
    return turns


def knocker(spot: Spot) -> int | None:
    return next((seat for seat, verb, _ in spot.known.position.acts if verb == "knock"), None)


def undo(hands: Ints, turn: Turn) -> Ints:
    """The hands as they were before a turn."""
    for given, taken in zip(turn.given, turn.taken, strict=True):
        hands = np.where(hands == taken, given, hands)
    return hands


def with_cards(hands: Ints, cards: Ints | Cards) -> Ints:
    extra = np.asarray(cards, hands.dtype)
    return np.concatenate([hands, np.broadcast_to(extra, (*hands.shape[:-1], extra.shape[-1]))], -1)


def some_hopeful(greedy: Floats, hopeful: Floats) -> Floats:
    """The chance that a sensible player exchanged so, from the chance for each sort."""
    return greedy + _HOPEFUL * (hopeful - greedy)


def by_kind(sensible: Floats, erratic: float) -> Floats:
    """Only erratic players are thought to exchange without a purpose."""
    return np.where(model.KINDS == model.ERRATIC, erratic, sensible)
