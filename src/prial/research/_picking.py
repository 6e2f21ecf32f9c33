"""Naming an action's cards one at a time.

Each group is named from its highest card down, so an action has just one spelling. A card is
offered only if the action can still be finished. How many steps an action takes depends on
nothing but its size, which everyone sees.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations

from prial._cards import Card, Cards
from prial._engine.choices import Choice, Pick, Setting, Swap
from prial._rankings.base import Ranking, Score


class Picker(ABC):
    @abstractmethod
    def following(self, chosen: Cards) -> Sequence[Card]:
        """The cards that may come next."""

    @abstractmethod
    def is_full(self, chosen: Cards) -> bool:
        """Whether the action is finished without the player's saying so."""

    def may_stop(self, chosen: Cards) -> bool:
        return False

    @abstractmethod
    def groups(self, chosen: Cards) -> Sequence[Cards]: ...


def picker(choice: Choice) -> Picker:
    if isinstance(choice, Pick):
        return _Some(choice)
    if isinstance(choice, Swap):
        return _Swapped(choice)
    assert isinstance(choice, Setting)
    return _hands(choice.cards, choice.ranking, choice.ordered)


def _towards(sizes: Sequence[int], cards: Cards, chosen: Cards) -> Cards:
    """The cards below those chosen that leave enough below them to reach one of the sizes."""
    short = min([size - len(chosen) for size in sizes if size > len(chosen)], default=0)
    lower = cards[cards.index(chosen[-1]) + 1 :] if chosen else cards
    return lower[: len(lower) - short + 1] if 0 < short <= len(lower) else ()


class _Some(Picker):
    def __init__(self, choice: Pick) -> None:
        self.cards, self.sizes = choice.cards, choice.sizes

    def following(self, chosen: Cards) -> Sequence[Card]:
        return _towards(self.sizes, self.cards, chosen)

    def is_full(self, chosen: Cards) -> bool:
        return len(chosen) == max(self.sizes)

    def may_stop(self, chosen: Cards) -> bool:
        return len(chosen) in self.sizes

    def groups(self, chosen: Cards) -> Sequence[Cards]:
        return [chosen]


class _Swapped(Picker):
    """The cards given, and then as many from the table."""

    def __init__(self, choice: Swap) -> None:
        self.cards, self.table = choice.cards, choice.table
        self.sizes = [size for size in choice.sizes if size <= len(choice.table)]

    def following(self, chosen: Cards) -> Sequence[Card]:
        given, taken = self.groups(chosen)
        to_give = () if taken else _towards(self.sizes, self.cards, given)
        to_take = _towards([len(given)], self.table, taken) if len(given) in self.sizes else ()
        return to_give + to_take

    def is_full(self, chosen: Cards) -> bool:
        given, taken = self.groups(chosen)
        return len(given) == len(taken) > 0

    def groups(self, chosen: Cards) -> Sequence[Cards]:
        given = sum([card in self.cards for card in chosen])
        return chosen[:given], chosen[given:]


class _Hands(Picker):
    """Three-card hands in playing order. If `ordered`, none may beat the one before it."""

    def __init__(self, cards: Cards, ranking: Ranking, ordered: bool) -> None:
        self.cards, self.size, self.ordered = cards, len(cards) // 3 * 3, ordered
        self.score = lru_cache(maxsize=None)(ranking.score)

    def following(self, chosen: Cards) -> Sequence[Card]:
        made = len(chosen) // 3 * 3
        begun, left = chosen[made:], _without(self.cards, chosen[:made])
        cards = _towards([3], left, begun)
        if not self.ordered:
            return cards
        ceiling = self.score(chosen[made - 3 : made]) if made else None
        return [card for card in cards if any(self._sound((*begun, card), left, ceiling))]

    def _sound(self, begun: Cards, left: Cards, ceiling: Score | None) -> Iterator[bool]:
        """For each way to finish the hand, whether it and the rest can then come in order."""
        for rest in combinations(left[left.index(begun[-1]) + 1 :], 3 - len(begun)):
            score = self.score(hand := begun + rest)
            yield (ceiling is None or score <= ceiling) and self._fit(_without(left, hand), score)

    def _fit(self, cards: Cards, ceiling: Score) -> bool:
        """Whether the cards make hands of which none beats the ceiling."""
        if len(cards) < 3:
            return True
        first, others = cards[0], cards[1:]
        for two in combinations(others, 2):
            if self.score((first, *two)) <= ceiling and self._fit(_without(others, two), ceiling):
                return True
        return len(cards) % 3 > 0 and self._fit(others, ceiling)

    def is_full(self, chosen: Cards) -> bool:
        return len(chosen) == self.size

    def groups(self, chosen: Cards) -> Sequence[Cards]:
        return [chosen[at : at + 3] for at in range(0, len(chosen), 3)]


_hands = lru_cache(maxsize=64)(_Hands)  # so that all the steps of one setting share its scores


def _without(cards: Cards, gone: Cards) -> Cards:
    return tuple([card for card in cards if card not in gone])
