"""A game's actions as a fixed range of ids. One that names cards takes several small steps."""

from collections.abc import Sequence

import numpy as np

from prial._cards import Cards
from prial._engine.actions import WITH_AMOUNT, Action
from prial._engine.bounds import Bounds
from prial._engine.choices import Amount, Choice, Plain
from prial._engine.legal import LegalActions, choice_for, choices_of, listed
from prial._engine.rules import Rules
from prial._errors import IllegalAction, PrialError, whole_number
from prial._words import either
from prial.research._picking import picker

Ids = tuple[int, ...]
DONE = 0
MOST_MENUS = 1024
LISTED = 12  # legal ids in an error


class Menu:
    """The legal ids at one step. It is shared, so nobody may change it."""

    __slots__ = ("ids", "legal", "mask", "whole")

    def __init__(self, legal: LegalActions, ids: list[int], size: int) -> None:
        self.legal, self.ids, self.mask = legal, ids, np.zeros(size, np.int8)
        self.mask[ids] = 1
        self.whole: dict[int, Action] = {}  # some ids that are an action in themselves


class Actions:
    """The ids are: done, the verbs without an amount, the cards, each bet, and each raise."""

    def __init__(self, rules: Rules, bounds: Bounds) -> None:
        self.verbs, self._most_bet = rules.all_verbs, bounds.bet
        names = ["done", *[verb for verb in self.verbs if verb not in WITH_AMOUNT]]
        self._ids = {verb: at for at, verb in enumerate(names)}
        self._cards = dict(enumerate(rules.pack if bounds.named else (), len(names)))
        self._card_ids = {card: at for at, card in self._cards.items()}
        names += map(str, self._cards.values())
        for verb in self.verbs:
            if verb in WITH_AMOUNT:
                self._ids[verb] = len(names) - 1  # to which the amount is added
                names += [f"{verb} {amount}" for amount in range(1, bounds.bet + 1)]
        self.names = tuple(names)
        self._menus: dict[int, Menu] = {}

    def menu(self, legal: LegalActions, begun: Ids) -> Menu:
        """What may follow the steps begun."""
        if menu := self._menus.get(id(legal)):  # a menu keeps its `legal` alive, and so its id
            return menu
        menu = Menu(legal, self._open(legal, begun), len(self.names))
        if listed(legal):  # the rules will offer them again, and none names a card
            if len(self._menus) > MOST_MENUS:
                self._menus.clear()
            menu.whole = {self.steps(legal, it)[0]: it for it in legal if self._has(it)}
            self._menus[id(legal)] = menu
        return menu

    def _has(self, action: Action) -> bool:
        """A view may have deeper stacks than the frame, and so larger bets than have ids."""
        return (action.amount or 0) <= self._most_bet

    def checked(self, step: object, allowed: Sequence[int], any_id: bool = False) -> int:
        try:
            number = whole_number("An action's id", step, 0, len(self.names) - 1)
        except PrialError as error:
            fault = str(error)
        else:
            if any_id or number in allowed:
                return number
            fault = f"Action {number} ({self.names[number]}) is not legal now."
        raise IllegalAction(f"{fault} Allowed: {self.listed(allowed)}.")

    def listed(self, ids: Sequence[int]) -> str:
        more = [f"{len(ids) - LISTED:,} more"] * (len(ids) > LISTED)
        return either([f"{it} ({self.names[it]})" for it in ids[:LISTED]] + more)

    def _open(self, legal: LegalActions, begun: Ids) -> list[int]:
        ids: list[int] = []
        if begun or _starts_with_a_card(legal):
            choice, chosen = self.so_far(legal, begun)
            picking = picker(choice)
            ids += [self._card_ids[card] for card in picking.following(chosen)]
            ids += [DONE] * picking.may_stop(chosen)
        else:
            for choice in choices_of(legal):
                at = self._ids[choice.verb]
                if isinstance(choice, Amount):
                    amounts = choice.amounts
                    stop = min(amounts.stop, self._most_bet + 1)
                    ids += range(at + amounts.start, at + stop, amounts.step)
                else:
                    ids.append(at)
        ids.sort()
        return ids

    def so_far(self, legal: LegalActions, begun: Ids) -> tuple[Choice, Cards]:
        """The choice that these small steps are making, and the cards that they have named."""
        choice = _named(legal, self.names[begun[0]]) if begun else None
        cards = tuple([self._cards[step] for step in begun if step in self._cards])
        return choice or choices_of(legal)[0], cards

    def action(self, legal: LegalActions, steps: Ids) -> Action | None:
        """The action that these legal steps make, or None if it needs more."""
        verb, _, amount = self.names[steps[0]].partition(" ")
        if amount:
            return Action(verb, int(amount))
        choice = _named(legal, verb)
        if isinstance(choice, Plain):
            return choice.action
        choice, chosen = self.so_far(legal, steps)
        picking = picker(choice)
        if steps[-1] == DONE or picking.is_full(chosen):
            return Action(choice.verb, None, picking.groups(chosen))
        return None

    def steps(self, legal: LegalActions, action: Action) -> Ids:
        """The ids that make a legal action."""
        first = self._ids[action.verb] + (action.amount or 0)
        if not action.groups:
            return (first,)
        cards = sum(action.groups, ())
        steps = [first] * (not _starts_with_a_card(legal)) + [self._card_ids[it] for it in cards]
        return (
            (*steps,) if picker(choice_for(legal, action.verb)).is_full(cards) else (*steps, DONE)
        )


def _named(legal: LegalActions, name: str) -> Choice | None:
    return choice_for(legal, name) if name in legal.verbs else None


def _starts_with_a_card(legal: LegalActions) -> bool:
    """Whether there is only one verb, which names cards and so goes without saying."""
    return len(choices_of(legal)) == 1 and not isinstance(choices_of(legal)[0], Plain | Amount)
