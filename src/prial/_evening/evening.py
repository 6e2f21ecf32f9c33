"""The seats, the passing deal and top-ups: the same for the terminal and for a hosted table."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from prial._engine.game import Game
from prial._engine.rules import Rules
from prial._engine.setup import MOST_CHIPS
from prial._errors import PrialError, whole_number
from prial._evening.games import Result, Start, unshuffled_pack
from prial._evening.refusals import Conflict
from prial._evening.seats import Seat


def check_buy_in(chips: object) -> int:
    return whole_number("The buy-in", chips, 1, MOST_CHIPS)


@dataclass(kw_only=True)
class Evening:
    """Seats are known by their place in `seats`, which never changes."""

    chips: int  # the buy-in
    seats: list[Seat] = field(default_factory=list)
    games: int = 0  # dealt so far
    dealer: int | None = None  # of the latest game
    first_dealer: int = 0
    round: int = 0

    def able(self, least: int) -> list[int]:
        """Who could be dealt in to a game that takes so much. A bot tops up by itself."""
        return [
            number
            for number, seat in enumerate(self.seats)
            if seat.is_willing and (seat.bot or seat.stack >= least)
        ]

    def next_dealer(self, among: Sequence[int]) -> int:
        if self.dealer is None:
            return among[-1]
        return next((seat for seat in among if seat > self.dealer), among[0])

    def round_of(self, dealer: int) -> int:
        """A new round begins when the deal reaches or passes whoever dealt first."""
        if self.dealer is None:
            return 1
        last, coming = ((seat < self.first_dealer, seat) for seat in (self.dealer, dealer))
        return self.round + (coming <= last)

    def dealt_in(self, rules: Rules, among: Sequence[int], dealer: int) -> list[int]:
        """If there is not room for all, bots sit out, and then those longest without a rest."""
        seats = self.seats
        others = sorted(
            (seat for seat in among if seat != dealer),
            key=lambda at: (bool(seats[at].bot), -seats[at].rested, at < dealer, at),
        )
        room = next(size for size in range(len(among), 1, -1) if _has_room(rules, size))
        return sorted([dealer, *others[: room - 1]])

    def top_up_due(self, number: int, least: int) -> int:
        """The whole buy-ins that it takes to clear any debt and hold `least` chips."""
        return max(0, -((self.seats[number].stack - least) // self.chips)) * self.chips

    def usual_top_up(self, number: int) -> int:
        """A buy-in, or as many as clear a debt."""
        return max(self.top_up_due(number, 1), self.chips)

    def top_up(self, number: int, chips: int | None = None) -> int:
        """Adds so many, or else the usual. Returns how many."""
        seat = self.seats[number]
        if seat.stack >= MOST_CHIPS:
            raise Conflict(f"No game takes more than {MOST_CHIPS:,} chips, and you have that many.")
        chips = chips or self.usual_top_up(number)
        seat.stack += chips
        seat.bought += chips
        return chips

    def begin(self, rules: Rules, among: Sequence[int], dealer: int, last: Game | None) -> Start:
        """Passes the deal, and says how the next game starts."""
        playing = self.dealt_in(rules, among, dealer)
        self.games += 1
        for seat in {*among} - {*playing}:
            self.seats[seat].rested = self.games
        if self.dealer is None:
            self.first_dealer = dealer
        self.round, self.dealer = self.round_of(dealer), dealer
        return Start(
            number=self.games,
            game=rules.id,
            revision=rules.revision,
            options=dict(rules.values),
            seats=playing,
            names=[self.seats[seat].name for seat in playing],
            stacks=self.stacks_for(playing),
            dealer=playing.index(dealer),
            pack=unshuffled_pack(last, rules),
            recipe=dict(rules.house_recipe) if rules.house_recipe else None,
        )

    def stacks_for(self, playing: Sequence[int]) -> list[int]:
        """Any more than a game can take stays in the pocket."""
        return [min(self.seats[seat].stack, MOST_CHIPS) for seat in playing]

    def settle(self, result: Result) -> None:
        for seat, won in zip(result.seats, result.won, strict=True):
            self.seats[seat].stack += won

    @property
    def adds_up(self) -> bool:
        return not sum(seat.net for seat in self.seats)


def _has_room(rules: Rules, players: int) -> bool:
    try:
        rules.check_players(players)
    except PrialError:
        return False
    return True
