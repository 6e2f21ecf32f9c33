"""An evening at one keyboard."""

from dataclasses import dataclass, field
from random import Random, SystemRandom

from prial._engine.actions import Action
from prial._engine.game import Game, referee_of
from prial._engine.rules import Rules, all_games, rules_for
from prial._evening.evening import Evening
from prial._evening.games import Start, goes_on
from prial._evening.seats import Seat
from prial._history.records import dumps

MOST_KEPT = 200_000  # characters of earlier games, since the file is written at every turn


@dataclass(kw_only=True)
class LocalEvening(Evening):
    dealers_choice: bool = False
    seed: int | None = None
    start: Start | None = None  # of `game`
    game: Game | None = None  # in play, or just ended
    house_games: list[type[Rules]] = field(default_factory=list)  # those that have been dealt
    earlier: list[str] = field(default_factory=list)  # histories of the games before `game`
    rng: Random = field(init=False)

    def __post_init__(self) -> None:
        self.rng = SystemRandom() if self.seed is None else Random(self.seed)

    @property
    def finished(self) -> int:
        return self.games - bool(self.game and not self.game.is_over)

    @property
    def playing(self) -> list[Seat]:
        """The seats of the latest game, in its order."""
        return [self.seats[seat] for seat in self.start.seats] if self.start else []

    def suitable_games(self) -> list[type[Rules]]:
        games = *all_games().values(), *self.house_games
        return [game for game in games if len(self.seats) in game.players]

    def any_game(self) -> Rules:
        """A bot's choice. A family comes first, so that a large one does not fill the evening."""
        games = self.suitable_games()
        best = [it for it in games if len(self.seats) in (it.best_players or it.players)] or games
        family = self.rng.choice([*dict.fromkeys(game.family for game in best)])
        return rules_for(
            self.rng.choice([it for it in best if it.family == family]).reference(), {}
        )

    def remember(self, rules: Rules) -> None:
        """A game of the house's own goes on the menu, in place of any of the same name."""
        if rules.house_recipe:
            self.house_games = [*(it for it in self.house_games if it.id != rules.id), type(rules)]

    def deal(self, rules: Rules) -> Game:
        last, among = self.game, self.able(rules.least_stack)
        # A history may have come with more packs than its own game used.
        spare = referee_of(last).table.shuffler.unused() if last and goes_on(last, rules) else ()
        self.start = self.begin(rules, among, self.next_dealer(among), last)
        self.game = self.start.dealt(None if self.seed is None else self.rng.randbytes(32), spare)
        self.remember(rules)
        self.settle_if_over()
        self.earlier += [dumps(last)] if last else []
        while sum(map(len, self.earlier)) > MOST_KEPT:
            del self.earlier[0]
        return self.game

    def apply(self, player: int, action: Action | str) -> None:
        assert self.game
        self.game.apply(player, action)
        self.settle_if_over()

    def settle_if_over(self) -> None:
        if self.start and self.game and self.game.is_over:
            self.settle(self.start.result(self.game))
