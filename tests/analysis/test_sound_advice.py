"""Advice that agrees with itself. `PRIAL_FUZZ=20` tries twenty times as many spots."""

import json
from itertools import islice
from random import Random

import pytest
from helpers import FUZZ, dealt, one_of_each_kind, play

import prial
from prial._analysis.holdings import contests
from prial._analysis.spot import A_BLUFF
from prial._analysis.values import name_of_value, value
from prial._coach.advice import suggestion, verdict_on
from prial._coach.questions import question_at
from prial._coach.tapping import view_at
from prial._engine.events import known
from prial._engine.view import knowledge_of
from prial._steps.declaring import Daring
from prial._steps.discarding import Discard, Give
from prial._steps.drawing import Draw
from prial._steps.high_low import HighOrLow
from prial._steps.matching import MatchShowdown
from prial._steps.showdown import Showdown

GAMES = one_of_each_kind()
GIVING_UP = {"fold", "out"}


def is_made(view):
    """Whether the player's hand is seen, and can no longer change."""
    knows = knowledge_of(view)
    if not view.hand or None in view.players[view.seat].cards:
        return False
    if isinstance(knows.step, Daring) and not knows.rules.step_of(MatchShowdown):
        return True
    later = knows.position.to_come
    return not any(it.dealt or it.shared or it.cut or isinstance(it, Draw | Give) for it in later)


def spots(game_id, rng):
    """Decisions at which a made hand could be given up."""
    for _ in range(20 * FUZZ):
        players = rng.choice(prial.GAMES[game_id].players[:3])
        game, found = prial.new_game(game_id, players=players, seed=rng.getrandbits(32)), []
        easy = prial.bot("easy", rng.getrandbits(32))
        while not game.is_over and (view := game.view(game.to_act[0])).deal == 1:
            found += [view] * (bool(GIVING_UP & {*view.legal_actions.verbs}) and is_made(view))
            action = game.random_action(view.seat, rng)
            is_sensible = action.verb == "fold" or (action.amount and rng.random() < 0.7)
            game.apply(view.seat, easy.act(view) if is_sensible else action)
        yield from rng.sample(found, min(1, len(found)))


def with_other_cards(view, rng):
    """The same spot, with other cards in place of those that only the player has seen."""
    knows, question = knowledge_of(view), question_at(view)
    shown = {it for event in knows.this_deal if event.seen_by != (view.seat,) for it in event.cards}
    private = [str(card) for card in view.hand if card not in shown]
    spare = [str(it) for it in knows.unseen if str(it) not in " ".join(question.taps)]
    swaps = dict(zip(private, rng.sample(spare, len(private)), strict=True))
    taps = [
        f"me {swaps.get(it[3:], it[3:])}" if it.startswith("me ") else it for it in question.taps
    ]
    return view_at(question._replace(taps=taps))


def scores(view, cards=None):
    knows = knowledge_of(view)
    cards = cards or known(knows.cards_of(view.seat))
    return [knows.ranking(contest).score(cards) for contest in contests(knows.rules)]


def advised(view):
    """The best choice, and all that are as good."""
    verdict = verdict_on(view, None, 0, 2)
    return verdict.worths[0], {
        it.action.verb for it in verdict.worths if suggestion(verdict, it.action).tied
    }


@pytest.mark.parametrize("game_id", GAMES)
def test_a_better_hand_is_not_given_up_where_a_worse_plays_on_for_value(game_id):
    rng = Random(game_id)
    for view in islice(spots(game_id, rng), FUZZ):
        hands = [
            (scores(it), *advised(it), it) for it in (with_other_cards(view, rng) for _ in range(4))
        ]
        for better, first, _, shown in hands:
            for worse, played, as_good, other in hands:
                is_better = better != worse and all(map(lambda a, b: a >= b, better, worse))
                is_for_value = not (GIVING_UP & as_good or played.reason.startswith(A_BLUFF))
                if is_better and is_for_value:
                    assert first.action.verb not in GIVING_UP, (question_at(shown), other.hand)


def cannot_win(view):
    """Against one rival, whose hand is better whatever its one hidden card or its last ones are."""
    knows = knowledge_of(view)
    (rival,) = [it for at, it in enumerate(view.players) if at != view.seat]
    rng, hidden = Random(0), rival.cards.count(None)
    hands = (
        [*known(rival.cards), *knows.shared, *rng.sample(knows.unseen, hidden)] for _ in range(300)
    )
    own = scores(view)
    return all(all(map(lambda a, b: a > b, scores(view, hand), own)) for hand in hands)


@pytest.mark.parametrize("game_id", GAMES)
def test_a_hand_that_cannot_win_does_not_pay_for_a_showdown(game_id):
    rng = Random(game_id)
    two = (it for it in spots(game_id, rng) if len(it.players) == 2)
    for view in islice((it for it in two if is_a_showdown_for_sale(it)), FUZZ):
        others = (with_other_cards(view, rng) for _ in range(150))
        if cannot_win(worst := min(others, key=scores)):
            assert prial.advise(worst).choices[0].action.verb not in ("call", "see", "show")


def is_a_showdown_for_sale(view):
    later = knowledge_of(view).position.to_come
    is_last = all(
        isinstance(it, Showdown | Discard) and not isinstance(it, HighOrLow) for it in later
    )
    return is_last and {"call", "see", "show"} & {*view.legal_actions.verbs}


@pytest.mark.parametrize(
    ("game_id", "pack", "before"),
    [
        ("brag", dealt("As Ah 9d", "5c 3d 2h"), ["look", "bet 1", "look"]),
        ("teen-patti", dealt("As Ah 9d", "5c 3d 2h"), ["look", "bet 2", "look"]),
        ("five-card-stud", dealt("2c As Ah 9d 4s", "3c Kd Qh 8s 6d"), [*["check"] * 6, "bet 1"]),
    ],
)
def test_the_worst_hand_is_not_advised_to_see(game_id, pack, before):
    view = play(prial.new_game(game_id, players=2, packs=[pack]), *before).view(1)
    assert not any(
        it.tied and it.action.verb in ("call", "see", "show") for it in prial.advise(view).choices
    )


def advice(prial_command, line):
    return json.loads(prial_command("advise", *line.split(), "--json").out)


@pytest.mark.parametrize("cards", ["9s 8d", "Ts 2d", "Ts 9d", "Js 3d", "Qs 2d", "As Ad"])
@pytest.mark.parametrize("players", [2, 4])
def test_guts_has_one_verdict(prial_command, cards, players):
    found = advice(prial_command, f"{cards} -g guts -p {players}")
    first, second = found["choices"]
    assert first["action"] == max(found["solution"], key=found["solution"].get)
    assert first["worth"] > second["worth"] or second["tied"]


def test_where_the_coach_reads_the_table_it_gives_no_second_verdict():
    packs = [dealt("2c5d", "2h3s")] * 3
    game = play(prial.new_game("guts", players=2, packs=packs), *["in"] * 4)
    assert prial.advise(game.view(0)).solution == ()


@pytest.mark.slow
def test_indian_poker_is_weighed_against_its_solution():
    """Before anyone acts, the best choice wins a little more than the abridged solution does."""
    ranks, worths = "23456789TJQKA", []
    for seen in ranks:
        game = prial.new_game("indian-poker", players=2, packs=[f"2c {seen}s"])
        worths.append(prial.advise(game.view(0)).choices[0].worth - 1)
    value = prial._solver.book.solution_at(game.view(0)).value
    assert sum(worths) / len(worths) == pytest.approx(value + 0.01, abs=0.01)


def test_earlier_declarations_are_ordinary_and_a_bluff_is_called_one(prial_command):
    found = advice(prial_command, "Ts 9d 8c 5h 4s 3d 2c -g three-five-seven")
    out, going_in = found["choices"]
    assert (out["action"], going_in["reason"].startswith(A_BLUFF)) == ("out", True)
    assert "taken as ordinary play" in found["assumption"]


@pytest.mark.parametrize("cards", ["As Kd 9h 7c 5s 4d 2h", "Ks Kd Qh Tc 8s 7d 5h 3c 2s"])
def test_a_hand_that_cannot_sweep_stops_others_as_hard_does(cards):
    size = len(cards.split())
    pack = " ".join(
        f"{it} {other}" for it, other in zip(cards.split(), unused(cards), strict=False)
    )
    view = prial.new_game(f"{size} card brag", players=2, packs=[pack], fours=False).view(0)
    found = prial.advise(view, own=prial.bot("hard", 1).act(view))
    assert (found.unit, found.own.tied) == ("pot share", True)
    assert "stop another's sweep" in found.assumption


def unused(cards):
    return [rank + suit for suit in "cdhs" for rank in "23456789TJQKA" if rank + suit not in cards]


@pytest.mark.parametrize("game_id", one_of_each_kind())
def test_a_rivals_hand_is_named_from_its_value(game_id):
    rng = Random(game_id)
    for view in islice(spots(game_id, rng), 2):
        ranking, cards = knowledge_of(view).ranking(), known(knowledge_of(view).cards_of(view.seat))
        assert name_of_value(ranking, value(ranking, cards)) == ranking.name_of(cards)


def test_the_solutions_choice_comes_first_with_nothing_in_the_kitty():
    stakes = {"ante": 0, "min_bet": 4, "limit": 4, "blind": False}
    pack = dealt("Qs Ts 7h", "2c 3d 5h", "2d 3h 5c")
    found = prial.advise(prial.new_game("brag", players=3, chips=9, packs=[pack], **stakes).view(0))
    assert found.choices[0].action == found.solution[0][0]
