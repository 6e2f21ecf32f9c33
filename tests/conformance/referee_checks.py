"""The referee itself: chips, secrets, copies, files and seeds, with every option."""

import copy
import json
import pickle
import tomllib
from collections import defaultdict
from itertools import islice
from random import Random

import tomli_w
from helpers import CARD, described
from playing import positions, short_game, tries, viewers

import prial
from prial._engine.game import referee_of
from prial._engine.legal import choice_for
from prial._engine.view import knowledge_of
from prial._steps.chaal import Chaal
from prial._steps.changing import Changing
from prial._steps.in_alone import InAlone
from prial._steps.setting import SetHands


def hidden_cards_decide(game):
    """Whether a card that a seat has not seen can rightly decide something in the open."""
    plan = referee_of(game).setup.rules.plan
    return any(isinstance(it, SetHands | InAlone | Chaal | Changing) for it in plan)


def check_nothing_is_made_or_lost(game):
    table, setup = referee_of(game).table, referee_of(game).setup
    assert sum(game.stacks) + game.pot == sum(setup.stacks)
    assert game.pot >= 0
    cards = [*table.stock.left, *sum(table.hands, ()), *sum(table.piles.values(), ())]
    assert sorted(cards) == list(setup.rules.pack)


def check_view(game, seat):
    view, table = game.view(seat), referee_of(game).table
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
    view, record = game.view(seat), referee_of(game).record
    first_pack, first_move = record.shuffles, record.moves
    seen = {str(card) for event in knowledge_of(view).this_deal for card in event.cards}
    unseen = [str(card) for card in referee_of(game).setup.rules.pack if str(card) not in seen]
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


def check_a_twin(game, rng):
    """Returns whether the check could be made."""
    seat, may_differ = rng.choice(viewers(game)), hidden_cards_decide(game)
    try:
        twin = with_unseen_cards_moved(game, seat, rng)
    except prial.PrialError:
        assert may_differ
        return False
    if may_differ and outcomes(twin) != outcomes(game):
        return False
    assert twin.view(seat).to_dict() == game.view(seat).to_dict()
    return True


def check_what_is_seen(game, ever_held):
    """A viewer knows only cards that were dealt or shown in their sight, or that they have held.

    A twin could not find a card that an event gave away, since it keeps all that events show.
    """
    referee = referee_of(game)
    moves = referee.moves[referee.record.moves :]
    named = [it.groups for _, it, legal in moves if choice_for(legal, it.verb).face_up]
    for seat in viewers(game):
        deal = knowledge_of(view := game.view(seat)).this_deal
        allowed = {None, *[card for groups in named for group in groups for card in group]}
        for event in deal:
            if event.kind in ("deal", "draw", "lay", "show"):
                allowed.update(event.cards)
                outward = event.kind == "deal" and event.seat not in (event.seen_by or [event.seat])
                if event.kind != "show" and event.seen_by and not outward:
                    assert event.seen_by == (event.seat,)
            elif event.kind == "compare" and event.what != "hand":  # which may be of discards
                allowed.update(event.cards)
        if seat is not None and not view.players[seat].blind:
            allowed |= ever_held[referee.table.number, seat]
        assert {card for event in deal for card in event.cards} <= allowed


def check_secrecy(game_id, rng):
    twins = 0
    for _ in tries(game_id, 20):
        game, ever_held = short_game(game_id, rng), defaultdict(set)
        for number, _ in enumerate(positions(game, rng)):
            table = referee_of(game).table
            for seat, hand in enumerate(table.hands):
                ever_held[table.number, seat].update(hand)
            if game.is_over or rng.random() < 4 / (number + 8):
                check_view(game, rng.choice(viewers(game)))
                check_what_is_seen(game, ever_held)
                twins += check_a_twin(game, rng)
    assert twins >= (1 if described(game_id).recipe else 12)


def check_copies_and_files(game_id, rng):
    tried, usual = defaultdict(set), described(game_id).recipe is None
    for _ in tries(game_id, 36):
        game = short_game(game_id, rng)
        for name, value in game.view(None).options.items():
            tried[name].add(value)
        for number, _ in enumerate(positions(game, rng)):
            check_nothing_is_made_or_lost(game)
            for seat in game.to_act:
                legal = game.legal_actions(seat)
                assert all(
                    str(it) in legal for it in [game.random_action(seat, rng), *islice(legal, 3)]
                )
            if game.to_act and rng.random() < 1 / (number + 4):
                check_copies(game, rng)
        assert game.pot == 0
        again, seat = prial.loads(text := prial.dumps(game)), rng.choice(viewers(game))
        assert (prial.dumps(again), again.view(seat)) == (text, game.view(seat))
    for name, option in described(game_id).options.items() if usual else ():
        assert len(tried[name]) >= min(4, len(option.choices) or 2), name


def check_seeds(game_id, rng):
    """A seed repeats a run of games, and a copy keeps it."""

    def histories(game):
        rng, texts = Random(1), []
        for _ in range(3):
            *_, game = positions(game, rng)
            texts.append(prial.dumps(game))
            game = game.next_game(chips=100)
        return texts

    game, again = (
        prial.new_game(game_id, players=min(3, described(game_id).players[-1]), seed=5)
        for _ in range(2)
    )
    twins = game.copy(), pickle.loads(pickle.dumps(game)), again
    texts = histories(game)
    assert all(histories(twin) == texts for twin in twins)
    assert len({tomllib.loads(text)["packs"][0] for text in texts}) == 3


def check_the_rules_text(game_id, rng):
    for _ in tries(game_id, 5):
        *_, game = positions(short_game(game_id, rng), rng)
        description = described(game_id).describe(**game.view(None).options)
        for heading, text in description.sections:
            assert heading
            assert text.rstrip("†").endswith(".")
        assert {action.verb for _, action, _ in referee_of(game).moves} <= {*description.actions}
