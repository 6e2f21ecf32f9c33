"""A hosted table's game in play, or the one that has just ended."""

from prial._engine.game import referee_of
from prial._engine.legal import checked
from prial._engine.rules import Rules
from prial._engine.view import View
from prial._engine.viewing import recent_view
from prial._errors import PrialError
from prial._evening.games import Result, Start
from prial._evening.hosted.holders import Holder
from prial._evening.hosted.records import Answer
from prial._evening.hosted.secrets import game_seed


class Latest:
    def __init__(self, start: Start, secret: str, chosen: bool = False) -> None:
        self.start, self.game = start, start.dealt(game_seed(secret, start.number))
        self.chosen = chosen  # by its dealer
        self.called_off = False
        self.players: dict[int | None, int] = {seat: at for at, seat in enumerate(start.seats)}
        self.actions = 0
        self._answered = [0] * len(start.seats)
        self._name_decisions()

    @property
    def rules(self) -> Rules:
        return referee_of(self.game).setup.rules

    @property
    def is_over(self) -> bool:
        return self.called_off or self.game.is_over

    @property
    def actions_in_deal(self) -> int:
        return self.actions - referee_of(self.game).record.moves

    def decisions(self) -> dict[int, str]:
        """The seats that owe a decision, and a name for each that no other will ever have."""
        return {} if self.called_off else self._owed

    def _name_decisions(self) -> None:
        number, seats = self.start.number, self.start.seats
        self._owed = {
            seats[player]: f"{number}-{seats[player]}-{self._answered[player]}"
            for player in self.game.to_act
        }

    def apply(self, seat: int, text: str) -> Answer:
        decision, player = self.decisions()[seat], self.players[seat]
        action = checked(self.game.legal_actions(player), text)
        self.game.apply(player, action)
        self._answered[player] += 1
        self.actions += 1
        self._name_decisions()
        return Answer(self.start.number, decision, player, str(action))

    def replay(self, answer: Answer) -> None:
        if answer.player is not None:  # or else it is the dealer's choice, which `start` holds
            again = self.apply(self.start.seats[answer.player], answer.action)
            if again.decision != answer.decision:
                raise PrialError("an answer is missing")

    def end_as(self, result: Result | None) -> None:
        """Completes a replay. With no result, the game is still in play."""
        self.called_off = bool(result and result.called_off)
        if result != (self.start.result(self.game) if self.is_over else None):
            raise PrialError("a game does not end as recorded")

    def player(self, holder: Holder) -> int | None:
        """Whoever was not dealt in sees what a spectator does."""
        return self.players.get(holder.seat_in(self.start.number))

    def recent_view(self, player: int | None) -> View:
        return recent_view(referee_of(self.game), player)
