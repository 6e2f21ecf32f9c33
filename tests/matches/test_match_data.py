"""Labels, stacks, and what a match keeps."""

import csv
import json
import tomllib
from pathlib import Path

import pytest
from helpers import STORED

import prial

KEPT = "teen-patti -b a=random,b=easy,caller --chips 5,20,9 --deals 4 --seed 1 --workers 1"


def rows_of(file):
    with Path(file).open(encoding="utf-8") as stream:
        return [*csv.DictReader(stream)]


def test_labels_part_copies_and_change_no_figure():
    plain = prial.match("guts", ["easy", "tight"], deals=5, seed=1)
    named = prial.match("guts", ["easy", "tight"], deals=5, seed=1, labels=["ours", None])
    assert named.by_deal == {"ours": plain.by_deal["easy"], "tight": plain.by_deal["tight"]}
    assert prial.match("guts", ["easy"] * 2, deals=2, labels=["a", "b"]).games == 4


def test_a_bot_that_is_made_already_can_enter():
    one, other = prial.bot("tight"), prial.bot("tight")
    assert prial.match("guts", [one, one, other], deals=2).bots == ("Tight", "Tight", "Tight #2")


def test_a_strategy_brings_its_table_unless_told_otherwise():
    strategy = prial.Strategy.load(STORED / "brag-1.strategy")
    result = prial.match("brag", [strategy, "easy"], deals=2)
    assert result.options == strategy.options | {"shuffle": "always"}
    assert result.chips == strategy.chips[0] != 100
    assert prial.match("brag", [strategy, "easy"], deals=2, chips=100).chips == 100


def test_each_row_says_what_the_history_does(match):
    reply = match(f"{KEPT} --decisions rows.csv --views --histories games --json")
    result, rows, won = json.loads(reply.out), iter(rows_of("rows.csv")), dict.fromkeys("ab", 0)
    assert (result["chips"], len([*Path("games").iterdir()])) == ([5, 20, 9], result["games"])
    for file in sorted(Path("games").iterdir()):
        record, whole = tomllib.loads(file.read_text()), prial.loads(file.read_text())
        game = prial.new_game("teen-patti", players=3, chips=[5, 20, 9], packs=record["packs"])
        nets = [after - before for after, before in zip(whole.stacks, (5, 20, 9), strict=True)]
        for seat, action in whole.actions:
            row, view = next(rows), game.view(seat)
            assert prial.View.from_dict(json.loads(row["view"])) == view
            assert file.name == f"deal-{row['deal']}-{row['rotation']}.toml"
            assert row["bot"] == record["_match"]["bots"][seat]
            assert row["hand"] == (" ".join(map(str, view.hand)) or "?? ?? ??")
            assert set(row["others"]) <= set("?/ ")
            assert [row[it] for it in ("action", "pot", "won", "decision")] == [
                *map(str, (action, game.pot, nets[seat], len(game.actions) + 1))
            ]
            game.apply(seat, action)
            assert game.is_over or game.pot - view.pot == int(row["cost"])
        for name in won:
            won[name] += nets[record["_match"]["bots"].index(name)] / result["games"]
    assert next(rows, None) is None
    assert won == pytest.approx({name: result["means"][name] for name in won})


@pytest.mark.extra
def test_parquet_holds_what_csv_does_on_any_number_of_workers(monkeypatch):
    import pandas as pd
    from pyarrow.parquet import ParquetFile

    monkeypatch.setattr("prial._matches.keeping.ROWS_AT_ONCE", 20)
    for file, workers in ("rows.csv", 1), ("rows.parquet", 2):
        prial.match("brag", ["random", "caller"], deals=20, seed=1, decisions=file, workers=workers)
    assert ParquetFile("rows.parquet").num_row_groups > 2
    from_csv = pd.read_csv("rows.csv", keep_default_na=False)
    pd.testing.assert_frame_equal(pd.read_parquet("rows.parquet"), from_csv)


def test_the_stored_columns_are_still_written(match):
    match(f"{KEPT} --decisions rows.csv")
    then, now = rows_of(STORED / "decisions-1.csv")[0], rows_of("rows.csv")[0]
    assert ([*then], then["format"]) == ([*now], now["format"])
    assert prial.loads((STORED / "history-1-match.toml").read_bytes()).is_over


def test_a_label_is_no_formula():
    prial.match("guts", ["easy", "tight"], deals=2, labels=["=1+1", "@b"], decisions="rows.csv")
    assert {row["bot"] for row in rows_of("rows.csv")} == {"'=1+1", "'@b"}


def test_a_match_that_fails_leaves_the_old_file():
    Path("rows.csv").write_text("old")
    with pytest.raises(prial.MatchError):
        prial.match("guts", ["own:Raises", "caller"], deals=200, seed=2, decisions="rows.csv")
    assert Path("rows.csv").read_text() == "old"
    assert not [*Path().glob(".prial*")]


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ({"labels": ["a"]}, "one entry for each of 2 players"),
        ({"labels": ["a", "a"]}, "Two different bots are called 'a'"),
        ({"labels": ["a", "\x1b[2J"]}, "control character"),
        ({"chips": [5, 5, 5]}, "one entry for each of 2 players"),
        ({"decisions": "rows.xlsx"}, r"\.csv or \.parquet"),
        ({"decisions": "nowhere/rows.csv"}, "no such file"),
        ({"decisions": True}, "text or a Path"),
        ({"views": True}, "name a file"),
        ({"histories": "own.py"}, "not a folder"),
        ({"histories": "."}, "another match"),
    ],
)
def test_bad_input(given, words):
    Path("deal-1-1.toml").touch()
    with pytest.raises(prial.PrialError, match=words):
        prial.match("guts", ["easy", "tight"], deals=2, **given)


def test_a_thousand_is_not_two_stacks(match):
    assert "as in 1000" in match("guts --chips 1,000").err
