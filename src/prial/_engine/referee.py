"""Runs a game: it checks each action, and then lets the rules play on to the next decision."""

from collections.abc import Coroutine, Sequence
from typing import Any

from prial._cards import Cards
from prial._engine.actions import Action
from prial._engine.events import Move, Sighting, sightings
from prial._engine.legal import NOTHING, LegalActions, checked
from prial._engine.position import Position
from prial._engine.record import Record
from prial._engine.rules import rules_for
from prial._engine.setup import Setup, check_stacks, first_standing
from prial._engine.shuffling import Shuffler, in_order
from prial._engine.table import Owed, Request, Table
from prial._errors import IllegalAction, PrialError, whole_number
from prial._words import all_of

Place = tuple[int, int]  # in a game's events: a deal's number, and how many of its own came before
_ALONE = [(seat,) for seat in range(32)]


class Referee:
    """It knows every card, so screens, bots and analysis never get one."""

    __slots__ = (
        *("_play", "_sealed", "is_over", "legal", "moves", "owed", "record", "setup", "table"),
        *("to_act", "turn"),
    )

    to_act: tuple[int, ...]
    is_over: bool
    # Either one seat has the turn, or it is None and `owed` holds a sealed choice, if any.
    turn: int | None
    legal: LegalActions
    owed: Owed
    _sealed: dict[int, Action]
    _play: Coroutine[Request, Any, None]

    def __init__(self, setup: Setup) -> None:
        """Nothing is dealt until `start` or `replay`."""
        self.setup = setup
        self.moves: list[Move] = []

    def start(self, shuffler: Shuffler, record: Record | None = None) -> "Referee":
        """Deals: the first deal, or that of an empty record."""
        record, rules = record or Record(None, self.setup.start, 0, 0), self.setup.rules
        while True:
            self.record, self.is_over = record, False
            self.table = table = Table(record.standing, rules.pack, shuffler, record.log)
            self._play = rules.play(table)
            try:
                seat, legal = self._play.send(None)
            except StopIteration:
                if not (record := self._end_deal()):
                    return self
            else:
                self.wait_for(seat, legal)
                return self

    def wait_for(self, seat: int | None, legal: Any) -> None:
        self.turn = seat
        if seat is None:
            self.owed, self._sealed, self.to_act = {**legal}, {}, (*legal,)
        else:
            self.legal, self.to_act = legal, _ALONE[seat]

    def _end_deal(self) -> Record | None:
        """Returns the next deal's record, if there is to be one."""
        table = self.table
        if table.pot and table.number < self.setup.rules.deal_limit:
            table.announce("pot-stays", amount=table.pot)
            self.record.close()
            shuffles = len(table.shuffler.made)
            return Record(self.record, table.next_standing(), shuffles, len(self.moves))
        if table.pot:
            table.announce("last-deal", amount=table.number)
            table.award(table.survivors(), table.pot)
        self.turn, self.owed, self._sealed, self.to_act, self.is_over = None, {}, {}, (), True
        return None

    # Decisions

    def check_seat(self, seat: object) -> int:
        return whole_number("A seat", seat, 0, len(self.table.stacks) - 1)

    def legal_actions(self, seat: int | None) -> LegalActions:
        if self.turn is None:
            return NOTHING if seat is None else self.owed.get(seat, NOTHING)
        return self.legal if seat == self.turn else NOTHING

    def chosen(self, seat: int | None) -> Action | None:
        """What the seat has said in a sealed choice that is still open."""
        return self._sealed.get(seat) if self.turn is None and seat is not None else None

    def owing(self, seat: int) -> tuple[int, LegalActions]:
        """The seat and its choices, or else why it may not act."""
        try:
            seat = self.check_seat(seat)
        except PrialError as error:
            raise IllegalAction(str(error)) from None
        if legal := self.legal_actions(seat):
            return seat, legal
        if self.is_over:
            raise IllegalAction("The game is over, so no action is allowed.")
        name, waiting = self.setup.name(seat), all_of(map(self.setup.name, self.to_act))
        why = "has already chosen" if self.chosen(seat) else "is out of turn"
        raise IllegalAction(f"{name} {why}. Only {waiting} may act now.")

    def apply(self, seat: int, action: Action | str) -> None:
        # Small integers are shared, so `is` admits the right seat, but not True or 1.0.
        if seat is self.turn is not None:
            legal = self.legal
        else:
            seat, legal = self.owing(seat)
        answer: Any = action if id(action) in legal._own else checked(legal, action)
        move = seat, answer, legal
        self.moves.append(move)
        if self.turn is not None:
            self.table.log.append(move)
        else:
            self._sealed[seat] = answer
            del self.owed[seat]
            if self.owed:
                self.to_act = (*self.owed,)
                return
            answer = self._sealed
        try:
            try:
                turn, asked = self._play.send(answer)
            except StopIteration:
                if record := self._end_deal():
                    self.start(self.table.shuffler, record)
                return
        except PrialError:  # a supplied pack does not fit, so the action is taken back
            self.moves.pop()
            self.replay(self)
            raise
        if turn is None:
            self.wait_for(turn, asked)
        else:  # the usual case of wait_for, without the call
            self.turn, self.legal, self.to_act = turn, asked, _ALONE[turn]

    # Copies

    def replay(self, original: "Referee", shuffler: Shuffler | None = None) -> "Referee":
        """Takes over another's finished deals, and plays its latest again."""
        record = next(it for it in original.record.backwards() if it.moves <= len(original.moves))
        shuffler = (shuffler or original.table.shuffler).rewound(record.shuffles)
        self.moves, again = original.moves[: record.moves], original.moves[record.moves :]
        self.start(shuffler, record.afresh())
        for seat, action, _ in again:
            self.apply(seat, action)
        return self

    def copy(self) -> "Referee":
        return Referee(self.setup).replay(self)

    def __deepcopy__(self, memo: object) -> "Referee":
        return self.copy()

    def __reduce__(self) -> tuple[object, ...]:
        moves = [move[:2] for move in self.moves]
        return _unpickled, (self.setup, Shuffler(self.packs(), self.table.shuffler.seed), moves)

    def packs(self) -> tuple[Cards, ...]:
        """Every pack used, whole, and then those supplied and not yet used."""
        shuffler = self.table.shuffler
        return (*map(in_order, shuffler.made), *shuffler.unused())

    def next_game(self, chips: int | Sequence[int] | None) -> "Referee":
        if not self.is_over:
            raise PrialError("This game is not over, so the next cannot start.")
        table, (rules, names, _) = self.table, self.setup
        seats, gathered, shuffler = len(table.stacks), rules.next_pack(table), table.shuffler
        if rules.revision != type(rules).revision:  # only what was played keeps its old rules
            rules = rules_for(rules.reference(), rules.values)
        stacks = check_stacks(rules, table.stacks if chips is None else chips, seats, names)
        packs = (gathered, *shuffler.unused()) if gathered else shuffler.unused()
        setup = Setup(rules, names, first_standing(rules, (table.dealer + 1) % seats, stacks))
        return Referee(setup).start(Shuffler(packs, shuffler.next_seed()))

    # The record

    def position(self) -> Position:
        """Where the record has got to. It changes as the game goes on."""
        return self.record.reading().position(self.setup.rules)

    def news(self, since: Place = (0, 0)) -> tuple[Place, list[Sighting]]:
        """How far the record now goes, and what it holds beyond an earlier place."""
        number, read = since
        deals = [latest := self.record.reading().sightings()]
        for record in self.record.backwards():
            if record.standing.number < number:
                break
            if record is not self.record:
                deals.append(sightings(record.log))
        deals[-1] = deals[-1][read:]
        return (self.table.number, len(latest)), [it for deal in reversed(deals) for it in deal]


def _unpickled(setup: Setup, shuffler: Shuffler, moves: list[tuple[int, Action]]) -> Referee:
    referee = Referee(setup).start(shuffler)
    for seat, action in moves:
        referee.apply(seat, action)
    return referee
