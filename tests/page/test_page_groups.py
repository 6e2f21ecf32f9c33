"""Regulars: each way of losing a seat, the host's stakes, the room, and two evenings of a group."""

import re

import pytest
from browsing import DESKTOP, SIDEWAYS
from playwright.sync_api import expect
from servers import ROOMY, Seat, running

pytestmark = pytest.mark.slow

SEEN = {"blind": False}
ALREADY = "I\u2019m already playing"


def own_cards(visitor):
    cards = visitor.page.locator(".nearest .card[data-card]")
    expect(cards).to_have_count(3)
    return cards.evaluate_all("all => all.map((it) => it.dataset.card)")


def join(visitor, name):
    visitor.page.get_by_label("Your name").fill(name)
    visitor.tap("Take a seat")


def claim(visitor, name):
    visitor.tap(ALREADY)
    visitor.tap(name)
    return re.search(r"\d{4}", visitor.page.locator(".code").inner_text())[0]


def test_a_seat_moves_from_a_chat_apps_browser_with_its_cards(server, visitor):
    host, seat = server.playing("three-card-brag", options=SEEN, settings={"locked": True})
    chat_app, own = visitor().sit(seat), visitor().visit(f"t/{seat.link}")
    cards, code = own_cards(chat_app), claim(own, "Bob")
    own.page.reload()  # as a phone does, while its owner is in the other app
    chat_app.tap("Answer")
    chat_app.sees(code, "dialog")
    assert chat_app.serious_findings() == []
    chat_app.tap("Move my seat")
    assert own_cards(own) == cards
    chat_app.sees("no longer seated")
    expect(chat_app.page.locator(".card[data-card]")).to_have_count(0)
    host.answer("bet 1")
    own.tap("Fold", exact=False)
    own.sees("You lose")


def test_the_host_lets_in_a_player_whose_phone_has_died(server, visitor):
    host, _, cy = server.playing("three-card-brag", 3, options=SEEN)
    ann, new = visitor().sit(host), visitor().visit(f"t/{host.link}")
    code = claim(new, "Bob")
    ann.sees("asks for Bob\u2019s seat", ".banner")
    ann.tap("Answer")
    ann.sees(code, "dialog")
    ann.tap("Let them in")
    new.sees("You are not in this game")
    expect(new.page.locator(".card[data-card]")).to_have_count(0)
    host.answer("fold")
    for each in ann, new:
        each.tap("Next game")
    assert set(own_cards(new)).isdisjoint(own_cards(ann))
    assert [it["name"] for it in cy.look()["players"]] == ["Ann", "Bob", "Cy"]
    new.tap("Menu")
    new.tap("Review")
    new.sees("This leaves out 1 game", "dialog")


def test_a_claim_that_is_refused_says_so(server, visitor):
    host, _ = server.playing("guts")
    ann, stranger = visitor().sit(host), visitor().visit(f"t/{host.link}")
    claim(stranger, "Ann")
    ann.tap("Answer")
    ann.tap("No")
    stranger.sees("You were not let in")
    expect(ann.page.locator(".banner")).not_to_contain_text("seat")


@pytest.mark.parametrize("then", ["taps again", "reloads"])
def test_a_join_whose_reply_was_lost(server, visitor, then):
    host, bob = server.open(), visitor()

    def lose_the_reply(route):
        host.spectator().ok("POST", "/seats", route.request.post_data_json)
        route.abort()

    bob.page.route("**/seats", lose_the_reply, times=1)
    join(bob.visit(f"t/{host.link}"), "Bob")
    bob.sees("cannot be reached", "dialog")
    if then == "reloads":
        bob.page.reload()
    else:
        bob.tap("Take a seat")
    bob.sees("Waiting for Ann to start")
    assert len(host.look()["players"]) == 2
    bob.forgive("ERR_FAILED")


def test_someone_who_leaves_sits_down_again_as_themselves(server, visitor):
    bob = visitor().sit(server.playing("guts", people=3)[1])
    bob.tap("Menu")
    bob.tap("Leave")
    bob.sees("no longer seated")
    bob.tap("Take a seat")
    bob.tap("Sit down as Bob")
    expect(bob.page.locator(".nearest .name")).to_have_text("Bob")
    bob.tap("Menu")
    bob.tap("Ledger")
    expect(bob.page.locator(".ledger tbody th")).to_have_text(["Ann", "Bob", "Cy"])
    bob.sees("Game 1 is still being played", "dialog")


def test_a_dealer_chooses_within_the_hosts_night(server, visitor):
    host = server.open()
    ann, bob = visitor().sit(host), visitor().sit(host.invite("Bob"))
    ann.tap("Pub Brag and Crash")
    bob.sees("6 games on the menu")
    ann.tap("Change the menu and stakes")
    ann.page.get_by_label("Ante").fill("2")
    ann.page.get_by_label("Ante").press("Tab")
    ann.tap("Take off Bastard")
    bob.sees("5 games on the menu. Stakes: ante 2 and limit 10.")
    ann.page.locator(".dish .entry", has_text="Three-card Brag").first.click()
    ann.tap("Deuces wild")
    ann.tap("Save")
    ann.sees("Wild cards: deuces", ".dish:first-child")
    assert (ann.serious_findings(), ann.spills()) == ([], False)
    ann.tap("Close")
    ann.tap("Start with 2 players")
    ann.tap("Choose the game")
    expect(ann.page.locator(".found .entry")).to_have_count(5)
    ann.page.locator(".entry", has_text="Three-card Brag").first.click()
    expect(ann.button("Deuces wild")).to_have_attribute("aria-pressed", "true")
    expect(ann.page.locator("[name=ante], [name=limit]")).to_have_count(0)
    ann.tap("Deuces wild")
    ann.tap("Deal")
    bob.sees("Ann chose Three-card Brag")
    assert host.look()["view"]["options"].items() >= {"ante": 2, "wild": "none"}.items()


def test_a_top_up_is_capped_and_corrected(server, visitor):
    host, seat = server.playing("three-card-brag", settings={"top_up_cap": 500})
    host.answer("fold")
    ann, bob = visitor().sit(host), visitor().sit(seat)
    bob.tap("Menu")
    bob.tap("Top up")
    for typed, said in ("5000", "Chips"), ("500", "Topped up"):
        bob.page.get_by_label("Chips").fill(typed)
        bob.tap("Buy")
        bob.sees(said)
    ann.tap("Menu")
    ann.tap("Manage Bob")
    ann.tap("Correct top-ups")
    ann.page.get_by_label("Top-ups").last.fill("50")
    ann.tap("Correct")
    bob.sees("from 500 to 50 chips", ".chat")
    bob.sees("151", ".nearest .stack")


@pytest.mark.parametrize("size", [(1920, 1080), (1024, 768)])
def test_the_table_screen_shows_a_bluff_only_when_it_is_shown(server, visitor, size):
    seats = server.playing("three-card-brag", people=10, options=SEEN)
    jo, screen = visitor().sit(seats[-1]), visitor(size).sit(seats[0])
    screen.visit(f"screen/{seats[0].link}")  # in a browser that holds a seat
    expect(screen.page.locator(".display .place")).to_have_count(10)
    expect(screen.page.get_by_alt_text("QR code")).to_be_in_viewport(ratio=1)
    cards = own_cards(jo)
    for seat in seats[:-1]:
        seat.answer("fold")
    screen.sees("Jo gains 9 chips", ".result")
    expect(screen.page.locator(".card[data-card]")).to_have_count(0)
    jo.tap("Show my cards")
    screen.sees("Shown afterwards", ".result")
    shown = screen.page.locator(".result .card").evaluate_all(
        "all => all.map((it) => it.dataset.card)"
    )
    assert set(shown) == set(cards)
    assert (screen.serious_findings(), screen.spills()) == ([], False)


def test_a_phone_stays_awake_while_it_is_at_a_table(server, visitor):
    ann = visitor()
    ann.context.add_init_script("""
        window.locks = 0
        navigator.wakeLock = {request: async () => (locks++, {release: () => locks--})}""")
    ann.sit(server.open()).page.wait_for_function("() => window.locks === 1")
    ann.visit().page.wait_for_function("() => window.locks === 0")


def test_the_front_page_lists_every_table(server, visitor):
    ann = visitor()
    for number in range(7):
        ann.sit(server.open(f"Host {number}")).sees(f"Host {number}")
    ann.visit().page.get_by_text("2 more").click()
    expect(ann.page.locator(".recent a:visible")).to_have_count(7)


def fold_a_game(*seats):
    """All but the last, each when it is their turn."""
    for each in seats:
        each.tap("Fold", exact=False)


def test_two_evenings_of_a_group_with_a_restart_between(tmp_path, visitor):
    with running(tmp_path, ROOMY) as server:
        port, host = server.port, server.open(game="three-card-brag", options=SEEN)
        ann, bob, cy = (visitor(size, port=port) for size in (DESKTOP, SIDEWAYS, (360, 640)))
        ann.sit(host).tap("Keep as a group")
        ann.page.get_by_label("The group\u2019s name").fill("<b>Thursday</b>")
        ann.tap("Keep")
        link, owners = (
            ann.page.locator("dialog").get_by_label(it).input_value()
            for it in ("The group\u2019s link", "The owner\u2019s link")
        )
        ann.tap("Close")
        for name, each in ("Bob", bob), ("Cy", cy):
            each.page.goto(link)
            join(each, name)
            ann.sees(name, ".company")
        ann.tap("Start with 3 players")
        held = own_cards(bob)
        ann.tap("Menu")
        ann.tap("Call the last round")
        cy.sees("Last round: 2 more games", ".banner")
        host.ok("POST", "/close")
        fold_a_game(ann, bob)
        for each in ann, bob, cy:
            each.tap("Final standings")
        bob.sees("Cy takes the evening, +2")
        bob.page.evaluate("addEventListener('copy', (it) => { window.copied = it.target.value })")
        bob.tap("Copy for a chat")
        assert bob.page.wait_for_function("() => window.copied").json_value().splitlines() == [
            *("<b>Thursday</b>, evening 1: 1 game", "Cy +2", "Ann \u22121", "Bob \u22121", ""),
            *("Ann owes Cy 1 chip", "Bob owes Cy 1 chip"),
        ]
        assert bob.serious_findings() == []
        for each in ann, bob, cy:
            each.page.goto("about:blank")

    with running(tmp_path, ROOMY, port=port) as server:
        bob.visit().page.get_by_role("link", name="<b>Thursday</b>").click()
        bob.tap("Play again")
        bob.sees("This is evening 2")
        ann.page.goto(link)
        ann.tap("Sit down as Ann")
        cy = visitor(port=port)  # who has a new phone
        cy.page.goto(link)
        claim(cy, "Cy")
        bob.tap("Answer")
        bob.tap("Let them in")
        bob.tap("Start with 3 players")
        own_cards(cy)
        bob.tap("Menu")
        bob.tap("Close the table")
        fold_a_game(ann, bob)
        for each in ann, bob, cy:
            each.tap("Final standings")
        for each in bob, cy:
            each.page.get_by_role("link", name="The season").click()
            expect(each.page.locator(".ledger tbody tr")).to_have_text(
                ["Cy2+4", "Ann2\u22122", "Bob2\u22122"]
            )
            expect(each.page.locator(".chart polyline")).to_have_count(3)
            assert (each.serious_findings(), each.spills()) == ([], False)
            each.page.locator(".evenings a").last.click()
            each.tap("Review your evening")
        bob.tap("1. Three-card Brag", exact=False)
        bob.page.wait_for_selector(".viewer .place")
        assert own_cards_in_review(bob) == set(held)
        cy.sees("This leaves out 1 game", "dialog")
        expect(cy.page.locator("dialog .entry")).to_have_count(0)

        laptop = visitor(DESKTOP, port=port)
        laptop.page.goto(owners)
        laptop.tap("Be Ann in this browser")
        laptop.page.get_by_text("For the owner").click()
        laptop.tap("Delete the group")
        laptop.tap("Delete everything")
        laptop.sees("Play with friends")
        assert Seat(server.http, host.link, None, None).send("GET").status_code == 404
        for each in ann, bob, cy:
            each.page.goto("about:blank")
            each.forgive(404)  # a closing screen may have looked for the next evening


def own_cards_in_review(visitor):
    cards = visitor.page.locator(".viewer .card[data-card]")
    return set(cards.evaluate_all("all => all.map((it) => it.dataset.card)"))


def test_the_closing_screen_and_the_table_screen_find_the_next_evening(server, visitor):
    host = server.open()
    seat = host.invite("Bob")
    host.ok("POST", "/group", {"name": "Thursday"})
    host.ok("POST", "/close")
    bob, screen = visitor().sit(seat), visitor().visit(f"screen/{host.link}")
    bob.sees("Play again")
    screen.sees("The table is closed")
    ann = visitor().sit(host)
    ann.tap("Play again")
    expect(bob.page.get_by_role("link", name="Tonight\u2019s game")).to_be_visible(timeout=30_000)
    screen.sees("Scan this with your phone")
