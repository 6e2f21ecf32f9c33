"""One game, followed for all who may watch it. Each event that is told makes one beat."""

from collections import deque
from collections.abc import Sequence

from prial._engine.events import OMNISCIENT, SILENT, SPECTATOR, Event, Sighting, witnessed
from prial._engine.game import Game, referee_of
from prial._engine.position import Position
from prial._engine.rules import Rules
from prial._steps.betting import Bet
from prial._steps.declaring import Declaring
from prial._web.data import Json
from prial._web.scene.cards import changes_cards
from prial._web.scene.pacing import pause
from prial._web.scene.per_seat import SeatScene
from prial._web.scene.public import PublicScene

LOG_LINES = 150
Beats = dict[int | None, list[Json]]  # by seat; None is a spectator


class Presenter:
    """Advanced after every action, it can show the present at a cost that does not grow.

    It reads only the record, and gives each viewer only what that viewer saw of it.
    """

    def __init__(self, game: Game, every_card: bool = False) -> None:
        """With `every_card`, the spectator is one who holds the history."""
        self._referee = referee = referee_of(game)
        self._viewer = OMNISCIENT if every_card else SPECTATOR
        self._at = Position(referee.setup.rules, start := referee.setup.start)
        names = [*map(referee.setup.name, range(len(start.stacks)))]
        self._public = public = PublicScene(self._at, names, self._viewer)
        self._seats = [SeatScene(self._at, names, at, public.captions) for at in range(len(names))]
        self.about = _about(referee.setup.rules, names)
        self.opening = public.opening  # the scene before the first beat
        self._scenes: dict[int | None, Json] = dict.fromkeys(
            [None, *range(len(names))], self.opening
        )
        self._logs = {seat: deque[object](maxlen=LOG_LINES) for seat in self._scenes}
        # A game that is well under way is taken up from the deal before its latest.
        records = enumerate(referee.record.backwards())
        start = next(it for back, it in records if not it.before or (back and it.moves)).standing
        self._at.start(start)
        self._read = start.number, 0

    def advance(self) -> Beats:
        """What has happened since the last call, for each player and for a spectator."""
        self._read, news = self._referee.news(self._read)
        beats: Beats = {seat: [] for seat in self._scenes}
        events = witnessed(self._viewer, news)
        told = [at for at, event in enumerate(events) if event.kind not in SILENT]
        for at, end in zip(told, [*told[1:], len(news)], strict=False):
            self._add_beat(beats, news[at], events[at], events[end] if end < len(news) else None)
            for silent in news[at + 1 : end]:  # what they change is part of that beat
                self._at.follow(silent)
            self._public.copy_position()
        self._end(beats)
        for seat, own in beats.items():
            self._scenes[seat] = scene_after(self._scenes[seat], own)
            self._logs[seat] += [beat["line"] for beat in own if "line" in beat]
        return beats

    def present(self, seat: int | None) -> Json:
        """For a page that opens in mid-game, or has fallen behind."""
        return {"scene": self._scenes[seat], "log": [*self._logs[seat]]}

    def _add_beat(
        self, beats: Beats, sighting: Sighting, event: Event, following: Event | None
    ) -> None:
        self._at.follow(sighting)
        declares = event.kind == "act" and isinstance(self._at.current, Declaring)
        beats[None].append(shared := self._public.beat(event))
        shared["pause"] = pause(event, following, declares)
        named, changes = {*self._public.sentences.named}, changes_cards(self._at, event)
        for seat, scene in enumerate(self._seats):
            if changes or seat in named:
                (seen,) = witnessed(1 << seat, [sighting])
                beats[seat].append(scene.beat(seen, shared, seat in named, changes))
            else:
                beats[seat].append(shared)

    def _end(self, beats: Beats) -> None:
        """Adds what no event tells: whose turn it is, and each seat's own sealed choice."""
        referee = self._referee
        if not beats[None]:
            waiting: Json = {"kind": "wait", "pause": 0, "patch": {}}
            for own in beats.values():
                own.append(waiting)
        beats[None][-1]["patch"] |= {"turn": referee.to_act, "over": referee.is_over}
        if referee.is_over:
            beats[None][-1]["patch"]["stake"] = 0
        for seat, scene in enumerate(self._seats):
            if sealed := referee.chosen(seat):
                beats[seat].append(scene.sealed(sealed))


def _about(rules: Rules, names: list[str]) -> Json:
    return {
        "id": rules.id,
        "name": rules.name,
        "options": rules.values,
        "names": names,
        "score": rules.score and rules.score.many,
        "stake": "Bet" if rules.step_of(Bet) else "Stake",
    }


def scene_after(opening: Json, beats: Sequence[Json]) -> Json:
    """What `page/table/scene.js` would make of them."""
    players = [{**player} for player in opening["players"]]
    scene: Json = {"story": []} | opening
    for beat in beats:
        for patch in beat["patch"], beat.get("own", {}):
            scene |= patch
            for seat, change in patch.get("players", {}).items():
                players[seat] |= change
        if "story" in beat:
            last, line = scene["story"], beat["line"]
            scene["story"] = [
                last[it] if isinstance(it, int) else it or line for it in beat["story"]
            ]
            scene["verdict"] = beat["verdict"]
    return scene | {"players": players}
