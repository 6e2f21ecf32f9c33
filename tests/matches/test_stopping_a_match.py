"""A match that is stopped blames no bot, and leaves no worker behind."""

import os
import signal
from pathlib import Path

import pytest
from commands import posix_only, read_until, started

pytestmark = [pytest.mark.slow, posix_only]
STUCK = "match guts -b own:stuck,easy --workers"


@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP"])
@pytest.mark.parametrize(("workers", "whom"), [(1, "kill"), (2, "kill"), (2, "killpg")])
def test_a_signal(name, workers, whom):
    with started(f"{STUCK} {workers}") as process:
        read_until(process.stderr, "stuck")
        getattr(os, whom)(process.pid, signal.Signals[name])
        said = process.stderr.read()  # which ends only when every worker has gone
        assert (said.replace("stuck\n", ""), process.stdout.read()) == ("", "")
        assert process.wait() == 128 + signal.Signals[name]
    assert not [*Path().glob("match-error*")]


def test_workers_end_when_the_command_is_killed():
    with started(f"{STUCK} 2") as process:
        for _ in range(2):
            read_until(process.stderr, "stuck")
        process.kill()
        out, err = process.communicate(timeout=30)  # the workers hold these pipes open
    assert out == ""
    assert "Traceback" not in err
