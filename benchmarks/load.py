"""Many tables of four, against a server that this starts.

Every player holds the page's socket, or waits on `?after=` as a script does, and posts actions.
First each table acts about once a second, and an action's time runs from just before it is posted
until the last of the four has had its version. Then each acts as fast as it can, which saturates
the server. With --peer, another checkout's server takes turns at that with this one.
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
from contextlib import ExitStack
from itertools import product

import httptools
import uvloop
from clients import Http, any_action, seat_table, serving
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
        """Returns the seconds that the action took to reach all four."""
        players = self.players
        actor = await self.until(lambda: next((it for it in players if it.decision), None))
        decision, self.arrivals = actor.decision, []
        action = any_action(decision["choices"], self.game, self.rng)
        body = {"decision": decision["id"], "action": action}
        began = time.perf_counter()
        version = (await self.http.ok("POST", f"{self.path}/actions", actor.token, body))["version"]
        await self.until(lambda: all(player.version >= version for player in players))
        firsts = {it: when for it, seen, when in reversed(self.arrivals) if seen >= version}
        return max(firsts.values()) - began

    async def idle_call(self):
        began = time.perf_counter()
        await self.http.ok("GET", "/healthz")
        return time.perf_counter() - began

    async def repeat(self, work, seconds):
        times, due, end = [], time.monotonic() + self.rng.random(), time.monotonic() + seconds
        while due < end and time.monotonic() < end:
            await asyncio.sleep(due - time.monotonic())
            times.append(await work())
            due += self.rng.uniform(0.5, 1.5)
        return times

    async def reconnect(self):
        """The server may be about to close a connection that has lain idle."""
        self.http.close()
        await self.idle_call()

    async def hurry(self, seconds):
        """Returns how many actions it took."""
        end, actions = time.monotonic() + seconds, 0
        while time.monotonic() < end:
            await self.act()
            actions += 1
        return actions

    def close(self):
        self.http.close()
        for player in self.players:
            player.transport.close()


def milliseconds(times):
    cuts = statistics.quantiles(times, n=100)
    return f"median {1000 * cuts[49]:.1f} ms, 99th percentile {1000 * cuts[98]:.1f} ms"


def megabytes(server):
    return sum(it.memory_info().rss for it in [server, *server.children(True)]) / 1e6


def cpu_seconds(server):
    return sum(server.cpu_times()[:2])


async def seated(port, count, clients):
    tables = [Table(port, number, CLIENTS[clients]) for number in range(count)]
    for start in range(0, count, 50):
        batch = enumerate(tables[start : start + 50], start)
        await asyncio.gather(*(table.open(GAMES[at % len(GAMES)]) for at, table in batch))
    return tables


async def steady(servers, count, clients, seconds):
    ((server, port),) = servers
    tables = await seated(port, count, clients)
    gc.disable()  # a pause in the clients would be blamed on the server
    idle = await asyncio.gather(*(table.repeat(table.idle_call, 5) for table in tables))
    busy = cpu_seconds(server)
    runs = await asyncio.gather(*(table.repeat(table.act, seconds) for table in tables))
    busy, times = cpu_seconds(server) - busy, [it for run in runs for it in run]
    gc.enable()
    ratio = statistics.median(times) / statistics.median(it for run in idle for it in run)
    print(
        f"{count:,} tables of {clients}: {len(times) / seconds:,.0f} actions/s,"
        f" {milliseconds(times)}, {megabytes(server):.0f} MB, {busy / seconds:.0%} of a core."
        f" The median is {ratio:.1f} times that of /healthz.",
        flush=True,
    )
    for table in tables:
        table.close()


async def saturated(servers, count, clients, seconds, rounds):
    """The clients take a core of their own, so what counts is the server's CPU time."""
    crowds = [await seated(port, count, clients) for _, port in servers]
    by_cpu, by_wall = [[] for _ in servers], [[] for _ in servers]
    for _, at in product(range(rounds), range(len(servers))):
        await asyncio.gather(*(table.reconnect() for table in crowds[at]))
        began, busy = time.perf_counter(), cpu_seconds(servers[at][0])
        actions = sum(await asyncio.gather(*(it.hurry(seconds / rounds) for it in crowds[at])))
        by_cpu[at].append(actions / (cpu_seconds(servers[at][0]) - busy))
        by_wall[at].append(actions / (time.perf_counter() - began))
    for name, rates in ("a second of its CPU time", by_cpu), ("a second", by_wall):
        ours, *peer = rates
        said = f"Saturated by {count:,} tables of {clients}: {statistics.median(ours):,.0f} actions"
        if peer:
            ratio = statistics.median(a / b for a, b in zip(ours, *peer, strict=True))
            name += f", which is {ratio:.2f} of the peer's {statistics.median(*peer):,.0f}"
        print(f"{said} {name}.", flush=True)
    for tables in crowds:
        for table in tables:
            table.close()


def against_new_servers(checkouts, measure, *arguments):
    with ExitStack() as running:
        folders = [running.enter_context(tempfile.TemporaryDirectory()) for _ in checkouts]
        servers = [*map(running.enter_context, map(serving, folders, checkouts))]
        uvloop.run(measure(servers, *arguments))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, nargs="*", default=[250, 500])
    parser.add_argument("--saturate", type=int, default=500, help="tables; 0 skips that")
    parser.add_argument("--clients", nargs="+", choices=CLIENTS, default=[*CLIENTS])
    parser.add_argument("--seconds", type=float, default=30)
    parser.add_argument("--rounds", type=int, default=9, help="into which saturation is divided")
    parser.add_argument("--peer", help="another checkout, whose dependencies are installed here")
    given = parser.parse_args()
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 30_000), most))
    for clients, count in product(given.clients, given.tables):
        against_new_servers([None], steady, count, clients, given.seconds)
    for clients in given.clients if given.saturate else ():
        both = [None, given.peer] if given.peer else [None]
        against_new_servers(both, saturated, given.saturate, clients, given.seconds, given.rounds)


if __name__ == "__main__":
    main()
