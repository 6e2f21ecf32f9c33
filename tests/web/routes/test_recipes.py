"""A table's own games, through the public routes."""

import json
import shutil
import tomllib

import pytest
from helpers import STORED
from servers import Seat, edit, next_game, play_out, running

import prial
from prial._evening.hosted.proof import verify
from prial._evening.hosted.recipes import MOST_RECIPES
from prial._web.tables.store import FILE

BASEBALL = {"format": 1, "name": "Baseball", "steps": ["down 2", "up 1", "bet"]}
LOW_BASEBALL = BASEBALL | {"wins": "low"}


def add(seat, recipe):
    return seat.ok("POST", "/recipes", {"recipe": recipe})["game"]


def test_two_tables_each_have_their_own_baseball(server):
    tables = [server.playing(recipe)[0].look() for recipe in (BASEBALL, LOW_BASEBALL)]
    assert [it["game"] for it in tables] == ["house-baseball"] * 2
    assert [it["view"]["game"] for it in tables] == ["house-baseball"] * 2
    assert [it["view"]["recipe"] for it in tables] == [BASEBALL, LOW_BASEBALL]
    assert server.http.post("/api/tables", json={"name": "A", "game": "house-baseball"}).is_error


def test_an_id_always_means_the_same_recipe(server):
    ann = server.open()
    typed = {"Format": 1, "name": "Baseball", "steps": "Down 2, up 1, Bet"}
    ids = [add(ann, it) for it in (BASEBALL, LOW_BASEBALL, typed, LOW_BASEBALL)]
    assert ids == ["house-baseball", "house-baseball-2"] * 2
    assert ann.spectator().ok("GET", "/recipes")["recipes"] == {
        "house-baseball": BASEBALL,
        "house-baseball-2": LOW_BASEBALL | {"name": "Baseball 2"},
    }
    for game in LOW_BASEBALL, "house-baseball-2":
        ann.ok("PATCH", "", {"game": game, "options": {"ante": 3}})
        assert (ann.look()["game"], ann.look()["options"]["ante"]) == ("house-baseball-2", 3)
    longest = [add(ann, it | {"name": "x" * 64}) for it in (BASEBALL, LOW_BASEBALL)]
    assert longest == [f"house-{'x' * 64}", f"house-{'x' * 62}-2"]


def test_a_refused_change_keeps_no_recipe(server):
    ann = server.open()
    for rest in {"options": {"ante": 500}}, {"clock": 3}:
        assert ann.send("PATCH", "", {"game": BASEBALL, **rest}).status_code == 422
    assert ann.ok("GET", "/recipes")["recipes"] == {}


def test_a_table_keeps_only_so_many(server):
    ann = server.open()
    for number in range(MOST_RECIPES):
        add(ann, BASEBALL | {"name": f"Game {number}"})
    refused = ann.send("POST", "/recipes", {"recipe": BASEBALL})
    assert (refused.status_code, str(MOST_RECIPES) in refused.text) == (409, True)
    assert add(ann, BASEBALL | {"name": "Game 7"}) == "house-game-7"


@pytest.mark.parametrize(
    ("said", "game", "wild"),
    [
        ("house-baseball wild=3+9", "house-baseball", "3,9"),
        ("House Baseball wild=kings+lowest-down", "house-baseball", "K,lowest-down"),
        ("Zoë's game", "house-zoës-game", "none"),
        ("baseball", "baseball", "3,9"),
    ],
)
def test_a_dealer_adds_a_game_and_chooses_it(server, said, game, wild):
    ann, bob, cy = server.playing(people=3)
    ann.answer("choose put-and-take")
    decision = next_game(bob)["decision"]
    assert cy.send("POST", "/recipes", {"recipe": BASEBALL}).status_code == 403
    add(bob, BASEBALL)
    add(bob, BASEBALL | {"name": "Zoë's game"})
    assert "Did you mean house-baseball?" in bob.answer("choose house-basebal").text
    for _ in "again", "after a lost reply":
        assert bob.answer(f"choose {said}", decision).status_code == 200
    view = cy.look()["view"]
    assert (view["game"], view["options"]["wild"]) == (game, wild)


@pytest.mark.parametrize("letter", ["x", "é", "🃏", '"', "\x1f"])
def test_any_recipe_within_its_limit_fits_in_a_request(server, letter):
    def reply(size):
        recipe = BASEBALL | {"summary": "x" + letter * (size // len(letter.encode()))}
        body = json.dumps({"name": "Ann", "game": recipe}, indent=4)
        return server.http.post(
            "/api/tables", content=body, headers={"Content-Type": "application/json"}
        )

    assert reply(2940).status_code == 200
    for size, status in (3000, 422), (30_000, 413):
        refused = reply(size)
        assert (refused.status_code, "at most 3,000 bytes" in refused.text) == (status, True)


@pytest.mark.parametrize(
    ("game", "cause"),
    [
        (BASEBALL | {"steps": ["bet"]}, "Step 1, 'bet'"),
        (BASEBALL | {"name": "\ud800"}, "control character"),
        ({}, "no 'format'"),
        (["down 2"], "a name, or a recipe"),
    ],
)
def test_a_bad_recipe_is_refused_in_words(server, game, cause):
    body, kind = json.dumps({"name": "Ann", "game": game}), {"Content-Type": "application/json"}
    refused = server.http.post("/api/tables", content=body, headers=kind)
    assert (refused.status_code, cause in refused.json()["detail"]) == (422, True), refused.text


def test_text_never_names_a_file(server, tmp_path):
    file = tmp_path / "mine.toml"
    file.write_text('format = 1\nname = "Mine"\nsteps = ["down 5"]')
    ann, _ = server.playing()
    for name in str(file), file.name:
        for reply in (
            server.http.post("/api/tables", json={"name": "Ann", "game": name}),
            server.http.post("/page/rules", json={"game": name}),
            ann.send("PATCH", "", {"game": name}),
            ann.answer(f"choose {name}"),
        ):
            assert (reply.status_code, "Unknown game" in reply.text) == (422, True)
        assert ann.send("POST", "/recipes", {"recipe": name}).status_code == 422


@pytest.mark.slow
def test_a_recipe_outlasts_a_restart_and_reaches_bots_reviews_and_the_proof(tmp_path, caplog):
    with running(tmp_path) as served:
        (ann,) = served.playing(BASEBALL, people=1, bots=2, settings={"proof": True})
        hand = ann.look()["view"]["players"][0]["cards"]
    with running(tmp_path) as served:
        ann = ann.at(served)
        assert ann.look()["view"]["players"][0]["cards"] == hand
        play_out([ann])
        assert ann.page("GET", "/games/1").json()["game"]["id"] == "house-baseball"
        ann.ok("POST", "/close")
        proof = ann.send("GET", "/proof")
    assert "bot failed" not in caplog.text
    assert verify(proof.content).games == 1
    assert prial.define(tomllib.loads(proof.text)["games"][0]["recipe"]) == prial.define(BASEBALL)


@pytest.mark.parametrize(("before", "after"), [('"down 2"', "2"), ("Kitchen", "Parlour")])
def test_a_damaged_recipe_is_damage_to_its_table(tmp_path, before, after):
    shutil.copy(STORED / "tables-2.sqlite", tmp_path / FILE)
    edit(tmp_path, f"UPDATE states SET state = replace(state, '{before}', '{after}')")
    link = json.loads((STORED / "tables-2.json").read_text())["table"]
    with running(tmp_path) as served:
        refused = served.http.get(f"/api/tables/{link}")
    assert (refused.status_code, "damaged" in refused.text) == (503, True)


def test_an_old_table_is_sealed_over_the_options_that_it_had(tmp_path):
    shutil.copy(STORED / "tables-1.sqlite", tmp_path / FILE)
    kept = json.loads((STORED / "tables-1.json").read_text())
    with running(tmp_path) as served:
        seats = [Seat(served.http, kept["table"], token, 0) for token in kept["tokens"]]
        play_out(seats)
        seats[0].ok("PATCH", "", {"game": BASEBALL})
        next_game(seats[0])
        play_out(seats)
        seats[0].ok("POST", "/close")
        proof = seats[0].send("GET", "/proof")
    assert verify(proof.content).games == 8
    games = tomllib.loads(proof.text)["games"]
    assert ["wild" in games[at]["options"] for at in (3, 7)] == [False, True]
