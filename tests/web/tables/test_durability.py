"""Nothing is lost: restarts, failed writes, and older databases."""

import json
import shutil
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

import httpx
import pytest
from helpers import STORED
from servers import Seat, edit, heard, next_game, opened, play_out, running, serve, to_act, until

import prial
from prial._evening.hosted.proof import verify
from prial._web.clock import Clock
from prial._web.tables import schema
from prial._web.tables.store import FILE, Store


def test_a_restart_keeps_cards_chips_sealed_choices_and_chat(tmp_path):
    with running(tmp_path) as first:
        seats = first.playing("guts", people=3)
        decision = seats[0].look()["decision"]
        seats[0].answer("in")
        seats[1].ok("POST", "/chat", {"text": "well?"})
        before = [seat.look() for seat in seats]
    with running(tmp_path) as second:
        ann, bob, cy = (seat.at(second) for seat in seats)
        assert [seat.look() for seat in (ann, bob, cy)] == before
        assert before[0]["view"]["sealed"] == "in"
        assert [ann.answer(it, decision).status_code for it in ("in", "out")] == [200, 409]
        with bob.socket() as socket:
            news = heard(socket)
        assert news["remarks"][-1][1:] == [1, "well?"]
        assert news["timer"]["left"] > 55


@pytest.mark.slow
def test_kill_9_loses_nothing_that_was_acknowledged():
    """benchmarks/faults.py does this at length, to every game."""
    acknowledged, seats = [], []

    def bet_until_killed():
        with suppress(httpx.TransportError):
            while True:
                seat, table = to_act(seats)
                assert seat.answer("bet 1", table["decision"]).status_code == 200
                acknowledged.append(table["decision"])

    for kills in range(4):
        with serve() as (process, served, _), ThreadPoolExecutor() as thread:
            seats = [it.at(served) for it in seats] or served.playing(
                "three-card-brag", chips=10**6
            )
            bets = seats[0].look()["view"]["pot"] - 2
            assert len(acknowledged) <= bets <= len(acknowledged) + kills  # some were in flight
            playing, enough = thread.submit(bet_until_killed), len(acknowledged) + 10
            until(
                lambda playing=playing, enough=enough: playing.done() or len(acknowledged) > enough
            )
            process.kill()
            playing.result()
    assert len(set(acknowledged)) == len(acknowledged) > 40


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
        assert seat.at(served).look() == after


@pytest.mark.skipif(sys.platform != "linux", reason="it needs Linux's prlimit")
def test_a_failed_commit_shows_nobody_the_cards():
    import resource

    with serve() as (process, served, _):
        (ann,) = served.playing("three-card-brag", people=1, bots=1)
        with opened(ann) as socket:
            before, most = ann.look(), resource.RLIM_INFINITY
            resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (1, most))
            assert ann.answer("look").status_code == 503
            assert ann.look() == before
            assert (
                heard(socket, lambda news: "scene" in news)["scene"]["players"][0]["cards"]
                == [None] * 3
            )
            resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (most, most))
            assert ann.answer("bet 1").status_code == 200
            news = heard(socket, lambda news: news["version"] > before["version"])
            assert news["beats"][0]["kind"] == "act"


def test_a_second_server_on_one_folder_is_refused(tmp_path, prial_command):
    with running(tmp_path):
        result = prial_command("serve", "--data", tmp_path, "--port", 0)
    assert result.status == 2
    assert "Another Prial server" in result.err


def test_idle_tables_leave_memory_and_old_ones_the_disk(timed):
    ann, _ = timed.playing("guts", settings={"clock": 0})
    before, unplayed = ann.look(), timed.open()
    timed.after(590)
    assert timed.registry.loaded
    timed.after(60)
    assert not timed.registry.loaded
    timed.registry.clock.suspend(3 * 86_400, counted=False)
    timed.after(30)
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


def test_a_stored_group_plays_again(tmp_path):
    shutil.copy(STORED / "tables-3.sqlite", tmp_path / FILE)
    kept = json.loads((STORED / "tables-3.json").read_text())
    with running(tmp_path) as served:
        tokens = kept["key"], *kept["tokens"]
        owner, ann, bob = (Seat(served.http, kept["table"], token, 0) for token in tokens)
        group = owner.group("GET").json()
        assert (group["is_owner"], group["members"]) == (True, kept["members"])
        ann.ok("POST", "/call-off")
        ann.ok("POST", "/close")
        assert bob.group("POST", "/evenings").json()["table"] == f"{group['group']}.3"


KILLED_WHILE_MIGRATING = """
import itertools, os, signal, sqlite3, sys
from prial._web.tables.schema import migrate
for statements, path in enumerate(sys.argv[1:]):
    if not os.fork():
        database = sqlite3.connect(path, isolation_level=None)
        left = itertools.count(statements, -1)
        database.set_trace_callback(lambda _: next(left) or os.kill(os.getpid(), signal.SIGKILL))
        migrate(database)
        os._exit(0)
    print(os.waitstatus_to_exitcode(os.wait()[1]))
"""


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="it needs fork")
def test_a_released_database_survives_a_kill_at_any_statement_of_its_migration(tmp_path):
    kept = json.loads((STORED / "tables-1.json").read_text())
    folders = [tmp_path / str(number) for number in range(16)]
    for folder in folders:
        folder.mkdir()
        with closing(
            sqlite3.connect(shutil.copy(STORED / "tables-1.sqlite", folder / FILE))
        ) as old:
            old.execute("PRAGMA journal_mode = WAL")  # as a server leaves it
    command = [sys.executable, "-c", KILLED_WHILE_MIGRATING, *(it / FILE for it in folders)]
    ends = subprocess.run(command, capture_output=True, check=True).stdout.split()
    assert (ends[0], ends[-1]) == (b"-9", b"0")
    for folder in folders[: ends.index(b"0")]:
        with running(folder) as served:
            ann = Seat(served.http, kept["table"], kept["tokens"][0], 0)
            assert ann.answer("in", kept["seen"][0]["decision"]).status_code == 200
            ann.ok("POST", "/group", {"name": "Kept"})


def test_a_migration_is_all_or_nothing(tmp_path):
    shutil.copy(STORED / "tables-1.sqlite", tmp_path / FILE)
    with closing(sqlite3.connect(tmp_path / FILE, isolation_level=None)) as database:
        add = "ALTER TABLE tables ADD COLUMN note TEXT"
        with pytest.raises(sqlite3.OperationalError):
            schema.migrate(database, [*schema.STEPS, f"{add}; SELECT nonsense"])
        schema.migrate(database, [*schema.STEPS, add])
        assert database.execute("SELECT note FROM tables").fetchall() == [(None,)]
    with pytest.raises(prial.PrialError, match="Upgrade Prial"):
        Store(tmp_path, Clock())


@pytest.mark.parametrize("cause", ["not a database", "other program"])
def test_a_strange_file_is_left_alone(tmp_path, cause):
    if cause == "other program":
        edit(tmp_path, "CREATE TABLE recipes (name)")
    else:
        (tmp_path / FILE).write_text("shopping list\n" * 100)
    before = (tmp_path / FILE).read_bytes()
    with pytest.raises(prial.PrialError, match=cause):
        Store(tmp_path, Clock())
    assert (tmp_path / FILE).read_bytes() == before
