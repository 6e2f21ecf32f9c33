"""Nothing goes over a long game again. The times are for benchmarks/long_game.py to give."""

import asyncio
from math import ceil

import pytest
from servers import heard, opened, running

from prial._engine.game import Game
from prial._web.scene.presenter import Presenter
from prial._web.tables.registry import Registry
from prial._web.updates import snapshots


def forty_actions_in(served):
    seats = served.playing("guts", options={"all_out": "redeal", "max_deals": 100})
    for seat in seats * 20:
        assert seat.answer("out").status_code == 200
    return seats


def counted(monkeypatch, kind, name):
    calls, method = [], getattr(kind, name)
    monkeypatch.setattr(kind, name, lambda *given: calls.append(name) or method(*given))
    return calls


def test_a_page_opens_with_no_replay_and_an_action_is_presented_once(server, monkeypatch):
    ann, bob = forty_actions_in(server)
    begun = counted(monkeypatch, Presenter, "__init__")
    advanced = counted(monkeypatch, Presenter, "advance")
    with ann.socket() as socket, opened(bob), opened(ann.spectator()):
        assert heard(socket)["scene"]["deal"] == 21
        assert (begun, advanced) == ([], [])
        ann.answer("in")
        heard(socket, lambda news: "beats" in news)
        assert (begun, advanced) == ([], ["advance"])


def test_other_tables_are_answered_while_a_long_game_is_read(tmp_path, monkeypatch):
    with running(tmp_path) as served:
        long, short = forty_actions_in(served)[0], served.open()
    monkeypatch.setattr("prial._web.tables.live_table._SLICE", 0)
    applied = counted(monkeypatch, Game, "apply")

    async def actions_replayed_before_each_answer():
        async def ask(seat):
            await registry.caller("", seat.link, seat.token)
            return len(applied)

        async with (registry := Registry(tmp_path)).running():
            return await asyncio.gather(ask(long), ask(short), ask(long))

    assert asyncio.run(actions_replayed_before_each_answer()) == [40, 1, 40]


@pytest.mark.parametrize("presented", [200, 30])
def test_a_page_sees_the_same_after_a_restart(tmp_path, monkeypatch, presented):
    monkeypatch.setattr("prial._web.tables.live_table._PRESENTED", presented)

    def opening(seat):
        with seat.socket() as socket:
            news = heard(socket)
        return news["game"], news["scene"], news["decision"], news["log"][-presented:]

    with running(tmp_path) as served:
        ann, _ = forty_actions_in(served)
        before = opening(ann)
    with running(tmp_path) as served:
        assert opening(ann.at(served)) == before


@pytest.mark.parametrize(
    ("game", "action", "advances"), [("guts", "out", 5), ("brag", "bet 1", 35)]
)
def test_old_deals_are_not_presented_and_a_long_one_is_by_degrees(
    tmp_path, monkeypatch, game, action, advances
):
    with running(tmp_path) as served:
        options = {"all_out": "redeal", "max_deals": 100} if game == "guts" else {}
        seats = served.playing(game, options=options)
        for seat in seats * 20:
            assert seat.answer(action).status_code == 200
    monkeypatch.setattr("prial._web.tables.live_table._PRESENTED", 5)
    advanced = counted(monkeypatch, Presenter, "advance")
    with running(tmp_path) as served:
        seats[0].at(served).look()
    assert len(advanced) == advances


def test_a_scripts_first_look_is_written_in_slices_and_is_whole(server, monkeypatch):
    monkeypatch.setattr("prial._web.updates.snapshots._FEW_ACTIONS", 0)
    monkeypatch.setattr("prial._web.updates.snapshots._SLICE", 7)
    ann, _ = forty_actions_in(server)
    slices = counted(monkeypatch, snapshots._Written, "extend")
    view = server.live(ann).committed.latest.game.view(None)
    assert ann.spectator().look()["view"] == view.to_dict()
    assert len(slices) == ceil(len(view.events) / 7)
