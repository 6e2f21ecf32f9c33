"""A hosted table's run of games. Every method checks first, so a refusal changes nothing."""

from collections import Counter, deque
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from prial._catalogue import house_rules
from prial._engine.actions import Action
from prial._engine.events import SPECTATOR, Event
from prial._engine.game import Game
from prial._engine.rules import Rules, rules_for
from prial._engine.setup import MOST_CHIPS
from prial._engine.view import View
from prial._errors import IllegalAction, PrialError
from prial._evening.hosted import dealing
from prial._evening.hosted.records import Answer, Changes, Remark, Result, Start, State
from prial._evening.hosted.refusals import Conflict
from prial._words import all_of, chips

MOST_GAMES = 5000
MOST_ANSWERS = 10_000  # in one game, each of whose views holds them all
REMARKS_KEPT = 100

Phase = Literal["lobby", "choosing", "playing", "between", "closed"]


@dataclass
class Latest:
    """The game in play, or the one that has just ended."""

    start: Start
    game: Game
    called_off: bool = False

    def __post_init__(self) -> None:
        self._owed: dict[int, str] = {}  # made once for each position
        self.players: dict[int | None, int] = {it: at for at, it in enumerate(self.start.seats)}
        self._answered = Counter(player for player, _, _ in self.game._moves)

    @property
    def rules(self) -> Rules:
        return self.game._setup.rules

    @property
    def is_over(self) -> bool:
        return self.called_off or self.game.is_over

    def decisions(self) -> dict[int, str]:
        if not self._owed:
            number, seats = self.start.number, self.start.seats
            for player in self.game.to_act:
                self._owed[seats[player]] = f"{number}-{seats[player]}-{self._answered[player]}"
        return self._owed

    def apply(self, player: int, action: Action) -> None:
        self.game.apply(player, action)
        self._answered[player] += 1
        self._owed = {}

    def events(self) -> tuple[Event, ...]:
        """A spectator's, without the cost of the rest of a view."""
        return self.game._events(SPECTATOR)

    def view(self, seat: int | None) -> View:
        """Whoever was not dealt in sees what a spectator does."""
        return self.game.view(self.players.get(seat))


class HostedTable:
    def __init__(
        self, state: State, latest: Latest | None = None, remarks: Iterable[Remark] = ()
    ) -> None:
        self.state, self.latest = state, latest
        self.remarks = deque(remarks, REMARKS_KEPT)
        self.changes = Changes()

    @property
    def phase(self) -> Phase:
        if self.state.closed:
            return "closed"
        if self.latest and not self.latest.is_over:
            return "playing"
        if self.state.chooser is not None:
            return "choosing"
        return "between" if self.state.started else "lobby"

    def stacks(self) -> list[int]:
        stacks = [seat.stack for seat in self.state.seats]
        if (latest := self.latest) and not latest.is_over:
            for seat, won in zip(latest.start.seats, _won(latest), strict=True):
                stacks[seat] += won
        return stacks

    def decisions(self) -> dict[int, str]:
        """The seats that owe a decision, and a name for each that no other will ever have."""
        latest, chooser = self.latest, self.state.chooser
        if chooser is not None:
            return {chooser: f"{self.state.games + 1}-{chooser}-choose"}
        return latest.decisions() if latest and not latest.is_over else {}

    def notice(self, text: str, seat: int | None = None) -> None:
        remark = Remark(self.remarks[-1].number + 1 if self.remarks else 1, seat, text)
        self.remarks.append(remark)
        self.changes.remarks.append(remark)
        self.changes.state |= seat is None

    def plain_answer(self, decision: str, text: str) -> str:
        """An answer as it is stored, however it was typed."""
        if not decision.endswith("choose"):
            return str(Action.parse(text))
        return _choice(dealing.read_choice(text, self.state.chips))

    def answer(self, seat: int, text: str) -> None:
        """Takes the answer to the decision that this seat owes."""
        decision, latest = self.decisions()[seat], self.latest
        if self.state.paused:
            raise Conflict("The host has paused the table.")
        if self.state.chooser is not None:
            rules = dealing.read_choice(text, self.state.chips)
            among = dealing.able(self.state, rules.least_stack)
            if seat not in among or len(among) < 2:
                needed = chips(rules.least_stack)
                raise IllegalAction(f"To start that game, you and one other need {needed} each.")
            self._deal(rules, among, seat)
            self.changes.answers.append(Answer(self.state.games, decision, None, _choice(rules)))
            return
        assert latest
        player, game = latest.players[seat], latest.game
        action = game.legal_actions(player)._checked(text)
        latest.apply(player, action)
        self.changes.answers.append(Answer(latest.start.number, decision, player, str(action)))
        if game.is_over:
            self._settle()
        elif len(game._moves) >= MOST_ANSWERS:
            self.call_off(f"After {MOST_ANSWERS:,} actions the game")

    def call_off(self, subject: str = "The game") -> None:
        """The way out of a game whose house rules make it endless."""
        if self.phase != "playing":
            raise Conflict("No game is being played.")
        assert self.latest
        self.latest.called_off = True
        self._settle()
        self.notice(f"{subject} is called off, and everyone has their chips back.")

    def fixed_rules(self) -> Rules | None:
        return None if self.state.game is None else rules_for(self.state.game, self.state.options)

    def least_stack(self) -> int:
        """What it takes to be dealt in: to the game in play, or else to the next."""
        rules = self.fixed_rules()
        if not rules and self.latest and not self.latest.is_over:
            rules = self.latest.rules
        return rules.least_stack if rules else 1

    def ready_to_play(self) -> list[int]:
        """Who would be dealt in, if that makes a game. Bots play alone only to be watched."""
        seats, among = self.state.seats, dealing.able(self.state, self.least_stack())
        watched = seats[self.state.host].sitting_out or any(seats[at].is_person for at in among)
        return among if len(among) > 1 and watched else []

    def games_left(self) -> int | None:
        """How many are still to be dealt, once the end has been called."""
        state = self.state
        if state.closing or state.games >= MOST_GAMES:
            return 0
        if state.last_round is None:
            return None
        # If play waits for someone to top up, so does the end.
        willing = [at for at, seat in enumerate(state.seats) if seat.is_willing]
        among = self.ready_to_play() or (willing if len(willing) > 1 else [])
        return sum(dealing.round_of(state, seat) <= state.last_round for seat in among)

    def can_move_on(self) -> bool:
        if self.phase != "between" or self.state.paused:
            return False
        return self.games_left() == 0 or bool(self.ready_to_play())

    def move_on(self) -> None:
        """Deals the next game, asks the dealer to choose it, or ends the evening."""
        if not self.can_move_on():
            return
        if self.games_left() == 0:
            self.close()
            return
        among, rules = self.ready_to_play(), self.fixed_rules()
        dealer = dealing.next_dealer(self.state, among)
        if rules:
            self._deal(rules, among, dealer)
        else:
            self.state.chooser, self.changes.state = dealer, True

    def reconsider(self) -> None:
        """Withdraws the dealer's choice, if a change at the table has made it wrong."""
        state = self.state
        if state.chooser is not None and (state.game or state.chooser not in self.ready_to_play()):
            state.chooser = None
            self.move_on()

    def close(self) -> None:
        self.state.closed, self.state.chooser, self.state.paused = True, None, False
        self.notice("The table is closed.")

    def top_up(self, number: int, least: int = 1) -> None:
        seat = self.state.seats[number]
        bought = max(seat.top_up_due(self.state.chips, least), self.state.chips)
        seat.top_up(bought)
        self.notice(f"{seat.name} tops up with {chips(bought)}.")

    def _deal(self, rules: Rules, among: list[int], dealer: int) -> None:
        state = self.state
        playing = dealing.dealt_in(state, rules, among, dealer)
        state.games += 1
        if resting := [state.seats[seat] for seat in among if seat not in playing]:
            for guest in resting:
                guest.rested = state.games
            names = all_of(guest.name for guest in resting)
            self.notice(f"{rules.name} seats {len(playing)}, so this game is without {names}.")
        for seat in playing:
            if state.seats[seat].stack < rules.least_stack:
                self.top_up(seat, rules.least_stack)
        start = Start(
            number=state.games,
            game=rules.id,
            revision=rules.revision,
            options=dict(rules.values),
            seats=playing,
            names=[state.seats[seat].name for seat in playing],
            stacks=[min(state.seats[seat].stack, MOST_CHIPS) for seat in playing],
            dealer=playing.index(dealer),
            pack=dealing.unshuffled_pack(self.latest.game if self.latest else None, rules),
        )
        if state.dealer is None:
            state.first_dealer = dealer
        state.round, state.dealer, state.chooser = dealing.round_of(state, dealer), dealer, None
        self.latest, self.changes.state = Latest(start, start.dealt(state.secret)), True
        self.changes.starts.append(start)
        if self.latest.is_over:
            self._settle()

    def _settle(self) -> None:
        latest = self.latest
        assert latest
        start = latest.start
        won = [0] * len(start.seats) if latest.called_off else _won(latest)
        for seat, gain in zip(start.seats, won, strict=True):
            self.state.seats[seat].stack += gain
        result = Result(start.number, start.game, start.seats, won, latest.called_off)
        self.changes.results.append(result)
        self.changes.state = True

    def check_whole(self) -> None:
        """Refuses stored records that do not fit together."""
        state, latest = self.state, self.latest
        if sum(seat.net for seat in state.seats):
            raise PrialError("its chips do not add up")
        if state.games != (latest.start.number if latest else 0):
            raise PrialError("its latest game is missing")
        seats = [state.host, state.chooser or 0, *(latest.start.seats if latest else ())]
        if not all(0 <= seat < len(state.seats) for seat in seats):
            raise PrialError("a seat is missing")
        bytes.fromhex(state.secret)
        self.fixed_rules()


def _won(latest: Latest) -> list[int]:
    return [now - then for now, then in zip(latest.game.stacks, latest.start.stacks, strict=True)]


def _choice(rules: Rules) -> str:
    return f"choose {rules.id} {house_rules(rules)}".strip()
