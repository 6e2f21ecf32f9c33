"""Tells a game from one seat's views."""

from collections.abc import Iterator

from prial._engine.events import SILENT, Event, plainly
from prial._engine.position import Position
from prial._engine.view import View, knowledge_of
from prial._narration.sentences import Line, Sentences


class Narrator:
    """Give it one seat's views as a game goes on, and it tells what is new in each."""

    def __init__(self, view: View) -> None:
        known, self.told = knowledge_of(view), 0
        self._position = Position(known.rules, known.standing_before(view.events))
        self._sentences = Sentences(self._position, [it.name for it in view.players], view.seat)

    def news(self, view: View, in_full: bool = False) -> Iterator[tuple[Event, Line]]:
        """`in_full` adds the cards of each winning hand, for a screen that draws no result."""
        for event in view.events[self.told :]:
            self.told += 1
            self._position.follow(plainly(event))
            if event.kind not in SILENT and (line := self._sentences.line(event)):
                yield event, line
            if in_full and event.kind == "compare" and None not in event.cards:
                yield from ((event, line) for line in self._sentences.winning_cards(event))
