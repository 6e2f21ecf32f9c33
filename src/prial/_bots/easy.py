"""A sensible beginner: it plays its own cards honestly, and hardly reads anyone else's."""

from itertools import combinations
from random import Random

from prial._bots.guessing import chance, strength
from prial._cards import Card, Cards
from prial._engine.actions import Action
from prial._engine.choices import Plain, Setting
from prial._engine.events import Masked, known
from prial._engine.view import Player, View, check_decision
from prial._rankings.base import Score


class Easy:
    """Has a method for each step of play, so any game made of those steps suits it."""

    def __init__(self, rng: Random) -> None:
        self._rng = rng

    def __repr__(self) -> str:
        return "<Bot easy>"

    def act(self, view: View) -> Action:
        check_decision(view)
        assert view.legal_actions.step
        action: Action = getattr(self, "_" + view.legal_actions.step.replace("-", "_"))(view)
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
        if not view.stake:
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
        dealt = next(len(event.cards) for event in view._this_deal if event.kind == "deal")
        rivals = [hand + (None,) * (dealt - len(hand)) for hand in _rivals(view, "playing")]
        odds = min(self._chance(view, rivals), 0.97) ** (1 + _bets_against(view) / 3)
        if not bets:
            return Action("cover" if odds * (view.pot + me.stack) >= me.stack else "fold")
        for verb in {"see", "show"}.intersection(legal.verbs):
            if odds < 0.8:
                price = legal.cost(verb)
                return Action(verb if odds * (view.pot + price) >= price else "fold")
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
        return Action("accept" if strength(view._rules, view.hand) > 0.7 else "refuse")

    def _declare(self, view: View) -> Action:
        rivals = _rivals(view) + [cards for name, cards in view.piles.items() if name == "ghost"]
        staying_out = view.legal_actions._by_verb["out"]
        risky = isinstance(staying_out, Plain) and staying_out.risk
        return Action("in" if self._chance(view, rivals) > (0.36 if risky else 0.45) else "out")

    def _set(self, view: View) -> Action:
        setting = view.legal_actions._by_verb["set"]
        assert isinstance(setting, Setting)
        return strongest_first(setting)

    def _discard(self, view: View) -> Action:
        legal = view.legal_actions
        best = max((it for it in legal if it.verb == "discard"), key=lambda it: _after(view, it))
        kept = _without(view.hand, best.groups[0])
        # The longer play goes on, the less it holds out for.
        wanted = 0.97 - 0.01 * _turns(view, "discard")
        if "knock" in legal.verbs and strength(view._rules, kept) > wanted:
            return Action("knock", None, best.groups)
        return best

    def _draw(self, view: View) -> Action:
        rules, pool = view._rules, view._unseen
        draws = [self._rng.sample(pool, 5) for _ in range(40)]

        def worth(action: Action) -> float:
            kept = _without(view.hand, sum(action.groups, ()))
            shares = [strength(rules, [*kept, *draw][:5]) for draw in draws]
            if "low" in rules.rankings:
                shares = [max(share, 1 - share) for share in shares]
            return sum(share**4 for share in shares)

        return max(view.legal_actions, key=worth)

    def _swap(self, view: View) -> Action:
        swaps = [action for action in view.legal_actions if action.groups]
        best = max(swaps, key=lambda swap: _after(view, swap, swap.groups[1]))
        others = [action for action in view.legal_actions if not action.groups]
        gains = _after(view, best, best.groups[1]) > view._rules.ranking.score(view.hand)
        return best if gains or not others else others[0]

    def _offer(self, view: View) -> Action:
        offer = _top(view, "offer")
        takes = [action for action in view.legal_actions if action.groups]
        best = max(takes, key=lambda take: _after(view, take, (offer,)))
        return best if _better_kind(view, offer) else Action("pass")

    def _pick_up(self, view: View) -> Action:
        return Action("take" if _better_kind(view, _top(view, "wastepile")) else "draw")

    def _thirty_one(self, view: View) -> Action:
        ranking, pool = view._rules.rankings[view.contest], view._unseen
        mine = ranking.score(view.hand)
        rivals = [known(hand) for hand in _rivals(view)]
        behind = any(ranking.score(hand) > mine for hand in rivals)
        safe = sum(ranking.score([*view.hand, card]) > mine for card in pool) / len(pool)
        return Action("draw" if behind or safe > 0.6 else "stand")


def strongest_first(setting: Setting) -> Action:
    """Makes the best hand that it can, then the best of what is left, and so on."""
    cards, hands = setting.cards, []
    while len(cards) >= 3:
        hands.append(max(combinations(cards, 3), key=setting.ranking.score))
        cards = _without(cards, hands[-1])
    return Action("set", None, hands)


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
    acts = (event for event in view._this_deal if event.kind == "act" and event.what == verb)
    return sum(event.seat == view.seat for event in acts)


def _bets_against(view: View) -> int:
    """The bets made by those still in who know something that this seat does not."""
    if not any(event.seen_by for event in view._this_deal):
        return 0
    seeing = {
        seat for seat, it in enumerate(view.players) if it.status == "playing" and not it.blind
    } - {view.seat}
    acts = (event for event in view._this_deal if event.kind == "act" and event.amount)
    return sum(event.seat in seeing for event in acts)


def _without(hand: Cards, cards: Cards) -> Cards:
    return tuple([card for card in hand if card not in cards])


def _after(view: View, action: Action, taken: Cards = ()) -> Score:
    """The hand's score once the action's first cards have gone, and others have come."""
    return view._rules.ranking.score(_without(view.hand, action.groups[0]) + taken)


def _top(view: View, pile: str) -> Card:
    card = view.piles[pile][-1]
    assert card is not None
    return card


def _better_kind(view: View, card: Card) -> bool:
    ranking = view._rules.ranking
    return ranking.score([*view.hand, card])[0] > ranking.score(view.hand)[0]
