"""The bots in recipes with poker's betting, in-or-out, passing, rolling and declaring."""

from random import Random

import pytest
from helpers import dealt, play

import prial
from prial._analysis.holdings import contests
from prial._bots.styles import Maniac
from prial._engine.events import known
from prial._engine.view import knowledge_of

HARD = prial.bot("hard", 1)


def recipe(steps, wild="none", **fields):
    said = {"format": 1, "name": "Trial", "steps": steps.split(", ")}
    return prial.define(said | fields | {"options": {"wild": wild}})


def choice(game):
    return str(HARD.act(game.view(game.to_act[0])))


def cannot_lose(view):
    """By the rankings themselves: it wins or ties for the pot or a half, whatever is hidden."""
    knows = knowledge_of(view)
    rivals = [it for at, it in enumerate(view.players) if at != view.seat]
    hands = [
        [*known(rival.cards), hidden, *knows.shared]
        for rival in rivals
        if rival.status == "playing"
        for hidden in knows.unseen
    ]
    for ranking in map(knows.ranking, contests(knows.rules)):
        own = ranking.score(knows.cards_of(view.seat))
        if own != ranking.nothing and all(ranking.score(hand) <= own for hand in hands):
            return True
    return False


# One card is hidden in each hand, so that every hand that a rival may hold can be tried.
ONE_HIDDEN = {
    "shared": recipe("down 1, shared 5, bet"),
    "face-up": recipe("down 1, up 4, bet"),
    "low": recipe("down 1, up 4, bet", wins="low", low="deuce-seven"),
    "high-low": recipe("down 1, shared 5, bet", wins="high-low", low="eight-or-better"),
    "declared": recipe("down 1, up 4, bet, declare", wins="high-low"),
    "spade": recipe("down 1, up 4, bet", wins="high-spade"),
    "wilds": recipe("down 1, up 4, bet", "Q,after-queen"),
    "in-or-out": recipe("down 1, up 4, in-or-out", "2"),
}


@pytest.mark.parametrize("kind", ONE_HIDDEN)
def test_a_hand_that_cannot_lose_is_never_given_up(kind):
    """Everyone bets all that they may, which makes even a share of the pot dear."""
    maniac, met = Maniac(Random(0)), 0
    for seed in range(200):
        game = prial.new_game(ONE_HIDDEN[kind], players=2 + seed % 2, seed=seed)
        while not game.is_over and (view := game.view(game.to_act[0])).deal == 1:
            if {"fold", "out"} & {*view.legal_actions.verbs} and cannot_lose(view):
                assert HARD.act(view).verb not in ("fold", "out")
                met += 1
            game.apply(view.seat, maniac.act(view))
        if met >= 15:
            break
    assert met >= 15


def test_the_best_low_is_kept_though_it_may_be_quartered():
    pack = dealt("As 2d Kc Qh", "Ah 2c 7s 7d", stock="3c 4d 8h Js Tc")
    game = prial.new_game("omaha-high-low", players=2, packs=[pack], limit=0)
    assert choice(play(game, *["check"] * 7, "bet 99")) == "call"


def test_it_goes_by_the_cards_that_a_rival_shows():
    def facing(theirs):
        pack = dealt(f"2c {theirs}", "Ks Kd 9h 5c 3d")
        game = prial.new_game(ONE_HIDDEN["face-up"], players=2, packs=[pack])
        if game.to_act[0] == 1:
            play(game, "check")
        return choice(play(game, "bet 4"))

    assert facing("As Ah 7d 4s") == "fold"
    assert facing("Qs Jh 7d 4s").startswith("raise")


def test_it_reads_a_flush_from_the_cards_that_were_passed_and_kept():
    """The nine of clubs goes, comes back and goes again, and so may yet be thrown away."""
    pack = dealt("5s 4s 9c 3c Ts 7s Kd", "5d 8d 6h Qd 6d Kh Ac")
    game = prial.new_game("anaconda", players=2, packs=[pack])
    play(game, "give KdTs9c", "give KhQd6h", "give KhQd", "give Ts9c", "give 9c", "give Kh")
    play(game, "discard KhTs", "discard Ac9c")
    for mine, theirs in ("7s", "Kd"), ("5s", "Qd"), ("3c", "8d"), ("4s", "6d"):
        play(game, f"roll {mine}", f"roll {theirs}", "check", "check")
    assert choice(game) == "low"  # its straight would lose the high half, and so the whole pot
