"""A game as beats, for everyone who watches it.

The stage plays each event once, as a spectator sees it. A seat shares that beat, unless the event
names the seat or shows it cards: then it has its own line, and an `own` patch to apply afterwards.
"""

from collections.abc import Iterable, Sequence

from prial._engine.actions import Action
from prial._engine.events import Event
from prial._engine.game import Game
from prial._engine.view import View
from prial._narration.narrator import Narrator
from prial._web.data import Json
from prial._web.scene.cards import Sight, moves_cards
from prial._web.scene.pacing import pauses
from prial._web.scene.public import Stage, said, written

Beats = dict[int | None, list[Json]]  # by seat; None is a spectator


class Showing:
    def __init__(self, view: View, seats: Iterable[int]) -> None:
        """The view is a spectator's, from any point in the game. Beats start from the deal."""
        self._stage = stage = Stage(view)
        self._chairs = {seat: _Chair(stage, stage.narrator.for_seat(seat)) for seat in seats}
        self.opening, self._read = stage.opening, 0

    def advance(self, game: Game, view: View) -> Beats:
        """All that is new. A chair is given only its own seat's events."""
        stage, chairs, told = self._stage, self._chairs, self._stage.narrator.told
        news, (self._read, seen) = view.events[told:], game._news(self._read, chairs)
        shared: list[Json] = []
        beats: Beats = {seat: [] for seat in chairs}
        for at, (event, pause) in enumerate(zip(news, pauses(news), strict=True)):
            shared.append(beat := stage.beat(event, pause))
            concerned = chairs if moves_cards(event) else stage.narrator.named
            for seat, chair in chairs.items():
                own = chair.beat(seen[seat][at], beat) if seat in concerned else beat
                beats[seat].append(own)
        if not shared:  # a sealed choice has been made
            shared.append({"kind": "wait", "pause": 0, "patch": {}})
            beats = {seat: [*shared] for seat in chairs}
        stage.catch_up(view, shared[-1])
        for seat, chair in chairs.items():
            if sealed := game._chosen(seat):
                beats[seat].append(chair.sealed(sealed))
        return beats | {None: shared}


class _Chair:
    """Where one seat's beats differ from a spectator's."""

    def __init__(self, stage: Stage, narrator: Narrator) -> None:
        self._narrator, self._seat, self._sight = narrator, narrator.seat, Sight(narrator)
        self._story, self._named = stage.story, stage.narrator.named

    def beat(self, event: Event, shared: Json) -> Json:
        seat, narrator, patch = self._seat, self._narrator, Json()
        shown = seat in (event.seen_by or ())
        if moves_cards(event):
            narrator.layout.follow(event)
            patch = self._sight.patch(event, afresh=shown)
        elif event.what == "look" and event.seat == seat:
            patch = {"players": {seat: {"said": ""}}}
        # A spectator is told of the deal as a whole, and a player of their own cards.
        dealt_to_another = event.kind == "deal" and event.seat != seat
        if not (shown or patch or seat in self._named or (dealt_to_another and "line" in shared)):
            return shared
        beat = shared | {"own": patch} if patch else {**shared}
        if line := narrator.line(event):
            beat["line"] = written(line)
        else:
            beat.pop("line", None)
        if dealt_to_another or not line:
            beat.pop("story", None)
        elif "line" not in shared:
            beat["story"], beat["verdict"] = [None], False
        elif self._story.is_declaring:
            beat["story"] = self._story.declared(narrator)
        return beat

    def sealed(self, action: Action) -> Json:
        own: Json = {"said": said(action.verb, 0)}
        if action.verb == "set":
            own["groups"] = self._sight.groups(action.groups)
        return {"kind": "wait", "pause": 0, "patch": {}, "own": {"players": {self._seat: own}}}


def scene_after(opening: Json, beats: Sequence[Json]) -> Json:
    """What `page/table/scene.js` would make of them, for a page that opens in mid-game."""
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
