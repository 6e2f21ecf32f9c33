"""The shapes that a choice can take. Each stands for all the legal actions of one verb."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import combinations, groupby, permutations, product
from math import floor
from random import Random
from typing import Any

from prial._cards import Card, Cards, high_first, read_cards, write_cards
from prial._engine.actions import Action
from prial._rankings.base import Ranking
from prial._words import either, spelt


class Choice(ABC):
    __slots__ = ("verb",)
    verb: str
    face_up = False  # whether everyone sees the cards that the action names

    @abstractmethod
    def fault(self, action: Action) -> str | None:
        """What is wrong with an action of this verb, if anything."""

    @abstractmethod
    def __iter__(self) -> Iterator[Action]: ...

    @abstractmethod
    def random(self, rng: Random) -> Action: ...

    @abstractmethod
    def to_dict(self) -> dict[str, Any]: ...

    def cost(self, action: Action) -> int:
        return 0


class Plain(Choice):
    """A verb alone. It costs `price` now, and may lose `risk` later."""

    __slots__ = ("action", "price", "risk")

    def __init__(self, verb: str, price: int = 0, risk: int = 0) -> None:
        self.verb, self.price, self.risk, self.action = verb, price, risk, Action(verb)

    def fault(self, action: Action) -> str | None:
        if action._amount is None and not action._groups:
            return None
        return f"nothing follows '{self.verb}'"

    def __iter__(self) -> Iterator[Action]:
        yield self.action

    def random(self, rng: Random) -> Action:
        return self.action

    def cost(self, action: Action) -> int:
        return self.price

    def to_dict(self) -> dict[str, Any]:
        return {"verb": self.verb, "shape": "plain", "cost": self.price, "risk": self.risk}

    def __str__(self) -> str:
        return f"{self.verb} (costs {self.price})" if self.price else self.verb


class Amount(Choice):
    """A bet or raise of any amount in a range, of which `paid` is in the pot already."""

    __slots__ = ("amounts", "paid")

    def __init__(self, verb: str, amounts: range, paid: int = 0) -> None:
        self.verb, self.amounts, self.paid = verb, amounts, paid

    def fault(self, action: Action) -> str | None:
        amount = action._amount
        if type(amount) is not int or action._groups:
            return f"a {self.verb} needs a number of chips"
        if amount in self.amounts:
            return None
        if amount < self.amounts[0]:
            return f"the least is {self.amounts[0]}"
        if amount > self.amounts[-1]:
            return f"the most is {self.amounts[-1]}"
        return f"it must be {either(self.amounts)}"

    def __iter__(self) -> Iterator[Action]:
        return (Action(self.verb, amount) for amount in self.amounts)

    def random(self, rng: Random) -> Action:
        amounts = self.amounts
        return Action(self.verb, amounts[floor(rng.random() * len(amounts))])

    def cost(self, action: Action) -> int:
        return (action._amount or 0) - self.paid

    def to_dict(self) -> dict[str, Any]:
        amounts = {"min": self.amounts[0], "max": self.amounts[-1], "step": self.amounts.step}
        return {"verb": self.verb, "shape": "amount", **amounts, "paid": self.paid}

    def span(self, less: int = 0) -> str:
        low, high = self.amounts[0] - less, self.amounts[-1] - less
        return str(low) if low == high else f"{low}{' or ' if self.amounts.step > 1 else '-'}{high}"

    def __str__(self) -> str:
        return f"{self.verb} {self.span()}"


def _missing(wanted: Sequence[Card], held: Cards, where: str) -> str | None:
    left = [*held]
    for card in wanted:
        try:
            left.remove(card)
        except ValueError:
            return f"{card} is named twice" if card in held else f"{card} is not {where}"
    return None


def _some(cards: Cards, size: int, rng: Random) -> list[Card]:
    left = [*cards]
    some: list[Card] = []
    while len(some) < size:
        some.append(left.pop(floor(rng.random() * len(left))))
    return some


def sizes_text(sizes: Sequence[int]) -> str:
    return f"{either(map(spelt, sizes))} card{'s' * (sizes[-1] > 1)}"


class Pick(Choice):
    """Some cards from the hand. `kept` is one that was just taken, and may not go."""

    __slots__ = ("face_up", "held", "kept", "sizes")
    where = "in your hand"

    def __init__(
        self,
        verb: str,
        cards: Cards,
        sizes: Sequence[int] = (1,),
        face_up: bool = False,
        kept: Card | None = None,
    ) -> None:
        self.verb, self.sizes, self.face_up, self.kept = verb, sizes, face_up, kept
        self.held = cards if kept is None else tuple([card for card in cards if card != kept])

    @property
    def cards(self) -> Cards:
        return high_first(self.held)

    def fault(self, action: Action) -> str | None:
        groups = action._groups
        if len(groups) != 1 or len(groups[0]) not in self.sizes or action._amount is not None:
            return f"name {sizes_text(self.sizes)} from your hand"
        if self.kept is not None and self.kept in groups[0]:
            return "a card just taken cannot be thrown back"
        return _missing(groups[0], self.held, self.where)

    def __iter__(self) -> Iterator[Action]:
        for size in self.sizes:
            for cards in combinations(self.cards, size):
                yield Action(self.verb, None, [cards])

    def random(self, rng: Random) -> Action:
        size = self.sizes[floor(rng.random() * len(self.sizes))]
        return Action(self.verb, None, [_some(self.held, size, rng)])

    def to_dict(self) -> dict[str, Any]:
        cards = {"cards": [*map(str, self.cards)], "sizes": [*self.sizes], "face_up": self.face_up}
        return {"verb": self.verb, "shape": "pick", **cards}

    def __str__(self) -> str:
        return f"{self.verb} ({sizes_text(self.sizes)} of {write_cards(self.cards, ' ')})"


class PickFaceDown(Pick):
    """From a hand that has face-up cards too."""

    __slots__ = ()
    where = "one of your face-down cards"


class Swap(Choice):
    """Some cards from the hand, for as many from the table."""

    __slots__ = ("cards", "sizes", "table")
    face_up = True

    def __init__(self, cards: Iterable[Card], table: Iterable[Card], sizes: Sequence[int]) -> None:
        self.verb, self.sizes = "swap", sizes
        self.cards, self.table = high_first(cards), high_first(table)

    def fault(self, action: Action) -> str | None:
        if len(action._groups) != 2 or action._amount is not None:
            return "name the cards you give, and then the cards you take"
        given, taken = action._groups
        if len(given) != len(taken):
            return "take as many cards as you give"
        if len(given) not in self.sizes:
            return f"a swap is of {sizes_text(self.sizes)}"
        return _missing(given, self.cards, "in your hand") or _missing(
            taken, self.table, "on the table"
        )

    def __iter__(self) -> Iterator[Action]:
        for size in self.sizes:
            for groups in product(combinations(self.cards, size), combinations(self.table, size)):
                yield Action("swap", None, groups)

    def random(self, rng: Random) -> Action:
        size = rng.choice(self.sizes)
        return Action("swap", None, [_some(self.cards, size, rng), _some(self.table, size, rng)])

    def to_dict(self) -> dict[str, Any]:
        cards = {"cards": [*map(str, self.cards)], "table": [*map(str, self.table)]}
        return {"verb": "swap", "shape": "swap", **cards, "sizes": [*self.sizes]}

    def __str__(self) -> str:
        mine, theirs = write_cards(self.cards, " "), write_cards(self.table, " ")
        return f"swap ({sizes_text(self.sizes)} of {mine} for as many of {theirs})"


def splits(cards: Cards, hands: int) -> Iterator[tuple[Cards, ...]]:
    """Every way to make that many three-card hands, once each, whatever their order."""
    if not hands:
        yield ()
        return
    first, rest = cards[0], cards[1:]
    for two in combinations(rest, 2):
        for others in splits(tuple(card for card in rest if card not in two), hands - 1):
            yield ((first, *two), *others)
    if len(cards) > 3 * hands:
        yield from splits(rest, hands)


class Setting(Choice):
    """The cards, set into three-card hands: best first, if `ordered`."""

    __slots__ = ("cards", "hands", "ordered", "ranking")

    def __init__(self, cards: Iterable[Card], ranking: Ranking, ordered: bool) -> None:
        self.verb, self.cards, self.ranking, self.ordered = (
            "set",
            high_first(cards),
            ranking,
            ordered,
        )
        self.hands = len(self.cards) // 3

    def fault(self, action: Action) -> str | None:
        hands = action._groups
        if [*map(len, hands)] != [3] * self.hands or action._amount is not None:
            return f"make {spelt(self.hands)} hands of three cards"
        if fault := _missing(sum(hands, ()), self.cards, "in your hand"):
            return fault
        for before, after in zip(hands, hands[1:] if self.ordered else (), strict=False):
            if self.ranking.score(after) > self.ranking.score(before):
                return f"{write_cards(after)} beats {write_cards(before)}, so it must come first"
        return None

    def best_first(self, hands: Iterable[Sequence[Card]]) -> Action:
        return Action("set", None, sorted(hands, key=self.ranking.score, reverse=True))

    def __iter__(self) -> Iterator[Action]:
        for split in splits(self.cards, self.hands):
            hands = self.best_first(split).groups
            ties = groupby(hands, self.ranking.score if self.ordered else len)
            for order in product(*[permutations(tied) for _, tied in ties]):
                yield Action("set", None, sum(order, ()))

    def random(self, rng: Random) -> Action:
        cards = _some(self.cards, 3 * self.hands, rng)
        hands = [cards[at : at + 3] for at in range(0, len(cards), 3)]
        return self.best_first(hands) if self.ordered else Action("set", None, hands)

    def to_dict(self) -> dict[str, Any]:
        cards = {"cards": [*map(str, self.cards)], "hands": self.hands, "ordered": self.ordered}
        return {"verb": "set", "shape": "set", **cards}

    def __str__(self) -> str:
        order = ", best first" * self.ordered
        return f"set ({spelt(self.hands)} hands{order}, from {write_cards(self.cards, ' ')})"


def choice_from_dict(data: Mapping[str, Any], ranking: Ranking | None) -> Choice:
    verb, cards = data["verb"], read_cards(data.get("cards", ()))
    match data["shape"]:
        case "plain":
            return Plain(verb, data["cost"], data["risk"])
        case "amount":
            return Amount(verb, range(data["min"], data["max"] + 1, data["step"]), data["paid"])
        case "pick":
            return Pick(verb, cards, tuple(data["sizes"]), data["face_up"])
        case "swap":
            return Swap(cards, read_cards(data["table"]), tuple(data["sizes"]))
        case "set" if ranking:
            return Setting(cards, ranking, data["ordered"])
    raise KeyError(data["shape"])
