"""A game in progress. It checks each action, then lets the rules run on to the next decision."""

from collections.abc import Coroutine, Sequence
from random import Random
from typing import Any

from prial._cards import Cards
from prial._engine.actions import Action
from prial._engine.events import OMNISCIENT, SPECTATOR, Event, as_seen
from prial._engine.layout import Layout
from prial._engine.legal import NOTHING, LegalActions
from prial._engine.setup import Setup, check_stacks
from prial._engine.shuffling import Shuffler, in_order
from prial._engine.table import Entry, Owed, Standing, Table
from prial._engine.view import Player, Pot, View
from prial._errors import IllegalAction, PrialError, whole_number
from prial._words import all_of

Move = tuple[int, Action]


class Game:
    """One game, from the first ante until the pot is empty. `prial.new_game` makes one."""

    __slots__ = (
        *("__weakref__", "_moves", "_owed", "_play", "_sealed", "_seen", "_setup", "_start"),
        "_table",
    )
    __module__ = "prial"

    def __init__(self, setup: Setup, shuffler: Shuffler) -> None:
        self._setup = setup
        self._begin(Standing(1, setup.dealer, setup.stacks), shuffler, [], [])

    def _begin(
        self, standing: Standing, shuffler: Shuffler, log: list[Entry], moves: list[Move]
    ) -> None:
        self._moves = moves
        self._sealed: dict[int, Action] = {}
        self._seen: dict[int | None, list[Event]] = {}
        self._owed: Owed = {}
        self._deal(standing, shuffler, log)

    def _deal(self, standing: Standing | None, shuffler: Shuffler, log: list[Entry]) -> None:
        """Starts a deal, and another if that one needs no decision."""
        rules = self._setup.rules
        while standing:
            # A copy starts from here, so it replays one deal and not the whole game.
            self._start = standing, len(shuffler.made), len(log), len(self._moves)
            self._table = Table(standing, rules.pack, shuffler, log)
            self._play: Coroutine[Owed, Any, None] = rules.play(self._table)
            try:
                self._owed = self._play.send(None)
            except StopIteration:
                standing = self._end_deal()
            else:
                return

    def _end_deal(self) -> Standing | None:
        table, self._owed = self._table, {}
        if not table.pot:
            return None
        if table.number >= self._setup.rules.deal_limit:
            table.announce("last-deal", amount=table.number)
            table.award([seat for seat in table.order if seat not in table.eliminated], table.pot)
            return None
        table.announce("pot-stays", amount=table.pot)
        return table.next_standing()

    @property
    def to_act(self) -> tuple[int, ...]:
        """The seats that owe an action, in turn: several in a sealed choice, none when over."""
        return tuple(self._owed)

    @property
    def is_over(self) -> bool:
        return not self._owed

    @property
    def stacks(self) -> tuple[int, ...]:
        return tuple(self._table.stacks)

    @property
    def pot(self) -> int:
        """All the chips in the middle."""
        return self._table.pot

    def _seat(self, seat: object) -> int:
        return whole_number("A seat", seat, 0, len(self._setup.stacks) - 1)

    def legal_actions(self, seat: int) -> LegalActions:
        """What the seat may do now, which is nothing unless it is in `to_act`."""
        return self._owed.get(self._seat(seat), NOTHING)

    def _owing(self, seat: object) -> int:
        try:
            seat = self._seat(seat)
        except PrialError as error:
            raise IllegalAction(str(error)) from None
        if seat in self._owed:
            return seat
        if self.is_over:
            raise IllegalAction("The game is over, so no action is allowed.")
        name, waiting = self._setup.name(seat), all_of(map(self._setup.name, self._owed))
        why = "has already chosen" if seat in self._sealed else "is out of turn"
        raise IllegalAction(f"{name} {why}. Only {waiting} may act now.")

    def random_action(self, seat: int, rng: Random) -> Action:
        """A legal action: a verb at random, and then its details."""
        if type(seat) is not int or seat not in self._owed:
            seat = self._owing(seat)
        choices = self._owed[seat]._choices
        try:
            return choices[int(rng.random() * len(choices))].random(rng)
        except AttributeError:
            raise PrialError(f"rng must be a random.Random, not {type(rng).__name__}.") from None

    def apply(self, seat: int, action: Action | str) -> None:
        """Takes an action, or raises IllegalAction and changes nothing."""
        owed = self._owed
        if type(seat) is not int or seat not in owed:
            seat = self._owing(seat)
        action = owed[seat]._checked(action)
        self._moves.append((seat, action))
        answer: object = action
        if len(owed) > 1:
            self._sealed[seat] = action
            self._owed = {other: legal for other, legal in owed.items() if other != seat}
            return
        if self._sealed:
            answer, self._sealed = {**self._sealed, seat: action}, {}
        try:
            self._owed = self._play.send(answer)
        except StopIteration:
            if standing := self._end_deal():
                self._next_deal(standing)
        except PrialError:
            self._take_back(self._start)
            raise

    def _next_deal(self, standing: Standing) -> None:
        start = self._start
        try:
            self._deal(standing, self._table.shuffler, self._table.log)
        except PrialError:
            self._take_back(start)
            raise

    def _take_back(self, start: tuple[Standing, int, int, int]) -> None:
        """Undoes the last action, which ran into a supplied pack that does not fit."""
        self._moves.pop()
        self._start = start
        self._replay(self)

    def _replay(self, original: "Game") -> None:
        (standing, shuffles, entries, moves), table = original._start, original._table
        past, to_replay = original._moves[:moves], original._moves[moves:]
        self._begin(standing, table.shuffler.rewound(shuffles), table.log[:entries], past)
        for seat, action in to_replay:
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
        return _unpickled, (self._setup, self._packs(), self._table.shuffler.seed, self._moves)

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

    def _view(self, seat: int | None, viewer: int | None) -> View:
        setup, table = self._setup, self._table
        events = self._seen.setdefault(viewer, [])
        events += [as_seen(entry, viewer) for entry in table.log[len(events) :]]
        layout = Layout(len(table.stacks), events[self._start[2] :])
        players = [
            Player(
                setup.name(at),
                table.stacks[at],
                table.status[at],
                table.blind[at],
                table.paid[at],
                table.bets[at],
                table.scores[at],
                tuple(hand),
                tuple([card for card in hand if card is not None and card in layout.face_up]),
            )
            for at, hand in enumerate(layout.hands)
        ]
        pots = [Pot(*part) for part in table.set_aside]
        return View(
            game=setup.rules.id,
            options=dict(setup.rules.values),
            revision=setup.revision,
            seat=seat,
            dealer=table.dealer,
            deal=table.number,
            players=tuple(players),
            pots=(Pot(setup.rules.pot_name, table.open_pot()), *pots),
            stake=table.stake,
            piles={name: tuple(cards) for name, cards in layout.piles.items()},
            stock=len(table.stock),
            contest=table.contest,
            to_act=self.to_act,
            sealed=None if seat is None else self._sealed.get(seat),
            legal_actions=NOTHING if seat is None else self._owed.get(seat, NOTHING),
            events=tuple(events),
        )

    def next_game(self, chips: int | Sequence[int] | None = None) -> "Game":
        """The next game: the same options, these stacks or `chips`, and the deal passed on."""
        if not self.is_over:
            raise PrialError("This game is not over, so the next cannot start.")
        table, (rules, _, names, _, _) = self._table, self._setup
        seats = len(table.stacks)
        stacks = check_stacks(rules, table.stacks if chips is None else chips, seats, names)
        gathered, shuffler = rules.next_pack(table), table.shuffler
        packs = (gathered, *shuffler.unused()) if gathered else shuffler.unused()
        setup = Setup(rules, rules.revision, names, (table.dealer + 1) % seats, stacks)
        return Game(setup, Shuffler(packs, shuffler.next_seed()))

    def __repr__(self) -> str:
        state = "over" if self.is_over else f"pot {self.pot}, to act {[*self.to_act]}"
        return f"<Game of {self._setup.rules.id}: stacks {[*self.stacks]}, {state}>"


def _unpickled(
    setup: Setup, packs: tuple[Cards, ...], seed: bytes | None, moves: list[Move]
) -> Game:
    game = Game(setup, Shuffler(packs, seed))
    for seat, action in moves:
        game.apply(seat, action)
    return game
