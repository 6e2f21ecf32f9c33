"""Deals a hand that was played with real cards, as far as one player saw it.

The deal starts from any pack. Whenever play turns up a card other than the one that the player
saw, the two change places in the pack and the deal is played again.
"""

from collections import defaultdict, deque
from collections.abc import Callable, Sequence
from dataclasses import replace
from random import Random
from typing import NamedTuple

from prial._cards import WITH_JOKER, Card, Cards
from prial._coach.sights import OWN, Onlooker, Sight, seat_name
from prial._engine.actions import Action
from prial._engine.choices import Choice, Pick, Setting
from prial._engine.events import Event, known
from prial._engine.game import referee_of, start_game
from prial._engine.legal import choice_for, choices_of
from prial._engine.setup import Setup
from prial._engine.shuffling import Shuffler
from prial._engine.step import Step
from prial._engine.view import View
from prial._errors import IllegalAction, PrialError
from prial._steps.declaring import Declaring
from prial._steps.discarding import Give
from prial._words import capital, either

SKIP, WINS = "skip", "wins"
_MOST_REPLAYS, _TRIES, _TRIES_IF_ENDED, _STUCK = 800, 100, 20, 10
Ahead = list[tuple[Card, int]]  # cards that will be told, each with the seat at which it turns up


class Tap(NamedTuple):
    """One thing that was told. `text` tells it again."""

    text: str
    seat: int | None = None
    words: str = ""  # of an action
    groups: tuple[Cards, ...] = ()
    sight: Sight | None = None  # of a card


class Astray(PrialError):
    """What was told does not fit this walk. It may yet fit one with other hidden cards."""

    walk: "Walk"  # the one that went furthest


class Ended(Astray):
    pass


class _Misplaced(Exception):
    def __init__(self, wanted: Card, found: Card) -> None:
        self.wanted, self.found = wanted, found


class Walk:
    """One try at the deal, which is told what happened a tap at a time."""

    def __init__(self, setup: Setup, seat: int, pack: Cards, ahead: Ahead, rng: Random) -> None:
        self.setup, self.seat, self._ahead, self._rng = setup, seat, [*ahead], rng
        self.game, self._pack = start_game(setup, Shuffler((pack,), b"coach")), pack
        self.referee = referee_of(self.game)
        self.taps: list[Tap] = []
        self.due: deque[Sight] = deque()  # what has turned up, and is yet to be told
        self._apart: deque[set[Card]] = deque()  # as unseen hands met, the cards in the others
        self.named: set[Card] = set()
        self.passed_on: set[Card] = set()  # by the player
        self.received: defaultdict[int, list[Card]] = defaultdict(list)  # by each seat, in order
        self.skipped: set[int] = set()  # the places of steps whose actions are not known
        self.may_surprise = False  # whether hidden cards decide what the last action led to
        self.has_ended = False
        self._is_chancy = self._is_reshuffled = False
        self._shown_at_once: Event | None = None
        self._onlooker, self._read = Onlooker(seat, setup.start.order), (0, 0)
        self._catch_up()

    @property
    def step(self) -> Step:
        return self.referee.position().current

    @property
    def tries(self) -> int:
        """How many packs are worth trying, if what was told fails here."""
        return _TRIES if self._is_chancy else _TRIES_IF_ENDED if self.has_ended else 1

    def settled(self) -> set[Card]:
        """The cards that should stay where they are, in another try."""
        if not self.due or self.due[0].cards:
            return self.named
        return self.named | self._apart[0]

    def won_at_once(self) -> str:
        """Words for the player's hand, if it won before anyone had a choice."""
        shown = self._shown_at_once
        if not (shown and self.has_ended and self.named.issuperset(shown.cards)):
            return ""
        words = self.setup.rules.words.get(("hand", shown.what))
        return f"You have {words}, so there is nothing to decide." if words else ""

    def view(self) -> View:
        """With nothing that was only imagined."""
        view, events, place = self.game.view(self.seat), [], -1
        for event in view.events:
            place = event.amount if event.kind == "step" else place
            if event.kind != "act" or place not in self.skipped:
                events.append(event)
        piles = {
            name: tuple([card if card in self.named else None for card in cards])
            for name, cards in view.piles.items()
        }
        return replace(view, events=tuple(events), piles=piles)

    # What is told

    def name(self, card: Card) -> None:
        """The next of the cards that are due."""
        sight = self.due[0]
        if card not in sight.cards[: 1 if sight.is_in_order else None]:
            found = next((it for it in sight.cards if it not in self.named), None)
            if card in self.named or not found:
                raise Astray(f"The card {card} is elsewhere.")
            self._exchange(card, found)
        sight.cards.remove(card)
        seat = self.seat if sight.place == OWN else sight.event.seat
        self._settle(card, seat)
        self.taps.append(Tap(f"{sight.place} {card}", seat, groups=((card,),), sight=sight))
        if not sight.cards:
            self.due.popleft()

    def name_winner(self, seat: int) -> None:
        """Of the hands that are due, having met unseen."""
        met = self.due[0].event
        if seat not in met.seats:
            raise IllegalAction(f"The winner was {either(map(seat_name, met.seats))}.")
        if seat not in met.winners:
            raise Astray(f"With the cards that are showing, {seat_name(seat)} cannot have won.")
        self.taps.append(Tap(f"{seat_name(seat)} {WINS}", seat, "Has the best hand"))
        self.due.popleft()
        self._apart.popleft()

    def act(self, seat: int, action: Action) -> None:
        """Of another's face-down cards, the number will do."""
        if self.has_ended:
            raise Ended("The deal was over by then.")
        seat, legal = self.referee.owing(seat)
        choice = choice_for(legal, action.verb) if action.verb in legal.verbs else None
        step, told, is_told = self.step, action, not self._is_unseen(seat)
        if seat != self.seat and choice:
            told, action = self._as_anothers(seat, choice, action)
        label = choice and step.verb_for(action.verb, self.referee.table.blind[seat]).label
        self.game.apply(seat, action)
        if is_told:
            words = f"{label or capital(told.verb)} {told.amount or ''}".strip()
            self.taps.append(Tap(f"{seat_name(seat)} {told}", seat, words, told.groups))
        if seat == self.seat and isinstance(step, Give):
            self.passed_on.update(action.groups[0])
        self.may_surprise = step.surprises
        self._is_chancy |= step.surprises or isinstance(step, Give)
        self._catch_up()

    def goes_unseen(self) -> bool:
        """Takes one action of another's that needs no telling, if there is one."""
        for seat in () if self.has_ended else filter(self._is_unseen, self.game.to_act):
            (choice,) = choices_of(self.game.legal_actions(seat))
            size = choice.sizes[0] if isinstance(choice, Pick) else None
            self.act(seat, Action(choice.verb, size))
            return True
        return False

    @property
    def can_skip(self) -> bool:
        """Whether a declaration is beginning, after which all will declare again."""
        step = self.step
        if self.has_ended or not isinstance(step, Declaring) or not step.repeats_later:
            return False
        table = self.referee.table
        is_fresh = all(table.status[seat] == "playing" for seat in table.live())
        return is_fresh and not any(map(self.referee.chosen, table.order))

    def skip(self) -> None:
        """Passes over a declaration, so that it says nothing of anyone's hand."""
        if not self.can_skip:
            raise IllegalAction("There is no declaration to pass over.")
        step = self.step
        while self.step is step:
            self.game.apply(self.game.to_act[0], Action(step.quiet[0]))
        self.skipped.add(step.place)
        self.taps.append(Tap(SKIP, None, "Not known"))
        self._catch_up()

    # Others' cards

    def _is_unseen(self, seat: int) -> bool:
        choice, *others = choices_of(self.game.legal_actions(seat))
        is_fixed = isinstance(choice, Pick) and not choice.face_up and len(choice.sizes) == 1
        return seat != self.seat and not others and (is_fixed or isinstance(choice, Setting))

    def _as_anothers(self, seat: int, choice: Choice, action: Action) -> tuple[Action, Action]:
        """The action as the player saw it, and as it is taken."""
        if isinstance(choice, Setting):
            return action, choice.random(Random(0))
        if isinstance(choice, Pick) and not choice.face_up:
            size = action.amount or sum(map(len, action.groups))
            if size not in choice.sizes:
                raise IllegalAction(f"Say how many cards went: {either(choice.sizes)}.")
            if action.groups:
                self._plant(seat, action.groups[0])
            going = action.groups or [self._going(seat, size)]
            return Action(action.verb, size), Action(action.verb, None, going)
        if action.groups:
            self._plant(seat, action.groups[0])
        elif choice.face_up:
            raise IllegalAction(f"Everyone saw the cards, so name them after '{action.verb}'.")
        return action, action

    def _plant(self, seat: int, cards: Cards) -> None:
        """Another player is to part with these, and so must have been dealt them."""
        hand, seen = self.referee.table.hands[seat], self.named | self._onlooker.seen
        spare = [card for card in hand if card not in seen and card not in cards]
        for card in cards:
            if card not in hand:
                if card in self.named or not spare or card not in self.setup.rules.pack:
                    raise Astray(f"{seat_name(seat)} cannot have {card}.")
                self._exchange(card, spare[0])
        for card in cards:
            self._settle(card, seat)

    def _going(self, seat: int, size: int) -> list[Card]:
        """Face-down cards to part with, such that any which are yet to turn up can do so."""
        table, is_passing = self.referee.table, isinstance(self.step, Give)
        onward = [it for it in table.starting_with(seat) if table.status[it] == "playing"]
        bound = dict(reversed(self._ahead))
        whims = [self._rng.random() for _ in WITH_JOKER]
        coming = [card for card, at in self._ahead if at == self.seat][:size]

        def haste(card: Card) -> float:
            if card not in self.named:  # so that exchanging two such changes nobody's choice
                return 0.5
            if card not in bound:  # the player passed it on, and has not seen it since
                if not is_passing:
                    return 1
                return 0 if onward[1] == self.seat else whims[card]
            far = onward.index(bound[card]) if is_passing and bound[card] in onward else 0
            if far == 1 and bound[card] == self.seat:
                return len(onward) if card in coming else -1
            return far or -1

        down = sorted(table.face_down(seat), key=self._pack.index)
        return sorted(down, key=haste, reverse=True)[:size]

    def _exchange(self, wanted: Card, found: Card) -> None:
        if self._is_reshuffled:
            raise IllegalAction("The coach cannot follow a deal beyond a reshuffle of its stock.")
        raise _Misplaced(wanted, found)

    def _settle(self, card: Card, seat: int | None) -> None:
        self.named.add(card)
        if seat is not None and (card, seat) in self._ahead:
            self._ahead.remove((card, seat))

    def _catch_up(self) -> None:
        self._read, news = self.referee.news(self._read)
        first = self.setup.start.number
        self.has_ended = self.game.is_over or self.referee.table.number != first
        for audience, true, hidden in news:
            if true.kind == "new-deal" and true.amount != first:
                break
            self._is_reshuffled |= true.kind == "reshuffle"
            if true.kind in ("deal", "draw"):
                self.received[true.seat or 0] += known(true.cards)
            if (true.kind, true.seat) == ("show", self.seat) and not self.referee.moves:
                self._shown_at_once = true
            if sight := self._onlooker.sight_in(true if audience >> self.seat & 1 else hidden):
                self.due.append(sight)
                if not sight.cards:
                    self._is_chancy = True
                    self._apart.append(set[Card]().union(*self.received.values()) - {*true.cards})
                if sight.is_passed:
                    self.received[self.seat] += sight.cards


def fitted(
    setup: Setup, seat: int, ahead: Ahead, tell: Callable[[Walk], None], seed: int = 0
) -> Walk:
    """A walk that fits all that is told to it. Otherwise it raises the fault that came latest."""
    pack, rng, faults = list(setup.rules.pack), Random(seed), list[Astray]()
    rng.shuffle(pack)
    stuck = at_tap = 0  # how many tries in a row have failed at one tap
    for _ in range(_MOST_REPLAYS):
        walk = Walk(setup, seat, tuple(pack), ahead, Random(len(faults)))
        try:
            tell(walk)
        except _Misplaced as slip:
            one, other = pack.index(slip.wanted), pack.index(slip.found)
            pack[one], pack[other] = slip.found, slip.wanted
        except Astray as fault:
            fault.walk = walk
            faults.append(fault)
            if len(faults) >= walk.tries:
                break
            # With few cards in the stock, the one that is needed may lie in another's hand.
            stuck = stuck + 1 if len(walk.taps) == at_tap else 1
            at_tap = len(walk.taps)
            pack = _shuffled_round(pack, walk.settled() if stuck % _STUCK else walk.named, rng)
        else:
            return walk
    if not faults:
        raise PrialError("These cards and actions cannot all belong to one deal.")
    raise max(faults, key=lambda it: (len(it.walk.taps), it.walk.won_at_once()))


def _shuffled_round(pack: Sequence[Card], staying: set[Card], rng: Random) -> list[Card]:
    loose = [card for card in pack if card not in staying]
    rng.shuffle(loose)
    return [card if card in staying else loose.pop() for card in pack]
