"""Work is done again if its worker dies."""

import asyncio
import os
import signal
import threading
from pathlib import Path

import psutil
import pytest
from servers import play_out, serve, to_act, until

from prial._web.http.errors import Unavailable
from prial._web.tables.workers import Workers

pytestmark = pytest.mark.slow


def kill_workers(server):
    children = psutil.Process(server.pid).children()
    workers = [
        it for it in children if it.status() != "zombie" and "tracker_fd" in str(it.cmdline())
    ]
    assert workers
    for worker in workers:
        worker.kill()


def test_a_bot_thinks_again_and_a_proof_is_written_again():
    with serve("--pace", "0") as (process, served, _):
        (ann,) = served.playing("guts", people=1, bots=1, settings={"proof": True})
        ann.ok("POST", "/close")
        play_out([ann])
        until(lambda: ann.look()["phase"] == "closed")
        proof = ann.send("GET", "/proof").text
        kill_workers(process)
        assert ann.send("GET", "/proof").text == proof
        assert "secret" in proof

        kill_workers(process)
        (ann,) = served.playing("three-card-brag", people=1, bots=1)
        ann.answer("bet 1")
        to_act([ann])
        process.terminate()
        assert process.stderr.read() == ""


def die_the_first_time(mark):
    if not Path(mark).exists():
        Path(mark).touch()
        os.kill(os.getpid(), signal.SIGKILL)
    return "done"


def never_end():
    threading.Event().wait()


def run(*jobs, patience=30):
    async def each():
        workers = Workers(1, niceness=0, patience=patience)
        try:
            running = (workers.run(*job) for job in jobs)
            return await asyncio.gather(*running, return_exceptions=True)
        finally:
            await workers.close()

    return asyncio.run(each())


def test_a_job_outlives_its_worker(tmp_path):
    assert run((die_the_first_time, tmp_path / "mark"), (abs, -1)) == ["done", 1]


@pytest.mark.parametrize(
    ("job", "patience", "cause"),
    [((os._exit, 1), 30, "keeps stopping"), ((never_end,), 2, "took too long")],
)
def test_a_job_that_cannot_be_done_is_refused_and_the_next_is_done(job, patience, cause):
    refusal, done = run(job, (abs, -1), patience=patience)
    assert (type(refusal), cause in str(refusal), done) == (Unavailable, True, 1)
