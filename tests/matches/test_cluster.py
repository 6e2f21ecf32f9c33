"""Matches on a Dask cluster."""

import socket
from functools import partial

import pytest

import prial

pytestmark = pytest.mark.extra


def cluster_of(workers):
    from distributed import LocalCluster

    loopback = {"host": "127.0.0.1", "scheduler_port": 0, "dashboard_address": "127.0.0.1:0"}
    return LocalCluster(n_workers=workers, threads_per_worker=1, **loopback)


@pytest.mark.slow
def test_a_dask_cluster_gives_the_same_results(match, fault):
    line = "guts -b own:Coin,easy,random --deals 70 --seed 4 --json"
    with cluster_of(2) as cluster:
        address = cluster.scheduler_address
        there = match(f"{line} --scheduler {address}")
        assert (there.status, there.out) == (0, match(f"{line} --workers 1").out)
        assert fault(scheduler=address) == fault(workers=1)
        bots = ["own:OneThread", lambda: prial.bot("easy")]
        assert prial.match("guts", bots, deals=2, scheduler=address).games == 4
        ours = prial.define({"format": 1, "name": "Ours", "steps": "down 2, shared 3, bet"})
        played = partial(prial.match, ours, ["random", "caller"], deals=4, seed=1)
        assert played(scheduler=address) == played()


def test_a_scheduler_with_no_workers(match, monkeypatch):
    monkeypatch.setattr("prial._matches.cluster.WAIT_FOR_WORKER", 0.01)
    with cluster_of(0) as cluster:
        assert "has no workers" in match(f"guts --scheduler {cluster.scheduler_address}").err


def test_a_scheduler_that_does_not_answer(match, monkeypatch):
    monkeypatch.setattr("prial._matches.cluster.WAIT_FOR_SCHEDULER", 0.2)
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))
        result = match(f"guts --scheduler tcp://127.0.0.1:{ours.getsockname()[1]}")
    assert result.status == 2
    assert "Cannot reach the Dask scheduler" in result.err
