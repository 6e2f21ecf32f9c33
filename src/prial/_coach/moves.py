"""One action as it is told, in any tense and in the words of the table."""

import re
from typing import NamedTuple

from prial._cards import Card, Cards, write_cards
from prial._coach.suits import are_said, read_said
from prial._coach.telling import SUBJECT
from prial._coach.walking import Walk
from prial._engine.actions import SYNONYMS, VERBS, Action
from prial._engine.legal import LegalActions
from prial._errors import IllegalAction
from prial._steps.discarding import Parting
from prial._steps.drawing import Draw
from prial._steps.vying import Vying
from prial._words import chips

_MOVE = re.compile(rf"(?:({SUBJECT})\b[\s:]*)?(?:(?:is|am|was|goes|go|went|plays?) )?(.*)", re.S)
_TENSE = re.compile(rf"^({'|'.join(sorted([*VERBS, *SYNONYMS, 'open']))})(?:e?[sd]|ped)\b")
_IRREGULAR = {"saw": "see", "stood": "stand", "drew": "draw", "took": "take", "gave": "give"}
# A bet, with whether it was blind: "blind 1", "bet 1 blind", "open 2", "seen 2" or "chaal 2".
_HOW = re.compile(
    r"(blind|open|seen|chaal)(?: bet)?(?: for)? ?([0-9]*)|bet ([0-9]*) ?(blind|open|seen)"
)
_WHOM = re.compile(r" (?:him|her|them|it)$")
_ALL_IN = re.compile(r"all[ -]?in")
_OUTCOME = re.compile(r"(wins?|won)|(loses?|lost)")


class Move(NamedTuple):
    seat: int | None
    action: Action
    how: str = ""  # "blind", "open", "chaal" or "all in", where a bet says
    is_mine: bool = False  # whether the player said "me"
    winner: int | None = None  # if it is no action, but tells how hands met unseen


def read_move(text: str, walk: Walk) -> Move:
    match, seats = _MOVE.fullmatch(text), len(walk.setup.stacks)
    assert match
    who, (first, _, rest) = match[1] or "", match[2].partition(" ")
    named = {"": None, "eldest": 0, "dealer": seats - 1}
    seat = int(who[1:]) - 1 if who.startswith("p") else named.get(who, walk.seat)
    if seat is not None and not 0 <= seat < seats:
        raise IllegalAction(f"The seats are p1 to p{seats}.")
    words = _TENSE.sub(r"\1", f"{_IRREGULAR.get(first, first)} {rest}".strip())
    words = _WHOM.sub("", words)
    is_mine = who in ("me", "i", "you")
    if (outcome := _OUTCOME.fullmatch(words)) and seat is not None:
        return Move(seat, Action("show"), winner=_winner(walk, seat, won=bool(outcome[1])))
    if _ALL_IN.fullmatch(words):
        return Move(seat, Action("bet"), "all in", is_mine)
    if (how := _HOW.fullmatch(words)) and words != "seen":
        amount, word = how[2] or how[3] or "", (how[1] or how[4]).replace("seen", "open")
        return Move(seat, _parsed(f"bet {amount}"), word, is_mine)
    verb, _, cards = words.partition(" ")
    is_own = seat == walk.seat or (seat is None and walk.seat in walk.game.to_act[:1])
    if is_own and isinstance(walk.step, Parting | Draw) and cards and are_said(cards):
        words = f"{verb} {write_cards(_from_hand(cards, walk.referee.table.hands[walk.seat]))}"
    return Move(seat, _parsed(words), "", is_mine)


def _parsed(words: str) -> Action:
    try:
        return Action.parse(words)
    except IllegalAction as error:
        raise IllegalAction(f"{error} Write actions like 'p2 bet 4', or just 'fold'.") from None


def _winner(walk: Walk, seat: int, won: bool) -> int:
    if not walk.due or walk.due[0].cards:
        raise IllegalAction("No hands have just met unseen.")
    others = [it for it in walk.due[0].event.seats if it != seat]
    if not won and len(others) != 1:
        raise IllegalAction("Say who won.")
    return seat if won else others[0]


def _from_hand(text: str, hand: Cards) -> list[Card]:
    """A rank alone stands for a card of the player's own."""
    cards: list[Card] = []
    for said in read_said(text).cards:
        if isinstance(said, Card):
            cards.append(said)
        elif fits := [card for card in hand if card >> 2 == said and card not in cards]:
            cards.append(fits[0])
        else:
            raise IllegalAction("Name cards that you hold.")
    return cards


def _all_in(legal: LegalActions, stack: int) -> Action:
    for verb in ("call", "bet", "raise", "cover"):
        amounts = legal.amounts(verb)
        action = Action(verb, amounts[-1] if amounts else None)
        if action in legal and legal.cost(action) == stack:
            return action
    raise IllegalAction(f"No choice here takes all {chips(stack)}. Allowed: {legal}.")


def spelt_out(move: Move, walk: Walk, seat: int, has_cards: bool) -> list[Action]:
    """The action, after any look that it implies. `has_cards` if the player has told their own."""
    (_, legal), action, step = walk.referee.owing(seat), move.action, walk.step
    if move.how == "all in":
        return [_all_in(legal, walk.referee.table.stacks[seat])]
    if not isinstance(step, Vying):
        is_raise = move.how == "open" and "raise" in legal.verbs
        return [Action("raise", action.amount) if is_raise else action]
    if action.verb in ("call", "raise") and (action.verb == "call") != bool(action.amount):
        action = Action("bet", action.amount)
    table, can_look = walk.referee.table, "look" in legal.verbs
    if move.how == "blind" and not table.blind[seat]:
        raise IllegalAction("That player has seen their cards, and so cannot play blind.")
    price, most = step.prices(table.stake, False, table.stacks[seat])
    if move.how == "chaal":  # which some tables say of a blind bet too
        looks = action.amount in (None, price, most) or action not in legal
    elif move.how or (move.is_mine and has_cards and action.verb != "look"):
        looks = move.how != "blind"
    else:  # no blind player could have done it
        looks = action.verb == "sideshow" or bool(action.amount and action not in legal)
    looks &= can_look
    if action == Action("bet") and (looks or legal.amounts("bet")):
        action = Action("bet", price if looks else legal.amounts("bet")[0])
    return [*[Action("look")] * looks, action]
