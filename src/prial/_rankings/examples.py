"""Examples of each kind of hand that stay true when some cards are wild."""

from collections.abc import Iterator

from prial._cards import PACK, Cards, read_cards, write_cards
from prial._rankings.base import Ranking, Rung
from prial._rankings.boards import HouseRanking


def ladder_of(ranking: Ranking) -> tuple[Rung, ...]:
    """Where what is wild changes, examples take no notice, and a joker stands for any wild card."""
    plain = ranking.plain if isinstance(ranking, HouseRanking) else ranking
    return tuple([_fitted(plain, rung) if plain.wilds else rung for rung in ranking.ladder()])


def _fitted(ranking: Ranking, rung: Rung) -> Rung:
    def fits(hand: Cards, wilds: int) -> bool:
        sound = len(set(hand)) == len(hand) and len(ranking.wilds_in(hand)) == wilds
        return sound and ranking.kind(ranking.score(hand)) == rung.kind

    hands = [*_shifted(read_cards(rung.example))]
    found = [hand for hand in hands if fits(hand, 0)]
    found += [it for hand in hands if fits(it := (*hand[:-1], max(ranking.wilds)), 1)]
    return rung._replace(example=write_cards(found[0])) if found else rung


def _shifted(hand: Cards) -> Iterator[Cards]:
    """The hand, and then others of its shape, in lower ranks and other suits."""
    for ranks in range(13):
        for suits in range(4):
            yield tuple([PACK[4 * ((it // 4 - ranks) % 13) + (it + suits) % 4] for it in hand])
