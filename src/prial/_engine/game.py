"""A game in progress. It checks each action, then lets the rules run on to the next decision."""

from collections.abc import Coroutine, Iterable, Sequence
from functools import lru_cache
from itertools import starmap
from math import floor
from random import Random
from typing import Any

from prial._cards import Cards
from prial._engine.actions import Action
from prial._engine.events import OMNISCIENT, SPECTATOR, Event, witnessed
from prial._engine.legal import NOTHING, LegalActions
from prial._engine.memory import Memory
from prial._engine.setup import Setup, check_stacks, first_standing
from prial._engine.shuffling import Shuffler, in_order
from prial._engine.table import Entry, Move, Owed, Request, Standing, Table
from prial._engine.view import Player, Pot, View
from prial._errors import IllegalAction, PrialError, whole_number
from prial._words import all_of

_ALONE = [(seat,) for seat in range(32)]
# Most of these are the same from one view to the next.
_player, _pot = lru_cache(maxsize=4096)(Player), lru_cache(maxsize=1024)(Pot)


class Game:
    """One game, from the first ante until the pot is empty. `prial.new_game` makes one."""

    __slots__ = (
        *("__weakref__", "_legal", "_memory", "_moves", "_owed", "_play", "_sealed"),
        *("_setup", "_start", "_table", "_turn", "is_over", "to_act"),
    )
    __module__ = "prial"

    # These two are read at every decision, so they are attributes and not properties.
    to_act: tuple[int, ...]
    """The seats that owe an action, in turn: several in a sealed choice, none when over."""
    is_over: bool

    # Either one seat has the turn, or it is None and `_owed` holds a sealed choice, if any.
    _turn: int | None
    _legal: LegalActions
    _owed: Owed
    _sealed: dict[int, Action]
    _play: Coroutine[Request, Any, None]

    def __init__(self, setup: Setup, shuffler: Shuffler) -> None:
        self._setup = setup
        self._moves: list[Move] = []
        self._memory: Memory | None = None  # a game that nobody views needs none
        self._deal(setup.start, shuffler, [])

    def _deal(self, standing: Standing, shuffler: Shuffler, log: list[Entry]) -> None:
        # A copy starts from here, so it replays one deal and not the whole game.
        start, rules = (standing, len(shuffler.made), len(log), len(self._moves)), self._setup.rules
        self._table = table = Table(standing, rules.pack, shuffler, log)
        self._start, self._play, self.is_over = start, rules.play(table), False
        try:
            seat, legal = self._play.send(None)
        except StopIteration:
            self._end_deal()
        else:
            self._await(seat, legal)

    def _await(self, seat: int | None, legal: Any) -> None:
        self._turn = seat
        if seat is None:
            self._owed, self._sealed, self.to_act = {**legal}, {}, (*legal,)
        else:
            self._legal, self.to_act = legal, _ALONE[seat]

    def _end_deal(self) -> None:
        table = self._table
        if table.pot and table.number < self._setup.rules.deal_limit:
            table.announce("pot-stays", amount=table.pot)
            self._deal(table.next_standing(), table.shuffler, table.log)
            return
        if table.pot:
            table.announce("last-deal", amount=table.number)
            table.award(table.survivors(), table.pot)
        self._turn, self._owed, self._sealed, self.to_act, self.is_over = None, {}, {}, (), True

    @property
    def stacks(self) -> tuple[int, ...]:
        return tuple(self._table.stacks)

    @property
    def pot(self) -> int:
        """All the chips in the middle."""
        return self._table.pot

    def _seat(self, seat: object) -> int:
        return whole_number("A seat", seat, 0, len(self._table.stacks) - 1)

    def legal_actions(self, seat: int) -> LegalActions:
        """What the seat may do now, which is nothing unless it is in `to_act`."""
        seat = self._seat(seat)
        if self._turn is None:
            return self._owed.get(seat, NOTHING)
        return self._legal if seat == self._turn else NOTHING

    def _chosen(self, seat: int | None) -> Action | None:
        """What the seat has said in a sealed choice that is still open."""
        return self._sealed.get(seat) if self._turn is None and seat is not None else None

    def _owing(self, seat: int) -> tuple[int, LegalActions]:
        try:
            seat = self._seat(seat)
        except PrialError as error:
            raise IllegalAction(str(error)) from None
        if legal := self.legal_actions(seat):
            return seat, legal
        if self.is_over:
            raise IllegalAction("The game is over, so no action is allowed.")
        name, waiting = self._setup.name(seat), all_of(map(self._setup.name, self.to_act))
        why = "has already chosen" if self._chosen(seat) else "is out of turn"
        raise IllegalAction(f"{name} {why}. Only {waiting} may act now.")

    def random_action(self, seat: int, rng: Random) -> Action:
        """A legal action: a verb at random, and then its details."""
        legal = self._legal if seat is self._turn is not None else self._owing(seat)[1]
        try:
            if tickets := legal._tickets:
                return legal._lottery[floor(rng.random() * tickets)]
            return legal._choices[floor(rng.random() * len(legal._choices))].random(rng)
        except AttributeError:
            raise PrialError(f"rng must be a random.Random, not {type(rng).__name__}.") from None

    def apply(self, seat: int, action: Action | str) -> None:
        """Takes an action, or raises IllegalAction and changes nothing."""
        # Small integers are shared, so `is` admits the right seat, but not True or 1.0.
        if seat is self._turn is not None:
            legal = self._legal
        else:
            seat, legal = self._owing(seat)
        answer: Any = action if id(action) in legal._own else legal._checked(action)
        move = seat, answer, legal
        self._moves.append(move)
        if self._turn is not None:
            self._table.log.append(move)
        else:
            self._sealed[seat] = answer
            del self._owed[seat]
            if self._owed:
                self.to_act = (*self._owed,)
                return
            answer = self._sealed
        try:
            try:
                turn, asked = self._play.send(answer)
            except StopIteration:
                self._end_deal()
                return
        except PrialError:
            self._take_back()
            raise
        if turn is None:
            self._await(turn, asked)
        else:  # the usual case of _await, without the call
            self._turn, self._legal, self.to_act = turn, asked, _ALONE[turn]

    def _take_back(self) -> None:
        """Undoes the last action, which ran into a supplied pack that does not fit."""
        self._moves.pop()
        self._replay(self)

    def _replay(self, original: "Game", shuffler: Shuffler | None = None) -> None:
        (standing, shuffles, entries, moves), table = original._start, original._table
        to_replay = original._moves[moves:]
        self._moves, self._memory = original._moves[:moves], None
        self._deal(standing, (shuffler or table.shuffler).rewound(shuffles), table.log[:entries])
        for seat, action, _ in to_replay:
            self.apply(seat, action)

    def copy(self) -> "Game":
        """An independent game. A seeded one keeps its future shuffles."""
        copy = Game.__new__(Game)
        copy._setup = self._setup
        copy._replay(self)
        return copy

    def __copy__(self) -> "Game":
        return self.copy()

    def __deepcopy__(self, memo: object) -> "Game":
        return self.copy()

    def __reduce__(self) -> tuple[object, ...]:
        return _unpickled, (
            self._setup,
            self._packs(),
            self._table.shuffler.seed,
            [move[:2] for move in self._moves],
        )

    def _packs(self) -> tuple[Cards, ...]:
        """Every pack used, whole, and then those supplied and not yet used."""
        shuffler = self._table.shuffler
        return (*map(in_order, shuffler.made), *shuffler.unused())

    def view(self, seat: int | None) -> View:
        """All that the seat knows. None is a spectator."""
        if seat is None:
            return self._view(None, SPECTATOR)
        seat = self._seat(seat)
        return self._view(seat, 1 << seat)

    def _open_view(self) -> View:
        """Every card, for whoever holds the history anyway."""
        return self._view(None, OMNISCIENT)

    def _remembered(self) -> Memory:
        self._memory = self._memory or Memory()
        return self._memory

    def _events(self, viewer: int | None) -> tuple[Event, ...]:
        return self._remembered().events(self._table.log, viewer)

    def _news(self, read: int, seats: Iterable[int]) -> tuple[int, dict[int, list[Event]]]:
        """How far the log now goes, and what each seat has seen since it went that far."""
        news = self._remembered().news(log := self._table.log, read)
        return len(log), {seat: witnessed(1 << seat, news) for seat in seats}

    def _view(self, seat: int | None, viewer: int | None) -> View:
        setup, table, memory = self._setup, self._table, self._remembered()
        events = memory.events(table.log, viewer)
        layout = memory.layout(len(table.stacks), viewer, events)
        is_face_up, hands = layout.face_up.__contains__, layout.hands
        players = map(
            _player,
            setup.names or map(setup.name, range(len(hands))),
            *(table.stacks, table.status, table.blind, table.paid, table.bets, table.scores),
            map(tuple, hands),
            [tuple(filter(is_face_up, hand)) for hand in hands],
        )
        pots = starmap(_pot, [(setup.rules.pot_name, table.open_pot()), *table.set_aside])
        return View(
            game=setup.rules.id,
            options=dict(setup.rules.values),
            revision=setup.revision,
            seat=seat,
            dealer=table.dealer,
            deal=table.number,
            players=tuple(players),
            pots=tuple(pots),
            stake=table.stake,
            piles={name: tuple(cards) for name, cards in layout.piles.items()},
            stock=len(table.stock.left),
            contest=table.contest,
            to_act=self.to_act,
            sealed=self._chosen(seat),
            legal_actions=NOTHING if seat is None else self.legal_actions(seat),
            events=events,
        )

    def next_game(self, chips: int | Sequence[int] | None = None) -> "Game":
        """The next game: the same options, these stacks or `chips`, and the deal passed on."""
        if not self.is_over:
            raise PrialError("This game is not over, so the next cannot start.")
        table, (rules, _, names, _) = self._table, self._setup
        seats = len(table.stacks)
        stacks = check_stacks(rules, table.stacks if chips is None else chips, seats, names)
        gathered, shuffler = rules.next_pack(table), table.shuffler
        packs = (gathered, *shuffler.unused()) if gathered else shuffler.unused()
        setup = Setup(
            rules, rules.revision, names, first_standing((table.dealer + 1) % seats, stacks)
        )
        return Game(setup, Shuffler(packs, shuffler.next_seed()))

    def __repr__(self) -> str:
        state = "over" if self.is_over else f"pot {self.pot}, to act {[*self.to_act]}"
        return f"<Game of {self._setup.rules.id}: stacks {[*self.stacks]}, {state}>"


def _unpickled(
    setup: Setup, packs: tuple[Cards, ...], seed: bytes | None, moves: list[tuple[int, Action]]
) -> Game:
    game = Game(setup, Shuffler(packs, seed))
    for seat, action in moves:
        game.apply(seat, action)
    return game
