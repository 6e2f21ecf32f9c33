"""The routes that scripts are written against."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from servers import NAMES, Seat, next_game, play_out, to_act, until

import prial


def test_a_game_from_opening_to_settling(server):
    assert server.http.get("/healthz").status_code == 200
    ann = server.open(game="Three Card Brag", options={"limit": 4}, chips=50)
    bob = ann.invite("Bob")
    before = ann.look()
    assert (bob.number, before["view"], before["stacks"]) == (1, None, [50, 50])
    assert before["options"]["shuffle"] == "always"
    ann.ok("POST", "/start")
    table = ann.look()
    assert (table["seats"], table["stacks"], table["view"]["seat"]) == ([0, 1], [49, 49], 0)
    assert bob.look()["decision"] is None
    assert bob.answer("fold").status_code == 409
    assert ann.answer("bet 2").json()["version"] == table["version"] + 1
    assert bob.answer("Stack").status_code == 200
    assert ann.spectator().look()["stacks"] == [51, 49]
    assert [seat["net"] for seat in bob.ok("GET", "/ledger")["seats"]] == [1, -1]


@pytest.mark.parametrize("game", prial.GAMES)
def test_a_remote_bot_plays_every_game(server, game):
    options = {"max_deals": 3} if "max_deals" in prial.GAMES[game].options else {}
    seats = server.playing(game, people=2, bots=1, options=options)
    play_out(seats)
    table = seats[0].look()
    assert prial.View.from_dict(table["view"]).is_over
    assert sum(table["stacks"]) == 300
    assert [player["net"] + 100 for player in table["players"]] == table["stacks"]


def test_only_the_accepted_answer_may_be_repeated(server):
    ann, bob = server.playing("three-card-brag")
    first = ann.look()["decision"]
    assert ann.answer("bet 99").status_code == 422
    assert "the most is 5" in ann.answer("bet 99").json()["detail"]
    assert ann.answer("bet 2").status_code == 200
    version = ann.look()["version"]
    assert ann.answer("bet 2", first).status_code == ann.answer("BET  2", first).status_code == 200
    for other in "bet 3", "fold", "nonsense":
        assert ann.answer(other, first).status_code == 409
    assert bob.answer("bet 2", first).status_code == 409
    assert ann.look()["version"] == version
    bob.answer("bet 2")
    assert ann.answer("bet 2", first).status_code == 200  # and it does not answer the new one
    assert ann.look()["decision"] not in (None, first)


def test_a_sealed_decision_keeps_its_name_and_its_secret(server):
    ann, bob, cy = server.playing("guts", people=3)
    anns, bobs = ann.look()["decision"], bob.look()["decision"]
    ann.answer("in")
    assert (ann.look()["decision"], bob.look()["decision"]) == (None, bobs)
    # Were the right guess to succeed, it would give away Ann's choice.
    assert [cy.answer(guess, anns).status_code for guess in ("in", "out")] == [409, 409]
    assert ann.answer("out", anns).status_code == 409


def test_taps_at_the_same_moment_count_once(server):
    ann, _ = server.playing("three-card-brag")
    table, statuses = ann.look(), []
    taps = [
        threading.Thread(
            target=lambda it=it: statuses.append(ann.answer(it, table["decision"]).status_code)
        )
        for it in ["bet 1", "bet 2"] * 4
    ]
    for tap in taps:
        tap.start()
    for tap in taps:
        tap.join()
    assert sorted(statuses) == [200] * 4 + [409] * 4
    assert ann.look()["version"] == table["version"] + 1


@pytest.mark.parametrize("token", [None, "wrong", "x" * 500])
def test_tokens(server, token):
    ann, _ = server.playing("guts")
    stranger = Seat(server.http, ann.link, token, None)
    assert stranger.answer("in", ann.look()["decision"]).status_code == 401
    assert stranger.send("POST", "/start").status_code == 401
    assert stranger.send("GET").status_code == (401 if token else 200)


@pytest.mark.parametrize(
    ("header", "status", "seat"),
    [
        ("bearer  {}", 200, 0),
        ("Basic cHJveHk=", 200, None),
        ("{}", 200, 0),
        ("Bearer", 401, None),
    ],
)
def test_how_a_token_is_sent(server, header, status, seat):
    ann = server.open()
    headers = {"Authorization": header.format(ann.token)}
    reply = server.http.get(f"/api/tables/{ann.link}", headers=headers)
    assert (reply.status_code, reply.json().get("seat")) == (status, seat)
    assert reply.headers["cache-control"] == "no-store"


def test_a_token_opens_no_other_table(server):
    one, other = server.open(), server.open()
    assert Seat(server.http, other.link, one.token, 0).send("GET").status_code == 401
    assert Seat(server.http, "nonesuch", one.token, 0).send("GET").status_code == 404


def test_waiting_for_a_change(server):
    ann, bob = server.playing("guts")
    version = bob.look()["version"]
    assert bob.ok("GET", f"?after={version - 1}")["version"] == version
    with ThreadPoolExecutor() as thread:
        waiting = thread.submit(bob.ok, "GET", f"?after={version}")
        until(lambda: server.live(bob).presence.connected[1])
        ann.answer("in")
        assert waiting.result()["version"] == version + 1


def test_dealers_choice(server):
    ann, bob = server.playing()
    table = ann.look()
    assert (table["view"], table["seats"], table["phase"]) == (None, [], "choosing")
    for wrong, cause in [
        ("in", "choose a game"),
        ("choose gutz", "Did you mean guts"),
        ("choose guts gost=true", "Did you mean ghost"),
        ("choose guts ante=101", "buy-in is 100"),
    ]:
        reply = ann.answer(wrong)
        assert (reply.status_code, cause in reply.json()["detail"]) == (422, True)
    assert ann.answer("Choose Indian Poker ante=2").status_code == 200
    assert ann.answer("choose indian-poker ante=2", table["decision"]).status_code == 200
    assert ann.answer("choose indian-poker", table["decision"]).status_code == 409
    assert ann.look()["view"]["options"]["ante"] == 2
    play_out([ann, bob])
    next_game(ann)
    assert to_act([bob])[0].answer("choose brag").status_code == 200
    assert ann.look()["view"]["options"]["shuffle"] == "always"


def test_a_full_or_locked_table(server):
    ann = server.open()
    ann.ok("PATCH", "", {"locked": True})
    assert ann.spectator().send("POST", "/seats", {"name": "Bob"}).status_code == 409
    ann.ok("PATCH", "", {"locked": False})
    assert [ann.invite(name).number for name in NAMES] == [*range(1, 10)]
    assert ann.spectator().send("POST", "/seats", {"name": "Kit"}).status_code == 409
    ann.ok("DELETE", "/seats/3")
    assert ann.invite("Kit").number == 10


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({}, "needs 'name'"),
        ({"name": 3}, "A name must be text"),
        ({"name": " \u200b "}, "1 to 32"),
        ({"name": "a" * 33}, "1 to 32"),
        ({"name": "a\x1b[2J"}, "control character"),
        ({"name": "\u202eevil"}, "control character"),
        ({"name": "YOU"}, "another name"),
        ({"name": "A", "gmae": "guts"}, "Unknown field"),
        ({"name": "A", "game": "gtus"}, "Did you mean guts"),
        ({"name": "A", "options": {"ante": 2}}, "belong to a game"),
        ({"name": "A", "game": "guts", "options": {"ante": 1.5}}, "whole number"),
        ({"name": "A", "game": "bragg", "chips": 2}, "needs 3 chips"),
        ({"name": "A", "chips": 0}, "The buy-in must be from 1 to"),
        ({"name": "A", "chips": True}, "The buy-in must be a whole number"),
        ([], "JSON object"),
    ],
)
def test_a_bad_table_is_refused_with_its_cause(server, body, cause):
    reply = server.http.post("/api/tables", json=body)
    assert reply.status_code == 422
    assert cause in reply.json()["detail"]


@pytest.mark.parametrize("twin", ["ann", " ANN ", "A\u200bnn", "\uff21nn"])
def test_names_that_look_alike_are_one_name(server, twin):
    reply = server.open("Ann").spectator().send("POST", "/seats", {"name": twin})
    assert (reply.status_code, "already" in reply.text) == (422, True)


def test_the_description_lists_the_public_routes_alone(server):
    paths = server.http.get("/openapi.json").json()["paths"]
    assert {"/healthz", "/api/tables", "/api/tables/{table}/actions"} <= set(paths)
    assert paths["/api/tables/{table}/actions"]["post"]["security"] == [{"HTTPBearer": []}]
    assert not [path for path in paths if path.startswith(("/page", "/files"))]
