"""Who is at the keyboard, and so whose cards may be on the screen."""

from collections.abc import Callable, Sequence

from prial._cli.commands.replay import print_line
from prial._cli.screen import Screen
from prial._engine.game import Game, referee_of
from prial._narration.narrator import Narrator

# The events that are worth a moment's pause, when a bot or the dealer is behind them.
_BEATS = ("act", "pay", "show", "lay", "draw", "take")


class Keyboard:
    """Tells one game to the people who share a terminal, each from their own seat.

    A lone person keeps the screen. With several, it is a spectator's between their turns.
    """

    def __init__(
        self,
        screen: Screen,
        ask: Callable[[str], str],
        game: Game,
        people: Sequence[int],
        pace: float,
    ) -> None:
        self.screen, self.ask, self.game, self.pace = screen, ask, game, pace
        self.shared = len(people) > 1
        self.holder = people[0] if len(people) == 1 else None
        self.people = people
        self.narrators = {seat: Narrator(game.view(seat)) for seat in (None, *people)}

    def tell(self, paced: bool = True) -> None:
        """Prints what is new to whoever has the screen."""
        view = self.game.view(self.holder)
        for event, line in self.narrators[self.holder].news(view, in_full=True):
            if paced and event.kind in _BEATS and event.seat not in self.people:
                self.screen.pause(self.pace)
            print_line(self.screen, event, line)

    def retell(self) -> None:
        view = self.game.view(self.holder)
        for event, line in Narrator(view).news(view, in_full=True):
            print_line(self.screen, event, line)

    def pass_to(self, seat: int) -> None:
        if seat == self.holder:
            return
        name = referee_of(self.game).setup.name(seat)
        self.screen.say()
        self.screen.say(f"Pass the keyboard to {name}.", style="bold")
        self.screen.forget_typing()
        self.ask("Press Enter when nobody else can see the screen> ")
        self.screen.wipe()
        self.screen.banner(f"{referee_of(self.game).setup.rules.name}: {name}'s turn")
        self.holder = seat
        self.tell(paced=False)

    def acted(self) -> None:
        """After the holder's action, keeps the screen for them or clears it for the table."""
        seat = self.holder
        if not self.shared or seat is None or self.game.to_act[:1] == (seat,):
            self.tell()
            return
        if self._has_secrets(seat):
            self.tell(paced=False)
            self.ask("Press Enter to hide your cards> ")
        self.put_away()
        self.tell()

    def put_away(self) -> None:
        if self.shared and self.holder is not None:
            self.holder = None
            self.screen.wipe()

    def _has_secrets(self, seat: int) -> bool:
        """Whether their action has shown them cards that they should see before handing over."""
        for event in self.game.view(seat).events[self.narrators[seat].told :]:
            if event.kind == "new-deal":
                break
            if event.kind in ("draw", "show") and seat in (event.seen_by or ()):
                return True
            if event.kind == "take" and event.seat == seat and event.seen_by:
                return True
        return False

    def finish(self) -> None:
        """Lets everyone see what was shown to them alone since their last turn."""
        for seat in self.people if self.shared else ():
            if self._has_secrets(seat):
                self.pass_to(seat)
                self.ask("Press Enter to hide your cards> ")
                self.put_away()
