"""A rude guest meets a quick, clear limit, and everyone else plays on."""

import json
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager

import pytest
from clocks import FakeClock
from servers import ENDLESS, heard, open_socket, opened, play_out, running, until
from websockets.exceptions import ConnectionClosed, InvalidStatus

from prial._web.http.limits import Limits, Rate

TIGHT = Limits(
    tables=8,
    spectators=2,
    connections_per_seat=2,
    requests_per_seat=Rate(60, 0.01),
    requests_per_address=Rate(40, 0.01),
    remarks_per_seat=Rate(3, 0.01),
)


@pytest.fixture
def tight(tmp_path):
    with running(tmp_path, TIGHT, clock=FakeClock()) as served:
        yield served


def raw(served):
    return socket.create_connection(("127.0.0.1", served.port), 10)


def test_pages_and_replies_carry_their_protections(server):
    for path in "/", "/files/main.js", "/healthz", "/api/tables/none":
        headers = server.http.get(path).headers
        policy = headers["content-security-policy"]
        assert "default-src 'none'" in policy
        assert "unsafe" not in policy
        assert headers["referrer-policy"] == "no-referrer"
    assert headers["cache-control"] == "no-store"
    assert server.http.get("/files/..%2fapp.py").status_code == 404


def test_a_large_message_is_refused(server):
    large = {"name": "x" * 5000}
    assert server.http.post("/api/tables", json=large).status_code == 413
    assert server.http.post("/api/tables", content=iter([b" " * 3000] * 2)).status_code == 413
    with open_socket(server.port) as page:
        page.send(json.dumps(large))
        with pytest.raises(ConnectionClosed, match="1009"):
            page.recv(10)


def test_a_large_or_endless_head_is_refused(server):
    reply = server.http.get("/", headers={"X": "x" * 33_000})
    assert (reply.status_code, "32,768" in reply.text) == (431, True)
    with raw(server) as client:
        client.sendall(b"GET / HTTP/1.1\r\nX: " + b"x" * 40_000)
        assert client.recv(100).startswith(b"HTTP/1.1 400")


def test_a_silent_body_or_socket_is_cut_off(tight):
    with raw(tight) as client:
        client.sendall(b"POST /api/tables HTTP/1.1\r\nHost: x\r\nContent-Length: 9\r\n")
        client.sendall(b"Expect: 100-continue\r\n\r\n")
        assert b"100 Continue" in client.recv(100)
        tight.after(11)
        assert client.recv(100).startswith(b"HTTP/1.1 408")
    with open_socket(tight.port) as client:
        until(lambda: tight.registry.connections._in_all)
        tight.after(11)
        with pytest.raises(ConnectionClosed):
            client.recv(10)


@pytest.mark.parametrize("origin", ["http://evil.test", "null", "http://127.0.0.1:1", "http://"])
def test_another_sites_page_gets_no_socket(server, origin):
    with pytest.raises(InvalidStatus, match="403"):
        open_socket(server.port, origin=origin).close()


def test_our_own_page_gets_a_socket(server):
    with server.open().socket(origin=server.url) as page:
        assert heard(page)["table"]["you"] == 0


def test_a_flood_stops_only_the_one_who_sends_it(tight):
    ann, bob = tight.playing("guts")
    statuses = [ann.spectator().send("GET").status_code for _ in range(45)]
    assert (statuses[0], statuses[-1]) == (200, 429)
    assert [bob.send("POST", "/chat", {"text": "oi"}).status_code for _ in range(4)][2:] == [
        200,
        429,
    ]
    assert [bob.send("GET").status_code for _ in range(60)][-1] == 429
    assert ann.answer("in").status_code == 200  # from the same address


def test_the_number_of_tables(tight):
    ann, _ = tight.playing("guts")
    replies = [tight.http.post("/api/tables", json={"name": "X"}) for _ in range(8)]
    assert [reply.status_code for reply in replies[-2:]] == [200, 429]
    assert "8 tables" in replies[-1].text
    assert ann.answer("in").status_code == 200


def test_spectators_cannot_crowd_out_a_seat(tight):
    ann = tight.open()
    with ExitStack() as held:
        for seat, refusal in (ann.spectator(), "2 spectators"), (ann, "too many places"):
            news = [heard(held.enter_context(seat.socket())) for _ in range(3)]
            assert ["error" in it for it in news] == [False, False, True]
            assert refusal in news[2]["error"]


@pytest.mark.parametrize(
    ("limit", "cause"),
    [("connections_per_address", "Your address"), ("connections", "This server")],
)
def test_sockets_and_waiting_requests_are_counted(tmp_path, limit, cause):
    with running(tmp_path, Limits(**{limit: 2})) as served:
        ann = served.open()
        with opened(ann), opened(ann), open_socket(served.port) as third:
            assert cause in heard(third)["error"]
            assert cause in ann.send("GET", "?after=99").text
        until(lambda: ann.page("POST", "/news", {}).status_code == 200)


def test_connections_of_any_kind_are_counted(tmp_path):
    with running(tmp_path, Limits(open_connections=4)) as served:
        with raw(served), raw(served), raw(served):
            assert served.http.get("/healthz").status_code == 503
        until(lambda: served.http.get("/healthz").status_code == 200)


def test_six_friends_at_one_address_meet_no_limit(tmp_path):
    with running(tmp_path, linger=0) as served, ExitStack() as tabs:
        # Deep stacks, since a player who went broke would miss their deal.
        seats = served.playing("draw-poker", people=6, settings={"chips": 10_000})
        for seat in seats * 2:
            tabs.enter_context(seat.socket(max_queue=None))
            seat.ok("POST", "/chat", {"text": "evening"})
        seats[0].ok("PATCH", "", {"last_round": True})
        while seats[0].look()["phase"] != "closed":
            play_out(seats)
        assert seats[0].look()["games"] == 6


@contextmanager
def not_reading(served, ann):
    """A spectator's socket, which Ann has talked at until it can take no more."""
    with socket.socket() as client:
        client.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1)
        client.connect(("127.0.0.1", served.port))
        # Its library stops reading as soon as one message is waiting.
        with ann.spectator().socket(sock=client, max_queue=1) as page:
            heard(page)
            (changed,) = served.live(ann)._watchers
            for _ in range(20_000):
                ann.ok("POST", "/chat", {"text": "\U0001f0cf" * 300})
                served.after(0)
                if changed.is_set():
                    break
            yield page


@pytest.fixture
def chatty(tmp_path):
    limits = Limits(requests_per_seat=ENDLESS, remarks_per_seat=ENDLESS, changes_per_seat=ENDLESS)
    with running(tmp_path, limits, clock=FakeClock()) as served:
        for listener in served.listeners:  # whose connections inherit this
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 1)
        yield served


def test_a_client_that_stops_reading_is_dropped(chatty):
    ann = chatty.open()
    with not_reading(chatty, ann):
        connected = chatty.live(ann).presence.connected
        chatty.after(19)
        assert connected[None]
        chatty.after(2)
        until(lambda: not connected[None])


def test_a_client_that_reads_again_gets_one_message_for_all_that_it_missed(chatty):
    ann = chatty.open()
    with not_reading(chatty, ann) as page:
        for word in "the", "last", "word":
            ann.ok("POST", "/chat", {"text": word})
        news = heard(page, lambda news: news["remarks"][-1][2] == "word")
        assert [text for _, _, text in news["remarks"][-3:]] == ["the", "last", "word"]


def test_a_wait_ends_when_its_time_is_up(timed):
    ann = timed.open()
    version = ann.look()["version"]
    with ThreadPoolExecutor() as thread:
        waiting = thread.submit(ann.ok, "GET", f"?after={version}")
        until(lambda: timed.live(ann).presence.connected[0])
        timed.after(24)
        assert not waiting.done()
        timed.after(2)
        assert waiting.result()["version"] == version


@pytest.mark.parametrize("seated", [True, False])
def test_a_wait_ends_when_its_caller_hangs_up(server, seated):
    ann = server.open()
    token = f"Authorization: Bearer {ann.token}\r\n" * seated
    ann.look()
    connected = server.live(ann).presence.connected
    with raw(server) as client:
        head = f"GET /api/tables/{ann.link}?after=99 HTTP/1.1\r\nHost: x\r\n{token}\r\n"
        client.sendall(head.encode())
        until(connected.total)
    until(lambda: not connected.total(), seconds=10)


def test_a_flood_of_pings_is_cut_off(timed):
    with opened(timed.open()) as page:
        for _ in range(21):
            page.send("ping")
        assert heard(page, lambda news: "error" in news)["status"] == 429
