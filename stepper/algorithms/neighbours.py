"""Which points lie within ε of which."""

from collections.abc import Callable
from functools import partial

import numpy as np
from scipy.spatial import KDTree

from stepper.step import Points, Rows, Values

MOST_PAIRS = 20_000_000  # a table of more would take over a gigabyte to build


def within(X: Points, eps: float, point: int) -> Rows:
    """The points no farther than ε from this one, itself included."""
    return np.flatnonzero(squared_distances(X, slice(None), point) <= eps * eps)


def squared_distances(X: Points, these: Rows | slice, those: Rows | int) -> Values:
    """Summed column by column, as scikit-learn does, so that ties with ε fall the same way."""
    return np.asarray(sum((column[these] - column[those]) ** 2 for column in X.T))


def neighbourhoods(X: Points, eps: float) -> Callable[[int], Rows]:
    """`within` for any point, looked up in a table if the table fits in memory."""
    n, tree = len(X), KDTree(X)
    reach = eps * (1 + 1e-9)  # the tree rounds in its own way, so it only proposes
    if n * n > MOST_PAIRS and _estimated_pairs(tree, X, reach) > MOST_PAIRS:
        return partial(within, np.asfortranarray(X), eps)
    pairs = tree.query_pairs(reach, output_type="ndarray")
    i, j = pairs[squared_distances(X, pairs[:, 0], pairs[:, 1]) <= eps * eps].T
    cells = np.concatenate([i * n + j, j * n + i, np.arange(n) * (n + 1)])
    cells.sort()
    bounds = np.searchsorted(cells, np.arange(n + 1) * n).tolist()
    cells %= n
    return lambda point: cells[bounds[point] : bounds[point + 1]]


def _estimated_pairs(tree: KDTree, X: Points, radius: float) -> float:
    sample = X[np.random.default_rng(0).integers(len(X), size=500)]
    return float(np.mean(tree.query_ball_point(sample, radius, return_length=True))) * len(X)
