"""The exercise on the weights of K-Means++."""

import numpy as np

from stepper.exercises.exercise import Case, Exercise, Mistake, Slips, misshapen, stated
from stepper.exercises.kmeans.cases import CASES, START
from stepper.exercises.kmeans.reading import CLOSE, given_start, is_placed
from stepper.exercises.slips import distances, way_of
from stepper.step import Points, Values
from stepper.text import Message, apart
from stepper.trace import Trace


def _chances(slips: Slips, X: Points, centroids: Points) -> Values:
    """With no slips, the definition: our generator draws centroids of its own."""
    among = {"": centroids, "first": centroids[:1], "last": centroids[-1:]}[way_of("one", slips)]
    among = among[: max(len(among) - 1, 1)] if "no_newest" in slips else among
    if not len(among):
        return np.full(len(X), 1 / len(X))
    table = distances(X, among, slips)
    D = table.max(axis=1) if "farthest" in slips else table.min(axis=1)
    if way := way_of("every", slips):
        D = np.linalg.norm(table, int(way), axis=1)
    weights = D if "unsquared" in slips else D**4 if "twice" in slips else D**2
    totals = {"": weights.sum(), "D": D.sum(), "square": D.sum() ** 2, "max": weights.max()}
    totals["n"] = len(X)
    return np.asarray(weights if "undivided" in slips else weights / totals[way_of("total", slips)])


def _chosen(theirs: Trace, X: Points, step: int, drawn: int) -> Points:
    """The centroids that a step's chances are for, if the last `drawn` came from those chances."""
    given = given_start(theirs)
    known = [c for s, c in stated(theirs, "centroids", ()) if s <= step][-1:]
    centroids = np.atleast_2d([X[:0], *given, *known][-1])
    if centroids.shape[1:] != X.shape[1:]:
        return centroids
    centroids = centroids[is_placed(centroids)]
    return centroids[: max(len(centroids) - drawn, *map(len, given), 0)]


def _first_mistake(theirs: Trace, case: Case) -> Mistake | None:
    """Their chances come before a draw, or all along with the centroid that they led to."""
    before, after = (_wrong_chance(theirs, case.X, drawn) for drawn in (0, 1))
    return after and before


def _wrong_chance(theirs: Trace, X: Points, drawn: int) -> Mistake | None:
    states = list(stated(theirs, "probabilities", (len(X),)))
    if not states:
        return misshapen(theirs, "probabilities", (len(X),))
    for step, chances in states:
        if chances.shape != (len(X),):
            return misshapen(theirs, "probabilities", (len(X),), step)
        centroids = _chosen(theirs, X, step, drawn)
        if centroids.shape[1:] != X.shape[1:]:
            return misshapen(theirs, "centroids", (2, X.shape[1]))
        right = _chances((), X, centroids)
        if (errors := np.nan_to_num(np.abs(chances - right), nan=1)).max() > CLOSE:
            if not len(centroids) and "centroids" not in theirs[-1]:
                break
            point = int(errors.argmax())
            texts = dict(zip(("right", "yours"), apart(right[point], chances[point]), strict=True))
            said = Message("check.chance", count=len(centroids), point=point, **texts)
            shown = {"centroids": centroids, "point": point}
            return Mistake(
                step,
                said,
                {**shown, "probabilities": right},
                {**shown, "probabilities": chances},
                Message("check.rules.kmeans++"),
            )
    return None if len(centroids) else Mistake(len(theirs) - 1, Message("check.no_centroids"))


def _reproduces(theirs: Trace, case: Case, slips: Slips) -> bool:
    X, states = case.X, list(stated(theirs, "probabilities", (len(case.X),)))

    def fits(step: int, chances: Values, drawn: int) -> bool:
        centroids = _chosen(theirs, X, step, drawn)
        if chances.shape != (len(X),) or centroids.shape[1:] != X.shape[1:]:
            return False
        return np.allclose(chances, _chances(slips, X, centroids), rtol=1e-3, atol=CLOSE)

    return bool(states) and any(all(fits(*state, drawn) for state in states) for drawn in (0, 1))


PLUS_PLUS = Exercise(
    "kmeans++",
    CASES,
    lambda case: {
        "probabilities": _chances((), case.X, case.offered["centroids"]),
        "centroids": case.offered["centroids"],
    },
    _first_mistake,
    [
        *("unsquared", "twice", "one first", "one last", "no_newest", "farthest"),
        *("every 1", "every 2", "undivided", "total D", "total square", "total max", "total n"),
        *("manhattan", "chebyshev"),
    ],
    _reproduces,
    [START],
    passed="weights",
)
