"""No reply or frame holds a card that its receiver has not seen, and only the host is host."""

import json
from contextlib import ExitStack
from random import Random

import pytest
from helpers import cards_in, named_in
from servers import heard, to_act

import prial
from prial._evening.hosted.secrets import hashed

HOUSE = {
    "five-card-brag": {"blind": True},
    "guts": {"ghost": True},
    "crash": {"fours": False},
    "nine-card-brag": {"fours": False},
}


def test_the_check_finds_cards_wherever_they_are():
    assert named_in('{"places": {"AsKd2c": 1}, "line": ["You hold ", ["7h"]]}') == {
        *("As", "Kd", "2c", "7h")
    }


@pytest.mark.parametrize("game", prial.GAMES)
def test_nobody_is_sent_a_card_that_they_have_not_seen(server, game):
    options = {"max_deals": 1} if "max_deals" in prial.GAMES[game].options else {}
    players = server.playing(game, people=3, options=options | HOUSE.get(game, {}))
    watchers = [*players, players[0].invite("Late"), players[0].spectator()]
    live, rng = server.live(players[0]), Random(2)
    referee = live.committed.latest.game

    def check(watcher, text):
        seen = cards_in(referee.view(watcher.number if watcher in players else None))
        assert named_in(text) <= seen
        assert live.committed.state.secret not in text
        return seen

    with ExitStack() as sockets:
        pages = {watcher: sockets.enter_context(watcher.socket()) for watcher in watchers}
        told = {watcher: set() for watcher in watchers}
        for move in range(200):
            version = players[0].look()["version"]
            for watcher, socket in pages.items():

                def is_current(news, watcher=watcher, version=version):
                    check(watcher, json.dumps(news))
                    told[watcher] |= named_in(json.dumps(news))
                    return news["version"] == version

                heard(socket, is_current)
                check(watcher, watcher.send("GET").text)
            if not (turn := to_act(players)):
                break
            seat = turn[0].number
            action = referee.random_action(seat, rng)
            if move > 12:
                action = prial.bot("easy", move).act(referee.view(seat))
            turn[0].answer(str(action))
    assert referee.is_over
    for watcher in watchers:
        # All that they did see was sent, so the check above had something to catch.
        assert told[watcher] == check(watcher, watcher.send("GET", "/ledger").text)


@pytest.mark.parametrize("game", ["indian-poker", "three-card-brag"])
def test_a_spectators_tab_gives_a_player_nothing(server, game):
    ann, _, _ = server.playing(game, people=3)
    with ann.spectator().socket() as socket:
        assert not named_in(json.dumps(heard(socket)) + ann.spectator().send("GET").text)
    assert ann.look()["view"]["players"][0]["cards"][0] is None


def test_looking_back_shows_only_your_own_seat(server):
    ann, bob = server.playing("three-card-brag", options={"blind": False})
    address, headers = f"/page/tables/{ann.link}/games/1", {"Authorization": f"Bearer {bob.token}"}
    assert server.http.get(address, headers=headers).status_code == 409
    ann.answer("fold")
    own = set(bob.look()["view"]["players"][1]["cards"])
    assert named_in(server.http.get(address, headers=headers).text) == own
    assert named_in(server.http.get(address).text) == set()
    assert server.http.get(f"{address}?move=0", headers=headers).status_code == 422


def test_hints_need_the_hosts_leave_once_other_people_are_there(server):
    def hint(seat):
        headers = {"Authorization": f"Bearer {seat.token}"}
        return server.http.get(f"/page/tables/{seat.link}/hint", headers=headers).status_code

    (ann,) = server.playing("guts", people=1, bots=1)
    assert hint(ann) == 200
    ann.invite("Bob")
    assert hint(ann) == 403
    ann.ok("PATCH", "", {"hints": True})
    assert hint(ann) == 200


@pytest.mark.parametrize(
    "request_",
    [
        ("POST", "/start"),
        ("PATCH", "", {"host": 1}),
        ("POST", "/bots", {}),
        ("POST", "/call-off"),
        ("POST", "/close"),
        ("PATCH", "/seats/0", {"sitting_out": True}),
        ("DELETE", "/seats/0"),
        ("PUT", "/seats/1/top-ups", {"chips": 5}),
        ("POST", "/group", {"name": "Mine"}),
    ],
    ids=str,
)
def test_only_the_host_has_the_controls(server, request_):
    ann, bob = server.playing("guts")
    before = ann.look()
    assert bob.send(*request_).status_code == 403
    assert ann.spectator().send(*request_).status_code == 401
    assert ann.look() == before


def test_the_host_cannot_fold_a_player_who_is_here(server):
    ann, bob = server.playing("guts")
    with bob.socket() as socket:
        heard(socket)
        assert ann.send("PATCH", "/seats/1", {"sitting_out": True}).status_code == 403


def test_links_and_tokens_are_stored_only_as_hashes(server):
    seats = server.playing("guts")
    stored = b"".join(file.read_bytes() for file in server.registry.store.path.parent.iterdir())
    for secret in seats[0].link, seats[0].token, seats[1].token:
        assert len(secret) >= 22
        assert secret.encode() not in stored
        assert hashed(secret).encode() in stored
