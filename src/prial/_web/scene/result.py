"""The result of a game: each contest in turn, and what everyone gained or lost in all.

A contest is a comparison, or a win with none, and all that follows from it. Its lines are those
that each viewer was told, and its cards those that each saw.
"""

from collections import deque
from collections.abc import Iterable, Mapping, Set
from dataclasses import dataclass, field

from prial._cards import Card, high_first
from prial._engine.events import (
    OMNISCIENT,
    Event,
    Masked,
    Sighting,
    Viewer,
    known,
    witnessed,
    write_masked,
)
from prial._engine.position import Position
from prial._narration.phrases import hand_name, spaced
from prial._web.data import Json
from prial._web.scene.caption import is_consequence, starts_afresh, why_unopposed
from prial._words import capital

MOST_DEALS = 5  # the latest, so that a long game's result stays small
_BEST, _WINS, _WORST = "Best", "Wins", "Worst"
Told = Mapping[int | None, Json]  # one event's beat, for each seat and for a spectator


@dataclass(slots=True)
class _Contest:
    deal: int
    ranking: str
    wilds: Set[Card]
    shared: Masked
    stage: str  # what was last announced as wild, if that changes within a deal
    title: str = ""
    why: str = ""  # where no hands were compared
    told: list[Told] = field(default_factory=list)
    shown: list[Sighting] = field(default_factory=list)  # the comparison, or else what was shown
    notes: dict[int | None, str] = field(default_factory=dict)  # beside each seat's hand
    best: set[int | None] = field(default_factory=set)
    hands: dict[tuple[bool, ...], list[Json]] = field(default_factory=dict)  # by what was seen


class Results:
    """It is given every event that is told, just after the position has followed it."""

    def __init__(self, position: Position, stacks: tuple[int, ...]) -> None:
        self._at, self._rules, self._stacks = position, position.rules, stacks
        self._deals = deque[tuple[int, list[_Contest]]](maxlen=MOST_DEALS)
        self._open: _Contest | None = None
        # What has led up to the next contest.
        self._lead: list[Told] = []
        self._shown: list[Sighting] = []
        self._passes: dict[int | None, str] = {}
        self._title = self._stage = ""

    def add(self, sighting: Sighting, told: Told, repeats: bool) -> None:
        """With `repeats`, its caption's last line takes the place of the one before."""
        event = sighting[2]
        if event.kind == "compare":
            self._compare(sighting, told)
        elif event.kind == "announce" and self._at.current.wilds is not None:
            self._open, self._stage = None, "".join(told[None]["line"]).removesuffix(".")
        elif is_consequence(event):
            self._follow(event, told, repeats)
        elif event.kind == "show":
            self._show(sighting)
        else:
            self._open, self._lead = None, [told] * (event.kind == "lay")
            pile = event.kind == "lay" and self._rules.piles.get(event.what)
            self._title = pile.label if pile else ""
            if event.kind == "new-deal":
                self._shown, self._stage = [], ""
                self._deals.append((event.amount, []))

    def _show(self, sighting: Sighting) -> None:
        event = sighting[2]
        if event.seat is None:  # a hand that is nobody's meets the best of those before it
            contest = self._open or self._begin()
            contest.shown.append(sighting)
            contest.notes, contest.best, contest.why = {}, set(), ""
            contest.title = contest.title or "Showdown"
        elif event.seen_by != (event.seat,):
            self._open = None
            self._shown.append(sighting)
            self._title = capital(spaced(event.what)) if self._at.current.sets else ""

    def _begin(self) -> _Contest:
        at = self._at
        wilds, shared = self._rules.wilds_at(at.step), at.cards().shared
        contest = _Contest(at.number, at.contest, wilds, shared, self._stage, self._title)
        contest.told, contest.shown, contest.notes = self._lead, self._shown, self._passes
        self._open, self._lead, self._shown, self._passes = contest, [], [], {}
        self._deals[-1][1].append(contest)
        return contest

    def _compare(self, sighting: Sighting, told: Told) -> None:
        event, contest = sighting[2], self._begin()
        contest.ranking, contest.shown = event.what, [sighting]
        contest.told.append(told)
        self._note_those_out(contest, event.seats)
        if self._at.current.finds_loser:
            contest.notes |= dict.fromkeys(event.winners, _WORST)
        else:
            contest.notes |= dict.fromkeys(event.winners, _BEST)
            contest.best = {*event.winners}
        contest.title = contest.title or ("Private showdown" if event.seen_by else "Showdown")

    def _note_those_out(self, contest: _Contest, seats: Iterable[int]) -> None:
        for seat in set(seats).difference(self._at.live()):
            contest.notes[seat] = capital(self._rules.status_word(self._at.status[seat]))

    def _follow(self, event: Event, told: Told, repeats: bool) -> None:
        if "line" not in told[None]:
            return
        if event.kind == "status" and not self._open:  # it is noted beside the hand
            return
        if starts_afresh(event):
            self._shown, self._title = [], ""
            self._begin()
        if badge := self._rules.words.get(("badge", event.what)):
            self._passes[event.seat] = badge
            return
        if not self._open and _settles(event):
            self._settle(event)
        lines = self._open.told if self._open else self._lead
        if repeats and lines:
            lines.pop()
        lines.append(told)
        if self._open and event.kind == "win":
            self._award(self._open, event)

    def _settle(self, event: Event) -> None:
        """Begins a contest in which nothing was compared."""
        at, contests = self._at, self._deals[-1][1]
        if contests and self._title and contests[-1].title == self._title:  # the same pile
            self._open = contests[-1]
            self._open.told += self._lead
            self._lead = []
            return
        contest, seat = self._begin(), event.seat or 0
        if event.kind != "pay":
            contest.why = why_unopposed(at, seat)
            self._note_those_out(contest, (shown.seat or 0 for _, _, shown in contest.shown))
            contest.notes[seat], contest.best = _WINS, {seat}

    def _award(self, contest: _Contest, event: Event) -> None:
        rules = self._rules
        if not contest.best:
            contest.notes[event.seat], contest.best = _WINS, {event.seat}
        is_part = rules.stakes or event.what not in (rules.pot_name, "pot")
        if is_part and contest.title in ("", "Showdown"):
            name = rules.pot_name if event.what == "pot" else event.what
            contest.title = capital(rules.pot_word(name))

    def for_viewer(self, seat: int | None, viewer: Viewer) -> Json:
        contests = [contest for _, contests in self._deals for contest in contests]
        return {
            "contests": [
                {
                    "deal": it.deal,
                    "title": _heading(it),
                    "hands": self._seen(it, viewer),
                    "lines": [[it.why]] * bool(it.why) + [_line(told[seat]) for told in it.told],
                }
                for it in contests
            ],
            "first_deal": self._deals[0][0],
            "nets": [now - then for now, then in zip(self._at.stacks, self._stacks, strict=True)],
        }

    def _seen(self, contest: _Contest, viewer: Viewer) -> list[Json]:
        """Most viewers saw the same."""
        saw = tuple([viewer is OMNISCIENT or bool(it[0] & viewer) for it in contest.shown])
        if saw not in contest.hands:
            contest.hands[saw] = self._hands(contest, viewer)
        return contest.hands[saw]

    def _hands(self, contest: _Contest, viewer: Viewer) -> list[Json]:
        hands: dict[int | str, Masked] = {}  # by seat, or by the name of a hand that is nobody's
        names: dict[int | str, str] = {}
        for event in witnessed(viewer, contest.shown):
            if event.kind == "compare":
                hands.update(zip(event.seats, event.groups, strict=True))
                continue
            holder = capital(spaced(event.what)) if event.seat is None else event.seat
            hands[holder] = (*dict.fromkeys(hands.get(holder, contest.shared) + event.cards),)
            names[holder] = self._rules.words.get(("hand", event.what), "")
        hands |= {it: () for it in contest.notes if it is not None and it not in hands and hands}
        order = self._best_first(contest, hands)
        found = [self._hand(contest, it, hands[it], names.get(it, "")) for it in order]
        return sorted(found, key=lambda it: it["note"] not in (_BEST, _WINS, _WORST))

    def _best_first(self, contest: _Contest, hands: Mapping[int | str, Masked]) -> list[int | str]:
        """In turn, unless the viewer can rank them all."""
        ranking = self._rules.rankings.get(contest.ranking)
        if not ranking or any(None in it or len(it) not in ranking.counts for it in hands.values()):
            return [*hands]
        return sorted(hands, key=lambda it: ranking.score(known(hands[it])), reverse=True)

    def _hand(self, contest: _Contest, holder: int | str, cards: Masked, name: str) -> Json:
        seen, seat = high_first(known(cards)), holder if isinstance(holder, int) else None
        # Wild cards count only in the game's own hands, and not for a total or a face-up card.
        ranking = self._rules.rankings.get(contest.ranking)
        wilds = contest.wilds if ranking and ranking.family == self._rules.ranking.family else ()
        return {
            "seat": seat,
            "who": holder if seat is None else "",
            "cards": write_masked(seen + (None,) * (len(cards) - len(seen))),
            "wilds": write_masked(tuple([card for card in seen if card in wilds])),
            "name": name or hand_name(self._rules, cards, contest.ranking),
            "note": contest.notes.get(seat, ""),
            "best": seat in contest.best,
        }


def _heading(contest: _Contest) -> str:
    if contest.stage and contest.title:
        return f"{contest.stage}: {contest.title.lower()}"
    return contest.stage or contest.title


def _settles(event: Event) -> bool:
    """Whether it is an outcome by itself. Any other consequence may only lead up to one."""
    if event.kind == "announce":
        return event.seat is not None
    return event.kind in ("win", "mark") or bool(event.seats)


def _line(beat: Json) -> object:
    return beat["caption"][-1] or beat["line"]
