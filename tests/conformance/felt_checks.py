"""The position, the narration and the felt, held against the referee's own table."""

import json
from unittest.mock import patch

from helpers import CARD, cards_in
from playing import positions, short_game, viewers

from prial._cards import JOKER, read_cards
from prial._engine.events import SILENT, sightings
from prial._engine.game import referee_of
from prial._engine.position import Position
from prial._engine.state import State
from prial._engine.table import Table
from prial._engine.view import knowledge_of
from prial._narration.narrator import Narrator
from prial._rankings.boards import HouseRanking
from prial._rankings.poker import THREE_FIVE_SEVEN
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
    check_wilds_and_names(view, scene)
    told = [written(line) for _, line in Narrator(view).news(view)]
    assert [beat["line"] for beat in beats if "line" in beat] == told
    assert {*filter(CARD.fullmatch, json.dumps(beats).split('"'))} <= cards_in(view)
    assert ("result" in scene) == (not view.to_act)
    if view.legal_actions:
        assert all(0 < len(it["help"]) <= 34 and it["label"] for it in prompt_for(view)["choices"])


def _holds(contest, comparison, position):
    drawn = {it["seat"]: (sorted(map(str, it["cards"])), it["name"]) for it in contest["hands"]}
    shared, ranking = position.cards().shared, position.ranking(comparison.what)
    for seat, cards in zip(comparison.seats, comparison.groups, strict=True):
        own = cards[len(shared) :] if None in cards else [it for it in cards if it not in shared]
        name = "" if None in cards else ranking.name_of(cards)
        if drawn.get(seat) != (sorted(map(str, own)), name):
            return False
    return True


def check_the_cards_used(ranking, comparison, contest):
    """Those that are not greyed make the hand by themselves, with the stars that they are given."""
    drawn = {it["seat"]: it for it in contest["hands"]}
    for seat, cards in zip(comparison.seats, comparison.groups, strict=True):
        hand, score = drawn[seat], ranking.score(cards)
        used = read_cards([it for it in hand["cards"] + hand["shared"] if it not in hand["unused"]])
        assert {*map(str, ranking.wilds_in(cards))} <= {*hand["wilds"]}
        if isinstance(ranking, HouseRanking) and score != ranking.nothing:
            assert any({*used} <= {*way} for way in ranking.ways(cards))
            starred = [JOKER if str(card) in hand["wilds"] else card for card in used]
            plain = starred if ranking.wild.changing else used
            assert ranking.plain.score(plain) == score[ranking.bust :]
            assert len(used) <= ranking.size
        elif used and ranking is not THREE_FIVE_SEVEN:  # whose wild rank is the number of cards
            assert ranking.score(used) == score
        else:
            assert used or score == ranking.nothing


def check_wilds_and_names(view, scene):
    """They are what the view alone implies, so they give nothing away."""
    known = knowledge_of(view)
    if not known.rules.rankings or known.rules.sets_hands or known.position.contest != "hand":
        return
    ranking, rules = known.ranking(), known.rules
    wilds = (
        {*ranking.wilds}
        if isinstance(ranking, HouseRanking)
        else {*rules.wilds_at(known.position.step)}
    )
    for seat, (drawn, player) in enumerate(zip(scene["players"], view.players, strict=True)):
        cards = known.cards_of(seat)
        if player.cards and None not in cards:
            wilds.update(ranking.wilds_in(cards))
            assert drawn["hand"] == (ranking.name_of(cards) if ranking.can_rank(cards) else "")
        elif not any(step.one_by_one for step in rules.plan):
            assert (drawn["hand"], drawn["second"]) == ("", "")
    lying = {
        it for place in (*view.piles.values(), *(it.cards for it in view.players)) for it in place
    }
    assert {*scene["wilds"]} == {*map(str, wilds & lying)}


def check_the_result(game, seat, result):
    """Its figures are the referee's, it has every comparison, and it names only what was seen."""
    view = game.view(seat)
    known = knowledge_of(view)
    before = referee_of(game).setup.start.stacks
    assert result["nets"] == [now - then for now, then in zip(game.stacks, before, strict=True)]
    assert {*filter(CARD.fullmatch, json.dumps(result).split('"'))} <= cards_in(view)
    deals = [at for at, event in enumerate(view.events) if event.kind == "new-deal"]
    events = view.events[deals[result["first_deal"] - 1] :]
    met = iter(result["contests"])
    position = Position(known.rules, known.standing_before(events))
    for event in (it for it in position.before_each(events) if it.kind == "compare"):
        contest = next(it for it in met if _holds(it, event, position))
        if None not in event.cards:
            check_the_cards_used(position.ranking(event.what), event, contest)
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
