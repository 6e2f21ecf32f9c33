"""What it takes to open a group with 5 evenings, and one with 500, as a client sees it.

Each has six members and a game each evening. Opening is the two requests that the season's page
makes. The groups take turns, and each figure is a median in milliseconds.
"""

import asyncio
import statistics
import tempfile
import time

from clients import Http, seat_table, serving

SIZES, PLAYERS, ROUNDS = (5, 500), 6, 200


async def group_of(http, evenings):
    table, tokens = await seat_table(http, "put-and-take", PLAYERS)
    kept = await http.ok("POST", f"{table}/group", tokens[0], {"name": "Ours"})
    group = f"/api/groups/{kept['group']}"
    for number in range(evenings):
        # Members take turns to host, which spreads the changes over their allowances.
        host = tokens[number % PLAYERS]
        table = f"/api/tables/{(await http.ok('POST', f'{group}/evenings', host))['table']}"
        for token in tokens:
            await http.ok("POST", f"{table}/seats", body={"name": "?", "token": token})
        for step in "start", "close":
            await http.ok("POST", f"{table}/{step}", host)
    return group, tokens[0]


async def measure(port):
    http = Http(port)
    groups = {size: await group_of(http, size) for size in SIZES}
    times = {(size, path): [] for path in ("", "/evenings") for size in SIZES}
    for _ in range(ROUNDS):
        for size, path in times:
            (group, token), began = groups[size], time.perf_counter()
            await http.ok("GET", group + path, token)
            times[size, path].append(1000 * (time.perf_counter() - began))
    for name, paths in ("Tonight's table", [""]), ("The season's page", ["", "/evenings"]):
        few, many = (sum(statistics.median(times[size, it]) for it in paths) for size in SIZES)
        print(f"{name:<18}{few:7.2f} ms with 5{many:7.2f} with 500{many / few:7.2f} times")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as data, serving(data) as (_, port):
        asyncio.run(measure(port))
