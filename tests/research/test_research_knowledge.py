"""The adapters tell each seat all that it knows, and nothing else. Each check is seen to fail."""

from random import Random

import pyspiel
import pytest
from helpers import dealt
from research_helpers import PLAYABLE, deal, environment_at, load, random_settings, states

import prial
from prial._engine import events
from prial._engine.rules import REGISTER
from prial.research import _chance, _observer, _recall, _text
from prial.research._position import Position
from prial.research._sight import Sight
from prial.research._tensor import STATUSES
from prial.research.pettingzoo import env

NUMBERS = ("blind", "stack", "paid", "bet", "score")


def told(state, seat):
    """Everything that OpenSpiel tells a seat."""
    game, all_told = state.get_game(), []
    for recall in True, False:
        for public in True, False:
            kind = pyspiel.IIGObservationType(public_info=public, perfect_recall=recall)
            observer = game.make_py_observer(kind)
            observer.set_from(state, seat)
            all_told.append(observer.string_from(state, seat))
            all_told += [piece.tobytes() for piece in observer.dict.values()]
    return *all_told, state.legal_actions(seat)


def observed(environment, seat):
    """Everything that PettingZoo tells a seat."""
    agent = f"player_{seat}"
    arrays = [it.tobytes() for it in environment.observe(agent).values()]
    return *arrays, environment.rewards[agent], environment.infos[agent]


def some_states(game, rng, count):
    met = [it.clone() for it in states(game, rng) if not it.is_chance_node()]
    return rng.sample(met, min(count, len(met)))


def check_twins(game_id, adapter, games=4):
    """A seat is told the same in a game whose hidden cards and actions are different."""
    rng, different = Random(game_id), 0
    for _ in range(games):
        settings = random_settings(game_id, rng)
        for state in some_states(load(game_id, **settings), rng, 3):
            seat = rng.choice([max(0, state.current_player()), rng.randrange(settings["players"])])
            twin = state.resample_from_infostate(seat, rng.random)
            if twin.view(seat) != state.view(seat):
                raise RuntimeError("The twin is no twin.")
            different += str(twin) != str(state)
            if adapter == "openspiel":
                assert told(twin, seat) == told(state, seat)
            else:
                one, other = (environment_at(it, game_id, settings) for it in (state, twin))
                assert observed(one, seat) == observed(other, seat)
    return different


@pytest.mark.parametrize("adapter", ["openspiel", "pettingzoo"])
@pytest.mark.parametrize("game_id", PLAYABLE)
def test_games_that_a_seat_cannot_tell_apart_look_the_same(game_id, adapter):
    assert check_twins(game_id, adapter), "no twin differed, so nothing was tested"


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


@pytest.mark.parametrize("adapter", ["openspiel", "pettingzoo"])
@pytest.mark.parametrize("game_id", SECRETIVE)
def test_small_steps_and_sealed_answers_are_unseen(game_id, adapter):
    check_small_steps(game_id, adapter)


def knowledge(state, seat):
    """A seat's view, and the small steps that it has taken since."""
    return state.view(seat), state._position.begun if seat == state.current_player() else ()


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
@pytest.mark.parametrize("game_id", PLAYABLE)
def test_games_that_a_seat_can_tell_apart_have_different_information_states(game_id, form):
    check_detail(game_id, form)


def pieces_from(view, pack, verbs):
    """What docs/research.md says that an observation holds, worked out from the view."""
    seats = [*range(view.seat, len(view.players)), *range(view.seat)]
    players, deal = [view.players[seat] for seat in seats], view._this_deal
    acts = [event for event in deal if event.kind == "act"]

    def marks(cards):
        cards = set(cards)
        return [card in cards for card in pack]

    def put_by(seat):
        return [card for it in deal if (it.kind, it.seat) == ("put", seat) for card in it.cards]

    piled = [card for pile in view.piles.values() for card in pile]
    return {
        "seat": [seat == view.seat for seat in range(len(seats))],
        "dealer": [seat == view.dealer for seat in seats],
        "to_act": [seat in view.to_act for seat in seats],
        "status": [[it.status == status for status in STATUSES] for it in players],
        "contest": [name == view.contest for name in view._rules.rankings],
        **{it: [getattr(player, it) for player in players] for it in NUMBERS},
        "covered": [sum(pot.chips for pot in view.pots if pot.seat == seat) for seat in seats],
        "pot": [view.pot],
        "open_pot": [view.pots[0].chips],
        "stake": [view.stake],
        "deal": [view.deal],
        "decisions": [len(acts)],
        "stock": [view.stock],
        "held": [len(it.cards) for it in players],
        "cards": [marks(it.cards) for it in players],
        "given_up": [marks(put_by(seat)) for seat in seats],
        "piles": marks(piled),
        "latest": [
            [*(it.seat == seat for seat in seats), *(it.what == verb for verb in verbs), size]
            for it in acts[::-1]
            for size in [it.amount or len(it.cards)]
        ],
    }


def check_observations(game_id, games=4):
    rng = Random(game_id)
    for seed in range(games):
        environment = env(game_id, **random_settings(game_id, rng))
        environment.reset(seed=seed)
        verbs = sorted(REGISTER[game_id].verbs)
        for agent in environment.agent_iter():
            if environment.terminations[agent] or rng.random() < 0.3:
                check_observation(environment, rng.choice(environment.agents), verbs)
            mask = environment.observe(agent)["action_mask"]
            environment.step(rng.choice([*mask.nonzero()[0]] or [None]))


def check_observation(environment, agent, verbs):
    view, observation = environment.view(agent), environment.observe(agent)
    assert observation in environment.observation_space(agent)
    got, pack = environment.pieces(observation["observation"]), view._rules.pack
    wanted = pieces_from(view, pack, verbs)
    rows, columns = got["latest"].shape
    wanted["latest"] = (wanted["latest"] + [[0] * columns] * rows)[:rows]
    public = environment.view(None)
    showing = {card for player in view.players for card in player.face_up}
    showing |= {card for pile in public.piles.values() for card in pile}
    wanted["face_up"] = [card in showing for card in pack]
    tops = [pile[-1] for pile in public.piles.values() if pile]
    wanted["pile_tops"] = [card in tops for card in pack]
    if view.sealed or not environment._position.begun:
        named = sum(view.sealed.groups, ()) if view.sealed else ()
        wanted["chosen_verb"] = [bool(view.sealed) and view.sealed.verb == verb for verb in verbs]
        wanted["chosen_cards"] = [named.index(card) + 1 if card in named else 0 for card in pack]
    assert {name: got[name].tolist() for name in wanted} == wanted
    assert set(got) - set(wanted) <= {"chosen_verb", "chosen_cards"}


@pytest.mark.parametrize("game_id", PLAYABLE)
def test_observations_hold_what_the_view_does(game_id):
    check_observations(game_id)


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
    verbs = sorted(REGISTER[game_id].verbs)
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


def show_every_card(patch):
    follow = Sight.follow

    def leaky(sight, game):
        follow(sight, game)
        sight.seen_by, sight.onlookers = dict.fromkeys(sight.seen_by, -1), -1
        return sight

    patch(Sight, "follow", leaky)


def recall_every_card(patch):
    patch(_chance, "as_seen", lambda log, _: events.as_seen(log, events.OMNISCIENT))


def put_every_card_in_the_past(patch):
    patch(_observer, "as_seen", lambda log, _: events.as_seen(log, events.OMNISCIENT))


def show_small_steps(patch):
    unspoken = Position.unspoken
    patch(Position, "unspoken", lambda it, _: unspoken(it, (*it.game.to_act, None)[0]))


def show_sealed_answers(patch):
    unspoken = Position.unspoken
    patch(Position, "unspoken", lambda it, _: unspoken(it, it.game._table.order[0]))


def forget_small_steps(patch):
    patch(Position, "unspoken", lambda *_: None)


def forget_the_order_of_cards(patch):
    cards, known = _text._cards, _recall.known
    patch(_text, "_cards", lambda group: "".join(sorted(cards(group))))
    patch(_recall, "known", lambda group: sorted(known(group)))


def forget_every_card(patch):
    follow = Sight.follow

    def blind(sight, game):
        follow(sight, game).onlookers = 0
        return sight

    patch(Sight, "follow", blind)


@pytest.mark.parametrize(
    ("fault", "check", "arguments"),
    [
        (show_every_card, check_twins, ("indian-poker", "openspiel")),
        (show_every_card, check_twins, ("indian-poker", "pettingzoo")),
        (show_every_card, check_observations, ("teen-patti",)),
        (recall_every_card, check_twins, ("guts", "openspiel")),
        (put_every_card_in_the_past, check_detail, ("three-card-brag", "tensor")),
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
