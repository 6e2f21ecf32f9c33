"""Games sampled from a view look the same to its seat, and differ in all that it cannot see."""

import copy
import pickle
from collections import Counter
from itertools import combinations
from random import Random

import pytest
from helpers import dealt, play

import prial
from prial._engine.game import referee_of
from prial._engine.sampling import arranging, search
from prial._engine.viewing import open_view


def samples(view, count, seed=0):
    rng = Random(seed)
    for _ in range(count):
        sample = view.sample_game(rng)
        assert sample.view(view.seat) == view
        yield sample


def step(game, rng, *preferred):
    seat = rng.choice(game.to_act)
    verbs = [verb for verb in preferred if verb in game.legal_actions(seat).verbs]
    action = game.random_action(seat, rng)
    while verbs and action.verb != verbs[0]:
        action = game.random_action(seat, rng)
    game.apply(seat, action)


def check_every_viewer(game, count=1):
    for seat in None, *range(len(game.stacks)):
        for sample in samples(game.view(seat), count):
            # A copy works its events out again, where a sample may remember them.
            assert sample.copy().view(seat) == game.view(seat)


def kinds(game):
    return Counter(event.kind for event in game.view(None).events)


def unevenness(counts, outcomes):
    """Chi-squared for each degree of freedom, which is near 1 for a uniform draw."""
    assert set(counts) <= set(outcomes)
    expected = counts.total() / len(outcomes)
    return sum((counts[it] - expected) ** 2 / expected for it in outcomes) / (len(outcomes) - 1)


def test_names_are_kept():
    game = prial.new_game("guts", players=2, names=["Ann", "Bo"], seed=1)
    (sample,) = samples(game.view(0), 1)
    assert [player.name for player in sample.view(1).players] == ["Ann", "Bo"]


def test_the_generator_alone_decides_the_sample_and_its_future():
    def history(real_seed, seed):
        game = prial.new_game("guts", players=2, packs=["As 2c Ad 7h"], seed=real_seed)
        view = play(game, "in", "in").view(None)
        view.sample_game(Random(real_seed))  # what this leaves cached must change nothing
        return prial.dumps(play(view.sample_game(Random(seed)), "in", "in", "in", "in"))

    assert history(1, seed=5) == history(2, seed=5) != history(1, seed=6)


def test_future_shuffles_vary():
    view = prial.new_game("guts", players=2, seed=1).view(0)
    assert len({play(it, "in", "in").view(0).hand for it in samples(view, 20)}) > 15


def test_a_view_that_was_sampled_still_copies():
    view = play(prial.new_game("guts", players=2, seed=1), "in", "in").view(0)
    first = prial.dumps(view.sample_game(Random(1)))
    for other in copy.deepcopy(view), pickle.loads(pickle.dumps(view)):
        assert prial.dumps(other.sample_game(Random(1))) == first


def test_an_unseen_card_is_uniform():
    game = prial.new_game("indian-poker", players=3, seed=1)
    view = game.view(0)
    unseen = set(range(52)) - {player.cards[0] for player in view.players}
    counts = Counter(it.view(1).players[0].cards[0] for it in samples(view, 1000))
    assert unevenness(counts, unseen) < 1.7


def test_hidden_discards_are_uniform():
    game = prial.new_game("five-card-brag", players=2, seed=1)
    for _ in range(2):
        step(game, Random(1))
    counts = Counter()
    for sample in samples(game.view(0), 500):
        view = sample.view(1)
        held = next(it.cards for it in view.events if (it.kind, it.seat) == ("deal", 1))
        counts[tuple(at for at, card in enumerate(held) if card not in view.hand)] += 1
    assert unevenness(counts, [*combinations(range(5), 2)]) < 3


def test_sealed_answers_vary_except_the_viewers():
    game = prial.new_game("guts", players=3, seed=1)
    game.apply(0, "in")
    game.apply(2, "in")
    answers = Counter(str(it.view(2).sealed) for it in samples(game.view(0), 200))
    assert 70 < answers["in"] == 200 - answers["out"] < 130


@pytest.mark.parametrize("repaired", [False, True])
def test_a_private_showdown_is_weighed_fairly(monkeypatch, repaired):
    """The best of four hands is a pair or better far more often than any one hand is."""
    rng, pack = Random(1), range(52)

    def high_card(cards):
        return prial.rank(cards, "3-5-7").kind == "high card"

    deals = [rng.sample(pack, 12) for _ in range(2000)]
    expected = sum(all(high_card(it[at::4]) for at in range(4)) for it in deals) / len(deals)
    if repaired:
        monkeypatch.setattr(arranging.Arrangement, "_holds", lambda self: False)
        monkeypatch.setattr(arranging, "FRESH_DRAWS", 1)
    game = play(prial.new_game("3-5-7", players=4, seed=1), *["in"] * 4)
    (winner,) = next(it.winners for it in game.view(None).events if it.kind == "compare")
    found = [high_card(it.view(winner).hand[:3]) for it in samples(game.view(None), 400)]
    assert sum(found) / len(found) == pytest.approx(expected, abs=0.06)


@pytest.mark.parametrize("seed", range(3))
def test_private_showdowns_among_seven(seed):
    game, rng = prial.new_game("3-5-7", players=7, seed=seed, max_deals=1), Random(seed)
    for absent in rng.sample(range(7), 3):
        play(game, *["out" if seat == absent else "in" for seat in range(7)])
    assert kinds(game)["compare"] == 3
    check_every_viewer(game)


def test_a_private_tie_among_three():
    pack = dealt("As Kd 9c", "Ah Kc 9d", "Ad Ks 9h", "2c 4d 8h")
    game = play(prial.new_game("3-5-7", players=4, packs=[pack]), *["in"] * 4)
    assert kinds(game)["pay"] == 3
    check_every_viewer(game, 3)


@pytest.mark.parametrize("players", [3, 4, 6, 17])
def test_sideshows(players):
    game, rng = prial.new_game("teen-patti", players=players, seed=players), Random(1)
    while not game.is_over:
        step(game, rng, "look", "accept", "sideshow", "show", "bet")
    assert kinds(game)["compare"] == players - 1
    check_every_viewer(game)


def test_a_sideshow_that_few_hands_could_lose():
    pack = dealt("5c 3d 2h", "5d 4c 2s", "As Ks 9d")
    game, rng = prial.new_game("teen-patti", players=3, packs=[pack]), Random(1)
    play(game, "look", "bet 2")
    while not game.is_over:
        step(game, rng, "look", "accept", "sideshow", "show")
    losers = {
        frozenset(open_view(referee_of(it)).piles["under-stock"])
        for it in samples(game.view(2), 10)
    }
    assert {str(prial.rank(it, "teen-patti")) for it in losers} == {"high card (5-3-2)"}
    assert len(losers) > 3


@pytest.mark.parametrize("game_id", ["seven-card-brag", "nine-card-brag", "crash"])
def test_passes_and_fours_at_a_full_table(game_id):
    players, shown = prial.GAMES[game_id].players[-1], Counter()
    for seed in range(6):
        game, rng = prial.new_game(game_id, players=players, seed=seed, max_deals=1), Random(seed)
        while not game.is_over:
            step(game, rng)
        check_every_viewer(game)
        shown += kinds(game)
    assert shown["compare"]


@pytest.mark.parametrize("seed", range(3))
def test_hidden_discards_that_are_reshuffled(seed):
    game = prial.new_game("draw-poker", players=7, seed=seed, max_draw=5)
    while not game.is_over:
        seat = game.to_act[0]
        drawing = game.legal_actions(seat).step == "draw"
        game.apply(
            seat, prial.Action("discard", None, [game.view(seat).hand]) if drawing else "check"
        )
        check_every_viewer(game)
    assert kinds(game)["reshuffle"] == 2


def test_a_wastepile_that_is_reshuffled():
    game, rng = prial.new_game("knock-poker", players=8, seed=1, max_rounds=8), Random(1)
    while not game.is_over:
        step(game, rng, "discard", "draw" if rng.random() < 0.8 else "take")
        if game.is_over or rng.random() < 0.1:
            check_every_viewer(game)
    assert kinds(game)["reshuffle"] > 2


def spoil_a_stack(data):
    data["players"][0]["stack"] = -5


def repeat_a_card(data):
    deal = next(it for it in data["events"] if (it["kind"], it.get("seat")) == ("deal", 0))
    deal["groups"][0][1] = deal["groups"][0][0]


@pytest.mark.parametrize(
    "spoil",
    [
        spoil_a_stack,
        repeat_a_card,
        lambda data: data.update(stock=3),
        lambda data: data.update(to_act=[0, 1, 9]),
        lambda data: data.update(revision=99),
        lambda data: data.update(sealed="bet 4"),
        lambda data: data["events"].pop(0),
        lambda data: data["events"].pop(2),
        lambda data: data["events"].append({"kind": "act", "seat": 1, "what": "knock"}),
        lambda data: data["events"].append({"kind": "take", "seat": 40, "what": "air"}),
        lambda data: data["events"].append({"kind": "pay", "seat": 0, "amount": "lots"}),
    ],
)
def test_an_impossible_view_is_refused(spoil):
    data = play(prial.new_game("guts", players=2, seed=1), "in", "in").view(0).to_dict()
    spoil(data)
    with pytest.raises(prial.PrialError, match="No game could have given this view"):
        prial.View.from_dict(data).sample_game(Random(1))


def test_hands_that_cannot_rank_as_told_are_refused(monkeypatch):
    monkeypatch.setattr(search, "MOST_FAILED_SEARCHES", 1)
    game = play(prial.new_game("3-5-7", players=2, seed=1), "in", "in")
    data = game.view(None).to_dict()
    compare = next(it for it in data["events"] if it["kind"] == "compare")
    data["events"] += [compare | {"winners": [0, 1]}, compare | {"winners": [0]}]
    with pytest.raises(prial.PrialError, match="No cards were found"):
        prial.View.from_dict(data).sample_game(Random(1))


def test_the_generator_is_checked():
    with pytest.raises(prial.PrialError, match=r"rng must be a random\.Random, not int"):
        prial.new_game("guts", players=2).view(0).sample_game(7)
