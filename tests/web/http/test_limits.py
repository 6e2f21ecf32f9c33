"""A rude guest meets a quick, clear limit, and everyone else plays on."""

import json
import socket
from contextlib import ExitStack, suppress

import pytest
from servers import heard, open_socket, play_out, running, until
from websockets.exceptions import ConnectionClosed, InvalidStatus

from prial._evening.hosted.secrets import hashed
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
    with running(tmp_path, TIGHT, greeting=0.3) as served:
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
    with open_socket(server.port) as line:
        line.send(json.dumps(large))
        with pytest.raises(ConnectionClosed, match="1009"):
            line.recv(10)


def test_an_endless_or_silent_request_is_cut_off(tight):
    with raw(tight) as line:
        line.sendall(b"GET / HTTP/1.1\r\nX: " + b"x" * 40_000)
        assert line.recv(100).startswith(b"HTTP/1.1 431")
    with raw(tight) as line, suppress(ConnectionResetError):
        line.sendall(b"GET / HT")
        assert line.recv(100) == b""
    with open_socket(tight.port) as line, pytest.raises(ConnectionClosed):
        line.recv(10)


@pytest.mark.parametrize("origin", ["http://evil.test", "null", "http://127.0.0.1:1", "http://"])
def test_another_sites_page_gets_no_socket(server, origin):
    with pytest.raises(InvalidStatus, match="403"):
        open_socket(server.port, origin=origin).close()


def test_our_own_page_gets_a_socket(server):
    with server.open().socket(origin=server.url) as line:
        assert heard(line)["table"]["you"] == 0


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


def test_connections_from_one_address(tmp_path):
    with running(tmp_path, Limits(connections_per_address=3)) as served, ExitStack() as held:
        lines = [held.enter_context(raw(served)) for _ in range(4)]
        assert b"too many connections" in lines[-1].recv(500)
        held.close()
        until(lambda: served.http.get("/healthz").status_code == 200)


def test_six_friends_at_one_address_meet_no_limit(tmp_path):
    with running(tmp_path, linger=0) as served, ExitStack() as tabs:
        seats = served.playing("draw-poker", people=6)
        for seat in seats * 2:
            tabs.enter_context(seat.socket(max_queue=None))
            seat.ok("POST", "/chat", {"text": "evening"})
        seats[0].ok("PATCH", "", {"last_round": True})
        while seats[0].look()["phase"] != "closed":
            play_out(seats)
        assert seats[0].look()["games"] == 6


def deaf_socket(served, seat):
    """A socket that has greeted the server, and will never read from it."""
    line = socket.socket()
    line.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1)
    line.connect(("127.0.0.1", served.port))
    line.sendall(
        b"GET /page/socket HTTP/1.1\r\nHost: x\r\nUpgrade: websocket\r\nConnection: upgrade\r\n"
        b"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
    )
    assert b"101" in line.recv(4096)
    greeting = json.dumps({"table": seat.link, "token": None}).encode()
    line.sendall(bytes([0x81, 0x80 | len(greeting), 0, 0, 0, 0]) + greeting)
    return line


def test_a_client_that_stops_reading_is_dropped_with_little_queued(tmp_path):
    chatty = Limits(remarks_per_seat=Rate(10**6, 1), changes_per_seat=Rate(10**6, 1))
    with running(tmp_path, chatty, stuck_reader=0.3) as served:
        ann = served.open()
        with deaf_socket(served, ann):
            live = until(lambda: [*served.registry.loaded.values()])[0][0]
            until(lambda: live.bells)
            (line,) = (it for it in served.connections if hasattr(it, "writable"))
            line.transport.get_extra_info("socket").setsockopt(
                socket.SOL_SOCKET, socket.SO_SNDBUF, 1
            )
            queued = []
            while live.bells:
                ann.ok("POST", "/chat", {"text": "\U0001f0cf" * 300})
                queued.append(line.transport.get_write_buffer_size())
                assert len(queued) < 5000
    assert 60_000 < max(queued) < 70_000


def test_a_client_that_reads_again_is_brought_up_to_date(tmp_path):
    with running(tmp_path, Limits(remarks_per_seat=Rate(10**6, 1))) as served:
        ann = served.open()
        with deaf_socket(served, ann) as client:
            line = until(lambda: [it for it in served.connections if hasattr(it, "writable")])[0]
            ends = line.transport.get_extra_info("socket")
            ends.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 1)
            while line.is_ready:
                ann.ok("POST", "/chat", {"text": "\U0001f0cf" * 300})
            ann.ok("POST", "/chat", {"text": "the last word"})
            client.settimeout(20)
            read = b""
            while b"the last word" not in read:
                read += (more := client.recv(1 << 16))
                assert more


def test_a_wait_ends_when_its_time_is_up(tmp_path):
    with running(tmp_path, long_poll=0.05) as served:
        ann = served.open()
        version = ann.look()["version"]
        assert ann.ok("GET", f"?after={version}")["version"] == version


@pytest.mark.parametrize("seated", [True, False])
def test_a_wait_ends_when_its_caller_hangs_up(server, seated):
    ann = server.open()
    token = f"Authorization: Bearer {ann.token}\r\n" * seated
    with socket.create_connection(("127.0.0.1", server.port)) as line:
        line.sendall(f"GET /api/tables/{ann.link}?after=99 HTTP/1.1\r\n{token}\r\n".encode())
        live = until(lambda: server.registry.loaded.get(hashed(ann.link)))[0]
        until(lambda: live.bells)
    until(lambda: not live.bells, seconds=10)
    assert not any(live.connected.values())


def test_a_flood_of_pings_is_cut_off(server):
    ping = bytes([0x89, 0x80 | 125, 0, 0, 0, 0]) + b"x" * 125
    with deaf_socket(server, server.open()) as line, pytest.raises(ConnectionError):
        line.sendall(ping * 200_000)
