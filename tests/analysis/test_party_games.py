"""The coach at In-Between and Chase the Ace, and at Crash's ways of scoring."""

import pytest
from helpers import dealt, play

import prial
from prial._analysis.race import survival_chance

CARDS = [rank + suit for rank in "23456789TJQKA" for suit in "cdhs"]


def advice(game, own=None):
    return prial.advise(game.view(game.to_act[0]), own=own)


def best(game):
    return str(advice(game).choices[0].action)


def in_between(pack, *actions):
    return play(prial.new_game("in-between", players=4, packs=[pack]), *actions)


@pytest.mark.parametrize(
    ("pack", "actions"),
    [("Kc 3d", ()), ("7c 7d 8c 8d Qh 4s", ()), ("As Td", ("low",)), ("As 5d", ("high",))],
)
def test_a_bet_is_worth_its_mean_over_every_third_card(pack, actions):
    seat, won = in_between(pack, *actions).to_act[0], []
    for third in (card for card in CARDS if card not in pack):
        won.append(in_between(f"{pack} {third}", *actions, "bet 3").stacks[seat] - 99)
    worth = advice(in_between(pack, *actions), "bet 3").own.worth
    assert worth == pytest.approx(sum(won) / len(won))


def test_the_cards_of_earlier_turns_are_counted():
    assert best(in_between("Qc Qd 4c 4d Qh 4s")) == "bet 4"
    assert best(in_between("7c 7d 8c 8d Qh 4s")) == "pass"


@pytest.mark.parametrize("call", ["high", "low"])
def test_a_call_is_worth_the_best_play_after_every_second_card(call):
    pack = "Kc Kd As"
    games = [in_between(f"{pack} {second}", call) for second in CARDS if second not in pack]
    worths = [
        advice(game).choices[0].worth
        for game in games
        if game.to_act == (1,) and game.view(1).deal == 1
    ]
    assert advice(in_between(pack), call).own.worth == pytest.approx(sum(worths) / len(games))


def chase(*hands, actions=(), **options):
    game = prial.new_game("chase-the-ace", players=len(hands), packs=[dealt(*hands)], **options)
    return play(game, *actions)


def lowest(game):
    return int(advice(game, "stand").own.reason.split("%")[0].split()[-1].split(".")[0])


def test_a_card_that_was_given_up_is_remembered():
    assert best(chase("3c", "2d", actions=["change"])) == "stand"
    assert best(chase("Tc", "Jd", actions=["change"])) == "change"
    assert lowest(chase("3c", "2d", "9s", actions=["change"])) == 0


def test_a_certain_tie_is_better_than_a_likely_loss():
    assert best(chase("Qc", "Qd", actions=["change"])) == "stand"


def test_those_who_stand_are_taken_to_be_strong():
    hands = "9c", "9d", "Ks", "6h"
    stood = lowest(chase(*hands, actions=["stand"] * 3))
    stopped = lowest(chase(*hands, actions=["stand", "change", "stand"]))
    assert stood > 80 > 40 > stopped


def test_survival_goes_by_lives():
    assert survival_chance([2, 1], 0) == pytest.approx(3 / 4, abs=1e-3)
    assert survival_chance([3, 3, 0, 3], 1) == pytest.approx(1 / 3, abs=1e-3)
    assert [survival_chance([0, 2], seat) for seat in (0, 1)] == [0, 1]


def six_cards(**options):
    pack = dealt("As Ks Qs Qd Jh 9c", "2c 4d 6h 8s Tc 3d")
    return prial.new_game("six-card-brag", players=2, packs=[pack], **options)


def test_a_bonus_is_worth_the_chance_of_a_crash():
    for bonus in 0, 3:
        own = advice(six_cards(bonus=bonus, target=50), "set AsKsQs QdJh9c").own
        first, second = own.chances
        assert own.worth == pytest.approx(first + second + bonus * first * second)


def test_a_first_hand_wins_the_game_only_if_the_deal_need_not_be_finished():
    own = "set AsKsQs QdJh9c"
    at_once, played_out = (six_cards(target=1, finish_deal=it) for it in (False, True))
    quick, slow = advice(at_once, own).own, advice(played_out, own).own
    assert quick.worth == pytest.approx(quick.chances[0], abs=0.01)
    assert slow.worth == pytest.approx(sum(slow.chances) / 2, abs=0.03)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["-g", "in-between", "--showing", "Qc Qd 4c 4d Qh 4s"], "best +0.70 bet 4"),
        (["-g", "in-between", "--showing", "As Td", "--actions", "high"], "best +0.00 pass"),
        (["-g", "in-between"], "Name each, in the order seen, with --showing."),
        (["-g", "in-between", "Kc", "3d"], "bet 4"),
        (["-g", "chase-the-ace", "2d", "--showing", "3c", "--actions", "change"], "card 0% of"),
    ],
)
def test_a_hand_from_a_real_table(prial_command, arguments, words):
    result = prial_command("advise", *arguments)
    assert words in " ".join((result.out + result.err).split())
