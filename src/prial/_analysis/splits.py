"""Every way to set a hand, and how opponents are thought to set theirs."""

from functools import lru_cache

import numpy as np

from prial._analysis.arrays import Floats, Ints, share_below, subsets


@lru_cache(maxsize=4)
def triples(size: int) -> Ints:
    return subsets(size, 3).astype(np.intp)


@lru_cache(maxsize=4)
def _masks(size: int) -> Ints:
    return (1 << triples(size)).sum(axis=1).astype(np.int16)


def _whole_splits(size: int) -> Ints:
    """Every way to part that many cards into threes, each three as a bit mask."""
    splits = np.zeros((1, 0), np.int16)
    for cards in range(3, size + 1, 3):
        grown = []
        for pair in subsets(cards - 1, 2).tolist():  # the two that go with the last card
            rest = [place for place in range(cards - 1) if place not in pair]
            hand = sum(1 << place for place in (*pair, cards - 1))
            grown.append(
                np.column_stack([_spread(rest)[splits], np.full(len(splits), hand, np.int16)])
            )
        splits = np.concatenate(grown)
    return splits


def _spread(places: list[int]) -> Ints:
    """For each bit mask, the mask with its bits moved to these places."""
    spread = np.zeros(1, np.int16)
    for place in places:
        spread = np.concatenate([spread, spread + (1 << place)])
    return spread


@lru_cache(maxsize=4)
def all_splits(size: int) -> Ints:
    """A row for each hand and a column for each split, holding row numbers of `triples`."""
    number = np.zeros(1 << size, np.int16)
    number[_masks(size)] = np.arange(len(_masks(size)))
    whole = _whole_splits(size - size % 3).T
    in_play = subsets(size, size - size % 3).tolist()
    return np.concatenate([number[_spread(places)][whole] for places in in_play], axis=1)


def _branch(found: Ints, size: int, widths: tuple[int, ...]) -> Ints:
    """For each row of three-card values, some settings that start with the strongest hands."""
    order = np.argsort(-found, axis=1)
    ranked, masks = np.take_along_axis(found, order, axis=1), _masks(size)[order]
    rows = np.arange(len(found))[:, None]
    used, picks = np.zeros((len(found), 1), np.int16), np.zeros((len(found), 1, 0), np.intp)
    for width in widths:
        free = (masks[:, None] & used[..., None]) == 0
        chosen: list[Ints] = []
        for _ in range(width):
            pick = free.argmax(axis=2)
            chosen.append(np.where(free.any(axis=2), pick, chosen[0]) if chosen else pick)
            np.put_along_axis(free, pick[..., None], False, axis=2)
        used = np.concatenate([used | masks[rows, pick] for pick in chosen], axis=1)
        picks = np.concatenate([np.dstack([picks, pick]) for pick in chosen], axis=1)
    return -np.sort(-ranked[rows[..., None], picks])


def set_strongest_first(found: Ints, size: int) -> Ints:
    """The values of each row's hands, best first."""
    masks, left, hands = _masks(size), found.copy(), []
    for _ in range(size // 3):
        pick = left.argmax(axis=1)
        hands.append(left[np.arange(len(left)), pick])
        left *= (masks & masks[pick][:, None]) == 0
    return np.column_stack(hands)


def set_well(found: Ints, size: int, usual: Ints, rivals: int, sweeping: bool) -> Ints:
    """As a player would who gives up some of the first hand to do better against `usual`."""
    settings = _branch(found, size, {2: (6, 1), 3: (5, 3, 1), 4: (4, 3, 2, 1)}[size // 3])
    chances: Floats = np.array(
        [
            share_below(np.sort(column), settings[..., at]) ** rivals
            for at, column in enumerate(usual.T)
        ]
    )
    merit = chances.prod(axis=0) if sweeping else chances.sum(axis=0)
    return settings[np.arange(len(found)), merit.argmax(axis=1)]
