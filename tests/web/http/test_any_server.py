"""The application asks nothing of its server but ASGI: here it runs under Hypercorn."""

import asyncio
import socket
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypercorn.asyncio import serve
from hypercorn.config import Config
from servers import UNHURRIED, Served, heard, opened, play_out, until

from prial._evening.hosted.proof import verify
from prial._web.http.app import create_app
from prial._web.http.limits import Timing
from prial._web.tables.registry import Registry


@pytest.fixture
def hypercorn(tmp_path):
    registry, stop = Registry(tmp_path, timing=Timing(**UNHURRIED)), threading.Event()
    listener, config = socket.create_server(("127.0.0.1", 0)), Config()
    served = Served(registry, listener.getsockname()[1])
    config.bind, config.loglevel = [f"fd://{listener.detach()}"], "error"
    serving = serve(
        create_app(registry), config, shutdown_trigger=lambda: asyncio.to_thread(stop.wait)
    )
    with ThreadPoolExecutor() as thread:
        ended = thread.submit(asyncio.run, serving)
        try:
            with served.http:
                yield served
        finally:
            stop.set()
            ended.result()


def test_an_evening_by_socket_poll_and_script(hypercorn):
    assert "Prial" in hypercorn.http.get("/").text
    assert hypercorn.http.post("/api/tables", json={"name": "x" * 5000}).status_code == 413
    ann, bob = hypercorn.playing("indian-poker", bots=1, settings={"proof": True})
    with opened(ann) as page:
        cursor = bob.page("POST", "/news", {}).json()["cursor"]
        ann.ok("POST", "/close")
        play_out([ann, bob])
        heard(page, lambda news: news.get("table", {}).get("phase") == "between")
        assert bob.page("POST", "/news", {"cursor": cursor}).json()["beats"]
        version = ann.look()["version"]
        ann.ok("POST", "/ready")
        bob.ok("POST", "/ready")
        assert bob.ok("GET", f"?after={version}")["phase"] == "closed"
    assert verify(ann.send("GET", "/proof").content).games == 1
    until(lambda: not hypercorn.live(ann).presence.connected[0])
