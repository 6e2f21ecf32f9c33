"""Gradient descent: Muon for the hidden layers, which learn faster so, and Adam for the last."""

from itertools import pairwise

import numpy as np

from prial._analysis.arrays import Floats, Rng
from prial._solver.selfplay.networks import Network

_WARMING_UP = 100  # steps
_DECAY, _MUON = 0.05, 0.3


def new_network(rng: Rng, *widths: int) -> Network:
    network = [rng.normal(0, (2 / ins) ** 0.5, (ins + 1, outs)) for ins, outs in pairwise(widths)]
    network[-1] *= 0.01
    return [it.astype(np.float32) for it in network]


def _orthogonal(matrix: Floats) -> Floats:
    """Nearly, by Newton and Schulz's iteration with Jordan's coefficients."""
    matrix = matrix / (np.linalg.norm(matrix) + 1e-20)
    for _ in range(4):
        square = matrix.T @ matrix
        matrix = 3.4445 * matrix + matrix @ (2.0315 * (square @ square) - 4.775 * square)
    return matrix


class Descent:
    def __init__(self, network: Network) -> None:
        self._network, self._time = network, 0
        self._means, self._square = [*map(np.zeros_like, network)], np.zeros_like(network[-1])

    def step(self, passed: list[Floats], errors: Floats, rate: float) -> None:
        """From what passed through each layer, and the slope of the loss at the answers."""
        self._time += 1
        rate *= min(1, self._time / _WARMING_UP)
        for at in reversed(range(len(self._network))):
            layer, mean = self._network[at], self._means[at]
            slope = np.vstack([passed[at].T @ errors, errors.sum(axis=0)])
            if at:
                errors = errors @ layer[:-1].T
                errors *= passed[at] > 0
            mean += 0.1 * (slope - mean) + 1e-20  # tinier numbers are slow
            if layer is self._network[-1]:
                self._square += max(0.01, 1 / self._time) * (slope**2 - self._square) + 1e-20
                layer -= rate * mean / (np.sqrt(self._square) + 1e-3)
            else:
                layer *= 1 - rate * _DECAY
                layer -= rate * _MUON * layer.shape[1] ** 0.5 * _orthogonal(mean)
