"""Nothing is lost: restarts, failed writes, damage, and older databases."""

import asyncio
import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import faults
import pytest
from clients import start_server
from helpers import STORED
from servers import Seat, Served, heard, next_game, play_out, running, until

import prial
from prial._evening.hosted.proof import verify
from prial._web.tables import schema
from prial._web.tables.store import FILE, Store


def moved(seat, served):
    return Seat(served.http, seat.link, seat.token, seat.number)


def edit(folder, statement):
    with closing(sqlite3.connect(folder / FILE)) as database, database:
        assert database.execute(statement).rowcount


def test_a_restart_keeps_cards_chips_sealed_choices_and_chat(tmp_path):
    with running(tmp_path) as first:
        seats = first.playing("guts", people=3)
        decision = seats[0].look()["decision"]
        seats[0].answer("in")
        seats[1].ok("POST", "/chat", {"text": "well?"})
        before = [seat.look() for seat in seats]
    with running(tmp_path) as second:
        ann, bob, cy = (moved(seat, second) for seat in seats)
        assert [seat.look() for seat in (ann, bob, cy)] == before
        assert before[0]["view"]["sealed"] == "in"
        assert [ann.answer(it, decision).status_code for it in ("in", "out")] == [200, 409]
        with bob.socket() as socket:
            news = heard(socket)
        assert news["remarks"][-1][1:] == [1, "well?"]
        assert news["timer"]["left"] > 55


def test_kill_9_loses_nothing(tmp_path):
    tally = asyncio.run(faults.run(5, 1, tmp_path / "tables"))
    assert tally["kills"] == 5
    assert tally["games"] > len(prial.GAMES)


def test_a_full_disk_refuses_the_action_and_changes_nothing(tmp_path):
    with running(tmp_path) as served:
        ann, bob = served.playing("three-card-brag", chips=10**6)
        database = served.registry.store._database
        database.execute("PRAGMA max_page_count = 1")  # which SQLite raises to its present size
        for seat in [ann, bob] * 500:
            before = seat.look()
            if (reply := seat.answer("bet 1", before["decision"])).status_code != 200:
                break
        assert reply.status_code == 503
        assert "disk is full" in reply.text
        assert seat.look() == before
        database.execute("PRAGMA max_page_count = 100000")
        assert seat.answer("bet 2", before["decision"]).status_code == 200
        after = seat.look()
    with running(tmp_path) as served:
        assert moved(seat, served).look() == after


@pytest.mark.skipif(sys.platform != "linux", reason="it needs Linux's prlimit")
def test_a_failed_commit_shows_nobody_the_cards(tmp_path):
    import resource

    process, port = start_server(tmp_path, stderr=subprocess.DEVNULL)
    try:
        served = Served(None, port)
        (ann,) = served.playing("three-card-brag", people=1, bots=1)
        with ann.socket() as socket, closing(served.http):
            before, most = ann.look(), resource.RLIM_INFINITY
            resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (1, most))
            assert ann.answer("look").status_code == 503
            assert ann.look() == before
            resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (most, most))
            assert ann.answer("bet 1").status_code == 200
            news = heard(socket, lambda news: news["version"] > before["version"])
            assert [beat["kind"] for beat in news["beats"]][:2] == ["act", "pay"]
    finally:
        process.terminate()
        process.wait()


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE states SET state = '{' WHERE table_id = 1",
        "UPDATE states SET state = replace(state, 'k\":100', 'k\":101') WHERE table_id = 1",
        "UPDATE states SET state = replace(state, '\"host\":0', '\"host\":9') WHERE table_id = 1",
        "DELETE FROM states WHERE table_id = 1",
        "DELETE FROM games WHERE table_id = 1",
        "UPDATE games SET start = replace(start, 'guts', 'nuts') WHERE table_id = 1",
        "UPDATE answers SET action = 'bet 3' WHERE table_id = 1",
    ],
)
def test_one_damaged_table_does_not_stop_another(tmp_path, damage, caplog):
    with running(tmp_path) as served:
        damaged, whole = served.playing("guts")[0], served.playing("guts")[0]
        damaged.answer("in")
        secret = next(iter(served.registry.loaded.values()))[0].table.state.secret
    edit(tmp_path, damage)
    with running(tmp_path) as served:
        reply = moved(damaged, served).send("GET")
        assert (reply.status_code, "damaged" in reply.text) == (503, True)
        assert moved(whole, served).answer("in").status_code == 200
    assert "table 1 are damaged" in caplog.text
    assert secret[:12] not in caplog.text


def test_a_second_server_on_one_folder_is_refused(tmp_path, prial_command):
    with running(tmp_path):
        result = prial_command("serve", "--data", tmp_path, "--port", 0)
    assert result.status == 2
    assert "Another Prial server" in result.err


def test_idle_tables_leave_memory_and_old_ones_the_disk(tmp_path):
    with running(tmp_path, idle=0.1, absence=0.1, sweep=0.05) as served:
        ann, _ = served.playing("guts", settings={"clock": 0})
        before, unplayed = ann.look(), served.open()
        edit(tmp_path, "UPDATE tables SET touched = touched - 3 * 86400")
        until(lambda: not served.registry.loaded and served.registry._tables == 1)
        assert ann.look() == before
        assert unplayed.send("GET").status_code == 404


@pytest.mark.parametrize("version", range(1, len(schema.STEPS) + 1))
def test_a_database_of_each_version_plays_on(tmp_path, version):
    shutil.copy(STORED / f"tables-{version}.sqlite", tmp_path / FILE)
    kept = json.loads((STORED / f"tables-{version}.json").read_text())
    with running(tmp_path) as served:
        seats = [Seat(served.http, kept["table"], token, 0) for token in kept["tokens"]]
        for seat, saw in zip(seats, kept["seen"], strict=True):
            table = seat.look()
            view = prial.View.from_dict(table["view"])
            table |= {"cards": [*map(str, view.hand)], "sealed": table["view"]["sealed"]}
            assert {key: table[key] for key in saw} == saw
        assert seats[0].ok("GET", "/ledger")["games"] == kept["games"]
        seats[0].ok("POST", "/close")
        play_out(seats)
        assert next_game(seats[0])["phase"] == "closed"
        assert verify(seats[0].send("GET", "/proof").content).games == len(kept["games"]) + 1


def test_a_migration_is_all_or_nothing(tmp_path):
    shutil.copy(STORED / "tables-1.sqlite", tmp_path / FILE)
    with closing(sqlite3.connect(tmp_path / FILE, isolation_level=None)) as database:
        add = "ALTER TABLE tables ADD COLUMN note TEXT"
        with pytest.raises(sqlite3.OperationalError):
            schema.migrate(database, [*schema.STEPS, f"{add}; SELECT nonsense"])
        schema.migrate(database, [*schema.STEPS, add])
        assert database.execute("SELECT note FROM tables").fetchall() == [(None,)]
    with pytest.raises(prial.PrialError, match="Upgrade Prial"):
        Store(tmp_path)


@pytest.mark.parametrize("cause", ["not a database", "other program"])
def test_a_strange_file_is_left_alone(tmp_path, cause):
    if cause == "other program":
        edit(tmp_path, "CREATE TABLE recipes (name)")
    else:
        (tmp_path / FILE).write_text("shopping list\n" * 100)
    before = (tmp_path / FILE).read_bytes()
    with pytest.raises(prial.PrialError, match=cause):
        Store(tmp_path)
    assert (tmp_path / FILE).read_bytes() == before
