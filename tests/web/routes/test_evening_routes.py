"""Top-ups and the host's settings."""

import re

import pytest
from servers import heard, next_game


@pytest.mark.parametrize(
    ("body", "stack"), [(None, 200), ({}, 200), ({"chips": None}, 200), ({"chips": 37}, 137)]
)
def test_a_top_up_is_a_buy_in_or_what_is_asked_for(server, body, stack):
    ann = server.open()
    ann.ok("POST", "/top-ups", body)
    table = ann.look()
    assert (table["stacks"], table["players"][0]["bought"]) == ([stack], stack)


def test_a_player_who_cannot_ante_can_buy_in_again_whatever_the_buy_in(server):
    ann, bob = server.playing("draw-poker", chips=10**9, options={"ante": 10, "limit": 0})
    for seat, action in (ann, "bet 999999985"), (bob, "raise 999999990"), (ann, "fold"):
        assert seat.answer(action).status_code == 200
    ann.ok("POST", "/top-ups")
    assert ann.look()["stacks"] == [10**9 + 5, 2 * 10**9 - 5]
    assert ann.send("POST", "/top-ups", {"chips": 1}).status_code == 409
    assert next_game(ann)["seats"] == [0, 1]


def test_options_replace_them_all_as_the_description_says(server):
    ann = server.open(game="guts", options={"ante": 5})
    ann.ok("PATCH", "", {"options": {"ghost": True}})
    assert [ann.look()["options"][name] for name in ("ante", "ghost")] == [1, True]
    settings = server.http.get("/openapi.json").json()["components"]["schemas"]["Settings"]
    assert "Replaces them all" in settings["properties"]["options"]["description"]


@pytest.mark.parametrize(
    ("request_", "words"),
    [
        *[
            (("PATCH", "", {"chips": it}), "The buy-in must be a whole number.")
            for it in (None, 1.5, "x")
        ],
        (("PATCH", "", {"chips": 0}), "The buy-in must be from 1 to 1,000,000,000, not 0."),
        (("PATCH", "", {"clock": 1.5}), "The turn clock must be a whole number of seconds."),
        (("POST", "/top-ups", {"chips": 1.5}), "A top-up must be a whole number of chips."),
        (("POST", "/top-ups", {"chips": 0}), "A top-up must be from 1 to 1,000,000,000, not 0."),
        (("POST", "/chat", {"text": None}), "A message must be text."),
    ],
    ids=str,
)
def test_a_refusal_is_in_a_players_words(server, request_, words):
    ann = server.open()
    before, reply = ann.look(), ann.send(*request_)
    assert (reply.status_code, reply.json()["detail"]) == (422, words)
    assert ann.look() == before


def test_no_notice_or_conflict_shows_the_name_of_a_field_or_an_option(server):
    ann, _ = server.playing("three-card-brag", options={"min_bet": 2})
    said = [ann.send("PATCH", "", it).json()["detail"] for it in ({"chips": 5}, {"proof": True})]
    with ann.socket() as socket:
        said += [text for _, _, text in heard(socket)["remarks"]]
    assert said[0] == "The buy-in is fixed once play has started."
    assert "house rules" in said[2]
    assert not re.search("[_=']", " ".join(said))
