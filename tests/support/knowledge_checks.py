"""What the adapters tell a seat, held against what it knows."""

from itertools import pairwise

import pyspiel
from research_helpers import environment_at, load, random_settings, seeded, states

from prial._engine.rules import find_game
from prial._engine.view import knowledge_of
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
    rng, different = seeded(game_id), 0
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


def pieces_from(view, pack, verbs):
    """What docs/research.md says that an observation holds, worked out from the view."""
    seats = [*range(view.seat, len(view.players)), *range(view.seat)]
    players, deal = [view.players[seat] for seat in seats], knowledge_of(view).this_deal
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
        "contest": [name == view.contest for name in knowledge_of(view).rules.rankings or ["hand"]],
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


def details_from(view, pack):
    """The same for the pieces that only some games have, from the view's events alone."""
    seats = [*range(view.seat, len(view.players)), *range(view.seat)]
    knowledge = knowledge_of(view)
    deal = knowledge.this_deal
    since = max(at for at, it in enumerate(deal) if it.kind in ("new-deal", "round-over"))
    stakes = [0, *(it.amount for it in deal[since:] if it.kind == "stake")]
    opened = next((at for at in range(since, len(deal)) if deal[at].kind == "round"), len(deal))
    acts = [it for it in deal[opened:] if it.kind == "act" and not it.groups]
    looks = [(it.seat, it.what) for it in acts if it.what in ("bet", "look")]

    def numbered(cards):
        return [cards.index(card) + 1 if card in cards else 0 for card in pack]

    def blind_bets(seat):
        if not any(it.kind == "blind" for it in deal):
            return 0
        return [*(verb for by, verb in looks if by == seat), "look"].index("look")

    turned = [it for it in deal if it.kind == "deal" or (it.kind, it.what) == ("lay", "shared")]
    wilds = knowledge.ranking().wilds if knowledge.rules.rankings else ()
    return {
        "step": [step is knowledge.step for step in knowledge.rules.plan],
        "shared": numbered(view.piles.get("shared", ())),
        "cut": numbered(view.piles.get("cut", ())),
        "turned": numbered([card for it in turned if it.seen_by is None for card in it.cards]),
        "wild": [card in wilds for card in pack],
        "wagers": [len(stakes) - 1],
        "rise": [max([after - before for before, after in pairwise(stakes)], default=0)],
        "acted": [any(it.seat == seat and it.what != "fold" for it in acts) for seat in seats],
        "blind_bets": [*map(blind_bets, seats)],
    }


def check_observations(game_id, games=4):
    rng = seeded(game_id)
    for seed in range(games):
        environment = env(game_id, **random_settings(game_id, rng))
        environment.reset(seed=seed)
        verbs = find_game(game_id).all_verbs
        for agent in environment.agent_iter():
            if environment.terminations[agent] or rng.random() < 0.3:
                check_observation(environment, rng.choice(environment.agents), verbs)
            mask = environment.observe(agent)["action_mask"]
            environment.step(rng.choice([*mask.nonzero()[0]] or [None]))


def check_observation(environment, agent, verbs):
    view, observation = environment.view(agent), environment.observe(agent)
    assert observation in environment.observation_space(agent)
    got, pack = environment.pieces(observation["observation"]), knowledge_of(view).rules.pack
    wanted = pieces_from(view, pack, verbs)
    wanted |= {name: it for name, it in details_from(view, pack).items() if name in got}
    rows, columns = got["latest"].shape
    wanted["latest"] = (wanted["latest"] + [[0] * columns] * rows)[:rows]
    piles = [pile for name, pile in environment.view(None).piles.items() if name != "spent"]
    showing = {card for player in view.players for card in player.face_up}
    showing |= {card for pile in piles for card in pile}
    wanted["face_up"] = [card in showing for card in pack]
    tops = [pile[-1] for pile in piles if pile]
    wanted["pile_tops"] = [card in tops for card in pack]
    if view.sealed or not environment._episode.begun:
        named = sum(view.sealed.groups, ()) if view.sealed else ()
        wanted["chosen_verb"] = [bool(view.sealed) and view.sealed.verb == verb for verb in verbs]
        wanted["chosen_cards"] = [named.index(card) + 1 if card in named else 0 for card in pack]
    assert {name: got[name].tolist() for name in wanted} == wanted
    assert set(got) - set(wanted) <= {"chosen_verb", "chosen_cards"}
