"""A group: its evenings, its season, who may do what, and how long it is kept."""

import csv
import io
import json
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from helpers import named_in
from servers import Seat, heard, opened, play_out, running

from prial._evening.hosted.proof import verify
from prial._web.tables.store import FILE

DAY = 86_400
OWN = "a-secret-of-my-own-making"
RECIPE = {"format": 1, "name": "Own", "steps": ["down 5", "bet"]}


def first_evening(server, people=3, **settings):
    """Its seats, and one that has only the owner's key. It has had a game, and is closed."""
    seats = server.playing("three-card-brag", people, options={"blind": False}, settings=settings)
    key = seats[0].ok("POST", "/group", {"name": "Thursday"})["key"]
    for seat in seats[:-1]:
        seat.answer("fold")
    seats[0].ok("POST", "/close")
    return seats, Seat(server.http, seats[0].link, key, None)


def in_group(seat, method, path="", body=None):
    reply = seat.group(method, path, body)
    assert reply.status_code == 200, reply.text
    return reply.json()


def play_again(host, *others):
    link = in_group(host, "POST", "/evenings")["table"]
    seats = [Seat(it.http, link, it.token, it.number) for it in (host, *others)]
    for seat in seats[1:]:
        seat.spectator().ok("POST", "/seats", {"name": "?", "token": seat.token})
    return seats


def cards_in_game(seat):
    return named_in(seat.page("GET", "/games/1").text)


def test_two_evenings_with_a_restart_between(tmp_path):
    settings = {"menu": ["guts", RECIPE], "stakes": {"ante": 2}, "top_up_cap": 50, "proof": True}
    with running(tmp_path) as first:
        (ann, bob, cy), _ = first_evening(first, **settings, locked=True, clock=0)
        before = ann.look()
    with running(tmp_path) as second:
        ann, bob, cy = (seat.at(second) for seat in (ann, bob, cy))
        assert in_group(cy.spectator(), "GET")["tonight"] is None
        cy2, ann2 = play_again(cy, ann)
        assert in_group(bob, "POST", "/evenings")["table"] == cy2.link
        assert in_group(cy2.spectator(), "GET")["tonight"] == cy2.link
        table = cy2.look()
        kept = [*settings, "game", "options", "house_rules", "clock", "chips"]
        assert [table[name] for name in kept] == [before[name] for name in kept]
        assert (table["host"], table["locked"], table["stacks"]) == (2, False, [100, 0, 100])
        assert table["hash"] != before["hash"]
        di = cy2.invite("=Di")
        cy2.ok("POST", "/start")
        for seat in ann2, cy2:
            seat.answer("fold")
        cy2.ok("POST", "/close")
        assert dict(verify(di.send("GET", "/proof").content).nets) == {
            "Ann": -2,
            "Cy": -2,
            "=Di": 4,
        }
        assert "Bob" not in di.send("GET", "/ledger.csv").text

        totals = [(it["evenings"], it["total"]) for it in in_group(di, "GET")["members"]]
        assert totals == [(2, -4), (1, -2), (2, 2), (1, 4)]
        latest, earlier = in_group(bob, "GET", "/evenings")["evenings"]
        assert (latest["table"], earlier["table"]) == (cy2.link, cy.link)
        assert latest["results"][1] == {"seat": 2, "net": -2, "total": 2}
        assert in_group(bob, "GET", "/evenings?before=2")["evenings"] == [earlier]
        text = bob.spectator().group("GET", "/season.csv").content.decode("utf-8-sig")
        rows = [
            (it["evening"], it["name"], it["total"]) for it in csv.DictReader(io.StringIO(text))
        ]
        assert rows[2:] == [
            ("1", "Cy", "4"),
            ("2", "Ann", "-4"),
            ("2", "Cy", "2"),
            ("2", "'=Di", "4"),
        ]


def test_a_member_sits_by_token_or_claim_and_never_by_name(server):
    (ann, bob, _), _ = first_evening(server)
    (ann2,) = play_again(ann)
    assert Seat(ann.http, ann2.link, bob.token, 1).send("GET").status_code == 401
    assert "already playing" in ann2.spectator().send("POST", "/seats", {"name": "bob"}).text
    code, new = ann2.claim(1)
    ann2.ok("POST", f"/claims/{code}/approve")
    assert (new.look()["seat"], new.look()["stacks"]) == (1, [100, 100, 0])


def test_past_games_are_seen_only_from_ones_own_seat(server):
    (ann, bob, cy), key = first_evening(server)
    hands = [cards_in_game(seat) for seat in (ann, bob, cy)]
    assert len(set.union(*hands)) == 9
    ann2, bob2, cy2 = play_again(ann, bob, cy)
    newcomer = ann2.invite("Di")
    moved, granted = bob2.claim(), cy2.claim()
    bob2.ok("POST", f"/claims/{moved[0]}/approve")
    ann2.ok("POST", f"/claims/{granted[0]}/approve")
    owner = in_group(key, "POST", "/owner", {})["token"]

    def last_week(token):
        seat = Seat(ann.http, ann.link, token, None)
        with seat.socket() as socket:
            news = json.dumps(heard(socket))
        replies = seat.page("GET", "/games/1"), seat.send("GET"), seat.page("POST", "/news", {})
        return {it.status_code for it in replies}, named_in(
            news + "".join(it.text for it in replies)
        )

    assert last_week(moved[1].token) == ({200}, hands[1])
    for token in granted[1].token, newcomer.token, owner, None:
        assert last_week(token) == ({200}, set())
    for token in ann.token, bob.token, cy.token, key.token:
        assert last_week(token) == ({401}, set())


def test_someone_who_left_early_can_look_back_and_come_again(server):
    ann, bob, cy = seats = server.playing("three-card-brag", 3, options={"blind": False})
    ann.ok("POST", "/group", {"name": "Thursday"})
    for seat in seats[:-1]:
        seat.answer("fold")
    seen = cards_in_game(bob)
    bob.ok("DELETE", "/seats/1")
    ann.ok("POST", "/close")
    assert cards_in_game(bob) == seen != cards_in_game(cy.spectator())
    assert play_again(bob)[0].look()["host"] == 1


@pytest.mark.parametrize(
    "request_",
    [("PATCH", "", {"name": "Friday"}), ("DELETE", "/members/2"), ("DELETE", "")],
    ids=str,
)
@pytest.mark.parametrize("by_key", [False, True])
def test_only_the_owner_changes_a_group(server, request_, by_key):
    (ann, bob, _), key = first_evening(server)
    play_again(bob)  # who then has the host's controls
    before = in_group(ann, "GET")
    assert [it.group(*request_).status_code for it in (bob, bob.spectator())] == [403, 401]
    assert in_group(ann, "GET") == before
    in_group(key if by_key else ann, *request_)
    assert ann.group("GET").json() != before


def test_only_the_host_keeps_a_table_and_only_a_member_plays_again(server):
    ann, bob = server.playing("guts")
    assert ann.group("GET").status_code == 404
    assert bob.send("POST", "/group", {"name": "Mine"}).status_code == 403
    assert ann.send("POST", "/group", {"name": " "}).status_code == 422
    first, again = (ann.ok("POST", "/group", {"name": "Ours", "key": OWN}) for _ in "12")
    assert first == again == {"group": ann.link, "key": OWN}
    assert ann.send("POST", "/group", {"name": "Ours"}).status_code == 409
    assert ann.spectator().group("POST", "/evenings").status_code == 401
    assert ann.group("POST", "/owner", {}).status_code == 401


@pytest.mark.parametrize("by_holder", [False, True])
def test_a_claim_brings_the_owners_rights_only_from_the_owner(server, by_holder):
    (ann, bob, _), key = first_evening(server)
    bob2, ann2 = play_again(bob, ann)
    code, new = ann2.claim()
    (ann2 if by_holder else bob2).ok("POST", f"/claims/{code}/approve")
    assert in_group(new, "GET")["is_owner"] == by_holder
    in_group(key, "POST", "/owner", {"token": new.token})
    assert in_group(new, "GET")["is_owner"]


def test_a_removed_member_keeps_their_results_and_nothing_else(server):
    (ann, bob, _), _ = first_evening(server)
    assert ann.group("DELETE", "/members/0").status_code == 409
    member = in_group(ann, "DELETE", "/members/1")["members"][1]
    assert (member["removed"], member["total"]) == (True, -1)
    assert {bob.group("POST", "/evenings").status_code, bob.send("GET").status_code} == {401}
    other = play_again(ann)[0].invite("Bob")
    assert not cards_in_game(Seat(ann.http, ann.link, other.token, 1))


@pytest.mark.parametrize(
    "form", ["{}", " http://pub.test/prial/#/g/{}/season", "<http://a/#/t/{}.2>"]
)
def test_the_servers_keeper_issues_a_new_owners_link(server, prial_command, form):
    (ann, bob, _), old = first_evening(server)
    result = prial_command(
        "owner", form.format(ann.link), "--data", server.registry.store.path.parent
    )
    address, _, key = result.out.split()[-1].rpartition("/owner/")
    assert address.endswith(f"#/g/{ann.link}")
    assert old.group("GET").status_code == 401
    in_group(Seat(ann.http, ann.link, key, None), "POST", "/owner", {"token": bob.token})
    assert [in_group(it, "GET")["is_owner"] for it in (ann, bob)] == [False, True]


def test_a_new_owners_link_needs_a_group(server, prial_command, tmp_path):
    folder, link = server.registry.store.path.parent, server.open().link
    for given, data, why in (
        ("abc", folder, "Give the"),
        (link, folder, "No group"),
        (link, tmp_path, "--data"),
    ):
        result = prial_command("owner", given, "--data", data)
        assert (result.status, why in result.err) == (2, True)


def test_everyone_who_taps_play_again_reaches_one_table(server):
    seats, _ = first_evening(server, people=6)
    with ThreadPoolExecutor(6) as threads:
        links = {
            it["table"] for it in threads.map(lambda it: in_group(it, "POST", "/evenings"), seats)
        }
    assert links == {f"{seats[0].link}.2"}


def test_an_evening_that_nobody_closed_is_over_by_the_morning(timed):
    ann, bob = timed.playing("guts", bots=1)
    ann.ok("POST", "/group", {"name": "Thursday"})
    assert in_group(bob, "GET")["tonight"] == ann.link
    ann.ok("PATCH", "", {"paused": True})
    timed.registry.clock.suspend(DAY, counted=False)
    assert in_group(bob, "GET")["tonight"] is None
    assert play_again(bob)[0].look()["stacks"] == [0, 100, 100]
    assert (ann.look()["phase"], ann.look()["stacks"]) == ("closed", [100] * 3)


def tables_left(served):
    with closing(sqlite3.connect(served.registry.store.path.parent / FILE)) as database:
        return database.execute("SELECT count(*) FROM tables").fetchone()[0]


def test_a_group_is_kept_for_a_year_after_its_last_evening(timed):
    (ann, *_), _ = first_evening(timed)
    for days, status in (300, 200), (365, 200), (2, 404):
        timed.registry.clock.suspend(days * DAY, counted=False)
        timed.after(700)
        assert {ann.group("GET").status_code, ann.send("GET").status_code} == {status}
        if days == 300:
            play_again(ann)
    assert not tables_left(timed)


def test_deleting_a_group_ends_tonights_game_and_leaves_nothing(timed):
    (ann, bob, _), _ = first_evening(timed)
    ann2, bob2 = play_again(ann, bob)
    ann2.ok("POST", "/start")
    with opened(bob2) as socket:
        in_group(ann, "DELETE")
        assert heard(socket, lambda news: "error" in news)["status"] == 404
    assert {it.send("GET").status_code for it in (ann, ann2)} == {404}
    timed.after(30)
    assert not tables_left(timed)


def test_a_long_season_reads_no_more_than_a_short_one(server):
    def steps_to_open(evenings):
        (ann, *_), _ = first_evening(server, people=2)
        for _ in range(evenings):
            play_again(ann)[0].ok("POST", "/close")
        database, steps = server.registry.store.read._database, []
        database.set_progress_handler(lambda: steps.append(1), 1)
        for path in "", "/evenings":
            in_group(ann, "GET", path)
        database.set_progress_handler(None, 1)
        return len(steps)

    assert 0 < steps_to_open(60) <= steps_to_open(20) + 10


def test_a_closed_table_can_be_kept(server):
    ann, bob = seats = server.playing("guts", options={"max_deals": 1, "ante": 3})
    play_out(seats)
    ann.ok("POST", "/close")
    ann.ok("POST", "/group", {"name": "Afterwards"})
    bob2, _ = play_again(bob, ann)
    bob2.ok("POST", "/start")
    assert bob2.look()["view"]["options"]["ante"] == 3
