"""What is wild at this moment, or bust: which cards, and in words."""

from collections.abc import Iterable, Set

from prial._cards import JOKER, PIPS, SUITS, Card, card_name, is_red, rank_plural, rank_row
from prial._engine.events import known
from prial._engine.layout import Layout
from prial._engine.position import Position
from prial._engine.rules import Rules
from prial._rankings.base import Board
from prial._rankings.boards import HouseRanking
from prial._steps.dealt import changing_wilds
from prial._steps.hands import WildHands
from prial._words import all_of, capital, either

_MOST_IN_WORDS = 2  # ranks, in a notice
_PERSONAL = {
    "lowest": "your lowest rank",
    "highest": "your highest rank",
    "lowest-down": "your lowest face-down rank",
}


def wilds_change(rules: Rules) -> bool:
    return bool(rules.rankings and changing_wilds(rules))


def wild_for_all(position: Position) -> Set[Card]:
    rules = position.rules
    return position.ranking().wilds if wilds_change(rules) else rules.wilds_at(position.step)


def wild_in_sight(position: Position, layout: Layout) -> set[Card]:
    """Those that a viewer sees, and knows to be wild. A player's own take their whole hand."""
    lying = set[Card | None]().union(*layout.hands, *layout.piles.values())
    wilds = set(filter(lying.__contains__, wild_for_all(position)))
    for hand in layout.hands if wilds_change(position.rules) else ():
        if None not in hand:
            wilds.update(position.ranking().wilds_in(known(tuple(hand))))
    return wilds


def wild_news(position: Position, before: Board) -> list[str]:
    """Sentences on what the cards just turned up have made wild, or bust."""
    now = position.ranking() if position.rules.rankings else None
    if not isinstance(now, HouseRanking):
        return []
    was, news = now.given(before), []
    came, went = _plurals(now.wilds - was.wilds), _plurals(was.wilds - now.wilds)
    if came:
        news.append(
            f"{capital(all_of(came))} are now wild{f', and not {either(went)}' * bool(went)}."
        )
    elif went:
        news.append(f"{capital(all_of(went))} are no longer wild.")
    if now.bust and (cut := _plurals(now.board.cut[len(before.cut) :])):
        news.append(f"{capital(all_of(cut))} make a hand bust.")
    return news


def _ranks(cards: Iterable[Card]) -> list[int]:
    return sorted({PIPS[card] for card in cards if card != JOKER}, reverse=True)


def _plurals(cards: Iterable[Card]) -> list[str]:
    return [*map(rank_plural, _ranks(cards))]


def notices(position: Position) -> list[str]:
    """A few words each, to stay in sight for as long as they hold."""
    rules, said = position.rules, []
    # Other hands have wild cards only for a part of the game, which a step announces.
    if isinstance(rules.hands, WildHands) or any(it.wilds for it in rules.plan):
        terms = rules.hands.wilds.terms if isinstance(rules.hands, WildHands) else ()
        things = _briefly(wild_for_all(position)) + [
            _PERSONAL[it] for it in terms if it in _PERSONAL
        ]
        said += [f"Wild: {', '.join(things)}"] * bool(things)
    ranking = position.ranking() if rules.cut else None
    if isinstance(ranking, HouseRanking) and ranking.bust and (cut := _ranks(ranking.board.cut)):
        said.append(f"Bust: {', '.join(_in_few_words(cut))}")
    return said + [it for step in rules.plan if (it := step.notice)]


def _briefly(wilds: Set[Card]) -> list[str]:
    whole, said = [], []
    for pips in _ranks(wilds):
        cards = sorted(card for card in wilds if PIPS[card] == pips)
        if len(cards) == len(SUITS):
            whole.append(pips)
        elif len(cards) == 2 and is_red(cards[0]) == is_red(cards[1]):
            said.append(f"{'red' if is_red(cards[0]) else 'black'} {rank_plural(pips)}")
        else:
            said += [f"the {card_name(card)}" for card in cards]
    return _in_few_words(whole) + said + ["the joker"] * (JOKER in wilds)


def _in_few_words(ranks: list[int]) -> list[str]:
    few = len(ranks) <= _MOST_IN_WORDS
    return [rank_plural(pips) if few else rank_row([pips]) for pips in ranks]
