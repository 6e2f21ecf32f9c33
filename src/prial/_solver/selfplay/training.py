"""Trains the networks. The judge learns what choices came to, and the player leans to the best."""

from copy import deepcopy

import numpy as np

from prial._analysis.arrays import Floats, resample
from prial._solver.selfplay.batches import Decisions
from prial._solver.selfplay.descent import Descent, new_network
from prial._solver.selfplay.features import FEATURES, SPAN
from prial._solver.selfplay.networks import Network, Networks, layers_of, log_chances
from prial._solver.selfplay.reading import BARRED, SLOTS
from prial._solver.selfplay.rollouts import Rollouts

_ROUNDS = 1400
_DEALS, _TURNS, _LESSONS = 1024, 40, 30  # in a round, and the batches for the judge
_PLAYER, _JUDGE = (128,) * 3, (160,) * 3
_PLAYER_RATE, _JUDGE_RATE, _LAST_PACE = 7e-4, 2.5e-3, 0.02
# Each of these goes from its first figure to its last. The player is paid a little for mixing its
# choices, and more for keeping near its play of some rounds before. Without that, it would chase
# the judge in circles.
_WARMTH, _MEMORY, _PULL = (0.025, 0.005), (3, 24), 0.2
_FAINTEST = -8  # a choice with this log chance is pushed no further, so that it can come back


class Trainer:
    def __init__(self, seed: int = 0, deals: int = _DEALS) -> None:
        self._rng = rng = np.random.default_rng(seed)
        self._networks = Networks(
            new_network(rng, FEATURES, *_PLAYER, SLOTS * (SPAN + 1)),
            new_network(rng, FEATURES, *_JUDGE, SPAN),
        )
        self._player, self._judge = map(Descent, self._networks)
        self._former, self._rollouts = (
            deepcopy(self._networks.player),
            Rollouts(deals, _TURNS, seed),
        )
        self._deals = deals

    def train(self, rounds: int = _ROUNDS) -> Networks:
        """Returns the mean of the networks of the last rounds."""
        average = deepcopy(self._networks)
        for done in range(rounds):
            pace, share = 1 - (1 - _LAST_PACE) * done / rounds, min(1, 1.4 * done / rounds)
            warmth, memory = (first * (last / first) ** share for first, last in (_WARMTH, _MEMORY))
            for _ in range(_TURNS):
                self._play(_PLAYER_RATE * pace, warmth)
            self._study(_JUDGE_RATE * pace)
            _draw_towards(self._former, self._networks.player, 1 / memory)
            for kept, network in zip(average, self._networks, strict=True):
                _draw_towards(kept, network, 1 / (1 + 0.04 * done))
        return average

    def _study(self, rate: float) -> None:
        lessons = self._rollouts.lessons()
        picks = resample(self._rng, lessons.weight, self._deals * _LESSONS)
        for rows in picks.reshape(_LESSONS, -1):
            passed = layers_of(self._networks.judge, lessons.features[rows])
            self._judge.step(passed, np.clip(passed[-1] - lessons.answers[rows], -8, 8), rate)

    def _play(self, rate: float, warmth: float) -> None:
        met = self._rollouts.meet()
        passed = layers_of(self._networks.player, met.features)
        logs = log_chances(passed[-1], met.costs, met.blind)
        self._rollouts.play(np.exp(logs), self._networks)
        former = log_chances(layers_of(self._former, met.features)[-1], met.costs, met.blind)
        bonus = _PULL * (former - logs) - warmth * logs
        self._player.step(passed, -10 * _leanings(met, logs, bonus), rate)


def _leanings(met: Decisions, logs: Floats, bonus: Floats) -> Floats:
    """Which way each of the player's answers should move."""
    blind, held, chances = met.blind[:, None, None], met.held[:, None], np.exp(logs)
    gains = bonus + np.where(blind, (met.worths * held).sum(axis=2, keepdims=True), met.worths)
    gains -= (chances * gains).sum(axis=1, keepdims=True)
    gains *= ((gains > 0) | (logs > _FAINTEST)) & (met.costs != BARRED)[..., None]
    gains = np.clip(gains, -0.3, 0.3) * np.sqrt(chances + 0.003)
    gains -= chances * gains.sum(axis=1, keepdims=True)
    gains *= held + 0.5 / SPAN  # a hand that hardly comes here must still be played well
    by_mark, unseen = gains * ~blind, gains.sum(axis=2, keepdims=True) * blind
    return np.concatenate([by_mark, unseen], axis=2).reshape(len(logs), -1)


def _draw_towards(kept: Network, network: Network, share: float) -> None:
    for its, layer in zip(kept, network, strict=True):
        its += share * (layer - its)
