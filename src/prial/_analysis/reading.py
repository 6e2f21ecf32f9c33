"""What rivals may hold. Hands are imagined from the start of the deal, and follow its events.

Each is dealt the cards that were seen, parts with those that it wants least, and is weighed by how
well its holder's bets and draws fit it.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from prial._analysis import declarers
from prial._analysis import opponents as model
from prial._analysis.arrays import Floats, Ints, resample, share_below
from prial._analysis.boards import Boards
from prial._analysis.endings import Ending
from prial._analysis.holdings import Holding, can_rank, joined, repeated, valued
from prial._analysis.imagining import Deals, dealing_for, rows_for
from prial._analysis.opponents import Rival, believe, fits_draw, likelihood
from prial._analysis.outlook import TRIES, Choosing, Outlook, is_made_up, most_chosen, to_be_dealt
from prial._analysis.spot import Spot
from prial._analysis.wagers import Wagers
from prial._cards import Card, Cards
from prial._engine.events import ROLLED, Event, Masked, known
from prial._engine.step import Step
from prial._steps.betting import Bet
from prial._steps.declaring import Declaring
from prial._steps.discarding import Discard, Roll
from prial._steps.drawing import Draw
from prial._steps.high_low import HighOrLow

_ARRIVALS = "deal", "draw", "take"
_PARTED, _KEPT = 1, 3  # how much it says of a hand, that known cards were passed on, or kept


class _Suspect:
    """The hands that one player may hold."""

    def __init__(self, rows: int, events: Sequence[Event]) -> None:
        self.sure: list[Card] = []  # the face-down cards that every row has
        self.loose, self.up = repeated((), rows), list[Card]()
        self.betting: Floats = np.ones((len(model.KINDS), rows))  # the chance of its play, by kind
        self.daring: Floats = np.ones((len(declarers.PRIOR), rows))
        self.chose_at = -1
        self.choice: tuple[Step, Ints, Floats] | None = None  # while its cards are the same
        # Cards that turned up later must have come among those that were hidden.
        self.to_show, self.due, came = Counter[Card](), list[Card](), set[Card]()
        for event in events:
            if event.kind in (*_ARRIVALS, "put", "show"):
                cards = known(event.cards)
                if event.kind not in _ARRIVALS:
                    self.to_show.update(cards)
                    self.due += [card for card in cards if card not in came]
                came.update(cards)

    @property
    def hand(self) -> Holding:
        rows = len(self.loose)
        return Holding(joined(repeated(self.sure, rows), self.loose), repeated(self.up, rows))

    def make_sure_of(self, cards: Cards) -> None:
        """Any that it lacks take the place of others."""
        for card in cards:
            if card in self.sure or card in self.up:
                continue
            if self.loose.shape[1]:
                there = (self.loose == card).argsort(axis=1, kind="stable")
                self.loose = np.take_along_axis(self.loose, there[:, :-1], axis=1)
            else:
                self.sure.remove(next(it for it in self.sure if it not in cards))
            self.sure.append(card)
        self.due = [card for card in self.due if card not in cards]

    def keep(self, picks: Ints, weights: Floats) -> None:
        """Keeps the likelier rows, some more than once."""
        self.loose, self.choice = self.loose[picks], None
        self.betting, self.daring = self.betting[:, picks] / weights[picks], self.daring[:, picks]


class Reading:
    """The rivals, and this seat as they see it."""

    def __init__(self, spot: Spot, seats: Sequence[int], wagers: Wagers | None = None) -> None:
        known_, self.seats = spot.known, seats
        self.spot, self.dealing = spot, dealing_for(known_)
        self.rows = spot.count(rows_for(spot.rules, len(seats) + 1), least=6)
        self._wagers = wagers or Wagers(known_)
        events = [*map(self._publicly, known_.this_deal)]
        self._suspects = {
            seat: _Suspect(self.rows, [it for it in events if it.seat == seat])
            for seat in (spot.seat, *seats)
        }
        self._at = at = known_.at_the_deal()
        self._strengths: dict[int, Floats] = {}
        self._judged: Step | None = None
        for _, event in zip(at.before_each(known_.this_deal), events, strict=True):
            if event.seat in self._suspects:
                self._follow(event.seat, event)
        for seat in seats:
            self._suspects[seat].make_sure_of(known(spot.view.players[seat].cards))

    def _publicly(self, event: Event) -> Event:
        if event.seat != self.spot.seat or event.seen_by is None:
            return event
        return replace(event, groups=((None,) * len(event.cards),))

    @property
    def _boards(self) -> Boards:
        return Boards.of(self._at.cards().board)

    def _follow(self, seat: int, event: Event) -> None:
        suspect, step, cards = self._suspects[seat], self._at.current, event.cards
        if event.kind in _ARRIVALS and event.seen_by is None:
            suspect.up += known(cards)
        elif event.kind in _ARRIVALS:
            self._receive(suspect, cards)
        elif event.kind == "put" and None in cards and isinstance(step, Choosing):
            self._part_with(suspect, step, len(cards))
        elif event.kind == "put" or (event.kind, event.what) == ("show", ROLLED):
            suspect.make_sure_of(known(cards))
            suspect.to_show.subtract(known(cards))  # one that comes back may be thrown away
            suspect.sure = [card for card in suspect.sure if card not in cards]
            suspect.up += known(cards) * (event.kind == "show")
            if event.kind == "put" and isinstance(step, Choosing):
                self._favour_the_good(suspect, step, len(cards), _PARTED)
        elif event.kind == "act":
            self._weigh(seat, step, event)
            return
        else:
            return
        suspect.choice = None
        if event.kind == "put" and isinstance(step, Discard):  # which each may make on looking
            suspect.chose_at = step.place

    def _receive(self, suspect: _Suspect, cards: Masked) -> None:
        hidden, given = cards.count(None), known(cards)
        due, suspect.due = suspect.due[:hidden], suspect.due[hidden:]
        suspect.sure += [*due, *[card for card in given if suspect.to_show[card]]]
        others = repeated([card for card in given if not suspect.to_show[card]], self.rows)
        suspect.loose = joined(suspect.loose, others)
        if wanted := hidden - len(due):
            fresh = self.dealing.stock.shuffled(self.spot.rng, joined(*suspect.hand), wanted)
            suspect.loose = joined(suspect.loose, fresh[:, :wanted])

    def _choice(self, suspect: _Suspect, step: Choosing) -> tuple[Ints, Floats]:
        """Its loose cards with the least wanted last, and the promise of parting with each."""
        if not suspect.choice or suspect.choice[0] is not step:
            most, held = min(most_chosen(step), suspect.loose.shape[1]), len(suspect.sure)
            outlook = Outlook(self.dealing, self.spot.rng, suspect.hand, self._boards, step)
            down, promises = outlook.least_wanted(most, held)
            suspect.choice = step, down[:, held:], promises
        return suspect.choice[1:]

    def _part_with(self, suspect: _Suspect, step: Choosing, count: int) -> None:
        loose, _ = self._choice(suspect, step)
        left = loose.shape[1] - count
        suspect.loose = loose[:, : max(0, left)]
        if left < 0:  # so some of those that were shown must have come later
            suspect.sure, suspect.due = suspect.sure[:left], suspect.sure[left:] + suspect.due
        if suspect.sure and _is_last_before_a_roll(step):
            shown = len(suspect.sure) / (len(suspect.sure) + suspect.loose.shape[1])
            self._favour_the_good(suspect, step, count, _KEPT * shown)
        elif isinstance(step, Draw):
            self._narrow(suspect)

    def _favour_the_good(self, suspect: _Suspect, step: Choosing, count: int, power: float) -> None:
        """A choice that is known was forced on every row, but fits those that it leaves strong."""
        down, up = hand = suspect.hand
        outlook = Outlook(self.dealing, self.spot.rng, hand, self._boards, step, 2 * TRIES)
        promise = outlook.promise(down[:, None], up[:, None], count * is_made_up(step))[:, 0]
        fits = (promise + 0.002) ** power
        suspect.betting *= np.where(model.KINDS == model.ERRATIC, 1, fits / fits.mean())
        self._narrow(suspect)

    def _narrow(self, suspect: _Suspect) -> None:
        weights = model.PRIOR.dot(suspect.betting) + 1e-100
        weights **= self.spot.skill.reading
        suspect.keep(resample(self.spot.rng, weights, self.rows), weights)

    def _weigh(self, seat: int, step: Step, event: Event) -> None:
        suspect = self._suspects[seat]
        if isinstance(step, Draw):
            wanted = self._choice(suspect, step)[1].argmax(axis=0)
            suspect.betting *= fits_draw(wanted, len(event.cards))
            suspect.chose_at = step.place
            if not event.cards:
                self._narrow(suspect)
        elif isinstance(step, Declaring) and seat != self.spot.seat:
            going_in = declarers.by_kind(self.spot, self._strength(seat))
            suspect.daring *= going_in if event.what == "in" else 1 - going_in
        elif isinstance(step, Bet) and self._judged is not step:
            for rival in self.seats:  # no card moves in a round, so it is all weighed at once
                wagers = [it for it in self._wagers.by_seat[rival] if it.step == step.place]
                self._suspects[rival].betting *= likelihood(wagers, self._strength(rival))

    def _strength(self, seat: int) -> Floats:
        """The share of the others' likely hands that look worse than each of these."""
        if self._judged is not (step := self._at.current):
            self._judged, looks = step, self._looks(step)
            for at, whose in enumerate(self._suspects):
                others = np.sort(np.delete(looks, at, axis=0)[:, : 1000 // len(looks)], axis=None)
                self._strengths[whose] = share_below(others, looks[at]).astype(np.float32)
        return self._strengths[seat]

    def _looks(self, step: Step) -> Floats:
        """How good hands look: by what they make now, and by what they may become."""
        suspects, boards, rules = self._suspects.values(), self._boards, self.spot.rules
        coming = (
            it for it in step.later if it.dealt or it.shared or it.cut or isinstance(it, Draw)
        )
        if isinstance(draw := next(coming, None), Draw):
            return np.array([self._choice(it, draw)[1].max(axis=0) for it in suspects])
        hands, looks = [it.hand for it in suspects], []
        if any(to_be_dealt(step.later)):
            outlooks = (Outlook(self.dealing, self.spot.rng, it, boards, step) for it in hands)
            looks.append(_ranks(np.array([it.as_it_stands() for it in outlooks])))
        if all(can_rank(rules, joined(*it).shape[1], boards.shared.size) for it in hands):
            found = np.array([valued(rules, it, boards) for it in hands])
            made = [_ranks(it) ** 3 * (it > 0) for it in found.swapaxes(0, 1)]
            looks.append(_ranks(np.add.reduce(made)))
        summed: Floats = np.add.reduce(looks)
        return summed

    def imagine(self, daring: Floats | None = None) -> "Imagined":
        """Draws a kind and a hand for each rival in each deal.

        With `daring`, the chance of each seat's earlier declarations, the kinds are declarers'.
        """
        spot, chances = self.spot, []
        for seat in self.seats:
            it = self._suspects[seat]
            if daring is None:
                chances.append(it.betting * declarers.PRIOR.dot(it.daring))
            else:
                chances.append(it.daring * daring[seat][:, None] * model.PRIOR.dot(it.betting))
        prior = model.PRIOR if daring is None else declarers.PRIOR
        beliefs = dict(zip(self.seats, believe(spot, chances, self.rows, prior), strict=True))
        hands = {seat: self._suspects[seat].hand.rows(beliefs[seat][1]) for seat in self.seats}
        hands[spot.seat] = spot.holding(spot.me.cards, self.rows)
        at = spot.known.position
        in_turn = {seat: hands[seat] for seat in at.order if seat in hands}
        steps = spot.rules.plan[at.step :]
        return Imagined(self, Deals(self.dealing, spot.rng, in_turn, self._boards, steps), beliefs)


class Imagined:
    """Whole deals, drawn from a reading."""

    def __init__(
        self, reading: Reading, deals: Deals, beliefs: dict[int, tuple[Ints, Ints]]
    ) -> None:
        self._reading, self._beliefs, self.deals = reading, beliefs, deals
        suspects = reading._suspects
        self.theirs = np.array([deals.final(it, since=suspects[it].chose_at + 1) for it in beliefs])

    def rivals(self) -> Iterator[Rival]:
        for (seat, (kinds, picks)), found in zip(self._beliefs.items(), self.theirs, strict=True):
            yield Rival(seat, kinds, self._reading._strength(seat)[picks], found[0])

    def as_held(self) -> Ints | None:
        """Everyone's values as the cards lie now, with this seat's first, if they can be ranked."""
        spot, hands = self._reading.spot, self.deals.hands
        if not spot.can_rank(len(spot.me.cards)):
            return None
        boards, seats = Boards.of(spot.known.board), (spot.seat, *self._beliefs)
        return np.array([valued(spot.rules, hands[seat], boards)[0] for seat in seats])

    @cached_property
    def _as_seen(self) -> Ints | None:
        """This seat's values as rivals imagine them, if they will declare by that."""
        spot = self._reading.spot
        if not spot.rules.step_of(HighOrLow):
            return None
        return self.deals.final(spot.seat, self._reading._suspects[spot.seat].hand)

    def ending(self, mine: Ints | None = None) -> Ending:
        spot = self._reading.spot
        ending = Ending(self.deals.final(spot.seat) if mine is None else mine, self.theirs)
        if self._as_seen is not None:
            kinds = np.array([kinds for kinds, _ in self._beliefs.values()])
            ending.declare(self._as_seen, kinds == model.ERRATIC)
        return ending


def _is_last_before_a_roll(step: Choosing) -> bool:
    return isinstance(next((it for it in step.later if isinstance(it, Choosing)), None), Roll)


def _ranks(values: Ints | Floats) -> Floats:
    _, where, counts = np.unique(values, return_inverse=True, return_counts=True)
    ranks: Floats = ((counts.cumsum() - counts / 2) / values.size)[where].reshape(values.shape)
    return ranks
