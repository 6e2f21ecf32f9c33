"""What must hold in every game, with every option."""

import copy
import json
import pickle
import tomllib
from collections import defaultdict
from itertools import islice
from random import Random

import pytest
import tomli_w
from helpers import CARD, cards_in, random_game

import prial
from prial._engine.events import chips_moved
from prial._narration.narrator import Narrator

GAMES_EACH = 36
# Here a card that a seat has not seen can rightly decide something in the open.
HIDDEN_CARDS_DECIDE = {
    "seven-card-brag",
    "nine-card-brag",
    "crash",
    "three-five-seven",
    "teen-patti",
}


def seats_of(game):
    return [*range(len(game.stacks)), None]


def check_nothing_is_made_or_lost(game):
    table, setup = game._table, game._setup
    assert sum(game.stacks) + game.pot == sum(setup.stacks)
    assert game.pot >= 0
    cards = [*table.stock.left, *sum(table.hands, ()), *sum(table.piles.values(), ())]
    assert sorted(cards) == list(setup.rules.pack)


def check_view(game, seat):
    view, table = game.view(seat), game._table
    assert prial.View.from_dict(json.loads(json.dumps(view.to_dict()))) == view
    assert (view.stacks, view.pot, view.to_act) == (game.stacks, game.pot, game.to_act)
    assert min(pot.chips for pot in view.pots) >= 0
    places = [*zip([it.cards for it in view.players], table.hands, strict=True)]
    places += [(view.piles[name], cards) for name, cards in table.piles.items()]
    for seen, true in places:
        assert len(seen) == len(true)
        assert set(seen) - {None} <= set(true)


def check_copies(game, rng):
    seat = game.to_act[0]
    view, text = game.view(seat), prial.dumps(game)
    twins = game.copy(), copy.deepcopy(game), pickle.loads(pickle.dumps(game)), prial.loads(text)
    for twin in twins:
        assert (twin.view(seat), prial.dumps(twin)) == (view, text)
        twin.apply(seat, twin.random_action(seat, rng))
        assert twin.view(seat) != view
    assert (game.view(seat), prial.dumps(game)) == (view, text)


def with_unseen_cards_moved(game, seat, rng):
    """The same game, but for the cards of this deal that the seat has not seen."""
    view, (_, first_pack, _, first_move) = game.view(seat), game._start
    seen = {str(card) for event in view._this_deal for card in event.cards}
    unseen = [str(card) for card in game._setup.rules.pack if str(card) not in seen]
    moved = dict(zip(unseen, rng.sample(unseen, len(unseen)), strict=True))

    def move(text):
        return CARD.sub(lambda card: moved.get(card[0], card[0]), text)

    record = tomllib.loads(prial.dumps(game))
    record["packs"][first_pack:] = map(move, record["packs"][first_pack:])
    record["actions"], to_move = record["actions"][:first_move], record["actions"][first_move:]
    record.pop("finishing_stacks", None)
    twin = prial.loads(tomli_w.dumps(record))
    for line in to_move:
        who, verb, *rest = move(line).split()
        if verb == "set" and view.options.get("ordered", True) and int(who[1:]) - 1 != seat:
            rest.sort(key=lambda hand: prial.rank(hand, view.game, **view.options), reverse=True)
        twin.apply(int(who[1:]) - 1, " ".join([verb, *rest]))
    return twin


def outcomes(game):
    """What the whole table learns from cards that it may not have seen."""
    events = game.view(None).events
    return [(it.kind, it.seat, it.winners, it.cards if it.seen_by is None else ()) for it in events]


def check_secrecy(game, rng):
    """Returns whether the check could be made."""
    seat, may_differ = rng.choice(seats_of(game)), game.view(None).game in HIDDEN_CARDS_DECIDE
    try:
        twin = with_unseen_cards_moved(game, seat, rng)
    except prial.PrialError:
        assert may_differ
        return False
    if may_differ and outcomes(twin) != outcomes(game):
        return False
    assert twin.view(seat).to_dict() == game.view(seat).to_dict()
    return True


def check_the_end(game, rng):
    assert game.pot == 0
    text = prial.dumps(game)
    again = prial.loads(text)
    assert prial.dumps(again) == text
    seat = rng.choice(seats_of(game))
    view = game.view(seat)
    assert again.view(seat) == view
    stacks = list(game._setup.stacks)
    for event in view.events:
        for payer, chips in chips_moved(event):
            stacks[payer] += chips
    assert tuple(stacks) == game.stacks
    parts = [part for _, line in Narrator(view).news(view) for part in line]
    assert {str(card) for it in parts if isinstance(it, tuple) for card in it} <= cards_in(view)


@pytest.mark.parametrize("game_id", prial.GAMES)
def test_every_game_and_option(game_id):
    rng, secrecy_checks, tried = Random(game_id), 0, defaultdict(set)
    for _ in range(GAMES_EACH):
        short = (
            {"max_deals": rng.randint(1, 4)} if "max_deals" in prial.GAMES[game_id].options else {}
        )
        game = random_game(game_id, rng, **short)
        for name, value in game.view(None).options.items():
            tried[name].add(value)
        for number in range(5000):
            check_nothing_is_made_or_lost(game)
            if game.is_over or rng.random() < 4 / (number + 8):
                check_view(game, rng.choice(seats_of(game)))
                secrecy_checks += check_secrecy(game, rng)
            if game.is_over:
                break
            if rng.random() < 1 / (number + 4):
                check_copies(game, rng)
            seat = rng.choice(game.to_act)
            legal, action = game.legal_actions(seat), game.random_action(seat, rng)
            assert all(str(it) in legal for it in [action, *islice(legal, 3)])
            game.apply(seat, action)
        assert game.is_over
        check_the_end(game, rng)
    assert secrecy_checks >= 25
    for name, option in prial.GAMES[game_id].options.items():
        assert len(tried[name]) >= min(4, len(option.choices) or 2), name


@pytest.mark.parametrize("game_id", prial.GAMES)
def test_a_seed_repeats_a_run_of_games_and_a_copy_keeps_it(game_id):
    def histories(game):
        rng, texts = Random(1), []
        for _ in range(3):
            while not game.is_over:
                game.apply(game.to_act[0], game.random_action(game.to_act[0], rng))
            texts.append(prial.dumps(game))
            game = game.next_game(chips=100)
        return texts

    game = prial.new_game(game_id, players=3, seed=5)
    twins = (
        game.copy(),
        pickle.loads(pickle.dumps(game)),
        prial.new_game(game_id, players=3, seed=5),
    )
    texts = histories(game)
    assert all(histories(twin) == texts for twin in twins)
    assert len({tomllib.loads(text)["packs"][0] for text in texts}) == 3
