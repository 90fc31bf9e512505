"""Scales that a far value, such as 99999 typed for a missing one, cannot inflate."""

import numpy as np
from numpy.typing import NDArray

from stepper.step import Points, Values

FAR = 10.0001  # a hair over 10, so that in whole numbers rounding does not decide


def is_usual(lengths: Values) -> NDArray[np.bool_]:
    """False for a length over ten times what nine in ten of its column stay within.

    Among fewer than ten, chance alone often gives such a length, so it takes a hundred times.
    """
    n = len(lengths)
    rank, factor = (int(0.9 * (n - 1)), FAR) if n >= 10 else (n - 1 - (n > 2), 10 * FAR)
    return np.asarray(lengths <= factor * np.partition(lengths, rank, axis=0)[rank])


def usual_mean(lengths: Values, power: int = 1) -> float:
    """The mean of a power of the usual lengths, or of all where the usual ones are 0."""
    return float(np.mean(lengths[is_usual(lengths)] ** power) or np.mean(lengths**power))


def usual_spread(X: Points, ddof: int = 1) -> Values:
    """Each column's standard deviation, without its far values unless only they differ."""
    if len(X) <= ddof:
        return np.zeros(X.shape[1])
    middle = np.median(X, axis=0)
    gaps = X - middle
    spread = gaps.std(axis=0, ddof=ddof, where=is_usual(np.abs(gaps)))
    varies = spread > 1e-14 * np.abs(middle)
    return np.asarray(np.where(varies, spread, gaps.std(axis=0, ddof=ddof)))


def drawn_in(Z: Points, reach: float = 100) -> Points:
    """Points beyond this reach of the middle one, moved towards it but kept in order."""
    middle = Z[np.abs(Z - np.median(Z, axis=0)).sum(axis=1).argmin()]
    excess = np.maximum(np.linalg.norm(Z - middle, axis=1, keepdims=True) / reach, 1)
    return np.asarray((Z - middle) * (1 + np.log(excess)) / excess)
