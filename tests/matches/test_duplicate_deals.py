"""How deals are played, and the figures that come of them."""

import statistics
from random import Random

import pytest
from helpers import play

import prial
from prial._bots.styles import STYLES
from prial._matches.intervals import critical_t
from prial._matches.plan import make_plan


def spy(log):
    """A factory whose bots are always in, and note their seed, seat and first hand."""

    class Spy:
        def __init__(self, seed):
            self.seed = seed

        def act(self, view):
            if view.deal == 1:
                log.append((view.seat, self.seed, view.hand))
            return "in"

    return Spy


def test_each_bot_holds_each_hand_with_that_seats_seed():
    logs = [], [], []
    result = prial.match("guts", [*map(spy, logs)], deals=4, seed=1, max_deals=1)
    assert result.bots == ("Spy", "Spy #2", "Spy #3")
    assert sorted(logs[0]) == sorted(logs[1]) == sorted(logs[2])
    assert len({seed for _, seed, _ in logs[0]}) == result.games == 12
    assert {*result.means.values(), *result.margins.values()} == {0}


@pytest.mark.parametrize(
    ("bots", "rotations"),
    [("easy easy easy", 1), ("easy caller easy caller", 2), ("easy caller caller caller", 4)],
)
def test_identical_rotations_are_played_once(bots, rotations):
    assert prial.match("guts", bots.split(), deals=2, max_deals=2).games == 2 * rotations


def test_the_figures_agree_with_games_played_directly():
    bots, deals = ["tight", "caller", "caller"], 5
    plan, figures = make_plan("draw-poker", bots, deals, 7, 30, {}), []
    for deal in range(deals):
        won = 0
        for mine in range(3):
            game = prial.new_game("draw-poker", players=3, chips=30, seed=plan.deal_seed(deal))
            seated = [
                STYLES["tight" if seat == mine else "caller"](Random(plan.bot_seed(deal, seat)))
                for seat in range(3)
            ]
            while not game.is_over:
                play(game, seated[game.to_act[0]].act(game.view(game.to_act[0])))
            won += game.stacks[mine] - 30
        figures.append(won / 3)
    result = prial.match("draw-poker", bots, deals=deals, seed=7, chips=30)
    assert result.by_deal["tight"] == tuple(figures)
    assert result.means["tight"] == pytest.approx(statistics.mean(figures))
    assert result.means["caller"] == pytest.approx(-statistics.mean(figures) / 2)
    assert result.margins["tight"] == pytest.approx(2.776445 * statistics.stdev(figures) / 5**0.5)
    assert result.margins["tight"] > 0


def test_students_t_agrees_with_the_tables():
    table = {1: 12.7062, 2: 4.3027, 3: 3.1824, 10: 2.2281, 29: 2.0452, 200: 1.9719, 1000: 1.9623}
    assert {freedom: round(critical_t(freedom), 4) for freedom in table} == table


def test_an_endless_game_is_an_error(monkeypatch):
    monkeypatch.setattr("prial._matches.playing.MOST_DECISIONS", 300)
    with pytest.raises(prial.MatchError, match="not ended after 300 decisions") as caught:
        prial.match("brag", ["blind", "blind"], deals=2, chips=10**9)
    assert prial.loads(caught.value.history).pot == 2 + 300
