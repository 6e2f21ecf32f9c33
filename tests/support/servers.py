"""A real server on loopback, and a client for it."""

import json
import re
import sqlite3
import threading
import time
from contextlib import closing, contextmanager

import httpx
import pytest
from commands import started
from websockets.sync.client import connect

import prial
from prial._evening.hosted.secrets import hashed
from prial._web.http import server as serving
from prial._web.http.limits import Limits, Rate, Timing
from prial._web.tables.registry import Registry
from prial._web.tables.store import FILE

ENDLESS = Rate(10**6, 1)
ROOMY = Limits(changes_per_seat=ENDLESS, analyses_per_address=ENDLESS, tables_per_address=ENDLESS)
# On the real clock nothing waits to be watched, and nothing lapses however busy the machine is.
UNHURRIED = {"pace": 0.001} | dict.fromkeys(("linger", "between_polls", "absence"), 1e6)


def until(condition, seconds=20):
    """Waits for another thread or process. To let time pass, use a fake clock."""
    end = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < end, "it never happened"
        time.sleep(0.01)
    return result


class Served:
    def __init__(self, registry, port):
        self.registry, self.port, self.url = registry, port, f"http://127.0.0.1:{port}"
        self.http = httpx.Client(base_url=self.url, trust_env=False, timeout=30, verify=False)

    def live(self, seat):
        return self.registry.loaded[hashed(seat.link)][0]

    def after(self, seconds):
        """Lets this much time pass on the fake clock, and all that falls due in it happen."""
        self.registry.clock.advance(seconds, self._is_at_rest)

    def _is_at_rest(self):
        schedulers = [scheduler for _, scheduler in self.registry.loaded.values()]
        return not (
            self.registry.bots.busy
            or self.registry.store._flushing
            or any(it._tending for it in schedulers)
        )

    def open(self, name="Ann", **fields):
        reply = self.http.post("/api/tables", json={"name": name, **fields})
        assert reply.status_code == 200, reply.text
        return Seat(self.http, reply.json()["table"], reply.json()["token"], 0)

    def playing(self, game=None, people=2, bots=0, settings=None, **fields):
        """The seats of a table that has started."""
        host = self.open(game=game, **fields)
        seats = [host, *(host.invite(name) for name in NAMES[: people - 1])]
        for _ in range(bots):
            host.ok("POST", "/bots", {"level": "easy"})
        host.ok("PATCH", "", settings or {})
        host.ok("POST", "/start")
        return seats


NAMES = ["Bob", "Cy", "Di", "Ed", "Fay", "Gil", "Hal", "Ivy", "Jo"]


class Seat:
    def __init__(self, http, link, token, number):
        self.http, self.link, self.token, self.number = http, link, token, number

    def _request(self, method, address, body):
        headers = {"Authorization": f"Bearer {self.token}"} if self.token else {}
        return self.http.request(method, address, json=body, headers=headers)

    def send(self, method, path="", body=None):
        return self._request(method, f"/api/tables/{self.link}{path}", body)

    def group(self, method, path="", body=None):
        return self._request(method, f"/api/groups/{self.link}{path}", body)

    def claim(self, number=None):
        """From another browser. Gives the claim, and the seat as that browser has it."""
        number = self.number if number is None else number
        made = self.spectator().ok("POST", f"/seats/{number}/claims")
        return made["claim"], Seat(self.http, self.link, made["token"], number)

    def ok(self, method, path="", body=None):
        reply = self.send(method, path, body)
        assert reply.status_code == 200, reply.text
        return reply.json()

    def look(self):
        return self.ok("GET")

    def invite(self, name):
        seat = self.spectator().ok("POST", "/seats", {"name": name})
        return Seat(self.http, self.link, seat["token"], seat["seat"])

    def spectator(self):
        return Seat(self.http, self.link, None, None)

    def answer(self, action, decision=None):
        body = {"decision": decision or self.look()["decision"], "action": action}
        return self.send("POST", "/actions", body)

    def page(self, method, path, body=None):
        """A request to one of the page's own routes for this table."""
        return self._request(method, f"/page/tables/{self.link}{path}", body)

    def at(self, served):
        """The same seat, after a restart."""
        return Seat(served.http, self.link, self.token, self.number)

    @contextmanager
    def socket(self, **how):
        with open_socket(self.http.base_url.port, **how) as socket:
            socket.send(json.dumps({"table": self.link, "token": self.token}))
            yield socket


def open_socket(port, **how):
    return connect(f"ws://127.0.0.1:{port}/page/socket", proxy=None, close_timeout=0.1, **how)


@contextmanager
def opened(seat):
    """A socket that has had its first message, so the table knows of it."""
    with seat.socket(max_queue=None) as socket:
        heard(socket)
        yield socket


def heard(socket, wanted=lambda news: True):
    while not wanted(news := json.loads(socket.recv(20))):
        pass
    return news


def to_act(seats):
    """A seat that owes a decision, and what it sees. None once the game is over."""

    def find():
        for seat in seats:
            table = seat.look()
            if table["decision"] or table["phase"] not in ("playing", "choosing"):
                return [(seat, table) if table["decision"] else None]
        return None

    return until(find)[0]


def play_out(seats, bot=None):
    bot = bot or prial.bot("easy", seed=1)
    while (turn := to_act(seats)) and turn[1]["view"]:
        seat, table = turn
        action = bot.act(prial.View.from_dict(table["view"]))
        assert seat.answer(str(action), table["decision"]).status_code == 200


def next_game(seat):
    """Returns the table once it has moved on."""
    if (before := seat.look())["phase"] != "between":
        return before
    seat.ok("POST", "/ready")
    return seat.ok("GET", f"?after={before['version']}")


def edit(folder, statement):
    with closing(sqlite3.connect(folder / FILE)) as database, database:
        assert database.execute(statement).rowcount


@contextmanager
def running(data, limits=None, port=0, public_url=None, lan_url=None, clock=None, **timing):
    timing = Timing(**({} if clock else UNHURRIED) | timing)
    registry = Registry(data, limits, timing, public_url, lan_url, clock)
    with serving.listening("127.0.0.1", port) as listeners:
        server = serving.configured(registry)
        served = Served(registry, listeners[0].getsockname()[1])
        served.listeners = listeners
        thread = threading.Thread(target=serving.run, args=(server, registry, listeners))
        thread.start()
        try:
            until(lambda: server.started)
            with served.http:
                yield served
        finally:
            server.should_exit = True
            thread.join()


@contextmanager
def serve(*flags, data="tables"):
    """`prial serve` in a process of its own. Gives that, a client, and what it first said."""
    with started(" ".join(["serve --port 0 --data", str(data), *flags])) as process:
        said = ""
        while "Ctrl-C" not in said:
            said += process.stdout.readline() or pytest.fail(process.stderr.read())
        served = Served(None, int(re.search(r":(\d+)/", said)[1]))
        with closing(served.http):
            yield process, served, said
