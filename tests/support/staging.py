"""Shows a recorded game on a table's real screen, one moment at a time and with no waiting."""

from itertools import count
from pathlib import Path

from servers import heard

import prial
from prial._web.scene.prompts import prompt_for
from prial._web.study import reviewing

NAMES = "Ann", "Bob", "Christopher Adams", "Christopher Brown", "Wilhelmina", "Wilhelmine"
NAMES += "Mohammed", "Di", "Maximiliana-Josephine", "Jo"
BRISK = {"max_deals": 2, "max_rounds": 2, "target": 2, "fours": False}
LEGIBILITY = Path(__file__).with_name("legibility.js")

_OPEN = """async ([table, game, scene]) => {
    const modules = ["table/room", "table/scene", "api"].map((it) => import(`./files/${it}.js`))
    const [{Room}, {moments}, {Seat, games}] = await Promise.all(modules)
    localStorage.clear()
    window.room?.stop()
    window.room = new Room(new Seat("staged", null), table, await games(), () => {})
    document.getElementById("screen").replaceChildren(room.element)
    window.tell = (news) => room.hear({timer: null, ...news}, false)
    window.play = async (steps, look) => {
        for (const {beats, decision, table} of steps) {
            for (const beats_ of moments(beats ?? [])) {
                await tell({beats: beats_, decision: null})
                look()
            }
            await tell({decision, table})
            look()
            if (decision) room.banner.dismiss()
        }
    }
    await tell({table, game, scene})
}"""
_CHECK = """async (steps) => {
    const found = new Set()
    await play(steps, () => illegible().forEach((it) => found.add(it)))
    return [...found]
}"""


def played(game, players, seed=1, **options):
    """Everyone stays in at first, so that the most hands are shown."""
    brisk = {name: value for name, value in BRISK.items() if name in prial.GAMES[game].options}
    game = prial.new_game(
        game, players=players, names=NAMES[:players], seed=seed, **brisk | options
    )
    bot = prial.bot("easy", seed)
    turns = count()
    while not game.is_over:
        view, early = game.view(game.to_act[0]), next(turns) < 3 * players
        staying = [it for it in ("look", "in", "call", "cover") if it in view.legal_actions]
        game.apply(view.seat, staying[0] if staying and early else bot.act(view))
    return game


class Stage:
    def __init__(self, visitor, server):
        self.page = visitor.visit().page
        self.page.wait_for_selector(".front")
        self.page.evaluate(LEGIBILITY.read_text(encoding="utf-8"))
        # The widest of the usual fonts, whatever this machine would choose.
        self.page.evaluate("document.documentElement.style.setProperty('--plain', 'DejaVu Sans')")
        with server.playing("guts")[0].socket() as socket:
            self._table = heard(socket)["table"]

    def open(self, game, size, seat=0):
        """Returns the steps, each of which is some beats and then any decision of the seat's."""
        replay, view = reviewing.review(game, seat, None), game.view(None)
        guest = self._table["players"][0]
        guests = [guest | {"name": it.name, "stack": it.stack} for it in view.players]
        table = self._table | {"players": guests, "you": seat, "pace": 0}
        steps = replay["steps"]
        for step, position in zip(steps, reviewing.positions(game), strict=True):
            asked = "move" in step and prompt_for(position.view(seat))
            step["decision"] = asked | {"id": str(step["move"])} if asked else None
        steps.append({"table": table | {"phase": "between"}, "decision": None})
        about = {"number": 1, "seats": [*range(len(guests))], "chosen_by": guests[1]["name"]}
        self.page.set_viewport_size({"width": size[0], "height": size[1]})
        self.page.evaluate(_OPEN, [table, replay["game"] | about, replay["scene"]])
        return steps

    def play(self, steps):
        """Returns all that could not be read at any moment."""
        return self.page.evaluate(_CHECK, steps)

    def nets(self):
        """As the result gives them, by seat."""
        shown = self.page.locator(".nets li").evaluate_all(
            "all => all.map((it) => [Number(it.dataset.seat), it.lastChild.textContent])"
        )
        return [int(text.replace("\u2212", "-").replace(",", "")) for _, text in sorted(shown)]
