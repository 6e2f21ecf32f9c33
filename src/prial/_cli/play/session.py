"""Play in the terminal: game after game, until somebody leaves."""

from contextlib import suppress
from pathlib import Path

from prial._bots import bot
from prial._cards import plain
from prial._cli.commands.advise import print_advice
from prial._cli.commands.reference import print_rules
from prial._cli.commands.replay import print_house_rules, print_stacks, signed
from prial._cli.files import exists, last_evening, quoted
from prial._cli.play.entry import read_entry
from prial._cli.play.keyboard import Keyboard
from prial._cli.play.menu import choose_game
from prial._cli.play.table import print_choices, print_table
from prial._cli.screen import Screen, short
from prial._coach.advice import advise
from prial._engine.game import Game, referee_of
from prial._engine.rules import Rules
from prial._errors import PrialError
from prial._evening.ledger import standings
from prial._evening.local import LocalEvening
from prial._evening.saving import write_evening
from prial._files import shown, write_file
from prial._matches.entrants import Entrant
from prial._matches.guests import Guest
from prial._narration.phrases import says
from prial._strategy import Strategy, loaded
from prial._words import chips, count

COMMANDS = (
    ("?", "the rules of this game"),
    ("hint", "the coach's advice on this decision"),
    ("table", "the table and your choices again"),
    ("log", "everything that has happened in this game"),
    ("scores", "the standings"),
    ("save FILE", "save the evening, for 'prial resume FILE'"),
    ("q", "leave; 'prial resume' carries on from here"),
)
SHORT_FORMS = (
    "The first letter of a choice will do. A number alone is a bet or raise, and 'b' alone is the"
    " least bet. A rank will do for a card when you hold only one, as in 'd 7 q'."
)


class Leaving(Exception):
    """Somebody has asked to stop."""


class Session:
    def __init__(
        self,
        screen: Screen,
        evening: LocalEvening,
        pace: float,
        file: Path | None,
        rules: Rules | None,
        own: Entrant | None = None,
    ) -> None:
        self.own = own  # which plays for every bot
        self.screen, self.evening, self.pace, self.file = screen, evening, pace, file
        self.keyboard: Keyboard | None = None
        self._kept: tuple[Path, str] | None = None  # what was last saved
        self._noted: set[str] = set()  # what is said only once
        self.rules = referee_of(evening.game).setup.rules if evening.game else rules

    def run(self, games: int | None) -> None:
        try:
            with suppress(Leaving, EOFError, KeyboardInterrupt, OSError):
                self._play_on(None if games is None else self.evening.finished + games)
            self._leave()
        except KeyboardInterrupt:  # a closed terminal's signal may come after its end of input
            with suppress(PrialError):
                self._keep()
            raise

    def _play_on(self, last: int | None) -> None:
        game = self.evening.game
        if game is None or game.is_over:
            game = self._deal()
        while True:
            self._play(game)
            if last is not None and self.evening.finished >= last:
                return
            self._interval()
            game = self._deal()

    # Between games

    def _menu(self, or_dealers_choice: bool) -> Rules | None:
        def check(rules: Rules) -> None:
            rules.check_players(len(self.evening.seats))

        games = self.evening.suitable_games()
        return choose_game(self.screen, self._ask_at_menu, games, check, or_dealers_choice)

    def _pick_game(self) -> None:
        self.screen.heading(f"What shall we play? These games suit {len(self.evening.seats)}.")
        picked = self._menu(or_dealers_choice=True)
        self.rules, self.evening.dealers_choice = picked or self.rules, picked is None

    def _dealers_game(self) -> Rules:
        evening = self.evening
        dealer = evening.seats[evening.next_dealer(range(len(evening.seats)))]
        if dealer.bot:
            rules = evening.any_game()
            self.screen.heading(
                says(dealer.name, f"have the deal, and the choice is {rules.name}.")
            )
            return rules
        self.screen.heading(says(dealer.name, "have the deal. Choose the game."))
        chosen = self._menu(or_dealers_choice=False)
        assert chosen is not None
        return chosen

    def _deal(self) -> Game:
        evening = self.evening
        if self.rules is None and not evening.dealers_choice:
            self._pick_game()
        if evening.dealers_choice or self.rules is None:
            self.rules = self._dealers_game()
        for number in range(len(evening.seats)):
            self._offer_top_up(number, self.rules)
        able = evening.able(self.rules.least_stack)
        if len(able) < 2 or all(evening.seats[number].bot for number in able):
            raise Leaving
        return evening.deal(self.rules)

    def _offer_top_up(self, number: int, rules: Rules) -> None:
        seat, due = self.evening.seats[number], self.evening.top_up_due(number, rules.least_stack)
        if not due:
            return
        if not seat.bot:
            self.screen.say(
                says(seat.name, f"have {chips(seat.stack)}, too few to start this game.")
            )
            company = any(not it.bot and it is not seat for it in self.evening.seats)
            question = (
                f"Top up by {due:,}, rather than {'sit out' if company else 'leave'}? [Y/n]> "
            )
            if not self._agrees(question, default=True):
                return
        self._top_up(number, due)

    def _top_up(self, number: int, wanted: int | None = None) -> None:
        try:
            bought, seat = self.evening.top_up(number, wanted), self.evening.seats[number]
        except PrialError as error:
            self.screen.complain(error)
        else:
            self.screen.say(says(seat.name, f"top up by {bought:,}, to {seat.stack:,}."))

    def _interval(self) -> None:
        self.screen.say()
        self.screen.say("Enter deals again. g changes the game, t tops up, q leaves.", style="dim")
        while entry := self._ask("Next> "):
            word, _, name = plain(entry).partition(" ")
            if word in ("g", "game"):
                self._pick_game()
                return
            if word in ("y", "yes", "deal"):
                return
            if word in ("t", "top", "top-up", "topup"):
                self._choose_top_up(
                    name.removeprefix("up").strip() if word == "top" else name.strip()
                )
            elif word == "review":
                self.screen.complain("Leave with q, and then run: prial review")
            else:
                self.screen.complain("Press Enter to deal again, or type g, t, q or help.")

    def _choose_top_up(self, name: str) -> None:
        people = [seat for seat in self.evening.seats if not seat.bot]
        named = [
            seat for seat in people if plain(seat.name) == name or (not name and len(people) == 1)
        ]
        if named:
            self._top_up(self.evening.seats.index(named[0]))
        else:
            self.screen.complain(f"Say who is topping up, as in 't {people[0].name}'.")

    # A game

    def _play(self, game: Game) -> None:
        screen, seats, rules = self.screen, self.evening.playing, referee_of(game).setup.rules
        screen.banner(f"Game {self.evening.finished + (not game.is_over)}: {rules.name}")
        screen.say(f"{rules.summary} Type ? for the rules, hint, or help.", style="dim")
        print_house_rules(screen, rules)
        people = [at for at, seat in enumerate(seats) if not seat.bot]
        keyboard = self.keyboard = Keyboard(screen, self._ask, game, people, self.pace)
        solved, guests = self._strategies(game), self._guests()
        keyboard.tell(paced=not referee_of(game).moves)
        while not game.is_over:
            at = game.to_act[0]
            if level := seats[at].bot:
                seed = self.evening.rng.getrandbits(64)
                player = solved[at].bot(seed) if at in solved else bot(level, seed)
                self.evening.apply(at, guests.get(at, player).act(game.view(at)))
                keyboard.tell()
            else:
                keyboard.pass_to(at)
                self._turn(game, at)
                self._keep_up()
                keyboard.acted()
        keyboard.finish()
        print_stacks(screen, game.view(None), referee_of(game).setup.stacks)

    def _guests(self) -> dict[int, Guest]:
        own, rng = self.own, self.evening.rng
        seats = [at for at, seat in enumerate(self.evening.playing) if seat.bot]
        return {at: Guest(own, rng.getrandbits(64), self._note) for at in seats} if own else {}

    def _strategies(self, game: Game) -> dict[int, Strategy]:
        """Those of the bots' strategy files that are for this game. Other bots play their level."""
        solved, notes, setup = {}, [], referee_of(game).setup
        for at, seat in enumerate(self.evening.playing):
            if seat.bot and seat.strategy:
                try:
                    strategy = loaded(seat.strategy)
                    strategy._check_game(setup.rules, len(setup.stacks))
                except PrialError as error:
                    notes.append(f"{error} The bots play as {seat.bot}.")
                else:
                    solved[at] = strategy
                    notes.append(strategy._off_tree([setup.stacks[it] for it in setup.start.order]))
        for note in notes:
            self._note(note)
        return solved

    def _turn(self, game: Game, at: int) -> None:
        self._show_table()
        view = game.view(at)
        while True:
            entry = self._ask(f"{short(view.players[at].name)}> ")
            try:
                if not entry:
                    raise PrialError(f"Choose {view.legal_actions}. ? gives the rules.")
                self.evening.apply(at, read_entry(entry, view))
            except PrialError as error:
                self.screen.complain(error)
            else:
                return

    def _show_table(self) -> None:
        if self.keyboard:
            view = self.keyboard.game.view(self.keyboard.holder)
            print_table(self.screen, view)
            if view.legal_actions:
                print_choices(self.screen, view)

    # Commands that work at every prompt

    def _prompt(self, prompt: str) -> str:
        self._keep_up()
        return self.screen.ask(prompt)

    def _ask(self, prompt: str) -> str:
        while self._command(entry := self._prompt(prompt)):
            pass
        return entry

    def _ask_at_menu(self, prompt: str) -> str:
        while (entry := self._prompt(prompt)) not in ("?", "h", "help") and self._command(entry):
            pass
        return entry

    def _agrees(self, prompt: str, default: bool) -> bool:
        while (answer := plain(self._ask(prompt))) not in ("", "y", "yes", "n", "no"):
            self.screen.complain("Type y or n.")
        return answer.startswith("y") if answer else default

    def _command(self, entry: str) -> bool:
        word = plain(entry)
        if word in ("q", "quit", "exit", "leave"):
            raise Leaving
        if word in ("?", "rules") and self.rules:
            print_rules(self.screen, self.rules, with_options=False)
            if self.keyboard and not self.keyboard.game.is_over:
                self._show_table()
        elif word in ("h", "help"):
            self.screen.table(COMMANDS)
            self.screen.say(SHORT_FORMS, indent=2)
        elif word == "hint":
            self._hint()
        elif word == "table":
            self._show_table()
        elif word == "log" and self.keyboard:
            self.keyboard.retell()
        elif word in ("scores", "standings"):
            self._print_standings()
        elif word.partition(" ")[0] == "save":
            self._save(entry[4:].strip().strip("\"'"))
        else:
            return False
        return True

    def _hint(self) -> None:
        view = self.keyboard.game.view(self.keyboard.holder) if self.keyboard else None
        if view and view.legal_actions:
            print_advice(self.screen, advise(view))
        else:
            self.screen.complain("A hint needs a decision of yours, and there is none now.")

    def _save(self, name: str) -> None:
        path = Path(name) if name else self.file or Path("prial-evening.toml")
        try:
            if self.evening.game is None:
                raise PrialError("There is nothing to save until a game has been dealt.")
            taken = path != self.file and exists(path)
            if taken and not self._agrees(f"Replace {shown(path)[-50:]}? [y/N]> ", default=False):
                return
            write_file(path, write_evening(self.evening))
        except PrialError as error:
            self.screen.complain(error)
        else:
            self.file = path
            self.screen.say(f"Saved. To carry on from here: prial resume {quoted(path)}")

    # Saving and leaving

    def _keep(self) -> None:
        if self.evening.game is None:
            return
        path, text = self.file or last_evening(), write_evening(self.evening)
        if (path, text) != self._kept:
            if self.file is None:
                with suppress(OSError):  # writing will say what is wrong
                    path.parent.mkdir(parents=True, exist_ok=True)
            write_file(path, text)
            self._kept = path, text

    def _keep_up(self) -> None:
        """Saves as the evening goes, since a window may be closed with no warning."""
        try:
            self._keep()
        except PrialError as error:
            self._note(f"The evening is not being saved. {error}")

    def _note(self, note: str) -> None:
        if note and note not in self._noted:
            self._noted.add(note)
            self.screen.say(note, style="dim")

    def _leave(self) -> None:
        game = self.evening.game
        if game is None:
            return
        try:
            self._keep()
            farewell = f"To carry on: prial resume {quoted(self.file) if self.file else ''}"
            if self.own:
                farewell = f"{farewell.rstrip()} --bots {quoted(Path(self.own.name))}"
        except PrialError as error:
            farewell = f"The evening was not saved. {error}"
        if self.keyboard:
            self.keyboard.put_away()
        self._print_standings()
        if not game.is_over:
            self.screen.say("The unfinished game is not counted.")
        self.screen.say(farewell)

    def _print_standings(self) -> None:
        self.screen.heading(f"Standings after {count(self.evening.finished, 'game')}")
        rows = [
            (short(seat.name), f"{seat.stack:,}", f"{seat.bought:,}", signed(seat.net), "")
            for seat in standings(self.evening)
        ]
        self.screen.table([("", "chips", "bought", "net", ""), *rows], "<>>>")
