"""The adapters tell each seat all that it knows, and nothing else. Each check is seen to fail."""

from random import Random

import pyspiel
import pytest
from helpers import dealt
from knowledge_checks import (
    check_observation,
    check_observations,
    check_twins,
    observed,
    some_states,
    told,
)
from research_helpers import SAMPLE, deal, environment_at, load, random_settings, states

import prial
from prial._engine import events
from prial._engine.rules import find_game
from prial.research import _chance, _recall, _text
from prial.research._encoder import Encoder
from prial.research._episode import Episode


def check_small_steps(game_id, adapter):
    """Others see nothing of an action until it is whole, nor of a sealed one until all are in."""
    rng, compared, settings = Random(game_id), 0, {"players": 3}
    if "max_deals" in prial.GAMES[game_id].options:
        settings["max_deals"] = 1
    if "max_rounds" in prial.GAMES[game_id].options:
        settings["max_rounds"] = 1

    def shown(state, actor):
        source = state if adapter == "openspiel" else environment_at(state, game_id, settings)
        tell = told if adapter == "openspiel" else observed
        return [tell(source, seat) for seat in range(3) if seat != actor]

    while compared < 8:
        for state in some_states(load(game_id, **settings), rng, 4):
            if state.is_terminal():
                continue
            actor, sealed = state.current_player(), len(state.view(None).to_act) > 1
            legal = state.legal_actions()
            steps = rng.sample(legal, min(3, len(legal)))
            begun = [state.child(it) for it in steps if not state.action_for(it)]
            answered = [state.child(it) for it in steps if state.action_for(it) and sealed]
            for alike in [state, *begun], answered:
                for other in alike[1:]:
                    assert shown(other, actor) == shown(alike[0], actor)
                    compared += 1


SECRETIVE = ["five-card-brag", "crash", "bastard", "guts", "draw-poker", "knock-poker"]
SECRETIVE += ["anaconda"]


@pytest.mark.parametrize("adapter", ["openspiel", "pettingzoo"])
@pytest.mark.parametrize("game_id", SECRETIVE)
def test_small_steps_and_sealed_answers_are_unseen(game_id, adapter):
    check_small_steps(game_id, adapter)


def knowledge(state, seat):
    """A seat's view, and the small steps that it has taken since."""
    return state.view(seat), state._episode.begun if seat == state.current_player() else ()


def check_detail(game_id, form, tables=2):
    """Among games that differ very little, information states match knowledge one to one."""
    rng = Random(game_id)
    for _ in range(tables):
        players = rng.choice([2, 3])
        game = load(game_id, **random_settings(game_id, rng, players=players, chips=9, dealer=None))
        *_, last = states(game, rng)
        scripts = [last.history() for _ in range(7)]
        for script in scripts[1:4]:  # two early cards change places
            at = rng.randrange(players)
            script[at], script[at + players] = script[at + players], script[at]
        for script in scripts[4:]:  # one step is drawn again
            script[rng.randrange(len(script))] = None
        seat, pairs = rng.randrange(players), set()
        observer = game.make_py_observer(pyspiel.IIGObservationType(perfect_recall=True))
        for script in scripts:
            for state in states(game, rng, script):
                if not state.is_chance_node():
                    if form == "string":
                        said = state.information_state_string(seat)
                    else:
                        observer.set_from(state, seat)
                        said = hash(observer.tensor.tobytes())
                    pairs.add((knowledge(state, seat), said))
        assert len({said for _, said in pairs}) == len(pairs), "detail is lost"
        assert len({known for known, _ in pairs}) == len(pairs), "something leaks"


@pytest.mark.parametrize("form", ["string", "tensor"])
@pytest.mark.parametrize("game_id", SAMPLE)
def test_games_that_a_seat_can_tell_apart_have_different_information_states(game_id, form):
    check_detail(game_id, form)


@pytest.mark.parametrize("game_id", ["knock-poker", "draw-poker"])
def test_a_reshuffle_hides_the_cards_again(game_id):
    """The pack runs out only at a full table, where all keep drawing."""
    rng, players = Random(0), prial.GAMES[game_id].players[-1]
    settings = {"players": players} | ({"max_rounds": 4} if game_id == "knock-poker" else {})
    state = load(game_id, **settings).new_initial_state()
    while not state.is_terminal():
        legal = (
            [] if state.is_chance_node() else [*state.view(state.current_player()).legal_actions]
        )
        greedy = [it for it in legal if it.verb in ("check", "draw", "discard")]
        for step in state.ids_for(greedy[-1]) if legal else [rng.choice(state.legal_actions())]:
            state.apply_action(step)
        if state.current_player() >= 0:
            late = state.clone()
    assert "reshuffle" in late.information_state_string(0)
    environment = environment_at(late, game_id, settings)
    verbs = find_game(game_id).all_verbs
    for seat in range(players):
        assert environment.view(f"player_{seat}") == late.view(seat)
        check_observation(environment, f"player_{seat}", verbs)
    twin = late.resample_from_infostate(0, rng.random)
    assert told(twin, 0) == told(late, 0)
    assert twin.history() != late.history()


def test_a_pile_does_not_tell_how_its_cards_had_lain_in_a_hand():
    seen = []
    for hand in "AsKd7c", "7cKdAs":
        state = deal(load("bastard").new_initial_state(), dealt(hand, "2c3c4c", stock="5h 6h 8h"))
        for step in state.ids_for("swap AsKd7c 5h6h8h"):
            state.apply_action(step)
        seen.append(told(state, 1))
    assert seen[0] == seen[1]


@pytest.mark.parametrize("game_id", ["indian-poker", "crash", "draw-poker"])
def test_the_public_observer_is_a_spectator(game_id):
    rng, game = Random(0), load(game_id)
    kind = pyspiel.IIGObservationType(
        perfect_recall=False, private_info=pyspiel.PrivateInfoType.NONE
    )
    observer, seen = game.make_py_observer(kind), set()
    for seat in 0, 1, 0, 1:
        state = next(it for it in states(game, rng) if not it.is_chance_node())
        if not state.is_terminal():
            observer.set_from(state, seat)
            seen.add((observer.string_from(state, seat), observer.tensor.tobytes()))
    assert len(seen) == 1


# Each fault below is one that OpenSpiel's and PettingZoo's own tests would pass.


def observe_as(patch, viewer):
    encode = Encoder.encode
    patch(Encoder, "encode", lambda it, episode, _, seat: encode(it, episode, viewer, seat))


def show_every_card(patch):
    observe_as(patch, events.OMNISCIENT)


def recall_every_card(patch):
    patch(_chance, "witnessed", lambda _, news: events.witnessed(events.OMNISCIENT, news))


def show_small_steps(patch):
    unspoken = Episode.unspoken
    patch(Episode, "unspoken", lambda it, _: unspoken(it, (*it.referee.to_act, None)[0]))


def show_sealed_answers(patch):
    unspoken = Episode.unspoken
    patch(Episode, "unspoken", lambda it, _: unspoken(it, it.referee.table.order[0]))


def forget_small_steps(patch):
    patch(Episode, "unspoken", lambda *_: None)


def forget_the_order_of_cards(patch):
    cards, known = _text._cards, _recall.known
    patch(_text, "_cards", lambda group: "".join(sorted(cards(group))))
    patch(_recall, "known", lambda group: sorted(known(group)))


def forget_every_card(patch):
    observe_as(patch, events.SPECTATOR)


@pytest.mark.parametrize(
    ("fault", "check", "arguments"),
    [
        (show_every_card, check_twins, ("indian-poker", "openspiel")),
        (show_every_card, check_twins, ("indian-poker", "pettingzoo")),
        (show_every_card, check_observations, ("teen-patti",)),
        (recall_every_card, check_twins, ("guts", "openspiel")),
        (recall_every_card, check_detail, ("three-card-brag", "tensor")),
        (show_small_steps, check_small_steps, ("crash", "openspiel")),
        (show_small_steps, check_small_steps, ("draw-poker", "pettingzoo")),
        (show_sealed_answers, check_small_steps, ("guts", "openspiel")),
        (show_sealed_answers, check_small_steps, ("guts", "pettingzoo")),
        (forget_small_steps, check_detail, ("crash", "string")),
        (forget_small_steps, check_detail, ("crash", "tensor")),
        (forget_the_order_of_cards, check_detail, ("draw-poker", "string")),
        (forget_the_order_of_cards, check_detail, ("draw-poker", "tensor")),
        (forget_every_card, check_observations, ("guts",)),
    ],
    ids=lambda it: getattr(it, "__name__", None) or "-".join(it),
)
def test_the_checks_can_fail(fault, check, arguments, monkeypatch):
    fault(monkeypatch.setattr)
    with pytest.raises(AssertionError):
        check(*arguments)
