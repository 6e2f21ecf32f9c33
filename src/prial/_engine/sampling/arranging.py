"""Arranging the unseen cards of a pack so that hidden hands rank as they are known to."""

from collections.abc import Sequence
from random import Random

from prial._cards import Card
from prial._engine.sampling.tracing import Slots, shuffled
from prial._rankings.base import Ranking, Score

FRESH_DRAWS = 100
REPAIR_SWAPS = 20_000
STIRS = 8  # swaps for each card that matters, which wear away the bias of a repair
# The chance of keeping a swap that breaks one more demand. No one value suits every tangle.
DARING = (0.01, 0.05, 0.002, 0.15)

Demand = tuple[int, int, bool]  # the better hand, the worse, and whether they may tie


class Arrangement:
    """A pack in which cards may change places only within each of `sets` of slots."""

    def __init__(self, pack: list[Card], sets: list[Slots], rng: Random) -> None:
        self.pack, self._rng = pack, rng
        self._sets = [slots for slots in sets if len(slots) > 1]
        self._numbers: dict[tuple[Ranking, Slots], int] = {}
        self._hands: list[tuple[Ranking, Slots]] = []
        self._demands: list[Demand] = []
        self._ladders: list[list[int]] = []

    def demand(self, ranking: Ranking, better: Slots, worse: Slots, *, may_tie: bool) -> None:
        self._demands.append((self._hand(ranking, better), self._hand(ranking, worse), may_tie))

    def demand_order(self, ranking: Ranking, hands: Sequence[Slots]) -> None:
        """Demands that hands of one size come best first."""
        for at in range(1, len(hands)):
            self.demand(ranking, hands[at - 1], hands[at], may_tie=True)
        for slots in map(set, self._sets):
            free = [self._hand(ranking, hand) for hand in hands if slots.issuperset(hand)]
            if len(free) > 1:
                self._ladders.append(free)

    def _hand(self, ranking: Ranking, slots: Slots) -> int:
        hand = ranking, slots
        if hand not in self._numbers:
            self._numbers[hand] = len(self._hands)
            self._hands.append(hand)
        return self._numbers[hand]

    def _score(self, hand: int) -> Score:
        ranking, slots = self._hands[hand]
        pack = self.pack
        return ranking.score([pack[slot] for slot in slots])

    def settle(self) -> bool:
        """Meets every demand, if it can. Fresh draws come first, because they have no bias."""
        for _ in range(FRESH_DRAWS):
            self._draw()
            if self._holds():
                return True
        swaps = _Swaps(self)
        if not swaps.repair():
            return False
        swaps.stir()
        return True

    def _draw(self) -> None:
        pack = self.pack
        for slots in self._sets:
            cards = shuffled([pack[slot] for slot in slots], self._rng)
            for slot, card in zip(slots, cards, strict=True):
                pack[slot] = card
        for ladder in self._ladders:  # sorting is as fair as waiting for them to come sorted
            ranked = sorted(ladder, key=self._score, reverse=True)
            cards = [pack[slot] for hand in ranked for slot in self._hands[hand][1]][::-1]
            for hand in ladder:
                for slot in self._hands[hand][1]:
                    pack[slot] = cards.pop()

    def _holds(self) -> bool:
        scores: dict[int, Score] = {}
        for at, demand in enumerate(self._demands):
            better, worse, may_tie = demand
            for hand in better, worse:
                if hand not in scores:
                    scores[hand] = self._score(hand)
            if scores[better] < scores[worse] or (scores[better] == scores[worse] and not may_tie):
                self._demands.insert(0, self._demands.pop(at))  # the likeliest to fail again
                return False
        return True


class _Swaps:
    """A walk from one arrangement to the next, two cards at a time."""

    def __init__(self, arrangement: Arrangement) -> None:
        self.pack, self.random = arrangement.pack, arrangement._rng.random
        self.demands, self.score = arrangement._demands, arrangement._score
        self.partners = {slot: slots for slots in arrangement._sets for slot in slots}
        self.movable = [
            [it for it in hand if it in self.partners] for _, hand in arrangement._hands
        ]
        self.hands_at: list[set[int]] = [set() for _ in self.pack]
        for hand, slots in enumerate(self.movable):
            for slot in slots:
                self.hands_at[slot].add(hand)
        self.scores = [*map(self.score, range(len(self.movable)))]
        self.broken = self._broken(self.scores)

    def _broken(self, scores: list[Score]) -> list[Demand]:
        return [
            (better, worse, may_tie)
            for better, worse, may_tie in self.demands
            if (scores[better] < scores[worse] if may_tie else scores[better] <= scores[worse])
        ]

    def _swap(self, slots: Sequence[int], daring: float) -> None:
        """Swaps one of these cards with any other, and mostly swaps back if that is worse."""
        pack, random = self.pack, self.random
        one = slots[int(random() * len(slots))]
        partners = self.partners[one]
        other = partners[int(random() * len(partners))]
        pack[one], pack[other] = pack[other], pack[one]
        scores = self.scores[:]
        for hand in self.hands_at[one] ^ self.hands_at[other]:
            scores[hand] = self.score(hand)
        broken = self._broken(scores)
        more = len(broken) - len(self.broken)
        if more <= 0 or random() < daring**more:
            self.scores, self.broken = scores, broken
        else:
            pack[one], pack[other] = pack[other], pack[one]

    def repair(self) -> bool:
        matter = self._that_matter()
        for step in range(REPAIR_SWAPS):
            if not self.broken:
                return True
            better, worse, _ = self.broken[int(self.random() * len(self.broken))]
            slots = self.movable[better] + self.movable[worse]
            if not slots:
                return False
            # Now and then another hand moves, as it may hold the cards that these need.
            self._swap(slots if step % 4 else matter, DARING[step // 1000 % len(DARING)])
        return not self.broken

    def stir(self) -> None:
        """Each swap is as likely as its undoing, so all that meet the demands grow as likely."""
        matter = self._that_matter()
        for _ in range(STIRS * len(matter)):
            self._swap(matter, 0)

    def _that_matter(self) -> list[int]:
        return [slot for slot, hands in enumerate(self.hands_at) if hands]
