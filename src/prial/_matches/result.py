"""How a match came out, or why it stopped."""

from copy import deepcopy
from dataclasses import dataclass, field
from typing import Any

from prial._errors import PrialError


class MatchError(PrialError):
    """A bot raised or played illegally, or a game would not end."""

    __module__ = "prial"

    history: str
    """The game up to that moment, as `dumps` writes it."""


@dataclass(frozen=True)
class MatchResult:
    """Chips won a game, by the name of each bot. Copies of a bot are pooled."""

    __module__ = "prial"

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
