"""Describes a release as its users meet it. Nothing here may touch a private name."""

import dataclasses
import inspect
import json
import re
import subprocess
import sys
from contextlib import contextmanager

import httpx

import prial
import prial.research.openspiel
import prial.research.pettingzoo

COMMANDS = (
    *("play", "resume", "games", "rules", "rank", "replay", "odds", "advise", "match", "serve"),
    *("verify", "solve", "chart"),
)
BUILT_BY_USERS = "Action", "Card"


def command(*arguments):
    line = [sys.executable, "-m", "prial", *map(str, arguments)]
    return subprocess.run(line, capture_output=True, text=True, check=True).stdout


def parameters(function):
    return [
        [it.name, it.kind.name, None if it.default is it.empty else repr(it.default)]
        for it in inspect.signature(function).parameters.values()
    ]


def signatures():
    """Each public name, with its parameters if it takes any."""
    found = {}
    for module in prial, prial.research.openspiel, prial.research.pettingzoo:
        for name in module.__all__:
            thing, path = getattr(module, name), f"{module.__name__}.{name}"
            called = inspect.isfunction(thing) or name in BUILT_BY_USERS
            found[path] = parameters(thing) if called else None
            if inspect.isclass(thing):
                found |= {f"{path}.{member}": it for member, it in _members(thing)}
    info = prial.GAMES["guts"]
    for thing in info, info.options["ante"]:
        path = f"prial.{type(thing).__name__}"
        found |= {f"{path}.{it}": None for it in vars(thing) if not it.startswith("_")}
    return found


def _members(cls):
    for field in dataclasses.fields(cls) if dataclasses.is_dataclass(cls) else ():
        if not field.name.startswith("_"):
            yield field.name, None
    for name in vars(cls):
        if not name.startswith("_"):
            member = getattr(cls, name)
            yield name, parameters(member) if inspect.isfunction(member) else None


def catalogue():
    return {
        info.id: {
            "name": info.name,
            "aliases": dict.fromkeys(info.aliases, True),
            "players": [*info.players],
            "options": {
                name: {
                    "type": it.type.__name__,
                    "default": it.default,
                    "choices": dict.fromkeys(map(str, it.choices), True),
                    "range": [it.minimum, it.maximum],
                }
                for name, it in info.options.items()
            },
        }
        for info in prial.GAMES.values()
    }


def flags():
    """Each command's flags, with the default that its help gives."""
    found = {}
    for name in COMMANDS:
        entries = re.split(r"\n  (?=-)", command(name, "--help").partition("Options:")[2])[1:]
        found[name] = {
            flag: default and default[1]
            for entry in entries
            for default in [re.search(r"default: ([^;\]]+)", " ".join(entry.split()))]
            for flag in re.findall(r"(?<!\S)--?[a-z-]+", entry.split("  ")[0])
        }
    return found


def keys_of(data):
    """JSON without its values. A list stands for all that its entries hold between them."""
    if isinstance(data, list):
        merged = {}
        for entry in filter(None, map(keys_of, data)):
            merged = entry | merged
        return merged
    return {key: keys_of(it) for key, it in data.items()} if isinstance(data, dict) else {}


def json_output(stored):
    lines = {
        "games": [],
        "rules": ["guts"],
        "rank": ["As", "Ks", "Qs"],
        "replay": [stored / "history-1-full.toml"],
        "odds": ["As", "Ks", "Qs"],
        "advise": ["As", "Ks", "--game", "guts", "--players", "2", "--own", "out"],
        "match": ["guts", "--bot", "easy", "--deals", "2", "--workers", "1", "--seed", "1"],
        "verify": [stored / "proof-1.toml"],
        "solve": ["indian-poker", "-o", "limit=1", "-o", "ranks=3", "--out", "pinned.strategy"],
        "chart": [stored / "brag-1.strategy"],
    }
    return {name: keys_of(json.loads(command(name, *it, "--json"))) for name, it in lines.items()}


@contextmanager
def served(folder):
    line = [sys.executable, "-m", "prial", "serve", "--port", "0", "--data", str(folder)]
    with subprocess.Popen(line, stdout=subprocess.PIPE, text=True) as server:
        try:
            url = re.search(r"http://\S+", server.stdout.readline())[0]
            with httpx.Client(base_url=url, trust_env=False, timeout=30) as http:
                yield http
        finally:
            server.terminate()


def routes(http):
    """What /openapi.json promises of each route and model."""
    document = http.get("/openapi.json").json()
    found = {
        f"{method.upper()} {path}": {
            "name": route["operationId"],
            "statuses": dict.fromkeys(route["responses"], True),
            "parameters": {it["name"]: it["in"] for it in route.get("parameters", ())},
        }
        for path, methods in document["paths"].items()
        for method, route in methods.items()
    }
    for name, model in document["components"]["schemas"].items():
        required = model.get("required", ())
        found[name] = {field: field in required for field in model.get("properties", ())}
    return found


def an_evening(http):
    """The status and the keys of each reply, through every route and most refusals."""
    found, tokens = {}, {None: None, "wrong": "wrong"}

    def call(who, method, path, body=None):
        headers = {"Authorization": f"Bearer {tokens[who]}"} if who else {}
        reply = http.request(method, f"/api/tables{table}{path}", json=body, headers=headers)
        data = reply.json() if "json" in reply.headers["content-type"] else {}
        said = {"status": reply.status_code, "keys": keys_of(data)}
        found[f"{len(found)}. {who}: {method} {path}"] = said
        return data

    table = ""
    call(None, "POST", "", {"name": "Ann", "game": "nuts"})
    call(None, "POST", "", {"name": "A" * 5000})
    opened = call(None, "POST", "", {"name": "Ann", "game": "guts", "options": {"ante": 2}})
    table = "/none"
    call(None, "GET", "")
    table, tokens["ann"] = f"/{opened['table']}", opened["token"]
    call("ann", "POST", "/start")
    tokens["bob"] = call(None, "POST", "/seats", {"name": "Bob"})["token"]
    call("ann", "POST", "/bots", {"level": "easy"})
    call("ann", "PATCH", "/seats/2", {"sitting_out": True})
    call("ann", "DELETE", "/seats/2")
    for who in None, "wrong", "bob", "ann":
        call(who, "PATCH", "", {"proof": True, "clock": 0})
    call("ann", "POST", "/start")
    for who, action in ("ann", "in"), ("bob", "out"):
        decision = call(who, "GET", "")["decision"]
        for said in "bet 1", action, action, "pass":
            call(who, "POST", "/actions", {"decision": decision, "action": said})
    call(None, "GET", "?after=0")
    call("bob", "POST", "/top-ups")
    call("bob", "POST", "/chat", {"text": "well played"})
    call("bob", "GET", "/proof")
    call("ann", "POST", "/call-off")
    call("ann", "POST", "/close")
    call("ann", "POST", "/ready")
    for path in "/ledger", "/ledger.csv", "/proof":
        call(None, "GET", path)
    return found
