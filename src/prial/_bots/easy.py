"""A sensible beginner: it plays its own cards honestly, and hardly reads anyone else's."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import combinations
from math import ceil
from random import Random
from typing import TypeVar

from prial._bots.guessing import chance, each_way, is_simple, likeliest_cards, strength
from prial._bots.mixing import Mixing
from prial._cards import Card, Cards
from prial._engine.actions import Action
from prial._engine.choices import Plain, Setting
from prial._engine.events import Masked, known
from prial._engine.legal import choice_for
from prial._engine.step import Step
from prial._engine.view import Player, View, knowledge_of
from prial._rankings.base import Score
from prial._steps.betting import Bet
from prial._steps.between import Between, gap
from prial._steps.changing import Changing
from prial._steps.declaring import Declaring
from prial._steps.discarding import Parting
from prial._steps.drawing import Draw
from prial._steps.high_low import HighOrLow
from prial._steps.knocking import PickUp
from prial._steps.matching import GHOST, Match
from prial._steps.offering import Offer
from prial._steps.setting import SetHands
from prial._steps.showdown import splits_high_low
from prial._steps.stakes import DrawToThirtyOne
from prial._steps.swapping import Swapping
from prial._steps.vying import Vying

S = TypeVar("S", bound=Step)
KNOWN = (
    *(Bet, Vying, Declaring, SetHands, Parting, Draw, Swapping, Offer, PickUp, DrawToThirtyOne),
    *(Between, Changing, HighOrLow),
)


class Easy(Mixing):
    """Has a method for each kind of decision, so any game made of the known steps suits it."""

    def __repr__(self) -> str:
        return "<Bot easy>"

    def decide(self, view: View, seed: int) -> Action:
        known, self._rng = knowledge_of(view), Random(seed)
        if not isinstance(known.step, KNOWN):
            raise known.beyond("The bots", f"its step {type(known.step).__name__} is unknown")
        action: Action = getattr(self, f"_{view.legal_actions.step}".replace("-", "_"))(view)
        return action

    def _chance(self, view: View, rivals: list[Masked] | None = None) -> float:
        return chance(view, _me(view).cards, _rivals(view) if rivals is None else rivals, self._rng)

    def _bet(self, view: View) -> Action:
        legal = view.legal_actions
        # A bet is a reason to doubt a middling hand.
        odds = self._chance(view) ** (1 + _bets_against(view) / 2)
        wager = "raise" if view.stake else "bet"
        if (amounts := legal.amounts(wager)) and odds > (0.75 if view.stake else 0.55):
            wanted = view.stake + round(view.pot * odds * self._rng.uniform(0.3, 0.8))
            return Action(wager, min(max(wanted, amounts[0]), amounts[-1]))
        if "check" in legal.verbs:
            return Action("check")
        price = legal.cost("call")
        return Action("call" if odds * (view.pot + price) >= price else "fold")

    def _vie(self, view: View) -> Action:
        legal, me, rng = view.legal_actions, _me(view), self._rng
        bets, turns = legal.amounts("bet"), _turns(view, "bet")
        if me.blind:
            cheap = bets and not turns and bets[0] * 4 <= view.pot
            return Action("bet", bets[0]) if cheap and rng.random() < 0.4 else Action("look")
        # Rivals kept the best of all that they were dealt.
        step = _step(view, Vying)
        dealt = step.chosen_from
        rivals = [hand + (None,) * (dealt - len(hand)) for hand in _rivals(view, "playing")]
        odds = min(self._chance(view, rivals), 0.97) ** (1 + _bets_against(view) / 3)
        if not bets:
            return Action("cover" if odds * (view.pot + me.stack) >= me.stack else "fold")
        if step.seeing in legal.verbs and odds < 0.8:
            price = legal.cost(step.seeing)
            return Action(step.seeing if odds * (view.pot + price) >= price else "fold")
        # Staying in now commits it to paying again.
        if len(rivals) > 1 and turns > 10 + 10 * rng.random():
            return Action("fold")
        if odds * (view.pot + 2 * bets[0]) < 2 * bets[0]:
            return Action("fold")
        if "sideshow" in legal.verbs and turns and odds < 0.6 and rng.random() < 0.5:
            return Action("sideshow")
        raising = odds > 0.7 and rng.random() < 0.6
        return Action("bet", 2 * bets[0] if raising and 2 * bets[0] in bets else bets[0])

    def _sideshow(self, view: View) -> Action:
        if is_simple(view):
            share = _strength(view, view.hand)
        else:
            share = self._chance(view, _rivals(view)[-1:])
        return Action("accept" if share > 0.7 else "refuse")

    def _high_low(self, view: View) -> Action:
        high, low, _ = each_way(view, [view.hand, *_rivals(view)], self._rng)
        return Action("both" if min(high, low) > 0.9 else "high" if high >= low else "low")

    def _declare(self, view: View) -> Action:
        step, staying_out = _step(view, Declaring), choice_for(view.legal_actions, "out")
        ghost = [view.piles[GHOST]] if isinstance(step, Match) and step.has_ghost else []
        rivals = _rivals(view) + ghost
        risky = isinstance(staying_out, Plain) and staying_out.risk
        return Action("in" if self._chance(view, rivals) > (0.36 if risky else 0.45) else "out")

    def _set(self, view: View) -> Action:
        setting = choice_for(view.legal_actions, "set")
        assert isinstance(setting, Setting)
        return strongest_first(setting)

    def _discard(self, view: View) -> Action:
        legal = view.legal_actions
        best = self._part_with(view, "discard")
        kept = _without(view.hand, best.groups[0])
        # The longer play goes on, the less it holds out for.
        wanted = 0.97 - 0.01 * _turns(view, "discard")
        if "knock" in legal.verbs and _strength(view, kept) > wanted:
            return Action("knock", None, best.groups)
        return best

    def _give(self, view: View) -> Action:
        return self._part_with(view, "give")

    def _roll(self, view: View) -> Action:
        return likeliest_cards(view, self._rng)

    def _part_with(self, view: View, verb: str) -> Action:
        """Keeps the best hand or, if what is left is too short to rank, the likeliest."""
        if not is_simple(view):
            return likeliest_cards(view, self._rng)
        actions = [it for it in view.legal_actions if it.verb == verb]
        known, kept = knowledge_of(view), len(view.hand) - len(actions[0].groups[0])
        short_by = max(0, known.rules.ranking.counts[0] - kept - len(known.shared))
        if not short_by:
            return max(actions, key=lambda it: _after(view, it))
        fillings = [tuple(self._rng.sample(known.unseen, short_by)) for _ in range(20)]
        return max(actions, key=lambda it: sorted(_after(view, it, more) for more in fillings)[15])

    def _draw(self, view: View) -> Action:
        if not is_simple(view):
            return likeliest_cards(view, self._rng)
        known = knowledge_of(view)
        size = len(view.hand) + sum(known.to_be_dealt)
        draws = [self._rng.sample(known.unseen, size) for _ in range(40)]

        def worth(action: Action) -> float:
            kept = _without(view.hand, sum(action.groups, ()))
            shares = [_strength(view, [*kept, *draw][:size]) for draw in draws]
            if splits_high_low(known.rules):
                shares = [max(share, 1 - share) for share in shares]
            return sum(share**4 for share in shares)

        return max(view.legal_actions, key=worth)

    def _swap(self, view: View) -> Action:
        swaps = [action for action in view.legal_actions if action.groups]
        best = max(swaps, key=lambda swap: _after(view, swap, swap.groups[1]))
        others = [action for action in view.legal_actions if not action.groups]
        gains = _after(view, best, best.groups[1]) > _score(view, view.hand)
        return best if gains or not others else others[0]

    def _offer(self, view: View) -> Action:
        offer = _top(view, _step(view, Offer).pile)
        takes = [action for action in view.legal_actions if action.groups]
        best = max(takes, key=lambda take: _after(view, take, (offer,)))
        return best if _better_kind(view, offer) else Action("pass")

    def _pick_up(self, view: View) -> Action:
        return Action(
            "take" if _better_kind(view, _top(view, _step(view, PickUp).pile)) else "draw"
        )

    def _thirty_one(self, view: View) -> Action:
        ranking, pool = _step(view, DrawToThirtyOne).ranking, knowledge_of(view).unseen
        mine = ranking.score(view.hand)
        rivals = [known(hand) for hand in _rivals(view)]
        behind = any(ranking.score(hand) > mine for hand in rivals)
        safe = sum(ranking.score([*view.hand, card]) > mine for card in pool) / len(pool)
        return Action("draw" if behind or safe > 0.6 else "stand")

    def _ace(self, view: View) -> Action:
        return Action(self._rng.choice(view.legal_actions.verbs))

    def _between(self, view: View) -> Action:
        """The wider the gap, the more it bets. It counts no cards."""
        step, amounts = _step(view, Between), view.legal_actions.amounts("bet")
        call = step.call(knowledge_of(view).position.acts, view.seat or 0)
        keenness = (len(gap(known(view.piles[step.pile]), call)) - 5) / 7
        return Action("bet", ceil(keenness * amounts[-1])) if keenness > 0 else Action("pass")

    def _change(self, view: View) -> Action:
        """It changes if a fresh card would be the lowest less often."""
        rivals = _rivals(view)
        seen = [_score(view, known(hand)) for hand in rivals if None not in hand]
        scores = sorted(_score(view, [card]) for card in knowledge_of(view).unseen)

        def risk(score: Score) -> float:
            no_lower = 1 - bisect_left(scores, score) / len(scores)
            return all(score <= it for it in seen) * no_lower ** (len(rivals) - len(seen))

        mine = _score(view, view.hand)
        changes = mine < scores[-1] and risk(mine) > sum(map(risk, scores)) / len(scores)
        return Action("change" if changes else "stand")


def strongest_first(setting: Setting) -> Action:
    """Makes the best hand that it can, then the best of what is left, and so on."""
    cards, hands = setting.cards, []
    while len(cards) >= 3:
        hands.append(max(combinations(cards, 3), key=setting.ranking.score))
        cards = _without(cards, hands[-1])
    return Action("set", None, hands)


def _step(view: View, kind: type[S]) -> S:
    return knowledge_of(view).step_as(kind, "The bots")


def _score(view: View, hand: Sequence[Card]) -> Score:
    known = knowledge_of(view)
    return known.rules.ranking.score([*hand, *known.shared])


def _strength(view: View, hand: Sequence[Card]) -> float:
    known = knowledge_of(view)
    return strength(known.rules, [*hand, *known.shared])


def _me(view: View) -> Player:
    assert view.seat is not None
    return view.players[view.seat]


def _rivals(view: View, *statuses: str) -> list[Masked]:
    return [
        player.cards
        for seat, player in enumerate(view.players)
        if seat != view.seat and player.status in (statuses or ("playing", "in"))
    ]


def _turns(view: View, verb: str) -> int:
    return sum(act[:2] == (view.seat, verb) for act in knowledge_of(view).position.acts)


def _bets_against(view: View) -> int:
    """The bets made by those still in who know something that this seat does not."""
    if not any(event.seen_by for event in knowledge_of(view).this_deal):
        return 0
    seeing = {
        seat for seat, it in enumerate(view.players) if it.status == "playing" and not it.blind
    } - {view.seat}
    acts = (event for event in knowledge_of(view).this_deal if event.kind == "act" and event.amount)
    return sum(event.seat in seeing for event in acts)


def _without(hand: Cards, cards: Cards) -> Cards:
    return tuple([card for card in hand if card not in cards])


def _after(view: View, action: Action, taken: Cards = ()) -> Score:
    """The hand's score once the action's first cards have gone, and others have come."""
    return _score(view, _without(view.hand, action.groups[0]) + taken)


def _top(view: View, pile: str) -> Card:
    card = view.piles[pile][-1]
    assert card is not None
    return card


def _better_kind(view: View, card: Card) -> bool:
    hands = combinations((*view.hand, card), len(view.hand))
    return max(_score(view, hand) for hand in hands)[0] > _score(view, view.hand)[0]
