"""A group that plays evening after evening, and claims its seats, for faults.py to interrupt."""

import asyncio
from secrets import token_hex

from clients import Http, any_action

NAMES = "Ann", "Bob", "Cy"


class Regulars:
    """Sends a request again until it is answered, and holds the server to all that it has said."""

    def __init__(self, port, rng, tally):
        self.http, self.rng, self.tally = Http(port), rng, tally
        self.nets = []  # for each evening, by seat
        self.going_on = True

    async def call(self, *request):
        while True:
            try:
                return await self.http.call(*request)
            except OSError:
                self.tally["requests of groups sent again"] += 1
                await self.wait_for_the_server()

    async def wait_for_the_server(self):
        while True:
            await asyncio.sleep(0.05)
            try:
                return await self.http.call("GET", "/healthz")
            except OSError:
                continue

    async def ok(self, *request):
        status, reply = await self.call(*request)
        assert status == 200, (request, status, reply)
        return reply

    async def run(self):
        while self.going_on:
            await self.found()
            while self.going_on and len(self.nets) < 4:
                await self.evening()
            await self.check_the_season()
            self.tally.update(groups=1, evenings=len(self.nets))
        self.http.close()

    async def found(self):
        wanted = {"name": NAMES[0], "game": "guts", "options": {"max_deals": 1}}
        opened = await self.ok("POST", "/api/tables", None, wanted)
        self.link, self.nets, key = opened["table"], [], token_hex(16)
        self.tokens = [opened["token"], token_hex(16), token_hex(16)]
        table, self.group = f"/api/tables/{self.link}", f"/api/groups/{self.link}"
        await self.ok("POST", f"{table}/group", self.tokens[0], {"name": "Ours", "key": key})
        assert (await self.ok("GET", self.group, key))["is_owner"], "the owner's key was lost"

    async def evening(self):
        host = self.rng.randrange(len(NAMES)) if self.nets else 0
        link = (await self.ok("POST", f"{self.group}/evenings", self.tokens[host]))["table"]
        assert link == (f"{self.link}.{len(self.nets) + 1}" if self.nets else self.link)
        table = f"/api/tables/{link}"
        for seat, (name, token) in enumerate(zip(NAMES, self.tokens, strict=True)):
            taken = await self.ok("POST", f"{table}/seats", None, {"name": name, "token": token})
            assert taken["seat"] == seat, "a member lost their seat"
        await self.claim(table, self.rng.randrange(len(NAMES)), host)
        for step in "start", "close":  # the game in play is finished first
            await self.ok("POST", f"{table}/{step}", self.tokens[host])
        await self.play(table)
        ledger = await self.ok("GET", f"{table}/ledger")
        self.nets.append([seat["net"] for seat in ledger["seats"]])

    async def claim(self, table, seat, host):
        made, old = await self.ok("POST", f"{table}/seats/{seat}/claims"), self.tokens[seat]
        waiting = (await self.ok("GET", table))["claims"]
        assert {"claim": made["claim"], "seat": seat} in waiting, "a claim was lost"
        granter = self.tokens[self.rng.choice([seat, host])]
        # If the reply to a grant is lost, the repeat finds no claim, or has the old token.
        status, _ = await self.call("POST", f"{table}/claims/{made['claim']}/approve", granter)
        assert status in (200, 401, 404)
        assert (await self.call("GET", table, old))[0] == 401, "a grant was lost"
        assert (await self.ok("GET", table, made["token"]))["seat"] == seat
        self.tokens[seat] = made["token"]
        self.tally["claims"] += 1

    async def play(self, table):
        while True:
            seen = await self.ok("GET", table, token := self.rng.choice(self.tokens))
            if seen["phase"] == "closed":
                return
            if seen["decision"]:
                action = any_action(seen["view"]["legal_actions"]["choices"], "guts", self.rng)
                answer = {"decision": seen["decision"], "action": action}
                await self.ok("POST", f"{table}/actions", token, answer)

    async def check_the_season(self):
        evenings = (await self.ok("GET", f"{self.group}/evenings"))["evenings"]
        nets = [[it["net"] for it in each["results"]] for each in evenings if each["closed"]]
        assert nets[::-1] == self.nets, "an evening was lost, or changed"
        for seat, token in enumerate(self.tokens if self.nets else ()):
            group = await self.ok("GET", self.group, token)
            assert group["members"][group["seat"]]["total"] == sum(it[seat] for it in self.nets)
