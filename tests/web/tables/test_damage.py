"""Damaged records give the right answer or a plain refusal, and other tables play on."""

import shutil

import pytest
from servers import edit, next_game, running

from prial._web.tables.store import FILE

pytestmark = pytest.mark.slow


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
        "UPDATE answers SET player = 1 WHERE table_id = 1",
        "UPDATE remarks SET text = x'ff' WHERE table_id = 1",
    ],
)
def test_one_damaged_table_does_not_stop_another(tmp_path, damage, caplog):
    with running(tmp_path) as served:
        damaged, whole = served.playing("guts")[0], served.playing("guts")[0]
        damaged.answer("in")
        secret = served.live(damaged).committed.state.secret
    edit(tmp_path, damage)
    with running(tmp_path) as served:
        reply = damaged.at(served).send("GET")
        assert (reply.status_code, "damaged" in reply.text) == (503, True)
        assert whole.at(served).answer("in").status_code == 200
    assert "table 1 are damaged" in caplog.text
    assert secret[:12] not in caplog.text


def records(seat):
    asked = seat.send("GET", "/ledger"), seat.send("GET", "/proof"), seat.page("GET", "/games/1")
    return dict(zip(("ledger", "proof", "review"), asked, strict=True))


@pytest.fixture(scope="module")
def closed(tmp_path_factory):
    """A closed table of two games: its database, its host, and its records while they are whole."""
    folder = tmp_path_factory.mktemp("closed")
    with running(folder) as served:
        ann, bob = served.playing("guts", settings={"proof": True})
        for game in 1, 2:
            ann.answer("in")
            bob.answer("out")
            if game == 1:
                next_game(ann)
        ann.ok("POST", "/close")
        whole = records(ann)
    assert {reply.status_code for reply in whole.values()} == {200}
    return folder / FILE, ann, whole


@pytest.mark.parametrize(
    ("damage", "still_right"),
    [
        ("UPDATE games SET start = '{' WHERE number = 1", {"ledger"}),
        ("UPDATE games SET result = '{' WHERE number = 1", set()),
        ("UPDATE games SET result = NULL WHERE number = 1", set()),
        ("UPDATE games SET result = replace(result, '[1,-1]', '[2,-2]') WHERE number = 1", set()),
        ("UPDATE answers SET action = 'junk' WHERE game = 1", {"ledger"}),
        ("DELETE FROM answers WHERE game = 1", {"ledger"}),
        ("DELETE FROM games WHERE number = 1", set()),
    ],
)
def test_damage_to_an_earlier_game(closed, tmp_path, damage, still_right):
    database, ann, whole = closed
    shutil.copy(database, tmp_path)
    edit(tmp_path, damage)
    with running(tmp_path) as served:
        for name, reply in records(ann.at(served)).items():
            if name in still_right:
                assert reply.text == whole[name].text
            else:
                assert (reply.status_code, "records are damaged" in reply.text) == (503, True), name
