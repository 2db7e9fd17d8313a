"""Means and ratios with bootstrap intervals, and the effective branching factor."""

from collections.abc import Callable
from dataclasses import dataclass
from math import sqrt

import numpy as np
from numpy.typing import ArrayLike

CONFIDENCE = 95  # per cent
_RESAMPLES = 1000
_LARGEST_RESAMPLE = 2000


@dataclass(frozen=True)
class Estimate:
    value: float
    low: float
    high: float


def mean_of(values: ArrayLike) -> Estimate | None:
    """The mean with its interval, or None if there is nothing to average."""
    return _bootstrap(lambda mean: mean, values)


def ratio_of(values: ArrayLike, baseline: ArrayLike) -> Estimate | None:
    """The ratio of two means. Instances are resampled with both their values, so it is paired."""
    return _bootstrap(np.divide, values, baseline)


def _bootstrap(statistic: Callable[..., np.ndarray], *columns: ArrayLike) -> Estimate | None:
    arrays = [np.asarray(column, float) for column in columns]
    if not (count := len(arrays[0])):
        return None
    drawn = min(count, _LARGEST_RESAMPLE)
    picks = np.random.default_rng(0).integers(count, size=(_RESAMPLES, drawn))
    with np.errstate(divide="ignore", invalid="ignore"):
        value = float(statistic(*(array.mean() for array in arrays)))
        resampled = statistic(*(array[picks].mean(axis=1) for array in arrays))
    if not np.isfinite(value):
        return None
    tail = (100 - CONFIDENCE) / 2
    ends = np.percentile(resampled[np.isfinite(resampled)], [tail, 100 - tail])
    # A resample that is smaller than the sample spreads wider, by the root of their ratio.
    low, high = value + (ends - value) * sqrt(drawn / count)
    return Estimate(value, min(float(low), value), max(float(high), value))


def branching_factor(nodes: ArrayLike, depth: ArrayLike) -> np.ndarray:
    """The b for which b + b^2 + ... + b^depth is `nodes`. The depth must be 1 or more.

    >>> branching_factor([52], [5]).round(2).tolist()
    [1.92]
    """
    nodes, depth = np.asarray(nodes, float), np.asarray(depth, float)
    low, high = np.zeros_like(nodes), nodes ** (1 / depth) + 1e-6
    for _ in range(40):
        middle = (low + high) / 2
        with np.errstate(invalid="ignore"):
            total = np.where(middle == 1, depth, middle * (middle**depth - 1) / (middle - 1))
        low, high = np.where(total < nodes, middle, low), np.where(total < nodes, high, middle)
    return (low + high) / 2
