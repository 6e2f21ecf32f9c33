"""Follows a question's taps, and says what may be told next."""

import re
from collections import Counter, defaultdict
from contextlib import suppress
from typing import NamedTuple

from prial._cards import PIPS, Card, Cards, plain
from prial._coach.questions import Question
from prial._coach.sights import OWN, SHOWING, Sight
from prial._coach.walking import SKIP, WINS, Ahead, Astray, Ended, Walk, fitted
from prial._engine.actions import Action
from prial._engine.events import CUT, SHARED
from prial._engine.setup import check_cards
from prial._engine.view import View
from prial._errors import IllegalAction, PrialError, quote

MOST_TAPS = 200
_GLIMPSES = 60  # of other hidden cards, where they decide what happens next
_CARD = re.compile(rf"({OWN}|{SHARED}|{CUT}|{SHOWING}|p[0-9]{{1,2}}) ((?:10|[2-9tjqka])[cdhs]|jk)")
_MOVE = re.compile(r"p([0-9]{1,2}) (.*)")


class Followed(NamedTuple):
    """`walk` has the taps that fit. `rest` has those that wait, the first of them for any fault."""

    walk: Walk
    early: list[str]  # cards that have yet to turn up
    rest: list[str]
    fault: str
    surprise: tuple[Sight, Cards] | None  # what else the last action may have turned up


class _Stopped(Astray):
    def __init__(self, number: int, fault: str) -> None:
        super().__init__(fault)
        self.number = number


class _Tapper:
    def __init__(self, question: Question) -> None:
        self.question, self.taps = question, [plain(tap) for tap in question.taps]
        self.early: list[tuple[str, Card]] = []
        self.setup = question.setup()

    def walk(self, seed: int = 0) -> Walk:
        try:
            return fitted(self.setup, self.question.seat, self._ahead(), self._tell, seed)
        except Ended as ended:
            return ended.walk

    def _ahead(self) -> Ahead:
        ahead: Ahead = []
        for tap in self.taps:
            with suppress(PrialError):  # which the tap's own turn will report
                if (card := _CARD.fullmatch(tap)) and card[1] == OWN:
                    ahead.append((Card(card[2]), self.question.seat))
                elif (move := _MOVE.fullmatch(tap)) and int(move[1]) != self.question.seat + 1:
                    groups = [(Card(card[2]),)] if card else Action.parse(move[2]).groups
                    ahead += [(it, int(move[1]) - 1) for group in groups[:1] for it in group]
        return ahead

    def _tell(self, walk: Walk) -> None:
        self.early = []
        for number, tap in enumerate(self.taps):
            try:
                self._tap(walk, tap, number)
                self._name_early(walk)
            except _Stopped:
                raise
            except PrialError as error:
                raise _Stopped(number, str(error)) from None
        if walk.has_ended:
            raise Ended

    def _name_early(self, walk: Walk) -> None:
        """Takes the deal on, as far as it goes with nothing more told."""
        while walk.due or walk.goes_unseen():
            if walk.due:
                sight = walk.due[0]
                found = next((it for it in self.early if it[0] == sight.place), None)
                if not (found and sight.cards):
                    return
                self.early.remove(found)
                walk.name(found[1])

    def _tap(self, walk: Walk, tap: str, number: int) -> None:
        sight = walk.due[0] if walk.due else None
        if card := _CARD.fullmatch(tap):
            (found,) = check_cards(frozenset(walk.setup.rules.pack), card[2])
            if walk.may_surprise and not (sight and sight.place == card[1]):
                raise Astray("That card cannot have turned up here.")
            self.early.append((card[1], found))
            return
        move = _MOVE.fullmatch(tap)
        if not move and tap != SKIP:
            raise PrialError("That is neither a card nor an action.")
        if move and move[2] == WINS:
            if not sight or sight.cards:
                raise IllegalAction("No hands have just met unseen.")
            walk.name_winner(int(move[1]) - 1)
        elif sight and not walk.has_ended:
            raise _Stopped(number, "")  # something must be told first
        elif not move:
            walk.skip()
        elif not 0 < int(move[1]) <= len(walk.setup.stacks):
            raise IllegalAction(f"The seats are p1 to p{len(walk.setup.stacks)}.")
        else:
            walk.act(int(move[1]) - 1, Action.parse(move[2]))


def followed(question: Question) -> Followed:
    if len(question.taps) > MOST_TAPS:
        raise PrialError(f"A question may have at most {MOST_TAPS} cards and actions.")
    tapper = _Tapper(question)
    try:
        walk = tapper.walk()
    except _Stopped as stop:
        so_far = followed(question._replace(taps=question.taps[: stop.number]))
        if so_far.rest:
            return so_far._replace(rest=[*so_far.rest, *question.taps[stop.number :]])
        return so_far._replace(rest=[*question.taps[stop.number :]], fault=str(stop))
    early, surprise = [f"{place} {card}" for place, card in tapper.early], None
    if walk.may_surprise and not walk.taps[-1].sight:
        walk, surprise = _usual_and_surprise([tapper.walk(seed) for seed in range(_GLIMPSES)])
    return Followed(walk, early, [], "", surprise)


def _usual_and_surprise(walks: list[Walk]) -> tuple[Walk, tuple[Sight, Cards] | None]:
    by_place: defaultdict[str, list[Walk]] = defaultdict(list)
    for walk in walks:
        by_place[walk.due[0].place if walk.due else ""].append(walk)
    usual, *rare = (it for it, _ in Counter({k: len(v) for k, v in by_place.items()}).most_common())
    if not (rare and rare[0]):
        return by_place[usual][0], None
    first = by_place[rare[0]][0]
    ranks = {PIPS[walk.due[0].cards[0]] for walk in by_place[rare[0]]}
    cards = tuple([card for card in may_turn_up(first) if PIPS[card] in ranks])
    return by_place[usual][0], (first.due[0], cards)


def may_turn_up(walk: Walk) -> Cards:
    """Those that could be the next of the cards that are due."""
    back = walk.passed_on if walk.due[0].is_passed else set()
    just_named = {tap.groups[0][0] for tap in walk.taps if tap.sight is walk.due[0]}
    placed = walk.named - (back - just_named)
    return tuple([card for card in walk.setup.rules.pack if card not in placed])


def view_at(question: Question) -> View:
    """Of a question whose taps lead to a decision of the player's."""
    walk, _, rest, fault, _ = followed(question)
    if rest:
        raise PrialError(f"At {quote(rest[0])}: {fault or 'a card must be told first.'}")
    if walk.due or walk.has_ended or question.seat not in walk.game.to_act:
        raise PrialError("That question does not end at a decision of yours.")
    return walk.view()
