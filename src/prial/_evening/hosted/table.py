"""A hosted table's run of games. Every method checks first, so a refusal changes nothing."""

from collections import deque
from collections.abc import Iterable
from typing import Literal

from prial._engine.actions import Action
from prial._engine.rules import Rules, find_game, rules_for
from prial._engine.view import View
from prial._errors import IllegalAction, PrialError
from prial._evening.hosted.choosing import read_choice, written_choice
from prial._evening.hosted.holders import Holder
from prial._evening.hosted.latest import Latest
from prial._evening.hosted.recipes import reference_at
from prial._evening.hosted.records import Answer, Changes, Remark, State
from prial._evening.hosted.stakes import offered, unusual
from prial._evening.refusals import Conflict
from prial._words import all_of, chips

MOST_GAMES = 5000
MOST_ANSWERS = 10_000  # in one game, each of whose views holds them all
REMARKS_KEPT = 100

Phase = Literal["lobby", "choosing", "playing", "between", "closed"]


class HostedTable:
    def __init__(
        self, state: State, latest: Latest | None = None, remarks: Iterable[Remark] = ()
    ) -> None:
        self.state, self.latest = state, latest
        self.remarks = deque(remarks, REMARKS_KEPT)
        self._changes, self._taken = Changes(), _values(state)

    def take_changes(self) -> Changes:
        """All that is new since the last call. The state is among it exactly if it differs."""
        changes, self._changes = self._changes, Changes()
        if (values := _values(self.state)) != self._taken:
            changes.state, self._taken = self.state, values
        return changes

    @property
    def phase(self) -> Phase:
        if self.state.closed:
            return "closed"
        if self.latest and not self.latest.is_over:
            return "playing"
        if self.state.chooser is not None:
            return "choosing"
        return "between" if self.state.started else "lobby"

    @property
    def finished(self) -> int:
        """How many games have ended."""
        return self.state.games - bool(self.latest and not self.latest.is_over)

    def seconds_allowed(self) -> int:
        """For what is owed now. With only bots to keep waiting, there is no hurry."""
        state, latest = self.state, self.latest
        if sum(seat.is_person for seat in state.seats) < 2:
            return 0
        slow = state.chooser is not None or (latest and latest.rules.sets_hands)
        return state.clock * (2 if slow else 1)

    def stacks(self) -> list[int]:
        stacks = [seat.stack for seat in self.state.seats]
        if (latest := self.latest) and not latest.is_over:
            for seat, won in zip(latest.start.seats, latest.start.won(latest.game), strict=True):
                stacks[seat] += won
        return stacks

    def decisions(self) -> dict[int, str]:
        """The seats that owe a decision, with its name."""
        latest, chooser = self.latest, self.state.chooser
        if chooser is not None:
            return {chooser: f"{self.state.games + 1}-{chooser}-choose"}
        return latest.decisions() if latest else {}

    def decision_of(self, holder: Holder) -> str | None:
        seat = holder.seat_in(self.state.games + (self.state.chooser is not None))
        return None if seat is None else self.decisions().get(seat)

    def recent_view(self, seat: int) -> View:
        assert self.latest
        return self.latest.recent_view(self.latest.players[seat])

    def found_group(self, owner_key: str) -> None:
        self._changes.owner_key = owner_key

    def notice(self, text: str, seat: int | None = None) -> None:
        remark = Remark(self.remarks[-1].number + 1 if self.remarks else 1, seat, text)
        self.remarks.append(remark)
        self._changes.remarks.append(remark)

    def plain_answer(self, decision: str, text: str) -> str:
        """An answer as it is stored, however it was typed."""
        if not decision.endswith("choose"):
            return str(Action.parse(text))
        return written_choice(read_choice(text, self.state))

    def answer(self, seat: int, text: str) -> None:
        """Takes the answer to the decision that this seat owes."""
        if self.state.paused:
            raise Conflict("The host has paused the table.")
        if self.state.chooser is not None:
            self._choose(seat, read_choice(text, self.state))
            return
        assert self.latest
        self._changes.answers.append(self.latest.apply(seat, text))
        if self.latest.is_over:
            self._settle()
        elif self.latest.actions >= MOST_ANSWERS:
            self.call_off(f"After {MOST_ANSWERS:,} actions the game")

    def _choose(self, seat: int, rules: Rules) -> None:
        decision, among = self.decisions()[seat], self.state.able(rules.least_stack)
        if seat not in among or len(among) < 2:
            needed = chips(rules.least_stack)
            raise IllegalAction(f"To start that game, you and one other need {needed} each.")
        self._deal(rules, among, seat, chosen=True)
        self._changes.answers.append(
            Answer(self.state.games, decision, None, written_choice(rules))
        )

    def call_off(self, subject: str = "The game") -> None:
        """The way out of a game whose house rules make it endless."""
        if self.phase != "playing":
            raise Conflict("No game is being played.")
        assert self.latest
        self.latest.called_off = True
        self._settle()
        self.notice(f"{subject} is called off, and everyone has their chips back.")

    def fixed_rules(self) -> Rules | None:
        game, options = self.state.game, self.state.options
        return None if game is None else rules_for(reference_at(self.state, game), options)

    def least_stack(self) -> int:
        """What it takes to be dealt in: to the game in play, or else to the next."""
        rules = self.fixed_rules()
        if not rules and self.latest and not self.latest.is_over:
            rules = self.latest.rules
        return rules.least_stack if rules else self.state.least

    def ready_to_play(self) -> list[int]:
        """Who would be dealt in, if that makes a game. Bots play alone only to be watched."""
        seats, among = self.state.seats, self.state.able(self.least_stack())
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
        return sum(state.round_of(seat) <= state.last_round for seat in among)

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
        dealer = self.state.next_dealer(among)
        if rules:
            self._deal(rules, among, dealer)
        else:
            self.state.chooser = dealer

    def reconsider(self) -> None:
        """Withdraws the dealer's choice, if a change at the table has made it wrong."""
        state = self.state
        if state.chooser is not None and (state.game or state.chooser not in self.ready_to_play()):
            state.chooser = None
            self.move_on()

    def close(self) -> None:
        state = self.state
        state.closed, state.paused, state.chooser, state.takeover_by = True, False, None, None
        state.claims = ()
        self.notice("The table is closed.")

    def top_up(self, number: int, wanted: int | None) -> None:
        bought = self.state.top_up(number, wanted)
        self.notice(f"{self.state.seats[number].name} tops up with {chips(bought)}.")

    def _deal(self, rules: Rules, among: list[int], dealer: int, chosen: bool = False) -> None:
        state = self.state
        playing = state.dealt_in(rules, among, dealer)
        if resting := [state.seats[seat].name for seat in among if seat not in playing]:
            names = all_of(resting)
            self.notice(f"{rules.name} seats {len(playing)}, so this game is without {names}.")
        for seat in playing:
            if due := state.top_up_due(seat, rules.least_stack):  # which only a bot can be
                self.top_up(seat, due)
        start = state.begin(rules, among, dealer, self.latest.game if self.latest else None)
        self.latest, state.chooser = Latest(start, state.secret, chosen), None
        state.shown = ()
        older = {game: options for game, options in state.lately.items() if game != rules.id}
        state.lately = {rules.id: unusual(rules, offered(state, type(rules)))} | older
        self._changes.starts.append(start)
        if self.latest.is_over:
            self._settle()

    def _settle(self) -> None:
        assert self.latest
        result = self.latest.start.result(self.latest.game)
        self.state.settle(result)
        self._changes.results.append(result)

    def check_whole(self) -> None:
        """Refuses stored records that do not fit together."""
        state, latest = self.state, self.latest
        if not state.adds_up:
            raise PrialError("its chips do not add up")
        named = state.host, state.absent_host, state.takeover_by, state.chooser, state.dealer
        seats = [*filter(None, named), 0, *(latest.start.seats if latest else ())]
        seats += [claim.seat for claim in state.claims] + [seat for seat, _ in state.shown]
        seats += [state.group.owner] if state.group else []
        if not all(0 <= seat < len(state.seats) for seat in seats):
            raise PrialError("a seat is missing")
        if any(find_game(recipe).id != game for game, recipe in state.recipes.items()):
            raise PrialError("a recipe has the wrong id")
        bytes.fromhex(state.secret)
        self.fixed_rules()


def _values(state: State) -> dict[str, object]:
    """A copy to compare with, for far less than `copy.deepcopy` takes."""
    return vars(state) | {"seats": [{**vars(seat)} for seat in state.seats]}
