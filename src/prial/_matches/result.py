"""How a match came out, or why it stopped."""

from copy import deepcopy
from dataclasses import dataclass, field
from typing import Any

from prial._engine.rules import find_game
from prial._errors import PrialError
from prial._html import drawing, table
from prial._words import count


class MatchError(PrialError):
    """A bot raised or played illegally, or a game would not end."""

    history: str
    """The game up to that moment, as `dumps` writes it."""


@dataclass(frozen=True)
class MatchResult:
    """Chips won a game, by the name of each bot. Copies of a bot are pooled.

    `means` has that figure, `margins` half the width of its 95% interval, and `by_deal` the figure
    for each duplicate deal. `bots` has the name in each seat.
    """

    game: str
    options: dict[str, Any]
    bots: tuple[str, ...]
    chips: int | tuple[int, ...]
    """Each seat's, if they differ."""
    seed: int
    deals: int
    games: int
    means: dict[str, float]
    margins: dict[str, float]
    by_deal: dict[str, tuple[float, ...]] = field(repr=False)
    recipe: dict[str, Any] | None = None
    """That of a game that Prial does not ship."""

    def _title(self) -> str:
        return (
            f"{find_game(self.recipe or self.game).name}, {len(self.bots)} players:"
            f" {count(self.deals, 'duplicate deal')}, {count(self.games, 'game')}, seed {self.seed}"
        )

    def _rows(self) -> list[tuple[str, ...]]:
        rows: list[tuple[str, ...]] = [("Bot", "Seats", "Chips a game", "95% interval")]
        for name, mean in self.means.items():
            low, high = mean - self.margins[name], mean + self.margins[name]
            seats = str(self.bots.count(name))
            rows.append((name, seats, f"{mean:+,.3f}", f"{low:+,.3f} to {high:+,.3f}"))
        return rows

    def _repr_html_(self) -> str:
        head, *rows = self._rows()
        return drawing(self._title(), table(head, rows, "<>><"))

    def to_dict(self) -> dict[str, Any]:
        """All but `by_deal`, ready for JSON."""
        return {
            "format": 1,
            "game": self.game,
            **({"recipe": deepcopy(self.recipe)} if self.recipe else {}),
            "options": dict(self.options),
            "bots": list(self.bots),
            "chips": self.chips if isinstance(self.chips, int) else list(self.chips),
            "seed": self.seed,
            "deals": self.deals,
            "games": self.games,
            "means": dict(self.means),
            "margins": dict(self.margins),
        }
