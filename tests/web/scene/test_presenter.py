"""Beats that a table's pages share must leave each with its own seat's view, and no more."""

from servers import heard

import prial
from prial._web.scene.presenter import Presenter, scene_after


def test_a_caption_is_in_each_readers_own_words():
    game = prial.new_game("guts", players=3, names=["Ann", "Bob", "Cy"], seed=1)
    for seat, action in enumerate(["in", "in", "out"]):
        game.apply(seat, action)
    showing = Presenter(game)
    captions = {}
    for seat, beats in showing.advance().items():
        last = max(at for at, beat in enumerate(beats) if beat["kind"] == "act")
        captions[seat] = scene_after(showing.opening, beats[: last + 1])["caption"]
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
