"""Where one seat's beats differ from a spectator's.

A seat shares the public beat, unless its event names the seat or shows it cards. Then the seat has
its own line, and an `own` patch to apply afterwards.
"""

from collections.abc import Sequence

from prial._engine.actions import Action
from prial._engine.events import Event, write_masked
from prial._engine.position import Position
from prial._narration.cards import chosen_together, turns_up
from prial._narration.sentences import Sentences
from prial._web.data import Json
from prial._web.scene.caption import Captions
from prial._web.scene.cards import CardsInSight
from prial._web.scene.public import badge, written


class SeatScene:
    def __init__(
        self, position: Position, names: Sequence[str], seat: int, captions: Captions
    ) -> None:
        self._at, self._seat, self._captions = position, seat, captions
        self._sentences = Sentences(position, names, seat, 1 << seat)
        self._cards = CardsInSight(position, 1 << seat)

    def beat(self, event: Event, shared: Json, named: bool, changes_cards: bool) -> Json:
        """The event is as this seat saw it."""
        seat, shown = self._seat, self._seat in (event.seen_by or ())
        patch = self._cards.patch(event, afresh=shown) if changes_cards else {}
        if event.kind == "show" and event.seen_by == (seat,):  # the cards say that they have looked
            patch["players"][seat]["said"] = ""
        # A spectator is told of the deal as a whole, and a player of their own cards.
        dealt_to_another = event.kind == "deal" and event.seat != seat
        dealt_to_another &= not turns_up(self._at, event)
        if event.kind == "act" and event.seat == seat and chosen_together(self._at):
            patch["players"] = {seat: {"shown": ()}}
        if not (shown or patch or named or (dealt_to_another and "line" in shared)):
            return shared
        beat = shared | {"own": patch} if patch else {**shared}
        if line := self._sentences.line(event):
            beat["line"] = written(line)
        else:
            beat.pop("line", None)
        if dealt_to_another or not line:
            beat.pop("caption", None)
        elif "line" not in shared:
            beat["caption"], beat["verdict"] = [None], False
        elif self._captions.is_summary:
            beat["caption"] = self._captions.worded(self._sentences)
        return beat

    def sealed(self, action: Action) -> Json:
        own: Json = {"said": badge(self._at, self._seat, action.verb)}
        if self._at.current.sets:
            own["groups"] = self._cards.groups(action.groups)
        elif chosen_together(self._at):  # they stay picked out until all have chosen
            own["shown"] = write_masked(action.groups[0])
        return {"kind": "wait", "pause": 0, "patch": {}, "own": {"players": {self._seat: own}}}
