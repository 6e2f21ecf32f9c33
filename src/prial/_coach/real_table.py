"""Rebuilds a hand from its story, filling in what goes without saying."""

import re
from collections import Counter
from random import Random
from typing import NamedTuple

from prial._bots.easy import Easy
from prial._cards import Card, distinct, write_cards
from prial._coach.moves import Move, read_move, spelt_out
from prial._coach.sights import OWN, SHOWING, Sight, seat_name
from prial._coach.telling import NEXT_ROUND, Story
from prial._coach.walking import Ahead, Astray, Ended, Walk, fitted
from prial._engine.actions import Action
from prial._engine.events import CUT, SHARED
from prial._engine.view import View
from prial._errors import IllegalAction, PrialError, quote, unknown
from prial._steps.betting import Bet
from prial._steps.discarding import Give, Parting, Roll
from prial._words import all_of, count

STEPS = "draw", "declare", "thirty-one"  # those that can be skipped on to
SKIPPED = (
    "Earlier declarations were not given. They are taken as ordinary play, which said nothing of"
    " anyone's hand and marked no point."
)
_QUIET = "Where no action was given, each player is taken to have done the least: {}."
_CHOSEN = "Where your own choice of cards was not given, a sensible one is taken."
_SAID = {"high-low": "declare"}
ME = re.compile(r"(?:me|i|you)\b")


class Rebuilt(NamedTuple):
    walk: Walk
    view: View  # at the decision
    own: Action | None  # what the player did there, if the story ends with it
    assumed: tuple[str, ...]


class Unfinished(Astray):
    """All that was told fits, but it is not enough to reach a decision."""


class _OutOfTurn(Unfinished):
    pass


class _WrongSeat(Astray):
    """The story does not fit the seat that the player was taken to have."""


def rebuilt(story: Story, seat: int | None) -> Rebuilt:
    """With no seat, the player is whoever "me" must mean, or else whoever is to act."""
    if story.step and story.step not in STEPS:
        raise unknown("step", story.step, STEPS)
    faults: list[Astray] = []
    for candidate in story.setup.start.order if seat is None else [seat]:
        teller = _Teller(story, candidate, seat is not None or any(map(ME.match, story.actions)))
        try:
            walk = fitted(story.setup, candidate, teller.ahead(), teller.tell)
        except Astray as fault:
            faults.append(fault)
        else:
            return Rebuilt(walk, *teller.decision, (*story.assumed, *teller.assumptions()))
    raise max(faults, key=_how_near)


def _how_near(fault: Astray) -> tuple[int, bool, bool]:
    """The seat that comes nearest to fitting has the fault that is worth telling."""
    kind = type(fault)
    return _actions_in(fault.walk), kind is not _WrongSeat, kind is not _OutOfTurn


def _actions_in(walk: Walk) -> int:
    """Besides looks, which depend on who the player is taken to be."""
    return sum(action.verb != "look" for _, action, _ in walk.referee.moves)


class _Teller:
    def __init__(self, story: Story, seat: int, is_named: bool) -> None:
        """`is_named` if the story says who the player is."""
        self.story, self.seat, self.is_named = story, seat, is_named
        self.own, self.own_up = story.cards.get(OWN, ()), story.cards.get(seat_name(seat), ())

    def ahead(self) -> Ahead:
        story, seats = self.story, self.story.setup.start.order
        if strangers := {*story.cards} - {OWN, SHOWING, SHARED, CUT, *map(seat_name, seats)}:
            raise PrialError(f"The seats are p1 to p{len(seats)}, and not {min(strangers)}.")
        up = [(it, at) for at in seats for it in story.cards.get(seat_name(at), ())]
        lying = [card for place in (SHOWING, SHARED, CUT) for card in story.cards.get(place, ())]
        distinct([*lying, *(card for card, _ in up)])
        distinct([*lying, *self.own])
        return [*((card, self.seat) for card in self.own), *(it for it in up if it[1] != self.seat)]

    def assumptions(self) -> list[str]:
        quiet = [_QUIET.format(all_of(self.quiet))] * bool(self.quiet)
        return [*quiet, *[SKIPPED] * bool(self.walk.skipped), *[_CHOSEN] * self.chose]

    def tell(self, walk: Walk) -> None:
        self.walk, self.rounds, self.chose = walk, 0, False
        self.left = {place: [*cards] for place, cards in self.story.cards.items() if place != OWN}
        self.passed: list[Card] = []  # to the player, as another's action named them
        self.unnamed: list[tuple[str, Card]] = []  # seen, but not told
        self.quiet: dict[str, None] = {}  # the verbs that went without saying
        self.last_own: tuple[View, Action] | None = None
        self._check_own_up()
        self._name_cards()
        for number, text in enumerate(self.story.actions, 1):
            try:
                self._act(text)
            except (IllegalAction, Astray) as error:
                if isinstance(error, Unfinished) or (walk.has_ended and not walk.referee.moves):
                    raise self._ended() if walk.has_ended else error from None
                self._need_cards()
                is_anothers = ME.match(text) and self.seat not in walk.game.to_act
                kind = _WrongSeat if is_anothers else Astray
                raise kind(f"Action {number}, {quote(text)}: {error}") from None
        try:
            self.decision: tuple[View, Action | None] = self._to_the_decision(), None
        except (_OutOfTurn, Ended):
            if not self.last_own:
                raise
            self.decision = self.last_own

    def _to_the_decision(self) -> View:
        walk = self.walk
        self._name_winners()
        if walk.has_ended:
            raise self._ended()
        fault = self._fault()
        while self._moves_on():
            if walk.has_ended:
                raise Astray(fault)
            fault = self._fault()
        self._need_cards()
        if self.seat not in walk.game.to_act:
            waiting = all_of(map(seat_name, walk.game.to_act))
            raise _OutOfTurn(
                f"It is the turn of {waiting}. Give the actions so far with --actions."
            )
        if not self._has_arrived():
            raise Astray(fault)
        return walk.view()

    def _ended(self) -> Ended:
        if not self.walk.referee.moves:
            return Ended(
                f"With these cards, a deal of {self.story.setup.rules.name} is over before anyone"
                " has a choice to make."
            )
        return Ended(
            f"Action {len(self.story.actions)}, {quote(self.story.actions[-1])}, ends the deal."
            " Stop before the decision that is to be judged, and give what you did there with"
            " --own."
        )

    # Cards

    def _received(self) -> list[Card]:
        """The player's own that the story should have, which are the first of its cards."""
        cards = dict.fromkeys(self.walk.received[self.seat])
        return [card for card in cards if card in self.own or card not in self.passed]

    def _had(self) -> int:
        """How many of those the player has seen, or could look at."""
        walk = self.walk
        seen = walk.named.union(card for _, card in self.unnamed)
        return sum(walk.referee.table.blind[self.seat] or it in seen for it in self._received())

    def _check_own_up(self) -> None:
        if self.own and (strangers := [it for it in self.own_up if it not in self.own]):
            raise _WrongSeat(f"Your cards do not include {write_cards(strangers, ' ')}.")

    def _name_cards(self) -> None:
        walk = self.walk
        while walk.due and (sight := walk.due[0]).cards:
            place = self._place_of(sight)
            wanted = self._own_in(sight) if place == OWN else []
            if not wanted and (place != OWN or sight.is_passed):
                wanted = (self.left.get(place if place in self.left else SHOWING) or [])[:1]
            if not wanted:
                self.unnamed += [(place, card) for card in walk.due.popleft().cards]
                continue
            if place == OWN and sight.is_dealt_face_up and wanted[0] not in (self.own_up or wanted):
                raise Astray(f"By the order of your cards, you were dealt {wanted[0]} face up.")
            walk.name(wanted[0])
            is_own_up = place == OWN and sight.is_dealt_face_up
            self._use(wanted[:1], seat_name(self.seat) if is_own_up else place)

    def _place_of(self, sight: Sight) -> str:
        """Among those of a story."""
        if sight.is_dealt_face_up and not (sight.place == OWN and self.own):
            return seat_name(sight.event.seat or 0)
        if sight.place == OWN:
            return OWN if sight.cards[0] in self.walk.received[self.seat] else SHOWING
        return sight.place if sight.place in (SHARED, CUT) else SHOWING

    def _own_in(self, sight: Sight) -> list[Card]:
        if sight.is_passed and sight.cards[0] in self.passed:
            return sight.cards
        named = {tap.groups[0][0] for tap in self.walk.taps if tap.sight is sight}
        pairs = zip(self._received(), self.own, strict=False)
        return [it for dealt, it in pairs if dealt in (*named, *sight.cards) and it not in named]

    def _use(self, cards: list[Card], place: str) -> None:
        for source in {place, SHOWING} & {*self.left}:
            self.left[source] = [card for card in self.left[source] if card not in cards]

    def _name_winners(self) -> None:
        """Of hands that met unseen, where the story does not say."""
        while self.walk.due and not self.walk.due[0].cards:
            self.walk.name_winner(self.walk.due[0].event.winners[0])
            self._name_cards()

    def _surplus(self) -> str:
        """What is wrong, if some of the cards that were told have not been seen."""
        if (had := self._had()) < len(self.own):
            seen = f"only {count(had, 'card')}" if had else "none"
            return f"Too many cards are given: you have seen {seen} of your own."
        for place, left in self.left.items():
            shown = len(self.story.cards[place]) - len(left)
            if left and place == SHOWING:
                seen = f"only {count(shown, 'other')}" if shown else "no others"
                return f"Too many cards are showing: you have seen {seen}."
            if left:
                where = place if place in (SHARED, CUT) else f"face up for {place}"
                seen = f"only {shown}" if shown else "none"
                return f"Too many cards are {where}: you have seen {seen}."
        return ""

    def _need_cards(self) -> None:
        """Cards that only lie in a pile need no name, unless the player is to take from it."""
        walk, unnamed = self.walk, Counter(place for place, _ in self.unnamed)
        if OWN in unnamed or 0 < len(self.own) < self._had() - unnamed[SHOWING] - self._shown():
            given = len(self.own)
            raise Unfinished(
                f"You have had {count(self._had(), 'card')}, so give them all, not {given}."
            )
        in_piles = {card for pile in walk.referee.table.piles.values() for card in pile}
        is_aside = all(place == SHOWING and card in in_piles for place, card in self.unnamed)
        takes = walk.step.piles and {"take", "swap"} & {*walk.game.legal_actions(self.seat).verbs}
        if unnamed and (takes or not is_aside or not walk.setup.rules.rankings):
            place = next(iter(unnamed))
            told = self.story.cards.get(place, ())
            raise Unfinished(_lack(place, unnamed[place] + len(told)))

    def _shown(self) -> int:
        """How many of the player's own were told as showing."""
        return len({*self._received()} & {*self.story.cards.get(SHOWING, ())})

    # Actions

    def _has_arrived(self) -> bool:
        step = self.walk.game.legal_actions(self.seat).step or ""
        return not self._surplus() and self.story.step in (None, _SAID.get(step, step))

    def _fault(self) -> str:
        """Why the decision has not been reached."""
        return self._surplus() or (
            f"Quiet play from here does not lead to the step {quote(self.story.step)}."
        )

    def _moves_on(self) -> bool:
        """Takes one action that goes without saying, if there is one."""
        mine, arrived = self.walk.game.legal_actions(self.seat), self._has_arrived()
        if self.own and "look" in mine.verbs:
            self._apply(self.seat, Action("look"))
            return True
        if mine and arrived:
            return False
        return self._part_unasked() or (not (arrived and not self.story.step) and self._quietly())

    def _quietly(self) -> bool:
        walk = self.walk
        if walk.can_skip:
            walk.skip()
            self._name_cards()
            return True
        seat = walk.game.to_act[0]
        verbs = [verb for verb in walk.step.quiet if verb in walk.game.legal_actions(seat).verbs]
        if verbs:
            self.quiet[verbs[0]] = None
            self._apply(seat, Action(verbs[0]))
            self._name_winners()
        return bool(verbs)

    def _end_round(self) -> None:
        rounds = [step for step in self.story.setup.rules.plan if isinstance(step, Bet)]
        if self.rounds >= len(rounds) - 1:
            raise IllegalAction("No betting round follows.")
        while self.walk.step.place <= rounds[self.rounds].place:
            if self.walk.has_ended or not (self._part_unasked() or self._quietly()):
                raise IllegalAction("There is a choice to be told first.")
        self.rounds += 1

    def _act(self, text: str) -> None:
        walk, self.last_own = self.walk, None
        if text == NEXT_ROUND:
            self._name_winners()
            self._end_round()
            return
        move = read_move(text, walk)
        if move.winner is not None:
            walk.name_winner(move.winner)
            self._name_cards()
            return
        self._name_winners()
        if walk.has_ended:
            raise IllegalAction("The deal was over by then.")
        seat = self._whose(move)
        *looks, action = spelt_out(move, walk, seat, has_cards=bool(self.own))
        for look in looks:
            self._apply(seat, look)
        while looks and not self._is_due(seat, move) and self._part_unasked():
            pass
        is_judged = seat == self.seat and self.is_named and not self._surplus()
        before = walk.view() if is_judged and not self.unnamed else None
        if seat != self.seat and isinstance(walk.step, Give) and action.groups:
            self.passed += action.groups[0]
        self._apply(seat, action)
        self.last_own = (before, action) if before else None

    def _whose(self, move: Move) -> int:
        """Where all choose cards at once, the player's own show whose action it is."""
        seat = move.seat
        is_own = any(group[0] in self.own for group in move.action.groups[:1])
        if seat is None and is_own and isinstance(self.walk.step, Parting):
            seat = self.seat
        while not self._is_due(seat, move) and self._part_unasked():
            pass
        return self.walk.game.to_act[0] if seat is None else seat

    def _is_due(self, seat: int | None, move: Move) -> bool:
        game = self.walk.game
        due = game.to_act[0] if seat is None else seat
        return due in game.to_act and move.action.verb in game.legal_actions(due).verbs

    def _part_unasked(self) -> bool:
        """Where all choose cards at once, makes one choice that no action tells."""
        walk = self.walk
        seat, step = walk.game.to_act[0], walk.step
        if walk.has_ended or not isinstance(step, Parting):
            return False
        (verb,), name = step.verbs, seat_name(seat)
        rolled = self.left.get(name, [])[: step.count] if isinstance(step, Roll) else []
        if isinstance(step, Roll) and (rolled or seat != self.seat):
            if len(rolled) < step.count:
                raise Unfinished(f"{name} has rolled. Name the cards, as in --up '{name} Kh 9c'.")
            self._apply(seat, Action(verb, None, [rolled]))
        elif seat != self.seat:
            self._apply(seat, Action(verb, step.count))
        else:
            self._need_cards()
            if self.own_up:
                raise Unfinished(f"Say what you chose at each {verb}, with --actions.")
            self.chose = True
            self._apply(seat, Easy(Random(0)).act(walk.game.view(seat)))
        return True

    def _apply(self, seat: int, action: Action) -> None:
        is_roll = isinstance(self.walk.step, Roll)
        self.walk.act(seat, action)
        self._use([*sum(action.groups[:1], ())], seat_name(seat) if is_roll else SHOWING)
        self._name_cards()


def _lack(place: str, seen: int) -> str:
    if place == SHOWING:
        others = count(seen, "other card")
        return f"You have seen {others}. Name each, in the order seen, with --showing."
    if place in (SHARED, CUT):
        cards = count(seen, f"{place} card")
        return f"You have seen {cards}. Name each, in the order dealt, with --{place}."
    return (
        f"{place} has {count(seen, 'card')} face up. Name each player's, in the order dealt, as in"
        f" --up '{place} Kh 9c'."
    )
