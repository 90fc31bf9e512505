"""K-Means: put each point with its nearest centroid, and each centroid amid its points."""

import numpy as np
from scipy.spatial.distance import cdist

from stepper.algorithms import starts
from stepper.step import UNASSIGNED, Labels, Points, Rows, Step, Steps

TIE = 1e-9  # distances this close differ only by rounding


def kmeans(X: Points, k: int, init: str | Points, seed: int) -> Steps:
    """Choose k starting centroids, and improve them."""
    rng = np.random.default_rng(seed)
    if not isinstance(init, str):
        centroids = init
    elif init == "points":
        centroids = starts.random_points(X, k, rng)
    elif init == "anywhere":
        centroids = starts.random_places(X, k, rng)
    else:
        centroids = yield from starts.plus_plus(X, k, rng, init == "previous")
    yield from lloyd(X, centroids)


def lloyd(X: Points, centroids: Points) -> Steps:
    """Assign and average until no point changes cluster."""
    labels = np.full(len(X), UNASSIGNED)
    yield Step("start", centroids=centroids, labels=labels)
    while True:
        distances = cdist(centroids, X, "sqeuclidean")
        yield Step("measure")
        nearest = first_least(distances)
        if np.array_equal(nearest, labels):
            yield Step("converged")
            return
        labels = nearest
        J = cost(X, labels, centroids)
        yield Step("assign", labels=labels, J=J)
        while len(empty := empty_clusters(labels, centroids)):
            far = farthest(X, labels, centroids, len(empty))
            centroids = centroids.copy()
            labels[far], centroids[empty] = empty, X[far]
            J = cost(X, labels, centroids)
            yield Step("refill", labels=labels, centroids=centroids, J=J)
        centroids = cluster_means(X, labels)
        J = cost(X, labels, centroids)
        yield Step("move", centroids=centroids, J=J)


def first_least(distances: Points) -> Labels:
    """Each column's nearest row. Of those that tie the first, so that rounding does not choose."""
    k = len(distances)
    is_least = distances <= distances.min(axis=0) * (1 + TIE)
    countdown = np.arange(k, 0, -1, dtype=np.min_scalar_type(k))[:, None]
    return np.asarray(k - (is_least * countdown).max(axis=0), np.intp)  # quicker than argmax


def cluster_means(X: Points, labels: Labels) -> Points:
    """The mean of each cluster's points."""
    sums = [np.bincount(labels, weights=column) for column in X.T]
    return np.transpose(sums / np.bincount(labels))


def cost(X: Points, labels: Labels, centroids: Points) -> float:
    """J = Σₖ Σ_{i ∈ Cₖ} ‖xᵢ − uₖ‖²"""
    gaps = X - centroids.take(labels, axis=0)
    return float(np.vdot(gaps, gaps))


def empty_clusters(labels: Labels, centroids: Points) -> Rows:
    """The clusters that have no point, and so no mean."""
    return np.flatnonzero(np.bincount(labels, minlength=len(centroids)) == 0)


def farthest(X: Points, labels: Labels, centroids: Points, count: int) -> Rows:
    """The `count` points that are farthest from their own centroids."""
    ranked: Rows = np.square(X - centroids[labels]).sum(axis=1).argpartition(-count)
    return ranked[::-1][:count]
