"""Cards chosen one at a time from outside, as OpenSpiel's chance nodes choose them.

Rules cannot wait for a card. So when they want more than have been chosen, the deal is abandoned
where it stands, and is replayed once those cards are known.
"""

from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import pairwise
from random import SystemRandom
from typing import Any

from prial._cards import WITH_JOKER, Cards
from prial._engine.actions import Action
from prial._engine.events import Event, told, witnessed
from prial._engine.game import Game, start_game
from prial._engine.referee import Place, Referee
from prial._engine.shuffling import Shuffler, Stock
from prial._errors import IllegalAction, PrialError, whole_number
from prial.research._actions import Ids
from prial.research._episode import Episode
from prial.research._frame import Frame
from prial.research._text import event_line

CHANCE, TERMINAL = -1, -4  # OpenSpiel's ids, in place of a player's
# Cards are kept here as bytes, which are quick to search, shorten and copy.
_BYTES = {int(card): bytes([card]) for card in WITH_JOKER}
_CARD = WITH_JOKER.__getitem__
_as_bytes = lru_cache(maxsize=16)(bytes)


class _Short(Exception):
    def __init__(self, wanted: int, stock: bytes) -> None:
        self.wanted, self.stock = wanted, stock


class _Chosen(Shuffler):
    """Deals `cards` in order, running on from one shuffle to the next."""

    __slots__ = ("cards", "starts", "used")

    def __init__(self, cards: bytes, starts: list[int], used: int) -> None:
        super().__init__((), None)
        self.cards, self.starts, self.used = cards, starts, used
        self.made = [((), b"")] * len(starts)  # a game only counts these

    def shuffle(self, cards: Cards) -> Stock:
        self.made.append(((), b""))
        self.starts.append(self.used)
        return _ChosenStock(self, _as_bytes(cards))

    def rewound(self, made: int) -> "_Chosen":
        return _Chosen(self.cards, self.starts[:made], self.starts[made])


class _ChosenStock(Stock):
    __slots__ = ("_source",)
    left: Any  # bytes, of which the rules ask only how many

    def __init__(self, source: _Chosen, cards: bytes) -> None:
        self._source, self.left = source, cards

    def take(self, count: int) -> Cards:
        source = self._source
        cards = source.cards[source.used : source.used + count]
        left = self.left.translate(None, cards)
        if len(cards) < count:
            raise _Short(count - len(cards), left)
        self.left, source.used = left, source.used + count
        return (*map(_CARD, cards),)


class ChanceEpisode(Episode):
    """While `wanted` is above zero, the next step is a card from `stock`."""

    player: int

    def __init__(
        self,
        frame: Frame,
        cards: bytes = b"",
        moves: Iterable[tuple[int, Action]] = (),
        begun: Ids = (),
    ) -> None:
        super().__init__(frame, Referee(frame.setup))
        self.cards, self.begun, self.wanted, self.stock = cards, begun, 0, b""
        self._shared = False  # whether another episode has the same game
        self._recalled: dict[int, tuple[Place, str]] = {}
        self._run(self.referee.start, _Chosen(cards, [], 0))
        for seat, action in moves:
            self._run(self.referee.apply, seat, action)

    def _run(self, play: Callable[..., object], *arguments: object) -> None:
        try:
            play(*arguments)
        except _Short as short:
            self.player, self.wanted, self.stock = CHANCE, short.wanted, short.stock
            self.referee.wait_for(None, {})
        else:
            self.player = TERMINAL if self.referee.is_over else self.referee.to_act[0]

    @property
    def _source(self) -> _Chosen:
        shuffler = self.referee.table.shuffler
        assert isinstance(shuffler, _Chosen)
        return shuffler

    @property
    def starts(self) -> list[int]:
        """Where in `cards` each shuffle's cards start."""
        return self._source.starts

    @property
    def on_their_way(self) -> Cards:
        """The cards that are chosen, and wait for the rest of their round."""
        return (*map(_CARD, self.cards[self._source.used :]),)

    def _replay(self) -> None:
        original, referee = self.referee, Referee(self.frame.setup)
        source = _Chosen(self.cards, self.starts if original.moves else [], 0)
        self.referee, self._shared = referee, False
        if original.moves:
            self._run(referee.replay, original, source)
        else:
            self._run(referee.start, source)

    def deal(self, card: int) -> None:
        stock = self.stock.replace(chosen := _BYTES.get(card, b"?"), b"")
        if len(stock) == len(self.stock):
            name = WITH_JOKER[whole_number("A card", card, 0, 52)]
            raise IllegalAction(f"Chance cannot deal {name}, which is not in the stock.")
        self.cards += chosen
        self.stock = stock
        self.wanted -= 1
        if not self.wanted:
            self.dealt()

    def dealt(self) -> None:
        self._replay()

    def ids(self) -> list[int]:
        """Those that the player may take. They are shared, so nobody may change them."""
        return [] if self.player == TERMINAL else self.menu().ids

    def play(self, action: Action) -> None:
        if self._shared:
            self._replay()
        self._run(self.referee.apply, self.player, action)
        self.begun, self._menu = (), None

    def events(self, viewer: int, since: Place = (0, 0)) -> tuple[Event, ...]:
        """Those that make up an information state, as the viewer saw them."""
        return told(witnessed(viewer, self.referee.news(since)[1]))

    def recall(self, viewer: int) -> str:
        """Every such event so far, a line each."""
        read, text = self._recalled.get(viewer, ((0, 0), ""))
        now, news = self.referee.news(read)
        if news:
            text += "".join([f"{event_line(it)}\n" for it in told(witnessed(viewer, news))])
            self._recalled = self._recalled | {viewer: (now, text)}
        return text

    def check_dealt(self, doing: str) -> None:
        if self.wanted:
            raise PrialError(f"Cannot {doing} at a chance node. Deal the cards first.")

    def ordinary_game(self) -> Game:
        """The same game, with the undealt cards shuffled."""
        left = self.referee.table.stock.left
        cards = (*map(_CARD, [*self.cards, *SystemRandom().sample(left, len(left))]),)
        packs = tuple([cards[start:end] for start, end in pairwise([*self.starts, len(cards)])])
        game = start_game(self.frame.setup, Shuffler(packs, None))
        for seat, action, _ in self.referee.moves:
            game.apply(seat, action)
        return game

    def __deepcopy__(self, memo: object) -> "ChanceEpisode":
        """Only the referee changes in place, and it is made anew before it does."""
        self._shared = True
        copy = object.__new__(type(self))
        copy.__dict__ = self.__dict__.copy()
        return copy

    def __reduce__(self) -> tuple[object, ...]:
        moves = [move[:2] for move in self.referee.moves]
        return ChanceEpisode, (self.frame, self.cards, moves, self.begun)
