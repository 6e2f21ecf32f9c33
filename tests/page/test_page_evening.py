"""An evening in several browsers, and what keeps it from stalling or slipping."""

import pytest
from browsing import DESKTOP
from playwright.sync_api import expect
from servers import ROOMY, Seat, running

RUDE = "<img src=x onerror=alert(1)>"


def join(visitor, url, name):
    visitor.page.goto(url)
    visitor.page.get_by_label("Your name").fill(name)
    visitor.page.keyboard.press("Enter")
    expect(visitor.page.locator("dialog")).to_have_count(0)
    return visitor


def play_together(*visitors):
    def over(visitor):
        return visitor.page.locator('[data-phase="between"] [data-key="Look it over"]').count()

    for _ in range(2000):
        if all(map(over, visitors)):
            return
        for visitor in visitors:
            if visitor.owes():
                visitor.decide(avoid=(), prefer=("fold", "check", "stand"))
    pytest.fail("the game never ended")


def deal(dealer, game):
    dealer.tap("Choose the game")
    dealer.page.locator(".entry", has=dealer.page.get_by_text(game, exact=True)).first.click()
    dealer.tap("Deal")


def test_three_browsers_play_an_evening(visitor, prial_command, tmp_path):
    ann = visitor(DESKTOP).visit()
    assert ann.page.evaluate("[isSecureContext, !!navigator.clipboard]") == [False, False]
    ann.page.get_by_label("Your name").fill("Ann")
    ann.tap("Open a table")
    link = ann.page.get_by_label("The table\u2019s link").input_value()
    ann.tap("Copy")
    ann.sees("Copied.")
    bob = join(visitor(), link, RUDE)
    ann.page.get_by_label("Proof of the deal").click()
    bob.sees("anyone here can check every shuffle")
    assert ann.serious_findings() == bob.serious_findings() == []
    ann.tap("Start with 2 players")
    deal(ann, "Indian Poker")

    # A refresh returns to the same decision, and a late joiner waits for the next game.
    assert bob.wait() == "bet"
    decision = bob.page.locator(".controls").get_attribute("data-offers")
    bob.page.reload()
    expect(bob.page.locator(".controls")).to_have_attribute("data-offers", decision)
    cy = join(visitor(), link, "Cy")
    cy.sees("You are not in this game")
    expect(cy.page.locator(".card:not(.back)")).to_have_count(0)
    bob.tap("Menu")
    assert bob.serious_findings() == []
    bob.tap("Top up")
    bob.page.locator("dialog").last.locator(".brass").click()
    expect(bob.page.locator("dialog")).to_have_count(1)
    bob.tap("Close")
    cy.tap("Log and chat")
    cy.page.get_by_label("Message").fill(RUDE)
    cy.page.keyboard.press("Enter")
    ann.sees(f"Cy: {RUDE}", ".chat")
    cy.tap("Log and chat")
    ann.tap("Menu")
    ann.tap("Call the last round")

    everyone = ann, bob, cy
    for dealer, game in (bob, "Three-card Brag"), (cy, "Draw Poker"), (None, None):
        play_together(*everyone)
        for player in everyone:
            player.tap("Next game" if dealer else "Final standings")
        if dealer:
            deal(dealer, game)
            for player in everyone:
                player.sees(game, "h1")

    for player in everyone:
        expect(player.page.locator(".ledger tfoot td")).to_have_text(["400", "400", "0"])
        expect(player.page.locator("img[src=x]")).to_have_count(0)
    assert cy.serious_findings() == []
    with cy.page.expect_download() as download:
        cy.page.get_by_role("link", name="Proof of the deal").click()
    download.value.save_as(tmp_path / "proof")
    assert "All is in order: 3 games" in prial_command("verify", "proof").words


@pytest.mark.slow
def test_one_tap_plays_and_a_first_visit_is_light(visitor):
    ann, sizes = visitor(hurry=False), {}
    ann.page.on(
        "response",
        lambda it: sizes.update({it.url: len(it.body())}) if it.request.method == "GET" else 0,
    )
    ann.visit().page.wait_for_selector(".front")
    assert ann.serious_findings() == []
    ann.tap("Play against bots")
    assert ann.wait() == "vie"
    assert all(url.startswith(ann.url) for url in sizes)
    assert 100_000 < sum(sizes.values()) < 300_000  # even before it is compressed
    ann.tap("How to play")
    ann.sees("Running flush", "dialog")
    assert ann.serious_findings() == []


@pytest.mark.slow
def test_a_slip_of_the_thumb_answers_nothing(server, visitor):
    seat, bob = server.playing("three-card-brag")
    ann = visitor(hurry=False).sit(seat)
    ann.wait()
    version = seat.look()["version"]
    for verb in "Fold", "Look":
        ann.button(verb).evaluate("it => { it.click(); it.click() }")
    ann.sees("Tap again to look")
    assert seat.look()["version"] == version

    # Whatever appears where the thumb already is, at the moment that it appears.
    ann.page.evaluate("""() => new MutationObserver(() => {
        const bet = document.querySelector('.controls .brass')
        if (bet?.textContent.startsWith('Bet: 5')) bet.click()
    }).observe(document.querySelector('.controls'), {childList: true})""")
    ann.tap("Bet: 1")
    ann.sees("Waiting for Bob")
    bob.answer("bet 5")
    ann.wait()
    ann.sees("Bet: 5")
    assert seat.look()["version"] == version + 2


def test_by_keyboard_with_focus_and_selection_kept(server, visitor):
    seat, bob, _ = server.playing("five-card-brag", people=3)
    ann = visitor().sit(seat)
    ann.wait()
    keys, hand = ann.page.keyboard, ann.page.locator(".nearest .card")
    expect(ann.page.locator(".controls")).to_be_focused()
    keys.press("Shift+Tab")
    keys.press("Space")
    dock = ann.page.locator(".controls").bounding_box()
    bob.answer("discard " + "".join(bob.look()["view"]["players"][1]["cards"][:2]))
    expect(ann.page.locator(".felt .turn")).to_have_count(1)
    expect(hand.last).to_be_focused()
    expect(hand.last).to_have_attribute("aria-pressed", "true")
    assert " of " in hand.last.get_attribute("aria-label")
    assert ann.page.locator(".controls").bounding_box() == dock
    for key in "Shift+Tab", "Enter", "Tab", "Tab", "Enter":
        keys.press(key)
    ann.sees("Waiting for Cy")
    expect(ann.page.locator(".controls")).to_be_focused()
    ann.sees("Your turn.", "[role=log]")


@pytest.mark.parametrize("motion", ["reduce", "no-preference"])
def test_cards_move_unless_asked_not_to(server, visitor, motion):
    ann = visitor(reduced_motion=motion).sit(server.playing("three-card-brag")[0])
    ann.wait()
    ann.page.evaluate("""() => {
        const animate = Element.prototype.animate
        Element.prototype.animate = function (...how) {
            window.moved = true
            return animate.apply(this, how)
        }
    }""")
    ann.tap("Look")
    expect(ann.page.locator(".nearest .card:not(.back)")).to_have_count(3)
    assert ann.page.evaluate("!!window.moved") is (motion != "reduce")


@pytest.mark.slow
def test_a_personal_link_moves_a_seat_and_a_wrong_one_loses_nothing(server, visitor):
    seat, _ = server.playing("guts")
    old = visitor().sit(seat)
    old.tap("Menu")
    old.tap("Personal link")
    new = visitor(DESKTOP)
    new.page.goto(old.page.get_by_role("textbox", name="Your personal link").input_value())
    assert new.wait() == "declare"
    assert seat.token not in new.page.url
    new.visit(f"t/{seat.link}/mistyped")
    new.sees("does not open a seat")
    assert new.wait() == "declare"
    assert [error for error in new.errors if "401" not in error] == []
    new.errors.clear()


@pytest.mark.slow
def test_a_page_outlives_its_server(tmp_path, visitor):
    with running(tmp_path, ROOMY) as first:
        seat, _ = first.playing("five-card-brag")
        ann = visitor(port=first.port).sit(seat)
        ann.wait()
        ann._pick_cards()
    ann.sees("Trying again")
    ann.tap("Discard 2")
    with running(tmp_path, ROOMY, first.port) as second:
        ann.sees("Waiting for Bob")
        assert Seat(second.http, seat.link, seat.token, 0).look()["view"]["sealed"]
        assert [error for error in ann.errors if "CONNECTION" not in error] == []
        ann.errors.clear()
        ann.page.goto("about:blank")
