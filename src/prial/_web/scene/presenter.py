"""One game, followed for all who may watch it. Each event that is told makes one beat."""

from collections import deque
from collections.abc import Sequence

from prial._engine.events import OMNISCIENT, SHARED, SILENT, SPECTATOR, Event, Sighting, witnessed
from prial._engine.game import Game, referee_of
from prial._engine.position import Position
from prial._engine.rules import Rules
from prial._rankings.boards import CROSS_PLACES
from prial._steps.betting import Bet
from prial._steps.hands import lies_in_a_cross
from prial._web.data import Json
from prial._web.scene.cards import changes_cards
from prial._web.scene.pacing import pause
from prial._web.scene.per_seat import SeatScene
from prial._web.scene.public import PublicScene
from prial._web.scene.result import Results

LOG_LINES = 150
_MOST_WAITING = 200
Beats = dict[int | None, list[Json]]  # by seat; None is a spectator


class _SoFar:
    """One viewer's scene and log. Most games end unasked, so beats are applied only when needed."""

    def __init__(self, opening: Json) -> None:
        self._scene, self._log = opening, deque[object](maxlen=LOG_LINES)
        self._waiting: list[Json] = []

    def add(self, beats: list[Json]) -> None:
        self._waiting += beats
        if len(self._waiting) > _MOST_WAITING:
            self.present()

    def present(self) -> Json:
        beats, self._waiting = self._waiting, []
        self._scene = scene_after(self._scene, beats)
        self._log += [beat["line"] for beat in beats if "line" in beat]
        return {"scene": self._scene, "log": [*self._log]}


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
        self._results = Results(self._at, start.stacks)
        self.about = _about(referee.setup.rules, names)
        self.opening = public.opening  # the scene before the first beat
        self._viewers = {seat: _SoFar(self.opening) for seat in (None, *range(len(names)))}
        # A game that is well under way is taken up from the deal before its latest.
        records = enumerate(referee.record.backwards())
        start = next(it for back, it in records if not it.before or (back and it.moves)).standing
        self._at.start(start)
        self._read = start.number, 0

    def advance(self) -> Beats:
        """What has happened since the last call, for each player and for a spectator."""
        self._read, news = self._referee.news(self._read)
        beats: Beats = {seat: [] for seat in self._viewers}
        events = witnessed(self._viewer, news)
        told = [at for at, event in enumerate(events) if event.kind not in SILENT]
        for at, end in zip(told, [*told[1:], len(news)], strict=False):
            self._add_beat(beats, news[at], events[at], events[end] if end < len(news) else None)
            for silent in news[at + 1 : end]:  # what they change is part of that beat
                self._at.follow(silent)
            self._public.copy_position()
        self._end(beats)
        for seat, own in beats.items():
            self._viewers[seat].add(own)
        return beats

    def present(self, seat: int | None) -> Json:
        """For a page that opens in mid-game, or has fallen behind."""
        return self._viewers[seat].present()

    def _add_beat(
        self, beats: Beats, sighting: Sighting, event: Event, following: Event | None
    ) -> None:
        self._at.follow(sighting)
        beats[None].append(shared := self._public.beat(event))
        shared["pause"] = pause(self._at, self._public.captions, event, following)
        named, changes = {*self._public.sentences.named}, changes_cards(self._at, event)
        for seat, scene in enumerate(self._seats):
            if changes or seat in named:
                (seen,) = witnessed(1 << seat, [sighting])
                beats[seat].append(scene.beat(seen, shared, seat in named, changes))
            else:
                beats[seat].append(shared)
        told = {seat: own[-1] for seat, own in beats.items()}
        self._results.add(sighting, told, repeats=self._public.captions.told > 1)

    def _end(self, beats: Beats) -> None:
        """Adds what no event tells: whose turn it is, a seat's sealed choice, and the result."""
        referee = self._referee
        if not beats[None]:
            waiting: Json = {"kind": "wait", "pause": 0, "patch": {}}
            for own in beats.values():
                own.append(waiting)
        beats[None][-1]["patch"] |= {"turn": referee.to_act, "over": referee.is_over}
        if referee.is_over:
            beats[None][-1]["patch"]["stake"] = 0
            for seat, own in beats.items():
                result = self._results.for_viewer(seat, self._viewer if seat is None else 1 << seat)
                own.append({"kind": "result", "pause": 0, "patch": {"result": result}})
        for seat, scene in enumerate(self._seats):
            if sealed := referee.chosen(seat):
                beats[seat].append(scene.sealed(sealed))


def _about(rules: Rules, names: list[str]) -> Json:
    return {
        "id": rules.id,
        "name": rules.name,
        "summary": rules.summary,
        "wild_cards": rules.explain_wilds(),
        "shapes": {rules.piles[SHARED].label: CROSS_PLACES} if lies_in_a_cross(rules) else {},
        "options": rules.values,
        "names": names,
        "score": rules.score and rules.score.many,
        "stake": "Bet" if rules.step_of(Bet) else "Stake",
    }


def scene_after(opening: Json, beats: Sequence[Json]) -> Json:
    """What `page/table/scene.js` would make of them."""
    players = [{**player} for player in opening["players"]]
    scene: Json = {"caption": []} | opening
    for beat in beats:
        for patch in beat["patch"], beat.get("own", {}):
            scene |= patch
            for seat, change in patch.get("players", {}).items():
                players[seat] |= change
        if "caption" in beat:
            last, line = scene["caption"], beat["line"]
            scene["caption"] = [
                last[it] if isinstance(it, int) else it or line for it in beat["caption"]
            ]
            scene["verdict"] = beat["verdict"]
    return scene | {"players": players}
