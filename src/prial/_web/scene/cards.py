"""The cards on the felt, as one viewer sees them."""

from collections.abc import Iterable, Set

from prial._cards import PIPS, Card, high_first
from prial._engine.events import Event, Masked, known, write_masked
from prial._engine.layout import MOVES
from prial._engine.rules import Rules
from prial._engine.view import View
from prial._narration.narrator import Narrator, hand_name
from prial._web.data import Json

_PUT_AWAY = "discards", "under-stock"


def moves_cards(event: Event) -> bool:
    """Whether a sight must be told of it."""
    return (
        bool(event.groups) or event.kind in ("new-deal", "reshuffle") or event.what == "wild-rank"
    )


class Sight:
    def __init__(self, narrator: Narrator) -> None:
        self._narrator, self._rules = narrator, narrator.view._rules
        self._lying: dict[int, Masked] = {}  # the hands that it draws itself, in their order
        self._draws_piles = False
        self._turning: set[int | None] = set()
        self._wilds: Set[Card] = frozenset()

    def patch(self, event: Event, afresh: bool) -> Json:
        """The places that the event changed. Unless `afresh`, only those drawn earlier in the deal,
        since the rest look to this viewer as they do to a spectator."""
        kind, seat, patch = event.kind, event.seat, Json()
        if kind in MOVES or kind == "reshuffle":
            if event.what == "turn":
                self._turning.add(seat)
            if seat is not None and (afresh or seat in self._lying):
                patch["players"] = {seat: self._hand(seat)}
            on_a_pile = seat is None or kind in ("put", "take")
            if on_a_pile and event.what not in _PUT_AWAY and (afresh or self._draws_piles):
                self._draws_piles, patch["piles"] = True, self._piles()
        elif kind == "new-deal":
            self._lying, self._draws_piles, self._wilds = {}, False, _wilds(self._rules)
            return patch
        elif event.what == "wild-rank":
            self._wilds = _wilds(self._rules, event.amount)
        elif event.what == "set" and None not in event.cards:
            patch["players"] = {seat: {"groups": self.groups(event.groups)}}
        if self._wilds:
            patch["wilds"] = self._wilds_in_sight()
        return patch

    def groups(self, groups: Iterable[Masked]) -> list[Json]:
        view = self._narrator.view
        return [{"cards": write_masked(it), "hand": hand_name(view, it)} for it in groups]

    def _hand(self, seat: int) -> Json:
        layout, contest = self._narrator.layout, self._narrator.course.contest
        held, turning = tuple(layout.hands[seat]), seat in self._turning
        seen = known(held)
        if turning or contest != "hand":
            # Cards that come one at a time join the end, so that none jumps about.
            places = {card: at for at, card in enumerate(self._lying.get(seat, ()))}
            in_order = tuple(sorted(seen, key=lambda card: places.get(card, len(places))))
        else:
            in_order = high_first(seen)
        cards = self._lying[seat] = in_order + (None,) * (len(held) - len(seen))
        hand: Json = {"cards": write_masked(cards)}
        hand["up"] = write_masked(tuple(filter(layout.face_up.__contains__, seen)))
        if "set" not in self._rules.verbs:
            hand["hand"] = hand_name(self._narrator.view, seen if turning else held, contest)
        return hand

    def _piles(self) -> Json:
        piles = {
            name: write_masked(tuple(cards))
            for name, cards in self._narrator.layout.piles.items()
            if name not in _PUT_AWAY
        }
        if "wastepile" in piles:  # only its top card matters, beside the stock that is its rival
            piles = {"stock": [None], **piles, "wastepile": piles["wastepile"][-1:]}
        return piles

    def _wilds_in_sight(self) -> list[str | None]:
        """No message may name a card that its reader has not seen."""
        layout = self._narrator.layout
        lying = set[Card | None]().union(*layout.hands, *layout.piles.values())
        return write_masked(high_first(filter(lying.__contains__, self._wilds)))


def _wilds(rules: Rules, announced: int = 0) -> Set[Card]:
    if announced:
        return {card for card in rules.pack if PIPS[card] == announced}
    return rules.ranking.wilds if rules.rankings else frozenset()


def wilds_in_hand(view: View) -> list[str]:
    ranks = [event.amount for event in view._this_deal if event.what == "wild-rank"]
    return [str(card) for card in view.hand if card in _wilds(view._rules, *ranks[-1:])]
