"""Exercises as students might write them: right in other ways than ours, or wrong as usual."""

import math

import numpy as np

from stepper import Step


def kmeans_with(centre=np.mean, order=2, rounds=100):
    def kmeans(X, centroids):
        for _ in range(rounds):
            labels = np.linalg.norm(X[:, None] - centroids, order, axis=2).argmin(axis=1)
            yield Step("assign", labels=labels)
            moved = np.array([centre(X[labels == j], axis=0) for j in range(len(centroids))])
            if np.allclose(moved, centroids):
                return
            centroids = moved
            yield Step("move", centroids=centroids)

    return kmeans


def kmeans_in_plain_python(X, k):
    """Its own start, clusters numbered from 1, a step for each point and centroid, and rounding."""
    points = X.tolist()
    centres, labels, changed = (
        [points[0], points[-1], points[6], points[13 % len(X)]][:k],
        [-1] * len(X),
        True,
    )
    yield Step("begin", centroids=centres)
    while changed:
        changed = False
        for i, point in enumerate(points):
            best = 1 + min(range(k), key=lambda j: math.dist(point, centres[j]))
            changed, labels[i] = changed or best != labels[i], best
            yield Step("point", point=i, labels=labels)
        for j in range(k):
            mine = [p for p, label in zip(points, labels, strict=True) if label == j + 1]
            centres[j] = [round(sum(column) / len(mine), 5) for column in zip(*mine, strict=True)]
            yield Step("centre", centroids=centres)


def kmeans_reversed(X, init):
    yield from kmeans_with()(X.astype("f4"), init[::-1])


def weights_with(power=2, among=slice(None)):
    def weights(X, centroids):
        D = np.linalg.norm(X[:, None] - centroids[among], axis=2).min(axis=1) ** power
        yield Step("weigh", probabilities=D / D.sum())

    return weights


def whole_seeding(X, k, seed):
    rng = np.random.default_rng(seed)
    chosen = [X[0]]
    while len(chosen) < k:
        weights = [min(((x - c) ** 2).sum() for c in chosen) for x in X]
        chances = [weight / sum(weights) for weight in weights]
        chosen.append(X[rng.choice(len(X), p=chances)])
        yield Step("pick", probabilities=chances, centroids=chosen)


def dbscan_with(counts_itself=True, borders_expand=False, strict=False, rescues=True):
    def dbscan(X, eps, min_samples):
        """Depth first from the last row, with 0 for unvisited and clusters from 1."""
        gaps = np.linalg.norm(X[:, None] - X, axis=2)
        near = gaps < eps if strict else gaps <= eps
        is_core = near.sum(axis=1) - (not counts_itself) >= min_samples
        labels, cluster = [0] * len(X), 0
        for start in reversed(range(len(X))):
            if labels[start] == 0 and not is_core[start]:
                labels[start] = -1
                yield Step("noise", point=start, labels=labels)
            elif labels[start] == 0:
                cluster, stack = cluster + 1, [start]
                while stack:
                    point = stack.pop()
                    if labels[point] == 0 or (rescues and labels[point] == -1):
                        labels[point] = cluster
                        yield Step("join", point=point, labels=labels)
                        if is_core[point] or borders_expand:
                            stack.extend(np.flatnonzero(near[point]))

    return dbscan


def dbscan_all_at_once(X, eps, min_samples):
    near = np.linalg.norm(X[:, None] - X, axis=2) <= eps
    core = near.sum(axis=1) >= min_samples
    reach = np.linalg.matrix_power((near & core).astype(float), len(X)) > 0
    yield Step("done", labels=np.where(reach.any(axis=1), reach.argmax(axis=1), -1))


def valley_with(count=max, brim=min):
    def valley(heights):
        water = [brim(max(heights[: t + 1]), max(heights[t:])) for t in range(len(heights))]
        yield Step("pour", water=water)
        pools = [0]
        for depth in np.subtract(water, heights):
            pools.append(pools.pop() + depth if depth else 0)
        yield Step("measure", V=count(pools) / sum(water))

    return valley


def seeding_into_zeros(X, K):
    centroids, chances = np.zeros((K, X.shape[1])), np.full(len(X), 1 / len(X))
    for count in range(K):
        centroids[count] = X[chances.argmax()]
        yield Step("pick", probabilities=chances, centroids=centroids)
        weights = ((X[:, None] - centroids[: count + 1]) ** 2).sum(axis=2).min(axis=1)
        chances = weights / weights.sum()


def seeding_that_never_updates(X, k):
    weights = ((X - X[0]) ** 2).sum(axis=1)
    for count in range(1, k):
        yield Step("weigh", probabilities=weights / weights.sum(), centroids=X[:count])


def dbscan_as_in_r(X, epsilon, minPts=5):
    for step in dbscan_all_at_once(X, epsilon, minPts):
        yield Step("done", labels=step.facts["labels"] + 1)
