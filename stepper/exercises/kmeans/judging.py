"""Find the first mistake in a student's K-Means."""

from dataclasses import replace
from typing import Any

import numpy as np
from scipy.spatial.distance import cdist

from stepper.algorithms.matching import as_labels, renumbered
from stepper.exercises.exercise import (
    Case,
    Mistake,
    Run,
    fitted,
    misshapen,
    numbers,
    stated,
    written,
)
from stepper.exercises.kmeans.cases import Move, moves_from
from stepper.exercises.kmeans.reading import (
    CLOSE,
    chooses_start,
    coincide,
    ending_of,
    means_of,
    pairing,
    path_of,
    start_of,
)
from stepper.step import Labels, Points
from stepper.text import Message
from stepper.trace import Trace

_AT_END = Message("check.at_end")


def excuse(run: Run) -> str:
    """A start of their own may leave a cluster empty, which they were told need not be handled."""
    if not chooses_start(run.taken):
        return ""
    X, k = run.case.X, run.case.offered["k"]
    if run.trace and (start := start_of(run.trace, run.case)) is not None:
        return "empty" if moves_from(X, start) is None else ""
    labels, centroids = ending_of(run.trace, run.case) if run.trace else (None, None)
    if centroids is not None:
        is_empty = not np.isfinite(centroids).all() or moves_from(X, centroids) is None
    else:
        is_empty = labels is not None and bool((labels >= 0).all()) and len(set(labels)) < k
    return "empty" if is_empty or (run.undefined and run.stopped) else ""


def first_mistake(theirs: Trace, case: Case) -> Mistake | None:
    """Either of labels and centroids is an answer, and whichever they give must be right."""
    X, start = case.X, start_of(theirs, case)
    labels, centroids = ending_of(theirs, case)
    if centroids is None and "centroids" in theirs[-1]:
        return misshapen(theirs, "centroids", case.offered["init"].shape)
    if labels is None and ("labels" in theirs[-1] or centroids is None):
        return misshapen(theirs, "labels", (len(X),))
    moves = None if start is None else moves_from(X, start)
    if moves and (mistake := _wrong_move(theirs, case, moves)):
        return mistake
    if labels is not None and (mistake := _no_cluster(theirs.stating("labels")[-1], labels)):
        return mistake
    if moves:
        return _wrong_label(theirs, X, len(theirs) - 1, moves[-1].labels, moves[-1].centroids)
    return _unsettled(theirs, case, labels, centroids)


def _no_cluster(step: int, labels: Points) -> Mistake | None:
    for point in np.flatnonzero(~((labels >= 0) & (labels % 1 == 0))).tolist():
        return Mistake(step, Message("check.unlabelled", point=point, yours=f"{labels[point]:g}"))
    return None


def _wrong_move(theirs: Trace, case: Case, moves: list[Move]) -> Mistake | None:
    """Follow their centroids. They may skip moves, or make them one centroid at a time."""
    X, path, reached = case.X, path_of(theirs, case), 0
    for step, centroids in path:
        matches = [
            m for m in range(reached, len(moves)) if coincide(centroids, moves[m].centroids, X)
        ]
        if matches:
            reached = matches[0]
            continue
        if len(path) == 1 and step == len(theirs) - 1:  # all that they show is the end
            return _wrong_centroid(theirs, X, step, centroids, moves[-1], _AT_END)
        ours = moves[min(reached + 1, len(moves) - 1)]
        places = np.vstack([moves[reached].centroids, ours.centroids])
        if not (cdist(centroids, places).min(axis=1) < CLOSE * np.ptp(X)).all():
            when = Message("check.at_move", move=reached + 1)
            return _wrong_label(
                theirs, X, step, ours.labels, moves[reached].centroids, when
            ) or _wrong_centroid(theirs, X, step, centroids, ours, when)
    if not path or coincide(path[-1][1], moves[-1].centroids, X):
        return None
    said = Message("check.stops_early", made=reached, needed=len(moves) - 1)
    return Mistake(
        len(theirs) - 1,
        said,
        *_sides(theirs, X, len(theirs) - 1, moves[-1].labels, moves[-1].centroids),
    )


def _unsettled(
    theirs: Trace, case: Case, labels: Points | None, centroids: Points | None
) -> Mistake | None:
    """With no start to follow, the end must be one that another round would not change."""
    X, k, step = case.X, case.offered["k"], len(theirs) - 1
    is_partway = (
        labels is not None and centroids is not None and coincide(centroids, means_of(X, labels), X)
    )
    rule = Message(f"check.rules.{'partway' if is_partway else 'kmeans'}")
    if centroids is None:
        assert labels is not None
        if len(centroids := means_of(X, labels)) != k:
            return Mistake(step, Message("check.clusters", right=k, yours=len(centroids)))
    nearest = cdist(X, centroids).argmin(axis=1)
    mistake = _wrong_label(theirs, X, step, nearest, centroids)
    if not mistake and not coincide(centroids, means := means_of(X, nearest), X):
        mistake = _wrong_centroid(theirs, X, step, centroids, Move(nearest, means), _AT_END)
    return mistake and replace(mistake, rule=rule)


def _sides(
    theirs: Trace, X: Points, step: int, labels: Labels, centroids: Points
) -> tuple[dict[str, Any], dict[str, Any]]:
    """The right facts under their numbers, and theirs, for the pictures."""
    yours = {
        fact: fitted(numbers(theirs[step][fact]), shape)
        for fact, shape in [("labels", labels.shape), ("centroids", centroids.shape)]
        if fact in theirs[step]
    }
    if np.shape(yours.get("centroids", 0)) == centroids.shape:
        order = pairing(yours["centroids"], centroids)[0]
        labels, centroids = np.argsort(order)[labels], centroids[order]
    return {"labels": labels, "centroids": centroids}, yours


def _wrong_centroid(
    theirs: Trace, X: Points, step: int, centroids: Points, ours: Move, when: Message
) -> Mistake:
    expected, yours = _sides(theirs, X, step, ours.labels, ours.centroids)
    worst = int(pairing(centroids, ours.centroids)[1].argmax())
    places = {
        "right": written(expected["centroids"][worst], X),
        "yours": written(centroids[worst], X),
    }
    said = Message("check.centroid", when=when, centroid=worst, **places)
    return Mistake(step, said, expected, yours)


def _wrong_label(
    theirs: Trace, X: Points, by: int, labels: Labels, centroids: Points, when: Message = _AT_END
) -> Mistake | None:
    """Among their latest labels by that step, which should be those nearest to the centroids."""
    latest = [state for state in stated(theirs, "labels", labels.shape) if state[0] <= by][-1:]
    if not latest or latest[0][1].shape != labels.shape or not (latest[0][1] >= 0).any():
        return None
    step, yours = latest[0][0], as_labels(latest[0][1])
    if mistake := _no_cluster(*latest[0]):
        return mistake
    if np.array_equal(renumbered(labels, yours), yours):
        return None
    # Any numbering passes, but the pictures number a cluster by its centroid's row.
    yours -= (yours > 0).all() and yours.max() == len(centroids)
    expected, shown = _sides(theirs, X, step, labels, centroids)
    right = expected["labels"]
    in_view = cdist(X, centroids).min(axis=1) + 1  # a point under a centroid is hard to see
    point = int((in_view * (right != yours)).argmax())
    said = Message("check.label", when=when, point=point, right=right[point], yours=yours[point])
    shown = {"centroids": expected["centroids"], **shown, "labels": yours}
    return Mistake(step, said, {**expected, "point": point}, {**shown, "point": point})
