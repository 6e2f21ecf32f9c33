"""One player's place in an evening."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, count
from unicodedata import category

from prial._cards import plain

BOT_NAMES = (
    *("Alf", "Bess", "Cyril", "Dot", "Ernie", "Flo", "Gus", "Hilda", "Ivor", "Joan", "Ken", "Lil"),
    *("Mo", "Nell", "Ossie", "Peg", "Reg"),
)


@dataclass
class Seat:
    """A hosted table stores these as JSON, so the fields are a file format."""

    name: str
    bot: str | None  # its level, or None for a person
    stack: int  # as it stood after the last finished game, with any top-up since
    bought: int  # nothing, for a member who has not come to this evening
    strategy: str | None = None  # the file that its bot plays from, in the game that it solves
    token_hash: str = ""
    sitting_out: bool = False  # by choice, from the next game
    away: bool = False  # the table plays safe for them, and deals them out
    left: bool = False
    missed: int = 0  # turns in a row lost to the clock
    rested: int = 0  # the last game that had no room for them
    since: tuple[int, int] = (0, 0)  # the first evening and game whose cards its token may see
    carried: int = 0  # its net over a group's earlier evenings
    evenings: int = 0  # how many of those it played

    @property
    def net(self) -> int:
        return self.stack - self.bought

    @property
    def is_person(self) -> bool:
        return not (self.bot or self.left)

    @property
    def is_willing(self) -> bool:
        return not (self.sitting_out or self.away or self.left)


def likeness(name: str) -> str:
    """Names that look alike are one name."""
    return "".join(letter for letter in plain(name) if category(letter) != "Cf").strip()


def free_bot_names(taken: Iterable[str]) -> Iterator[str]:
    used = {likeness(name) for name in taken}
    names = chain(BOT_NAMES, (f"{name} {number}" for number in count(2) for name in BOT_NAMES))
    return (name for name in names if likeness(name) not in used)
