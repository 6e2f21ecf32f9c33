"""Games with each kind of decision, played to its end by tapping in Chromium."""

import re

import pytest
from browsing import DESKTOP, PHONE
from helpers import one_of_each_decision
from playwright.sync_api import expect

import prial

pytestmark = pytest.mark.slow

BRISK = {"max_deals": 2, "max_rounds": 3, "target": 2, "fours": False}


@pytest.mark.parametrize("game", one_of_each_decision())
def test_a_game_is_played_to_its_end(server, visitor, game):
    options = {name: value for name, value in BRISK.items() if name in prial.GAMES[game].options}
    (seat,) = server.playing(game, people=1, bots=2, options=options)
    ann = visitor(DESKTOP if len(game) % 2 else PHONE).sit(seat)
    made = ann.play_out()
    table = seat.look()
    own = [it for it in table["view"]["events"] if it["kind"] == "act" and it["seat"] == 0]
    assert table["phase"] == "between"
    assert made == len(own)
    expect(ann.page.locator(".result .nets li")).to_have_count(3)
    ann.tap("Show the table")
    # What the page has pieced together, beat by beat, is what the referee says.
    places = ann.page.locator(".nearest .place, .felt .place").all()
    shown = {it.locator(".name").inner_text(): it.locator(".stack").inner_text() for it in places}
    assert {name: int(re.match(r"\d+", text)[0]) for name, text in shown.items()} == {
        player["name"]: player["stack"] for player in table["view"]["players"]
    }
    expect(ann.page.locator(".caption")).not_to_be_empty()


@pytest.mark.parametrize(("game", "bots"), [("beat-your-neighbour", 9), ("crash", 3)])
def test_a_crowded_table_has_buttons_for_thumbs(server, visitor, game, bots):
    options = {"fours": False} if game == "crash" else {}
    ann = visitor().sit(server.playing(game, people=1, bots=bots, options=options)[0])
    ann.wait()
    boxes = [it.bounding_box() for it in ann.page.locator(".dock button").all()]
    assert min(min(box["width"], box["height"]) for box in boxes) >= 43
    assert ann.serious_findings() == []


def test_the_result_stays_until_it_is_dismissed_or_the_next_deal(server, visitor):
    seat, bob = server.playing("three-card-brag")
    ann = visitor().sit(seat)
    result = ann.page.locator(".result")
    ann.tap("Fold")
    ann.sees("Everyone else has folded. Bob wins 2 from the kitty.", ".result")
    assert ann.serious_findings() == []
    ann.page.reload()
    ann.sees("You lose 1 chip", ".result")
    ann.tap("Show the table")
    expect(result).to_have_count(0)
    ann.tap("Result")
    expect(result).to_be_visible()
    bob.ok("POST", "/ready")
    ann.tap("Next game")
    ann.sees("Game 2", ".title")
    expect(result).to_have_count(0)


def test_your_hand_is_named_where_nothing_covers_it(server, visitor):
    seat, _ = server.playing("three-card-brag", options={"blind": False})
    ann = visitor().sit(seat)
    ann.wait()
    name = str(prial.rank(seat.look()["view"]["players"][0]["cards"], "brag"))
    note = ann.page.locator(".nearest .note")
    assert note.inner_text().lower().startswith(name.partition(" (")[0])
    box, controls = note.bounding_box(), ann.page.locator(".controls").bounding_box()
    assert box["y"] + box["height"] <= controls["y"]
    ann.button("Fold").click()
    expect(ann.button("Tap again to fold")).to_be_visible()


def test_setting_orders_the_hands_and_undoes(server, visitor):
    seat, _ = server.playing("crash", options={"fours": False})
    ann = visitor().sit(seat)
    ann.wait()
    tray, sets = ann.page.locator(".tray button"), ann.page.locator(".set")
    for at in range(12, 0, -1):  # from the lowest card up
        tray.nth(at).click()
    hands = [
        [it.get_attribute("data-card") for it in hand.locator(".card").all()] for hand in sets.all()
    ]
    values = [prial.rank(hand, "crash") for hand in hands]
    assert values == sorted(values, reverse=True)
    ann.tap("Strongest first")
    best = [it.get_attribute("data-card") for it in sets.first.locator(".card").all()]
    assert prial.rank(best, "crash") == prial.rank(
        seat.look()["view"]["players"][0]["cards"], "crash"
    )
    ann.tap("Undo")
    ann.tap("Undo")
    expect(sets.locator(".card")).to_have_count(11)
    expect(ann.button("Set")).to_be_disabled()
    tray.nth(1).click()
    ann.tap("Set")
    ann.sees("Waiting for Bob", ".controls")
    assert seat.look()["view"]["sealed"] == "set " + " ".join(map("".join, hands))


def test_a_reload_keeps_the_cards_that_were_placed(server, visitor):
    seat, _ = server.playing("crash", options={"fours": False})
    ann = visitor().sit(seat)
    ann.wait()
    for at in 0, 2, 4, 6:
        ann.page.locator(".tray button").nth(at).click()
    cards = ann.page.locator(".set .card")
    placed = [it.get_attribute("data-card") for it in cards.all()]
    ann.page.reload()
    assert ann.wait() == "set"
    assert [it.get_attribute("data-card") for it in cards.all()] == placed != []


def test_cards_placed_for_one_hand_outlast_the_setting_of_another(server, visitor):
    ann = visitor().sit(server.playing("crash", options={"fours": False})[0])
    ann.wait()
    ann.page.locator(".tray button").first.click()
    table = ann.page.url
    ann.visit("practise/seven-card-brag").page.wait_for_selector(".drill .setter")
    ann.tap("Strongest first")
    ann.page.goto(table)
    assert ann.wait() == "set"
    expect(ann.page.locator(".set .card")).to_have_count(1)
