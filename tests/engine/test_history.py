import codecs
import re
import tomllib

import pytest
import tomli_w
from helpers import STORED, play
from hypothesis import given, settings
from hypothesis import strategies as st

import prial
from prial._engine.rules import Rules

SHORT = (STORED / "history-1-short.toml").read_text()
RECORD = tomllib.loads(SHORT)


def changed(**fields):
    return tomli_w.dumps({key: it for key, it in (RECORD | fields).items() if it is not None})


def test_stored_histories_open_whole():
    assert prial.loads(SHORT).stacks == (58, 43, 49)
    full = (STORED / "history-1-full.toml").read_text(encoding="utf-8")
    written = tomllib.loads(prial.dumps(prial.loads(full)))
    assert written["options"].pop("wild") == "none"  # which its game did not then have
    assert written == tomllib.loads(full)


def test_a_history_is_written_so_that_it_keeps_its_meaning():
    written = tomllib.loads(prial.dumps(prial.loads(SHORT)))
    assert (written["rules"], written["dealer"]) == (1, "p3")
    assert set(written["options"]) == set(prial.GAMES["three-card-brag"].options)
    assert written["packs"][0].startswith("As 7c 9h Ks 7d 5c Qs 2h 3d 2c 2d 2s 3c 3h")
    assert len(written["packs"][0].split()) == 52


def test_unused_packs_are_written_as_given_and_used_first():
    game = prial.new_game("guts", players=2, packs=["2c 3c 4d 5d", "As Ks"], all_out="redeal")
    text = prial.dumps(game)
    assert tomllib.loads(text)["packs"][1] == "As Ks"
    loaded = play(prial.loads(text), "out", "out")
    assert str(loaded.view(1).hand[0]) == "As"
    assert play(loaded, "out", "out").view(0).deal == 3


@pytest.mark.parametrize(
    "variant",
    [
        "\ufeff" + SHORT,
        SHORT.replace("\n", "\r\n"),
        SHORT.replace("\n", "\r"),
        SHORT.replace(" = ", "\xa0=\xa0"),
        SHORT.upper(),
        SHORT.title(),
        SHORT + "# it's a \"comment\"...\n_note = '''mine'''\n",
        SHORT.encode("utf-8-sig"),
        SHORT.encode("utf-16"),
        SHORT.encode("utf-16-le"),
        SHORT.encode("utf-16-be"),
        SHORT.encode("utf-32"),
        codecs.BOM_UTF16_BE + SHORT.replace("\n", "\r\n").encode("utf-16-be"),
        f"# café\n{SHORT}".encode("cp1252"),
    ],
    ids=range(14),
)
def test_files_as_people_save_them(variant):
    assert prial.dumps(prial.loads(variant)).lower() == prial.dumps(prial.loads(SHORT)).lower()


def test_names_stay_as_they_are_written():
    names = ['A "B" \\ #TRUE', "[bold]Zoë[/] 'x'", "'''👩\u200d👩\u200d👧\xa0."]
    game = prial.loads(prial.dumps(prial.new_game("guts", players=3, names=names)))
    assert [player.name for player in game.view(None).players] == names


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "it has no 'format' line"),
        (SHORT[:-9], "not valid TOML"),
        (b"\x89PNG\r\n\x1a\n\0\0\x81", "This is not a saved game"),
        (None, "A saved game is text or bytes"),
        (changed(format=2, novelty=1), "format 2, which is newer"),
        (changed(format="1"), "format must be a whole number"),
        (changed(rules=2), "revision 2 of the rules of three-card-brag"),
        (changed(action=[]), "Unknown field in this history: 'action'. Did you mean actions?"),
        (changed(game=None), "has no 'game'"),
        (changed(game=3), "'game' must be text"),
        (changed(options={"limt": 4}), "Did you mean limit?"),
        (changed(options={"seed": 4}), "Unknown option of three-card-brag: 'seed'"),
        (changed(dealer="p4"), "The dealer must be one of p1 to p3, not 'p4'."),
        (changed(players=["Ann"]), "1 players but 3 starting_stacks"),
        (changed(starting_stacks=[50, 50, 5.5]), "must be a whole number, not 5.5"),
        (changed(packs=[]), "Play needs pack 1, and the history holds none."),
        (changed(packs=["As As"]), "Pack 1: The card As is given twice."),
        (
            changed(actions=["p1 look", "p1 bet 9"]),
            "Action 2, 'p1 bet 9': Cannot bet 9: the most is 4.",
        ),
        (changed(actions=["p2 look"]), "Action 1, 'p2 look': Bob is out of turn."),
        (changed(actions=["p0 look"]), "The players are p1 to p3."),
        (changed(actions=[7]), "Action 1, 7: An action is a player and then a move"),
        (changed(actions=[*RECORD["actions"], "p1 fold"]), "Action 8, 'p1 fold': The game is over"),
        (changed(actions=["p1 look"]), "its actions do not end the game"),
        (changed(finishing_stacks=[58, 44, 48]), "its actions lead to [58, 43, 49]"),
        (
            changed(game="guts", options={}, actions=["p1 in", "p2 in", "p3 in"]),
            "Action 3, 'p3 in': Play needs pack 2, and the history holds only 1.",
        ),
        (SHORT + '"GAME" = "guts"', "gives one key twice"),
        (SHORT + "#" * 10_000_000, "at most 10 MB"),
        (SHORT + "_a = " + "[" * 100_000, "nested too deeply"),
        (SHORT + "_a" + ".a" * 1_000_000 + " = 1", "full of dotted keys"),
        (SHORT + "_a = " + "9" * 100_000, "a number of absurd length"),
        (SHORT + '_a = """' + '\\"' * 500_000, "not valid TOML"),
    ],
    ids=range(31),
)
def test_a_history_that_cannot_load(text, message):
    with pytest.raises(prial.PrialError, match=re.escape(message)):
        prial.loads(text)


def test_loading_and_copying_a_long_game_deal_each_deal_once(monkeypatch):
    game = prial.new_game("guts", players=2, seed=1, all_out="redeal", max_deals=1000)
    text = prial.dumps(play(game, *["out"] * 1000))
    deals, play_deal = [], Rules.play
    monkeypatch.setattr(Rules, "play", lambda *args: deals.append(1) or play_deal(*args))
    prial.loads(text).copy()
    assert len(deals) == 501 + 1


VALUES = st.recursive(
    st.booleans() | st.integers() | st.floats() | st.dates() | st.text(max_size=9) | st.just("p1"),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["limit", "wild"]), inner)
    ),
    max_leaves=4,
)


@settings(max_examples=400)
@given(st.sampled_from([*RECORD, "rules", "dealer"]), VALUES)
def test_any_value_in_any_field_loads_or_is_refused_in_print(key, value):
    try:
        outcome = repr(prial.loads(changed(**{key: value})))
    except prial.PrialError as error:
        outcome = str(error)
    assert outcome.isprintable()
