"""Many tables of four, each acting about once a second, against a server that this starts.

Every player holds the page's socket, or waits on `?after=` as a script does, and posts actions. An
action's time runs from just before it is posted until the last of the four has had its version.
The peer is the same server answering /healthz to the same clients, which is all HTTP and no Prial.
"""

import argparse
import asyncio
import gc
import json
import random
import resource
import statistics
import tempfile
import time
from itertools import product

import httptools
import psutil
import uvloop
from clients import Http, any_action, seat_table, start_server
from pydantic_core import from_json
from websockets.client import ClientProtocol
from websockets.frames import Frame, Opcode
from websockets.uri import parse_uri

import prial

PLAYERS = 4
GAMES = [game for game in prial.GAMES if prial.GAMES[game].describe().actions]


class Player(asyncio.Protocol):
    def __init__(self, table, token):
        self.table, self.token, self.version, self.decision = table, token, 0, None

    def hear(self, version, decision):
        self.version, self.decision = version, decision
        self.table.arrivals.append((self, version, time.perf_counter()))
        self.table.news.set()


class Page(Player):
    def connection_made(self, transport):
        self.transport = transport
        self.socket = ClientProtocol(parse_uri("ws://prial/page/socket"))
        self.socket.send_request(self.socket.connect())
        self.flush()

    def flush(self):
        if data := self.socket.data_to_send():
            self.transport.writelines(data)

    def data_received(self, data):
        self.socket.receive_data(data)
        for event in self.socket.events_received():
            if not isinstance(event, Frame):
                link = self.table.path.rpartition("/")[2]
                self.socket.send_text(json.dumps({"table": link, "token": self.token}).encode())
            elif event.opcode is Opcode.TEXT:
                news = from_json(event.data)
                self.hear(news["version"], news.get("decision", self.decision))
        self.flush()


class Script(Player):
    def connection_made(self, transport):
        self.transport, self.body = transport, []
        self.parser = httptools.HttpResponseParser(self)
        self.ask()

    def data_received(self, data):
        self.parser.feed_data(data)

    def on_body(self, data):
        self.body.append(data)

    def ask(self):
        head = f"Host: prial\r\nAuthorization: Bearer {self.token}\r\n\r\n"
        self.transport.write(
            f"GET {self.table.path}?after={self.version} HTTP/1.1\r\n{head}".encode()
        )

    def on_message_complete(self):
        table = from_json(b"".join(self.body))
        self.body.clear()
        name = table["decision"]
        self.hear(table["version"], name and {"id": name, **table["view"]["legal_actions"]})
        self.ask()


CLIENTS = {"pages": Page, "scripts": Script}


class Table:
    def __init__(self, port, number, client=Page):
        # One address may hold only so many connections.
        self.port, self.source = port, f"127.0.0.{2 + number // 250}"
        self.http, self.rng = Http(port, self.source), random.Random(number)
        self.news, self.arrivals = asyncio.Event(), []
        self.client = client

    async def open(self, game):
        self.game = game
        self.path, tokens = await seat_table(self.http, game, PLAYERS)
        self.players = [self.client(self, token) for token in tokens]
        for player in self.players:
            await asyncio.get_running_loop().create_connection(
                lambda player=player: player, "127.0.0.1", self.port, local_addr=(self.source, 0)
            )
        await self.http.ok("POST", f"{self.path}/start", tokens[0])
        for _ in range(self.rng.randrange(16)):  # or every table would reach its showdown at once
            await self.act()

    async def until(self, condition):
        while not (found := condition()):
            self.news.clear()
            await self.news.wait()
        return found

    async def act(self):
        """Returns the seconds that the action took to reach all four, and the game's number."""
        players = self.players
        actor = await self.until(lambda: next((it for it in players if it.decision), None))
        decision, self.arrivals = actor.decision, []
        action = any_action(decision["choices"], self.game, self.rng)
        body = {"decision": decision["id"], "action": action}
        began = time.perf_counter()
        version = (await self.http.ok("POST", f"{self.path}/actions", actor.token, body))["version"]
        await self.until(lambda: all(player.version >= version for player in players))
        firsts = {it: when for it, seen, when in reversed(self.arrivals) if seen >= version}
        return max(firsts.values()) - began, int(decision["id"].partition("-")[0])

    async def idle_call(self):
        began = time.perf_counter()
        await self.http.ok("GET", "/healthz")
        return time.perf_counter() - began, 0

    async def repeat(self, work, seconds):
        times, due, end = [], time.monotonic() + self.rng.random(), time.monotonic() + seconds
        while due < end and time.monotonic() < end:
            await asyncio.sleep(due - time.monotonic())
            times.append((await work())[0])
            due += self.rng.uniform(0.5, 1.5)
        return times

    def close(self):
        self.http.close()
        for player in self.players:
            player.transport.close()


def milliseconds(times):
    cuts = statistics.quantiles(times, n=100)
    return f"median {1000 * cuts[49]:.1f} ms, 99th percentile {1000 * cuts[98]:.1f} ms"


def megabytes(server):
    return sum(it.memory_info().rss for it in [server, *server.children(True)]) / 1e6


async def crowd(port, server, count, clients, seconds):
    tables = [Table(port, number, CLIENTS[clients]) for number in range(count)]
    for start in range(0, count, 50):
        batch = enumerate(tables[start : start + 50], start)
        await asyncio.gather(*(table.open(GAMES[at % len(GAMES)]) for at, table in batch))
    gc.disable()  # a pause in the clients would be blamed on the server
    peer = await asyncio.gather(*(table.repeat(table.idle_call, 5) for table in tables))
    busy = sum(server.cpu_times()[:2])
    runs = await asyncio.gather(*(table.repeat(table.act, seconds) for table in tables))
    busy, times = sum(server.cpu_times()[:2]) - busy, [it for run in runs for it in run]
    gc.enable()
    ratio = statistics.median(times) / statistics.median(it for run in peer for it in run)
    print(
        f"{count:,} tables of {clients}: {len(times) / seconds:,.0f} actions/s,"
        f" {milliseconds(times)}, {megabytes(server):.0f} MB, {busy / seconds:.0%} of a core."
        f" The median is {ratio:.1f} times that of /healthz.",
        flush=True,
    )
    for table in tables:
        table.close()


async def long_evening(port, _, games):
    table, by_game = Table(port, 0), {}
    await table.open("draw-poker")
    while len(by_game) <= games:
        seconds, game = await table.act()
        by_game.setdefault(game, []).append(seconds)
    for first in 1, games - 49:
        times = [it for game in range(first, first + 50) for it in by_game[game]]
        print(f"Games {first:,} to {first + 49:,} at one table: {milliseconds(times)}.")
    table.close()


def against_a_new_server(measure, *arguments):
    with tempfile.TemporaryDirectory() as data:
        server, port = start_server(data)
        try:
            uvloop.run(measure(port, psutil.Process(server.pid), *arguments))
        finally:
            server.kill()
            server.wait()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, nargs="*", default=[500, 1000, 2000])
    parser.add_argument("--clients", nargs="+", choices=CLIENTS, default=[*CLIENTS])
    parser.add_argument("--seconds", type=float, default=30)
    parser.add_argument("--games", type=int, default=1000, help="at one table; 0 skips that")
    arguments = parser.parse_args()
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 30_000), most))
    for clients, count in product(arguments.clients, arguments.tables):
        against_a_new_server(crowd, count, clients, arguments.seconds)
    if arguments.games:
        against_a_new_server(long_evening, arguments.games)


if __name__ == "__main__":
    main()
