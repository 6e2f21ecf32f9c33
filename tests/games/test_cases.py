"""Worked games and ladders from a separate implementation of the rules."""

import json
import tomllib
from itertools import pairwise

import pytest
from helpers import CARD, ROOT, cards_in

import prial

CASES = ROOT / "tests" / "cases"
WORKED = sorted({file.stem for file in CASES.glob("*.jsonl")} - {"rankings"})


def cases(name):
    lines = (CASES / f"{name}.jsonl").read_text().splitlines()
    return [pytest.param(json.loads(line), id=f"{name}-{at}") for at, line in enumerate(lines, 1)]


def start(case, packs):
    stacks = case["starting_stacks"]
    settings = {"players": len(stacks), "chips": stacks, "dealer": case["dealer"], "packs": packs}
    game = case["game"] if isinstance(case["game"], str) else prial.define(case["game"])
    return prial.new_game(game, **settings, **case["options"])


def check_state(game, state, known):
    assert sorted(game.to_act) == state["to_act"]
    assert list(game.stacks) == state["stacks"]
    for viewer, newly_seen in zip(known, state["sees"], strict=True):
        known[viewer].update(CARD.findall(newly_seen))
        assert cards_in(game.view(viewer)) == known[viewer]


@pytest.mark.parametrize("case", [case for game in WORKED for case in cases(game)])
def test_worked_game(case):
    game = start(case, case["packs"])
    known = {viewer: set() for viewer in [*range(len(game.stacks)), None]}
    if twin := case.get("twin"):
        assert start(case, [twin["pack"]]).view(twin["seat"]) == game.view(twin["seat"])
    for step in case["steps"]:
        seat = step["seat"]
        check_state(game, step, known)
        assert set(map(str, game.view(seat).hand)) == set(CARD.findall(step["holds"]))
        for wrong in step["illegal"]:
            assert wrong not in game.legal_actions(seat)
            with pytest.raises(prial.IllegalAction):
                game.apply(seat, wrong)
        game.apply(seat, step["action"])
    check_state(game, case["end"], known)
    following = tomllib.loads(prial.dumps(game.next_game(chips=50)))
    assert following["dealer"] == f"p{case['next_dealer'] + 1}"
    if "gathered" in case:
        assert (following["packs"][0].replace(" ", "") != case["gathered"]) == case["shuffled"]


@pytest.mark.parametrize("case", cases("rankings"))
def test_ladder(case):
    rungs = [
        {prial.rank(hand, case["game"], **case["options"]) for hand in rung}
        for rung in case["ladder"]
    ]
    assert {len(rung) for rung in rungs} == {1}
    values = [rung.pop() for rung in rungs]
    assert all(low < high for low, high in pairwise(values))
    assert len(set(map(str, values))) == len(values)
