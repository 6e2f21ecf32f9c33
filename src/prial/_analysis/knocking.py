"""Drawing, discarding and knocking. Each hand's next few turns are imagined by themselves."""

from dataclasses import dataclass

import numpy as np

from prial._analysis import opponents as model
from prial._analysis.arrays import Bools, Floats, Ints, pot_share, step, subsets
from prial._analysis.exchanges import by_kind, knocker, turns_of, with_cards
from prial._analysis.opponents import believe
from prial._analysis.spot import Spot, Verdict, Worth, percent
from prial._analysis.values import kinds
from prial._engine.actions import Action
from prial._engine.events import known
from prial._steps.knocking import PickUp

SIZE, TURNS = 5, 6
_KEEPS = subsets(SIZE + 1, SIZE).astype(np.intp)
# How strong a hand people wait for before they knock, and the bars that this seat tries.
_THEIR_BARS, _MY_BARS = (0.75, 0.88, 0.94, 0.97, 0.97), (0.6, 0.8, 0.9, 0.95, 0.975)


def _keep_best(spot: Spot, hands: Ints, cards: Ints) -> tuple[Ints, Ints]:
    """Adds a card to each hand, and drops the least useful."""
    sixes = with_cards(hands, cards[..., None])
    found = spot.values(sixes[..., _KEEPS])
    return np.take_along_axis(sixes, _KEEPS[found.argmax(axis=-1)], axis=-1), found.max(axis=-1)


def _future(spot: Spot, hands: Ints, cards: Ints) -> Ints:
    """The value now and after each turn, taking the face-up card when it makes a better kind."""
    found = [spot.values(hands)]
    for up, drawn in zip(cards.T[::2], cards.T[1::2], strict=True):
        helps = kinds(spot.values(with_cards(hands, up[:, None]))) > kinds(found[-1])
        hands, value = _keep_best(spot, hands, np.where(helps, up, drawn))
        found.append(value)
    return np.array(found)


def _cards_to_come(spot: Spot, count: int, turns: int) -> Ints:
    unseen = spot.known.unseen  # late on there are few, so they may come round again
    return np.array(unseen)[spot.rng.integers(len(unseen), size=(count, 2 * turns))]


@dataclass
class _Rival:
    hands: Ints
    future: Ints
    knocks: Bools  # after each turn


def _imagine(spot: Spot, turn_step: PickUp, seat: int, count: int, horizon: int) -> _Rival:
    cards, turns = spot.view.players[seat].cards, turns_of(spot, seat, turn_step)
    hands = dealt = spot.filled(cards, 2 * count)
    sensible, erratic = np.ones(len(hands)), 0.5 ** len(turns[-4:])
    for place in range(len(known(cards))):  # each was taken because it helped
        helps = kinds(spot.values(hands)) > kinds(spot.values(np.delete(hands, place, axis=1)))
        sensible *= np.where(helps, 1, 0.04)
    draws = min(sum(turn.verb == "draw" for turn in turns), 5)
    for drawn in _cards_to_come(spot, len(hands), draws).T[::2]:
        hands, _ = _keep_best(spot, hands, drawn)
    found, bars = spot.values(hands), spot.rng.choice(_THEIR_BARS, len(hands))
    for turn in turns[-4:]:  # what was passed over or thrown away was no help
        if spurned := turn.given or (turn.offered[-1:] if turn.verb == "draw" else ()):
            helps = kinds(spot.values(with_cards(hands, spurned))) > kinds(found)
            sensible *= np.where(helps, 0.1, 1)
    if ended := [turn.verb for turn in turns if turn.given]:
        knocks = 0.01 + 0.98 * step((spot.strength(found, SIZE) - bars) / 0.01)
        if ended[-1] == "knock" or knocker(spot) is None:
            sensible *= knocks if ended[-1] == "knock" else 1 - knocks
    ((kind, picks),) = believe(spot, [by_kind(sensible, erratic)], count)
    aimless = kind == model.ERRATIC
    hands = np.where(aimless[:, None], dealt[picks], hands[picks])
    future = _future(spot, hands, _cards_to_come(spot, count, horizon))
    future = np.where(aimless, future[0], future)
    content = spot.strength(future, SIZE) > bars[picks]
    return _Rival(hands, future, np.where(aimless, spot.rng.random(future.shape) < 0.5, content))


class _Race:
    """The rest of the game, after this seat's discard."""

    def __init__(self, spot: Spot, turns: PickUp) -> None:
        self.spot, self.count, seats = spot, spot.count(400), spot.rivals()
        knocked = knocker(spot)
        self.horizon = TURNS if knocked is None else 1
        self.rivals = [_imagine(spot, turns, seat, self.count, self.horizon) for seat in seats]
        self.cards = _cards_to_come(spot, self.count, self.horizon)
        # Turns are counted from this one, which is 0. Play ends with the last that is counted.
        self.seats = len(seats) + 1
        taken = sum(it.kind == "put" and it.what == turns.pile for it in spot.known.this_deal)
        stops = turns.max_rounds * self.seats - taken - 1
        self.limit = (
            seats.index(knocked) if knocked is not None else min(stops, (TURNS - 1) * self.seats)
        )
        self.open = knocked is None
        knocks = [
            self._first_knock(rival.knocks[1:], at) for at, rival in enumerate(self.rivals, 1)
        ]
        self.their_knock = np.min(knocks, axis=0)

    def _first_knock(self, knocks: Bools, first_turn: int) -> Ints:
        return np.where(knocks.any(axis=0), first_turn + self.seats * knocks.argmax(axis=0), 10**6)

    def shares(self, hands: Ints, discards: Ints, knock_now: bool | None) -> list[Floats]:
        """For each bar that this seat may knock at, the share of the pot in each deal."""
        mine = _future(self.spot, hands, self.cards)
        fed = self.spot.values(with_cards(self.rivals[0].hands, discards[:, None]))
        strength, deals, shares = self.spot.strength(mine, SIZE), np.arange(self.count), []
        for bar in _MY_BARS[: 1 if knock_now or not self.open else None]:
            knocks = strength > bar
            if knock_now is not None:
                knocks[0] = knock_now
            knock = np.minimum(self._first_knock(knocks, 0), self.their_knock)
            end = np.where(self.open & (knock <= self.limit), knock + self.seats - 1, self.limit)
            turns = [(end + self.seats - at) // self.seats for at in range(1, self.seats)]
            theirs = np.array(
                [it.future[n, deals] for it, n in zip(self.rivals, turns, strict=True)]
            )
            theirs[0] = np.maximum(theirs[0], fed * (turns[0] > 0))
            shares.append(pot_share(mine[end // self.seats, deals], theirs))
        return shares

    def keeping(self, cards: list[int], discard: int, knock_now: bool | None) -> Floats:
        hands = np.tile([card for card in cards if card != discard], (self.count, 1))
        return max(self.shares(hands, np.full(self.count, discard), knock_now), key=np.mean)


def _verdict(worths: list[Worth]) -> Verdict:
    assumption = "Opponents keep what helps them, and knock with a high pair or better."
    return Verdict(worths, "pot share", assumption, 0.01)


def _worth(action: Action, shares: Floats, start: str) -> Worth:
    return Worth(action, shares, f"{start}, and win {percent(float(shares.mean()))} of the time")


def weigh_turn(spot: Spot, turns: PickUp) -> Verdict:
    is_poker = turns.hand_size == SIZE and spot.can_rank(SIZE - 1) and spot.can_rank(SIZE + 1)
    is_final = not spot.known.shared and not any(spot.known.to_be_dealt)
    spot.refuse_unless(is_poker and is_final, "knocking is known only for five-card poker hands")
    race = _Race(spot, turns)
    return (
        _weigh_pick_up(spot, turns, race)
        if len(spot.view.hand) == SIZE
        else _weigh_discard(spot, race)
    )


def _weigh_discard(spot: Spot, race: _Race) -> Verdict:
    hand, ranking, worths = spot.view.hand, spot.rules.ranking, []
    kept = {it: [card for card in hand if card not in it.groups[0]] for it in spot.legal}
    kind = max(map(ranking.score, kept.values()))[0]
    for action, cards in kept.items():
        # Breaking up the hand is not worth imagining, unless it is the player's own idea.
        if ranking.score(cards)[0] == kind or action == spot.own:
            shares = race.keeping([*hand], action.groups[0][0], action.verb == "knock")
            worths.append(_worth(action, shares, f"you hold {ranking.name_of(cards)}"))
            worths[-1].nudge = 0.01 * spot.strength_of(cards)
    return _verdict(worths)


def _weigh_pick_up(spot: Spot, turns: PickUp, race: _Race) -> Verdict:
    hand = spot.view.hand
    (top,), ranking = known(spot.view.piles[turns.pile][-1:]), spot.rules.ranking
    drawn = spot.unseen(race.count, 1)
    hands, _ = _keep_best(spot, np.tile(hand, (race.count, 1)), drawn[:, 0])
    thrown = sum(hand) + drawn[:, 0] - hands.sum(axis=1)
    drawing = max(race.shares(hands, thrown, None), key=np.mean)
    keeps = sorted(hand, key=lambda gone: ranking.score([it for it in (*hand, top) if it != gone]))
    taking = max((race.keeping([*hand, top], card, None) for card in keeps[-2:]), key=np.mean)
    name = ranking.name_of([card for card in (*hand, top) if card != keeps[-1]])
    worths = [
        _worth(Action("draw"), drawing, "you take a chance"),
        _worth(Action("take"), taking, f"you make {name}"),
    ]
    if "pass" in spot.legal.verbs:
        worths.append(
            _worth(Action("pass"), race.keeping([*hand, top], top, None), "you keep your hand")
        )
    return _verdict(worths)
