"""What real clients, proxies and networks send."""

import json
import socket
from contextlib import ExitStack

import httpx
import pytest
from servers import heard, open_socket, running, serve

from prial._web.http.limits import Limits


def test_an_offer_of_http_2_is_answered_in_http_1(server):
    offer = {
        "Connection": "Upgrade, HTTP2-Settings",
        "Upgrade": "h2c",
        "HTTP2-Settings": "AAMAAABk",
    }
    reply = server.http.post("/api/tables", json={"name": "A"}, headers=offer)
    assert (reply.status_code, reply.http_version) == (200, "HTTP/1.1")
    assert server.http.get(f"/api/tables/{reply.json()['table']}").status_code == 200


def test_a_socket_takes_as_large_a_head_as_a_request():
    cookie = {"Cookie": "a=" + "0" * 30_000}
    with serve() as (_, served, _), served.open().socket(additional_headers=cookie) as page:
        assert heard(page)["table"]["you"] == 0
        assert served.http.get("/", headers=cookie).status_code == 200


def test_every_address_means_ipv4_too():
    try:
        socket.create_server(("::1", 0), family=socket.AF_INET6).close()
    except OSError:
        pytest.skip("This machine has no IPv6.")
    with serve("--host", "::") as (_, served, said):
        assert f"Prial is at {served.url}/" in said
        for url in served.url, f"http://[::1]:{served.port}":
            assert httpx.get(f"{url}/healthz", trust_env=False).status_code == 200


def test_visitors_behind_a_proxy_each_have_their_own_connections(tmp_path):
    with running(tmp_path, Limits(connections_per_address=2)) as served, ExitStack() as held:
        greeting = json.dumps({"table": served.open().link, "token": None})

        def visit(visitor):
            forwarded = {"X-Forwarded-For": f"192.0.2.{visitor}"}
            return held.enter_context(open_socket(served.port, additional_headers=forwarded))

        for page in map(visit, (1, 1, 2, 2, 3)):
            page.send(greeting)
            assert "table" in heard(page)
        assert "too many connections" in heard(visit(1))["error"]
