"""Drills, the review of an evening, and the solution's pages."""

import json
import re

import pytest
from browsing import DESKTOP
from helpers import dealt, play
from playwright.sync_api import expect
from servers import next_game, play_out

import prial

pytestmark = pytest.mark.slow

OFFERED = ".drill [data-line]:not([aria-busy]) button"


def choose(visitor, verb):
    visitor.page.wait_for_selector(OFFERED)
    visitor.press(visitor.page.locator(f'.drill [data-key="{verb}"]').first)


def test_practice_keeps_an_average_and_brings_mistakes_back(visitor):
    ann = visitor().visit("practise/guts")

    def answer(rightly):
        line = ann.page.locator(".drill [data-line]").get_attribute("data-line")
        hand = re.findall(r"me (\w\w)", line)
        best = prial.advise(prial.new_game("guts", players=4, packs=[own_first(hand)]).view(0))
        wrong = not rightly and best.choices[1].cost > 0.2
        choose(ann, best.choices[wrong].action.verb)
        ann.sees("Costs" if wrong else "✓", ".judgement")
        ann.tap("Next hand")
        return line, wrong

    while not (mistake := answer(rightly=False))[1]:
        pass
    ann.page.reload()
    ann.sees("1 mistake to come back")
    ann.page.wait_for_selector(OFFERED)
    assert ann.serious_findings() == []
    for _ in range(3):
        answer(rightly=True)
    ann.sees("You got this one wrong before")
    assert answer(rightly=True)[0] == mistake[0]
    ann.visit("practise").sees("Declaring", ".progress")


def own_first(hand):
    spare = [rank + suit for rank in "234" for suit in "cdhs" if rank + suit not in hand]
    return dealt("".join(hand), *map("".join, zip(spare[:3], spare[3:6], strict=True)))


def test_a_mistake_that_was_kept_as_cards_still_comes_back(visitor):
    ann = visitor().visit()
    kept = {"answered": 5, "right": 4, "cost": 0.2, "unit": "pot share"}
    kept["mistakes"] = [{"cards": "KsKd9d4h3c", "due": 4, "passed": 0}]
    ann.page.evaluate("it => localStorage['prial.1.drill.draw-poker'] = it", json.dumps(kept))
    ann.visit("practise/draw-poker").sees("You got this one wrong before")
    ann.page.get_by_role("button", name="4 of hearts").click(position={"x": 8, "y": 20})
    choose(ann, "discard")
    ann.sees("4 of 6 right")


def test_a_setting_drill(visitor):
    ann = visitor().visit("practise/seven-card-brag")
    ann.tap("Strongest first")
    ann.tap("Set")
    ann.sees("yours", ".advice")
    ann.sees("of 1 right")


def test_betting_drills(visitor):
    ann = visitor().visit("practise/teen-patti")
    choose(ann, "fold") if "fold" in offered(ann) else choose(ann, "refuse")
    ann.sees("the solution", ".advice")
    verdict = ann.page.locator(".judgement").inner_text()
    ann.page.get_by_role("link", name="Open in Ask").click()
    ann.sees(verdict, ".judgement")
    ann.visit("practise/three-card-brag").tap("Whole hands")
    expect(ann.button("Whole hands")).to_have_attribute("aria-pressed", "true")
    ann.page.wait_for_selector(f"{OFFERED}, .decided", state="attached")
    while not ann.page.locator(".decided li").count():
        if ann.page.locator(".decided").count():  # all the others folded first
            ann.tap("Next hand")
        else:
            choose(ann, "look" if "look" in offered(ann) else "fold")
        ann.page.wait_for_selector(f"{OFFERED}, .decided", state="attached")
    expect(ann.page.locator(".decided li")).to_have_text([re.compile("^Look"), re.compile("^Fold")])
    ann.sees("lost to mistakes", ".judgement")
    assert not ann.spills()


def offered(visitor):
    visitor.page.wait_for_selector(OFFERED)
    return visitor.page.locator(OFFERED).evaluate_all("all => all.map((it) => it.dataset.key)")


def test_an_evening_is_reviewed_as_it_goes_and_afterwards(server, visitor):
    seats = seat, bob, _ = server.playing("three-card-brag", people=3)
    for _ in range(2):
        play_out(seats)
        for other in seats[1:]:
            other.ok("POST", "/ready")
        next_game(seat)
    ann = visitor().sit(seat)
    ann.tap("Menu")
    ann.tap("Review")
    ann.sees("in 2 games", ".evening")
    net = seat.ok("GET", "/ledger")["seats"][0]["net"]
    won = ann.page.locator(".totals dd").first.inner_text()
    assert int(won.replace("\u2212", "-")) == net
    assert (ann.serious_findings(), ann.spills()) == ([], False)
    ann.page.get_by_role("button", name="1. Three-card Brag").click()
    ann.sees("You: ", ".judged")
    assert seat.page("GET", "/games/3/marks").status_code == 409
    assert bob.spectator().page("GET", "/games/1/marks").status_code == 422
    seat.ok("POST", "/call-off")
    seat.ok("POST", "/close")
    ann.visit("review").page.get_by_role("link", name="Ann, Bob, Cy").click()
    ann.sees("in 3 games", ".evening")
    ann.page.get_by_role("link", name="Back to the table").click()
    ann.tap("Review your evening")
    ann.sees("unfinished", ".evening")


def test_a_files_mistakes_lead_to_their_games_and_come_back_as_drills(visitor, tmp_path):
    earlier = []
    for rank in "KQJT9":
        pack = dealt(f"{rank}s {rank}h {rank}d", "2c 5d 7h", "2d 5h 7c")
        game = prial.new_game("brag", players=3, packs=[pack], blind=False, ante=len(earlier) + 1)
        earlier.append(prial.dumps(play(game, "fold", "fold")))
    evening = f"{earlier.pop()}\n[_evening]\nearlier = {json.dumps(earlier)}"
    (tmp_path / "evening.toml").write_text(evening, encoding="utf-8")
    ann = visitor(DESKTOP).visit("review")
    ann.page.locator("input[type=file]").set_input_files(tmp_path / "evening.toml")
    ann.sees("You give up too readily with a prial: 5 times in 5")
    ann.page.locator(".evening .entry").first.click()
    ann.sees("Game 5", "dialog h2")
    ann.sees("You: Fold. ✗ Costs", ".judged")
    ann.tap("Close")
    ann.page.get_by_role("link", name="Practise your mistakes").click()
    ann.sees("5 mistakes to come back")
    expect(ann.page.locator('.nearest [data-card="9s"]')).to_be_visible()
    choose(ann, "bet")
    ann.sees("of 1 right")
    ann.visit("practise").sees("6 decisions", ".progress")
    ann.sees("You give up too readily", ".habits")
    assert ann.serious_findings() == []


def test_the_solution_is_walked_and_printed(visitor):
    ann = visitor().visit("explore")
    for choice, then in ("Bet 1", "Dealer, blind"), ("Look", "Dealer, seen"):
        ann.page.locator(".keys").get_by_role("link", name=choice).first.click()
        ann.sees(then)
    ann.page.locator(".hand-grid g").last.click()
    ann.sees("Five high: fold 100%")
    assert (ann.serious_findings(), ann.spills()) == ([], False)
    ann.visit("explore?line=bet+1,see").sees("Action 2, 'see'")
    ann.forgive(422)
    ann.visit("explore/guide?players=4").sees("or better", ".guide-points")
    assert len(re.findall(rb"/Type /Page\b", ann.page.pdf(format="A4"))) == 1
