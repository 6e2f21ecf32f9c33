"""Changing cards at a draw: this seat's choice, and what others' draws say of their hands."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations

import numpy as np

from prial._analysis import opponents as model
from prial._analysis.arrays import Bools, Floats, Ints, deal, share_below
from prial._analysis.opponents import Rival, believe, likelihood
from prial._analysis.spot import Spot, Verdict, Worth, percent, typical
from prial._analysis.values import values
from prial._analysis.wagers import Wagers
from prial._engine.actions import Action
from prial._engine.rules import Rules

SIZE = 5


def draws(rules: Rules) -> bool:
    return "max_draw" in rules.values


@lru_cache(maxsize=8)
def _discards(most: int) -> Bools:
    """A row for each choice of places to discard, standing pat first."""
    choices = [it for size in range(most + 1) for it in combinations(range(SIZE), size)]
    return np.array([[place in choice for place in range(SIZE)] for choice in choices])


def _merit(rules: Rules, ordered: Ints, found: Ints) -> Floats:
    share = share_below(ordered, found)
    return np.abs(2 * share - 1) if "low" in rules.rankings else share


@dataclass(frozen=True)
class _Pool:
    """Random hands, each drawn to as a sensible player would."""

    held: Ints  # a bit for each card dealt
    dealt: Ints
    final: Ints
    changed: Ints
    promise: Floats  # how good it looks before the draw,
    strength: Floats  # and after


@lru_cache(maxsize=8)
def _pool(rules: Rules) -> _Pool:
    rows, repeats, ranking = 1500, 4, rules.ranking
    cards = deal(np.random.default_rng(0), rules.pack, rows, 50).astype(np.uint8)
    hands, fresh = cards[:, None, None, :SIZE], cards[:, SIZE:]
    windows = np.lib.stride_tricks.sliding_window_view(fresh, SIZE, axis=1)[:, None]

    def promise(discards: Bools, tries: slice) -> Floats:
        found = values(ranking, np.where(discards[:, :, None], windows[:, :, tries], hands))
        return (_merit(rules, typical(rules, SIZE)[::8], found) ** 4).mean(axis=2)

    # A few draws pick out the likely discards, and more draws choose among those.
    every = _discards(int(rules.values["max_draw"]))
    likely = every[np.argsort(-promise(every[None], slice(6)))[:, :6]]
    promises = promise(likely, slice(6, 37))
    chosen = likely[np.arange(rows), promises.argmax(axis=1)]
    final = values(
        ranking, np.where(chosen[:, None], windows[:, 0, -repeats:], hands[:, 0])
    ).ravel()
    best = promises.max(axis=1)
    return _Pool(
        held=(1 << cards[:, :SIZE].astype(np.int64)).sum(axis=1).repeat(repeats),
        dealt=values(ranking, cards[:, :SIZE]).repeat(repeats),
        final=final,
        changed=chosen.sum(axis=1).repeat(repeats),
        promise=share_below(np.sort(best), best).repeat(repeats),
        strength=_merit(rules, np.sort(final), final),
    )


def _changed(spot: Spot, seat: int) -> int | None:
    acts = (it for it in spot.view._this_deal if it.kind == "act" and it.seat == seat)
    return next((len(it.cards) for it in acts if it.what in ("stand", "discard")), None)


def has_drawn(spot: Spot) -> bool:
    return _changed(spot, spot.seat) is not None


def imagine_drawers(spot: Spot, wagers: Wagers, count: int) -> list[Rival]:
    pool, seats, candidates, chances = _pool(spot.rules), spot.rivals(), [], []
    possible = np.flatnonzero(pool.held & sum(1 << card for card in spot.view.hand) == 0)
    for seat in seats:
        some = spot.rng.choice(possible, count)
        before = [it for it in wagers.by_seat[seat] if not it.drawn]
        chance = likelihood(before, pool.promise[some])
        changed, strength = _changed(spot, seat), pool.promise[some]
        if changed is not None:
            strength = pool.strength[some]
            chance *= likelihood([it for it in wagers.by_seat[seat] if it.drawn], strength)
            fits = np.choose(np.minimum(abs(pool.changed[some] - changed), 2), [0.75, 0.12, 0.01])
            chance *= np.where(model.KINDS == model.ERRATIC, 0.17 if changed else 0.5, fits)
        candidates.append((some, strength))
        chances.append(chance)
    rivals, beliefs = [], believe(spot, chances, count)
    for seat, (some, strength), (kinds, picks) in zip(seats, candidates, beliefs, strict=True):
        found = np.where(kinds == model.ERRATIC, pool.dealt[some[picks]], pool.final[some[picks]])
        rivals.append(Rival(seat, kinds, strength[picks], found))
    return rivals


def _after_each_discard(spot: Spot, rivals: list[Rival], count: int) -> Floats:
    """For each discard and each imagined draw, the share of the pot."""
    discards = _discards(int(spot.rules.values["max_draw"]))
    # Each discard takes its cards from the top of the same imagined stock.
    fresh = spot.unseen(count, SIZE)[:, np.maximum(discards.cumsum(axis=1) - 1, 0)]
    found = spot.values(np.where(discards, fresh, np.array(spot.view.hand))).T
    distinct, where = np.unique(found, return_inverse=True)
    beaten = np.array([share_below(np.sort(rival.value), distinct) for rival in rivals])
    shares = beaten.prod(axis=0)
    if "low" in spot.rules.rankings:
        shares = (shares + (1 - beaten).prod(axis=0)) / 2
    return shares[where].reshape(found.shape)


def my_final_values(spot: Spot, rivals: list[Rival], count: int) -> Ints:
    shares = _after_each_discard(spot, rivals, 120)
    keep = _discards(int(spot.rules.values["max_draw"]))[shares.mean(axis=1).argmax()]
    return spot.values(np.where(keep, spot.unseen(count, SIZE), np.array(spot.view.hand)))


def weigh_draw(spot: Spot) -> Verdict:
    view, count = spot.view, spot.count(1000)
    shares = _after_each_discard(spot, imagine_drawers(spot, Wagers(view), count), count)
    worths = []
    for places, share in zip(_discards(int(spot.rules.values["max_draw"])), shares, strict=True):
        cards = [card for card, goes in zip(view.hand, places, strict=True) if goes]
        action = Action("discard", None, [cards]) if cards else Action("stand")
        reason = f"you end with the best hand {percent(float(share.mean()))} of the time"
        worths.append(Worth(action, share, reason))
    return Verdict(
        worths, "pot share", "Opponents draw sensibly, to hands that fit their betting.", 0.005
    )
