"""One contest of a result, and the hands that met in it, as each viewer saw them."""

from collections.abc import Mapping, Set
from dataclasses import dataclass, field

from prial._cards import Card, high_first
from prial._engine.events import (
    CUT,
    OMNISCIENT,
    SHARED,
    Masked,
    Sighting,
    Viewer,
    known,
    witnessed,
    write_masked,
)
from prial._engine.rules import Rules
from prial._narration.hands import name_by, score_by
from prial._narration.phrases import spaced
from prial._rankings.base import Board, Ranking
from prial._web.data import Json
from prial._words import capital

BEST, WINS, WORST = "Best", "Wins", "Worst"
Told = Mapping[int | None, Json]  # one event's beat, for each seat and for a spectator
Holder = int | str  # a seat, or the name of a hand that is nobody's


@dataclass(slots=True)
class Contest:
    rules: Rules
    deal: int
    by: str  # the name of its ranking
    wilds: Set[Card]  # in every hand
    board: Board
    stage: str  # what was last announced as wild, if that changes within a deal
    title: str = ""
    why: str = ""  # where no hands were compared
    pot: str = ""  # the first that was won in it
    told: list[Told] = field(default_factory=list)
    shown: list[Sighting] = field(default_factory=list)  # the comparison, or else what was shown
    notes: dict[int | None, str] = field(default_factory=dict)  # beside each seat's hand
    best: set[int | None] = field(default_factory=set)
    _seen: dict[tuple[bool, ...], list[Json]] = field(default_factory=dict)

    @property
    def heading(self) -> str:
        if self.stage and self.title:
            return f"{self.stage}: {self.title.lower()}"
        return self.stage or self.title

    @property
    def _ranking(self) -> Ranking | None:
        ranking = self.rules.rankings.get(self.by)
        return ranking and ranking.given(self.board)

    def piles(self) -> list[Json]:
        """The cards in the middle on which the hands depend."""
        return [
            {
                "label": self.rules.piles[name].label,
                "cards": write_masked(cards),
                "wilds": write_masked(tuple(filter(self.wilds.__contains__, cards))),
            }
            for name, cards in ((SHARED, self.board.shared), (CUT, self.board.cut))
            if cards
        ]

    def hands(self, viewer: Viewer) -> list[Json]:
        """Most viewers saw the same."""
        saw = tuple([viewer is OMNISCIENT or bool(it[0] & viewer) for it in self.shown])
        if saw not in self._seen:
            self._seen[saw] = self._hands(viewer)
        return self._seen[saw]

    def _hands(self, viewer: Viewer) -> list[Json]:
        hands: dict[Holder, Masked] = {}  # each with the shared cards
        names: dict[Holder, str] = {}
        for event in witnessed(viewer, self.shown):
            if event.kind == "compare":
                hands.update(zip(event.seats, event.groups, strict=True))
                continue
            holder = capital(spaced(event.what)) if event.seat is None else event.seat
            hands[holder] = (*dict.fromkeys(hands.get(holder, self.board.shared) + event.cards),)
            names[holder] = self.rules.words.get(("hand", event.what), "")
        hands |= {it: () for it in self.notes if it is not None and it not in hands and hands}
        found = [self._hand(it, hands[it], names.get(it, "")) for it in self._best_first(hands)]
        return sorted(found, key=lambda it: it["note"] not in (BEST, WINS, WORST))

    def _best_first(self, hands: Mapping[Holder, Masked]) -> list[Holder]:
        """In turn, unless the viewer can rank them all."""
        ranking = self._ranking
        scores = {it: ranking and score_by(ranking, cards) for it, cards in hands.items()}
        if None in scores.values():
            return [*hands]
        return sorted(hands, key=lambda it: scores[it] or (), reverse=True)

    def _hand(self, holder: Holder, cards: Masked, name: str) -> Json:
        ranking, shared = self._ranking, self.board.shared
        seen, seat = high_first(known(cards)), holder if isinstance(holder, int) else None
        own = tuple([card for card in seen if card not in shared])
        hidden = cards.count(None) and len(cards) - len(own) - len(shared)
        # A stage's wild cards count only in the game's own hands, and not for a total or one card.
        wilds = {*self.wilds} if ranking and ranking.family == self.rules.ranking.family else set()
        used, ranked = own, ranking and name_by(ranking, cards)
        if ranking and ranked and not name:
            wilds.update(ranking.wilds_in(seen))
            used = ranking.used(seen) if len(seen) > ranking.size or shared else seen
        return {
            "seat": seat,
            "who": holder if seat is None else "",
            "cards": write_masked(own + (None,) * hidden),
            "shared": write_masked(
                tuple([card for card in seen if card in used and card in shared])
            ),
            "unused": write_masked(tuple([card for card in own if card not in used])),
            "wilds": write_masked(tuple(filter(wilds.__contains__, seen))),
            "name": name or ranked or "",
            "note": self.notes.get(seat, ""),
            "best": seat in self.best,
        }
