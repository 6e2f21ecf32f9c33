"""Turns a spectator's events into beats, each of which changes the scene that the page draws.

The page knows no rules. All that it shows comes from here, or from a seat's own `Sight`.
"""

from typing import Any

from prial._engine.events import Event, write_masked
from prial._engine.view import View
from prial._narration.narrator import Line, Narrator, hand_name, method_for
from prial._narration.phrases import spaced
from prial._web.data import Json
from prial._web.scene.caption import Story
from prial._web.scene.cards import Sight, moves_cards
from prial._words import capital

# What is written beside a player after an action.
_SAID = {"see": "Sees", "show": "Show", "sideshow": "Sideshow?", "in": "In", "out": "Out"}
_SAID |= {"pass": "Passes", "set": "Set", "raise": "Raises to"}
_EMPTY_PLACE: Json = {"cards": (), "up": (), "groups": (), "shown": (), "hand": "", "said": ""}
_EMPTY_PLACE |= {"best": False, "blind": False, "outward": False, "won": 0}


class Stage:
    def __init__(self, view: View) -> None:
        self.narrator = narrator = Narrator(view)
        self.story, self._sight = Story(narrator), Sight(narrator)
        self._rules, self._course = view._rules, narrator.course
        self._patch: Json = {}
        self._pots: list[Json] = []
        self._deal_number, self._showing = 0, (0, "")
        self._players: list[Json] = [
            {"stack": stack, "status": "playing", "score": 0, **_EMPTY_PLACE}
            for stack in self._course.stacks
        ]
        self.opening: Json = {"players": [{**it} for it in self._players], "pots": []}

    def beat(self, event: Event, pause: int) -> Json:
        """Its `patch` replaces those parts of the scene that it names."""
        line = self.narrator.follow(event)
        self._patch = self._sight.patch(event, afresh=True) if moves_cards(event) else {}
        beat: Json = {"kind": event.kind, "pause": pause, "patch": self._patch}
        if handler := getattr(self, method_for(event.kind), None):
            handler(event)
        if moves := self._course.moves:
            beat["chips"] = self._move_chips(event, moves)
        if line:
            beat["line"] = written(line)
            if caption := self.story.add(event):
                beat["story"], beat["verdict"] = caption, self.story.is_verdict
        return beat

    def catch_up(self, view: View, last: Json) -> None:
        """Adds to the last beat what events do not say."""
        self._patch = patch = last["patch"]
        for seat, now in enumerate(view.players):
            shown = self._players[seat]
            if (now.status, now.blind, now.score) != (
                shown["status"],
                shown["blind"],
                shown["score"],
            ):
                self._set(seat, status=now.status, blind=now.blind, score=now.score)
        over = not view.to_act
        patch["stake"], patch["turn"], patch["over"] = 0 if over else view.stake, view.to_act, over
        if len(view.pots) > 1 and not self._rules.stakes and not over:
            self._set_pots([_pot(it.name, it.chips) | self._held_by(it.seat) for it in view.pots])

    def _set(self, seat: int, **parts: object) -> None:
        self._players[seat].update(parts)
        self._patch.setdefault("players", {}).setdefault(seat, {}).update(parts)

    def _set_pots(self, pots: list[Json]) -> None:
        self._pots = self._patch["pots"] = pots

    def _held_by(self, seat: int | None) -> Json:
        return {"who": "" if seat is None else self.narrator.view.players[seat].name, "seat": seat}

    def _new_deal(self, event: Event) -> None:
        self._deal_number = event.amount
        self._patch |= {"dealer": event.seat, "deal": event.amount, "over": False}
        self._patch |= {"piles": {}, "wilds": (), "turn": (), "stake": 0}
        if not self._pots:
            pots = [_pot(name) | {"label": label} for name, label in self._rules.stakes.items()]
            self._set_pots(pots or [_pot(self._rules.pot_name)])
        for seat, player in enumerate(self._players if event.amount > 1 else ()):
            status = "eliminated" if player["status"] == "eliminated" else "playing"
            self._set(seat, status=status, **_EMPTY_PLACE)

    def _deal(self, event: Event) -> None:
        seat = event.seat
        assert seat is not None
        outward = bool(event.seen_by) and seat not in (event.seen_by or ())
        blind = seat in self._course.blind
        self._set(seat, outward=outward, blind=blind, said="", best=False, status="playing", won=0)

    def _lay(self, event: Event) -> None:
        for seat, player in enumerate(self._players):
            if player["said"] or player["won"]:
                self._set(seat, said="", won=0)

    def _show(self, event: Event) -> None:
        seat = event.seat
        if seat is None or event.seen_by == (seat,):
            return
        self._set(seat, outward=False, best=False, said="", won=0)
        if event.what in self._rules.rankings:
            self._set(seat, status="playing")
        elif "set" in self._rules.verbs:
            self._clear_shown(event.what)
            name = "" if event.what == "fours" else hand_name(self.narrator.view, event.cards)
            self._set(seat, shown=write_masked(event.cards), hand=name)

    def _clear_shown(self, which: str) -> None:
        """Each player's last hand is put away when the next are shown."""
        if self._showing != (self._deal_number, which):
            self._showing = self._deal_number, which
            for seat in range(len(self._players)):
                self._set(seat, shown=(), hand="", best=False, said="")

    def _act(self, event: Event) -> None:
        seat, verb = event.seat, event.what
        assert seat is not None
        self._patch["turn"] = ()
        for other, player in enumerate(self._players):
            if player["best"] or player["won"]:
                self._set(other, best=False, won=0)
        number = len(event.cards) if verb == "discard" and len(event.cards) > 1 else event.amount
        self._set(seat, said=said(verb, number))
        if verb in ("in", "out", "fold"):
            self._set(seat, status="folded" if verb == "fold" else verb)
        elif verb == "look":
            self._set(seat, blind=False)

    def _compare(self, event: Event) -> None:
        for seat in range(len(self._players)):
            self._set(seat, best=seat in event.winners and event.what != "worst")

    def _mark(self, event: Event) -> None:
        assert event.seat is not None
        self._set(event.seat, score=self._players[event.seat]["score"] + event.amount)

    def _status(self, event: Event) -> None:
        assert event.seat is not None
        self._set(event.seat, status=event.what, said="")

    def _announce(self, event: Event) -> None:
        if event.what == "cannot-beat" and event.seat is not None:
            self._set(event.seat, said="Passes")

    def _win(self, event: Event) -> None:
        assert event.seat is not None
        if event.amount:
            self._set(event.seat, won=self._players[event.seat]["won"] + event.amount, best=True)

    def _pay(self, event: Event) -> None:
        assert event.seat is not None
        if event.what != "bet":
            self._set(event.seat, said=f"Pays {event.amount:,}")
        for payee in event.seats:
            self._set(payee, won=self._players[payee]["won"] + event.amount)

    def _move_chips(self, event: Event, moves: list[tuple[int, int]]) -> list[list[int | None]]:
        """Returns each journey as where from, where to and how many. The pot is None."""
        for seat, _ in moves:
            self._set(seat, stack=self._course.stacks[seat])
        if event.kind == "pay" and event.seats:
            return [[event.seat, event.seats[0], event.amount]]
        pots, added = [{**pot} for pot in self._pots], -sum(chips for _, chips in moves)
        if event.kind == "ante" and self._rules.stakes:
            for pot in pots:
                pot["chips"] += added // len(pots)
        else:
            pot = pots[0] if len(pots) == 1 else self._pot_for(event, pots)
            pot["chips"] += added
            if self._rules.stakes and added < 0:
                pot |= {"who": "Shared", "seat": None} if pot["who"] else self._held_by(event.seat)
        self._set_pots(pots)
        return [[seat, None, -n] if n < 0 else [None, seat, n] for seat, n in moves if n]

    def _pot_for(self, event: Event, pots: list[Json]) -> Json:
        """Of several covered kitties, the latest is settled first."""
        wanted = (
            event.what if any(it["name"] == event.what for it in pots) else self._rules.pot_name
        )
        named = [pot for pot in pots if pot["name"] == wanted]
        return next((pot for pot in reversed(named) if pot["chips"]), named[0])


def _pot(name: str, chips: int = 0) -> Json:
    return {"name": name, "label": capital(spaced(name)), "chips": chips, "who": ""}


def said(verb: str, number: int) -> str:
    words = _SAID.get(verb, f"{capital(verb)}s")
    return f"{words} {number:,}" if number else words


def written(line: Line) -> list[Any]:
    """Words as they are, and cards as lists."""
    return [part if isinstance(part, str) else write_masked(part) for part in line]
