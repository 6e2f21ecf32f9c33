"""What the trial games are there to show, and that the conformance checks can fail."""

from random import Random

import pytest
from felt_checks import check_the_felt
from helpers import cards_in, dealt, play
from referee_checks import check_secrecy
from trials import TRIALS, registered

import prial
from prial._bots.safe import safe_action
from prial._engine.choices import Plain
from prial._engine.events import EVERYONE
from prial._engine.legal import LegalActions
from prial._engine.rules import register
from prial._engine.step import Step, Verb
from prial._engine.table import Table
from prial._engine.view import knowledge_of
from prial._steps.betting import Bet
from prial._steps.dealing import Shared
from prial._steps.showdown import Showdown
from prial._web.scene.presenter import Presenter

LEVELS = "easy", "medium", "hard"


def holdem(*actions, mine="9h 8h"):
    pack = dealt(mine, "As Ad", stock="7h 6h 5h Kc 2d")
    return play(prial.new_game("trial-shared-cards", players=2, packs=[pack]), *actions)


@pytest.mark.parametrize("level", LEVELS)
def test_shared_cards_count_in_a_bots_hand(level):
    to_the_end = ["check"] * 5 + ["bet 10"]
    assert prial.bot(level, 1).act(holdem(*to_the_end).view(0)).verb == "raise"
    assert prial.bot(level, 1).act(holdem(*to_the_end, mine="Jc 3s").view(0)).verb == "fold"


def test_cards_to_come_count_in_the_coachs_odds():
    reasons = [
        prial.advise(holdem("check", "check", mine=mine).view(0)).choices[0].reason
        for mine in ("Qh Jc", "Qd Jc")
    ]
    drawing, plain = (int(reason.split("%")[0].split()[-1]) for reason in reasons)
    assert drawing > plain + 15


def test_a_view_says_what_is_to_come_and_which_cards_make_a_hand():
    known = knowledge_of(holdem("check", "check").view(0))
    assert [*map(type, known.position.to_come)] == [Shared, Bet, Showdown]
    assert known.to_be_dealt == (0, 2)
    assert [*map(str, known.cards_of(0))] == ["9h", "8h", "7h", "6h", "5h"]


def test_passed_cards_are_seen_by_the_two_who_pass_them():
    pack = dealt("AsAhAd 2c3c", "KsKhKd 4c5c", "QsQhQd 6c7c")
    game = prial.new_game("trial-passing", players=3, packs=[pack])
    play(game, "give 2c3c", "give 4c5c", "give 6c7c")
    assert cards_in(game.view(None)) == set()
    assert cards_in(game.view(1)) == {"Ks", "Kh", "Kd", "4c", "5c", "2c", "3c"}
    assert [str(it) for it in game.view(0).players[1].cards if it is not None] == ["3c", "2c"]


def test_in_lowball_a_pair_is_broken():
    pack = dealt("7c 5d 4h 2s 7d", "KsKhKd QcQd")
    game = play(prial.new_game("trial-lowball", players=2, packs=[pack]), "check", "check")
    for level in LEVELS:
        assert str(prial.bot(level, 1).act(game.view(0))) in ("discard 7c", "discard 7d")


@pytest.mark.extra
def test_two_rounds_are_solved_as_openspiel_measures_them():
    from open_spiel.python.algorithms.expected_game_score import policy_value
    from open_spiel.python.algorithms.exploitability import exploitability
    from open_spiel.python.policy import Policy
    from research_helpers import load

    from prial.research import openspiel

    openspiel._register(TRIALS["trial-two-rounds"])
    options = {"ranks": 3, "suits": 1, "limit": 1, "max_raises": 1}
    strategy, game = prial.solve("trial-two-rounds", **options), load("trial-two-rounds", **options)

    class Ours(Policy):
        def action_probabilities(self, state, player_id=None):
            mix = strategy.probabilities(state.view(state.current_player()))
            return {state.ids_for(action)[0]: chance for action, chance in mix.items()}

    policy = Ours(game, [0, 1])
    assert exploitability(game, policy) <= 0.001
    assert policy_value(game.new_initial_state(), [policy] * 2)[0] == pytest.approx(strategy.value)


def test_an_old_history_replays_under_its_own_revision():
    history = (
        'format = 1\ngame = "trial-revised"\nrules = 1\nstarting_stacks = [9, 9]\npacks = ["2c"]\n'
        'actions = ["p1 bet 1", "p2 fold"]'
    )
    old = prial.loads(history)
    view = prial.View.from_dict(old.view(0).to_dict())
    assert (view.revision, len(view.hand), old.stacks) == (1, 5, (10, 8))
    assert view.sample_game(Random(1)).view(0) == view
    assert "rules = 1" in prial.dumps(old)
    following = old.next_game().view(0)
    assert (following.revision, len(following.hand)) == (2, 6)
    with pytest.raises(prial.PrialError, match="Cannot bet 1"):
        prial.loads(history.replace("rules = 1", "rules = 2"))


@pytest.mark.parametrize("taken", [{"id": "guts"}, {"aliases": ("Stop the Bus",)}])
def test_a_name_cannot_be_registered_twice(taken):
    game = type("Again", (TRIALS["trial-stud"],), {"id": "again", "name": "Again"} | taken)
    with pytest.raises(ValueError, match="is registered already"):
        register(game)
    assert "again" not in prial.GAMES


class Toss(Step):
    verbs = {"show": Verb("pay to show"), "pass": Verb("do nothing")}  # noqa: RUF012

    async def play(self, table):
        await table.ask(0, LegalActions("declare", [Plain("show", 1), Plain("pass")]))


def test_a_door_refuses_a_step_that_it_does_not_know():
    parent = TRIALS["trial-in-or-out"]
    steps = *parent.steps[:2], Toss(), Showdown()
    with registered(type("Odd", (parent,), {"id": "odd", "name": "Odd One", "steps": steps})):
        view = prial.new_game("odd", players=2).view(0)
        for door in prial.advise, *[prial.bot(level).act for level in LEVELS]:
            with pytest.raises(prial.PrialError, match="cannot handle Odd One: its step Toss"):
                door(view)
        assert str(safe_action(view)) == "pass"


def test_a_card_that_leaks_is_noticed(monkeypatch):
    take = Table.take
    monkeypatch.setattr(Table, "take", lambda *arguments: take(*arguments[:4], EVERYONE))
    with pytest.raises(AssertionError):
        check_secrecy("trial-passing", Random(1))


@pytest.mark.parametrize("game_id", ["three-card-brag", "trial-stud"])
def test_a_change_that_is_not_recorded_is_noticed(monkeypatch, game_id):
    monkeypatch.setattr(
        Table, "become", lambda it, seat, status: it.status.__setitem__(seat, status)
    )
    with pytest.raises(AssertionError):
        check_the_felt(game_id, Random(1))


def test_a_declaration_is_told_apart_from_the_checks_before_it():
    game = prial.new_game("trial-bet-then-declare", players=2, seed=1)
    presenter = Presenter(play(game, "check", "check", "in", "out"))
    presenter.advance()
    assert presenter.present(0)["scene"]["caption"][0] == ["You are in alone."]
