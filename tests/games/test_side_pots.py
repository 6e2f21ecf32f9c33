"""Draw Poker's side pots, against PokerKit's."""

from random import Random

import pokerkit
from pokerkit import Automation

import prial

# The two differ on odd chips, so every amount divides among any number of winners.
UNIT = 420


def pokerkit_draw(stacks):
    dealing = Automation.HOLE_DEALING, Automation.CARD_BURNING
    street = False, (False,) * 5, 0, False, pokerkit.Opening.POSITION, UNIT, None
    draw = False, (), 0, True, pokerkit.Opening.POSITION, UNIT, None
    return pokerkit.State(
        tuple(it for it in Automation if it not in dealing),
        pokerkit.Deck.STANDARD,
        (pokerkit.StandardHighHand,),
        (pokerkit.Street(*street), pokerkit.Street(*draw)),
        pokerkit.BettingStructure.NO_LIMIT,
        *(True, UNIT, 0, 0, stacks, len(stacks)),
    )


def bet_in_both(game, state, rng):
    seat = game.to_act[0]
    legal, roll = game.legal_actions(seat), rng.random()
    verb = "bet" if "check" in legal else "raise"
    # They differ on small raises too, so these are ones that both allow.
    amounts = [it for it in legal.amounts(verb)[::UNIT] if state.can_complete_bet_or_raise_to(it)]
    assert state.actor_index == seat
    if amounts and roll < 0.35:
        amount = rng.choice([amounts[0], amounts[-1]])
        game.apply(seat, f"{verb} {amount}")
        state.complete_bet_or_raise_to(amount)
    elif "fold" in legal and roll > 0.85:
        game.apply(seat, "fold")
        state.fold()
    else:
        game.apply(seat, "check" if verb == "bet" else "call")
        state.check_or_call()


def test_side_pots_agree_with_pokerkit():
    rng, with_side_pots, with_ties = Random(2), 0, 0
    for seed in range(250):
        stacks = [UNIT * rng.randint(2, 12) for _ in range(rng.randint(3, 6))]
        # Hands of the same ranks bring ties.
        alike = [rank + suit for rank in "2579J" for suit in rng.sample("cdhs", 4)]
        packs = [alike] if seed % 4 == 0 and len(stacks) == 4 else ()
        options = {"ante": UNIT, "min_bet": UNIT, "limit": 0, "max_raises": 99}
        game = prial.new_game(
            "draw-poker", players=len(stacks), chips=stacks, seed=seed, packs=packs, **options
        )
        state = pokerkit_draw(stacks)
        for seat in range(len(stacks)):
            state.deal_hole("".join(map(str, game.view(seat).hand)), seat)
        while not game.is_over:
            if "stand" in game.legal_actions(game.to_act[0]):
                game.apply(game.to_act[0], "stand")
                state.stand_pat_or_discard()
            else:
                bet_in_both(game, state, rng)
        assert not state.status
        assert list(game.stacks) == state.stacks
        events = game.view(None).events
        with_side_pots += any(event.what == "side-pot" for event in events)
        with_ties += any(len(event.winners) > 1 for event in events)
    assert with_side_pots > 100
    assert with_ties > 5
