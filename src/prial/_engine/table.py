"""The table during one deal: plain data, and the moves that rules make on it.

Every move is logged with the seats that may see its cards. Unless a move says otherwise, that
is nobody.
"""

from collections.abc import Generator, Iterable, Mapping, Sequence
from types import coroutine
from typing import Any, NamedTuple

from prial._cards import Card, Cards, high_first
from prial._engine.actions import Action
from prial._engine.legal import LegalActions
from prial._engine.shuffling import Shuffler, Stock
from prial._rankings.base import Ranking

# An audience is a bit for each seat. Spectators are part of EVERYONE alone.
NOBODY, EVERYONE = 0, -1

# How cards are dealt: a seat's own bit is masked by the first number and flipped by the second.
Face = tuple[int, int]
FACE_DOWN: Face = (0, NOBODY)
TO_HOLDER: Face = (-1, NOBODY)
FACE_UP: Face = (0, EVERYONE)

# An entry in the log is the fields of an Event, as far as they are needed, with the cards unmasked
# and an audience. The commonest are left for `events.as_seen` to spell out: a Move, and a deal.
Entry = tuple[Any, ...]
Move = tuple[int, Action, LegalActions]
Owed = dict[int, LegalActions]
# What rules wait for: (seat, its LegalActions), or (None, Owed) for a sealed choice.
Request = tuple[int | None, Any]


def audience(seats: Iterable[int]) -> int:
    return sum(1 << seat for seat in seats)


class Standing(NamedTuple):
    """All that passes from one deal to the next."""

    number: int
    order: tuple[int, ...]  # those dealt in, in turn: eldest first, and the dealer last
    stacks: tuple[int, ...]
    pot: int
    scores: tuple[int, ...]


class Table:
    __slots__ = (
        *("bets", "blind", "contest", "dealer", "hands", "log", "number", "order"),
        *("paid", "piles", "pot", "scores", "set_aside", "shuffler", "stacks", "stake", "status"),
        "stock",
    )

    def __init__(
        self, standing: Standing, pack: Cards, shuffler: Shuffler, log: list[Entry]
    ) -> None:
        self.number, order, stacks, self.pot, scores = standing
        self.order, self.dealer, self.shuffler, self.log = order, order[-1], shuffler, log
        self.stacks, self.scores, seats = [*stacks], [*scores], len(stacks)
        self.status = ["playing"] * seats
        if len(order) < seats:
            self.status = ["playing" if seat in order else "eliminated" for seat in range(seats)]
        self.hands: list[Cards] = [()] * seats
        self.piles: dict[str, Cards] = {}
        self.blind = [False] * seats
        self.paid = [0] * seats  # into the pot, in this deal
        self.bets = [0] * seats  # in this betting round
        self.stake = 0
        self.set_aside: list[tuple[str, int, int | None]] = []  # closed parts of the pot
        self.contest = "hand"  # the ranking in force
        log.append(("new-deal", self.dealer, "", self.number))
        self.stock: Stock = shuffler.shuffle(pack)

    def survivors(self) -> list[int]:
        return [seat for seat in self.order if self.status[seat] != "eliminated"]

    def next_standing(self) -> Standing:
        dealer, *others = self.survivors()
        stacks, scores = tuple(self.stacks), tuple(self.scores)
        return Standing(self.number + 1, (*others, dealer), stacks, self.pot, scores)

    # Players

    def playing(self) -> list[int]:
        """Those still contesting this deal, in turn."""
        status, seats = self.status, []
        for seat in self.order:  # quicker than a comprehension, before Python 3.12
            if status[seat] == "playing":
                seats.append(seat)
        return seats

    def starting_with(self, seat: int) -> tuple[int, ...]:
        at = self.order.index(seat)
        return self.order[at:] + self.order[:at]

    def retire(self, seat: int, status: str) -> None:
        """Takes a player out of the deal, when it is not by their own action."""
        self.status[seat] = status
        self.log.append(("status", seat, status))

    def mark(self, seat: int, points: int) -> None:
        self.scores[seat] += points
        self.log.append(("mark", seat, "", points))

    def announce(self, what: str, seat: int | None = None, amount: int = 0) -> None:
        self.log.append(("announce", seat, what, amount))

    # Decisions

    @coroutine
    def ask(self, seat: int, legal: LegalActions) -> Generator[Request, Action, Action]:
        return (yield seat, legal)

    @coroutine
    def ask_together(self, owed: Owed) -> Generator[Request, Any, dict[int, Action]]:
        """A sealed choice. It is logged in turn, so the order of answering leaves no trace."""
        answers = yield None, owed
        self.log += [(seat, answers[seat], legal) for seat, legal in owed.items()]
        return {seat: answers[seat] for seat in owed}

    # Cards

    def deal(self, count: int, face: Face = FACE_DOWN, seats: Sequence[int] = ()) -> None:
        """Deals one card at a time, in turn."""
        seats = seats or self.order
        step, hands = len(seats), self.hands
        cards = self.stock.take(count * step)
        for at, seat in enumerate(seats):
            hands[seat] += cards[at::step]
        self.log.append(("deal", seats, cards, face))

    def outward(self) -> Face:
        """Seen by every player but the holder."""
        return -1, audience(self.order)

    def draw(self, seat: int, count: int, seen_by: int = NOBODY) -> None:
        cards = self.stock.take(count)
        self.hands[seat] += cards
        self.log.append(("draw", seat, "", 0, (cards,), seen_by))

    def lay(self, pile: str, count: int, seen_by: int = NOBODY) -> Cards:
        """Deals from the stock to a pile."""
        cards = self.stock.take(count)
        self.piles[pile] = self.piles.get(pile, ()) + cards
        self.log.append(("lay", None, pile, 0, (cards,), seen_by))
        return cards

    def put(self, seat: int, pile: str, cards: Cards, seen_by: int = NOBODY) -> None:
        """Moves cards from a hand to a pile, in the order in which they were held."""
        hand = self.hands[seat]
        if cards is hand:
            self.hands[seat] = ()
        else:
            kept, going = [], []
            for card in hand:
                if card in cards:
                    going.append(card)
                else:
                    kept.append(card)
            self.hands[seat], cards = (*kept,), (*going,)
        self.piles[pile] = self.piles.get(pile, ()) + cards
        if seen_by == EVERYONE:  # where they lay in the hand is still the player's own business
            cards = high_first(cards)
        self.log.append(("put", seat, pile, 0, (cards,), seen_by))

    def take(self, seat: int, pile: str, cards: Cards) -> None:
        """Moves face-up cards from a pile to a hand."""
        self.piles[pile] = tuple([card for card in self.piles[pile] if card not in cards])
        self.hands[seat] += cards
        self.log.append(("take", seat, pile, 0, (cards,), EVERYONE))

    def reshuffle(self, pile: str, leaving: int = 0) -> None:
        """Makes a new stock of a pile, all but its top cards."""
        cards = self.piles[pile]
        count = len(cards) - leaving
        self.stock = self.shuffler.shuffle(tuple(sorted(cards[:count])))
        self.piles[pile] = cards[count:]
        self.log.append(("reshuffle", None, pile, count))

    def show(self, seat: int, seen_by: int, cards: Cards | None = None, what: str = "") -> None:
        """Shows some of a hand, or all of it from the highest card down."""
        kind, cards = ("show-hand", self.hands[seat]) if cards is None else ("show", cards)
        self.log.append((kind, seat, what, 0, (cards,), seen_by))

    def show_all(self, seats: Iterable[int], seen_by: int = EVERYONE) -> None:
        for seat in seats:
            self.log.append(("show-hand", seat, "", 0, (self.hands[seat],), seen_by))

    def show_pile(self, pile: str) -> None:
        self.log.append(("show", None, pile, 0, (self.piles[pile],), EVERYONE))

    def best(
        self,
        hands: Mapping[int, Sequence[Card]],
        ranking: Ranking,
        seen_by: int = NOBODY,
        *,
        tie_to: int | None = None,
        contest: str = "hand",
    ) -> list[int]:
        """Compares hands, and returns the seats of the best, in the order given."""
        if len(hands) == 1:
            return [*hands]
        top, winners = None, []
        for seat, cards in hands.items():
            score = ranking.score(cards)
            if top is None or score > top:
                top, winners = score, [seat]
            elif score == top:
                winners.append(seat)
        if tie_to in winners:
            winners = [tie_to]
        groups = (*hands.values(),)
        self.log.append(("compare", None, contest, 0, groups, seen_by, (*hands,), (*winners,)))
        return winners

    def compared(self) -> list[Cards]:
        """Every hand that has met another in this game."""
        contests = (entry for entry in self.log if entry[0] == "compare" and entry[2] == "hand")
        return [hand for entry in contests for hand in entry[4]]

    def discarded(self, seat: int) -> Cards:
        """What the seat has put from its hand in this game, the earliest first."""
        return tuple([card for it in self.log if it[:2] == ("put", seat) for card in it[4][0]])

    def held(self, seats: Iterable[int]) -> dict[int, Cards]:
        return {seat: self.hands[seat] for seat in seats}

    # Chips

    def ante(self, chips: int, seats: Sequence[int] = ()) -> None:
        if chips:
            seats, stacks, paid = seats or self.order, self.stacks, self.paid
            for seat in seats:
                stacks[seat] -= chips
                paid[seat] += chips
            self.pot += chips * len(seats)
            self.log.append(("ante", None, "", chips, (), NOBODY, tuple(seats)))

    def pay(self, seat: int, chips: int, why: str = "bet") -> None:
        self.stacks[seat] -= chips
        self.paid[seat] += chips
        self.pot += chips
        self.log.append(("pay", seat, why, chips))

    def pay_player(self, seat: int, payee: int, chips: int, why: str) -> None:
        self.stacks[seat] -= chips
        self.stacks[payee] += chips
        self.log.append(("pay", seat, why, chips, (), NOBODY, (payee,)))

    def open_pot(self) -> int:
        chips = self.pot
        for part in self.set_aside:
            chips -= part[1]
        return chips

    def award(self, winners: Sequence[int], chips: int, what: str = "pot") -> None:
        """Divides chips from the pot. The winners come in turn, which places the odd ones."""
        share, odd = chips // len(winners), chips % len(winners)
        self.pot -= chips
        for seat in winners:
            won = share + 1 if odd > 0 else share
            odd -= 1
            self.stacks[seat] += won
            self.log.append(("win", seat, what, won))
