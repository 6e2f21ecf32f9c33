"""Plays at the page as a person does: by looking and tapping."""

import json
import os
import random
import shutil

import pytest
from helpers import ROOT
from playwright.sync_api import expect

PHONE, SIDEWAYS, DESKTOP = (360, 640), (640, 360), (1280, 800)
AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"
# The page's guards against double taps would otherwise take most of the tests' time.
HURRY = """
const [wait, now] = [setTimeout, performance.now.bind(performance)];
window.setTimeout = (work, ms, ...rest) => wait(work, ms <= 500 ? ms / 50 : ms, ...rest);
performance.now = () => now() * 50;
"""
_LONG_ENOUGH = "() => new Promise((wake) => setTimeout(wake, 450))"  # not to be a double tap
READY = ".controls:not(.settling, .sending)"
PATIENCE = 90_000  # ms, since the coach's processes give way to every other test
expect.set_options(timeout=PATIENCE)


def find_chromium():
    names = [os.environ.get("PRIAL_CHROMIUM"), "chromium", "chromium-browser", "google-chrome"]
    return next(filter(None, (name and shutil.which(name) for name in names)), None)


def launch(playwright, *flags):
    quiet = ["--disable-gpu", "--disable-quic", "--no-proxy-server"]
    return playwright.chromium.launch(executable_path=find_chromium(), args=[*quiet, *flags])


class Visitor:
    def __init__(self, browser, url, size=PHONE, hurry=True, **context):
        self.url, self.rng = url, random.Random(1)
        context.setdefault("reduced_motion", "reduce" if hurry else "no-preference")
        viewport = {"width": size[0], "height": size[1]}
        self.context = browser.new_context(viewport=viewport, **context)
        self.context.set_default_timeout(PATIENCE)
        if hurry:
            self.context.add_init_script(HURRY)
        self.page, self.errors = self.context.new_page(), []
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", lambda it: it.type == "error" and self.errors.append(it.text))

    def visit(self, route=""):
        self.page.goto(f"{self.url}/#/{route}")
        return self

    def sit(self, seat):
        self.visit(f"t/{seat.link}/{seat.token}")
        self.page.wait_for_selector(".room")
        return self

    def button(self, name, exact=True):
        return self.page.get_by_role("button", name=name, exact=exact).last

    def tap(self, name, exact=True):
        self.press(self.button(name, exact))

    def press(self, button):
        """Taps it, and again if it asks to be sure."""
        expect(self.page.locator(".controls.settling")).to_have_count(0)
        handle = button.element_handle()
        handle.click()
        if handle.evaluate("it => it.classList.contains('armed')"):
            handle.evaluate(_LONG_ENOUGH)
            handle.click()

    def sees(self, text, within="body"):
        expect(self.page.locator(within).last).to_contain_text(text)

    def forgive(self, status):
        """The browser logs each refusal as an error."""
        self.errors[:] = [error for error in self.errors if str(status) not in error]

    def owes(self):
        """The kind of decision on the screen, if any."""
        return self.page.evaluate(f"document.querySelector('{READY}')?.dataset.step")

    def wait(self):
        """For a decision, or for the game's end. Returns the kind of decision."""
        asked = f'{READY}:not([data-step=""]), {READY}:has([data-key="Look it over"])'
        return self.page.wait_for_selector(asked).get_attribute("data-step")

    def decide(self, avoid=("fold",), prefer=("see", "show", "knock", "call", "look", "in")):
        page, controls = self.page, self.page.locator(".controls")
        decision = controls.get_attribute("data-offers")
        if self.owes() == "set":
            self.set_by_tapping()
        else:
            self._pick_cards()
            buttons = controls.locator('button:not(.nudge, [aria-disabled="true"])')
            verbs = buttons.evaluate_all("all => all.map((it) => it.dataset.key)")
            # Every choice says what it does: on its button or, for two of one verb, beside them.
            said = controls.inner_text()
            helps = buttons.evaluate_all("all => all.map((it) => it.title)")
            assert all(words and words in said for words in helps)
            liked = [at for at, verb in enumerate(verbs) if verb in prefer]
            others = [at for at, verb in enumerate(verbs) if verb not in avoid]
            at = self.rng.choice(liked if liked and self.rng.random() < 0.8 else others or [0])
            with page.expect_request("**/actions") as sent:
                self.press(buttons.nth(at))
            assert sent.value.post_data_json["action"].split()[0] == verbs[at]
        page.wait_for_selector(f".controls:not([data-offers={json.dumps(decision)}])")

    def _pick_cards(self):
        own, table = (self.page.locator(f'{it} .card[role="button"]') for it in (".dock", ".felt"))
        go = self.page.locator(".controls .brass")
        for at in range(own.count()):
            for cards in (own, table) if table.count() else (own,):
                cards.nth(at).click(position={"x": 8, "y": 20})
            if go.get_attribute("aria-disabled") == "false":
                return

    def set_by_tapping(self):
        for at in range(3 * self.page.locator(".set").count()):
            self.page.locator(".tray button").nth(at).click()
        self.page.locator(".setter .brass").click()

    def play_out(self):
        """Returns how many decisions it made."""
        made = 0
        while self.wait() not in ("", "choose"):
            self.decide()
            made += 1
        return made

    def serious_findings(self):
        if not AXE.exists():
            pytest.skip(
                "The accessibility checks need axe-core: install Node, and run 'npm install'."
            )
        self.page.evaluate(AXE.read_text(encoding="utf-8"))
        found = self.page.evaluate("axe.run({resultTypes: ['violations']})")["violations"]
        return [
            (it["id"], [node["html"][:150] for node in it["nodes"][:3]])
            for it in found
            if it["impact"] in ("serious", "critical")
        ]

    def spills(self):
        """Anything that is wider than the screen."""
        return self.page.evaluate("document.documentElement.scrollWidth > innerWidth")
