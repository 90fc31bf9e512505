"""The usual slips in K-Means."""

import numpy as np

from stepper.algorithms.matching import as_labels, renumbered
from stepper.exercises.exercise import Case, Slips, same
from stepper.exercises.kmeans.reading import coincide, ending_of, means_of, path_of, start_of
from stepper.exercises.slips import ROUNDS, centre, distances, way_of
from stepper.step import Labels, Points
from stepper.trace import Trace

# Slips that end the loop too soon, before or after the last means are taken up; and the others.
HASTY = (
    "one_move",
    "any_still after",
    "any_still before",
    "signed after",
    "signed before",
    *ROUNDS,
)
ASTRAY = (
    *("no_move", "farthest", "manhattan", "chebyshev", "gaps 1", "gaps 2"),
    *("median", "no_axis", "divisor n", "divisor 1"),
)


def _attempt(slips: Slips, X: Points, centroids: Points) -> tuple[list[Labels], Points]:
    """The assignments just before and after the last move, and the last centroids."""

    def assign(centroids: Points) -> Labels:
        table = distances(X, centroids, slips)
        if way := way_of("gaps", slips):
            table = (X[:, None] - centroids).sum(axis=2) ** int(way)
        return np.asarray(table.argmax(axis=1) if "farthest" in slips else table.argmin(axis=1))

    def middle(members: Points) -> Points:
        if way := way_of("divisor", slips):
            return np.asarray(members.sum(axis=0) / (len(X) if way == "n" else 1))
        return centre(members, slips)

    labels, rounds = assign(centroids), int(way_of("rounds", slips) or 30)
    for _ in range(0 if "no_move" in slips else 1 if "one_move" in slips else rounds):
        labels, before = assign(centroids), centroids
        centroids = np.array([middle(X[labels == k]) for k in range(len(before))])
        is_still = centroids == before
        if is_still.any() and (way := way_of("any_still", slips)):
            return [labels], before if way == "before" else centroids
        if (way := way_of("signed", slips)) and (centroids - before).sum() < 1e-6:
            return [labels], before if way == "before" else centroids
        if is_still.all() or np.isnan(centroids).any():
            break
    return [labels, assign(centroids)], centroids


def reproduces(theirs: Trace, case: Case, slips: Slips) -> bool:
    X, start = case.X, start_of(theirs, case)
    labels, centroids = ending_of(theirs, case)
    if start is None and set(slips) & set(HASTY):
        return False
    if "no_move" in slips and (centroids is None or start is None):
        return False
    if start is None:  # then ask if the slips would rest where they ended
        start = (
            means_of(X, labels, slips) if centroids is None and labels is not None else centroids
        )
        if start is None or not len(start):
            return False
    assignments, ended = _attempt(slips, X, start)
    if np.isnan(ended).any():  # from an empty cluster on, each program goes its own way
        path = [centroids for _, centroids in path_of(theirs, case)]
        if len(path) > 1:
            return any(same(centroids, ended) for centroids in path)
        return any(np.isnan(centroids).any() for centroids in path)
    if centroids is not None:
        return coincide(centroids, ended, X)
    return labels is not None and any(
        np.array_equal(renumbered(ours, as_labels(labels)), labels) for ours in assignments
    )
