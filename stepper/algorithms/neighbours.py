"""Which points lie within ε of which."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np
from scipy.spatial import KDTree

from stepper.algorithms.wide import is_wide, rough_squares
from stepper.step import Points, Rows, Values

MOST_PAIRS = 20_000_000  # a table of more would take over a gigabyte to build
FEW = 0.02  # the share of the points below which a tree finds them sooner than a scan


def within(X: Points, eps: float, point: int) -> Rows:
    """The points no farther than ε from this one, itself included."""
    return np.flatnonzero(squared_distances(X, slice(None), point) <= eps * eps)


def squared_distances(X: Points, these: Rows | slice, those: Rows | int) -> Values:
    """Summed column by column, as scikit-learn does, so that ties with ε fall the same way."""
    return np.asarray(sum((column[these] - column[those]) ** 2 for column in X.T))


def neighbourhoods(X: Points, eps: float) -> Callable[[int], Rows]:
    """`within` for any point, looked up in a table if the table fits in memory."""
    if is_wide(X):
        return _bit_table(X, eps)
    n, tree = len(X), KDTree(X)
    reach = eps * (1 + 1e-9)  # the tree rounds in its own way, so it only proposes
    if n * n > MOST_PAIRS and (expected := _estimated_pairs(tree, X, reach)) > MOST_PAIRS:
        return _searches(X, eps, tree if expected < FEW * n * n else None, reach)
    pairs = tree.query_pairs(reach, output_type="ndarray")
    i, j = pairs[squared_distances(X, pairs[:, 0], pairs[:, 1]) <= eps * eps].T
    cells = np.concatenate([i * n + j, j * n + i, np.arange(n) * (n + 1)])
    cells.sort()
    bounds = np.searchsorted(cells, np.arange(n + 1) * n).tolist()
    cells %= n
    return lambda point: cells[bounds[point] : bounds[point + 1]]


def _bit_table(X: Points, eps: float) -> Callable[[int], Rows]:
    """A bit for every pair: in many columns most of a cluster's points are often neighbours."""
    bits = np.empty((len(X), (len(X) + 7) // 8), np.uint8)
    for first, squares, errors in rough_squares(X):
        is_near = squares <= (eps * eps - errors)[:, None]
        is_in_doubt = (squares <= (eps * eps + errors)[:, None]) ^ is_near
        for row in np.flatnonzero(is_in_doubt.any(axis=1)).tolist():
            others = np.flatnonzero(is_in_doubt[row])
            is_near[row, others] = squared_distances(X, others, first + row) <= eps * eps
        bits[first : first + len(squares)] = np.packbits(is_near, axis=1)
    return lambda point: np.flatnonzero(np.unpackbits(bits[point]).view(bool))


def _searches(X: Points, eps: float, tree: KDTree | None, reach: float) -> Callable[[int], Rows]:
    """`within`, worked out afresh each time, though copies of a point share a recent answer."""
    X = np.asfortranarray(X)
    _, first, twin = np.unique(X, axis=0, return_index=True, return_inverse=True)

    @lru_cache(maxsize=64)
    def search(point: int) -> Rows:
        if tree is None:
            return within(X, eps, point)
        near = np.sort(tree.query_ball_point(X[point], reach))
        return np.asarray(near[squared_distances(X, near, point) <= eps * eps])

    return lambda point: search(first[twin[point]])


def _estimated_pairs(tree: KDTree, X: Points, radius: float) -> float:
    sample = X[np.random.default_rng(0).integers(len(X), size=500)]
    return float(np.mean(tree.query_ball_point(sample, radius, return_length=True))) * len(X)
