"""The opponents who are imagined at a declaration: how ready each kind is to go in.

A player's readiness shows a little in every deal, so the kinds are finer than those for betting.
"""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from prial._analysis import opponents as model
from prial._analysis.arrays import Floats, Ints, Ladder, deal, step
from prial._analysis.exchanges import some_hopeful, turns_of, undo, with_cards
from prial._analysis.opponents import Rival, believe
from prial._analysis.plain import has_plain_hands
from prial._analysis.spot import Spot
from prial._analysis.values import kinds, value, values
from prial._cards import Cards
from prial._engine.events import Event, known
from prial._engine.rules import Rules
from prial._steps.dealing import Shared, Up
from prial._steps.declaring import Declaring, InOrOut
from prial._steps.discarding import Parting
from prial._steps.drawing import Draw
from prial._steps.matching import Match, MatchShowdown
from prial._steps.offering import Offer

# Most go by their chance of holding the best hand, with a bar this far from the usual one.
_SHIFTS = -0.2, -0.12, -0.06, 0, 0.06, 0.12, 0.2, 0.3
_STRENGTHS = 0.5, 0.75, 0.9  # some go by the hand alone,
_WHATEVER = 0.995, 0.5  # and some are in this often, whatever they hold
PRIOR = np.array(
    [0.03, 0.07, 0.15, 0.27, 0.16, 0.1, 0.06, 0.025, 0.025, 0.05, 0.02, 0.025, 0.015], np.float32
)
_ERRATIC, _LEVELS = len(PRIOR) - 1, 256


@lru_cache(maxsize=64)
def is_plain(rules: Rules) -> bool:
    """Whether hands are dealt face down, and are shown as they were when their holders went in."""
    changing = Up | Shared | Parting | Draw | InOrOut | MatchShowdown
    return has_plain_hands(rules) and not any(isinstance(it, changing) for it in rules.plan)


@lru_cache(maxsize=64)
def _readiness(declaring: Declaring, against: int) -> Floats:
    """For each kind of player and each level of strength, the chance of going in."""
    # Staying out has its price under the Weenie rule. In a race the bar moves with the score.
    if isinstance(declaring, Match):
        usual, blur = 0.35 if declaring.all_out == "weenie" else 0.47, 0.035
    else:
        usual, blur = 0.48 if declaring.score else 0.3, 0.06
    strength = (np.arange(_LEVELS) + 0.5) / _LEVELS
    good = [step((strength**against - usual - shift) / blur) for shift in _SHIFTS]
    good += [model.is_good(np.array(bar), strength, strength) for bar in _STRENGTHS]
    return np.vstack([0.005 + 0.99 * np.array(good), np.outer(_WHATEVER, np.ones(_LEVELS))])


def _table(spot: Spot) -> Floats:
    declaring = spot.rules.step_of(Declaring)
    assert declaring
    ghost = isinstance(declaring, Match) and declaring.has_ghost
    return _readiness(declaring, len(spot.known.position.live()) - 1 + ghost)


def _level(strength: Floats) -> Ints:
    return np.minimum(strength * _LEVELS, _LEVELS - 1).astype(np.intp)


def by_kind(spot: Spot, strength: Floats) -> Floats:
    """The chance that each kind of player goes in with each strength of hand."""
    return _table(spot)[:, _level(strength)]


def goes_in(spot: Spot, rival: Rival) -> Floats:
    return _table(spot)[rival.kind, _level(rival.strength)]


@lru_cache(maxsize=8)
def _after_exchange(rules: Rules, size: int) -> Ladder:
    """Hands that have had an offer or two."""
    rng = np.random.default_rng(0)
    hands = [deal(rng, rules.pack, 2048, size + it) for it in (1, 1, 2)]
    return Ladder(np.concatenate([values(rules.ranking, it) for it in hands]))


def strength_of(spot: Spot, found: Ints, size: int) -> Floats:
    if spot.rules.step_of(Offer) and not spot.known.shared:
        return _after_exchange(spot.rules, size).share_below(found)
    return spot.strength(found, size)


def _judged(spot: Spot, seat: int, hands: Ints, events: Sequence[Event]) -> Floats:
    """Hands' strength to their holder, who may have been shown some of the others' cards."""
    found, size = spot.values(hands), hands.shape[1]
    shown = {
        it.seat: it.cards
        for it in events
        if it.kind == "show" and it.seat != seat and seat in (it.seen_by or ()) and known(it.cards)
    }
    strength, others = strength_of(spot, found, size), len(spot.view.players) - 1
    if not shown:
        return strength
    hope = strength ** (others - len(shown))
    for cards in shown.values():
        hope *= Ladder(spot.values(spot.filled(cards, 200, size))).share_below(found)
    return hope ** (1 / others)


_value_of = lru_cache(maxsize=4096)(value)  # a hand that was shown is met again in each later deal


def records(spot: Spot) -> Floats:
    """For each seat and each kind of player, the chance of its declarations in earlier deals."""
    view, table = spot.view, _table(spot)
    usual, chances = table.mean(axis=1), np.ones((len(view.players), len(table)))
    telling = is_plain(spot.rules)  # or else a hand that is shown is not the one that went in
    shown: dict[int, Cards] = {}
    has_seen: set[int] = set()
    # What was shown follows the declaration, so each is judged when the next cards come.
    pending: list[tuple[int, bool, bool]] = []
    end = len(view.events) - len(spot.known.this_deal) + 1
    for event in view.events[max(0, end - 900) : end]:
        kind, seat = event.kind, event.seat
        if kind == "act" and seat is not None and event.what in ("in", "out"):
            pending.append((seat, event.what == "in", seat in has_seen))
        elif kind == "show" and seat is not None:
            shown[seat] = known(event.cards)
            has_seen.update(event.seen_by or ())
        elif kind in ("deal", "new-deal"):
            for seat, went_in, knew_more in pending:
                chance = usual
                if (cards := shown.get(seat)) and telling:
                    found = np.array([_value_of(spot.rules.ranking, cards)])
                    chance = table[:, _level(strength_of(spot, found, len(cards)))[0]]
                # A player who has seen others' cards goes by more than the hand.
                chances[seat] *= (chance if went_in else 1 - chance) ** (0.4 if knew_more else 1)
            pending, shown = [], {}
            has_seen = has_seen if kind == "deal" else set()
    return chances / chances.max(axis=1, keepdims=True)


def _exchanging(spot: Spot, offer: Offer, seat: int, hands: Ints) -> Floats:
    """Most take an offer just when it makes a better kind of hand. Others take a chance on it."""
    tidy, hopeful, erratic = np.ones(len(hands)), np.ones(len(hands)), 1.0
    for turn in turns_of(spot, seat, offer)[:-7:-1]:
        after, hands = spot.values(hands), undo(hands, turn)
        best = spot.values(with_cards(hands, turn.offered))
        helps = kinds(best) > kinds(spot.values(hands))
        if turn.given:
            tidy *= np.where(helps, 0.95, 0.1) * np.where(after == best, 0.9, 0.04)
            hopeful *= np.where(helps, 0.9, 0.45) * np.where(
                kinds(after) == kinds(best), 0.25, 0.01
            )
        else:
            tidy *= np.where(helps, 0.05, 0.9)
            hopeful *= np.where(helps, 0.1, 0.55)
        erratic *= 0.1 if turn.given else 0.5
    sensible = some_hopeful(tidy, hopeful)
    return np.where(np.arange(len(PRIOR))[:, None] == _ERRATIC, erratic, sensible)


def imagine(spot: Spot, count: int) -> tuple[list[Rival], list[Ints]]:
    """The rivals, and their cards."""
    seats, events = spot.rivals("playing", "in", "out"), spot.known.this_deal
    before, candidates, chances = records(spot), [], []
    for seat in seats:
        hands = spot.filled(spot.view.players[seat].cards, count)
        chance, size = before[seat][:, None], 0
        if (offer := spot.rules.step_of(Offer)) and spot.can_rank(hands.shape[1] + 1):
            chance = chance * _exchanging(spot, offer, seat, hands)
        for at, event in enumerate(events):
            size += len(event.cards) * (event.kind == "deal" and event.seat == seat)
            if event.kind == "act" and event.seat == seat and event.what in ("in", "out"):
                strength = _judged(spot, seat, hands[:, :size], events[:at])
                going_in = by_kind(spot, strength)
                chance = chance * (going_in if event.what == "in" else 1 - going_in)
        candidates.append(hands)
        chances.append(chance)
    rivals, held = [], []
    beliefs = believe(spot, chances, count, PRIOR)
    for seat, hands, chance, (kind, picks) in zip(seats, candidates, chances, beliefs, strict=True):
        held.append(hands := hands[picks] if chance.shape[1] > 1 else hands)
        rivals.append(Rival(seat, kind, _judged(spot, seat, hands, events), spot.values(hands)))
    return rivals, held
