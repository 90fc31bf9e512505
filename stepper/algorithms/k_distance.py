"""Choosing DBSCAN's ε at the knee of the k-distance curve."""

from decimal import ROUND_CEILING, Context

import numpy as np
from scipy.spatial import KDTree

from stepper.algorithms.outliers import is_usual
from stepper.algorithms.rounding import step_to_bridge
from stepper.algorithms.wide import is_wide, rough_squares
from stepper.step import Points, Rows, Values

FEW_STACKS = 15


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
    """A third above the knee's k-distance: at the knee itself, chance gaps still cut clusters.

    A rounded column's step takes the knee's place if it is larger.
    """
    min_samples = max(min_samples, 2)
    places, copies = _places(X)
    stacks, loose = places[copies >= min_samples], copies[copies < min_samples].sum()
    if len(places) == 1:
        return 1.0
    if 0 < len(stacks) <= FEW_STACKS and loose < max(min_samples, len(X) / 20):
        # A few stacks of copies, and hardly anything else: they are the clusters.
        gaps = k_distances(stacks if len(stacks) > 1 else places, 2)
        reach = 0.3 * float(gaps.min())
    else:
        # Copies of a point say nothing of how far apart points lie, so only other places count.
        curve = np.sort(k_distances(places, min(min_samples, len(places))).repeat(copies))
        curve = curve[is_usual(curve)]
        reach = float(curve[knee(curve)])
    return _round_up(places, (step_to_bridge(X, reach) or reach) * 4 / 3 or 1.0)


def _places(X: Points) -> tuple[Points, Rows]:
    """The distinct rows, and how often each occurs."""
    if len(np.unique(X[:, 0])) == len(X):  # far quicker to see than that no rows are alike
        return X, np.ones(len(X), np.intp)
    return np.unique(X, axis=0, return_counts=True)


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
