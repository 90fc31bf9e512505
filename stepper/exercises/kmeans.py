"""The exercises on K-Means and on the weights of K-Means++."""

from collections.abc import Iterator

import numpy as np
from scipy.optimize import linear_sum_assignment
from scipy.spatial.distance import cdist

from stepper.algorithms.matching import as_labels, renumbered
from stepper.exercises.exercise import Case, Exercise, Mistake, lacking, scattered, stated, written
from stepper.lessons import record
from stepper.step import Points
from stepper.text import Message, apart
from stepper.trace import Frame, Trace

_START = ("centroids", "init", "k")
CLOSE = 1e-4  # of the data's range: room for single precision and for rounding to a few places


def _cases() -> Iterator[Case]:
    for name, X, rows in [
        ("groups", scattered(1, [(0, 0), (6, 1), (3, 5)], 4, 1), [0, 1, 4]),
        ("slow", scattered(2, [(0, 0), (3, 2), (6, 0), (9, 3)], 6, 1.4), [0, 1, 2, 20]),
        ("outlier", np.vstack([scattered(3, [(0, 0), (5, 0)], 5, 0.8), (9, 7)]), [0, 5]),
        ("copies", scattered(4, [(0, 0), (4, 3)], 3, 1).repeat([1, 3, 1, 2, 1, 1], axis=0), [0, 5]),
        ("one_column", scattered(5, [(0,), (4,), (9,)], 4, 1), [0, 1, 11]),
        ("three_columns", scattered(6, [(0, 0, 0), (1, 1, 6)], 6, 1), [0, 1]),
    ]:
        start = X[rows]
        yield Case(name, X, {"k": len(rows), "centroids": start, "init": start, "seed": 0})


def _kmeans_mistake(theirs: Trace, case: Case) -> Mistake | None:
    """Follow their centroids from their own start. They may skip moves, or make them one by one."""
    X, shape = case.X, case.offered["init"].shape
    states = list(stated(theirs, "centroids"))
    start = next(iter(_given_start(theirs)), None)
    states = [(step, value) for step, value in states if value.shape == shape or start is not None]
    if not states or any(value.shape != shape for _, value in states):
        return lacking(theirs, "centroids", shape)
    while start is None and len(states) > 1 and not _is_placed(states[0][1]).all():
        del states[0]
    start = states[0][1] if start is None else start
    if not np.isfinite(start).all():
        return lacking(theirs, "centroids", shape, states[0][0])
    ours = record("kmeans", X, init=start)
    if len(ours.where("refill")):  # how to fill an empty cluster is a matter of taste
        is_fair = (cdist(start, X).min(axis=1) == 0).all() and np.ptp(start, axis=0).any()
        return None if is_fair else Mistake(states[0][0], Message("check.empty"), {})
    moves, reached = [ours[step] for step in ours.where("start", "move")], 0
    for step, centroids in states:
        matches = [
            m for m in range(reached, len(moves)) if _gaps(centroids, moves[m], X).max() < CLOSE
        ]
        following = moves[min(reached + 1, len(moves) - 1)]
        if matches:
            reached = matches[0]
        elif (
            np.minimum(*(_gaps(centroids, m, X, pair=False) for m in (moves[reached], following)))
            >= CLOSE
        ).any():
            return _label_mistake(theirs, step, following, reached + 1) or _move_mistake(
                step, centroids, following, reached + 1, X
            )
    if _gaps(states[-1][1], moves[-1], X).max() >= CLOSE:
        said = Message("check.stops_early", made=reached, needed=len(moves) - 1)
        return Mistake(len(theirs) - 1, said, moves[reached + 1])
    if np.shape(theirs.labels) != (len(X),):  # type: ignore[arg-type]
        return lacking(theirs, "labels", (len(X),))
    return _label_mistake(theirs, len(theirs) - 1, ours[-1], len(moves) - 1)


def _gaps(centroids: Points, ours: Frame, X: Points, pair: bool = True) -> Points:
    """How far each of their centroids is from ours, paired off or else from the nearest."""
    gaps = np.nan_to_num(cdist(centroids, ours["centroids"]) / np.ptp(X), nan=1e9, posinf=1e9)
    return np.asarray(gaps[linear_sum_assignment(gaps)] if pair else gaps.min(axis=1))


def _move_mistake(step: int, centroids: Points, ours: Frame, move: int, X: Points) -> Mistake:
    gaps = np.nan_to_num(cdist(centroids, ours["centroids"]), nan=1e9, posinf=1e9)
    rows, partners = linear_sum_assignment(gaps)
    worst = int(gaps[rows, partners].argmax())
    right = ours["centroids"][partners]
    places = {"right": written(right[worst], X), "yours": written(centroids[worst], X)}
    expected = {"centroids": right, "labels": np.argsort(partners)[ours["labels"]]}
    return Mistake(step, Message("check.centroid", move=move, centroid=worst, **places), expected)


def _label_mistake(theirs: Trace, before: int, ours: Frame, move: int) -> Mistake | None:
    latest = [(step, labels) for step, labels in stated(theirs, "labels") if step <= before][-1:]
    for step, labels in latest:
        if labels.shape != ours["labels"].shape or not (labels >= 0).any():
            continue
        yours = as_labels(labels)
        right = renumbered(ours["labels"], yours)
        if len(wrong := np.flatnonzero(right != yours)):
            point = int(wrong[0])
            said = Message(
                "check.label", move=move, point=point, right=right[point], yours=yours[point]
            )
            return Mistake(step, said, {**theirs[step], "labels": right, "point": point})
    return None


def _weights_mistake(theirs: Trace, case: Case) -> Mistake | None:
    """Their chances come before a draw, or all along with the centroid that they led to."""
    before = _wrong_chance(theirs, case.X, drawn=0)
    if before and "centroids" in theirs[-1] and not _given_start(theirs):
        return before if _wrong_chance(theirs, case.X, drawn=1) else None
    return before


def _wrong_chance(theirs: Trace, X: Points, drawn: int) -> Mistake | None:
    states = list(stated(theirs, "probabilities"))
    if not states:
        return lacking(theirs, "probabilities", (len(X),))
    for step, chances in states:
        if chances.shape != (len(X),):
            return lacking(theirs, "probabilities", (len(X),), step)
        known = [np.atleast_2d(c) for s, c in stated(theirs, "centroids") if s <= step]
        centroids = [X[:0], *_given_start(theirs), *known][-1]
        if centroids.shape[1:] != X.shape[1:]:
            return lacking(theirs, "centroids", (2, X.shape[1]), step)
        centroids = centroids[_is_placed(centroids)][: -drawn or None]
        # From the definition, since our generator draws centroids of its own.
        weights = (
            cdist(X, centroids, "sqeuclidean").min(axis=1) if len(centroids) else np.ones(len(X))
        )
        right = weights / weights.sum()
        if (errors := np.nan_to_num(np.abs(chances - right), nan=1)).max() > CLOSE:
            point = int(errors.argmax())
            texts = dict(zip(("right", "yours"), apart(right[point], chances[point]), strict=True))
            said = Message("check.chance", count=len(centroids), point=point, **texts)
            return Mistake(
                step, said, {"centroids": centroids, "probabilities": right, "point": point}
            )
    return None if len(centroids) else lacking(theirs, "centroids", (2, X.shape[1]))


def _given_start(theirs: Trace) -> list[Points]:
    return [theirs.params[name] for name in ("centroids", "init") if name in theirs.params][:1]


def _is_placed(centroids: Points) -> np.typing.NDArray[np.bool_]:
    """An array that is filled row by row has zeros or NaN where there is no centroid yet."""
    return np.asarray(np.isfinite(centroids).all(axis=1) & centroids.any(axis=1))


KMEANS = Exercise(_cases, _kmeans_mistake, [_START])
PLUS_PLUS = Exercise(_cases, _weights_mistake, [_START])
