"""Someone's own bot in the terminal, and at a web table."""

import shutil
from pathlib import Path

import pytest
from helpers import STORED
from servers import serve, until

import prial


def said_by(view, seat):
    return [it.what for it in view.events if (it.kind, it.seat) == ("act", seat)]


def test_in_the_terminal_and_not_in_the_saved_evening(prial_command):
    line = "play guts -p 2 --bots own:Shy -o max_deals=4 --seed 1"
    result = prial_command(*line.split(), typing=["out", "out", "save kept.toml", "q"])
    assert "prial resume kept.toml --bots own:Shy" in result.words
    assert "Shy" not in Path("kept.toml").read_text()
    prial_command("resume", "kept.toml", "--bots", "own:Shy", typing=["out", "out", "q"])
    assert said_by(prial.loads(Path("kept.toml").read_text()).view(0), 1) == ["out"] * 4


@pytest.mark.parametrize(("bot", "words"), [("illegal", "Cannot bet 3"), ("exits", "SystemExit")])
def test_play_goes_on_when_it_fails(prial_command, bot, words):
    line = f"play guts -p 3 --bots own:{bot} -o max_deals=1 --games 1"
    result = prial_command(*line.split(), typing=["out"])
    assert (result.status, result.words.count(words)) == (0, 1)
    assert "Standings after 1 game" in result.words


def test_a_host_seats_only_what_the_server_was_started_with():
    shutil.copy(STORED / "guts-1.strategy", "Solved.strategy")
    Path("other.py").write_text("open('imported', 'w').close()")
    with serve("--pace 0 --bot Timid=own:Shy --bot ./Solved.strategy") as (_, served, said):
        assert "hard, timid and solved" in said
        ann = served.open(game="guts", options={"max_deals": 6})
        for level in "other:make", "own:Shy", "./Solved.strategy":
            assert ann.send("POST", "/bots", {"level": level}).status_code == 422
        ann.ok("POST", "/bots", {"level": "timid"})
        ann.ok("POST", "/start")
        for _ in range(5):
            ann.answer("out", until(lambda: ann.look()["decision"]))
        until(lambda: ann.look()["view"]["deal"] == 6)
        assert said_by(prial.View.from_dict(ann.look()["view"]), 1) == ["out"] * 5
    assert not Path("imported").exists()


@pytest.mark.parametrize(
    ("bot", "words"), [("nowhere:make", "Cannot load"), ("hard=own:Shy", "another label")]
)
def test_a_server_does_not_start_with_a_bot_that_will_not_do(prial_command, bot, words):
    assert words in prial_command("serve", "--port", "0", "--bot", bot).err
