"""Many tables of four, each acting about once a second, against a server that this starts.

Every player holds the page's socket and posts actions as the page does. An action's time runs
from just before it is posted until the last of the four sockets has had its version. The peer is
the same server answering /healthz to the same clients, which is all HTTP and no Prial.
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
        self.socket = ClientProtocol(parse_uri("ws://prial/page/socket"))

    def connection_made(self, transport):
        self.transport = transport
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
                self.version, self.decision = news["version"], news.get("decision", self.decision)
                self.table.arrivals.append((self, self.version, time.perf_counter()))
                self.table.news.set()
        self.flush()


class Table:
    def __init__(self, port, number):
        # One address may hold only so many connections.
        self.port, self.source = port, f"127.0.0.{2 + number // 250}"
        self.http, self.rng = Http(port, self.source), random.Random(number)
        self.news, self.arrivals = asyncio.Event(), []

    async def open(self, game):
        self.path, tokens = await seat_table(self.http, game, PLAYERS)
        self.players = [Player(self, token) for token in tokens]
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
        body = {"decision": decision["id"], "action": any_action(decision["choices"], self.rng)}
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


async def crowd(port, server, count, seconds):
    tables = [Table(port, number) for number in range(count)]
    for start in range(0, count, 50):
        batch = enumerate(tables[start : start + 50], start)
        await asyncio.gather(*(table.open(GAMES[at % len(GAMES)]) for at, table in batch))
    gc.disable()  # a pause in the clients would be blamed on the server
    peer = await asyncio.gather(*(table.repeat(table.idle_call, 5) for table in tables))
    busy = sum(server.cpu_times()[:2])
    runs = await asyncio.gather(*(table.repeat(table.act, seconds) for table in tables))
    busy, times = sum(server.cpu_times()[:2]) - busy, [it for run in runs for it in run]
    gc.enable()
    peer = [it for run in peer for it in run]
    print(
        f"{count:,} tables: {len(times) / seconds:,.0f} actions/s, {milliseconds(times)},"
        f" {megabytes(server):.0f} MB, {busy / seconds:.0%} of a core. The median is"
        f" {statistics.median(times) / statistics.median(peer):.1f} times that of /healthz.",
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
    parser.add_argument("--tables", type=int, nargs="*", default=[400, 500, 1000])
    parser.add_argument("--seconds", type=float, default=30)
    parser.add_argument("--games", type=int, default=1000, help="at one table; 0 skips that")
    arguments = parser.parse_args()
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 30_000), most))
    for count in arguments.tables:
        against_a_new_server(crowd, count, arguments.seconds)
    if arguments.games:
        against_a_new_server(long_evening, arguments.games)


if __name__ == "__main__":
    main()
