"""The position, the narration and the felt, held against the referee's own table."""

import json
from unittest.mock import patch

from helpers import CARD, cards_in
from playing import positions, short_game, viewers

from prial._engine.events import SILENT, sightings
from prial._engine.game import referee_of
from prial._engine.position import Position
from prial._engine.state import State
from prial._engine.table import Table
from prial._narration.narrator import Narrator
from prial._web.scene.presenter import Presenter, scene_after
from prial._web.scene.prompts import prompt_for
from prial._web.scene.public import written


def state_of(state):
    values = {name: getattr(state, name) for name in State.__slots__ if name != "log"}
    return {name: [*it] if isinstance(it, list) else it for name, it in values.items()}


class WatchedLog:
    """Stands between a table and its log, and notes the table's state as each event is recorded."""

    def __init__(self, table, log, states):
        self.table, self.log, self.states = table, log, states

    def append(self, entry):
        self.log.append(entry)
        self.states += [state_of(self.table) for _ in sightings([entry])]

    def __iadd__(self, entries):
        for entry in entries:
            self.append(entry)
        return self

    def __iter__(self):
        return iter(self.log)


def watching(states):
    start = Table.__init__

    def watched(table, standing, pack, shuffler, log):
        if standing.number == 1:
            states.clear()
        start(table, standing, pack, shuffler, WatchedLog(table, log, states))

    return patch.object(Table, "__init__", watched)


def check_the_position(game, states):
    referee = referee_of(game)
    position = Position(referee.setup.rules, referee.setup.start)
    for sighting, true in zip(referee.news()[1], states, strict=True):
        position.follow(sighting)
        assert state_of(position) == true, sighting[1]


def check_the_beats(game, opening, beats, states):
    """A beat shows the table as it is after its event, and after the silent ones that follow."""
    events = game.view(None).events
    told = [at for at, event in enumerate(events) if event.kind not in SILENT]
    beats, scene = [it for it in beats if it["kind"] not in ("wait", "result")], opening
    for beat, end in zip(beats, [*told[1:], len(events)], strict=True):
        scene, true = scene_after(scene, [beat]), states[end - 1]
        for shown, name in ("stack", "stacks"), ("status", "status"), ("score", "scores"):
            assert [player[shown] for player in scene["players"]] == true[name]
        assert [player["blind"] for player in scene["players"]] == true["blind"]
        closed = [(part.name, part.chips) for part in true["aside"]]
        open_pot = referee_of(game).setup.rules.pot_name, true["pot"] - sum(it[1] for it in closed)
        pots = [(pot["name"], pot["chips"]) for pot in scene["pots"] if pot["chips"]]
        assert sorted(pots) == sorted(it for it in [open_pot, *closed] if it[1])


def check_a_seats_felt(view, presenter, beats):
    scene = scene_after(presenter.opening, beats)
    assert presenter.present(view.seat)["scene"] == scene
    for drawn, player in zip(scene["players"], view.players, strict=True):
        assert sorted(map(str, drawn["cards"])) == sorted(map(str, player.cards))
    told = [written(line) for _, line in Narrator(view).news(view)]
    assert [beat["line"] for beat in beats if "line" in beat] == told
    assert {*filter(CARD.fullmatch, json.dumps(beats).split('"'))} <= cards_in(view)
    assert ("result" in scene) == (not view.to_act)
    if view.legal_actions:
        assert all(0 < len(it["help"]) <= 34 and it["label"] for it in prompt_for(view)["choices"])


def check_the_result(game, seat, result):
    """Its figures are the referee's, it has every comparison, and it names only what was seen."""
    view = game.view(seat)
    before = referee_of(game).setup.start.stacks
    assert result["nets"] == [now - then for now, then in zip(game.stacks, before, strict=True)]
    assert {*filter(CARD.fullmatch, json.dumps(result).split('"'))} <= cards_in(view)
    deals = [at for at, event in enumerate(view.events) if event.kind == "new-deal"]
    events = view.events[deals[result["first_deal"] - 1] :]
    met = iter(result["contests"])
    for event in (it for it in events if it.kind == "compare"):
        hands = {at: sorted(map(str, it)) for at, it in zip(event.seats, event.groups, strict=True)}
        assert any(
            hands.items()
            <= {it["seat"]: sorted(map(str, it["cards"])) for it in contest["hands"]}.items()
            for contest in met
        )
    assert all(contest["lines"] for contest in result["contests"])
    assert result["contests"] or not any(event.kind == "win" and event.amount for event in events)


def check_the_felt(game_id, rng):
    for _ in range(8):
        with watching(states := []):
            game = short_game(game_id, rng)
            presenter, beats = Presenter(game), {seat: [] for seat in viewers(game)}
            for number, _ in enumerate(positions(game, rng)):
                for seat, new in presenter.advance().items():
                    beats[seat] += new
                if game.is_over or rng.random() < 6 / (number + 8):
                    seat = rng.choice([*game.to_act, rng.choice(viewers(game))])
                    check_a_seats_felt(game.view(seat), presenter, beats[seat])
        check_the_position(game, states)
        for seat in viewers(game):
            check_the_result(game, seat, presenter.present(seat)["scene"]["result"])
        check_the_beats(game, presenter.opening, beats[rng.choice(viewers(game))], states)


def check_the_narration(game_id, rng):
    """Every chip that is won is told of, in whole sentences, and no card that was not seen."""
    for _ in range(8):
        *_, game = positions(short_game(game_id, rng), rng)
        view = game.view(rng.choice(viewers(game)))
        told = [*Narrator(view).news(view)]
        for _, line in told:
            words = "".join(part if isinstance(part, str) else "CARDS" for part in line)
            assert words.endswith(".")
            assert not {*"{}_"} & {*words}
            assert {str(it) for part in line if type(part) is tuple for it in part} <= cards_in(
                view
            )
        wins = [event for event in view.events if event.kind == "win" and event.amount]
        assert [event for event, _ in told if event.kind == "win"] == wins
