"""Four-card Brag, which has no worked games: its discard breaks a tie."""

from random import Random

import pytest
from helpers import cards_in, dealt, play

import prial
from prial._narration.narrator import Narrator


def seen(eldest, dealer, *actions, **settings):
    """Each holds a queen-high run, and one more card. The dealer pays to see."""
    pack = dealt(f"Qs Jh Tc {eldest}", f"Qh Jc Td {dealer}")
    game = prial.new_game("four-card-brag", players=2, chips=10, packs=[pack], **settings)
    return play(game, *actions or (f"discard {eldest}", f"discard {dealer}", "bet 1", "see"))


@pytest.mark.parametrize(
    ("eldest", "dealer", "stacks"),
    [("2d", "3s", (8, 12)), ("Ad", "Ks", (13, 7)), ("5d", "5s", (13, 7)), ("Jk", "2s", (8, 12))],
)
def test_the_higher_discard_wins_a_tie_and_the_seer_loses_a_second(eldest, dealer, stacks):
    game = seen(eldest, dealer, wild="joker")
    assert game.stacks == stacks
    for seat in 0, 1, None:
        assert {eldest, dealer} <= cards_in(view := game.view(seat))
        assert view.sample_game(Random(1)).view(seat) == view


def test_the_discards_are_named():
    view = seen("Jk", "2s", wild="joker").view(None)
    lines = [line for _, line in Narrator(view).news(view)]
    assert ["p2 has the higher discard: the two beats the joker."] in lines


def test_discards_stay_hidden_unless_hands_tie():
    game = seen("2d", "3s", "discard 2d", "discard Td", "bet 1", "see")
    assert game.stacks == (13, 7)
    assert not {"2d", "Td"} & cards_in(game.view(None))


def test_a_blind_player_has_no_discard_and_so_loses_a_tie_by_seeing():
    game = seen("2d", "3s", "look", "discard 2d", "bet 1", "see", blind=True)
    assert game.stacks == (13, 7)
    assert "2d" not in cards_in(game.view(1))


def test_a_coverer_can_win_by_the_discard():
    pack = dealt("Qs Jh Tc 2d", "Qh Jc Td 3s")
    game = prial.new_game("four-card-brag", players=2, chips=[10, 2], packs=[pack])
    assert play(game, "discard 2d", "discard 3s", "bet 3", "cover").stacks == (6, 6)


def test_the_pack_is_gathered_as_if_no_discard_had_been_shown():
    following = prial.dumps(seen("2d", "3s").next_game())
    assert "2d3sQsJhTcQhJcTd" in following.replace(" ", "")


def test_threes_are_the_top_prial():
    assert prial.rank("3s3h3d", "four-card-brag") > prial.rank("AsAhAd", "four-card-brag")
