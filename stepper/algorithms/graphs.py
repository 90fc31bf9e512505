"""Graphs that join each point to its neighbours."""

from itertools import combinations

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import minimum_spanning_tree
from scipy.spatial import Delaunay

from stepper.algorithms.outliers import drawn_in, usual_spread
from stepper.step import Edges, Points, Step, StepsThen, Values


def delaunay_graph(X: Points) -> StepsThen[Edges]:
    """Join two points if their Voronoi cells touch."""
    Z = flattened(X)
    if Z.shape[1] == 1:
        order = np.argsort(Z[:, 0], kind="stable")
        edges = np.column_stack([order[:-1], order[1:]])
        yield Step("chain", edges=edges)
        return edges
    if X.shape[1] == 2:
        yield Step("cells")
    edges = delaunay_edges(Z)
    yield Step("triangulate", edges=edges, dimensions=Z.shape[1])
    return edges


def flattened(X: Points) -> Points:
    """The data standardised, and cut down to the line or plane that it lies in, if any."""
    # Beside a very far point, rounding would hide the shape of the others.
    Z = drawn_in((X - np.median(X, axis=0)) / usual_spread(X))
    Z -= Z.mean(axis=0)
    _, spreads, directions = np.linalg.svd(Z, full_matrices=False)
    rounding = 1e-15 * (np.abs(X).max(axis=0) / X.std(axis=0)).max()
    used = spreads > spreads[0] * min(max(1e-9, rounding), 0.1)
    return np.asarray(Z if used.sum() == X.shape[1] else Z @ directions[used].T)


def delaunay_edges(Z: Points) -> Edges:
    n, d = Z.shape
    # QJ jiggles the points, so that copies of a point each get a corner, and stay joined.
    simplices = Delaunay(Z, qhull_options="QJ").simplices if n > d + 1 else np.arange(n)[None]
    corners = np.sort(simplices, axis=1).astype(np.intp).T
    pairs = np.concatenate([i * n + j for i, j in combinations(corners, 2)])
    pairs.sort()
    return np.column_stack(np.divmod(pairs[np.append(True, pairs[1:] > pairs[:-1])], n))


def skeleton(edges: Edges, density: Values) -> Edges:
    """At most n − 1 of the edges that give the same pieces at every level, highest first.

    An edge appears with its less dense end, so this is a maximum spanning forest.
    """
    n = len(density)
    rank = np.empty(n)
    rank[np.argsort(-density, kind="stable")] = np.arange(1, n + 1)
    i, j = edges.T.astype(np.int32)
    graph = coo_array((np.maximum(rank[i], rank[j]), (i, j)), shape=(n, n))
    forest = minimum_spanning_tree(graph.tocsr()).tocoo()
    return np.column_stack([forest.row, forest.col]).astype(np.intp)[np.argsort(forest.data)]
