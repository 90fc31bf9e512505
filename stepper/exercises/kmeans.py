"""The exercise on K-Means."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

import numpy as np
from scipy.optimize import linear_sum_assignment
from scipy.spatial.distance import cdist

from stepper.algorithms.kmeans import lloyd
from stepper.algorithms.matching import as_labels, renumbered
from stepper.exercises.exercise import (
    Case,
    Exercise,
    Mistake,
    Run,
    Slips,
    final,
    fitted,
    misshapen,
    numbers,
    same,
    scattered,
    stated,
    written,
)
from stepper.exercises.slips import ROUNDS, centre, distances, way_of
from stepper.step import Labels, Points
from stepper.text import Message
from stepper.trace import Trace

START = ("centroids", "init", "k")
TRIES = 5  # for a start of their own, which may be lucky or unlucky
CLOSE = 1e-4  # of the data's range: room for single precision and for rounding to a few places
_AT_END = Message("check.at_end")
# Slips that end the loop too soon, before or after the last means are taken up; and the others.
_HASTY = (
    "one_move",
    "any_still after",
    "any_still before",
    "signed after",
    "signed before",
    *ROUNDS,
)
_ASTRAY = (
    *("no_move", "farthest", "manhattan", "chebyshev", "gaps 1", "gaps 2"),
    *("median", "no_axis", "divisor n", "divisor 1"),
)
_GROUPS = [
    *[(1, 1.1), (2.6, 0.3), (0.3, 2.9), (3.3, 2.4)],
    *[(8.1, 0.9), (9.7, 2.5), (7.2, 3.1), (11.3, 0.2)],
    *[(4.2, 7), (6.1, 8.1), (5.6, 5.5), (2.5, 8.7)],
]
CASES = [
    Case(name, X, {"k": len(rows), "centroids": X[rows], "init": X[rows], "seed": 0})
    for name, X, rows in [
        ("groups", np.array(_GROUPS), [0, 3, 4]),
        ("slow", scattered(2, [(0, 0), (3, 2), (6, 0), (9, 3)], 6, 1.4), [0, 1, 2, 20]),
        # These three are slow from most starts, so that no small number of rounds will do.
        ("cloud", scattered(7, [(0, 0)], 40, 2), [0, 1, 2]),
        ("band", scattered(8, [(x, x / 3) for x in range(36)], 1, 0.6), [0, 1, 2, 3]),
        ("thinning", scattered(9, [(1.1**x, x / 9) for x in range(40)], 1, 0.2), [0, 9, 18, 27]),
        ("outlier", np.vstack([scattered(3, [(0, 0), (5, 0)], 5, 0.8), (9, 7)]), [0, 5]),
        ("copies", scattered(4, [(0, 0), (4, 3)], 3, 1).repeat([1, 3, 1, 2, 1, 1], axis=0), [0, 5]),
        ("one_column", scattered(5, [(0,), (4,), (9,)], 4, 1), [0, 1, 11]),
        ("three_columns", scattered(6, [(0, 0, 0), (1, 1, 6)], 6, 1), [0, 1]),
    ]
]


@dataclass(frozen=True)
class _Move:
    labels: Labels
    centroids: Points  # the means of those clusters


def given_start(theirs: Trace) -> list[Points]:
    return [theirs.params[name] for name in START[:2] if name in theirs.params][:1]


def is_placed(centroids: Points) -> np.typing.NDArray[np.bool_]:
    """An array that is filled row by row has zeros or NaN where there is no centroid yet."""
    return np.asarray(np.isfinite(centroids).all(axis=1) & centroids.any(axis=1))


def _moves(X: Points, start: Points) -> list[_Move] | None:
    """Our start and each move. None if a cluster empties: how to go on is a matter of taste."""
    moves = []
    facts: dict[str, Any] = {}
    for step in lloyd(X, start):
        facts |= step.facts
        if step.name == "refill":
            return None
        if step.name in ("start", "move"):
            moves.append(_Move(facts["labels"], facts["centroids"]))
    return moves


def _answer(case: Case) -> dict[str, Any]:
    moves = _moves(case.X, case.offered["init"])
    assert moves
    return {"labels": moves[-1].labels, "centroids": moves[-1].centroids}


@lru_cache(maxsize=1)  # every slip that is tried asks for it
def _path(theirs: Trace, case: Case) -> list[tuple[int, Points]]:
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


def _start(theirs: Trace, case: Case) -> Points | None:
    """None if they chose one and show only where it led."""
    path = _path(theirs, case)
    shown = [path[0][1]] if len(path) > 1 and np.isfinite(path[0][1]).all() else []
    return next(iter(given_start(theirs) + shown), None)


def _ending(theirs: Trace, case: Case) -> tuple[Points | None, Points | None]:
    """Their last labels and centroids, if they have the right form."""
    n, shape = (len(case.X),), case.offered["init"].shape
    labels, centroids = final(theirs, "labels", n), final(theirs, "centroids", shape)
    return (
        labels if labels is not None and labels.shape == n else None,
        centroids if centroids is not None and centroids.shape == shape else None,
    )


def _means(X: Points, labels: Points, slips: Slips = ()) -> Points:
    return np.array([centre(X[labels == k], slips) for k in np.unique(labels[labels >= 0])])


def _chooses_start(taken: Collection[str]) -> bool:
    return not set(START[:2]) & set(taken)


def _excuse(run: Run) -> str:
    """A start of their own may leave a cluster empty, which they were told need not be handled."""
    if not _chooses_start(run.taken):
        return ""
    X, k = run.case.X, run.case.offered["k"]
    if run.trace and (start := _start(run.trace, run.case)) is not None:
        return "empty" if _moves(X, start) is None else ""
    labels, centroids = _ending(run.trace, run.case) if run.trace else (None, None)
    if centroids is not None:
        is_empty = not np.isfinite(centroids).all() or _moves(X, centroids) is None
    else:
        is_empty = labels is not None and bool((labels >= 0).all()) and len(set(labels)) < k
    return "empty" if is_empty or (run.undefined and run.stopped) else ""


def _first_mistake(theirs: Trace, case: Case) -> Mistake | None:
    """Either of labels and centroids is an answer, and whichever they give must be right."""
    X, start = case.X, _start(theirs, case)
    labels, centroids = _ending(theirs, case)
    if centroids is None and "centroids" in theirs[-1]:
        return misshapen(theirs, "centroids", case.offered["init"].shape)
    if labels is None and ("labels" in theirs[-1] or centroids is None):
        return misshapen(theirs, "labels", (len(X),))
    moves = None if start is None else _moves(X, start)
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


def _wrong_move(theirs: Trace, case: Case, moves: list[_Move]) -> Mistake | None:
    """Follow their centroids. They may skip moves, or make them one centroid at a time."""
    X, path, reached = case.X, _path(theirs, case), 0
    for step, centroids in path:
        matches = [m for m in range(reached, len(moves)) if _at(centroids, moves[m].centroids, X)]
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
    if not path or _at(path[-1][1], moves[-1].centroids, X):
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
        labels is not None and centroids is not None and _at(centroids, _means(X, labels), X)
    )
    rule = Message(f"check.rules.{'partway' if is_partway else 'kmeans'}")
    if centroids is None:
        assert labels is not None
        if len(centroids := _means(X, labels)) != k:
            return Mistake(step, Message("check.clusters", right=k, yours=len(centroids)))
    nearest = cdist(X, centroids).argmin(axis=1)
    mistake = _wrong_label(theirs, X, step, nearest, centroids)
    if not mistake and not _at(centroids, means := _means(X, nearest), X):
        mistake = _wrong_centroid(theirs, X, step, centroids, _Move(nearest, means), _AT_END)
    return mistake and replace(mistake, rule=rule)


def _pairing(centroids: Points, ours: Points) -> tuple[Labels, Points]:
    """For each of their centroids, which of ours it stands for, and how far it is from that."""
    gaps = np.nan_to_num(cdist(centroids, ours, "sqeuclidean"), nan=1e18, posinf=1e18)
    rows, partners = linear_sum_assignment(gaps)
    return partners, np.sqrt(gaps[rows, partners])


def _at(centroids: Points, ours: Points, X: Points) -> bool:
    return len(centroids) == len(ours) and _pairing(centroids, ours)[1].max() < CLOSE * np.ptp(X)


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
        order = _pairing(yours["centroids"], centroids)[0]
        labels, centroids = np.argsort(order)[labels], centroids[order]
    return {"labels": labels, "centroids": centroids}, yours


def _wrong_centroid(
    theirs: Trace, X: Points, step: int, centroids: Points, ours: _Move, when: Message
) -> Mistake:
    expected, yours = _sides(theirs, X, step, ours.labels, ours.centroids)
    worst = int(_pairing(centroids, ours.centroids)[1].argmax())
    places = {
        "right": written(expected["centroids"][worst], X),
        "yours": written(centroids[worst], X),
    }
    said = Message("check.centroid", when=when, centroid=worst, **places)
    return Mistake(step, said, expected, yours)


def _wrong_label(
    theirs: Trace,
    X: Points,
    by: int,
    labels: Labels,
    centroids: Points,
    when: Message = _AT_END,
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


def _reproduces(theirs: Trace, case: Case, slips: Slips) -> bool:
    X, start = case.X, _start(theirs, case)
    labels, centroids = _ending(theirs, case)
    if start is None and set(slips) & set(_HASTY):
        return False
    if "no_move" in slips and (centroids is None or start is None):
        return False
    if start is None:  # then ask if the slips would rest where they ended
        start = _means(X, labels, slips) if centroids is None and labels is not None else centroids
        if start is None or not len(start):
            return False
    assignments, ended = _attempt(slips, X, start)
    if np.isnan(ended).any():  # from an empty cluster on, each program goes its own way
        path = [centroids for _, centroids in _path(theirs, case)]
        if len(path) > 1:
            return any(same(centroids, ended) for centroids in path)
        return any(np.isnan(centroids).any() for centroids in path)
    if centroids is not None:
        return _at(centroids, ended, X)
    return labels is not None and any(
        np.array_equal(renumbered(ours, as_labels(labels)), labels) for ours in assignments
    )


KMEANS = Exercise(
    "kmeans",
    CASES,
    _answer,
    _first_mistake,
    [*_HASTY, *_ASTRAY],
    _reproduces,
    [START],
    endless_slips=_ASTRAY,
    tries=lambda taken: TRIES if _chooses_start(taken) else 1,
    excuse=_excuse,
)
