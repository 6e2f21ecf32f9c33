"""Beats that a table's pages share must leave each with its own seat's view, and no more."""

import json
from random import Random

import pytest
from helpers import CARD, cards_in, random_game
from servers import heard

import prial
from prial._narration.narrator import Narrator
from prial._web.scene.per_seat import Showing, scene_after
from prial._web.scene.public import written


def positions(game_id, rng):
    """A random game after each action, with every viewer's beats so far."""
    short = {"max_deals": 2} if "max_deals" in prial.GAMES[game_id].options else {}
    game = random_game(game_id, rng, **short)
    seats = range(len(game.stacks))
    showing, beats = Showing(game.view(None), seats), {seat: [] for seat in (None, *seats)}
    for _ in range(30):
        for seat, new in showing.advance(game, game.view(None)).items():
            beats[seat] += new
        yield game, showing.opening, beats
        if game.is_over:
            return
        game.apply(game.to_act[0], game.random_action(game.to_act[0], rng))


@pytest.mark.parametrize("game_id", prial.GAMES)
def test_each_seat_has_its_own_cards_and_its_own_words(game_id):
    rng = Random(game_id)
    for _ in range(4):
        for game, opening, beats in positions(game_id, rng):
            for seat in rng.sample([*beats], 2):
                view, scene = game.view(seat), scene_after(opening, beats[seat])
                for drawn, player in zip(scene["players"], view.players, strict=True):
                    assert sorted(map(str, drawn["cards"])) == sorted(map(str, player.cards))
                    assert (drawn["stack"], drawn["status"]) == (player.stack, player.status)
                assert sum(pot["chips"] for pot in scene["pots"]) == view.pot
                told = [written(line) for _, line in Narrator(view).news(view)]
                assert [beat["line"] for beat in beats[seat] if "line" in beat] == told
                quoted = json.dumps(beats[seat]).split('"')
                assert {*filter(CARD.fullmatch, quoted)} <= cards_in(view)


def test_a_caption_is_in_each_readers_own_words():
    game = prial.new_game("guts", players=3, names=["Ann", "Bob", "Cy"], seed=1)
    for seat, action in enumerate(["in", "in", "out"]):
        game.apply(seat, action)
    showing = Showing(game.view(None), range(3))
    captions = {}
    for seat, beats in showing.advance(game, game.view(None)).items():
        last = max(at for at, beat in enumerate(beats) if beat["kind"] == "act")
        captions[seat] = scene_after(showing.opening, beats[: last + 1])["story"]
    assert captions == {
        0: [["You and Bob are in."]],
        1: [["Ann and you are in."]],
        2: [["Ann and Bob are in."]],
        None: [["Ann and Bob are in."]],
    }


def test_a_page_that_opens_late_sees_what_one_that_stayed_does(server):
    ann, bob = server.playing("three-card-brag")
    with ann.socket() as stayed:
        opening, beats = heard(stayed)["scene"], []
        for seat, action in (ann, "look"), (ann, "bet 2"), (bob, "bet 1"):
            assert seat.answer(action).status_code == 200
            beats += heard(stayed, lambda news: "beats" in news)["beats"]
        with ann.socket() as late:
            present = heard(late)["scene"]
    for patch in [beat[part] for beat in beats for part in ("patch", "own") if part in beat]:
        patch["players"] = {int(seat): it for seat, it in patch.get("players", {}).items()}
    assert scene_after(opening, beats) == present
    assert None not in present["players"][0]["cards"]
