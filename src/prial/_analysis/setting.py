"""Setting six to thirteen cards. Every split is tried."""

from itertools import permutations, product
from math import prod

import numpy as np

from prial._analysis.arrays import Floats, Ints
from prial._analysis.race import race_chance
from prial._analysis.splits import all_splits, set_strongest_first, set_well, triples
from prial._analysis.spot import Spot, Verdict, Worth, certain, percent
from prial._analysis.values import kinds
from prial._cards import Cards
from prial._engine.actions import Action
from prial._engine.choices import Setting
from prial._engine.legal import choice_for
from prial._rankings.brag import HIGH_CARD
from prial._steps.setting import Fours, Points, SetHands, Sweep
from prial._words import all_of

ASSUMPTION = "Opponents hold the other cards at random. Half set well, and half strongest first."
_BLOCKING = "Here it pays to stop another's sweep, which keeps the pot in play for all."
SHOWN = 8
_FORLORN, _SLIGHT = 0.01, 0.003  # a chance of sweeping, and a share of the pot


class _Layouts:
    """This seat's three-card hands from the best down, and opponents' settings to meet them."""

    def __init__(self, spot: Spot, step: SetHands, count: int) -> None:
        is_known = 2 <= step.hands <= 4 and step.hand_size <= 13 and not spot.known.shared
        spot.refuse_unless(is_known, "setting is known only for six to thirteen cards of one's own")
        choice = choice_for(spot.legal, "set")
        assert isinstance(choice, Setting)
        self.choice, self.size, self.rivals = choice, len(choice.cards), len(spot.rivals())
        cards = np.array(choice.cards)[triples(self.size)]
        order = np.argsort(-spot.values(cards), kind="stable")
        self.cards, self.values = cards[order], spot.values(cards[order])
        hands = list(np.argsort(order).astype(np.int16)[all_splits(self.size)])
        for end in range(len(hands) - 1, 0, -1):  # puts each split best first
            for at in range(end):
                pair = hands[at : at + 2]
                hands[at : at + 2] = np.minimum(*pair), np.maximum(*pair)
        self.splits = hands

        dealt = spot.unseen(count, self.size).astype(np.uint8)
        if spot.rules.step_of(Fours):  # which would have ended the deal
            ranks = np.sort(dealt // 4, axis=1)
            dealt = dealt[~(ranks[:, 3:] == ranks[:, :-3]).any(axis=1)]
        found = spot.values(dealt[:, triples(self.size)])
        plain = set_strongest_first(found, self.size)
        some = found[: len(found) // (4 if self.size > 9 else 1)]
        well = set_well(some, self.size, plain, self.rivals, isinstance(step, Sweep))
        self.theirs = np.concatenate([plain, np.resize(well, plain.shape)])

    def action(self, hands: Ints) -> Action:
        return Action("set", None, self.cards[hands].tolist())

    def hands_of(self, action: Action) -> Ints:
        rows = {frozenset(cards): at for at, cards in enumerate(self.cards.tolist())}
        return np.array([rows[frozenset(hand)] for hand in action.groups])


def _worth(spot: Spot, action: Action, outcomes: Floats, chances: list[float], aim: str) -> Worth:
    def kind(hand: Cards) -> str:
        return spot.rules.ranking.kind(spot.rules.ranking.score(hand))

    hands = [f"{kind(hand)} {percent(it)}" for hand, it in zip(action.groups, chances, strict=True)]
    return Worth(action, outcomes, f"each hand wins: {all_of(hands)}{aim}", tuple(chances))


def _best_few(layouts: _Layouts, merit: Floats, split: list[Ints]) -> list[Ints]:
    """The best splits, leaving out any that differ only in suits that do not matter."""
    top = np.argpartition(-merit, min(200, len(merit) - 1))[:200]
    chosen: dict[bytes, Ints] = {}
    for column in top[np.lexsort((top, -merit[top]))].tolist():
        hands = np.array([row[column] for row in split])
        chosen.setdefault(layouts.values[hands].tobytes(), hands)
        if len(chosen) == SHOWN:
            break
    return [*chosen.values()]


def weigh_sweep(spot: Spot, step: Sweep) -> Verdict:
    layouts = _Layouts(spot, step, spot.count(1200))
    count, hands = spot.count(3000), layouts.choice.hands
    theirs = layouts.theirs[spot.rng.integers(len(layouts.theirs), size=(layouts.rivals, count))]
    best = theirs.max(axis=0)
    # By each hand's result (lost, tied or won), whether this seat takes the pot, or a rival.
    results = [*product(range(3), repeat=hands)]
    bests = [[([1], [0, 1], [0])[it] for it in result] for result in results]
    mine, rival = (
        np.array([step.takes_pot(seat, it) for it in bests], np.float32) for seat in (0, 1)
    )
    mine /= 1 + rival
    # A rival must also see off the other rivals.
    places = 3 ** np.arange(hands)[::-1]
    tops = np.where(theirs < best, 0, np.where((theirs == best).sum(axis=0) > 1, 1, 2))
    clear = np.array([step.takes_pot(0, it) for it in bests])[tops @ places].any(axis=0)
    meeting = [
        (1 + np.sign(layouts.values[:, None] - column)).astype(np.uint8) for column in best.T
    ]

    def outcomes(split: Ints, blocking: bool) -> Floats:
        result = sum(meeting[at][split[at]] * np.uint8(places[at]) for at in range(hands))
        if not blocking:
            return mine[result]
        # A pot that nobody takes is played for again, and is everyone's alike.
        stays = (mine[result] == 0) & ~(clear & (rival[result] > 0))
        return mine[result] + stays / np.float32(layouts.rivals + 1)

    splits, blocking = np.array(layouts.splits), spot.skill.blocking
    # Where the aim cannot tell settings apart, the one that wins more hands is the safer.
    wins = np.array([(it == 2).mean(axis=1) for it in meeting])
    spare = 1e-4 * sum(wins[at][splits[at]] for at in range(hands))
    merits = outcomes(splits, blocking).mean(axis=1)
    if spot.skill.coaching:  # which counts stopping others only where that changes the answer
        shares = outcomes(splits, True).mean(axis=1)
        is_forlorn = merits.max() < _FORLORN
        if is_forlorn or shares.max() - shares[(merits + spare).argmax()] > _SLIGHT:
            blocking, merits = True, shares
    worths = []
    own = [layouts.hands_of(spot.own)] if spot.own else []
    for split in _best_few(layouts, merits + spare, layouts.splits) + own:
        chances = [float(wins[at][hand]) for at, hand in enumerate(split)]
        worths.append(_worth(spot, layouts.action(split), outcomes(split, blocking), chances, ""))
    assumption = f"{_BLOCKING} {ASSUMPTION}" if blocking else ASSUMPTION
    return Verdict(worths, "pot share" if blocking else "sweep", assumption, _SLIGHT)


def _race_values(spot: Spot, step: Points, unscored: float) -> Floats | None:
    """The chance of winning the game, for each pattern of hands won and not won.

    It is None while nobody can reach the target in this deal, when points are the aim.
    """
    before, target, hands = [it.score for it in spot.view.players], step.target, step.hands
    if max(before) + hands + step.bonus < target:
        return None
    rivals = spot.rivals()

    def afterwards(scores: list[int]) -> float:
        scores = [
            now + step.bonus * (now - then == hands)
            for now, then in zip(scores, before, strict=True)
        ]
        if (winner := step.winner(scores)) is not None:
            return float(winner == spot.seat)
        return race_chance(scores, spot.seat, max(target, max(scores) + 1))

    def chance(scores: list[int], pattern: tuple[int, ...]) -> float:
        if not pattern or (max(scores) >= target and not step.finish_deal):
            return afterwards(scores)
        marks = [spot.seat] if pattern[0] else rivals
        after = [[score + (at == seat) for at, score in enumerate(scores)] for seat in marks]
        marked = sum(chance(it, pattern[1:]) for it in after) / len(marks)
        return (
            marked
            if pattern[0]
            else (1 - unscored) * marked + unscored * chance(scores, pattern[1:])
        )

    return np.array([chance(before, it) for it in product((0, 1), repeat=hands)], np.float32)


def _point_values(spot: Spot, step: Points) -> Floats | None:
    """The points for each pattern of hands won and not won, or None if they simply add up."""
    if not step.bonus:
        return None
    points = np.array([*map(sum, product((0, 1), repeat=step.hands))], np.float32)
    if not spot.skill.blocking:
        points[-1] += step.bonus
        return points
    # A hand's point is also denied to a rival, and a bonus is not. Nor is a rival's crash welcome.
    rivals = len(spot.rivals())
    points[-1] += step.bonus * rivals / (rivals + 1)
    points[0] -= step.bonus / (rivals + 1) / rivals ** (step.hands - 1)
    return points


def _worth_reordering(splits: list[Ints], merits: Floats, aims: Floats | None) -> list[Ints]:
    """The splits that mark most in their best order. With aims, hands count as they matter."""
    if aims is not None:
        by_hand = aims.reshape((2,) * len(splits))
        merits = merits * np.array([[np.diff(by_hand, axis=at).mean()] for at in range(4)])
    # Any two hands, played either way round as the first two, or as the last two.
    pairs = merits[::2, :, None] + merits[1::2, None]
    early, late = np.maximum(pairs, pairs.transpose(0, 2, 1)).reshape(2, -1)
    best = np.zeros(len(splits[0]), merits.dtype)
    for a, b, c, d in (0, 1, 2, 3), (0, 2, 1, 3), (0, 3, 1, 2):
        one, other = (splits[x] * merits.shape[1] + splits[y] for x, y in ((a, b), (c, d)))
        np.maximum(best, early.take(one) + late.take(other), out=best)
        np.maximum(best, late.take(one) + early.take(other), out=best)
    top = np.argpartition(-best, 1000)[:1000]
    return [column[top] for column in splits]


def weigh_points(spot: Spot, step: Points) -> Verdict:
    layouts = _Layouts(spot, step, spot.count(1000))
    hands, theirs = layouts.choice.hands, np.sort(layouts.theirs, axis=0)
    beaten, tied = (
        np.array([column.searchsorted(layouts.values, side) for column in theirs.T]) / len(theirs)
        for side in ("left", "right")
    )
    wins = (beaten**layouts.rivals).astype(np.float32)
    if step.pair_or_better:
        wins *= kinds(layouts.values) > HIGH_CARD
    # A tie stops a rival's point, and against one rival that is as good as half a point.
    merits = (
        wins
        + ((tied**layouts.rivals - wins) / (layouts.rivals + 1)).astype(np.float32)
        * spot.skill.blocking
    )
    race = _race_values(spot, step, 0.05)
    aims = _point_values(spot, step) if race is None else race

    def merit(split: list[Ints]) -> Floats:
        chances = [merits[at].take(hand) for at, hand in enumerate(split)]
        if aims is None:
            return sum(chances[1:], chances[0])
        partial: list[Floats] = list(aims)
        for chance in reversed(chances):
            partial = [
                lost + chance * (won - lost)
                for lost, won in zip(partial[::2], partial[1::2], strict=True)
            ]
        return partial[0]

    columns, shown = [it.astype(np.intp) for it in layouts.splits], []
    if not step.ordered and hands == 4:  # there are too many to try in every order
        columns = _worth_reordering(columns, merits, aims)
    for order in [range(hands)] if layouts.choice.ordered else permutations(range(hands)):
        split = [columns[at] for at in order]
        shown += _best_few(layouts, merit(split), split)
    worths = []
    for hands_set in shown + ([layouts.hands_of(spot.own)] if spot.own else []):
        chances = [float(wins[at][hand]) for at, hand in enumerate(hands_set)]
        crash = prod(chances)
        aim = "" if race is None else f", for {sum(chances) + step.bonus * crash:.2f} points"
        aim += f", with a crash about {percent(crash)} of the time" * bool(step.bonus)
        worth = certain(float(merit([*hands_set[:, None]])[0]))
        worths.append(_worth(spot, layouts.action(hands_set), worth, chances, aim))
    unit, tolerance = ("points", 0.03) if race is None else ("game", 0.005)
    return Verdict(worths, unit, ASSUMPTION, tolerance)
