"""Choosing DBSCAN's ε at the knee of the k-distance curve."""

from decimal import ROUND_CEILING, Context

import numpy as np
from scipy.spatial import KDTree

from stepper.algorithms.wide import is_wide, rough_squares
from stepper.step import Points, Values


def k_distances(X: Points, min_samples: int) -> Values:
    """For each point, the smallest ε that makes it a core point (infinite if none does)."""
    if min_samples > len(X):
        return np.full(len(X), np.inf)
    if is_wide(X):
        kth = [
            s.argpartition(min_samples - 1)[:, min_samples - 1].copy()
            for _, s, _ in rough_squares(X)
        ]
        return np.asarray(np.linalg.norm(X - X[np.concatenate(kth)], axis=1))
    places, twin = X, np.arange(len(X))
    if 20 * len(np.unique(X[:, 0])) < len(X):  # a tree cannot part copies, and visits them all
        places, twin = np.unique(X, axis=0, return_inverse=True)
    distances, _ = KDTree(X).query(places, k=[min_samples])
    return np.ravel(distances)[twin]


def knee(curve: Values) -> int:
    """Where a rising curve sags farthest below the line between its ends; the last, in a tie."""
    sag = np.linspace(curve[0], curve[-1], len(curve)) - curve
    return int(np.flatnonzero(sag >= sag.max() - 1e-6 * curve[-1])[-1])


def suggested_eps(X: Points, min_samples: int) -> float:
    """A third above the knee's k-distance: at the knee itself, chance gaps still cut clusters."""
    curve = np.sort(k_distances(X, min(max(min_samples, 2), len(X))))
    if curve[-1] == 0:  # every point is in a stack of copies: keep the stacks apart
        distinct = np.unique(X, axis=0)
        return float(k_distances(distinct, 2).min() / 2) if len(distinct) > 1 else 1.0
    curve = curve[curve > 0]
    return _round_up(X, float(curve[knee(curve)]) * 4 / 3)


def _round_up(X: Points, distance: float) -> float:
    """The shortest decimal above this distance that makes no more pairs neighbours.

    Plain rounding would let the clusters depend on the data's unit.
    """
    clear = distance * (1 + 1e-5)  # of any rounding error in distances that tie with it
    if is_wide(X):  # not worth another look at every pair
        return clear
    radii = [
        float(Context(digits, ROUND_CEILING).create_decimal_from_float(clear))
        for digits in range(2, 7)
    ]
    tree = KDTree(X)
    # In large data a few rows are enough to rule every one out, so start with few.
    for rows in np.split(X, [end for end in (256, 4096) if end < len(X)]):
        *pairs, least = np.asarray(KDTree(rows).count_neighbors(tree, [*radii, clear]))
        radii = [radius for radius, count in zip(radii, pairs, strict=True) if count == least]
        if not radii:
            return clear
    return radii[0]
