"""What a page, an action and a bot's move cost early and late in one long game of Crash.

Three people and an easy bot are at the table. The game is played in this process and stored, and a
server is started on a copy of it. Each figure is a median in milliseconds, as a client sees it.
With --peer, another checkout's server is measured on the same games, in turn with this one.
"""

import argparse
import asyncio
import json
import shutil
import statistics
import tempfile
import time
from collections import defaultdict
from contextlib import ExitStack, asynccontextmanager, closing
from pathlib import Path
from random import Random

from clients import Http, any_action, serving
from websockets.asyncio.client import connect

from prial._evening.hosted import controls, seating
from prial._evening.hosted.secrets import hashed
from prial._web.clock import Clock
from prial._web.tables.store import Store

ENDLESS = {"target": 10**6, "max_deals": 10**6, "fours": False}
LONG, OTHER = "long", "other"  # the tables' links


async def store_game(folder, actions):
    """Returns the people's tokens."""
    table, token = seating.open_table("Ann", "crash", ENDLESS, 10**6)
    tokens, rng = [token, *(seating.join(table, name)[1] for name in ("Bob", "Cy"))], Random(1)
    seating.add_bot(table, "easy")
    controls.change(table, {"clock": 0})
    controls.start(table)
    with closing(Store(folder, Clock())) as store:
        table_id, writes = await store.add(hashed(LONG), table), []
        await store.add(hashed(OTHER), seating.open_table("Di", None, {}, 100)[0])
        for version in range(2, 2 + actions):
            seat = min(table.decisions())
            choices = table.latest.game.legal_actions(seat).to_dict()["choices"]
            table.answer(seat, any_action(choices, "crash", rng))
            writes.append(store.save(table_id, version, table.take_changes()))
        await asyncio.gather(*writes)
    return tokens


class Page:
    def __init__(self, socket):
        self.socket, self.version, self.decision = socket, 0, None

    async def reach(self, version):
        while self.version < version:
            news = json.loads(await self.socket.recv())
            self.version, self.decision = news["version"], news.get("decision", self.decision)


class Run:
    """One server, with one length of game."""

    def __init__(self, port, tokens):
        self.port, self.tokens, self.http = port, tokens, Http(port)
        self.times, self.rng = defaultdict(list), Random(1)

    @asynccontextmanager
    async def timing(self, name):
        began = time.perf_counter()
        yield
        self.times[name].append(1000 * (time.perf_counter() - began))

    async def page(self, token):
        url = f"ws://127.0.0.1:{self.port}/page/socket"
        page = Page(await connect(url, proxy=None, max_size=None, ping_interval=None))
        await page.socket.send(json.dumps({"table": LONG, "token": token}))
        await page.reach(1)
        return page

    async def beside_another(self, name, path):
        """Times one request, and the longest that another table is kept waiting by it."""

        async def request():
            with closing(Http(self.port)) as http:
                async with self.timing(name):
                    status, _ = await http.call("GET", path, self.tokens[0], parse=False)
            assert status == 200

        await self.http.ok("GET", f"/api/tables/{OTHER}")
        asking, waits = asyncio.create_task(request()), []
        while not asking.done():
            began = time.perf_counter()
            await self.http.ok("GET", f"/api/tables/{OTHER}")
            waits.append(1000 * (time.perf_counter() - began))
            await asyncio.sleep(0.01)
        await asking
        self.times[f"{name}: another table's longest wait"] = [max(waits)]

    async def sit(self):
        """Leaves the bot having set its hands, and the people yet to."""
        version = (await self.http.ok("POST", f"/api/tables/{LONG}/ready", self.tokens[0]))[
            "version"
        ]
        self.pages = [await self.page(token) for token in self.tokens]
        await self.all_reach(version + 1)

    async def all_reach(self, version):
        for page in self.pages:
            await page.reach(version)

    async def open_page(self):
        async with self.timing("A page opened"):
            page = await self.page(self.tokens[0])
        await page.socket.close()

    async def play_deal(self):
        for page, token in zip(self.pages, self.tokens, strict=True):
            action = any_action(page.decision["choices"], "crash", self.rng)
            body = {"decision": page.decision["id"], "action": action}
            last = page is self.pages[-1]
            async with self.timing("An action that ends a deal" if last else "An action"):
                reply = await self.http.ok("POST", f"/api/tables/{LONG}/actions", token, body)
                await self.all_reach(reply["version"])
        async with self.timing("A bot's move"):
            await self.all_reach(reply["version"] + 1)


async def measure(scratch, checkouts, lengths, rounds):
    runs = {}
    with ExitStack() as servers:
        for actions in lengths:
            tokens = await store_game(stored := scratch / str(actions), actions)
            for name, checkout in checkouts.items():
                folder = shutil.copytree(stored, scratch / f"{name}-{actions}")
                _, port = servers.enter_context(serving(folder, checkout))
                runs[f"{name}, {actions:,}"] = run = Run(port, tokens)
                await run.beside_another("Read from the disk", f"/api/tables/{LONG}/ledger.csv")
                await run.sit()
        for _ in range(rounds):
            for run in runs.values():
                await run.open_page()
                await run.play_deal()
        for run in runs.values():
            await run.beside_another("A script's first view", f"/api/tables/{LONG}")
    print(f"{'Milliseconds, after so many actions':52}", *(f"{name:>12}" for name in runs))
    for row in run.times:
        medians = (statistics.median(it.times[row]) for it in runs.values())
        print(f"{row:52}", *(f"{median:12,.1f}" for median in medians))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--actions", type=int, nargs="+", default=[100, 9000], help="in fours")
    parser.add_argument("--rounds", type=int, default=9)
    parser.add_argument("--peer", help="another checkout, whose dependencies are installed here")
    given = parser.parse_args()
    checkouts = {"This": None} | ({"Peer": given.peer} if given.peer else {})
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(measure(Path(scratch), checkouts, given.actions, given.rounds))


if __name__ == "__main__":
    main()
