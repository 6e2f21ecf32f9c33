"""What a hand is called at this moment, with the cards that are on the table."""

from functools import lru_cache

from prial._cards import JOKER, Cards, high_first
from prial._engine.events import Masked, known
from prial._engine.position import Position
from prial._engine.rules import Rules
from prial._rankings.base import Ranking, Reversed, Score
from prial._rankings.boards import HouseRanking
from prial._steps.dealt import second_half


def name_by(ranking: Ranking, cards: Masked) -> str:
    """The name of some cards, if they are all known and make a hand."""
    return "" if not cards or None in cards else _name(ranking, high_first(known(cards)))


@lru_cache(maxsize=1024)
def _name(ranking: Ranking, cards: Cards) -> str:
    """Every seat is told of the same hands."""
    return ranking.name_of(cards) if ranking.can_rank(cards) else ""


def score_by(ranking: Ranking, cards: Masked) -> Score | None:
    return None if not cards or None in cards else _score(ranking, high_first(known(cards)))


@lru_cache(maxsize=1024)
def _score(ranking: Ranking, cards: Cards) -> Score | None:
    return ranking.score(cards) if ranking.can_rank(cards) else None


def name_now(position: Position, cards: Masked) -> str:
    """Of a player's own cards and any shared ones, in the contest that is in force."""
    ranked = position.contest in position.rules.rankings
    return name_by(position.ranking(position.contest), cards) if ranked else ""


@lru_cache(maxsize=256)
def second_contest(rules: Rules) -> str:
    """Where a hand has another name for the second half of the pot."""
    half = second_half(rules)
    return half if half and not isinstance(rules.rankings[half], Reversed) else ""


def second_name(position: Position, cards: Masked) -> str:
    contest = second_contest(position.rules)
    name = contest and name_by(position.ranking(contest), cards)
    return f"{name} for {contest}" if name and contest not in name else name


def both_names(position: Position, cards: Masked) -> str:
    return "; ".join(filter(None, [name_now(position, cards), second_name(position, cards)]))


def showing_name(position: Position, cards: Masked) -> str:
    """Of a part of a hand, by itself. Only the whole says which are wild for its holder."""
    if position.contest not in position.rules.rankings:
        return ""
    if isinstance(ranking := position.ranking(position.contest), HouseRanking):
        cards = tuple([JOKER if card in ranking.wilds else card for card in cards])
        ranking = ranking.plain
    return name_by(ranking, cards)


def is_bust(position: Position, cards: Cards) -> bool:
    ranking = position.ranking() if position.rules.cut else None
    return isinstance(ranking, HouseRanking) and ranking.is_bust(cards)


def made_of(ranking: Ranking, cards: Cards) -> list[str | Masked]:
    """The cards that make a hand, and which are wild. Nothing, if that is all and none."""
    used = high_first(ranking.used(cards))
    wilds = tuple(filter(ranking.wilds_in(cards).__contains__, used))
    if wilds:
        return [used, ", with ", wilds, " wild."]
    return [used, "."] if 0 < len(used) < len(cards) else []
