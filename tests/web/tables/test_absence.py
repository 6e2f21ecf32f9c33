"""Nothing stalls: the clock, absent players, an absent host, and a bot that fails."""

import time

import pytest
from servers import heard, next_game, play_out, running, until


@pytest.fixture(scope="module")
def hasty(tmp_path_factory):
    with running(tmp_path_factory.mktemp("hasty"), second=0.02, absence=0.6, linger=1) as served:
        yield served


def acts(table):
    return [(it["seat"], it["what"]) for it in table["view"]["events"] if it["kind"] == "act"]


def test_the_clock_plays_safe_and_two_misses_sit_a_player_out(hasty):
    ann, bob = hasty.playing("guts", options={"all_out": "redeal"}, settings={"clock": 10})
    with ann.socket(), bob.socket():
        for deal in 1, 2:
            bob.answer("out")
            until(lambda deal=deal: bob.look()["view"]["deal"] > deal)
            assert bob.look()["players"][0]["away"] is (deal == 2)
        assert set(acts(bob.look())) == {(0, "out"), (1, "out")}
        until(lambda: bob.look()["host"] == 1)
        ann.ok("PATCH", "/seats/0", {"sitting_out": False})
        assert not bob.look()["players"][0]["away"]


@pytest.mark.parametrize(("people", "clock"), [(2, 0), (1, 10)])
def test_with_no_clock_or_nobody_waiting_a_decision_keeps(hasty, people, clock):
    ann, *_ = hasty.playing("three-card-brag", people, bots=1, settings={"clock": clock})
    decision = ann.look()["decision"]
    with ann.socket():
        time.sleep(0.5)
    assert ann.look()["decision"] == decision


def test_an_absent_host_passes_on_and_is_sat_out_and_can_come_back(hasty):
    ann, bob, cy = hasty.playing("indian-poker", people=3, settings={"clock": 10})
    with bob.socket(), cy.socket():
        until(lambda: bob.look()["host"] == 1 and bob.look()["players"][0]["away"])
        bob.ok("PATCH", "", {"clock": 0})
        for seat in bob, cy:
            seat.ok("PATCH", f"/seats/{seat.number}", {"sitting_out": False})
        play_out([bob, cy])
        until(lambda: bob.look()["seats"] == [1, 2])
        with ann.socket() as socket:
            table = heard(socket)["table"]
            assert (table["players"][0]["away"], table["host"]) == (False, 0)


def test_nobody_loses_anything_while_every_page_is_closed(hasty):
    ann, bob = hasty.playing("three-card-brag", settings={"clock": 20})
    with bob.socket() as last:
        with ann.socket() as first:
            heard(first)
        heard(last)
    live = next(live for live, _ in reversed(hasty.registry.loaded.values()))
    version = live.version
    time.sleep(1)
    assert live.version == version


def test_a_table_that_nobody_attends_stands_still(hasty):
    (ann,) = hasty.playing("put-and-take", people=1, bots=2, chips=10**6)
    time.sleep(0.9)
    live = next(live for live, _ in reversed(hasty.registry.loaded.values()))
    games = live.table.state.games
    time.sleep(0.3)
    assert live.table.state.games == games > 1
    until(lambda: ann.look()["games"] > games)


def test_the_next_game_waits_for_all_who_are_connected(server):
    ann, bob = server.playing("put-and-take")
    with ann.socket() as socket, bob.socket() as other:
        heard(other)
        ann.ok("POST", "/ready")
        heard(socket, lambda news: news.get("table", {"players": [{}]})["players"][0].get("ready"))
        assert ann.look()["games"] == 1
        assert next_game(bob)["games"] == 2


def test_a_removed_player_plays_safe_and_is_shut_out(server):
    ann, bob = server.playing("three-card-brag")
    with bob.socket() as socket:
        ann.ok("DELETE", "/seats/1")
        assert heard(socket, lambda news: "error" in news)["status"] == 401
    assert bob.send("GET").status_code == 401
    ann.answer("bet 1")
    assert until(lambda: acts(ann.look())[1:]) == [(1, "fold")]


def test_bots_go_on_after_their_worker_dies(server):
    (ann,) = server.playing("indian-poker", people=1, bots=2)
    play_out([ann])
    for process in server.registry.bots._pool._processes.values():
        process.kill()
    for games in 2, 3:
        assert next_game(ann)["games"] == games
        play_out([ann])
    assert server.registry.bots._pool
