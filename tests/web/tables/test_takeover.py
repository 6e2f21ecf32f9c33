"""No table is stranded by a host who walks off and leaves their page open."""

from contextlib import contextmanager

import pytest
from servers import heard, opened, play_out


@contextmanager
def taken_over(timed, ann, bob):
    with opened(ann), opened(bob):
        timed.after(240)
        assert bob.send("PATCH", "", {"clock": 30}).status_code == 403
        bob.ok("POST", "/takeover")
        timed.after(29)
        assert (bob.look()["host"], bob.look()["takeover_by"]) == (0, 1)
        timed.after(2)
        table = bob.look()
        assert (table["host"], table["takeover_by"], table["players"][0]["away"]) == (1, None, True)
        yield


def test_while_paused(timed):
    ann, bob = timed.playing("three-card-brag")
    ann.ok("PATCH", "", {"paused": True})
    with taken_over(timed, ann, bob):
        bob.ok("PATCH", "", {"paused": False})
        timed.after(2)
        assert bob.look()["stacks"] == [99, 101]


def test_on_the_hosts_turn_with_no_clock(timed):
    ann, bob = timed.playing("three-card-brag", settings={"clock": 0})
    with taken_over(timed, ann, bob):
        timed.after(2)
        assert bob.look()["stacks"] == [99, 101]


def test_on_the_hosts_choice_with_no_clock(timed):
    ann, bob = timed.playing(bots=1, settings={"clock": 0})
    with taken_over(timed, ann, bob):
        assert bob.answer("choose guts").status_code == 200
        assert bob.look()["seats"] == [1, 2]


def test_while_sitting_out(timed):
    ann, bob = timed.playing("three-card-brag")
    ann.ok("PATCH", "/seats/0", {"sitting_out": True})
    play_out([ann, bob])
    with taken_over(timed, ann, bob):
        bob.ok("POST", "/bots", {})
        timed.after(1)
        assert bob.look()["seats"] == [1, 2]


def test_in_a_lobby_and_the_host_has_the_controls_back_on_returning(timed):
    ann = timed.open(game="guts")
    bob, _ = ann.invite("Bob"), ann.ok("POST", "/bots", {})
    with taken_over(timed, ann, bob):
        bob.ok("POST", "/start")
        assert bob.look()["seats"] == [1, 2]
        ann.ok("PATCH", "/seats/0", {"sitting_out": False})
        assert bob.look()["host"] == 0


@pytest.mark.parametrize(
    ("who", "deed"),
    [
        (0, ("DELETE", "/takeover")),
        (0, ("POST", "/chat", {"text": "one moment"})),
        (0, ("POST", "/actions", {"decision": "1-0-0", "action": "in"})),
        (1, ("DELETE", "/takeover")),
        (1, ("DELETE", "/seats/1")),
    ],
    ids=str,
)
def test_a_host_who_does_anything_keeps_them_as_does_one_who_is_no_longer_asked(timed, who, deed):
    seats = ann, bob, cy = timed.playing("guts", people=3, settings={"clock": 0})
    with opened(ann), opened(bob), opened(cy):
        bob.ok("POST", "/takeover")
        assert cy.send("DELETE", "/takeover").status_code == 403
        seats[who].ok(*deed)
        timed.after(240)
        assert (cy.look()["host"], cy.look()["takeover_by"]) == (0, None)


def test_a_host_who_has_just_acted_has_longer_and_sees_the_request(timed):
    ann, bob = timed.playing("guts", settings={"clock": 0})
    with opened(ann) as socket, opened(bob):
        timed.after(10)
        bob.ok("POST", "/takeover")
        news = heard(socket, lambda news: news.get("table", {}).get("takeover"))
        assert news["table"]["takeover"] == {"by": 1, "left": 80}
        timed.after(79)
        assert bob.look()["host"] == 0
        timed.after(2)
        assert bob.look()["host"] == 1


def test_only_a_seat_can_ask(timed):
    ann, _ = timed.playing("guts")
    assert ann.spectator().send("POST", "/takeover").status_code == 401
