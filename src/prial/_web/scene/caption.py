"""The caption on the felt: the latest line, or a verdict with all that follows from it."""

from prial._engine.events import Event
from prial._engine.position import Position
from prial._narration.cards import turns_up
from prial._narration.sentences import Sentences
from prial._steps.blinds import BLINDS
from prial._steps.declaring import Declaring
from prial._steps.high_low import HighOrLow

# Each line is one of the last caption's, by its place; or new words; or, as None, the beat's own.
# So the same caption serves a player who is "you" in it, and everyone else.
Caption = list[int | list[str] | None]

_NOTHING = Event("new-deal")


def is_wager(event: Event) -> bool:
    """Of a payment."""
    return event.what == "bet" or event.what in BLINDS


def is_consequence(event: Event) -> bool:
    """Whether it follows from what was shown or compared, and so is read together with that."""
    if event.kind == "pay":
        return not is_wager(event)
    return event.kind in ("win", "mark", "announce", "status")


def starts_afresh(event: Event) -> bool:
    """The deal limit is no consequence of the hands that were last compared."""
    return event.kind == "announce" and event.what == "last-deal"


def shows_whole_hand(position: Position, event: Event) -> bool:
    return len(event.cards) > 1 or not position.current.one_by_one


def why_unopposed(position: Position, winner: int) -> str:
    """Why a player wins with no hands compared, or nothing if others are still in."""
    others = {position.status[seat] for seat in position.order if seat != winner}
    if not others.isdisjoint(("playing", "in")):
        return ""
    if others == {"folded"}:
        return f"Everyone else has {position.rules.status_word('folded')}."
    return "Nobody else is in."


class Captions:
    def __init__(self, position: Position) -> None:
        self._at, self._last = position, _NOTHING
        self._like: list[Event] = []  # the latest events, if one sentence can tell them all
        self._lead: Caption = []  # the lines before theirs
        self._length = 0
        self._verdict_at: int | None = None  # the place of the latest comparison's line
        self._winners: tuple[int, ...] = ()
        self._declared = self._turned_up = self.is_verdict = False  # of the latest event

    @property
    def is_summary(self) -> bool:
        """Whether its last line tells several events, and so is worded anew for each reader."""
        if self._declared or self._turned_up:
            return True
        return len(self._like) > (2 if self._last.kind == "show" else 1)

    @property
    def told(self) -> int:
        """How many like events have come one after another."""
        return len(self._like)

    def pass_over(self, event: Event) -> None:
        """An event with no public line may have had a private one, which cannot be kept."""
        if event.groups:
            self._last, self._like = _NOTHING, []
            self._declared = self._turned_up = False

    def add(self, event: Event) -> None:
        """An event that has a line."""
        if self._is_like(event):
            self._like.append(event)
            if event.kind == "show":  # two hands keep a line each, and more have one between them
                self._lead = [] if self.is_summary else [0]
            else:
                self._lead = [*range(self._length - 1)]
        else:
            self._lead, self._like = self._lead_in(event), [event]
        if event.kind == "compare":
            self._verdict_at, self._winners = len(self._lead), event.winners
        elif not self._lead:
            self._verdict_at, self._winners = None, ()
        self._declared, self._turned_up = self._declares(event), turns_up(self._at, event)
        self._last, self._length = event, len(self._lead) + 1
        self.is_verdict = event.kind == "compare" or is_consequence(event)

    def worded(self, sentences: Sentences) -> Caption:
        return [*self._lead, [sentences.together(self._like)] if self.is_summary else None]

    def _declares(self, event: Event) -> bool:
        step = self._at.current
        sealed = isinstance(step, HighOrLow) or (isinstance(step, Declaring) and step.together)
        return event.kind == "act" and sealed

    def _is_like(self, event: Event) -> bool:
        last, seats = self._last, [it.seat for it in self._like]
        if event.kind != last.kind or None in (event.seat, last.seat):
            return False
        if event.kind == "act":
            return self._declared and self._declares(event) and event.seat not in seats
        if event.what != last.what or self._turned_up:
            return False
        if event.kind == "show":
            return shows_whole_hand(self._at, event) and event.seat not in seats
        if event.kind == "win":  # two side pots have one name
            sharers = self._winners or (event.seat, last.seat)
            return event.seat not in seats and event.seat in sharers and last.seat in sharers
        return is_consequence(event) and event.amount == last.amount

    def _lead_in(self, event: Event) -> Caption:
        """What stays above the event's own line."""
        last = self._last
        if event.kind == "compare" and last.kind == "win" and self._verdict_at is not None:
            return [*range(self._verdict_at, self._length)]  # another part of the same pot
        if event.kind == last.kind == "pay" and {event.what, last.what} == {*BLINDS}:
            return [0]
        if not is_consequence(event) or starts_afresh(event) or last.kind in ("deal", "new-deal"):
            return []
        if self._declared and event.kind == "announce":  # which says it again
            return []
        if self.is_verdict or self._declared:
            return [*range(self._length)]
        gains = event.kind in ("win", "mark") and event.amount > 0
        if gains and (why := why_unopposed(self._at, event.seat or 0)):
            return [[why]]
        return [*range(self._length)]
