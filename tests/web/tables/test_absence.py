"""Nothing stalls: the turn clock, absent players, an absent host, and a machine that sleeps."""

from contextlib import ExitStack

import pytest
from servers import heard, next_game, opened, play_out, until

DEALING = 5  # seconds, which is more than it takes to watch a deal


def acts(table):
    return [(it["seat"], it["what"]) for it in table["view"]["events"] if it["kind"] == "act"]


def test_the_clock_plays_safe_and_two_misses_sit_a_player_out(timed):
    ann, bob = timed.playing("guts", options={"all_out": "redeal"}, settings={"clock": 30})
    with opened(ann), opened(bob):
        for deal in 1, 2:
            bob.answer("out")
            timed.after(25)
            assert bob.look()["view"]["deal"] == deal
            timed.after(15)
            assert bob.look()["view"]["deal"] == deal + 1
            assert bob.look()["players"][0]["away"] is (deal == 2)
        assert set(acts(bob.look())) == {(0, "out"), (1, "out")}
        assert bob.look()["host"] == 1
        ann.ok("PATCH", "/seats/0", {"sitting_out": False})
        assert (bob.look()["players"][0]["away"], bob.look()["host"]) == (False, 0)


@pytest.mark.parametrize(("people", "clock"), [(2, 0), (1, 10)])
def test_with_no_clock_or_nobody_waiting_a_decision_keeps(timed, people, clock):
    ann, *others = timed.playing("three-card-brag", people, bots=1, settings={"clock": clock})
    decision = ann.look()["decision"]
    with ExitStack() as pages:
        for seat in ann, *others:
            pages.enter_context(opened(seat))
        timed.after(3600)
        assert ann.look()["decision"] == decision is not None


def test_an_absent_host_passes_on_and_is_sat_out_and_can_come_back(timed):
    ann, bob, cy = timed.playing("indian-poker", people=3, settings={"clock": 0})
    with opened(bob), opened(cy):
        timed.after(89)
        assert bob.look()["host"] == 0
        timed.after(2)
        assert bob.look()["host"] == 1
        bob.ok("POST", "/call-off")
        timed.after(DEALING + 12)
        assert (bob.look()["seats"], bob.look()["players"][0]["away"]) == ([1, 2], True)
        with ann.socket() as socket:
            table = heard(socket)["table"]
            assert (table["players"][0]["away"], table["host"]) == (False, 0)


def test_nobody_loses_anything_while_every_page_is_closed(timed):
    ann, bob = timed.playing("three-card-brag")
    with opened(bob), opened(ann):
        live = timed.live(ann)
    until(lambda: not live.presence.connected.total())
    version = live.version
    timed.after(500)
    assert live.version == version


def test_a_table_that_nobody_attends_stands_still(timed):
    (ann,) = timed.playing("put-and-take", people=1, bots=2, chips=10**6)
    state = timed.live(ann).committed.state
    timed.after(100)
    games = state.games
    timed.after(400)
    assert state.games == games > 1
    ann.look()
    timed.after(1)
    assert state.games == games + 1


@pytest.mark.parametrize("counted", [True, False])
def test_nobody_times_out_or_is_absent_for_the_servers_sleep(timed, counted):
    ann, bob = timed.playing("three-card-brag")
    before = ann.look()
    with opened(bob):
        timed.after(55)
        timed.registry.clock.suspend(3600, counted)
        timed.after(59)
        assert bob.look()["version"] == before["version"]
        timed.after(2)
        assert acts(bob.look()) == [(0, "fold")]


def test_the_next_game_waits_for_all_who_are_connected(server):
    ann, bob = server.playing("put-and-take")
    with opened(ann) as socket, opened(bob):
        ann.ok("POST", "/ready")
        heard(socket, lambda news: news.get("table", {"players": [{}]})["players"][0].get("ready"))
        assert ann.look()["games"] == 1
        assert next_game(bob)["games"] == 2


def test_a_result_stays_for_twelve_seconds(timed):
    ann, bob = timed.playing("three-card-brag")
    with opened(ann), opened(bob):
        play_out([ann, bob])
        timed.after(timed.live(ann).shown_at - timed.registry.clock.now() + 11.9)
        assert ann.look()["games"] == 1
        timed.after(0.2)
        assert ann.look()["games"] == 2


def test_a_removed_player_plays_safe_and_is_shut_out(server):
    ann, bob = server.playing("three-card-brag")
    with opened(bob) as socket:
        ann.ok("DELETE", "/seats/1")
        assert heard(socket, lambda news: "error" in news)["status"] == 401
    assert bob.send("GET").status_code == 401
    ann.answer("bet 1")
    assert until(lambda: acts(ann.look())[1:]) == [(1, "fold")]
