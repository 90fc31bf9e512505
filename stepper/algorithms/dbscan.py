"""DBSCAN: a cluster is all that can be reached from a core point through core points."""

from collections import deque

import numpy as np

from stepper.algorithms.neighbours import neighbourhoods
from stepper.step import UNASSIGNED, Changed, Points, Step, Steps


def dbscan(X: Points, eps: float, min_samples: int) -> Steps:
    """Grow a cluster from each core point that has none yet."""
    neighbours = neighbourhoods(X, eps)  # a point is its own neighbour
    labels = np.full(len(X), UNASSIGNED)
    core = np.zeros(len(X), dtype=bool)

    def expand(seed: int, cluster: int) -> Steps:
        labels[seed] = cluster
        frontier = deque([seed])
        yield Step("seed", point=seed, labels=Changed(labels, seed), waiting=1)
        while frontier:
            point = frontier.popleft()
            near = neighbours(point)
            if len(near) >= min_samples:
                core[point] = True
                new = near[labels[near] == UNASSIGNED]
                labels[new] = cluster
                frontier.extend(new.tolist())
                yield Step("core", point=point, labels=Changed(labels, new), waiting=len(frontier))
            elif point < seed:  # the scan has been here, and called it noise
                yield Step("rescue", point=point, waiting=len(frontier))
            else:
                yield Step("border", point=point, waiting=len(frontier))
        yield Step("close")

    yield Step("start", labels=labels, waiting=0)
    clusters = 0
    for point in range(len(X)):
        if labels[point] != UNASSIGNED:
            continue
        if len(neighbours(point)) < min_samples:
            yield Step("noise", point=point)
        else:
            yield from expand(point, clusters)
            clusters += 1
    yield Step("done", core=core)
