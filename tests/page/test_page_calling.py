"""Finding a game, twisting it, and building one, on a phone."""

import json

import pytest
from helpers import STORED
from playwright.sync_api import expect
from servers import next_game, play_out

import prial

pytestmark = pytest.mark.slow

MARKUP = "<img src=x onerror=alert(1)><b>&amp;\"'</b>"


def names_found(visitor):
    return visitor.page.locator("dialog .found > .entry > b").all_inner_texts()


def pick(visitor, typed):
    visitor.page.get_by_role("searchbox").last.fill(typed)
    visitor.page.locator("dialog").last.locator(".found > .entry").first.click()


def add_step(visitor, label, cards=None):
    visitor.tap("Add a step")
    visitor.page.locator(".palette .entry", has=visitor.page.get_by_text(label, exact=True)).click()
    if cards:
        visitor.page.locator(".steps select").last.select_option(str(cards))


def steps_of(visitor):
    return visitor.page.locator(".steps b")


def test_a_dealer_builds_a_game_and_three_browsers_play_it(server, visitor):
    seats = server.playing(people=3, settings={"clock": 0})
    ann, bob, cy = everyone = [visitor().sit(seat) for seat in seats]
    ann.tap("Choose the game")
    ann.tap("Build a game of your own")
    ann.page.get_by_label("Name").fill(MARKUP)
    ann.page.get_by_label("A line for the menu").fill(f"<script>alert(2)</script>{MARKUP}")
    add_step(ann, "Bet")
    ann.sees("Step 1, “Bet”: the first step must deal", ".outlook")
    expect(ann.page.locator(".at-fault")).to_contain_text("Bet")
    add_step(ann, "Deal face down", 4)
    ann.tap("Move step 2 up")
    for step in ("Pass left",), ("Draw",), ("Deal face up",), ("Shared cards", 2), ("Bet",):
        add_step(ann, *step)
    ann.sees("Step 4, “Draw”: a draw cannot go with face-up cards", ".outlook")
    assert ann.serious_findings() == []
    ann.tap("Remove step 4")
    ann.page.get_by_label("Who wins").select_option("High and low split")
    ann.sees("split the pot", ".builder .aside")
    ann.tap("7")
    ann.sees("Sevens are wild.", ".builder .aside")
    ann.sees("For 2\u201310 players.", ".outlook")
    ann.sees("pass one card", ".in-words")
    assert (ann.spills(), ann.serious_findings()) == (False, [])
    ann.tap("Deal")

    for player in bob, cy:
        player.sees(f"Ann chose {MARKUP}.", ".banner")
    cy.tap("How to play")
    for words in "Sevens are wild.", f"<script>alert(2)</script>{MARKUP}":
        cy.sees(words, "dialog")
    cy.tap("Close")
    while owing := [
        it for it, seat in zip(everyone, seats, strict=True) if seat.look()["decision"]
    ]:
        owing[0].wait()
        owing[0].decide(prefer=("check", "call"))
    table = seats[0].look()
    assert table["view"]["recipe"] == {
        "format": 1,
        "name": MARKUP,
        "summary": f"<script>alert(2)</script>{MARKUP}",
        "steps": ["down 4", "bet", "give 1", "up 1", "shared 2", "bet"],
        "wins": "high-low",
        "options": {"wild": "7"},
    }
    assert (table["phase"], sum(table["stacks"])) == ("between", 300)
    for player in everyone:
        expect(player.page.locator(".result .nets li")).to_have_count(3)
        player.tap("Next game")

    bob.tap("Choose the game")
    bob.sees(f"Lately at this table{MARKUP}", ".found")
    pick(bob, "img src")
    bob.tap("Deal")
    cy.sees(f"Bob chose {MARKUP}.", ".banner")
    for player in everyone:
        assert player.page.locator("body script, body img[src=x]").count() == 0
        assert not player.spills()


def test_a_game_is_found_by_any_name_however_it_is_spelt(visitor):
    ann = visitor().visit()
    ann.tap("Choose a game")
    expect(ann.page.locator(".found > .entry")).to_have_count(len(prial.GAMES))
    assert (ann.spills(), ann.serious_findings()) == (False, [])
    for typed, game in {
        "hold em": "texas-holdem",
        "HOLD\u2019EM": "texas-holdem",
        "7 card stud": "seven-card-stud",
        "stud 5": "five-card-stud",
        "sev": "seven-card-brag",
        "pass the trash": "anaconda",
        "teen pathi": "teen-patti",
        "omaha hi/lo": "omaha-high-low",
        "cincinatti": "cincinnati",
        "basebal": "baseball",
        "screw your neighbor": "chase-the-ace",
        "ak 47": "ak47",
    }.items():
        ann.page.get_by_role("searchbox").fill(typed)
        assert names_found(ann)[0] == prial.GAMES[game].name, typed
    ann.page.get_by_role("searchbox").fill("canasta")
    ann.sees("No game here goes by that name.", ".found")
    ann.tap("Stud")
    assert {*names_found(ann)} == {it.name for it in prial.GAMES.values() if it.family == "Stud"}
    pick(ann, "crash")
    ann.tap("Play bots")
    ann.sees("Crash", ".title")


def test_a_dealer_sees_what_fits_and_adds_twists(server, visitor):
    seats = server.playing(people=8, settings={"clock": 0})
    seats[0].answer("choose indian-poker ante=2")
    play_out(seats)
    next_game(seats[0])
    bob = visitor().sit(seats[1])
    bob.tap("Choose the game")
    bob.sees("Lately at this tableIndian Poker2\u201310 playersAnte: 2", ".found")
    assert {*names_found(bob)} == {it.name for it in prial.GAMES.values() if 8 in it.players}
    pick(bob, "texas")
    bob.tap("Deuces wild")
    bob.tap("Low wins")
    bob.page.get_by_text("House rules").click()
    expect(bob.button("Low wins")).to_have_attribute("aria-pressed", "true")
    box = bob.page.get_by_label("Wild cards, in words")
    expect(box).to_have_value("deuces")
    box.fill("3s and 9s")
    bob.tap("Deal")
    bob.sees("can be read in two ways", ".pinned")
    box.fill("deuces and one-eyed jacks")
    bob.sees("Twos, the jack of hearts and the jack of spades are wild.", ".wild-cards")
    assert bob.serious_findings() == []
    bob.tap("Deal")
    bob.sees("low wins", ".title")
    view = prial.View.from_dict(seats[0].look()["view"])
    assert (view.recipe["wins"], view.recipe["steps"][:3]) == ("low", ["down 2", "bet", "shared 3"])
    assert view.options["wild"] == "deuces,Jh,Js"


def test_a_host_fixes_a_kept_game_for_the_evening(server, visitor):
    seat = server.open()
    ann = visitor().visit("build")
    ann.tap("Start from…")
    pick(ann, "crash")
    ann.sees("It plays as Crash does", ".builder")
    ann.page.get_by_label("Points to win").fill("3")
    ann.tap("Keep")
    expect(ann.button("Forget")).to_be_visible()
    ann.sit(seat).tap("Change the game")
    ann.sees("Kept in this browserMy Crash", ".found")
    pick(ann, "my crash")
    ann.tap("Play this")
    ann.sees("My Crash", ".lobby")
    assert (seat.look()["game"], seat.look()["options"]["target"]) == ("house-my-crash", 3)
    bob = visitor().sit(seat.invite("Bob"))
    bob.tap("Rules")
    bob.sees("My Crash", "dialog")


def test_a_game_travels_as_a_link_a_file_or_text(visitor, tmp_path):
    ann, bob = visitor().visit("build"), visitor()
    ann.tap("Start from…")
    pick(ann, "five card draw")
    steps = ["Deal face down", "Bet", "Draw", "Bet"]
    expect(steps_of(ann)).to_have_text(steps)
    ann.page.get_by_label("Name").fill("Zoë\u2019s 🃏")
    ann.tap("K")
    ann.sees("Kings are wild.", ".builder .aside")
    ann.page.reload()
    ann.tap("Share")
    link = ann.page.get_by_label("The link to the game").input_value()
    with ann.page.expect_download() as download:
        ann.page.get_by_role("link", name="Download as a file").click()
    download.value.save_as(file := tmp_path / download.value.suggested_filename)
    recipe = prial.define(file.read_bytes()).recipe
    assert (file.name, recipe["options"]) == ("zoës.toml", {"wild": "K"})

    bob.page.goto(link[:-20])
    bob.sees("That is not the whole of a link")
    bob.page.goto(link)
    for given in None, file, file.read_text(encoding="utf-8").upper().replace("ZOË", "Zoë"), link:
        if given:
            bob.tap("Remove step 4")
            bob.tap("Start from…")
            bob.tap("A file, or pasted text", exact=False)
            if given is file:
                bob.page.get_by_label("From a file").set_input_files(file)
            else:
                bob.page.get_by_label("Or paste").fill(given)
                bob.tap("Open")
        expect(steps_of(bob)).to_have_text(steps)
        bob.sees("Kings are wild.", ".builder .aside")
    bob.tap("Undo")
    expect(steps_of(bob)).to_have_text(steps[:3])
    bob.tap("Play bots")
    bob.sees("Zoë", ".title")
    assert bob.wait() == "bet"


@pytest.mark.parametrize("format_", [1, 2])
def test_kept_games_open_and_a_newer_prials_are_left_alone(visitor, format_):
    kept = json.loads((STORED / "kept-games-1.json").read_text(encoding="utf-8"))
    kept = json.dumps(kept | {"format": format_})
    ann = visitor().visit("build")
    ann.page.evaluate("(it) => localStorage.setItem('prial.1.recipes', it)", kept)
    ann.tap("Start from…")
    pick(ann, "kitchen stud" if format_ == 1 else "razz")
    if format_ == 1:
        expect(steps_of(ann)).to_have_count(5)
        expect(ann.button("Forget")).to_be_visible()
    else:
        ann.tap("Keep")
        ann.sees("A newer Prial has kept games")
    assert ann.page.evaluate("localStorage.getItem('prial.1.recipes')") == kept
