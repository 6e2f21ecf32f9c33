"""Cards chosen one at a time from outside, as OpenSpiel's chance nodes choose them.

Rules cannot wait for a card. So when they want more than have been chosen, the deal is abandoned
where it stands, and is replayed once those cards are known.
"""

from collections.abc import Callable, Iterable
from itertools import pairwise
from random import SystemRandom

from prial._cards import WITH_JOKER, Card, Cards
from prial._engine.actions import Action
from prial._engine.events import as_seen
from prial._engine.game import Game
from prial._engine.shuffling import Shuffler, Stock
from prial._errors import IllegalAction, PrialError, whole_number
from prial.research._actions import Ids
from prial.research._frame import Frame
from prial.research._position import Position
from prial.research._sight import Sight
from prial.research._text import event_line


class _Short(Exception):
    def __init__(self, wanted: int, stock: list[Card]) -> None:
        self.wanted, self.stock = wanted, stock


class _Chosen(Shuffler):
    """Deals `cards` in order, running on from one shuffle to the next."""

    __slots__ = ("cards", "starts", "used")

    def __init__(self, cards: Cards, starts: list[int], used: int) -> None:
        super().__init__((), None)
        self.cards, self.starts, self.used = cards, starts, used
        self.made = [((), b"")] * len(starts)  # a game only counts these

    def shuffle(self, cards: Cards) -> Stock:
        self.made.append(((), b""))
        self.starts.append(self.used)
        return _ChosenStock(self, cards)

    def rewound(self, made: int) -> "_Chosen":
        return _Chosen(self.cards, self.starts[:made], self.starts[made])


class _ChosenStock(Stock):
    __slots__ = ("_source",)

    def __init__(self, source: _Chosen, cards: Cards) -> None:
        self._source, self.left = source, [*cards]

    def take(self, count: int) -> Cards:
        source = self._source
        cards = source.cards[source.used : source.used + count]
        left = self.left[:]
        for card in cards:
            left.remove(card)
        if len(cards) < count:
            raise _Short(count - len(cards), left)
        self.left, source.used = left, source.used + count
        return cards


class ChancePosition(Position):
    """While `wanted` is above zero, the next step is a card from `stock`."""

    def __init__(
        self,
        frame: Frame,
        cards: Cards = (),
        moves: Iterable[tuple[int, Action]] = (),
        begun: Ids = (),
    ) -> None:
        super().__init__(frame, Game.__new__(Game))
        self.cards, self.begun, self.wanted = cards, begun, 0
        self.stock: list[Card] = []
        self._shared = False  # whether another position has the same game
        self._recalled: dict[int, tuple[int, str]] = {}

        def start() -> None:
            Game.__init__(self.game, frame.setup, _Chosen(cards, [], 0))
            for seat, action in moves:
                self.game.apply(seat, action)

        self._run(start)

    def _run(self, play: Callable[[], None]) -> None:
        try:
            play()
        except _Short as short:
            self.wanted, self.stock = short.wanted, short.stock
            self.game._await(None, {})

    @property
    def _source(self) -> _Chosen:
        shuffler = self.game._table.shuffler
        assert isinstance(shuffler, _Chosen)
        return shuffler

    @property
    def starts(self) -> list[int]:
        """Where in `cards` each shuffle's cards start."""
        return self._source.starts

    @property
    def on_their_way(self) -> Cards:
        """The cards that are chosen, and wait for the rest of their round."""
        return self.cards[self._source.used :]

    def _replay(self) -> None:
        original, source = self.game, _Chosen(self.cards, self.starts, 0)
        self.game, self._shared = Game.__new__(Game), False
        self.game._setup, self._sight = original._setup, Sight()
        self._run(lambda: self.game._replay(original, source))

    def take(self, step: object) -> None:
        if not self.wanted:
            super().take(step)
            return
        card = WITH_JOKER[whole_number("A card", step, 0, 52)]
        if card not in self.stock:
            raise IllegalAction(f"Chance cannot deal {card}, which is not in the stock.")
        at = self.stock.index(card)
        self.cards, self.stock = (*self.cards, card), self.stock[:at] + self.stock[at + 1 :]
        self.wanted -= 1
        if not self.wanted:
            self._replay()

    def _apply(self, action: Action) -> None:
        if self._shared:
            self._replay()
        self._run(lambda: Position._apply(self, action))

    def recall(self, viewer: int) -> str:
        """Every event so far as the viewer saw it, a line each."""
        log = self.game._table.log
        read, text = self._recalled.get(viewer, (0, ""))
        if read < len(log):
            text += "".join([f"{event_line(it)}\n" for it in as_seen(log[read:], viewer)])
            self._recalled = self._recalled | {viewer: (len(log), text)}
        return text

    def check_dealt(self, doing: str) -> None:
        if self.wanted:
            raise PrialError(f"Cannot {doing} at a chance node. Deal the cards first.")

    def ordinary_game(self) -> Game:
        """The same game, with the undealt cards shuffled."""
        left = self.game._table.stock.left
        cards = (*self.cards, *SystemRandom().sample(left, len(left)))
        packs = tuple([cards[start:end] for start, end in pairwise([*self.starts, len(cards)])])
        game = Game(self.frame.setup, Shuffler(packs, None))
        for seat, action, _ in self.game._moves:
            game.apply(seat, action)
        return game

    def __deepcopy__(self, memo: object) -> "ChancePosition":
        """Only the game and its sight change in place, and both are made anew before they do."""
        self._shared = True
        copy = ChancePosition.__new__(ChancePosition)
        vars(copy).update(vars(self))
        return copy

    def __reduce__(self) -> tuple[object, ...]:
        moves = [move[:2] for move in self.game._moves]
        return ChancePosition, (self.frame, self.cards, moves, self.begun)
