"""Changing cards at a draw: this seat's choice, and what others' draws say of their hands."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations

import numpy as np

from prial._analysis import opponents as model
from prial._analysis.arrays import Bools, Floats, Ints, deal, share_below
from prial._analysis.choosing import weigh_choice
from prial._analysis.opponents import Rival, believe, fits_draw, likelihood
from prial._analysis.plain import has_plain_hands
from prial._analysis.spot import Read, Spot, Verdict, Worth, percent, typical
from prial._analysis.values import values
from prial._analysis.wagers import Wagers
from prial._engine.actions import Action
from prial._engine.rules import Rules
from prial._steps.betting import Bet
from prial._steps.dealing import Down
from prial._steps.drawing import Draw
from prial._steps.showdown import splits_high_low


@lru_cache(maxsize=64)
def plain_draw(rules: Rules) -> Draw | None:
    """The game's draw, if a few cards are dealt face down and nothing else ever changes them."""
    deal, *rest = [it for it in rules.plan if it.dealt or it.shared or it.verbs]
    others = [step for step in rest if not isinstance(step, Bet)]
    plain = type(deal) is Down and len(others) == 1 and isinstance(others[0], Draw)
    return rules.step_of(Draw) if plain and deal.dealt <= 5 and has_plain_hands(rules) else None


@lru_cache(maxsize=8)
def _discards(step: Draw) -> Bools:
    """A row for each choice of places to discard, standing pat first."""
    places = range(step.hand_size)
    choices = [it for size in (0, *step.sizes) for it in combinations(places, size)]
    return np.array([[place in choice for place in places] for choice in choices])


def _merit(rules: Rules, ordered: Ints, found: Ints) -> Floats:
    share = share_below(ordered, found)
    return np.abs(2 * share - 1) if splits_high_low(rules) else share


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
def _pool(step: Draw) -> _Pool:
    rows, repeats, rules, size = 1500, 4, step.rules, step.hand_size
    ranking, many = rules.ranking, min(50, len(rules.pack))
    cards = deal(np.random.default_rng(0), rules.pack, rows, many).astype(np.uint8)
    hands, fresh = cards[:, None, None, :size], cards[:, size:]
    windows = np.lib.stride_tricks.sliding_window_view(fresh, size, axis=1)[:, None]

    def promise(discards: Bools, tries: slice) -> Floats:
        found = values(ranking, np.where(discards[:, :, None], windows[:, :, tries], hands))
        return (_merit(rules, typical(rules, size)[::8], found) ** 4).mean(axis=2)

    # A few draws pick out the likely discards, and more draws choose among those.
    every = _discards(step)
    likely = every[np.argsort(-promise(every[None], slice(6)))[:, :6]]
    promises = promise(likely, slice(6, -repeats))
    chosen = likely[np.arange(rows), promises.argmax(axis=1)]
    final = values(
        ranking, np.where(chosen[:, None], windows[:, 0, -repeats:], hands[:, 0])
    ).ravel()
    best = promises.max(axis=1)
    return _Pool(
        held=(1 << cards[:, :size].astype(np.int64)).sum(axis=1).repeat(repeats),
        dealt=values(ranking, cards[:, :size]).repeat(repeats),
        final=final,
        changed=chosen.sum(axis=1).repeat(repeats),
        promise=share_below(np.sort(best), best).repeat(repeats),
        strength=_merit(rules, np.sort(final), final),
    )


def _changed(spot: Spot, step: Draw, seat: int) -> int | None:
    acts = spot.known.position.acts
    return next((size for by, verb, size in acts if by == seat and verb in step.verbs), None)


def imagine_drawers(spot: Spot, step: Draw, wagers: Wagers, count: int) -> list[Rival]:
    pool, seats, candidates, chances = _pool(step), spot.rivals(), [], []
    possible = np.flatnonzero(pool.held & sum(1 << card for card in spot.view.hand) == 0)
    for seat in seats:
        some = spot.rng.choice(possible, count)
        before = [it for it in wagers.by_seat[seat] if it.step < step.place]
        chance = likelihood(before, pool.promise[some])
        changed, strength = _changed(spot, step, seat), pool.promise[some]
        if changed is not None:
            strength = pool.strength[some]
            chance *= likelihood(
                [it for it in wagers.by_seat[seat] if it.step > step.place], strength
            )
            chance *= fits_draw(pool.changed[some], changed)
        candidates.append((some, strength))
        chances.append(chance)
    rivals, beliefs = [], believe(spot, chances, count)
    for seat, (some, strength), (kinds, picks) in zip(seats, candidates, beliefs, strict=True):
        found = np.where(kinds == model.ERRATIC, pool.dealt[some[picks]], pool.final[some[picks]])
        rivals.append(Rival(seat, kinds, strength[picks], found))
    return rivals


def _after_each_discard(spot: Spot, step: Draw, rivals: list[Rival], count: int) -> Floats:
    """For each discard and each imagined draw, the share of the pot."""
    discards, size = _discards(step), step.hand_size
    # Each discard takes its cards from the top of the same imagined stock.
    stock = spot.unseen(count, size)
    fresh = stock[:, np.maximum(discards.cumsum(axis=1) - 1, 0)]
    hands = np.where(discards, fresh, np.array(spot.view.hand))
    found = spot.values(hands).T
    distinct, where = np.unique(found, return_inverse=True)
    beaten = np.array([share_below(np.sort(rival.value), distinct) for rival in rivals])
    shares = beaten.prod(axis=0)
    if splits_high_low(spot.rules):
        shares = (shares + (1 - beaten).prod(axis=0)) / 2
    return shares[where].reshape(found.shape)


def my_final_values(spot: Spot, step: Draw, rivals: list[Rival], count: int) -> Ints:
    shares = _after_each_discard(spot, step, rivals, 120)
    keep = _discards(step)[shares.mean(axis=1).argmax()]
    return spot.values(np.where(keep, spot.unseen(count, step.hand_size), np.array(spot.view.hand)))


def weigh_draw(spot: Spot, step: Draw) -> Verdict:
    if not plain_draw(spot.rules):
        return weigh_choice(spot, step)
    view, count, wagers = spot.view, spot.count(1000), Wagers(spot.known)
    rivals = imagine_drawers(spot, step, wagers, count)
    shares = _after_each_discard(spot, step, rivals, count)
    worths = []
    for places, share in zip(_discards(step), shares, strict=True):
        cards = [card for card, goes in zip(view.hand, places, strict=True) if goes]
        action = Action("discard", None, [cards]) if cards else Action("stand")
        reason = f"you end with the best hand {percent(float(share.mean()))} of the time"
        worths.append(Worth(action, share, reason))
    assumption = "Opponents draw sensibly, to hands that fit their betting."

    def reads() -> dict[int, Read]:
        theirs, mine = [it.value for it in rivals], my_final_values(spot, step, rivals, count)
        return spot.reads([it.seat for it in rivals], np.array(theirs), mine)

    return Verdict(worths, "pot share", assumption, 0.005, reads=reads)
