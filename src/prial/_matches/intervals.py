"""95% intervals for a mean, by Student's t."""

from collections.abc import Sequence
from math import cos, fsum, pi, sin, sqrt, tan

_NORMAL = 1.959963984540054


def mean_and_margin(values: Sequence[float]) -> tuple[float, float]:
    """The mean of two or more independent values, and half the width of its interval."""
    count = len(values)
    mean = fsum(values) / count
    variance = fsum((value - mean) ** 2 for value in values) / (count - 1)
    return mean, critical_t(count - 1) * sqrt(variance / count)


def critical_t(freedom: int) -> float:
    """The t that 95% of the distribution lies within."""
    if freedom > 200:  # here Fisher's expansion is good to eight places
        z = _NORMAL
        first, second = (z**3 + z) / 4, (5 * z**5 + 16 * z**3 + 3 * z) / 96
        third = (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384
        return z + (first + (second + third / freedom) / freedom) / freedom
    low, high = 0.0, pi / 2
    for _ in range(50):
        middle = (low + high) / 2
        low, high = (middle, high) if _within(middle, freedom) < 0.95 else (low, middle)
    return sqrt(freedom) * tan(low)


def _within(angle: float, freedom: int) -> float:
    """The chance that |t| is below sqrt(freedom) * tan(angle), which is a finite series."""
    odd = freedom % 2
    total, term = 0.0, cos(angle) ** odd
    for power in range(odd, freedom - 1, 2):
        total += term
        term *= cos(angle) ** 2 * (power + 1) / (power + 2)
    return (angle + sin(angle) * total) * 2 / pi if odd else sin(angle) * total
