"""A spot to ask about: how its deal began, and each thing that the player then saw or did."""

from collections.abc import Sequence
from typing import NamedTuple

from prial._coach.sights import Onlooker, seat_name
from prial._coach.walking import WINS
from prial._engine.actions import Action
from prial._engine.events import Event, known
from prial._engine.rules import Rules
from prial._engine.setup import MOST_CHIPS, Setup
from prial._engine.view import View, knowledge_of
from prial._errors import PrialError, whole_number
from prial._library import set_up
from prial._steps.discarding import Parting


class Question(NamedTuple):
    """Seat 0 is eldest. With a `pot` or `scores`, the deal is a later one of its game."""

    rules: Rules
    stacks: Sequence[int]
    seat: int
    taps: Sequence[str] = ()
    pot: int | None = None
    scores: Sequence[int] | None = None

    def setup(self) -> Setup:
        setup = set_up(self.rules, len(self.stacks), self.stacks, None, None)
        whole_number("Your seat", self.seat + 1, 1, len(self.stacks))
        return carried_over(setup, self.pot, self.scores)


def carried_over(setup: Setup, pot: int | None, scores: Sequence[int] | None) -> Setup:
    """Starts at a later deal, with chips in the pot and points on the board."""
    rules, seats = setup.rules, len(setup.stacks)
    if pot is None and scores is None:
        return setup
    if not rules.carries_over:
        raise PrialError(f"This {rules.name} has one deal, so no pot or score is carried over.")
    carried = (
        seats * rules.least_stack if pot is None else whole_number("The pot", pot, 1, MOST_CHIPS)
    )
    later = setup.start._replace(number=2, pot=carried, scores=_scores(rules, scores, seats))
    return setup._replace(start=later)


def score_range(rules: Rules) -> range:
    """The scores with which a player can begin a deal."""
    assert rules.score
    _, _, start, end = rules.score
    return range(start, end) if start < end else range(end + 1, start + 1)


def _scores(rules: Rules, scores: Sequence[int] | None, seats: int) -> tuple[int, ...]:
    if scores is None:
        return (rules.score.start if rules.score else 0,) * seats
    if not rules.score:
        raise PrialError(f"{rules.name} keeps no score.")
    if len(scores) != seats:
        raise PrialError(f"Give a score for each of {seats} players, not {len(scores)}.")
    allowed = score_range(rules)
    return tuple(whole_number("A score", score, allowed[0], allowed[-1]) for score in scores)


def question_at(view: View) -> Question:
    """A view's decision, without its earlier deals, and with any debt made good."""
    knows, own = knowledge_of(view), view.seat or 0
    rules, start = knows.rules, knows.standing_before(knows.this_deal)
    onlooker, taps, at = Onlooker(own, start.order), [], knows.at_the_deal()
    for event in at.before_each(knows.this_deal):
        if (sight := onlooker.sight_in(event)) and sight.cards:
            taps += [f"{sight.place} {card}" for card in sight.cards]
        elif sight:
            taps.append(f"{seat_name(start.order.index(event.winners[0]))} {WINS}")
        elif event.kind == "act" and not (None in event.cards and isinstance(at.current, Parting)):
            taps.append(f"{seat_name(start.order.index(event.seat or 0))} {_as_seen(event)}")
    stacks = [min(max(start.stacks[seat], rules.least_stack), MOST_CHIPS) for seat in start.order]
    question = Question(rules, stacks, start.order.index(own), taps)
    if start.number == 1:
        return question
    scores = None
    if rules.score:  # a tie may have taken players beyond the target
        scores = [min(start.scores[seat], score_range(rules)[-1]) for seat in start.order]
    return question._replace(pot=min(start.pot, MOST_CHIPS), scores=scores)


def _as_seen(act: Event) -> Action:
    if None in act.cards:
        return Action(act.what, len(act.cards))
    return Action(act.what, act.amount or None, map(known, act.groups))
