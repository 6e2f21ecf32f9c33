"""How exploitable any bot is, in a game that the solver can hold.

A bot only acts, so its mixed strategy is found by asking: at each decision that its own play
reaches, it is shown random hands from each band of strength, and its answers are counted.
"""

from collections.abc import Callable
from math import ceil
from random import Random
from typing import Any, NamedTuple

import numpy as np

from prial._analysis.arrays import Floats
from prial._cards import WITH_JOKER, Cards
from prial._engine.legal import checked
from prial._engine.rules import Rules
from prial._engine.view import View
from prial._engine.viewing import view_of
from prial._solver.cfr.layers import Layers
from prial._solver.cfr.measuring import Policy, best_reply, winnings
from prial._solver.cfr.showdowns import exact_showdowns
from prial._solver.cfr.sweeps import Sweeper, Table, chances
from prial._solver.declaring import Declarations
from prial._solver.hands import classes_of
from prial._solver.solution import DECLARATIONS
from prial._solver.solvable import check_solvable, is_outward, match_of
from prial._solver.tree.exploring import dealt
from prial._solver.tree.nodes import Decision, End, Tree
from prial._solver.tree.sizing import sized_tree

Act = Callable[[View], object]  # gives an action, or with less noise a dict of their chances


class Bounds(NamedTuple):
    """Chips a game, as a mean over the seats. The two close in as more hands are shown."""

    low: float  # what the best response to one sample wins from another, which is no fluke
    high: float  # what it wins from its own sample, noise and all
    questions: int


class _Prober:
    def __init__(
        self, act: Act, rules: Rules, stacks: tuple[int, ...], hands: int, bands: int, seed: int
    ) -> None:
        self.act, self.rules, self.stacks, self.rng = act, rules, stacks, Random(seed)
        self.classes = classes = classes_of(rules.ranking, rules.pack, is_outward(rules))
        self.bands = classes.levels if classes.levels.max() < bands else classes.bands(bands)
        of_hand = self.bands[classes.of_hand]
        self.members = [classes.hands[of_hand == band] for band in range(of_hand.max() + 1)]
        self.quota = hands * np.bincount(of_hand) / len(of_hand)
        self.questions = 0

    def _hands(self, seat: int, band: int) -> list[Cards]:
        seen = tuple(WITH_JOKER[card] for card in self.rng.choice(self.members[band]))
        rest, size = [card for card in self.rules.pack if card not in seen], len(seen)
        others = self.rng.sample(rest, size * (len(self.stacks) - 1))
        hands = [tuple(others[at : at + size]) for at in range(0, len(others), size)]
        hands.insert(1 - seat if self.classes.outward else seat, seen)
        return hands

    def _answers(
        self, seat: int, line: list[tuple[int, str]], actions: tuple[str, ...], reach: Floats
    ) -> Floats:
        """A reach of one number is a blind player's, who gives one answer for every band."""
        counts = np.zeros((len(actions), len(reach)))
        quota = self.quota if len(reach) > 1 else self.quota.sum() / 4
        for band in np.flatnonzero(reach):
            for _ in range(ceil((quota * reach)[band])):
                game = dealt(self.rules, self.stacks, self._hands(seat, int(band)))
                for move in line:
                    game.apply(*move)
                answer, legal = self.act(view_of(game, seat)), game.legal_actions(seat)
                for action, chance in (answer if isinstance(answer, dict) else {answer: 1}).items():
                    counts[actions.index(str(checked(legal, action))), band] += chance
                self.questions += 1
        return counts

    def policy(self, tree: Tree) -> Policy:
        weights = Table.zeros(tree.size, len(self.members), np.float32)

        def visit(seat: int, at: Decision, line: list[tuple[int, str]], reach: Floats) -> None:
            position, reaches = at.position, [reach] * len(at.position.actions)
            if position.seat == seat:
                reach = reach if position.is_blind else reach * np.ones(len(self.members))
                counts = self._answers(seat, line, position.actions, reach)
                weights[position.is_blind][at.rows] = counts
                reaches = [*reach * counts / np.maximum(1, counts.sum(axis=0))]
            for action, after, on in zip(
                position.actions, tree.following(at), reaches, strict=True
            ):
                if on.any() and not isinstance(after, End):
                    visit(seat, after, [*line, (position.seat, action)], on)

        for seat in 0, 1:
            visit(seat, tree.root, [], np.ones(1))
        return Policy(weights, self.bands)

    def going_in(self) -> Floats:
        counts = self._answers(0, [], DECLARATIONS, np.ones(len(self.members)))
        return chances(counts)[0, self.bands]


def bot_exploitability(
    act: Act, rules: Rules, stacks: tuple[int, ...], hands: int, bands: int, seed: int = 0
) -> Bounds:
    """Takes two samples, each of about `hands` hands for each seat. In Guts, of the first deal."""
    check_solvable(rules, len(stacks))
    prober = _Prober(act, rules, stacks, hands, bands, seed)
    lows: list[Any] = []
    highs: list[float] = []
    if match := match_of(rules):
        model = Declarations(match, len(stacks), match.ante * len(stacks))
        ins = [prober.going_in() for _ in range(2)]
        gains = [model.gains(it) for it in ins]
        for at in 0, 1:
            highs.append(model.exploitability(ins[at], gains[at]))
            lows.append(model.classes.shares @ (((gains[at] > 0) - ins[1 - at]) * gains[1 - at]))
    elif (tree := sized_tree(rules, stacks, 3)).positions:
        sweeper = Sweeper(Layers(tree), exact_showdowns(prober.classes))
        samples = [prober.policy(tree) for _ in range(2)]
        for at, seat in (0, 0), (0, 1), (1, 0), (1, 1):
            reply = Table.zeros(tree.size, sweeper.columns, np.uint8)
            highs.append(best_reply(sweeper, samples[at], seat, reply))
            lows.append(winnings(sweeper, seat, Policy(reply), samples[1 - at]))
    return Bounds(float(np.mean(lows or 0)), float(np.mean(highs or 0)), prober.questions)
