"""Kills a server at random while every game is being played on it, and checks that nothing is lost.

Each table has one client for all its seats. After a restart it first checks that the table is as
it last saw it, or one action on, and then repeats its last answers. At the end each table closes,
and the actions in its proof must be exactly those that were acknowledged, in order.
A few tables, chosen afresh, play between one kill and the next, and the groups play throughout.
"""

import argparse
import asyncio
import io
import multiprocessing
import random
import socket
import tempfile
import time
import tomllib
from collections import Counter
from contextlib import closing, redirect_stdout, suppress

from clients import Http, seat_table
from regulars import Regulars

import prial
from prial._cli.main import run as run_command
from prial._engine.legal import choices_of
from prial._evening.hosted.proof import verify

PLAYERS, AT_ONCE, GROUPS = 3, 5, 3
FORKS = multiprocessing.get_context("forkserver")
FORKS.set_forkserver_preload(["__main__", "prial._web.http.server", "prial._recipes.shipped"])


class Client:
    def __init__(self, port, game, rng, tally):
        self.http, self.game, self.rng, self.tally = Http(port), game, rng, tally
        self.acknowledged = []  # seat, decision, action
        self.unsure = None  # sent, and not answered
        self.seen = {}  # each seat's latest sight of the table
        self.version = 0

    async def open(self):
        options = (
            {"max_deals": 4}
            if self.game and "max_deals" in prial.GAMES[self.game].options
            else None
        )
        self.path, self.tokens = await seat_table(
            self.http, self.game, PLAYERS, options, proof=True
        )
        await self.http.ok("POST", f"{self.path}/start", self.tokens[0])

    async def look(self, seat):
        table = await self.http.ok("GET", self.path, self.tokens[seat])
        assert table["version"] >= self.version, "an acknowledged change was lost"
        before = self.seen.get(seat)
        if before and before["version"] == table["version"]:
            assert before == table, "the same version shows something else"
        assert sum(player["net"] for player in table["players"]) == 0
        pot = table["view"]["pot"] if table["view"] else 0
        assert sum(table["stacks"]) + pot == sum(player["bought"] for player in table["players"])
        self.seen[seat], self.version = table, table["version"]
        return table

    async def send(self, seat, decision, action):
        body = {"decision": decision, "action": action}
        reply = await self.http.ok("POST", f"{self.path}/actions", self.tokens[seat], body)
        self.version = max(self.version, reply["version"])

    async def recover(self):
        tables = [await self.look(seat) for seat in range(PLAYERS)]
        if self.acknowledged:
            await self.send(*self.acknowledged[-1])
        if self.unsure:
            stored = tables[self.unsure[0]]["decision"] != self.unsure[1]
            self.tally["in flight, and stored" if stored else "in flight, and not stored"] += 1
            await self.answer(*self.unsure)

    async def answer(self, *answer):
        self.unsure = answer
        await self.send(*answer)
        self.acknowledged.append(answer)
        self.unsure = None

    async def step(self):
        table = await self.look(seat := self.rng.randrange(PLAYERS))
        if not table["decision"]:
            return table
        if table["view"]:
            view = prial.View.from_dict(table["view"])
            action = str(self.rng.choice(choices_of(view.legal_actions)).random(self.rng))
        else:
            action = f"choose {self.rng.choice([*prial.GAMES])}"
        await self.answer(seat, table["decision"], action)
        return table

    async def play(self):
        with suppress(OSError):
            await self.recover()
            while True:
                await self.step()

    async def finish(self):
        await self.recover()
        await self.http.ok("POST", f"{self.path}/close", self.tokens[0])
        while (await self.step())["phase"] != "closed":
            pass
        proof = await self.http.ok("GET", f"{self.path}/proof")
        found = verify(proof, self.seen[0]["hash"])
        stored = [it for game in tomllib.loads(proof.decode())["games"] for it in by_seat(game)]
        sent = [(seat, it) for seat, _, it in self.acknowledged if "choose" not in it]
        assert stored == sent, "an action was lost, or applied twice"
        ledger = await self.http.ok("GET", f"{self.path}/ledger")
        assert [seat["net"] for seat in ledger["seats"]] == [net for _, net in found.nets]
        assert sum(net for _, net in found.nets) == 0
        self.tally.update(games=found.games, actions=len(stored))
        self.http.close()


def by_seat(game):
    """A history numbers only those who were dealt in, and a player may have run out of chips."""
    for line in game["actions"]:
        player, action = line.split(" ", 1)
        yield game["_seats"][int(player[1:]) - 1], action


def serve(data, port):
    with redirect_stdout(io.StringIO()):
        # Without a pause, Put and Take would deal as fast as the disk allows.
        run_command(["serve", "--data", data, "--port", str(port), "--pace", "0.002"])


async def started(data, port):
    """Forked from a process that has only imported Prial, which is most of what a start takes."""
    (server := FORKS.Process(target=serve, args=(data, port))).start()
    with closing(Http(port)) as http:
        while server.is_alive():
            with suppress(OSError):
                await http.ok("GET", "/healthz")
                return server
            await asyncio.sleep(0.02)
    raise SystemExit("The server did not start again.")


async def run(kills, seed, data):
    rng, tally = random.Random(seed), Counter()
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    server = await started(data, port)
    try:
        clients = [Client(port, game, rng, tally) for game in [*prial.GAMES, None]]
        await asyncio.gather(*(client.open() for client in clients))
        groups = [Regulars(port, rng, tally) for _ in range(GROUPS)]
        meeting = asyncio.gather(*(group.run() for group in groups))
        for _ in range(kills):
            playing = asyncio.gather(*(client.play() for client in rng.sample(clients, AT_ONCE)))
            before = sum(len(client.acknowledged) for client in clients)
            while sum(len(client.acknowledged) for client in clients) == before:
                await asyncio.wait([playing], timeout=0.01)
                for work in playing, meeting:
                    assert not work.done(), work.result()
            await asyncio.sleep(rng.uniform(0, 0.2))
            server.kill()
            await playing
            server.join()
            tally["kills"] += 1
            server = await started(data, port)
        for group in groups:
            group.going_on = False
        await meeting
        for client in clients:
            await client.finish()
    finally:
        server.terminate()
        server.join()
    return tally


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=1)
    arguments, began = parser.parse_args(), time.monotonic()
    with tempfile.TemporaryDirectory() as data:
        tally = asyncio.run(run(arguments.kills, arguments.seed, data))
    for name, number in sorted(tally.items()):
        print(f"{number:10,} {name}")
    print(f"None lost, none twice, every ledger at zero, in {time.monotonic() - began:.0f} s.")


if __name__ == "__main__":
    main()
