"""The table during one deal: its state, its real cards, and the moves that rules make on them.

Every move is recorded, with the seats that may see its cards. Unless a move says otherwise, that
is nobody. Rules read the table freely, but change it only by these moves.
"""

from collections.abc import Generator, Iterable, Mapping, Sequence
from types import coroutine
from typing import Any

from prial._cards import Card, Cards, high_first
from prial._engine.actions import Action
from prial._engine.events import CUT, EVERYONE, FACE_UP, NOBODY, ROLLED, SHARED, SPENT, Entry, Face
from prial._engine.legal import LegalActions
from prial._engine.shuffling import Shuffler, Stock
from prial._engine.state import Standing, State
from prial._rankings.base import Board, Ranking

Owed = dict[int, LegalActions]
# What rules wait for: (seat, its LegalActions), or (None, Owed) for a sealed choice.
Request = tuple[int | None, Any]
Deciding = Generator[Request, Action, None]  # a coroutine that yields its own requests


class Table(State):
    log: list[Entry]
    __slots__ = ("decided", "hands", "piles", "shuffler", "stock", "turned", "upturned")

    def __init__(
        self, standing: Standing, pack: Cards, shuffler: Shuffler, log: list[Entry]
    ) -> None:
        self.start(standing)
        self.shuffler, self.log = shuffler, log
        self.hands: list[Cards] = [()] * len(self.stacks)
        self.piles: dict[str, Cards] = {}
        self.turned: Cards = ()  # these two are as in a Layout
        self.upturned: Cards = ()
        self.decided = False  # once it is, only the steps that settle are played
        log.append(("new-deal", self.dealer, "", self.number))
        self.stock: Stock = shuffler.shuffle(pack)

    def announce(self, what: str, seat: int | None = None, amount: int = 0) -> None:
        self.log.append(("announce", seat, what, amount))

    # Decisions

    @coroutine
    def ask(self, seat: int, legal: LegalActions) -> Generator[Request, Action, Action]:
        return (yield seat, legal)

    @coroutine
    def ask_together(self, owed: Owed) -> Generator[Request, Any, dict[int, Action]]:
        """A sealed choice. It is recorded in turn, so the order of answering leaves no trace."""
        answers = yield None, owed
        self.log += [(seat, answers[seat], legal) for seat, legal in owed.items()]
        return {seat: answers[seat] for seat in owed}

    # Cards

    def deal(self, count: int, face: Face, seats: Sequence[int]) -> None:
        """Deals one card at a time, in turn."""
        step, hands = len(seats), self.hands
        cards = self.stock.take(count * step)
        for at, seat in enumerate(seats):
            hands[seat] += cards[at::step]
        if face is FACE_UP:
            self.turned += cards
            self.upturned += cards
        self.log.append(("deal", seats, cards, face))

    def draw(self, seat: int, count: int, seen_by: int = NOBODY) -> None:
        cards = self.stock.take(count)
        self.hands[seat] += cards
        self.log.append(("draw", seat, "", 0, (cards,), seen_by))

    def lay(
        self, pile: str, count: int, seen_by: int = NOBODY, seats: tuple[int, ...] = ()
    ) -> Cards:
        """Deals from the stock to a pile, which may be for some seats alone to play on."""
        cards = self.stock.take(count)
        self.piles[pile] = self.piles.get(pile, ()) + cards
        if pile == SHARED:
            self.turned += cards
        self.log.append(("lay", None, pile, 0, (cards,), seen_by, seats))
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
        if seen_by & ~(1 << seat):  # where they lay in the hand is the player's own business
            cards = high_first(cards)
        self.log.append(("put", seat, pile, 0, (cards,), seen_by))

    def take(self, seat: int, pile: str, cards: Cards, seen_by: int = NOBODY) -> None:
        """Moves cards from a pile to a hand. Unless all see them, they must be its oldest."""
        self.piles[pile] = tuple([card for card in self.piles[pile] if card not in cards])
        self.hands[seat] += cards
        self.log.append(("take", seat, pile, 0, (cards,), seen_by))

    def clear(self, pile: str) -> None:
        """Turns a pile face down, on to the spent cards."""
        self.piles[SPENT] = self.piles.get(SPENT, ()) + self.piles[pile]
        self.piles[pile] = ()
        self.log.append(("clear", None, pile))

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

    def roll(self, seat: int, cards: Cards) -> None:
        self.upturned += cards
        self.show(seat, EVERYONE, cards, ROLLED)

    def look(self, seat: int) -> None:
        self.play_seen(seat)
        self.show(seat, 1 << seat, self.hands[seat])

    def show_all(self, seats: Iterable[int], seen_by: int = EVERYONE) -> None:
        for seat in seats:
            self.log.append(("show-hand", seat, "", 0, (self.hands[seat],), seen_by))

    def show_pile(self, pile: str) -> None:
        self.log.append(("show", None, pile, 0, (self.piles[pile],), EVERYONE))

    def face_down(self, seat: int) -> Cards:
        return tuple([card for card in self.hands[seat] if card not in self.upturned])

    @property
    def board(self) -> Board:
        shared, cut = self.piles.get(SHARED, ()), self.piles.get(CUT, ())
        return Board(shared, cut, self.turned, frozenset(self.upturned))

    def held(self, seats: Iterable[int]) -> dict[int, Cards]:
        """The cards from which each makes a hand: their own, and any that are shared."""
        hands, shared, held = self.hands, self.piles.get(SHARED, ()), {}
        for seat in seats:
            held[seat] = hands[seat] + shared
        return held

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
        if ranking.reads_board:
            ranking = ranking.given(self.board)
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

    # What this deal has seen

    def compared(self) -> list[Cards]:
        """Every hand that has met another."""
        contests = (entry for entry in self.log if entry[0] == "compare" and entry[2] == "hand")
        return [hand for entry in contests for hand in entry[4]]

    def discarded(self, seat: int) -> Cards:
        """What the seat has put from its hand, the earliest first."""
        return tuple([card for it in self.log if it[:2] == ("put", seat) for card in it[4][0]])

    def winners(self, *pots: str) -> list[int]:
        return [entry[1] for entry in self.log if entry[0] == "win" and entry[2] in pots]
