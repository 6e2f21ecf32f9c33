"""Rebuilds a hand that was played with real cards, as far as one player saw it.

The deal starts from any pack. Whenever play turns up a card other than the one that the player
saw, the two change places in the pack and the deal is played again.
"""

import re
from dataclasses import dataclass, replace
from itertools import takewhile
from random import Random

from prial._bots.easy import Easy
from prial._cards import Card, Cards, distinct, plain
from prial._engine.actions import VERBS, Action
from prial._engine.events import Event, known
from prial._engine.game import referee_of, start_game
from prial._engine.setup import Setup
from prial._engine.shuffling import Shuffler
from prial._engine.view import View
from prial._engine.viewing import open_view
from prial._errors import IllegalAction, PrialError, quote, unknown
from prial._steps.discarding import Parting
from prial._words import all_of, count

_PARTING = "discard", "give"
STEPS = "draw", "declare", "thirty-one"  # those that can be skipped on to
# A hand is told in any tense.
_TOLD = re.compile(rf"^({'|'.join(sorted(VERBS))})(?:e?[sd]|ped)\b")
_MOVE = re.compile(r"(?:p([0-9]{1,2})\b[\s:]*)?(.*)", re.DOTALL)


@dataclass(frozen=True)
class Story:
    setup: Setup
    cards: Cards  # the player's own, in the order received
    showing: Cards  # all other cards seen, in the order seen, unless an action names them
    actions: tuple[str, ...]
    step: str | None  # a later kind of decision, reached by everyone playing quietly


class _Misplaced(Exception):
    def __init__(self, wanted: Card, found: Card) -> None:
        self.wanted, self.found = wanted, found


class _EndedEarly(PrialError):
    pass


def view_of(story: Story, seat: int | None) -> View:
    """The view at the player's decision. With no seat, it is that of whoever is to act."""
    distinct([*story.cards, *story.showing])
    if story.step and story.step not in STEPS:
        raise unknown("step", story.step, STEPS)
    errors = []
    for candidate in story.setup.start.order if seat is None else [seat]:
        try:
            return _rebuilt(story, candidate)
        except PrialError as error:
            errors.append(error)
    raise next((it for it in errors if not isinstance(it, _OutOfTurn)), errors[0])


def _rebuilt(story: Story, seat: int) -> View:
    pack, rng, endings = list(story.setup.rules.pack), Random(0), 0
    rng.shuffle(pack)
    for _ in range(2000):
        try:
            return _Replay(story, seat, tuple(pack)).to_the_decision()
        except _Misplaced as slip:
            one, other = pack.index(slip.wanted), pack.index(slip.found)
            pack[one], pack[other] = slip.found, slip.wanted
        except _EndedEarly:
            # An imagined hand may have ended it, as four of a rank do.
            rng.shuffle(pack)
            if (endings := endings + 1) > 25:
                raise
    raise PrialError("These cards and actions cannot all belong to one deal.")


class _OutOfTurn(PrialError):
    pass


class _Replay:
    def __init__(self, story: Story, seat: int, pack: Cards) -> None:
        self.story, self.seat = story, seat
        self.game = start_game(story.setup, Shuffler((pack,), b"coach"))
        self.referee = referee_of(self.game)
        self.named: set[Card | None] = {*story.cards}  # the cards whose place is settled
        self.received = self.shown = 0
        self.unnamed: list[Card] = []  # seen, but not given

    def to_the_decision(self) -> View:
        self._check_cards()
        for number, text in enumerate(self.story.actions, 1):
            try:
                self._act(text)
            except IllegalAction as error:
                self._need_cards()
                raise IllegalAction(f"Action {number}, {quote(text)}: {error}") from None
            except _EndedEarly:
                raise _EndedEarly(
                    f"Action {number}, {quote(text)}, ends the deal. Stop before the decision that"
                    " is to be judged, and give what you did there with --own."
                ) from None
        fault = self._fault()
        try:
            while self._moves_on():
                fault = self._fault()
        except _EndedEarly:
            raise _EndedEarly(str(fault)) from None
        self._need_cards()
        view, story = self.game.view(self.seat), self.story
        if not view.legal_actions:
            waiting = all_of(map(story.setup.name, view.to_act))
            raise _OutOfTurn(
                f"It is the turn of {waiting}. Give the actions so far with --actions."
            )
        if not self._has_arrived():
            raise fault
        # A card that was only imagined must not be shown as if it had been seen.
        piles = {
            name: tuple([None if card in self.unnamed else card for card in cards])
            for name, cards in view.piles.items()
        }
        return replace(view, piles=piles)

    def _has_arrived(self) -> bool:
        story, step = self.story, self.game.legal_actions(self.seat).step
        told = self.received >= len(story.cards) and self.shown >= len(story.showing)
        return told and story.step in (None, step)

    def _fault(self) -> PrialError:
        """Why the decision was not reached."""
        story = self.story
        if self.received < len(story.cards):
            seen = f"only {count(self.received, 'card')}" if self.received else "none"
            return PrialError(f"Too many cards are given: you have seen {seen} of your own.")
        if self.shown < len(story.showing):
            seen = f"only {count(self.shown, 'other')}" if self.shown else "no others"
            return PrialError(f"Too many cards are showing: you have seen {seen}.")
        return PrialError(f"Quiet play from here does not lead to the step {quote(story.step)}.")

    def _need_cards(self) -> None:
        view, given = self.game.view(self.seat), len(self.story.cards)
        if self.received > given and (given or view.hand):
            raise PrialError(
                f"You have had {count(self.received, 'card')}, so give them all, not {given}."
            )
        in_piles = {card for pile in view.piles.values() for card in pile}
        matters = self._takes_from_a_pile() or not in_piles >= {*self.unnamed}
        if self.unnamed and matters:
            seen = count(self.shown + len(self.unnamed), "other card")
            raise PrialError(f"You have seen {seen}. Name each, in the order seen, with --showing.")

    def _takes_from_a_pile(self) -> bool:
        verbs, step = self.game.legal_actions(self.seat).verbs, self.referee.position().current
        return bool(step.piles) and not {"take", "swap"}.isdisjoint(verbs)

    def _moves_on(self) -> bool:
        """Takes one action that goes without saying, if there is one."""
        game, story = self.game, self.story
        mine = game.legal_actions(self.seat)
        if story.cards and "look" in mine.verbs:
            self._apply(self.seat, Action("look"))
            return True
        arrived = self._has_arrived()
        if mine and arrived:
            return False
        if self._discard_unseen():
            return True
        seat = game.to_act[0]
        quiet = self.referee.position().current.quiet
        verbs = [verb for verb in quiet if verb in game.legal_actions(seat).verbs]
        if not verbs or (arrived and not story.step):
            return False
        self._apply(seat, Action(verbs[0]))
        return True

    def _act(self, text: str) -> None:
        match = _MOVE.fullmatch(plain(text))
        assert match
        try:
            action = Action.parse(_TOLD.sub(r"\1", match[2]))
        except IllegalAction as error:
            raise IllegalAction(f"{error} Write actions like 'p2 bet 4', or just 'fold'.") from None
        while action.verb not in _PARTING and self._discard_unseen():
            pass
        seat = int(match[1]) - 1 if match[1] else self.game.to_act[0]
        if not 0 <= seat < (seats := len(self.game.stacks)):
            raise IllegalAction(f"The seats are p1 to p{seats}.")
        _, legal = self.referee.owing(seat)
        if "look" in legal.verbs and action.verb in ("bet", "sideshow") and action not in legal:
            self._apply(seat, Action("look"))  # no blind player could have done it
        hand = self.referee.table.hands[seat]
        if seat != self.seat and action.verb in _PARTING and action.amount:
            action = Action(action.verb, None, [hand[: action.amount]])
        elif seat != self.seat and action.groups and action.verb in legal.verbs:
            self.named.update(given := [it for it in action.groups[0] if it not in self.named])
            spare = [card for card in hand if card not in self.named]
            for card in given:
                if card not in hand and spare and card not in self.story.showing:
                    raise _Misplaced(card, spare[0])
        self._apply(seat, action)

    def _discard_unseen(self) -> bool:
        """Where all that a player can do is discard face down, they keep their best."""
        seat = self.game.to_act[0]
        if not isinstance(self.referee.position().current, Parting):
            return False
        self._apply(seat, Easy(Random(0)).act(self.game.view(seat)))
        return True

    def _apply(self, seat: int, action: Action) -> None:
        self.game.apply(seat, action)
        self._check_cards()

    def _check_cards(self) -> None:
        game, story = self.game, self.story
        first_deal = story.setup.start.number
        mine = [
            card
            for event in _first_deal(open_view(self.referee))
            if event.kind in ("deal", "draw") and event.seat == self.seat
            for card in known(event.cards)
        ]
        seen = {card for event in _first_deal(game.view(self.seat)) for card in event.cards}
        blind = self.referee.table.blind[self.seat]  # and so able to look
        self.received = sum(blind or card in seen for card in mine)
        for wanted, found in zip(story.cards, mine, strict=False):
            if wanted != found:
                raise _Misplaced(wanted, found)
        self._check_showing(set(mine) if story.cards else set())
        if game.is_over or self.referee.table.number != first_deal:
            raise _EndedEarly(
                f"With these cards, a deal of {story.setup.rules.name} is over before anyone has"
                " a choice to make."
            )

    def _check_showing(self, mine: set[Card]) -> None:
        seen: set[Card | None] = {None, *mine}
        self.shown, self.unnamed = 0, []
        for event in _first_deal(self.game.view(self.seat)):
            new = [card for card in known(event.cards) if card not in seen]
            seen.update(new)
            if event.kind == "act":
                continue
            wanted = self.story.showing[self.shown : self.shown + len(new)]
            strangers = [card for card in new if card not in wanted]
            for card in wanted:
                if card not in new:
                    raise _Misplaced(card, strangers[0])
            self.named.update(wanted)
            self.shown += len(wanted)
            self.unnamed += strangers


def _first_deal(view: View) -> list[Event]:
    return [*takewhile(lambda event: event.kind != "new-deal", view.events[1:])]
