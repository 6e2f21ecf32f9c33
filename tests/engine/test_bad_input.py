"""Bad input gets one clear error, and changes nothing."""

import re

import pytest
from helpers import dealt, play
from hypothesis import given
from hypothesis import strategies as st

import prial


def refused(message, error=prial.PrialError):
    return pytest.raises(error, match=re.escape(message))


@pytest.mark.parametrize(
    ("game", "settings", "message"),
    [
        ("gutz", {}, "Unknown game: 'gutz'. Did you mean guts?"),
        ("three card brgg", {}, "Did you mean three-card-brag?"),
        ("whist", {}, "'prial games' lists them all"),
        (["guts"], {}, "A game is named by text"),
        ("crash", {"players": 5}, "Crash is for 2 to 4 players, not 5."),
        ("crash", {"players": "4"}, "players must be a whole number, not '4'"),
        ("crash", {"players": True}, "must be a whole number, not True"),
        ("crash", {"players": [4]}, "must be a whole number, not [4]"),
        ("guts", {"gost": True}, "Unknown option of guts: 'gost'. Did you mean ghost?"),
        ("guts", {"self": 1}, "Unknown option of guts: 'self'"),
        ("guts", {"ghost": 1}, "ghost must be true or false, not 1."),
        ("guts", {"ante": 1.0}, "ante must be a whole number, not 1.0."),
        ("guts", {"ante": True}, "ante must be a whole number, not True."),
        ("guts", {"ante": []}, "ante must be a whole number, not []."),
        ("guts", {"ante": 0}, "ante must be from 1 to 1,000,000, not 0."),
        ("guts", {"cap": 1_000_001}, "cap must be from 1 to 1,000,000"),
        ("guts", {"cap": 10**5000}, "not a huge int"),
        ("guts", {"hand_size": 4}, "hand_size must be 2 or 3, not 4."),
        ("guts", {"all_out": "weeny"}, "Did you mean weenie?"),
        ("brag", {"top_prial": None}, "top_prial must be 2, 3"),
        ("brag", {"limit": 2, "min_bet": 3}, "at least the smallest bet, which is 3, not 2."),
        ("put-and-take", {"ante": 1}, "Unknown option of put-and-take: 'ante'"),
        (
            "teen-patti",
            {"wild": "cut"},
            "wild cannot be cut, since it is only for recipes",
        ),
        ("bastard", {"forfeit": True, "lives": 1}, "both for a forfeit and for lives"),
        ("indian-poker", {"ranks": 3, "suits": 1}, "has 3 cards, and 3 players need at least 4"),
        ("bragg", {"chips": [9, 2, 9]}, "Each player needs 3 chips to start, and p2 has 2."),
        ("brag", {"chips": 0, "ante": 0}, "needs 1 chip to start"),
        ("brag", {"chips": 10**9 + 1}, "No stack may start above 1,000,000,000"),
        ("brag", {"chips": [5, 5]}, "one entry for each of 3 players, not 2"),
        ("brag", {"chips": "100"}, "must be a whole number, not '100'"),
        ("brag", {"dealer": -1}, "The dealer's seat must be from 0 to 2, not -1."),
        ("brag", {"seed": 1.5}, "The seed must be a whole number"),
        ("brag", {"names": "abc"}, "names must be a list"),
        ("brag", {"names": ["a", "b", "a"]}, "Two players are called 'a'."),
        ("brag", {"names": ["a", "b", "\x1b[2J"]}, "'\\x1b[2J' holds a control character"),
        ("brag", {"names": ["a", "b", " "]}, "A name must have 1 to 64 characters"),
        ("brag", {"packs": "As Kd"}, "packs must be a list"),
        ("brag", {"packs": ["As", "Kd kd"]}, "Pack 2: The card Kd is given twice."),
        ("brag", {"packs": ["As 1x"]}, "Pack 1: Unknown card: '1x'."),
        ("brag", {"packs": ["Jk"]}, "The card Jk is not in this game's pack."),
        ("indian-poker", {"packs": ["2c"], "ranks": 5}, "The card 2c is not in this game's pack."),
    ],
)
def test_a_game_that_cannot_start(game, settings, message):
    with refused(message):
        prial.new_game(game, **{"players": 3} | settings)


@pytest.mark.parametrize(
    ("cards", "game", "message"),
    [
        ("AsAsKd", "brag", "The card As is given twice."),
        ("As Kd 11h", "brag", "Unknown card: '11h'."),
        ("AsKd", "brag", "ranks hands of 3 to 13 cards, not 2 cards"),
        ("AsKdQhJc", "3-5-7", "ranks hands of 3, 5 or 7 cards"),
        ("AsKdJk", "brag", "The option wild=joker adds it."),
        ([1, 2, 53], "brag", "A card must be from 0 to 52, not 53."),
        (7, "brag", "Cards are written like"),
        ("AsKdQh", "put-and-take", "Put and Take has no ranking of hands."),
    ],
)
def test_a_hand_that_cannot_be_ranked(cards, game, message):
    with refused(message):
        prial.rank(cards, game)


@pytest.mark.parametrize(
    ("seat", "action", "message"),
    [
        (0, "bet 6", "Cannot bet 6: the most is 5. Allowed: look, fold or bet 1-5."),
        (0, "bet", "a bet needs a number of chips"),
        (0, "bet -1", "A bet is a whole number of chips, not '-1'."),
        (0, "bet 1.5", "A bet is a whole number of chips"),
        (0, "fold 2", "nothing follows 'fold'"),
        (0, "see", "Cannot see: nobody has bet yet."),
        (0, "show", "Cannot show: that is not a choice now."),
        (0, "cover", "only for a player who cannot pay the price"),
        (0, "flod", "Did you mean fold?"),
        (0, "", "is not an action"),
        (0, None, "An action is text such as 'bet 2', not None."),
        (0, "bet " + "9" * 5000, "too long to be an action"),
        (1, "fold", "Bob is out of turn. Only Ann may act now."),
        (2, "fold", "A seat must be from 0 to 1, not 2."),
        (False, "fold", "A seat must be a whole number, not False."),
        (None, "fold", "A seat must be a whole number, not None."),
    ],
)
def test_an_illegal_action(seat, action, message):
    game = prial.new_game("three-card-brag", players=2, names=["Ann", "Bob"], seed=1)
    before = prial.dumps(game), game.view(0)
    with refused(message, prial.IllegalAction):
        game.apply(seat, action)
    assert (prial.dumps(game), game.view(0)) == before


def test_a_refusal_says_the_same_wherever_an_unseen_card_is():
    messages = set()
    for pack in dealt("AsKsQsJsTs", "2c3c4c5c6c"), dealt("AsKsQsJsTs", "2d3c4c5c6c"):
        with pytest.raises(prial.IllegalAction) as error:
            prial.new_game("five-card-brag", players=2, packs=[pack]).apply(0, "discard As2c")
        messages.add(str(error.value))
    assert len(messages) == 1


def test_a_supplied_pack_that_does_not_fit_a_reshuffle_changes_nothing():
    game = prial.new_game("knock-poker", players=8, packs=["", "2c"], max_rounds=5)
    for _ in range(11):
        seat = play(game, "draw").to_act[0]
        game.apply(seat, f"discard {game.view(seat).hand[-1]}")
    seat = game.to_act[0]
    before = prial.dumps(game), game.view(seat)
    with refused("Pack 2 holds 2c, but only"):
        game.apply(seat, "draw")
    assert (prial.dumps(game), game.view(seat)) == before
    assert len(play(game, "take").view(seat).hand) == 6


def test_other_calls_at_the_wrong_time_or_with_the_wrong_thing():
    game = prial.new_game("three-card-brag", players=2, chips=1, seed=1)
    for message, call, *arguments in [
        ("This game is not over", game.next_game),
        ("A seat must be from 0 to 1", game.view, 2),
        ("A seat must be from 0 to 1", game.legal_actions, -1),
        ("rng must be a random.Random", game.random_action, 0, 7),
        ("Did you mean easy?", prial.bot, "eazy"),
        ("nothing for this view's seat to decide", prial.bot("easy").act, game.view(1)),
        ("This needs a view, from game.view(seat)", prial.bot("easy").act, game),
        ("Only a game has a history", prial.dumps, game.view(0)),
        ("it lacks 'format'", prial.View.from_dict, {}),
        ("not a view that to_dict() wrote", prial.View.from_dict, [1]),
        ("format 2", prial.View.from_dict, game.view(0).to_dict() | {"format": 2}),
        ("Did you mean guts?", prial.GAMES.__getitem__, "gut"),
    ]:
        with refused(message):
            call(*arguments)
    play(game, "fold")
    with refused("needs 1 chip to start, and p1 has 0"):
        game.next_game()
    with refused("The game is over", prial.IllegalAction):
        game.apply(1, "fold")


WORDS = st.sampled_from(
    [
        "set",
        "swap",
        "discard",
        "bet",
        "take",
        "for",
        "As",
        "2c",
        "10",
        "k",
        ",",
        "/",
        "-",
        "♠",
        "7",
        "\x1b",
    ]
)


@given(
    st.sampled_from(["bastard", "crash", "five-card-brag", "brag"]),
    st.lists(WORDS).map(" ".join) | st.text(),
)
def test_any_text_is_either_legal_or_refused_in_print(game_id, text):
    game = prial.new_game(game_id, players=2, seed=3)
    if text in game.legal_actions(0):
        game.apply(0, text)
    else:
        with pytest.raises(prial.IllegalAction) as error:
            game.apply(0, text)
        assert str(error.value).isprintable()
