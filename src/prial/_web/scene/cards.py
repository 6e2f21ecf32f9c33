"""The cards on the felt, as one viewer sees them."""

from collections.abc import Iterable

from prial._cards import high_first
from prial._engine.events import CUT, SHARED, Event, Masked, Viewer, known, write_masked
from prial._engine.layout import MOVES, Layout
from prial._engine.position import Position
from prial._engine.step import Step
from prial._engine.view import View, knowledge_of
from prial._narration.hands import is_bust, name_now, second_name
from prial._narration.phrases import hand_name
from prial._narration.wilds import wild_in_sight, wilds_change
from prial._web.data import Json


def changes_cards(position: Position, event: Event) -> bool:
    """Whether the event, which the position has just followed, may change how cards are drawn."""
    if event.groups or event.kind in ("new-deal", "clear", "reshuffle"):
        return True
    return position.current.wilds is not None


class CardsInSight:
    def __init__(self, position: Position, viewer: Viewer) -> None:
        self._at, self._viewer, self._rules = position, viewer, position.rules
        self._lying: dict[int, Masked] = {}  # the hands that it draws itself, in their order
        self._draws_piles = False

    def patch(self, event: Event, afresh: bool) -> Json:
        """The places that the event changed. Unless `afresh`, only those drawn earlier in the deal,
        since the rest look to this viewer as they do to a spectator."""
        kind, seat, patch = event.kind, event.seat, Json()
        if kind == "new-deal":
            self._lying, self._draws_piles = {}, False
            return patch
        layout = self._at.cards(self._viewer)
        if kind in MOVES:
            seats = [] if seat is None else [seat]
            if self._renames_hands(event):
                seats += self._lying
            if drawn := [it for it in seats if afresh or it in self._lying]:
                patch["players"] = {it: self._hand(layout, it) for it in drawn}
            on_a_pile = event.what in self._rules.piles and (kind != "show" or seat is None)
            if on_a_pile and (afresh or self._draws_piles):
                self._draws_piles, patch["piles"] = True, self._piles(layout)
        elif kind == "act" and self._at.current.sets and None not in event.cards:
            patch["players"] = {seat: {"groups": self.groups(event.groups)}}
        if wilds_change(self._rules) or self._rules.wilds_at(self._at.step):
            # No message may name a card that its reader has not seen.
            patch["wilds"] = write_masked(high_first(wild_in_sight(self._at, layout)))
        return patch

    def _renames_hands(self, event: Event) -> bool:
        """Whether it may change the name of a hand that it does not touch."""
        if event.kind == "deal":
            return event.seen_by is None and wilds_change(self._rules)
        return event.what in (SHARED, CUT)

    def after_step(self, step: Step) -> Json:
        """Puts away any pile that mattered only to a step that has ended."""
        if any(pile.fleeting for pile in step.piles.values()):
            return {"piles": self._piles(self._at.cards(self._viewer))}
        return {}

    def groups(self, groups: Iterable[Masked]) -> list[Json]:
        return [{"cards": write_masked(it), "hand": hand_name(self._rules, it)} for it in groups]

    def _hand(self, layout: Layout, seat: int) -> Json:
        held, singly = tuple(layout.hands[seat]), self._at.current.one_by_one
        seen = known(held)
        if singly:  # each joins the end, so that none jumps about
            places = {card: at for at, card in enumerate(self._lying.get(seat, ()))}
            in_order = tuple(sorted(seen, key=lambda card: places.get(card, len(places))))
        else:
            in_order = high_first(seen)
        cards = self._lying[seat] = in_order + (None,) * (len(held) - len(seen))
        hand: Json = {"cards": write_masked(cards)}
        hand["up"] = write_masked(tuple(filter(layout.face_up.__contains__, seen)))
        if not self._rules.sets_hands:
            named = (seen if singly else held) + layout.shared if held else ()
            hand |= {"hand": name_now(self._at, named), "second": second_name(self._at, named)}
            hand["bust"] = is_bust(self._at, seen)
        return hand

    def _piles(self, layout: Layout) -> Json:
        piles = Json()
        for name, cards in layout.piles.items():
            pile = self._rules.piles.get(name)
            if not pile or (pile.fleeting and name not in self._at.current.piles):
                continue
            if pile.top_only:
                piles |= {"Stock": [None], pile.label: write_masked(tuple(cards[-1:]))}
            else:
                piles[pile.label] = write_masked(tuple(cards))
        return piles


def wilds_in_hand(view: View) -> list[str]:
    """Shared cards count as part of it."""
    position = knowledge_of(view).position
    wilds = wild_in_sight(position, position.cards())
    return [str(card) for card in (*view.hand, *knowledge_of(view).shared) if card in wilds]
