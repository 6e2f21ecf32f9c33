"""What a page is told, by its socket or by polling, and what a script is."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from random import Random

import pytest
from servers import NAMES, heard, next_game, opened, running, until


class Polling:
    def __init__(self, seat):
        self.seat, self.cursor = seat, None

    def __call__(self, wanted=lambda news: True):
        while True:
            reply = self.seat.page("POST", "/news", {"cursor": self.cursor})
            assert reply.status_code == 200, reply.text
            self.cursor = (news := reply.json()).pop("cursor")
            if wanted(news):
                return news


@pytest.fixture(params=["socket", "polling"])
def page(request):
    """Opens a page, and gives a function that returns its next message that is wanted."""

    @contextmanager
    def page(seat):
        if request.param == "polling":
            yield Polling(seat)
        else:
            with seat.socket() as socket:
                yield lambda *wanted: heard(socket, *wanted)

    return page


def having(part):
    return lambda news: part in news


def test_polling_gives_the_sockets_messages(timed):
    ann, bob = timed.playing("three-card-brag")
    with opened(bob), opened(ann), ann.socket() as socket:
        poll = Polling(ann)
        by_socket, by_poll = heard(socket), poll()
        assert by_poll.pop("first")
        assert by_poll == by_socket
        for seat, action in (ann, "look"), (ann, "bet 2"), (bob, "fold"):
            seat.answer(action)
            assert poll(having("beats")) == heard(socket, having("beats")) | {"first": False}


def test_a_poll_misses_no_beat_and_waits_for_the_next(timed):
    ann, bob = timed.playing("three-card-brag")
    (poll := Polling(ann))()
    ann.answer("bet 1")
    bob.answer("bet 2")
    lines = [beat["line"][0] for beat in poll()["beats"] if "line" in beat]
    assert [line.split()[0] for line in lines] == ["You", "Bob"]
    with ThreadPoolExecutor() as thread:
        waiting = thread.submit(poll)
        until(lambda: timed.registry.connections._in_all)
        timed.after(24)
        assert not waiting.done()
        timed.after(2)
        assert waiting.result().keys() == {"version", "timer", "first"}


def test_a_cursor_serves_once_and_only_its_own_seat(timed):
    ann, bob = timed.playing("guts")
    (poll := Polling(ann))()
    for seat in bob, ann.spectator():
        news = seat.page("POST", "/news", {"cursor": poll.cursor}).json()
        assert (news["first"], news["table"]["you"]) == (True, seat.number)
    used = poll.cursor
    assert not poll()["first"]
    again = ann.page("POST", "/news", {"cursor": used}).json()  # as if the reply had been lost
    assert (again["first"], "scene" in again) == (True, True)


def test_a_page_that_polls_is_here_until_it_stops(timed):
    ann, bob = timed.playing("guts")
    with opened(bob) as socket:
        Polling(ann)()
        assert heard(socket)["table"]["players"][0]["here"]
        timed.after(4)
        assert timed.live(ann).presence.connected[0] == 1
        timed.after(2)
        assert not heard(socket)["table"]["players"][0]["here"]


def test_a_poll_is_refused_as_a_socket_is(timed):
    ann, bob = timed.playing("guts")
    assert [bob.page("POST", "/news", {}).status_code for _ in range(9)][-2:] == [200, 429]
    ann.ok("DELETE", "/seats/1")
    assert bob.page("POST", "/news", {}).status_code == 401


def test_a_page_that_opens_late_sees_the_present(server, page):
    ann, bob = server.playing("three-card-brag")
    for seat, action in (ann, "look"), (ann, "bet 2"), (bob, "bet 1"):
        seat.answer(action)
    with page(ann) as hear:
        news = hear()
    own = news["scene"]["players"][0]
    assert (own["stack"], sorted(own["cards"])) == (
        97,
        sorted(ann.look()["view"]["players"][0]["cards"]),
    )
    assert ("beats" in news, news["log"][-1][0][:3]) == (False, "Bob")


def test_a_page_that_falls_far_behind_goes_straight_to_the_present(timed, monkeypatch):
    monkeypatch.setattr("prial._web.updates.broadcast.MOST_UNSENT", 3)
    ann, bob = timed.playing("three-card-brag")
    (poll := Polling(bob))()
    for seat in ann, bob, ann, bob:
        seat.answer("bet 1")
    news = poll()
    assert ("beats" in news, news["scene"]["pots"][0]["chips"]) == (False, 6)


def test_who_chose_the_game_is_told_even_after_a_restart(tmp_path, page):
    with running(tmp_path) as served:
        fixed, (ann, bob) = served.playing("guts")[0], served.playing()
        with page(fixed) as hear:
            assert hear()["game"]["chosen_by"] is None
        with page(bob) as hear:
            hear()
            ann.answer("choose guts")
            assert hear(having("game"))["game"]["chosen_by"] == "Ann"
    with running(tmp_path) as served, page(bob.at(served)) as hear:
        assert hear()["game"]["chosen_by"] == "Ann"


def test_a_visitor_is_told_that_a_table_is_full_or_locked(server, page):
    ann = server.open()
    with page(ann.spectator()) as hear:
        assert not hear()["table"]["full"]
        ann.ok("PATCH", "", {"locked": True})
        assert hear(having("table"))["table"]["locked"]
        ann.ok("PATCH", "", {"locked": False})
        for name in NAMES:
            ann.invite(name)
        assert len(hear(lambda news: news["table"]["full"])["table"]["players"]) == 10
        ann.ok("DELETE", "/seats/3")
        assert not hear(having("table"))["table"]["full"]


def test_calling_off_clears_the_felt(server, page):
    ann, bob = server.playing("three-card-brag")
    for seat in ann, bob:
        seat.answer("bet 5")
    with page(bob) as hear, page(ann) as later:
        hear()
        ann.ok("POST", "/call-off")
        for news in hear(lambda news: "scene" in news), later(lambda it: it["table"]["called_off"]):
            assert news["table"]["called_off"]
            drawn = [(it["stack"], it["cards"]) for it in news["scene"]["players"]]
            assert drawn == [(100, [])] * 2
            assert not any(pot["chips"] for pot in news["scene"]["pots"])


def test_a_top_up_is_told_at_once(server, page):
    ann, bob = server.playing("three-card-brag")
    ann.answer("fold")
    with page(bob) as hear:
        hear()
        ann.ok("POST", "/top-ups")
        assert [it["stack"] for it in hear(having("table"))["table"]["players"]] == [199, 101]


def test_a_ping_is_answered(server):
    with opened(server.open()) as socket:
        socket.send("ping")
        assert heard(socket).keys() == {"version", "timer"}


@pytest.mark.parametrize("game_id", ["guts", "draw-poker", "crash"])
def test_a_script_is_sent_the_view_that_the_library_gives(server, game_id):
    seats, rng = server.playing(game_id, people=3), Random(1)
    table = server.live(seats[0]).committed
    for _ in range(12):
        game = table.latest.game
        for seat in rng.sample([*seats, seats[0].spectator()], 2):
            assert seat.look()["view"] == game.view(seat.number).to_dict()
        if game.is_over:
            next_game(seats[0])
        else:
            seats[game.to_act[0]].answer(str(game.random_action(game.to_act[0], rng)))
