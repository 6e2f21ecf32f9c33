"""Plays one game against a bot, on a server from the Prial that this Python has installed."""

import json
import re
import subprocess
import sys
from urllib.request import ProxyHandler, Request, build_opener

import prial


def fetch(path, body=None, token=None):
    headers = {"Content-Type": "application/json"}
    headers |= {"Authorization": f"Bearer {token}"} if token else {}
    request = Request(url + path, None if body is None else json.dumps(body).encode(), headers)
    with build_opener(ProxyHandler({})).open(request, timeout=40) as reply:
        return json.load(reply) if path.startswith("api") else reply.read().decode()


command = [sys.executable, "-m", "prial", "serve", "--port", "0", "--pace", "0"]
with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
    try:
        url = re.search(r"http://\S+", server.stdout.readline())[0]
        for file in [*re.findall(r'"(files/[^"]+)"', fetch("")), "files/table/room.js"]:
            assert fetch(file)
        opened = fetch("api/tables", {"name": "Ann", "game": "indian-poker"})
        table, token = f"api/tables/{opened['table']}", opened["token"]
        fetch(f"{table}/bots", {"level": "hard"}, token)
        fetch(f"{table}/start", {}, token)
        while (seen := fetch(table, token=token))["games"] < 2:
            if seen["decision"]:
                action = str(prial.bot("easy").act(prial.View.from_dict(seen["view"])))
                fetch(f"{table}/actions", {"decision": seen["decision"], "action": action}, token)
            fetch(f"{table}?after={seen['version']}", token=token)
        assert sum(fetch(f"{table}/ledger")["games"][0]["won"]) == 0
    finally:
        server.terminate()
