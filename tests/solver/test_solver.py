"""The solver's answers: known values, and brute force on the referee."""

import itertools
import re
import sys
from collections import defaultdict
from math import inf

import numpy as np
import pytest

import prial
from prial._cards import WITH_JOKER, read_cards
from prial._engine.rules import find_game, rules_for
from prial._solver.cfr.showdowns import Many
from prial._solver.declaring import Declarations
from prial._solver.goals import Goal
from prial._solver.hands import classes_of, number_of
from prial._solver.solvable import match_of
from prial._solver.solving import TreeSolver
from prial._solver.tree.exploring import Explorer
from prial._solver.tree.nodes import End
from prial._solver.tree.sizing import room, sized_tree

POKER_BRAG = prial.define(
    {"format": 1, "name": "Trio", "hands": "brag", "steps": ["down 3", "bet"]}
)


def cut_pack(monkeypatch, game, cards):
    pack = tuple(sorted(read_cards(cards)))
    monkeypatch.setattr(find_game(game), "pack", property(lambda _: pack))
    return pack


def deal(game, hands, **settings):
    pack = [card for cards in zip(*hands, strict=True) for card in cards]
    return prial.new_game(game, players=len(hands), packs=[pack], **settings)


def every_deal(pack, size):
    hands = [*itertools.combinations(pack, size)]
    return [(a, b) for a in hands for b in hands if not {*a} & {*b}]


@pytest.mark.parametrize(
    ("game", "settings", "value"),
    [
        ("indian-poker", {"limit": 1, "max_raises": 0, "ranks": 3, "suits": 1}, -1 / 18),
        ("indian-poker", {"limit": 1, "max_raises": 0, "suits": 1}, -0.064),
        ("indian-poker", {"limit": 1, "max_raises": 3}, -0.0596),
        ("three-card-brag", {"chips": 5, "limit": 2, "blind": False}, -0.198),
    ],
)
def test_known_values(game, settings, value):
    strategy = prial.solve(game, **settings)
    assert strategy.value == pytest.approx(value, abs=0.001)
    assert strategy.exploitability <= 0.001
    assert (strategy.stopped, strategy.exact) == (None, True)


def test_a_tight_goal_is_met():
    strategy = prial.solve("indian-poker", limit=1, max_raises=0, ranks=3, suits=1, within=2e-5)
    assert strategy.exploitability <= 2e-5
    assert strategy.value == pytest.approx(-1 / 18, abs=2e-5)


def test_a_game_that_ends_on_the_deal():
    strategy = prial.solve("indian-poker", chips=[1, 9])
    assert (strategy.value, strategy.exploitability, strategy.chart()) == (0, 0, "")


# The tree


def test_brags_trees_are_the_known_size():
    for limit, decisions in (2, 2230), (4, 28_945):
        rules = rules_for("brag", {"limit": limit})
        assert Explorer(rules, room(rules, 3), (20, 20)).tree().size.decisions == decisions


@pytest.mark.parametrize(
    ("game", "chips", "options"),
    [
        ("indian-poker", (8, 12), {"limit": 3, "max_raises": 2}),
        ("three-card-brag", (7, 5), {"limit": 3, "blind_sees_blind": True}),
        ("three-card-brag", (5, 6), {"limit": 0, "ante": 0}),
        ("teen-patti", (9, 8), {"cap": 2, "muflis": True}),
        ("teen-patti", (9, 9), {"cap": 2, "max_blind": 2}),
        ("teen-patti", (9, 8), {"cap": 2, "pot_limit": 7}),
        (POKER_BRAG, (6, 7), {"blinds": 2, "ante": 0, "limit": 0, "full_raises": True}),
    ],
)
def test_sharing_positions_changes_no_line(game, chips, options):
    tree = sized_tree(rules_for(game, options), chips, 1)
    high, level, low = (
        ["As", "Ad", "2c"] if game == "indian-poker" else ["AsKd9c", "AdKs9h", "2c4d7h"]
    )

    def compare(playing, at, outcome):
        if playing.is_over:
            assert at[outcome] == playing.stacks[0] - chips[0]
            return
        (seat,) = playing.to_act
        actions = tuple(map(str, playing.legal_actions(seat)))
        assert (at.position.seat, at.position.actions) == (seat, actions)
        for action, after in zip(actions, tree.following(at), strict=True):
            (copy := playing.copy()).apply(seat, action)
            assert isinstance(after, End) == copy.is_over
            compare(copy, after, outcome)

    deals = [(high, low), (high, level), (low, high)][:: -1 if "muflis" in options else 1]
    for outcome, hands in enumerate(deals):
        compare(deal(game, [*map(read_cards, hands)], chips=chips, **options), tree.root, outcome)


# Card removal


@pytest.mark.parametrize("wild", ["none", "joker", "deuces", "ak47"])
def test_sorted_sums_are_exact(wild):
    rules, rng = rules_for("brag", {"wild": wild}), np.random.default_rng(1)
    classes = classes_of(rules.ranking, rules.pack)
    assert len(classes) == 1755 + 169 * (wild == "joker")
    hands = np.array([*itertools.combinations(range(len(rules.pack)), 3)])
    column = classes.of_hand[[number_of(rules.pack, hand) for hand in hands.tolist()]]
    ranks, bits = prial.rank_many(hands, "brag", wild=wild), (1 << hands).sum(axis=1)
    reach, showdowns = rng.random((1, len(classes)), np.float32) ** 4, Many(classes)
    mine = [*rng.choice(len(hands), 25), ranks.argmax(), ranks.argmin()]
    for pay in [5, -3, -3], [5, 5, -3], [4, 0, -4], [2, 2, 2]:
        found = showdowns.worth(reach, np.array([pay], np.float32))[0]
        for me in mine:
            apart = bits & bits[me] == 0
            paid = np.take(pay, 1 + np.sign(ranks[apart] - ranks[me]))
            expected = (paid * reach[0, column[apart]]).mean()
            assert found[column[me]] == pytest.approx(expected, abs=2e-6)


@pytest.mark.parametrize("wild", ["2", "Jc", "Jh,Js,joker", "Ac,Kd,Qh"])
def test_classes_meet_as_real_hands_do_whichever_suits_are_wild(wild):
    rules = rules_for("guts", {"wild": wild})
    classes = classes_of(rules.ranking, rules.pack)
    ranks, bits = prial.rank_many(classes.hands, "guts", wild=wild), (1 << classes.hands).sum(1)
    assert (classes.levels[classes.of_hand] == np.unique(ranks, return_inverse=True)[1]).all()
    apart = (bits[:, None] & bits == 0) / classes.rivals
    met = apart @ np.eye(len(classes))[classes.of_hand]
    np.testing.assert_allclose(met, classes.meetings()[classes.of_hand], atol=1e-12)


# Best responses


def played_out(game, strategy, chips):
    """One deal's whole tree: eldest's net, or the seat, the cards it sees and its branches."""
    if game.is_over:
        return game.stacks[0] - chips[0]
    (seat,), branches = game.to_act, []
    view = game.view(seat)
    for action, chance in strategy.probabilities(view).items():
        (after := game.copy()).apply(seat, action)
        branches.append((chance, played_out(after, strategy, chips)))
    return seat, frozenset(card for it in view.players for card in it.cards), branches


def brute_force(worlds, replier):
    """Eldest's winnings over weighted deals with one public history, if that seat replies best."""
    first = worlds[0][1]
    if isinstance(first, int):
        return sum(weight * net for weight, net in worlds)
    ways = range(len(first[2]))
    if first[0] != replier:
        return sum(
            brute_force([(w * it[2][way][0], it[2][way][1]) for w, it in worlds], replier)
            for way in ways
        )
    alike = defaultdict(list)
    for weight, node in worlds:
        alike[node[1]].append((weight, node[2]))
    return sum(
        (min if replier else max)(
            brute_force([(w, branches[way][1]) for w, branches in group], replier) for way in ways
        )
        for group in alike.values()
    )


@pytest.mark.parametrize(
    ("game", "cards", "chips", "options"),
    [
        ("indian-poker", "", (9, 9), {"ranks": 3, "suits": 2, "limit": 1}),
        ("indian-poker", "", (5, 7), {"ranks": 4, "suits": 1, "limit": 0}),
        ("indian-poker", "", (9, 9), {"ranks": 3, "suits": 1, "limit": 3, "max_raises": 2}),
        ("indian-poker", "", (3, 3), {"ranks": 1, "suits": 3}),
        ("brag", "AsAh KsKh 9s9h Jk", (4, 2), {"wild": "joker", "limit": 2}),
        ("brag", "AsAh KsKh 2s2h", (4, 4), {"wild": "deuces", "blind_sees_blind": True}),
        ("brag", "AsAh KsKh QsQh", (3, 4), {"ante": 0, "limit": 2}),
        ("brag", "AsAhAd KsKhKd", (5, 4), {"blind": False, "limit": 2}),
        ("teen-patti", "AsAh KsKh 9s9h", (4, 5), {"muflis": True}),
        ("teen-patti", "AsAh KsKh 9s9h", (5, 5), {"max_blind": 1, "pot_limit": 5}),
        ("brag", "AsAh KsKh 9s9h", (4, 3), {"wild": "lowest", "blind": False}),
        ("999", "AsAh KsKh 9s9h", (3, 4), {}),
        (POKER_BRAG, "AsAh KsKh 9s9h", (4, 5), {"blinds": 2, "ante": 0}),
    ],
)
def test_against_brute_force(monkeypatch, game, cards, chips, options):
    pack = cut_pack(monkeypatch, game, cards) if cards else rules_for(game, options).pack
    strategy = prial.solve(game, chips=chips, seconds=0, **options)  # one iteration: a poor answer
    deals = every_deal(pack, 3 if cards else 1)
    worlds = [
        (1 / len(deals), played_out(deal(game, it, chips=chips, **options), strategy, chips))
        for it in deals
    ]
    gain = (brute_force(worlds, 0) - brute_force(worlds, 1)) / 2
    assert strategy.value == pytest.approx(brute_force(worlds, None), abs=1e-9)
    assert strategy.exploitability == pytest.approx(gain, abs=1e-9)
    assert gain > 0.01
    assert prial.solve(game, chips=chips, within=0.005, **options).exploitability <= 0.005


def test_the_whole_pack_with_blind_play_and_a_joker():
    """Eldest must cover, which loses a tie, so the value follows from the chance of one."""
    strategy = prial.solve("brag", chips=[1, 6], wild="joker", within=0.005)
    rules = rules_for("brag", {"wild": "joker"})
    classes = classes_of(rules.ranking, rules.pack)
    tie = classes.shares @ (classes.meetings() * (classes.levels[:, None] == classes.levels)).sum(1)
    assert 0.0005 < tie < 0.01
    assert strategy.value == pytest.approx(-tie, abs=2e-5)


# The compiled sweep


@pytest.mark.slow
@pytest.mark.extra
@pytest.mark.parametrize(
    ("game", "chips", "options"),
    [
        ("brag", (5, 6), {"limit": 2, "wild": "joker"}),
        ("teen-patti", (6, 5), {}),
        ("indian-poker", (7, 7), {"limit": 2}),
    ],
)
def test_the_compiled_sweep_learns_what_numpys_does(monkeypatch, game, chips, options):
    rules = rules_for(game, options)
    tree, learnt = sized_tree(rules, chips, 1), {}
    monkeypatch.setattr("prial._solver.solving.MOST_ROWS", 0)
    for least in 0, inf:
        monkeypatch.setattr("prial._solver.solving.WORTH_COMPILING", least)
        solver = TreeSolver(rules, chips, tree, Goal(0.001), ((32, 3), (0, 6)))
        for learner, _, until in solver._stages():
            while learner.iterations < min(until, 9):
                learner.iterate()
        learnt[type(learner).__name__] = learner.regrets
    for compiled, plain in zip(learnt["CompiledLearner"], learnt["Learner"], strict=True):
        # Where actions are worth the same, rounding decides which is played next.
        assert np.abs(compiled - plain).sum() <= 0.01 * plain.sum()
    assert learnt["Learner"].seen.sum() > 1
    monkeypatch.setattr("prial._solver.solving.WORTH_COMPILING", 0)
    assert TreeSolver(rules, chips, tree, Goal(0.002)).solve().iterations < 1000


def test_without_numba_the_answer_is_the_same(monkeypatch):
    monkeypatch.setattr("prial._solver.solving.WORTH_COMPILING", 0)
    monkeypatch.setitem(sys.modules, "prial._solver.cfr.compiled", None)
    assert prial.solve("brag", chips=5, limit=2, blind=False).value == pytest.approx(
        -0.198, abs=1e-3
    )


# Refusals


@pytest.mark.parametrize(
    ("game", "settings"),
    [
        ("brag", {}),
        ("brag", {"chips": 10**9, "limit": 0}),
        ("teen-patti", {"chips": [500, 30]}),
        ("indian-poker", {"limit": 8}),
    ],
)
def test_too_big_a_game_is_refused_with_options_that_fit(monkeypatch, game, settings):
    monkeypatch.setattr("prial._solver.simplifying._NODES_A_GB", 1)  # too big even when simplified
    with pytest.raises(prial.PrialError, match="too big to solve") as refusal:
        prial.solve(game, memory=0.05, **settings)
    for advice in str(refusal.value).split("would fit with ")[1].split(", or with "):
        changed = settings | {name: int(it) for name, it in re.findall(r"(\w+)=(\d+)", advice)}
        chips = changed.pop("chips", 100)
        assert sized_tree(rules_for(game, changed), (chips, chips), 0.05).size.decisions > 10


def test_a_game_that_lasts_too_long_is_refused(monkeypatch):
    monkeypatch.setattr("prial._solver.tree.exploring.LONGEST_GAME", 40)
    monkeypatch.setattr("prial._solver.simplifying._NODES_A_GB", 0)
    with pytest.raises(prial.PrialError, match=r"more than 40 actions.*chips=2\d"):
        prial.solve("brag", limit=1, blind=False, chips=10**9)


@pytest.mark.parametrize(
    ("game", "settings", "message"),
    [
        ("brag", {"players": 3}, "for 2 players, not 3"),
        ("guts", {"all_out": "hold"}, "all_out=weenie or all_out=redeal"),
        ("guts", {"declare": "in-turn"}, "declare=together"),
        ("guts", {"hand_size": 3, "wild": "Jc"}, "cannot solve Guts with hand_size=3 and wild=Jc"),
        ("five-card-brag", {"blind": True, "wild": "lowest"}, "with blind=true and wild=lowest"),
        ("best-of-four", {"wild": "K,highest"}, "with wild=K,highest"),
        ("guts", {"players": 11}, "2 to 10 players"),
        ("guts", {"within": 0}, "within must be a number"),
        ("guts", {"within": float("nan")}, "within must be a number"),
        ("guts", {"seconds": "1"}, "seconds must be a number"),
        ("guts", {"memory": True}, "memory must be a number"),
        ("guts", {"progress": 1}, "progress must be a function"),
        ("brag", {"chips": [5, 5, 5]}, "one entry for each of 2"),
    ],
)
def test_bad_requests(game, settings, message):
    with pytest.raises(prial.PrialError, match=message):
        prial.solve(game, **settings)


def test_every_other_game_is_refused():
    solved = "three-card-brag, four-card-brag, five-card-brag, teen-patti, guts and indian-poker"
    recipes = "lowest-joker", "highest-joker", "king-little", "ak47", "1942", "muflis", "999"
    recipes += "best-of-four", "diwali-teen-patti"
    for game in {*prial.GAMES} - {*re.split(", | and ", solved), *recipes}:
        with pytest.raises(prial.PrialError, match=f"It solves {solved}, and recipes"):
            prial.solve(game)


# Guts


def test_two_players_without_the_weenie_play_jack_seven_or_better():
    strategy = prial.solve("guts", all_out="redeal")
    for hand in itertools.combinations(WITH_JOKER[:52:3], 2):
        others = [card for card in WITH_JOKER if card not in hand][:2]
        view = deal("guts", [hand, others], all_out="redeal").view(0)
        plays = prial.rank(hand, "guts") >= prial.rank("Jc7d", "guts")
        assert strategy.probabilities(view)[prial.Action("in")] == pytest.approx(
            int(plays), abs=1e-3
        )


@pytest.mark.parametrize(("all_out", "power"), [("redeal", 1 / 2), ("weenie", 1 / 3)])
def test_thresholds_are_near_those_of_a_continuous_pack(all_out, power):
    for players in range(2, 11):
        plain, haunted = (
            prial.solve("guts", players=players, all_out=all_out, ghost=ghost).to_dict()
            for ghost in (False, True)
        )
        quantile = plain["threshold"]["quantile"]
        # An ace in the hand is one that no opponent holds, which is worth up to 3.3 points.
        assert quantile == pytest.approx(power ** (1 / (players - 1)), abs=0.035)
        assert haunted["threshold"]["quantile"] > quantile
        assert max(plain["exploitability"], haunted["exploitability"]) < 1e-4


def test_three_card_guts_is_nearer_still():
    strategy = prial.solve("guts", players=4, hand_size=3, all_out="redeal").to_dict()
    assert strategy["threshold"]["quantile"] == pytest.approx(0.5 ** (1 / 3), abs=0.012)
    assert strategy["exploitability"] < 1e-4


@pytest.mark.parametrize("all_out", ["weenie", "redeal"])
@pytest.mark.parametrize(
    ("players", "ghost", "cap", "cap_wins"),
    [(2, False, 20, False), (2, True, 1, False), (3, True, 2, False), (3, False, 1, True)],
)
def test_the_guts_model_pays_as_the_referee_does(
    monkeypatch, all_out, players, ghost, cap, cap_wins
):
    """With one deal the referee itself divides what is left, as the model supposes."""
    options = {"all_out": all_out, "ghost": ghost, "cap": cap, "ante": 6, "max_deals": 1}
    options["cap_wins"] = cap_wins
    cut_pack(monkeypatch, "guts", "AsAhAdAc KsKhKdKc")
    model = Declarations(match_of(rules_for("guts", options)), players, 6 * players)
    monkeypatch.undo()
    levels, going_in = model.classes.levels, np.array([0.2, 0.5, 0.7])
    meets = np.array([[9, 3, 3], [8, 1, 6], [8, 6, 1]]) / 15  # among A-K, K-K and A-A
    gains = np.zeros(3)
    for held in itertools.product(range(3), repeat=players + ghost):
        hands = [read_cards(f"{'579'[it]}{suit}2{suit}") for it, suit in zip(held, "cdhs")]  # noqa: B905
        pack = [card for it in zip(*hands[:players], strict=True) for card in it]
        pack += hands[-1] * ghost
        for says in itertools.product((True, False), repeat=players):
            game = prial.new_game("guts", players=players, packs=[pack], **options)
            for seat, is_in in enumerate(says):
                game.apply(seat, "in" if is_in else "out")
            mixes = np.where(says, going_in[[*held[:players]]], 1 - going_in[[*held[:players]]])
            chance = meets[held[0], held[1:]].prod() * mixes[1:].prod()
            gains[held[0]] += chance * game.stacks[0] * (1 if says[0] else -1)
    assert model.gains(going_in[levels]) == pytest.approx(gains[levels])


def test_a_pot_beyond_the_cap_is_played_more_boldly():
    strategy = prial.solve("guts", cap=2)
    packs = ["As Ks Ad Kd", "As Ks Ad Kd", "9c 9d 2h 2s"]
    first = prial.new_game("guts", players=2, cap=2, packs=packs[2:])
    later = prial.new_game("guts", players=2, cap=2, packs=packs)
    for _ in range(4):
        later.apply(later.to_act[0], "out")
    assert (first.pot, later.pot) == (2, 6)
    chances = [strategy.probabilities(it.view(0))[prial.Action("in")] for it in (first, later)]
    assert chances == [0, 1]
