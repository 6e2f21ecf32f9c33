"""Turns one seat's views into what the page draws: a scene, and then beats that change it.

The page knows no rules. All that it shows comes from here, and all here comes from a view.
"""

from collections.abc import Iterable, Sequence, Set
from typing import Any

from prial._account.narrator import Line, Narrator, hand_name
from prial._account.phrases import spaced
from prial._cards import PIPS, Card, high_first
from prial._engine.actions import Action
from prial._engine.events import Event, Masked, chips_moved, known, write_masked
from prial._engine.rules import Rules
from prial._engine.view import View
from prial._web.pacing import pauses
from prial._web.story import Story
from prial._words import capital

Json = dict[str, Any]

# What is written beside a player after an action.
_SAID = {"see": "Sees", "show": "Show", "sideshow": "Sideshow?", "in": "In", "out": "Out"}
_SAID |= {"pass": "Passes", "set": "Set", "raise": "Raises to"}
_EMPTY_PLACE: Json = {"cards": (), "up": (), "groups": (), "shown": (), "hand": "", "said": ""}
_EMPTY_PLACE |= {"best": False, "blind": False, "outward": False, "won": 0}


class Stage:
    def __init__(self, view: View) -> None:
        self._narrator, self._rules = Narrator(view), view._rules
        self._patch: Json = {}
        self._wilds: Set[Card] = frozenset()
        self._story = Story(self._narrator)
        self.scene: Json = {
            "players": [
                {"stack": stack, "status": "playing", "score": 0, **_EMPTY_PLACE}
                for stack in self._narrator.stacks
            ],
            "pots": [],
        }

    def snapshot(self) -> Json:
        # Only the players change in place. Every other part is replaced whole.
        return self.scene | {"players": [{**player} for player in self.scene["players"]]}

    def beats(self, view: View) -> list[Json]:
        """What is new. Each beat's `patch` replaces those parts of the scene that it names."""
        return self.beats_of(view.events, view.sealed, view)

    def beats_of(self, events: Sequence[Event], sealed: Action | None, table: View) -> list[Json]:
        """The same, from the seat's own events and anyone's view, which many seats can share."""
        beats, news = [], events[self._narrator.told :]
        for pause, (event, line) in zip(pauses(news), self._narrator.follow(events), strict=True):
            beat: Json = {"kind": event.kind, "pause": pause}
            self._patch = beat["patch"] = {}
            if handler := getattr(self, "_" + event.kind.replace("-", "_"), None):
                handler(event)
            if self._wilds and event.groups:
                self._mark_wilds()
            if moves := chips_moved(event):
                beat["chips"] = self._move_chips(event, moves)
            if line:
                beat["line"] = written(line)
                self._tell(event, beat["line"])
            beats.append(beat)
        if not beats:
            self._patch = {}
            beats.append({"kind": "wait", "pause": 0, "patch": self._patch})
        self._catch_up(table)
        if sealed and (seat := self._narrator.view.seat) is not None:
            self._set_player(seat, said=_said(sealed.verb, 0))
            if sealed.verb == "set":
                self._set_player(seat, groups=self._groups(sealed.groups))
        return beats

    def _set(self, **parts: object) -> None:
        for name, value in parts.items():
            if self.scene.get(name) != value:
                self.scene[name] = self._patch[name] = value

    def _set_player(self, seat: int, **parts: object) -> None:
        player = self.scene["players"][seat]
        for name, value in parts.items():
            if player.get(name) != value:
                player[name] = value
                self._patch.setdefault("players", {}).setdefault(str(seat), {})[name] = value

    def _mark_wilds(self) -> None:
        """Only those in sight, so that no message names a card that its reader has not seen."""
        layout = self._narrator.layout
        lying = {card for place in (*layout.hands, *layout.piles.values()) for card in place}
        self._set(wilds=write_masked(high_first(card for card in self._wilds if card in lying)))

    def _everyone(self) -> range:
        return range(len(self.scene["players"]))

    def _catch_up(self, view: View) -> None:
        """Sets what events do not say. All of it is public."""
        for seat, (now, shown) in enumerate(zip(view.players, self.scene["players"], strict=True)):
            facts = now.status, now.blind, now.score
            if facts != (shown["status"], shown["blind"], shown["score"]):
                self._set_player(seat, status=now.status, blind=now.blind, score=now.score)
        over = not view.to_act
        self._set(stake=0 if over else view.stake, turn=[*view.to_act], over=over)
        if len(view.pots) > 1 and not self._rules.stakes and not over:
            name = self._narrator.name
            self._set(pots=[_pot(it.name, it.chips, name(it.seat, True)) for it in view.pots])

    def _tell(self, event: Event, line: list[Any]) -> None:
        story = self._story.add(event, line)
        self._set(story=story, verdict=self._story.is_verdict)

    def _new_deal(self, event: Event) -> None:
        self._wilds = _wilds(self._rules)
        pots = self.scene["pots"] or [
            _pot(name) | {"label": label} for name, label in self._rules.stakes.items()
        ]
        self._set(dealer=event.seat, deal=event.amount, piles={}, wilds=[], turn=[], stake=0)
        self._set(pots=pots or [_pot(self._rules.pot_name)], over=False)
        for seat, player in enumerate(self.scene["players"] if event.amount > 1 else ()):
            status = "eliminated" if player["status"] == "eliminated" else "playing"
            self._set_player(seat, status=status, **_EMPTY_PLACE)

    def _deal(self, event: Event) -> None:
        assert event.seat is not None
        outward = bool(event.seen_by) and event.seat not in (event.seen_by or ())
        self._set_player(event.seat, outward=outward, blind=event.seat in self._narrator.blind)
        self._set_player(event.seat, said="", best=False, status="playing", won=0)
        self._lay_out(event.seat)

    def _lay_out(self, seat: int) -> None:
        narrator = self._narrator
        held, face_up = tuple(narrator.layout.hands[seat]), narrator.layout.face_up
        seen, up = known(held), [card for card in held if card in face_up]
        player = self.scene["players"][seat]
        in_order = high_first(seen)
        if player.get("turning") or narrator.contest != "hand":
            # Cards that come one at a time join the end, so that none jumps about.
            lying = {card: at for at, card in enumerate(player["cards"])}
            in_order = tuple(sorted(seen, key=lambda card: lying.get(str(card), len(lying))))
        cards = (*in_order, *[None] * (len(held) - len(seen)))
        named = seen if player.get("turning") else held
        long = "set" in self._rules.verbs
        name = "" if long else hand_name(narrator.view, named, narrator.contest)
        self._set_player(seat, cards=write_masked(cards), up=write_masked(tuple(up)), hand=name)

    def _lay(self, event: Event) -> None:
        for seat in self._everyone():
            self._set_player(seat, said="", won=0)
        self._move_cards(event)

    def _move_cards(self, event: Event) -> None:
        if event.seat is not None:
            self._lay_out(event.seat)
        piles = {
            name: write_masked(tuple(cards))
            for name, cards in self._narrator.layout.piles.items()
            if name not in ("discards", "under-stock")
        }
        if "wastepile" in piles:  # only its top card matters, beside the stock that is its rival
            piles = {"stock": [None], **piles, "wastepile": piles["wastepile"][-1:]}
        self._set(piles=piles)

    _draw = _put = _take = _reshuffle = _move_cards

    def _show(self, event: Event) -> None:
        seat = event.seat
        if event.what == "turn" and seat is not None:
            self._set_player(seat, turning=True)
        self._move_cards(event)
        if seat is None or None in event.cards or event.seen_by == (seat,):
            return
        self._set_player(seat, outward=False, best=False, said="", won=0)
        if event.what in self._rules.rankings:
            self._set_player(seat, status="playing")
        elif "set" in self._rules.verbs:
            self._clear_shown(event.what)
            name = "" if event.what == "fours" else hand_name(self._narrator.view, event.cards)
            self._set_player(seat, shown=write_masked(event.cards), hand=name)

    def _clear_shown(self, which: str) -> None:
        """Each player's last hand is put away when the next are shown."""
        if self.scene.get("showing") != [self.scene["deal"], which]:
            self._set(showing=[self.scene["deal"], which])
            for seat in self._everyone():
                self._set_player(seat, shown=[], hand="", best=False, said="")

    def _groups(self, groups: Iterable[Masked]) -> list[Json]:
        view = self._narrator.view
        return [{"cards": write_masked(it), "hand": hand_name(view, it)} for it in groups]

    def _act(self, event: Event) -> None:
        seat, verb = event.seat, event.what
        assert seat is not None
        self._set(turn=[])
        for other, player in enumerate(self.scene["players"]):
            if player["best"] or player["won"]:
                self._set_player(other, best=False, won=0)
        number = len(event.cards) if verb == "discard" and len(event.cards) > 1 else event.amount
        self._set_player(seat, said=_said(verb, number))
        if verb in ("in", "out", "fold"):
            self._set_player(seat, status="folded" if verb == "fold" else verb)
        elif verb == "look":
            self._set_player(
                seat, blind=False, said="" if seat == self._narrator.view.seat else "Looks"
            )
        elif verb == "set" and None not in event.cards:
            self._set_player(seat, groups=self._groups(event.groups))

    def _compare(self, event: Event) -> None:
        for seat in self._everyone():
            self._set_player(seat, best=seat in event.winners and event.what != "worst")

    def _mark(self, event: Event) -> None:
        assert event.seat is not None
        self._set_player(
            event.seat, score=self.scene["players"][event.seat]["score"] + event.amount
        )

    def _status(self, event: Event) -> None:
        assert event.seat is not None
        self._set_player(event.seat, status=event.what, said="")

    def _announce(self, event: Event) -> None:
        if event.what == "wild-rank":
            self._wilds = _wilds(self._rules, event.amount)
            self._mark_wilds()
        elif event.what == "cannot-beat" and event.seat is not None:
            self._set_player(event.seat, said="Passes")

    def _win(self, event: Event) -> None:
        assert event.seat is not None
        if event.amount:
            won = self.scene["players"][event.seat]["won"] + event.amount
            self._set_player(event.seat, won=won, best=True)

    def _pay(self, event: Event) -> None:
        assert event.seat is not None
        if event.what != "bet":
            self._set_player(event.seat, said=f"Pays {event.amount:,}")
        for payee in event.seats:
            self._set_player(payee, won=self.scene["players"][payee]["won"] + event.amount)

    def _move_chips(self, event: Event, moves: list[tuple[int, int]]) -> list[list[int | None]]:
        """Returns each journey as where from, where to and how many. The pot is None."""
        for seat, _ in moves:
            self._set_player(seat, stack=self._narrator.stacks[seat])
        if event.kind == "pay" and event.seats:
            return [[event.seat, event.seats[0], event.amount]]
        pots, added = [{**pot} for pot in self.scene["pots"]], -sum(chips for _, chips in moves)
        if event.kind == "ante" and self._rules.stakes:
            for pot in pots:
                pot["chips"] += added // len(pots)
        else:
            pot = pots[0] if len(pots) == 1 else self._pot_for(event, pots)
            pot["chips"] += added
            if self._rules.stakes and added < 0:
                pot["who"] = "Shared" if pot["who"] else self._narrator.name(event.seat, True)
        self._set(pots=pots)
        return [[seat, None, -n] if n < 0 else [None, seat, n] for seat, n in moves if n]

    def _pot_for(self, event: Event, pots: list[Json]) -> Json:
        """Of several covered kitties, the latest is settled first."""
        wanted = (
            event.what if any(it["name"] == event.what for it in pots) else self._rules.pot_name
        )
        named = [pot for pot in pots if pot["name"] == wanted]
        return next((pot for pot in reversed(named) if pot["chips"]), named[0])


def _wilds(rules: Rules, announced: int = 0) -> Set[Card]:
    if announced:
        return {card for card in rules.pack if PIPS[card] == announced}
    return rules.ranking.wilds if rules.rankings else frozenset()


def wilds_in_hand(view: View) -> list[str]:
    ranks = [event.amount for event in view._this_deal if event.what == "wild-rank"]
    return [str(card) for card in view.hand if card in _wilds(view._rules, *ranks[-1:])]


def _pot(name: str, chips: int = 0, who: str = "") -> Json:
    return {"name": name, "label": capital(spaced(name)), "chips": chips, "who": who}


def _said(verb: str, number: int) -> str:
    words = _SAID.get(verb, f"{capital(verb)}s")
    return f"{words} {number:,}" if number else words


def written(line: Line) -> list[Any]:
    """Words as they are, and cards as lists."""
    return [part if isinstance(part, str) else write_masked(part) for part in line]
