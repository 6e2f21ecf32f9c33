"""A server of our own on loopback, and light clients for it: for the server's benchmarks."""

import asyncio
import json
import os
import re
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import psutil

import prial


@contextmanager
def serving(data, checkout=None):
    """Gives the process and its port. It runs this Prial, or the one in another checkout."""
    command = [sys.executable, "-m", "prial", "serve", "--data", str(data), "--port", "0"]
    source = Path(checkout, "src") if checkout else Path(prial.__file__).parent.parent
    assert (source / "prial").is_dir(), f"{checkout} is not a checkout of Prial"
    server = subprocess.Popen(
        [*command, "--pace", "0"],
        stdout=subprocess.PIPE,
        env=os.environ | {"PYTHONPATH": str(source)},
    )
    try:
        with server.stdout:
            lines = [server.stdout.readline() for _ in range(3)]
        yield psutil.Process(server.pid), int(re.search(rb":(\d+)/", lines[0])[1])
    finally:
        server.terminate()
        server.wait()


class Http:
    """One kept-alive connection. A full client would take more of the cores than the server."""

    def __init__(self, port, source="127.0.0.1"):
        self.port, self.source, self.streams = port, source, None

    async def call(self, method, path, token=None, body=None, parse=True):
        """The status and the reply. Raises OSError if the server has gone."""
        data = b"" if body is None else json.dumps(body).encode()
        head = f"{method} {path} HTTP/1.1\r\nHost: prial\r\nContent-Length: {len(data)}\r\n"
        head += "Content-Type: application/json\r\n" + f"Authorization: Bearer {token}\r\n" * bool(
            token
        )
        try:
            if self.streams and self.streams[0].at_eof():
                self.close()
            reader, writer = self.streams = self.streams or await asyncio.open_connection(
                "127.0.0.1", self.port, local_addr=(self.source, 0)
            )
            writer.write(f"{head}\r\n".encode() + data)
            reply = await reader.readuntil(b"\r\n\r\n")
            content = await reader.readexactly(int(re.search(rb"content-length: (\d+)", reply)[1]))
        except (OSError, asyncio.IncompleteReadError) as error:
            self.close()
            raise OSError("the server has gone") from error
        return int(reply[9:12]), json.loads(content) if parse and b"json" in reply else content

    async def ok(self, method, path, token=None, body=None):
        status, reply = await self.call(method, path, token, body)
        assert status == 200, (method, path, status, reply)
        return reply

    def close(self):
        if self.streams:
            self.streams[1].close()
        self.streams = None


async def seat_table(http, game, players, options=None, chips=100_000, **settings):
    """The table's path, and each seat's token."""
    wanted = {"name": "P0", "game": game, "options": options, "chips": chips}
    opened = await http.ok("POST", "/api/tables", body=wanted)
    path, tokens = f"/api/tables/{opened['table']}", [opened["token"]]
    for seat in range(1, players):
        tokens.append((await http.ok("POST", f"{path}/seats", body={"name": f"P{seat}"}))["token"])
    await http.ok("PATCH", path, tokens[0], {"clock": 0, **settings})
    return path, tokens


def any_action(choices, game, rng):
    """A legal action, from the choices of a view or of the page's prompt."""
    choice = rng.choice(choices)
    verb, shape = choice["verb"], choice["shape"]
    if shape == "amount":
        return f"{verb} {choice['min']}"
    if shape == "set":
        cards = choice["cards"]
        hands = ["".join(cards[3 * at : 3 * at + 3]) for at in range(choice["hands"])]
        return "set " + " ".join(sorted(hands, key=lambda it: prial.rank(it, game), reverse=True))
    if shape == "plain":
        return verb
    size = rng.choice(choice["sizes"])
    groups = [rng.sample(choice[pool], size) for pool in ("cards", "table") if pool in choice]
    return f"{verb} " + " ".join(map("".join, groups))
