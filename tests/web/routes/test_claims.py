"""Nobody loses a seat, and nobody gains a sight of a card by it."""

import json
from contextlib import ExitStack

import pytest
from helpers import named_in
from servers import Seat, heard, next_game, opened, play_out, running, to_act
from websockets.exceptions import ConnectionClosed

OWN = "a-token-of-my-own-making"
SEEN = {"blind": False}


def hand_of(seat):
    view = seat.look()["view"]
    return set(view["players"][view["seat"]]["cards"])


def notices(seat):
    with seat.socket() as socket:
        return [text for _, _, text in heard(socket)["remarks"]]


def test_the_holder_hands_over_everything(server):
    ann, bob = server.playing("three-card-brag", options=SEEN)
    before, (code, new) = ann.look(), ann.claim()
    assert new.send("GET").status_code == 401
    assert bob.look()["claims"] == [{"claim": code, "seat": 0}]
    ann.ok("POST", f"/claims/{code}/approve")
    assert ann.send("GET").status_code == 401
    assert new.look() == before | {"version": before["version"] + 2}
    assert notices(bob)[-1] == "Ann moves to another browser."
    new.ok("PATCH", "", {"clock": 0})
    assert new.answer("fold").status_code == 200


@pytest.mark.parametrize("game", ["three-card-brag", "draw-poker", "seven-card-brag", "guts"])
def test_the_host_cannot_see_a_hand_by_a_claim(server, game):
    options = {"three-card-brag": SEEN, "seven-card-brag": {"fours": False}}.get(game, {})
    options |= {"max_deals": 1} if game in ("guts", "seven-card-brag") else {}
    seats = server.playing(game, people=3, options=options, settings={"hints": True})
    ann, bob, cy = seats
    play_out(seats)
    next_game(ann)
    while (turn := to_act([bob, cy, ann])[0]) is not bob:
        turn.answer(str(server.live(ann).committed.latest.game.random_action(turn.number)))
    decision, secret = bob.look()["decision"], hand_of(bob)
    ann.ok("PATCH", "", {"paused": True})
    code, thief = bob.claim()
    ann.ok("POST", f"/claims/{code}/approve")

    def sent_to(seat):
        with seat.socket() as socket:
            news = heard(socket)
        replies = [seat.send("GET"), seat.page("POST", "/news", {}), seat.page("GET", "/games/1")]
        return json.dumps(news) + "".join(reply.text for reply in replies)

    assert named_in(sent_to(thief)) == named_in(sent_to(ann.spectator()))
    assert not named_in(thief.send("GET").text) & secret
    assert thief.look()["decision"] is None
    assert thief.page("GET", "/hint").status_code == 409
    assert thief.page("GET", "/games/1?move=0").status_code == 422
    ann.ok("PATCH", "", {"paused": False})
    assert thief.answer(f"discard {min(secret)}", decision).status_code == 409

    play_out([ann, cy])  # the table plays safe for the seat
    assert thief.send("POST", "/show").status_code == 409
    assert named_in(thief.page("GET", "/games/2").text) == named_in(
        ann.spectator().page("GET", "/games/2").text
    )
    thief.ok("POST", "/ready")
    next_game(ann)
    assert None not in hand_of(thief)


def test_an_old_answer_cannot_be_guessed_at(server):
    ann, bob = server.playing("guts")
    decision = bob.look()["decision"]
    bob.answer("in")
    code, thief = bob.claim()
    ann.ok("POST", f"/claims/{code}/approve")
    assert [thief.answer(it, decision).status_code for it in ("in", "out")] == [409, 409]


def test_the_old_browser_hears_no_more(server):
    ann, bob = server.playing("three-card-brag")
    with opened(bob) as socket:
        code, new = bob.claim()
        bob.ok("POST", f"/claims/{code}/approve")
        ann.answer("bet 1")
        new.answer("look")
        told = []
        with pytest.raises(ConnectionClosed):
            heard(socket, lambda news: told.append(news))
    assert told[-1]["status"] == 401
    assert not named_in(json.dumps(told))


def test_a_host_who_lost_their_browser_is_let_in_without_the_controls(timed):
    ann, bob = timed.playing("guts", settings={"clock": 0})
    with opened(bob):
        timed.after(100)
        assert bob.look()["host"] == 1
        code, new = ann.claim()
        bob.ok("POST", f"/claims/{code}/approve")
        with opened(new):
            assert new.send("POST", "/close").status_code == 403
            bob.ok("PATCH", "", {"host": 0})
            new.ok("POST", "/close")


def test_who_may_answer_and_what_may_be_claimed(server):
    ann, bob, cy = server.playing("guts", people=3, bots=1, settings={"locked": True})
    code, new = bob.claim()
    for seat, status in (cy, 403), (ann.spectator(), 401), (new, 401):
        assert seat.send("POST", f"/claims/{code}/approve").status_code == status
        assert seat.send("DELETE", f"/claims/{code}").status_code == status
    for number in 3, 4, -1:
        assert ann.spectator().send("POST", f"/seats/{number}/claims").status_code == 409
    rival, loser = bob.claim()
    bob.ok("POST", f"/claims/{code}/approve")
    assert ann.send("POST", f"/claims/{rival}/approve").status_code == 404
    assert loser.send("GET").status_code == 401


def test_a_claim_runs_out(timed):
    ann, bob = timed.playing("guts", settings={"clock": 0})
    with opened(ann):
        code, _ = bob.claim()
        timed.after(290)
        assert ann.look()["claims"]
        timed.after(20)
        assert not ann.look()["claims"]
    assert ann.send("POST", f"/claims/{code}/approve").status_code == 404


def test_claims_cannot_pester_a_table(timed):
    ann, bob = timed.playing("guts", settings={"clock": 0})
    said = notices(ann)

    def claim(address):
        headers = {"X-Forwarded-For": f"192.0.2.{address}"}
        return timed.http.post(f"/api/tables/{ann.link}/seats/1/claims", headers=headers)

    assert [claim(1).status_code for _ in range(11)] == [200] * 10 + [429]
    waiting = ann.look()["claims"]
    assert len(waiting) == 3
    ann.ok("DELETE", f"/claims/{waiting[0]['claim']}")
    assert not ann.look()["claims"]
    timed.after(120)
    assert "again in 3 minutes" in claim(1).text
    assert 429 in {claim(address).status_code for address in range(2, 40)}
    assert notices(ann) == said
    assert bob.send("GET").status_code == 200


def test_a_claim_outlasts_a_restart(tmp_path):
    with running(tmp_path) as first:
        ann, bob = first.playing("guts")
        code, new = bob.claim()
    with running(tmp_path) as second:
        ann.at(second).ok("POST", f"/claims/{code}/approve")
    with running(tmp_path) as third:
        assert new.at(third).look()["view"]["seat"] is None
        assert bob.at(third).send("GET").status_code == 401


def test_a_join_can_be_sent_again(server):
    stranger = server.open().spectator()
    first, again = (stranger.ok("POST", "/seats", {"name": "Bob", "token": OWN}) for _ in "12")
    assert first == again == {"seat": 1, "token": OWN}
    assert len(stranger.look()["players"]) == 2
    assert stranger.send("POST", "/seats", {"name": "Bob"}).status_code == 422
    assert "22 to 100" in stranger.send("POST", "/seats", {"name": "Cy", "token": "1234"}).text


@pytest.mark.parametrize("way", ["token", "name", "claim"])
def test_whoever_leaves_and_returns_has_one_line(server, way):
    seats = server.playing("three-card-brag", people=3, options=SEEN)
    ann, bob, cy = seats
    play_out(seats)
    next_game(ann)
    before, hand = ann.ok("GET", "/ledger")["seats"], hand_of(bob)
    ann.ok("PATCH", "", {"paused": True})
    bob.ok("DELETE", "/seats/1")
    assert bob.send("GET").status_code == 401
    if way == "claim":
        code, back = bob.claim()
        ann.ok("POST", f"/claims/{code}/approve")
    else:
        body = {"name": " BOB "} | ({"token": bob.token} if way == "token" else {})
        back = Seat(ann.http, ann.link, ann.spectator().ok("POST", "/seats", body)["token"], 1)
    assert ann.ok("GET", "/ledger")["seats"] == before
    assert named_in(back.send("GET").text) == (hand if way == "token" else set())
    ann.ok("PATCH", "", {"paused": False})
    play_out([ann, back, cy])
    assert next_game(ann)["seats"] == [0, 1, 2]


def test_a_bot_that_is_added_again_has_one_line(server):
    ann = server.open()
    for level in "easy", "hard":
        assert ann.ok("POST", "/bots", {"level": level})["seat"] == 1
        assert ann.look()["players"][1]["bot"] == level
        ann.ok("DELETE", "/seats/1")


@pytest.mark.parametrize("folded", [False, True])
def test_a_hand_is_shown_only_by_its_player_and_after_its_game(server, folded):
    ann, bob = server.playing("three-card-brag", options=SEEN)
    shower, other = (ann, bob) if folded else (bob, ann)
    hand, kept = hand_of(shower), hand_of(other)
    assert shower.send("POST", "/show").status_code == 409
    ann.answer("fold")
    with ExitStack() as sockets:
        screen = sockets.enter_context(opened(ann.spectator()))
        assert shower.send("POST", "/show", {"game": 2}).status_code == 409
        for _ in range(2):
            shower.ok("POST", "/show", {"game": 1})
        news = heard(screen, lambda news: news.get("table", {}).get("shown"))
    assert named_in(json.dumps(news)) == named_in(ann.spectator().send("GET").text) == hand
    assert not named_in(shower.send("GET").text) & kept
    assert next_game(ann)["games"] == 2
    assert ann.look()["shown"] == []
    assert other.send("POST", "/show", {"game": 1}).status_code == 409


def test_showing_never_turns_up_a_card_that_its_player_has_not_seen(server):
    ann, bob = server.playing("three-card-brag")
    ann.answer("fold")
    assert [it.send("POST", "/show").status_code for it in (ann, bob, ann.invite("Cy"))] == [
        409
    ] * 3
    assert not named_in(bob.send("GET").text)
