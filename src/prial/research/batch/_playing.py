"""The betting of Brag, Teen Patti and Indian Poker, said again for Numba.

tests/research/test_batch.py holds it against the referee, step for step. Hands rank by a table that
the game's own ranking fills. It is one file, since Numba's cache notices changes in no other.
"""

from typing import Any

import numpy as np

from prial.research._actions import DONE
from prial.research._tensor import STATUSES
from prial.research.batch._compiling import Array, Record, compiled, inlined

PLAYING, FOLDED, COVERED = map(STATUSES.index, ("playing", "folded", "covered"))


@compiled
def start(settings: Array, games: Array, scores: Array, shuffle: bool) -> None:
    for game in games:
        _deal(settings[0], game, scores, shuffle)


@compiled
def step(
    settings: Array, games: Array, scores: Array, ids: Array, rewards: Array, done: Array
) -> int:
    """Returns the first game whose id is illegal, having changed nothing, or else -1."""
    rules = settings[0]
    for row in range(len(games)):
        if not _is_legal(rules, games[row], ids[row]):
            return row
    for row in range(len(games)):
        game = games[row]
        if not game.over:
            _note(rules, game, ids[row])
            if rules.is_poker:
                _bet(rules, game, scores, ids[row])
            else:
                _vie(rules, game, scores, ids[row])
        done[row] = game.over
        for seat in range(rules.seats):
            rewards[row, seat] = game.seats[seat].stack - rules.stacks[seat] if game.over else 0
        if game.over:
            _deal(rules, game, scores, True)
    return -1


@inlined
def _is_legal(rules: Record, game: Record, id: int) -> Any:
    if 0 <= id < rules.first_amount:
        return game.plain >> id & 1 != 0
    return game.low <= id <= game.high and (game.stride == 1 or (id - game.low) % game.stride == 0)


@inlined
def _amount(rules: Record, id: int) -> Any:
    if id < rules.first_amount:
        return 0
    return id - (rules.raise_ if 0 <= rules.raise_ < id else rules.bet)


@inlined
def _note(rules: Record, game: Record, id: int) -> None:
    if id < rules.first_amount:
        column = rules.column[id]
    else:
        column = rules.raise_column if 0 <= rules.raise_ < id else rules.bet_column
    at = game.act
    game.acts[at, 0], game.acts[at, 1], game.acts[at, 2] = game.turn, column, _amount(rules, id)
    game.act = at + 1 if at + 1 < rules.recalled else 0
    game.decisions += 1


# The table


@inlined
def _below(game: Record, count: int) -> Any:
    """By SplitMix64. No number is favoured by more than one part in 2**47."""
    mixed = game.noise = game.noise + np.uint64(0x9E3779B97F4A7C15)
    mixed = (mixed ^ mixed >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    mixed = (mixed ^ mixed >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return np.int64((mixed ^ mixed >> np.uint64(31)) >> np.uint64(11)) * count >> 53


@inlined
def _deal(rules: Record, game: Record, scores: Array, shuffle: bool) -> None:
    for at in range(rules.seats * rules.held if shuffle else 0):
        other = at + _below(game, rules.cards - at)
        game.pack[at], game.pack[other] = game.pack[other], game.pack[at]
    for seat in range(rules.seats):
        game.seats[seat].stack, game.seats[seat].paid = rules.stacks[seat] - rules.ante, rules.ante
        game.seats[seat].bet = game.seats[seat].covered = game.seats[seat].blind_bets = 0
        game.seats[seat].status, game.seats[seat].blind = PLAYING, rules.blind
    game.pot = game.open_pot = rules.ante * rules.seats
    game.turn = game.wagers = game.decisions = game.coverers = game.over = game.act = 0
    game.playing, game.asker = rules.seats, -1
    if rules.is_poker:
        _open_the_round(rules, game, scores)
    else:
        game.stake = rules.ante if rules.is_chaal else rules.min_bet
        _offer_vying(rules, game)


@inlined
def _offer(game: Record, plain: int, low: int, high: int, stride: int) -> None:
    game.plain, game.low, game.high, game.stride = plain, low, high, stride


@inlined
def _next(rules: Record, game: Record, seat: int, way: int) -> int:
    """Of those who are playing, to the left or, for -1, the right."""
    while True:
        seat += way
        seat = 0 if seat == rules.seats else rules.seats - 1 if seat < 0 else seat
        if game.seats[seat].status == PLAYING:
            return seat


@inlined
def _pay(game: Record, seat: int, chips: int) -> None:
    game.seats[seat].stack -= chips
    game.seats[seat].paid += chips
    game.pot += chips
    game.open_pot += chips


@inlined
def _leave(game: Record, seat: int, status: int) -> None:
    game.seats[seat].status = status
    game.playing -= 1


@inlined
def _score(rules: Record, game: Record, scores: Array, seat: int) -> Any:
    key = 0
    for card in range(rules.held):
        key = key * len(game.pack) + game.pack[card * rules.seats + seat]
    return int(scores[key])


# Several seats are a bit for each.


@inlined
def _still_playing(rules: Record, game: Record) -> int:
    seats = 0
    for seat in range(rules.seats):
        seats |= (game.seats[seat].status == PLAYING) << seat
    return seats


@inlined
def _best(rules: Record, game: Record, scores: Array, seats: int) -> tuple[int, int]:
    """Those with the best hand, and its score."""
    winners, top = 0, -1
    for seat in range(rules.seats):
        if seats >> seat & 1:
            score = _score(rules, game, scores, seat)
            if score > top:
                winners, top = 0, score
            winners |= (score == top) << seat
    return winners, top


@inlined
def _award(rules: Record, game: Record, winners: int, chips: int) -> None:
    """Odd chips go in turn from eldest."""
    count = 0
    for seat in range(rules.seats):
        count += winners >> seat & 1
    share, odd = chips // count, chips % count
    for seat in range(rules.seats):
        if winners >> seat & 1:
            game.seats[seat].stack += share + (odd > 0)
            odd -= 1
    game.pot -= chips


# Brag and Teen Patti: _steps/vying.py, vie.py and chaal.py


@inlined
def _price(rules: Record, game: Record) -> Any:
    if rules.is_chaal:
        return game.stake if game.seats[game.turn].blind else 2 * game.stake
    return (game.stake + 1) // 2 if game.seats[game.turn].blind else game.stake


@inlined
def _offer_vying(rules: Record, game: Record) -> None:
    blind, stack, price = (
        game.seats[game.turn].blind != 0,
        game.seats[game.turn].stack,
        _price(rules, game),
    )
    other_blind = game.seats[_next(rules, game, game.turn, -1)].blind != 0
    plain = 1 << rules.fold | blind << rules.look
    if blind and 0 < rules.max_blind <= game.seats[game.turn].blind_bets:
        _offer(game, plain, 1, 0, 1)
    elif stack < price:
        _offer(game, plain | 1 << rules.cover, 1, 0, 1)
    elif rules.is_chaal:
        if game.playing > 2:
            plain |= (not (blind or other_blind)) << rules.sideshow
        else:
            plain |= (blind or not other_blind) << rules.show
        may_double = 2 * game.stake <= rules.cap * rules.ante and 2 * price <= stack
        _offer(game, plain, rules.bet + price, rules.bet + price * (1 + may_double), price)
    else:
        may_see = game.playing == 2 and game.wagers > 0 and stack >= 2 * price
        if may_see and (not other_blind or (blind and rules.blind_sees_blind)):
            plain |= 1 << rules.see
        most = (rules.limit + 1) // 2 if blind else rules.limit
        _offer(game, plain, rules.bet + price, rules.bet + (most if 0 < most < stack else stack), 1)


@inlined
def _vie(rules: Record, game: Record, scores: Array, id: int) -> None:
    seat, pot_is_full = game.turn, False
    if id >= rules.first_amount:
        _stay_in(rules, game, _amount(rules, id))
        pot_is_full = 0 < rules.pot_limit <= game.pot
    elif id == rules.look:
        game.seats[seat].blind = False
        _offer_vying(rules, game)
        return
    elif id == rules.fold:
        _leave(game, seat, FOLDED)
    elif id == rules.cover:
        _pay(game, seat, game.seats[seat].stack)
        game.seats[seat].covered, game.open_pot = game.open_pot, 0
        game.covering[game.coverers] = seat
        game.coverers += 1
        _leave(game, seat, COVERED)
    elif id == rules.sideshow:
        _pay(game, seat, _price(rules, game))
        game.asker, game.turn = seat, _next(rules, game, seat, -1)
        _offer(game, 1 << rules.accept | 1 << rules.refuse, 1, 0, 1)
        return
    elif game.asker >= 0:
        if id == rules.accept:
            _challenge(rules, game, scores, game.asker, seat)
        seat, game.asker = game.asker, -1
    else:
        _pay(game, seat, _price(rules, game) * (2 if id == rules.see else 1))
        _challenge(rules, game, scores, seat, _next(rules, game, seat, -1))
    if pot_is_full or game.playing == 1:
        _settle_kitties(rules, game, scores)
    else:
        game.turn = _next(rules, game, seat, 1)
        _offer_vying(rules, game)


@inlined
def _stay_in(rules: Record, game: Record, bet: int) -> None:
    blind = game.seats[game.turn].blind
    _pay(game, game.turn, bet)
    game.wagers += 1
    if rules.is_chaal:
        game.stake = bet if blind else bet // 2
        game.seats[game.turn].blind_bets += blind
    else:
        stake = 2 * bet if blind else bet
        game.stake = rules.limit if 0 < rules.limit < stake else stake


@inlined
def _challenge(rules: Record, game: Record, scores: Array, challenger: int, holder: int) -> None:
    """The challenger loses a tie."""
    wins = _score(rules, game, scores, challenger) > _score(rules, game, scores, holder)
    _leave(game, holder if wins else challenger, FOLDED)


@inlined
def _settle_kitties(rules: Record, game: Record, scores: Array) -> None:
    winners, top = _best(rules, game, scores, _still_playing(rules, game))
    _award(rules, game, winners, game.open_pot)
    for at in range(game.coverers - 1, -1, -1):
        coverer = int(game.covering[at])
        score = _score(rules, game, scores, coverer)
        if score > top:
            winners, top = 1 << coverer, score
        _award(rules, game, winners, game.seats[coverer].covered)
    game.over = True


# Indian Poker: _steps/betting.py and showdown.py


@inlined
def _able(rules: Record, game: Record) -> int:
    count = 0
    for seat in range(rules.seats):
        count += game.seats[seat].status == PLAYING and game.seats[seat].stack > 0
    return count


@inlined
def _open_the_round(rules: Record, game: Record, scores: Array) -> None:
    game.stake, game.to_answer = 0, _able(rules, game)
    if game.to_answer > 1:
        _ask_the_next(rules, game, rules.seats - 1)
    else:
        _show_down(rules, game, scores)
        _offer(game, 1 << DONE, 1, 0, 1)


@inlined
def _ask_the_next(rules: Record, game: Record, seat: int) -> None:
    seat = _next(rules, game, seat, 1)
    while game.seats[seat].stack == 0:
        seat = _next(rules, game, seat, 1)
    game.turn, bet, most = seat, game.stake, game.seats[seat].bet + game.seats[seat].stack
    most = bet + rules.limit if 0 < rules.limit < most - bet else most
    least, answers = min(bet + rules.min_bet, most), 1 << rules.fold | 1 << rules.call
    if not bet:
        _offer(game, 1 << rules.check, rules.bet + least, rules.bet + most, 1)
    elif most > bet and game.wagers <= rules.max_raises and _able(rules, game) > 1:
        _offer(game, answers, rules.raise_ + least, rules.raise_ + most, 1)
    else:
        _offer(game, answers, 1, 0, 1)


@inlined
def _bet(rules: Record, game: Record, scores: Array, id: int) -> None:
    seat = game.turn
    game.to_answer -= 1
    if id >= rules.first_amount:
        game.stake, game.to_answer = _amount(rules, id), _able(rules, game) - 1
        game.wagers += 1
    if id == rules.fold:
        _leave(game, seat, FOLDED)
    else:
        chips = min(game.stake - game.seats[seat].bet, game.seats[seat].stack)
        _pay(game, seat, chips)
        game.seats[seat].bet += chips
    if game.to_answer:
        _ask_the_next(rules, game, seat)
    else:
        _show_down(rules, game, scores)


@inlined
def _show_down(rules: Record, game: Record, scores: Array) -> None:
    """Each level of what was paid is a pot, unless it has the same claimants as the last."""
    playing, with_chips = _still_playing(rules, game), 0
    for seat in range(rules.seats):
        with_chips |= (game.seats[seat].stack > 0) << seat
    below = chips = claimants = 0
    while chips < game.pot:
        level, payers, count = game.pot + below, 0, 0
        for seat in range(rules.seats):
            if game.seats[seat].paid > below:
                level, payers, count = (
                    min(level, game.seats[seat].paid),
                    payers | 1 << seat,
                    count + 1,
                )
        now = playing & (payers | with_chips) or playing
        if chips and now != claimants:
            _award(rules, game, _best(rules, game, scores, claimants)[0], chips)
            chips = 0
        claimants, chips, below = now, chips + (level - below) * count, level
    _award(rules, game, _best(rules, game, scores, claimants)[0], chips)
    game.over, game.open_pot = True, 0
