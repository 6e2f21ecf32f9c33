"""In the browser that is named, Ann plays Brag against Bob, and then sits down at every game.

It leaves screenshots in the current directory.
"""

import json
import sys
from pathlib import Path

import drivers
from helpers import one_of_each_decision
from servers import ROOMY, running, until

import prial

NOTE_ERRORS = """window.errors = [],
    addEventListener("error", (it) => errors.push(it.message)),
    addEventListener("unhandledrejection", (it) => errors.push(String(it.reason)))"""
# Those that are face up, and drawn large enough to see.
CARDS = """[...document.querySelectorAll(".room [data-card]")]
    .filter((it) => it.getBoundingClientRect().height > 20).map((it) => it.dataset.card)"""
STILL = """document.getAnimations().every(
    (it) => it.playState !== "running" || it.effect.getComputedTiming().endTime > 5000)"""
# The middle of a button, once the page takes taps and nothing covers it.
BUTTON = """[...document.querySelectorAll(".controls:not(.settling, .sending) button")]
    .filter((it) => it.innerText.trim().startsWith(%s))
    .map((it) => [it, it.getBoundingClientRect()])
    .map(([it, box]) => [it, box.x + box.width / 2, box.y + box.height / 2])
    .find(([it, x, y]) => it.contains(document.elementFromPoint(x, y)))?.slice(1)"""


class Page:
    def __init__(self, browser):
        self.browser = browser

    def sit(self, server, seat):
        self.browser.visit("about:blank")
        self.browser.visit(f"{server.url}/#/t/{seat.link}/{seat.token}")
        self.loaded()

    def loaded(self):
        self.browser.evaluate(NOTE_ERRORS)
        until(lambda: self.browser.evaluate('!!document.querySelector(".room")'), 60)

    def button(self, label):
        return until(lambda: self.browser.evaluate(BUTTON % json.dumps(label)), 60)

    def tap(self, label):
        self.button(label)
        until(lambda: self.browser.evaluate(STILL))
        self.browser.click(*self.button(label))

    def check(self, name, label):
        """Waits for a button, and returns the cards that are face up."""
        self.button(label)
        until(lambda: self.browser.evaluate(STILL))
        self.browser.screenshot(f"{name}.png")
        assert self.browser.evaluate("errors") == []
        assert self.browser.evaluate("document.documentElement.scrollWidth <= innerWidth")
        return {*self.browser.evaluate(CARDS)}


def hand_of(seat):
    return {
        str(card) for card in prial.View.from_dict(seat.look()["view"]).hand if card is not None
    }


def play(browser, server):
    ann, bob = server.playing("three-card-brag", settings={"clock": 0}, options={"blind": False})
    anns, bobs = hand_of(ann), hand_of(bob)
    page = Page(browser)

    page.sit(server, ann)
    assert page.check("dealt", "Bet") == anns
    page.tap("Bet")
    until(lambda: bob.look()["decision"])
    assert bob.answer("bet 1").status_code == 200
    assert page.check("answered", "See") == anns

    browser.reload()  # the token has left the address, so the page must have kept it
    page.loaded()
    assert page.check("reloaded", "See") == anns
    page.tap("See")
    assert page.check("result", "Look it over") == anns | bobs
    assert ann.look()["stacks"] in ([102, 98], [96, 104])


def see_each_deal(browser, server):
    """Each kind of decision lays out the player's cards in its own way."""
    page = Page(browser)
    for game in one_of_each_decision():
        seats = server.playing(game, settings={"clock": 0})
        seat = next((it for it in seats if it.look()["decision"]), seats[0])
        page.sit(server, seat)
        assert page.check(game, "") >= hand_of(seat), game


if __name__ == "__main__":
    with running(Path("tables"), ROOMY) as server, getattr(drivers, sys.argv[1])() as browser:
        try:
            play(browser, server)
            see_each_deal(browser, server)
        finally:
            browser.screenshot("last.png")
