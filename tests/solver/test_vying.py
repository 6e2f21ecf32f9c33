"""Brag's betting for two with deep stacks: the model, its solver, the book, and play from them."""

from functools import reduce
from importlib.resources import files
from random import Random

import numpy as np
import pytest
from helpers import dealt, play

import prial
from prial import Action
from prial._cards import read_cards
from prial._engine.rules import rules_for
from prial._solver.vying.bands import SHARES, spread
from prial._solver.vying.blindness import need_never_look
from prial._solver.vying.chapters import BOOK, USUAL, Chapter, chapters, looked_up, opened
from prial._solver.vying.following import course_of, turns_of
from prial._solver.vying.learning import Learner
from prial._solver.vying.meetings import INDEPENDENT, meetings_in
from prial._solver.vying.openings import from_the_look
from prial._solver.vying.plans import plan_of
from prial._solver.vying.resolving import FAIR, solve
from prial._solver.vying.restraining import Restrainer
from prial._solver.vying.sequences import Sweeper
from prial._solver.vying.sweeps import best_worths
from prial._solver.vying.turns import LONGEST, NOBODY, Play, Turns
from prial._steps.vying import Vying

GAMES = "three-card-brag", "five-card-brag", "teen-patti"
HARD = prial.bot("hard", 1)


def two_handed(game_id, rng):
    options = {"ante": rng.choice([1, 1, 2, 5]), "wild": rng.choice(["none", "joker", "ak47"])}
    if game_id != "teen-patti":
        options |= {"limit": rng.choice([0, 2, 7, 10, 30]), "blind": rng.random() < 0.6}
        options["blind_sees_blind"] = rng.random() < 0.3
    else:
        options |= {"max_blind": rng.choice([0, 1, 3]), "pot_limit": rng.choice([0, 0, 9, 40])}
    chips = [rng.choice([5, 12, 30, 100, 10**9]) for _ in range(2)]
    seed, dealer = rng.getrandbits(32), rng.randrange(2)
    return prial.new_game(game_id, players=2, chips=chips, seed=seed, dealer=dealer, **options)


def brag(*stacks, game="brag", **options):
    return Turns(rules_for(game, options).step_of(Vying), 1, stacks)


def bets(*amounts):
    """A line of play, in which 0 is a look."""
    return tuple(Action("bet", it) if it else Action("look") for it in amounts)


def reached(turns, line):
    return reduce(turns.after, line, turns.first)


def allowed(turns, plan, seat, node=0, reach=SHARES):
    """What each of the other's bands can win from that seat's plan."""
    return best_worths(*plan, node, 1 - seat, reach, meetings=meetings_in(turns.step))


def learnt(iterations, chips, sweeps=Sweeper, real_cards=False, **options):
    turns = brag(chips, chips, **options)
    meetings = meetings_in(turns.step) if real_cards else INDEPENDENT
    learner = Learner(turns, turns.first, 1e-4, sweeps, meetings)
    for seat in (0, 1) * iterations:
        learner.learn(seat)
    return learner


@pytest.mark.parametrize("game_id", GAMES)
def test_the_models_turns_are_the_referees(game_id):
    rng, showdowns = Random(game_id), 0
    for _ in range(150):
        game, turns, turn = two_handed(game_id, rng), None, None
        start = game.view(0)
        eldest = 1 - start.dealer
        while not game.is_over:
            view = game.view(game.to_act[0])
            action = game.random_action(view.seat, rng)
            if found := turns_of(view):
                turns, turn = found, turn or found.first
                assert (turn.seat, turns.legal(turn)) == (view.seat != eldest, view.legal_actions)
                assert all(it in view.legal_actions for it in turns.plays(turn).values())
                turn = turns.after(turn, action)
            game.apply(view.seat, action)
        won = game.stacks[eldest] - turns.stacks[0]
        is_best = [eldest in it.winners for it in game.view(0).events if it.kind == "compare"]
        assert (turn.seat, won) == (NOBODY, turn.nets[is_best == [False]])
        showdowns += len(is_best)
    assert showdowns > 15


@pytest.mark.slow
@pytest.mark.parametrize(
    ("chips", "options", "value"),
    [(5, {"limit": 2, "blind": False}, -0.198), (20, {"limit": 2}, -0.087)],
)
def test_the_model_is_near_the_exact_game(chips, options, value):
    eldest, dealer = plan_of(learnt(400, chips, **options)).best_replies()
    assert (eldest + dealer) / 2 < 0.005
    assert (eldest - dealer) / 2 == pytest.approx(value, abs=0.01)


@pytest.mark.slow
@pytest.mark.extra
@pytest.mark.parametrize("real_cards", [False, True])
def test_the_compiled_sweep_is_numpys(real_cards):
    from prial._solver.vying.compiled import CompiledSweeper

    plain, compiled = (learnt(2, 7, it, real_cards, limit=4) for it in (Sweeper, CompiledSweeper))
    assert compiled.weights().any()
    np.testing.assert_allclose(plain.weights(), compiled.weights(), rtol=1e-2, atol=1e-10)


def test_every_hand_has_its_place_among_the_bands():
    rules = rules_for("brag", {})
    hands = [read_cards(it) for it in ("5s3d2c", "KsKd4h", "3s3h3d")]
    rows = spread(rules.ranking, rules.pack, 3, hands)
    assert rows.sum(axis=1) == pytest.approx(1)
    assert (rows[0, 0], rows[2, -1] > 0) == (1, True)
    assert SHARES[: rows[1].argmax()].sum() == pytest.approx(0.88, abs=0.015)


def test_the_book_is_whole_and_small():
    sizes = {it.name: len(it.read_bytes()) for it in files(BOOK).iterdir() if it.name[0] != "_"}
    names = [it.name for it in chapters()] + ["brag-for-three", "self-play"]
    assert {it for it in sizes if it.endswith(".npz")} == {f"{it}.npz" for it in names}
    assert sum(sizes.values()) < 5_000_000


def test_bands_meet_and_tie_as_real_hands_do():
    shares, meets, wins, ties = meetings_in(brag(9, 9).step, 128)
    assert shares @ meets == pytest.approx(1, abs=1e-3)
    assert wins + wins.T + ties == pytest.approx(meets, abs=1e-4)
    assert shares @ ties @ shares == pytest.approx(0.0011, abs=2e-4)
    assert meets[-1, -1] == 0  # there is only one prial of threes to be had


@pytest.mark.parametrize(
    ("game_id", "within"),
    [
        ("three-card-brag", 0.02),
        ("four-card-brag", 0.01),
        ("five-card-brag", 0.01),
        (GAMES[2], 0.04),
    ],
)
def test_the_books_main_lines_are_nearly_unbeatable_in_the_model(game_id, within):
    line = USUAL if rules_for(game_id, {}).step_of(Vying).starts_blind else ()
    both = [Chapter(game_id, line, seat) for seat in (0, 1)]
    wins = [allowed(it.turns, opened(it.name), it.seat) @ SHARES for it in both]
    assert 0 < np.mean(wins) < within


def test_a_chapter_serves_only_its_own_game():
    def found(turns):
        return looked_up(turns, reached(turns, bets(1, 0)), 1)

    assert found(brag(100, 100)) is opened("three-card-brag-least-look-p2")
    prial._rankings.brag.brag.cache_clear()  # as when many other games have been played
    assert found(brag(100, 100, shuffle="prial")) is opened("three-card-brag-least-look-p2")
    assert not any(map(found, [brag(100, 99), brag(100, 100, wild="ak47")]))


@pytest.mark.parametrize("seat", [0, 1])
def test_a_restrained_tree_cuts_no_line_short(seat):
    turns = brag(150, 220, limit=6)
    tree = Restrainer(turns, seat).largest(reached(turns, bets(1, 0)), 2000)
    assert 1000 < len(tree) <= 2000
    assert ((tree.children == 0) == (tree.seat == NOBODY)).all()


@pytest.mark.slow
@pytest.mark.parametrize(
    "turns",
    [brag(130, 70, limit=5, wild="ak47"), brag(45, 60, game="teen-patti")],
    ids=["brag", "teen-patti"],
)
def test_a_game_that_is_not_in_the_book_is_solved_at_the_table(turns):
    root = reached(turns, bets(1, 0))
    wins = [allowed(turns, from_the_look(turns, root, it), it) @ SHARES for it in (0, 1)]
    assert 0 < np.mean(wins) < 0.1


def test_stacks_that_are_alike_share_a_plan_if_nobody_is_blind():
    one, other = (brag(*it, blind=False, limit=4) for it in [(66, 134), (70, 131)])
    assert from_the_look(one, one.first, 0) is from_the_look(other, other.first, 0)


def test_solving_again_keeps_an_odd_bet_from_paying():
    turns = brag(100, 100, game="five-card-brag")
    before = course_of(turns, 1, ())
    could = allowed(turns, before.plan, 1)
    careless = solve(turns, reached(turns, bets(3)), 1, FAIR)
    gains = [
        np.maximum(0, allowed(turns, plan, 1) - could) @ SHARES
        for plan in (course_of(turns, 1, bets(3)).ready.plan, careless)
    ]
    assert gains[0] < 0.03 < gains[1]


@pytest.mark.parametrize(
    ("stacks", "line", "verb"),
    [
        ((100, 100), (), "bet"),
        ((60, 140), bets(1, 3), "bet"),
        ((100, 100), bets(1), "look"),
        ((140, 60), (), "look"),
        ((10**9, 10**9), (), "look"),
    ],
)
def test_eldest_waits_blind_when_that_cannot_cost_a_chip(stacks, line, verb):
    chances = course_of(brag(*stacks), len(line) % 2, line).chances
    assert [it.verb for it in chances] == [verb]


def test_a_kitty_that_is_large_enough_is_played_blind_to_the_end():
    turns = brag(100, 100)
    early, late = (bets(*[1] * count, 0) for count in (9, 121))
    assert not need_never_look(turns, reached(turns, early), 0)
    course, verbs = course_of(turns, 0, late), []
    while course.turn.seat != NOBODY:
        theirs = [*turns.plays(course.turn).values()][-1]
        (action,) = [theirs] if course.turn.seat else course.chances
        verbs += [action.verb] * (not course.turn.seat)
        course = course.after(action)
    assert verbs == ["bet"] * 3


def test_the_longest_line_can_be_followed_from_nothing():
    course = course_of(brag(400, 400, limit=1, blind=False), 0, bets(*[1] * LONGEST))
    assert course.turn.paid == (351, 351)
    assert sum(course.chances.values()) == pytest.approx(1)


def test_a_look_between_pauses_is_answered_from_the_plan():
    turns = brag(200, 200, limit=2)
    waiting = course_of(turns, 1, bets(1, 0, 2, *[1, 2] * 15))
    assert [*waiting.plan.choices(waiting.node)] == [Play.LEAST]
    answer = waiting.after(Action("look")).after(Action("bet", 2))
    assert answer.ready.plan is waiting.plan
    assert answer.chances[Action("fold")] @ answer.reach < 0.2 * answer.reach.sum()


@pytest.mark.parametrize("game_id", GAMES)
def test_hard_has_an_answer_at_any_stakes_which_the_view_alone_fixes(game_id):
    rng = Random(game_id)
    for _ in range(4):
        game = two_handed(game_id, rng)
        while not game.is_over:
            view = game.view(game.to_act[0])
            if view.seat:
                game.apply(1, game.random_action(1, rng))
                continue
            mix = HARD.probabilities(view)
            assert sum(mix.values()) == pytest.approx(1, abs=1e-4)
            assert prial.bot("hard", 2).probabilities(prial.View.from_dict(view.to_dict())) == mix
            action = HARD.act(view)
            assert action in mix
            game.apply(0, action)


@pytest.mark.parametrize("size", [3, 6, 10])
def test_a_bet_of_any_size_is_met_as_the_hand_deserves(size):
    def folds(hand):
        game = prial.new_game("brag", players=2, packs=[dealt("2c 7d 9h", hand)], blind=False)
        return HARD.probabilities(play(game, f"bet {size}").view(1)).get(Action("fold"), 0)

    assert folds("As Ks Qs") < 0.05
    assert folds("8s 5s 3d") > 0.8  # and the rest are bluffs


def test_the_blind_trick_no_longer_wins():
    """Four blind bets of the least, a look, up to four of the limit, and then fold."""
    won = []
    for seed in range(300):
        game, seat = prial.new_game("brag", players=2, seed=seed), seed % 2
        trick = iter(["least"] * 4 + ["look"] + ["most"] * 4)
        while not game.is_over:
            view = game.view(game.to_act[0])
            move, sizes = (
                view.seat == seat and next(trick, "fold"),
                view.legal_actions.amounts("bet"),
            )
            if move in ("least", "most"):
                move = f"bet {sizes[-(move == 'most')]}" if sizes else "fold"
            game.apply(view.seat, move or HARD.act(view))
        won.append(game.stacks[seat] - 100)
    assert np.mean(won) < 2  # it was 9, and the noise is about 1


def test_the_coach_goes_by_the_solution_and_calls_none_of_its_choices_a_mistake():
    def advice(hand, *actions, own=None):
        game = prial.new_game("brag", players=2, packs=[dealt(hand, "2c 7d 9h")])
        return prial.advise(play(game, *actions).view(0), own=own)

    line = "bet 1", "look", "bet 2"
    kings = advice("Ks Kd 4h", *line, "look", own="fold")
    assert (str(kings.choices[0].action), kings.own.worth) == ("bet 2", 0)
    assert 3 < kings.own.cost < 6  # about the kitty, which is 5
    assert "A typical hand: high card (A-" in kings.reads[0][1]
    mix = dict(advice("Ks Kd 4h", *line).solution)
    assert 0.05 < mix[Action("bet", 1)] < 0.5
    assert all(advice("Ks Kd 4h", *line, own=it).own.cost == 0 for it in mix)
    assert 3 < advice("Ks Kd 4h", "bet 1", "look", "bet 5", "look").choices[0].worth < 10
