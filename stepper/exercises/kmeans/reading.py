"""Read a student's K-Means: where it started, how it moved and where it ended."""

from collections.abc import Collection
from functools import lru_cache

import numpy as np
from scipy.optimize import linear_sum_assignment
from scipy.spatial.distance import cdist

from stepper.exercises.exercise import Case, Slips, final, same, stated
from stepper.exercises.kmeans.cases import START
from stepper.exercises.slips import centre
from stepper.step import Labels, Points
from stepper.trace import Trace

CLOSE = 1e-4  # of the data's range: room for single precision and for rounding to a few places


def chooses_start(taken: Collection[str]) -> bool:
    return not set(START[:2]) & set(taken)


def given_start(theirs: Trace) -> list[Points]:
    return [theirs.params[name] for name in START[:2] if name in theirs.params][:1]


def is_placed(centroids: Points) -> np.typing.NDArray[np.bool_]:
    """An array that is filled row by row has zeros or NaN where there is no centroid yet."""
    return np.asarray(np.isfinite(centroids).all(axis=1) & centroids.any(axis=1))


@lru_cache(maxsize=1)  # every slip that is tried asks for it
def path_of(theirs: Trace, case: Case) -> list[tuple[int, Points]]:
    """Their centroids at each step that moves them, once they have all been placed."""
    shape = case.offered["init"].shape
    path: list[tuple[int, Points]] = []
    for step, centroids in stated(theirs, "centroids", shape):
        if centroids.shape != shape:
            continue
        if len(path) == 1 and not given_start(theirs) and not is_placed(path[0][1]).all():
            path.clear()
        if not path or not np.array_equal(centroids, path[-1][1], equal_nan=True):
            path.append((step, centroids))
    labels = list(stated(theirs, "labels", ()))
    if path and labels and labels[0][0] < path[0][0] and not given_start(theirs):
        # Their start was not shown, and the first move may be made one centroid at a time.
        before = [value for step, value in labels if step <= path[0][0]][-1]
        changes = [s for s, value in labels if s > path[0][0] and not same(value, before)]
        del path[: sum(step < min(changes, default=len(theirs)) for step, _ in path) - 1]
    return path


def start_of(theirs: Trace, case: Case) -> Points | None:
    """None if they chose one and show only where it led."""
    path = path_of(theirs, case)
    shown = [path[0][1]] if len(path) > 1 and np.isfinite(path[0][1]).all() else []
    return next(iter(given_start(theirs) + shown), None)


def ending_of(theirs: Trace, case: Case) -> tuple[Points | None, Points | None]:
    """Their last labels and centroids, if they have the right form."""
    n, shape = (len(case.X),), case.offered["init"].shape
    labels, centroids = final(theirs, "labels", n), final(theirs, "centroids", shape)
    return (
        labels if labels is not None and labels.shape == n else None,
        centroids if centroids is not None and centroids.shape == shape else None,
    )


def means_of(X: Points, labels: Points, slips: Slips = ()) -> Points:
    return np.array([centre(X[labels == k], slips) for k in np.unique(labels[labels >= 0])])


def pairing(centroids: Points, ours: Points) -> tuple[Labels, Points]:
    """For each of their centroids, which of ours it stands for, and how far it is from that."""
    gaps = np.nan_to_num(cdist(centroids, ours, "sqeuclidean"), nan=1e18, posinf=1e18)
    rows, partners = linear_sum_assignment(gaps)
    return partners, np.sqrt(gaps[rows, partners])


def coincide(centroids: Points, ours: Points, X: Points) -> bool:
    return len(centroids) == len(ours) and pairing(centroids, ours)[1].max() < CLOSE * np.ptp(X)
