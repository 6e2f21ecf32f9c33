"""Joining, hosting and leaving: what is refused, where that is said, and what is kept."""

import re

import pytest
from clocks import FakeClock
from playwright.sync_api import expect
from servers import ROOMY, running

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(
    ("option", "typed", "why"),
    [("ante", "500", "needs 500 chips"), ("min_bet", "20", "which is 20")],
)
def test_a_refused_choice_is_explained_in_view(server, visitor, option, typed, why):
    ann = visitor().sit(server.playing(None)[0])
    ann.tap("Choose the game")
    ann.page.locator(".entry", has_text="Three-card Brag").first.click()
    ann.page.get_by_text("House rules").click()
    ann.page.locator(f"[name={option}]").fill(typed)
    ann.tap("Deal")
    refusal = ann.page.locator(".pinned > .fault").first
    expect(refusal).to_contain_text(why)
    expect(refusal).to_be_in_viewport(ratio=1)
    expect(refusal).not_to_contain_text("_")
    ann.forgive(422)


@pytest.mark.parametrize("typed", ["", "1.5", "0", "2000000000"])
def test_a_bad_buy_in_is_refused_beside_its_box(server, visitor, typed):
    ann = visitor().sit(server.open())
    box = ann.page.get_by_label("Buy-in")
    box.fill(typed)
    box.press("Tab")
    refusal = ann.page.get_by_text("The buy-in must be a whole number")
    expect(refusal).to_be_in_viewport(ratio=1)
    assert abs(refusal.bounding_box()["y"] - box.bounding_box()["y"]) < 100
    expect(box).to_have_value("100")


@pytest.mark.parametrize("started", [False, True])
@pytest.mark.parametrize("why", ["locked", "full"])
def test_a_newcomer_is_told_that_there_is_no_seat(server, visitor, why, started):
    host = server.open(game="guts")
    for number in range(9 if why == "full" else 1):
        host.invite(f"Guest {number}")
    host.ok("PATCH", "", {"locked": why == "locked"})
    if started:
        host.ok("POST", "/start")
    newcomer = visitor().visit(f"t/{host.link}")
    newcomer.sees(f"The table is {why}. You can watch.")
    expect(newcomer.page.locator("dialog")).to_have_count(0)
    expect(newcomer.button("Take a seat")).to_have_count(0)


@pytest.mark.parametrize(("sent", "left"), [(True, "again"), (False, "hello again")])
def test_typing_goes_on_while_a_message_is_sent(server, visitor, sent, left):
    ann, held = visitor().sit(server.open()), []
    ann.page.route("**/chat", lambda route: held.append(route))
    ann.tap("Log and chat")
    box = ann.page.get_by_label("Message")
    box.fill("hello")
    with ann.page.expect_request("**/chat"):
        box.press("Enter")
    box.press_sequentially("again")
    if sent:
        held[0].continue_()
    else:
        held[0].abort()
    ann.sees("Ann: hello" if sent else "cannot be reached", ".talk")
    expect(box).to_have_value(left)
    ann.forgive("ERR_FAILED")


def test_anothers_personal_link_asks_first_and_loses_no_seat(server, visitor):
    seat, bob = server.playing("guts")
    ann = visitor().sit(seat)
    own = ann.page.locator(".nearest .name")
    for answer, name in ("Stay as Ann", "Ann"), ("Switch to Bob", "Bob"):
        ann.visit(f"t/{bob.link}/{bob.token}")
        ann.tap(answer)
        expect(own).to_have_text(name)
    ann.page.reload()
    ann.tap("Menu")
    ann.tap("Switch to Ann")
    expect(own).to_have_text("Ann")


def test_a_table_that_was_left_is_still_listed(server, visitor):
    bob = visitor().sit(server.playing("guts", people=3)[1])
    bob.tap("Menu")
    bob.tap("Leave")
    bob.sees("no longer seated")
    bob.visit().page.locator(".recent a").click()
    bob.tap("Just watch")
    bob.tap("Menu")
    bob.tap("Ledger")
    bob.sees("Bob (left)", ".ledger")


def test_a_long_name_is_never_broken_within_a_word(server, visitor):
    name = "Wolfeschlegelsteinhausenberger"
    host = server.open(game="guts")
    host.invite(name)
    ann = visitor().sit(host)
    ann.tap("Menu")
    ann.tap("Ledger")
    ann.sees(name, ".ledger")
    heights = ann.page.locator("bdi", has_text=name).evaluate_all(
        "all => all.map((it) => it.offsetHeight / parseFloat(getComputedStyle(it).fontSize))"
    )
    assert len(heights) > 2
    assert max(heights) < 2
    assert not ann.spills()


def test_a_game_that_is_called_off_leaves_nothing_on_the_felt(server, visitor):
    seat, bob = server.playing("three-card-brag")
    ann = visitor().sit(seat)
    seat.answer("bet 5")
    bob.answer("bet 5")
    ann.sees("12", ".pots")
    ann.tap("Menu")
    ann.tap("Call off this game")
    ann.sees("the chips returned")
    expect(ann.page.locator(".stack")).to_have_text([re.compile("^100")] * 2)
    expect(ann.page.locator(".place .card, .pot, .price, .turn, .result")).to_have_count(0)
    expect(ann.page.locator(".caption")).to_have_text("")


def test_a_top_up_between_games_shows_at_once(server, visitor):
    seats = server.playing("three-card-brag")
    seats[0].answer("fold")
    ann, bob = (visitor().sit(seat) for seat in seats)
    ann.tap("Menu")
    ann.tap("Top up")
    ann.tap("Buy")
    bob.tap("Show the table")
    ann.sees("199", ".nearest .stack")
    bob.sees("199", ".seats .stack")


def test_a_game_is_announced_with_its_house_rules(server, visitor):
    seat, other = server.playing(None)
    bob = visitor().sit(other)
    assert seat.answer("choose three-card-brag wild=deuces ante=2").status_code == 200
    for words in "Ann chose Three-card Brag.", "Ante: 2", "twos are wild.":
        expect(bob.page.locator(".banner")).to_contain_text(words, ignore_case=True)
    bob.tap("Dismiss")
    bob.page.reload()
    bob.tap("Rules")
    bob.sees("Ante: 2", "dialog")
    expect(bob.page.locator(".banner")).to_be_empty()


def test_the_strip_names_the_wild_cards_once(server, visitor):
    seat, _ = server.playing("three-five-seven", options={"ante": 2})
    ann = visitor((1920, 1080)).sit(seat)
    ann.page.wait_for_load_state("networkidle")  # the wild cards are fetched
    ann.sees("Ante: 2", ".banner")
    assert ann.page.locator(".banner").inner_text().count("wild") == 1


@pytest.mark.parametrize("stuck", ["lobby", "paused", "no clock", "sitting out"])
def test_an_idle_host_is_asked_for_the_controls(tmp_path, visitor, stuck):
    with running(tmp_path, ROOMY, clock=FakeClock()) as server:
        host = server.open(game="three-card-brag")
        other = host.invite("Bob")
        if stuck != "lobby":
            host.ok("POST", "/start")
            host.ok("PATCH", "", {"paused": stuck == "paused", "clock": 0})
        if stuck == "sitting out":
            host.answer("fold")
            host.ok("PATCH", "/seats/0", {"sitting_out": True})
        ann, bob = (visitor(port=server.port) for _ in range(2))
        bob.page.clock.install()
        ann.sit(host), bob.sit(other)
        bob.page.clock.fast_forward(31_000)
        bob.tap("Ask for the controls")
        ann.sees("Bob asks for the controls", ".banner")
        ann.tap("I\u2019m here")
        expect(bob.page.locator(".banner")).not_to_contain_text("the controls")
        bob.tap("Ask for the controls")
        bob.sees("You take the controls, unless Ann answers", ".banner")
        server.after(100)
        bob.tap("Menu")
        bob.sees("Add a bot", "dialog")
        for each in ann, bob:
            each.page.goto("about:blank")


def test_a_game_is_played_where_sockets_are_blocked(server, visitor):
    ann = visitor()
    ann.page.route_web_socket("**/page/socket", lambda socket: socket.close())
    (seat,) = server.playing("draw-poker", people=1, bots=2)
    assert ann.sit(seat).play_out() > 0
    ann.sees(str(seat.look()["view"]["players"][0]["stack"]), ".nearest .stack")


def test_a_touch_allows_the_chime(server, visitor):
    ann = visitor(has_touch=True)
    ann.context.add_init_script("""
        localStorage.setItem("prial.1.sound", "true")
        window.AudioContext = class extends AudioContext {
            constructor() { super(); window.unlockedBy = event.type }
        }""")
    ann.sit(server.open()).page.locator(".title").tap()
    assert ann.page.evaluate("window.unlockedBy") == "click"


def test_an_old_browser_is_told_so(visitor):
    ann = visitor()
    message = ann.visit().page.get_by_text("too old for Prial")
    expect(message).to_be_hidden()
    ann.context.add_init_script("delete window.HTMLDialogElement")
    ann.page.reload()
    expect(message).to_be_visible()
    expect(ann.page.locator(".front")).to_be_hidden()
