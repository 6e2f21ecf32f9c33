"""The scene as a spectator sees it, and the beats that change it.

Stacks, pots, scores and statuses are copied from the position. Only the badges are its own.
"""

from collections.abc import Sequence
from typing import Any

from prial._engine.events import Event, Viewer, chips_moved, write_masked
from prial._engine.position import Position
from prial._narration.cards import chosen_together
from prial._narration.phrases import hand_name
from prial._narration.sentences import Line, Sentences, method_for
from prial._narration.wilds import notices
from prial._steps.blinds import BLINDS
from prial._steps.declaring import Declaring
from prial._steps.high_low import HighOrLow
from prial._web.data import Json
from prial._web.scene.caption import Captions, is_wager
from prial._web.scene.cards import CardsInSight, changes_cards
from prial._words import capital

_EMPTY_PLACE: Json = {"cards": (), "up": (), "groups": (), "shown": (), "hand": "", "said": ""}
_EMPTY_PLACE |= {"best": False, "outward": False, "won": 0, "paid": 0, "second": "", "bust": False}
_COPIED = "stack", "status", "blind", "score"


class PublicScene:
    def __init__(self, position: Position, names: Sequence[str], viewer: Viewer) -> None:
        self._at, self._names, self._rules = position, names, position.rules
        self.sentences = Sentences(position, names, None, viewer)
        self.captions = Captions(position)
        self._cards = CardsInSight(position, viewer)
        self._patch: Json = {}
        self._showing = 0, ""  # the deal, and which of its set hands
        self._holders: dict[str, Json] = {}  # of the stakes that have been won
        self._seats, self._middle = self._seats_now(), self._middle_now()
        self._step = position.current
        self._notices: list[str] = []
        self._players = [self._copied(it) | _EMPTY_PLACE for it in self._seats]
        self.opening: Json = {"players": [{**it} for it in self._players], "pots": self._pots()}

    def beat(self, event: Event) -> Json:
        """For an event that the position has just followed. Its `patch` is part of a scene."""
        changes = changes_cards(self._at, event)
        self._patch = self._cards.patch(event, afresh=True) if changes else {}
        beat: Json = {"kind": event.kind, "patch": self._patch}
        if handler := getattr(self, method_for(event.kind), None):
            handler(event)
        if changes and (now := notices(self._at)) != self._notices:
            self._notices = self._patch["notices"] = now
        if journeys := _journeys(event):
            beat["chips"] = journeys
        if line := self.sentences.line(event):
            beat["line"] = written(line)
            self.captions.add(event)
            beat["caption"] = self.captions.worded(self.sentences)
            beat["verdict"] = self.captions.is_verdict
        else:
            self.captions.pass_over(event)
        return beat

    def copy_position(self) -> None:
        """Adds to the latest beat whatever has changed in the position."""
        if (seats := self._seats_now()) != self._seats:
            for seat, (now, before) in enumerate(zip(seats, self._seats, strict=True)):
                if now != before:
                    self._set(seat, **self._copied(now))
        if (middle := self._middle_now()) != self._middle:
            self._patch |= {"stake": self._at.stake, "pots": self._pots()}
        if self._at.current is not self._step:
            self._change_step()
        self._seats, self._middle, self._step = seats, middle, self._at.current

    def _change_step(self) -> None:
        self._patch |= self._cards.after_step(self._step)
        if isinstance(self._at.current, Declaring | HighOrLow) or chosen_together(self._at):
            # An old "Passes" would be taken for an answer.
            for seat, player in enumerate(self._players):
                if player["said"]:
                    self._set(seat, said="")

    def _copied(self, seat: tuple[object, ...]) -> Json:
        copy: Json = dict(zip(_COPIED, seat, strict=True))
        return copy | {"standing": capital(self._rules.status_word(copy["status"]))}

    def _seats_now(self) -> list[tuple[object, ...]]:
        at = self._at
        return [*zip(at.stacks, at.status, at.blind, at.scores, strict=True)]

    def _middle_now(self) -> tuple[object, ...]:
        return self._at.pot, self._at.aside, self._at.stake

    def _pots(self) -> list[Json]:
        at, rules = self._at, self._rules
        parts = [(rules.pot_name, at.open_pot(), None), *at.aside]
        if rules.stakes:  # each keeps its place when it has been won
            chips = {name: chips for name, chips, _ in parts}
            return [
                {"name": name, "label": label, "chips": chips.get(name, 0)}
                | self._holders.get(name, self._held_by(None))
                for name, label in rules.stakes.items()
            ]
        return [
            {"name": name, "label": capital(rules.pot_word(name)), "chips": chips}
            | self._held_by(seat)
            for name, chips, seat in parts
        ]

    def _held_by(self, seat: int | None) -> Json:
        return {"who": "" if seat is None else self._names[seat], "seat": seat}

    def _set(self, seat: int, **parts: object) -> None:
        self._players[seat].update(parts)
        self._patch.setdefault("players", {}).setdefault(seat, {}).update(parts)

    def _new_deal(self, event: Event) -> None:
        self._patch |= {"dealer": event.seat, "deal": event.amount, "over": False}
        self._patch |= {"piles": {}, "wilds": (), "turn": (), "stake": 0}
        for seat in range(len(self._players)) if event.amount > 1 else ():
            self._set(seat, **_EMPTY_PLACE)

    def _deal(self, event: Event) -> None:
        outward = bool(event.seen_by) and event.seat not in (event.seen_by or ())
        self._set(event.seat or 0, outward=outward, said="", best=False, won=0, paid=0)

    def _lay(self, event: Event) -> None:
        for seat, player in enumerate(self._players):
            if player["said"] or player["won"] or player["paid"]:
                self._set(seat, said="", won=0, paid=0)

    def _show(self, event: Event) -> None:
        seat = event.seat
        if seat is None or event.seen_by == (seat,):
            return
        declared = isinstance(self._at.current, HighOrLow)  # which matters until the end
        self._set(seat, outward=False, best=False, said=self._players[seat]["said"] * declared)
        if self._rules.sets_hands:
            self._clear_shown(event.what)
            is_hand = self._at.current.sets
            name = hand_name(self._rules, event.cards) if is_hand else ""
            self._set(seat, shown=write_masked(event.cards), hand=name)

    def _clear_shown(self, which: str) -> None:
        """Each player's last hand is put away when the next are shown."""
        if self._showing != (self._at.number, which):
            self._showing = self._at.number, which
            for seat in range(len(self._players)):
                self._set(seat, shown=(), hand="", best=False, said="")

    def _act(self, event: Event) -> None:
        seat, parting = event.seat or 0, len(event.groups) == 1 and len(event.cards) > 1
        self._patch["turn"] = ()
        for other, player in enumerate(self._players):
            if player["best"] or player["won"] or player["paid"]:
                self._set(other, best=False, won=0, paid=0)
        number = len(event.cards) if parting else event.amount
        self._set(seat, said=badge(self._at, seat, event.what, number))

    def _compare(self, event: Event) -> None:
        is_prize = not self._at.current.finds_loser
        for seat, player in enumerate(self._players):
            self._set(seat, best=player["won"] > 0 or (seat in event.winners and is_prize))

    def _status(self, event: Event) -> None:
        self._set(event.seat or 0, said="")

    def _announce(self, event: Event) -> None:
        if event.seat is not None and (words := self._rules.words.get(("badge", event.what))):
            self._set(event.seat, said=words)

    def _win(self, event: Event) -> None:
        seat = event.seat or 0
        if event.amount:
            self._set(seat, won=self._players[seat]["won"] + event.amount, best=True)
        if stakes := self._rules.stakes:
            name = event.what if event.what in stakes else self._rules.pot_name
            holder = self._held_by(seat)
            if self._holders.setdefault(name, holder) != holder:
                self._holders[name] = {"who": "Shared", "seat": None}

    def _pay(self, event: Event) -> None:
        seat = event.seat or 0
        if event.what in BLINDS:
            self._set(seat, said=f"{self._rules.words['badge', event.what]} {event.amount:,}")
        elif not is_wager(event):
            self._set(seat, paid=self._players[seat]["paid"] + event.amount)
        for payee in event.seats:
            self._set(payee, won=self._players[payee]["won"] + event.amount)


def _journeys(event: Event) -> list[list[int | None]]:
    """Where chips go from, where to, and how many. The pot is None."""
    if event.kind == "pay" and event.seats:
        return [[event.seat, event.seats[0], event.amount]]
    return [[seat, None, -n] if n < 0 else [None, seat, n] for seat, n in chips_moved(event) if n]


def badge(position: Position, seat: int, verb: str, number: int = 0) -> str:
    """What is written beside a player after an action."""
    words = position.current.verb_for(verb, position.blind[seat]).badge or f"{capital(verb)}s"
    return f"{words} {number:,}" if number else words


def written(line: Line) -> list[Any]:
    """Words as they are, and cards as lists."""
    return [part if isinstance(part, str) else write_masked(part) for part in line]
