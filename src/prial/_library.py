"""The library's ways in: starting a game, and ranking a hand."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

import prial._games  # noqa: F401  (fills the register)
from prial._cards import Cards, distinct
from prial._engine.game import Game
from prial._engine.referee import Referee
from prial._engine.rules import GameLike, Rules, rules_for
from prial._engine.setup import (
    Setup,
    check_cards,
    check_names,
    check_packs,
    check_stacks,
    first_standing,
)
from prial._engine.shuffling import Shuffler
from prial._errors import PrialError, whole_number
from prial._rankings.base import NO_BOARD, Board, HandValue
from prial._words import cards as cards_text
from prial._words import count, either, span

CardsLike = str | Iterable[int | str]


def new_game(
    id: GameLike,
    /,
    *,
    players: int,
    chips: int | Sequence[int] = 100,
    names: Sequence[str] | None = None,
    dealer: int | None = None,
    seed: int | None = None,
    packs: Sequence[CardsLike] = (),
    **options: object,
) -> Game:
    """A game, dealt and waiting for its first decision, or already over if it needs none.

    `chips` is one number, or one for each seat. The last seat deals unless `dealer` names
    another. `packs` fixes the first shuffles, top card first. Later ones come from `seed` or,
    without one, from the operating system's secure generator.
    """
    setup = None
    if names is None and type(chips) is int:
        try:  # noqa: SIM105  (suppress() would cost more than remembering saves)
            setup = _set_up_again(id, players, chips, dealer, **options)
        except TypeError:  # something unhashable, which the checks will name
            pass
    if setup is None:
        setup = set_up(rules_for(id, options), players, chips, names, dealer)
    supplied = () if type(packs) is tuple and not packs else check_packs(setup.rules, packs)
    if seed is not None and type(seed) is not int:
        seed = whole_number("The seed", seed)
    return Game(Referee(setup).start(Shuffler(supplied, None if seed is None else b"%x" % seed)))


@lru_cache(maxsize=64, typed=True)
def _set_up_again(
    id: GameLike, players: int, chips: int, dealer: int | None, /, **options: object
) -> Setup:
    return set_up(rules_for(id, options), players, chips, None, dealer)


def set_up(rules: Rules, players: object, chips: object, names: object, dealer: object) -> Setup:
    seats = whole_number("The number of players", players)
    rules.check_players(seats)
    named = None if names is None else check_names(names, seats)
    first = seats - 1 if dealer is None else whole_number("The dealer's seat", dealer, 0, seats - 1)
    return Setup(
        rules, named, first_standing(rules, first, check_stacks(rules, chips, seats, named))
    )


def rank(
    cards: CardsLike,
    game: GameLike,
    /,
    *,
    shared: CardsLike = (),
    cut: CardsLike = (),
    **options: object,
) -> HandValue:
    """A hand's value under a game's ranking. Better hands are greater, and str() names one.

    `shared` and `cut` are those cards, in the order dealt. A split game ranks its high half.
    """
    rules = rules_for(game, options)
    board = check_board(rules, shared, cut)
    ranking = rules.ranking.given(board)
    return HandValue(ranking, ranking.score(check_hand(rules, cards, board) + board.shared))


def check_board(rules: Rules, shared: object, cut: object) -> Board:
    piles = [check_cards(frozenset(rules.pack), it) for it in (shared, cut)]
    for name, pile, most in zip(("shared", "cut"), piles, (rules.shared, rules.cut), strict=True):
        if len(pile) > most:
            raise PrialError(
                f"{rules.name} has {cards_text(most, name)}, not the {len(pile)} given."
            )
    return Board(piles[0], piles[1], turned=piles[0])


def check_hand(rules: Rules, cards: object, board: Board = NO_BOARD) -> Cards:
    """A player's own cards, which with any that are shared must make a hand."""
    hand = check_cards(frozenset(rules.pack), cards)
    distinct([*hand, *board.shared, *board.cut])
    if not (hand and rules.shared and rules.ranking.given(board).can_rank(hand + board.shared)):
        check_count(rules, len(hand))
    if not rules.ranking.given(board).can_rank(hand + board.shared):
        raise PrialError(
            f"Those are too few cards to make a hand in {rules.name}. Give shared ones."
        )
    return hand


def check_count(rules: Rules, held: int) -> None:
    counts = rules.ranking.counts
    if held not in counts:
        sizes = either(counts) if counts.step > 1 else span(counts)
        cards = "card" if sizes == "1" else "cards"
        raise PrialError(f"{rules.name} ranks hands of {sizes} {cards}, not {count(held, 'card')}.")
