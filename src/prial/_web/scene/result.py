"""The result of a game: each contest in turn, and what everyone gained or lost in all.

A contest is a comparison, or a win with none, and all that follows from it. Its lines are those
that each viewer was told, and its cards those that each saw.
"""

from collections import deque
from collections.abc import Iterable

from prial._engine.events import CUT, SHARED, SPECTATOR, Event, Sighting, Viewer
from prial._engine.position import Position
from prial._narration.cards import turns_up
from prial._narration.phrases import spaced
from prial._narration.wilds import wild_for_all
from prial._steps.high_low import HighOrLow
from prial._steps.showdown import SIDE_POT, Showdown
from prial._web.data import Json
from prial._web.scene.caption import is_consequence, starts_afresh, why_unopposed
from prial._web.scene.contest import BEST, WINS, WORST, Contest, Told
from prial._words import capital

MOST_DEALS = 5  # the latest, so that a long game's result stays small


class Results:
    """It is given every event that is told, just after the position has followed it."""

    def __init__(self, position: Position, stacks: tuple[int, ...]) -> None:
        self._at, self._rules, self._stacks = position, position.rules, stacks
        self._deals = deque[tuple[int, list[Contest]]](maxlen=MOST_DEALS)
        self._open: Contest | None = None
        # What has led up to the next contest.
        self._lead: list[Told] = []
        self._shown: list[Sighting] = []
        self._passes: dict[int | None, str] = {}
        self._title = self._stage = ""
        self._hands: dict[int | None, Sighting] = {}  # the last that each has shown in this deal
        self._failed: list[int | None] = []  # who played for both halves, and can win neither

    def add(self, sighting: Sighting, told: Told, repeats: bool) -> None:
        """With `repeats`, its caption's last line takes the place of the one before."""
        event, step = sighting[2], self._at.current
        if event.kind == "compare":
            self._compare(sighting, told)
        elif event.kind == "announce" and step.wilds is not None:
            self._open, self._stage = None, "".join(told[None]["line"]).removesuffix(".")
        elif event.kind == "announce" and isinstance(step, Showdown):  # of the pot that is next
            self._open, self._lead = None, [*self._lead[: -1 if repeats else None], told]
            self._failed += [event.seat] * (event.seat is not None)
        elif is_consequence(event):
            self._follow(event, told, repeats)
        elif event.kind == "show" and not turns_up(self._at, event):
            self._show(sighting)
        else:
            turned = event.kind == "lay" and event.what not in (SHARED, CUT)
            self._open, self._lead = None, [told] * (turned or isinstance(step, HighOrLow))
            pile = turned and self._rules.piles.get(event.what)
            self._title = pile.label if pile else ""
            if event.kind == "new-deal":
                self._shown, self._stage, self._hands, self._failed = [], "", {}, []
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
            self._hands[event.seat] = sighting
            self._title = capital(spaced(event.what)) if self._at.current.sets else ""

    def _begin(self) -> Contest:
        at = self._at
        wilds, board = wild_for_all(at), at.cards(SPECTATOR).board
        contest = Contest(
            self._rules, at.number, at.contest, wilds, board, self._stage, self._title
        )
        contest.told, contest.shown, contest.notes = self._lead, self._shown, self._passes
        self._open, self._lead, self._shown, self._passes = contest, [], [], {}
        self._deals[-1][1].append(contest)
        return contest

    def _compare(self, sighting: Sighting, told: Told) -> None:
        event, contest = sighting[2], self._begin()
        contest.by, contest.shown = event.what, [sighting]
        self._add_those_who_failed(contest)
        contest.told.append(told)
        self._note_those_out(contest, event.seats)
        if self._at.current.finds_loser:
            contest.notes |= dict.fromkeys(event.winners, WORST)
        else:
            contest.notes |= dict.fromkeys(event.winners, BEST)
            contest.best = {*event.winners}
        contest.title = contest.title or ("Private showdown" if event.seen_by else "Showdown")

    def _note_those_out(self, contest: Contest, seats: Iterable[int]) -> None:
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
        if self._is_won_unopposed(event):
            self._walk_over(event)
        elif not self._open and _settles(event):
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
            contest.notes[seat], contest.best = WINS, {seat}

    def _is_won_unopposed(self, event: Event) -> bool:
        """Whether, after a declaration, a player takes a pot or a half with no hand to meet."""
        step, contest = self._at.current, self._open
        if event.kind != "win" or not (isinstance(step, HighOrLow) and self._hands):
            return False
        return not contest or (event.what in step.halves and contest.pot not in ("", event.what))

    def _walk_over(self, event: Event) -> None:
        step, seat, contest = self._at.current, event.seat, self._begin()
        assert isinstance(step, HighOrLow)
        contest.by = step.halves.get(event.what) or step.contests[self._said(seat)][0]
        contest.shown = [self._hands[seat]]
        contest.why = "" if contest.told else "Nobody else is left to play for it."
        self._add_those_who_failed(contest)

    def _said(self, seat: int | None) -> str:
        return next(verb for actor, verb, _ in reversed(self._at.acts) if actor == seat)

    def _add_those_who_failed(self, contest: Contest) -> None:
        """They meet nobody, but will want to see what beat them."""
        for seat in self._failed:
            contest.shown.append(self._hands[seat])
            contest.notes[seat] = f"Said {self._said(seat)}"

    def _award(self, contest: Contest, event: Event) -> None:
        rules, step = self._rules, self._at.current
        halves = step.halves if isinstance(step, Showdown) else {}
        if event.what in halves and not contest.pot:
            # A pot is settled by anything but its first half.
            settled = any(it.pot not in ("", next(iter(halves))) for it in self._deals[-1][1])
            side = f"{rules.pot_word(SIDE_POT)}: " * settled
            contest.title = capital(side + rules.pot_word(event.what))
        if halves.get(event.what) != "hand":
            self._failed = []
        contest.pot = contest.pot or event.what
        if not contest.best:
            contest.notes[event.seat], contest.best = WINS, {event.seat}
        is_part = rules.stakes or event.what not in (rules.pot_name, "pot")
        if is_part and contest.title in ("", "Showdown"):
            name = rules.pot_name if event.what == "pot" else event.what
            contest.title = capital(rules.pot_word(name))

    def for_viewer(self, seat: int | None, viewer: Viewer) -> Json:
        found = []
        for _, contests in self._deals:
            first = next((it for it in contests if it.shown), None)
            found += [
                {
                    "deal": it.deal,
                    "title": it.heading,
                    "piles": it.piles() if it is first else [],
                    "hands": it.hands(viewer),
                    "lines": [[it.why]] * bool(it.why) + [_line(told[seat]) for told in it.told],
                }
                for it in contests
            ]
        return {
            "contests": found,
            "first_deal": self._deals[0][0],
            "nets": [now - then for now, then in zip(self._at.stacks, self._stacks, strict=True)],
        }


def _settles(event: Event) -> bool:
    """Whether it is an outcome by itself. Any other consequence may only lead up to one."""
    if event.kind == "announce":
        return event.seat is not None
    return event.kind in ("win", "mark") or bool(event.seats)


def _line(beat: Json) -> object:
    return beat["caption"][-1] or beat["line"]
