"""Showdowns and no-limit betting, against PokerKit's."""

from random import Random

import pokerkit
import pytest
from pokerkit import Automation

import prial
from prial._cards import write_cards

HANDS = {
    "texas-holdem": {"hand": pokerkit.StandardHighHand},
    "omaha-high-low": {"hand": pokerkit.OmahaHoldemHand, "low": pokerkit.OmahaEightOrBetterLowHand},
    "razz": {"hand": pokerkit.RegularLowHand},
    "triple-draw": {"hand": pokerkit.StandardLowHand},
}


def best_by_pokerkit(kind, view):
    board = write_cards(view.piles.get("shared", ()))
    hands = [kind.from_game_or_none(write_cards(it.cards), board) for it in view.players]
    best = max(filter(None, hands), default=None)
    return [seat for seat, hand in enumerate(hands) if hand and hand == best]


@pytest.mark.parametrize("game_id", HANDS)
def test_the_winners_of_showdowns(game_id):
    rng, ties = Random(game_id), 0
    for seed in range(60 if game_id == "omaha-high-low" else 250):
        # A pack that starts with a few ranks brings ties, pairs and flushes.
        few = [rank + suit for rank in rng.sample("A2345678TK", 8) for suit in "cdhs"]
        packs = [rng.sample(few, len(few))] * (seed % 2)
        game = prial.new_game(game_id, players=rng.randint(2, 6), seed=seed, packs=packs)
        while not game.is_over:
            game.apply(seat := game.to_act[0], game.legal_actions(seat).verbs[0])
        view = game.view(None)
        found = {it.what: sorted(it.winners) for it in view.events if it.kind == "compare"}
        for contest, kind in HANDS[game_id].items():
            assert found.get(contest, []) == best_by_pokerkit(kind, view), view.players
        ties += any(len(winners) > 1 for winners in found.values())
    assert ties or game_id == "triple-draw"


def offered_by_pokerkit(state):
    raises = range(0)
    if state.can_complete_bet_or_raise_to():
        least = state.min_completion_betting_or_raising_to_amount
        raises = range(least, state.max_completion_betting_or_raising_to_amount + 1)
    return state.actor_index, state.checking_or_calling_amount, raises


def rules_differ(game, seat, ours):
    """PokerKit allows for rivals who are too short to match a full raise. And it lets one who has
    checked raise a bet that was all in for less than the smallest."""
    view = game.view(None)
    rivals = [it for at, it in enumerate(view.players) if at != seat and it.status == "playing"]
    return max(it.stack + it.bet for it in rivals) < ours[0] if ours else view.stake == 1


@pytest.mark.slow
def test_who_acts_in_no_limit_betting_and_what_they_may_do():
    rng, compared, shut_out, finished = Random(3), 0, 0, 0
    for seed in range(400):
        stacks = [rng.choice([5, 7, 9, 12, 20, 60]) for _ in range(rng.randint(2, 6))]
        game = prial.new_game("no-limit-holdem", players=len(stacks), chips=stacks, seed=seed)
        state = pokerkit.NoLimitTexasHoldem.create_state(
            tuple(Automation), True, 0, (1, 2), 2, stacks, len(stacks)
        )
        while not game.is_over:
            legal = game.legal_actions(seat := game.to_act[0])
            stay = "check" if "check" in legal else "call"
            verb = "bet" if "bet" in legal.verbs else "raise"
            actor, price, raises = offered_by_pokerkit(state)
            assert (seat, legal.cost(stay)) == (actor, price)
            ours, players = legal.amounts(verb), game.view(None).players
            if rules_differ(game, seat, ours):
                ours = ours if raises else range(0)
            else:
                assert ours == raises, prial.dumps(game)
                compared += 1
                shut_out += not ours and players[seat].stack > price > 0
            if ours and (roll := rng.random()) < 0.4:
                amount = ours[-1] if roll < 0.12 else rng.choice(ours[:4])
                game.apply(seat, f"{verb} {amount}")
                state.complete_bet_or_raise_to(amount)
            elif stay == "call" and rng.random() < 0.2:
                game.apply(seat, "fold")
                state.fold()
            else:
                game.apply(seat, stay)
                state.check_or_call()
        finished += not state.status
    assert finished == 400
    assert compared > 2000
    assert shut_out > 20
