"""Rebuilds a hand that was played with real cards, as far as one player saw it.

The deal starts from any pack. Whenever play turns up a card other than the one that the player
saw, the two change places in the pack and the deal is played again.
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from random import Random

from prial._bots.easy import Easy
from prial._cards import Card, Cards, plain
from prial._coach.story import SHOWING, Misplaced, Story, Tally
from prial._engine.actions import VERBS, Action
from prial._engine.game import referee_of, start_game
from prial._engine.shuffling import Shuffler
from prial._engine.view import View
from prial._engine.viewing import open_view
from prial._errors import IllegalAction, PrialError, quote, unknown
from prial._steps.betting import Bet
from prial._steps.discarding import Give, Parting, Roll
from prial._words import all_of, count

__all__ = ["NEXT_ROUND", "Story", "view_of"]

_PARTING = "discard", "give", "roll"
STEPS = "draw", "declare", "thirty-one"  # those that can be skipped on to
_IMPOSSIBLE = "These cards and actions cannot all belong to one deal."
_SAID = {"high-low": "declare"}
NEXT_ROUND = "/"  # among actions: the rest of a betting round was checks and calls
# A hand is told in any tense.
_TOLD = re.compile(rf"^({'|'.join(sorted(VERBS))})(?:e?[sd]|ped)\b")
_MOVE = re.compile(r"(?:p([0-9]{1,2})\b[\s:]*)?(.*)", re.DOTALL)


class _EndedEarly(PrialError):
    pass


def view_of(story: Story, seat: int | None) -> View:
    """The view at the player's decision. With no seat, it is that of whoever is to act."""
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
    for _ in range(400):
        try:
            return _Replay(story, seat, tuple(pack)).to_the_decision()
        except Misplaced as slip:
            one, other = pack.index(slip.wanted), pack.index(slip.found)
            pack[one], pack[other] = slip.found, slip.wanted
        except _EndedEarly:
            # An imagined hand may have ended it, as four of a rank do.
            rng.shuffle(pack)
            if (endings := endings + 1) > 25:
                raise
    raise PrialError(_IMPOSSIBLE)


class _OutOfTurn(PrialError):
    pass


class _Replay:
    def __init__(self, story: Story, seat: int, pack: Cards) -> None:
        self.story, self.seat = story, seat
        self.game = start_game(story.setup, Shuffler((pack,), b"coach"))
        self.referee = referee_of(self.game)
        self.tally, self.rounds = Tally(story, seat), 0
        self.told = {*story.cards, *[card for it in self.tally.told.values() for card in it]}
        self.named = self.told - {*story.showing}  # the cards whose place is settled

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
            name: tuple([None if card in self.tally.unnamed else card for card in cards])
            for name, cards in view.piles.items()
        }
        return replace(view, piles=piles)

    def _has_arrived(self) -> bool:
        step = self.game.legal_actions(self.seat).step or ""
        return not self.tally.surplus() and self.story.step in (None, _SAID.get(step, step))

    def _fault(self) -> PrialError:
        """Why the decision was not reached."""
        return self.tally.surplus() or PrialError(
            f"Quiet play from here does not lead to the step {quote(self.story.step)}."
        )

    def _need_cards(self) -> None:
        view, given, tally = self.game.view(self.seat), len(self.story.cards), self.tally
        if tally.received > given and (given or view.hand):
            raise PrialError(
                f"You have had {count(tally.received, 'card')}, so give them all, not {given}."
            )
        in_piles = {card for pile in view.piles.values() for card in pile}
        aside = all(it == SHOWING and card in in_piles for card, it in tally.unnamed.items())
        has_no_hand = not self.story.setup.rules.rankings
        if tally.unnamed and (has_no_hand or self._takes_from_a_pile() or not aside):
            raise tally.lack()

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
        return self._part_unasked() or (not (arrived and not story.step) and self._play_quietly())

    def _play_quietly(self) -> bool:
        seat, quiet = self.game.to_act[0], self.referee.position().current.quiet
        verbs = [verb for verb in quiet if verb in self.game.legal_actions(seat).verbs]
        if verbs:
            self._apply(seat, Action(verbs[0]))
        return bool(verbs)

    def _end_round(self) -> None:
        rounds = [step for step in self.story.setup.rules.plan if isinstance(step, Bet)]
        if self.rounds >= len(rounds) - 1:
            raise IllegalAction("No betting round follows.")
        while self.referee.position().step <= rounds[self.rounds].place:
            if not (self._part_unasked() or self._play_quietly()):
                raise IllegalAction("There is a choice to be told first.")
        self.rounds += 1

    def _act(self, text: str) -> None:
        if text == NEXT_ROUND:
            self._end_round()
            return
        match = _MOVE.fullmatch(plain(text))
        assert match
        try:
            action = Action.parse(_TOLD.sub(r"\1", match[2]))
        except IllegalAction as error:
            raise IllegalAction(f"{error} Write actions like 'p2 bet 4', or just 'fold'.") from None
        seat = int(match[1]) - 1 if match[1] else self._whose(action)
        while not self._is_due(seat, action) and self._part_unasked():
            pass
        seat = self.game.to_act[0] if seat is None else seat
        if not 0 <= seat < (seats := len(self.game.stacks)):
            raise IllegalAction(f"The seats are p1 to p{seats}.")
        _, legal = self.referee.owing(seat)
        if "look" in legal.verbs and action.verb in ("bet", "sideshow") and action not in legal:
            self._apply(seat, Action("look"))  # no blind player could have done it
        if seat != self.seat and action.verb in _PARTING and action.amount:
            action = Action(action.verb, None, [self._going(seat)[: action.amount]])
        elif seat != self.seat and action.groups and action.verb in legal.verbs:
            self._hand_over(seat, action.groups[0])
            if isinstance(self.referee.position().current, Give):
                self.tally.passed.update(action.groups[0])
        self._apply(seat, action)

    def _whose(self, action: Action) -> int | None:
        """Where all choose cards at once, the player's own show whose action it is."""
        is_parting = isinstance(self.referee.position().current, Parting)
        own = action.groups and action.groups[0][0] in self.story.cards
        return self.seat if is_parting and own else None

    def _is_due(self, seat: int | None, action: Action) -> bool:
        to_act = self.game.to_act
        due = to_act[0] if seat is None else seat
        return due in to_act and action.verb in self.game.legal_actions(due).verbs

    def _hand_over(self, seat: int, cards: Cards) -> None:
        """Another player is to part with these, and so must have been dealt them."""
        self.named.update(new := [card for card in cards if card not in self.named])
        self._plant(seat, [card for card in new if card not in self.story.showing])

    def _plant(self, seat: int, cards: Sequence[Card]) -> None:
        down = self.referee.table.face_down(seat)
        spare = [card for card in down if card not in self.named and card not in self.told]
        for card in cards:
            if card not in down and spare:
                raise Misplaced(card, spare[0])

    def _part_unasked(self) -> bool:
        """Where all choose cards at once, makes one choice that no action tells."""
        seat, step = self.game.to_act[0], self.referee.position().current
        if not isinstance(step, Parting):
            return False
        (verb,) = step.verbs
        if seat != self.seat or self._told_going(seat):
            self._apply(seat, Action(verb, None, [self._going(seat)[: step.count]]))
            return True
        self._need_cards()
        if self.story.up.get(seat):
            raise PrialError(f"Say what you chose at each {verb}, with --actions.")
        self._apply(seat, Easy(Random(0)).act(self.game.view(seat)))
        return True

    def _going(self, seat: int) -> list[Card]:
        """A seat's face-down cards, from those that must go to those that it is yet to show."""
        story, down = self.story, self.referee.table.face_down(seat)
        self._plant(seat, cards := self._told_going(seat))
        if not {*cards} <= {*down}:
            raise PrialError(_IMPOSSIBLE)
        due = story.cards[self.tally.received :] * (seat == self._giver())
        keeping = {*story.up.get(seat, ()), *due}
        onward = {card for rolled in story.up.values() for card in rolled} & {*story.cards}
        return sorted(
            down,
            key=lambda it: (it not in cards, it in keeping, it not in onward, it not in self.told),
        )

    def _giver(self) -> int:
        """Whoever would pass cards to the player."""
        table = self.referee.table
        return [it for it in table.starting_with(self.seat) if table.status[it] == "playing"][-1]

    def _told_going(self, seat: int) -> Cards:
        """Those that a seat rolls, or passes to the player."""
        table, story, step = self.referee.table, self.story, self.referee.position().current
        if isinstance(step, Roll):
            cards = [card for card in story.up.get(seat, ()) if card not in table.upturned]
            if len(cards) < step.count and (seat != self.seat or cards):
                name = story.setup.name(seat)
                raise PrialError(f"{name} has rolled. Name the cards, as in --up '{name} Kh 9c'.")
            return tuple(cards[: step.count])
        if isinstance(step, Give) and seat == self._giver():
            return story.cards[self.tally.received :][: step.count]
        return ()

    def _apply(self, seat: int, action: Action) -> None:
        self.game.apply(seat, action)
        self._check_cards()

    def _check_cards(self) -> None:
        game, setup, table = self.game, self.story.setup, self.referee.table
        self.tally.check(open_view(self.referee), game.view(self.seat), table.blind[self.seat])
        self.named.update(self.story.showing[: self.tally.shown[SHOWING]])
        if game.is_over or table.number != setup.start.number:
            raise _EndedEarly(
                f"With these cards, a deal of {setup.rules.name} is over before anyone has a choice"
                " to make."
            )
