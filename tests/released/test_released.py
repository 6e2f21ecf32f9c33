"""What a release promised still holds. `record.py` wrote each folder here, from that commit."""

import codecs
import gzip
import json
import shutil
from pathlib import Path
from random import Random

import pytest
import surface
from playthrough import digests, positions, released_part

import prial

HERE = Path(__file__).parent
STORED = HERE.parent / "stored"
RELEASES = sorted(file.parent.name for file in HERE.glob("*/surface.json"))
GAMES = {
    f"{release}-{game}": pinned
    for release in RELEASES
    for packed in [(HERE / release / "games.json.gz").read_bytes()]
    for game, pinned in json.loads(gzip.decompress(packed)).items()
}


@pytest.fixture(params=RELEASES)
def then(request):
    return json.loads((HERE / request.param / "surface.json").read_text())


def lost(then, now, path=""):
    """The paths of what is missing or different. What has been added does not count."""
    if not (isinstance(then, dict) and isinstance(now, dict)):
        return [path] * (then != now)
    return [it for key in then for it in lost(then[key], now.get(key, "gone"), f"{path}/{key}")]


def test_a_loss_is_noticed_and_a_gain_is_not():
    then = {"a": {"b": 1, "c": None}, "d": [1]}
    assert lost(then, {"a": {"b": 1, "c": None, "e": 2}, "d": [1]}) == []
    assert lost(then, {"a": {"b": 2}, "d": [1, 2]}) == ["/a/b", "/a/c", "/d"]


def test_names_and_signatures(then):
    now = surface.signatures()
    assert then["signatures"].keys() - now.keys() == set()
    for name, before in then["signatures"].items():
        if before is not None:
            assert [it for it in now[name] if it in before] == before, name
            added = [it for it in now[name] if it not in before]
            assert all(default is not None for _, _, default in added), name
            by_place = [it for it in before if it[1].startswith("POSITIONAL")]
            assert now[name][: len(by_place)] == by_place, name


def test_games_and_their_options(then):
    now = surface.catalogue()
    for game, was in then["catalogue"].items():
        for name, option in was["options"].items():
            (low, high), range_now = option["range"], now[game]["options"][name]["range"]
            if low is not None and range_now[0] <= low and high <= range_now[1]:
                range_now[:] = low, high  # a wider range is a gain
    assert lost(then["catalogue"], now) == []


@pytest.mark.slow
def test_flags(then):
    assert lost(then["flags"], surface.flags()) == []


@pytest.mark.slow
def test_the_json_that_commands_print(then):
    assert lost(then["json"], surface.json_output(STORED)) == []


@pytest.mark.slow
def test_routes_statuses_and_keys(then, tmp_path):
    with surface.served(tmp_path) as http:
        assert lost(then["routes"], surface.routes(http)) == []
        assert lost(then["evening"], surface.an_evening(http)) == []


@pytest.mark.parametrize("name", GAMES)
def test_views_ids_observations_and_information_states(name):
    for pinned in GAMES[name]:
        assert digests(pinned["history"]) == pinned["digests"], pinned["history"]


@pytest.mark.parametrize("name", GAMES)
def test_stored_views_load_whole_and_bots_play_from_them(name):
    for pinned in GAMES[name]:
        stored = {it["actions"]: it["view"] for it in pinned["views"]}
        for number, game in enumerate(positions(pinned["history"])):
            if data := stored.get(number):
                view = prial.View.from_dict(data)
                assert view == game.view(view.seat)
                assert released_part(view.to_dict()) == released_part(data)
                assert view.sample_game(Random(1)).view(view.seat) == view
                for level in ("easy", "medium") if view.legal_actions else ():
                    assert prial.bot(level, 1).act(view) in game.legal_actions(view.seat)


@pytest.mark.slow
def test_stored_files_open(tmp_path):
    for file in *STORED.glob("history-1*"), STORED / "evening-1.toml":
        game = prial.loads(file.read_bytes())
        assert prial.loads(prial.dumps(game)).view(0) == game.view(0)
    assert "All is in order" in surface.command("verify", STORED / "proof-1.toml")
    strategies = [prial.Strategy.load(STORED / f"{it}-1.strategy") for it in ("brag", "guts")]
    assert [it.game for it in strategies] == ["three-card-brag", "guts"]
    shutil.copy(STORED / "tables-1.sqlite", tmp_path / "tables.sqlite")
    kept = json.loads((STORED / "tables-1.json").read_text())
    with surface.served(tmp_path) as http:
        assert http.get(f"/api/tables/{kept['table']}/ledger").json()["games"] == kept["games"]
        for token, saw in zip(kept["tokens"], kept["seen"], strict=True):
            headers = {"Authorization": f"Bearer {token}"}
            table = http.get(f"/api/tables/{kept['table']}", headers=headers).json()
            assert [*map(str, prial.View.from_dict(table["view"]).hand)] == saw["cards"]
            assert (table["stacks"], table["decision"]) == (saw["stacks"], saw["decision"])


@pytest.mark.parametrize("names", [("Søren", "Zoë"), ("Ann", "Bob"), ("José €", "Bjørn Åse")])
@pytest.mark.parametrize(
    ("mark", "encoding"),
    [
        *[(b"", it) for it in ("utf-8", "utf-8-sig", "utf-16-le", "utf-16-be", "cp1252")],
        *[(codecs.BOM_UTF16_LE, "utf-16-le"), (codecs.BOM_UTF16_BE, "utf-16-be")],
        *[(codecs.BOM_UTF32_LE, "utf-32-le"), (codecs.BOM_UTF32_BE, "utf-32-be")],
    ],
)
def test_a_history_opens_in_each_encoding(names, mark, encoding):
    game = prial.new_game("guts", players=2, names=names, seed=1)
    assert prial.loads(mark + prial.dumps(game).encode(encoding)).view(0) == game.view(0)
