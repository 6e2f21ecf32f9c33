"""Sparring partners, each with one simple habit. Where it says nothing, they play as easy does."""

from collections.abc import Mapping
from random import Random
from typing import ClassVar

from prial._bots.easy import Easy, strongest_first
from prial._bots.guessing import chance, is_simple, strength
from prial._engine.actions import Action
from prial._engine.choices import Setting
from prial._engine.events import Masked
from prial._engine.legal import choice_for, choices_of
from prial._engine.rules import Rules
from prial._engine.step import Step
from prial._engine.view import View, knowledge_of
from prial._steps.betting import Bet
from prial._steps.between import Between
from prial._steps.changing import Changing
from prial._steps.declaring import Declaring
from prial._steps.discarding import Parting
from prial._steps.drawing import Draw
from prial._steps.high_low import HighOrLow
from prial._steps.knocking import Knocking
from prial._steps.setting import SetHands
from prial._steps.showdown import splits_high_low
from prial._steps.vying import Vying


class Style(Easy):
    name: ClassVar[str]
    steps: ClassVar[tuple[type[Step], ...]]  # the kinds of play in which its habit shows

    @classmethod
    def applies(cls, rules: Rules) -> bool:
        """Whether a game, with its options, gives this style anything to say."""
        return any(isinstance(step, cls.steps) for step in rules.plan)

    def __repr__(self) -> str:
        return f"<Bot {self.name}>"


class AtRandom(Style):
    """Picks a verb at random, and then its details."""

    name = "random"
    steps = Bet, Vying, Declaring, SetHands, Knocking, Between, Changing, Parting, Draw, HighOrLow

    def decide(self, view: View, seed: int) -> Action:
        rng = Random(seed)
        return rng.choice(choices_of(view.legal_actions)).random(rng)

    def whims(self, view: View) -> int:
        return 256


class Caller(Style):
    """Pays the least that reaches a showdown."""

    name, steps = "caller", (Bet, Vying, Declaring, Between)

    def _bet(self, view: View) -> Action:
        return _first_open(view, "check", "call")

    def _vie(self, view: View) -> Action:
        return _first_open(view, "look", "see", "show", "bet", "cover")

    def _sideshow(self, view: View) -> Action:
        return Action("accept")

    def _between(self, view: View) -> Action:
        return _first_open(view, "bet")

    def _declare(self, view: View) -> Action:
        return Action("in")


class Maniac(Style):
    """Always bets the limit, and never folds."""

    name, steps = "maniac", (Bet, Vying, Between)  # with no bets to make, it is only a caller

    def _bet(self, view: View) -> Action:
        return _first_open(view, "bet", "raise", "call", "check", most=True)

    def _vie(self, view: View) -> Action:
        return _first_open(view, "look", "bet", "cover", most=True)  # blind, the limit is halved

    def _sideshow(self, view: View) -> Action:
        return Action("refuse")

    def _between(self, view: View) -> Action:
        return _first_open(view, "bet", most=True)

    def _declare(self, view: View) -> Action:
        return Action("in")


class Blind(Style):
    """Never looks, and bets the least."""

    name, steps = "blind", (Vying,)

    @classmethod
    def applies(cls, rules: Rules) -> bool:
        return any(isinstance(step, Vying) and step.starts_blind for step in rules.plan)

    def _vie(self, view: View) -> Action:
        return _first_open(view, "bet", "cover", "look")  # which a limit on blind bets can force


class Tight(Style):
    """Bets the best quarter of hands, and puts nothing in with the rest."""

    name, steps = "tight", (Bet, Vying, Declaring)

    def _is_strong(self, view: View) -> bool:
        assert view.seat is not None
        known, mine = knowledge_of(view), view.players[view.seat].cards
        rules = known.rules
        # Unless it can see a whole hand of its own, it goes by the cards that it can.
        alone = is_simple(view) and not known.shared and len(mine) in rules.ranking.counts
        if None in mine or not alone:
            rivals = [
                player.cards
                for seat, player in enumerate(view.players)
                if seat != view.seat and player.status == "playing"
            ]
            return chance(view, mine, rivals, self._rng) > 0.75 ** len(rivals)
        cards = [*view.hand]
        if view.legal_actions.step == "vie":  # rivals too kept the best of all they were dealt
            thrown = _own_acts(view, "discard")
            cards += [card for group in thrown for card in group if card is not None]
        share = strength(rules, cards)
        return abs(share - 0.5) > 0.375 if splits_high_low(rules) else share > 0.75

    def _bet(self, view: View) -> Action:
        if self._is_strong(view):
            return _first_open(view, "bet", "raise", "call", "check", most=True)
        return _first_open(view, "check", "fold")

    def _vie(self, view: View) -> Action:
        if "look" in view.legal_actions.verbs:
            return Action("look")
        if not self._is_strong(view):
            return Action("fold")
        if len(_own_acts(view, "bet")) < 2:
            return _first_open(view, "bet", "cover", most=True)
        # Two strong hands would otherwise bet until the chips ran out.
        return _first_open(view, "see", "show", "sideshow", "bet", "cover")

    def _declare(self, view: View) -> Action:
        return Action("in" if self._is_strong(view) else "out")


class StrongestFirst(Style):
    """Makes the best hand that it can, then the best of what is left."""

    name, steps = "strongest-first", (SetHands,)

    def _set(self, view: View) -> Action:
        setting = choice_for(view.legal_actions, "set")
        assert isinstance(setting, Setting)
        return strongest_first(setting)


STYLES: Mapping[str, type[Style]] = {
    style.name: style for style in (AtRandom, Caller, Maniac, Blind, Tight, StrongestFirst)
}


def _first_open(view: View, *verbs: str, most: bool = False) -> Action:
    """The first of the verbs that is legal, for the least amount or the most."""
    legal = view.legal_actions
    verb = next(verb for verb in verbs if verb in legal.verbs)
    amounts = legal.amounts(verb)
    return Action(verb, amounts[-1 if most else 0] if amounts else None)


def _own_acts(view: View, verb: str) -> list[Masked]:
    """The cards named by each of this seat's actions of one verb, in this deal."""
    acts = (
        event
        for event in knowledge_of(view).this_deal
        if event.kind == "act" and event.what == verb
    )
    return [event.cards for event in acts if event.seat == view.seat]
