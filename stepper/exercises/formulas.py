"""Exercises with one right value, on inputs small enough to quote and to work by hand."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from stepper.algorithms.agreement import agreement
from stepper.algorithms.dbs import log_ratios
from stepper.algorithms.density import estimate
from stepper.algorithms.gmm import Mixture, expect
from stepper.algorithms.k_distance import k_distances
from stepper.algorithms.kmeans import cluster_means, cost
from stepper.algorithms.mean_shift import local_means
from stepper.data import load
from stepper.exercises.exercise import Case, Exercise, Mistake, lacking, stated
from stepper.lessons import record
from stepper.step import Edges, Labels, Points, Values
from stepper.text import Message, apart
from stepper.trace import Trace

FORMULAS: dict[str, Exercise] = {}
Answer = Callable[..., Any]
_PAIRS = [(0, 0), (0, 2), (4, 0), (7, 4), (9, 9)]


def _exercise(
    name: str,
    fact: str,
    *inputs: tuple[Any, dict[str, Any]],
    every: bool = False,
    kind: type = float,
) -> Callable[[Answer], Answer]:
    """The function below gives the right value of the fact; with `every`, all its values."""

    def register(answer: Answer) -> Answer:
        def as_given(X: Points) -> Any:
            return X if np.ndim(inputs[0][0]) == 2 else X[:, 0].astype(kind)

        cases = [
            Case(
                "", load(X).X, {k: np.array(v) if isinstance(v, list) else v for k, v in p.items()}
            )
            for X, p in inputs
        ]

        def first_mistake(theirs: Trace, case: Case) -> Mistake | None:
            right = np.array(answer(as_given(case.X), **case.offered), dtype=float)
            return _difference(theirs, fact, right, every, Message(f"check.rules.{name}"))

        needs = [(parameter,) for parameter in inputs[0][1]]
        FORMULAS[name] = Exercise(partial(iter, cases), first_mistake, needs, as_given)
        return answer

    return register


def _difference(
    theirs: Trace, fact: str, right: Points, every: bool, rule: Message
) -> Mistake | None:
    states = list(stated(theirs, fact))[0 if every else -1 :]
    shape = right.shape[every:]
    if not states or any(value.shape != shape for _, value in states):
        return lacking(theirs, fact, shape)
    for (step, yours), wanted in zip(states, right if every else [right], strict=False):
        if np.isnan(yours).all():
            return lacking(theirs, fact, shape, step)
        for place in np.argwhere(~np.isclose(yours, wanted, rtol=1e-3, atol=1e-4)).tolist():
            texts = apart(*(float(side[tuple(place)]) for side in (wanted, yours)))
            entry = f"{fact}{place or ''}"
            said = Message("check.value", entry=entry, right=texts[0], yours=texts[1], rule=rule)
            return Mistake(step, said, {})
    if every and len(states) != len(right):
        said = Message("check.count", fact=fact, right=len(right), yours=len(states))
        return Mistake(len(theirs) - 1, said, {})
    return None


@_exercise(
    "cost",
    "J",
    ([(0, 0), (0, 4), (6, 0), (6, 6)], {"labels": [0, 0, 1, 1]}),
    (_PAIRS, {"labels": [2, 0, 0, 0, 1]}),
    ([(0, 0, 0), (0, 0, 0), (9, 0, 3)], {"labels": [0, 0, 0]}),
)
def _cost(X: Points, labels: Labels) -> float:
    return cost(X, labels, cluster_means(X, labels))


_exercise(
    "k-distance",
    "reach",
    ([(0,), (1,), (3,), (7,)], {"min_samples": 2}),
    (_PAIRS, {"min_samples": 3}),
    ([(0, 0), (0, 0), (3, 4)], {"min_samples": 2}),
)(k_distances)


@_exercise(
    "mean-shift",
    "place",
    ([(0,), (1,), (2,), (9,)], {"place": [0.5], "bandwidth": 2}),
    ([(0,), (2,), (3,), (4,), (4.5,), (5,), (12,)], {"place": [0.0], "bandwidth": 2.2}),
    (_PAIRS, {"place": [6.0, 3.0], "bandwidth": 5.5}),
)
def _top(X: Points, place: Values, bandwidth: float) -> Values:
    while ((mean := local_means(place[None], X, bandwidth, "flat")[0][0]) != place).any():
        place = mean
    return place


@_exercise(
    "hierarchical",
    "height",
    ([(0,), (1,), (3,), (7,)], {}),
    ([(9,), (0,), (5,), (1,), (7.5,)], {}),
    (_PAIRS, {}),
    every=True,
)
def _heights(X: Points) -> Any:
    return record("hierarchical", X, linkage="single")[-1]["merges"][:, 2]


@_exercise(
    "gmm",
    "responsibilities",
    ([0, 1, 3], {"weights": [0.5, 0.5], "means": [0.0, 2.0], "sds": [1.0, 1.0]}),
    ([0, 1, 3], {"weights": [0.8, 0.2], "means": [0.0, 2.0], "sds": [1.0, 1.0]}),
    ([0, 1, 3, 6], {"weights": [0.5, 0.3, 0.2], "means": [0.0, 2.0, 5.0], "sds": [1.0, 2.0, 0.5]}),
)
def _responsibilities(X: Values, weights: Values, means: Values, sds: Values) -> Points:
    return expect(X[:, None], Mixture(weights, means[:, None], sds[:, None, None] ** 2))[0].T


@_exercise(
    "kde", "density", ([0, 1, 3], {"h": 1}), ([0, 1, 3], {"h": 2}), ([5, 5, 6, 9], {"h": 0.3})
)
def _density(X: Values, h: float) -> Values:
    return estimate(X[:, None], np.array([h]), "gaussian", adaptive=False)(X[:, None])


@_exercise(
    "mode-function",
    "m",
    ([1, 4, 5, 2, 3, 1], {"c": 2.5}),
    ([5, 1, 4, 1, 6], {"c": 3}),
    ([1, 3, 2, 3, 1], {"c": 3}),
    ([1, 3, 2, 3, 1], {"c": 0.5}),
    ([1, 3, 2, 3, 1], {"c": 4}),
)
def _stretches(X: Values, c: float) -> int:
    return int(np.count_nonzero(np.diff((c <= X).astype(int), prepend=0) == 1))


@_exercise(
    "level-sets",
    "m",
    ([5, 4, 1, 3, 4], {"edges": [[0, 1], [1, 2], [2, 3], [3, 4]], "c": 2}),
    ([5, 4, 1, 3, 1], {"edges": [[0, 1], [1, 2], [2, 3], [3, 4]], "c": 2}),
    ([5, 4, 1, 3, 4], {"edges": [[0, 1], [1, 2], [2, 3], [3, 4]], "c": 3}),
    ([5, 4, 3, 3, 4, 6], {"edges": [[0, 5], [2, 3], [1, 4], [3, 5], [2, 4], [0, 3]], "c": 2}),
    ([5, 4, 1], {"edges": [[0, 1], [1, 2]], "c": 6}),
)
def _pieces(X: Values, edges: Edges, c: float) -> int:
    kept = edges[(X[edges] >= c).all(axis=1)]
    graph = coo_array((np.ones(len(kept)), tuple(kept.T)), shape=(len(X), len(X)))
    return int(np.count_nonzero(np.bincount(connected_components(graph, directed=False)[1]) > 1))


@_exercise(
    "silhouette",
    "silhouette",
    ([(0,), (1,), (10,), (11,)], {"labels": [0, 0, 1, 1]}),
    ([(0,), (1,), (4,), (5,), (6,), (20,), (22,)], {"labels": [0, 0, 0, 1, 1, 2, 2]}),
    (_PAIRS, {"labels": [1, 1, 0, 0, 0]}),
)
def _silhouette(X: Points, labels: Labels) -> Any:
    return record("silhouette", X, labels=labels)[-1]["silhouette"]


@_exercise(
    "dbs",
    "dbs",
    ([(0.9, 0.1), (0.6, 0.4), (0.2, 0.8)], {"labels": [0, 0, 1]}),
    ([(0.5, 0.3, 0.2), (0.1, 0.6, 0.3), (0.3, 0.6, 0.1)], {"labels": [0, 1, 2]}),
)
def _dbs(X: Points, labels: Labels) -> Values:
    ratios, _ = log_ratios(np.log(X), labels)
    return np.asarray(ratios / np.abs(ratios).max())


@_exercise(
    "confusion",
    "confusion",
    ([0, 0, 0, 1, 1], {"labels": [0, 0, 1, 1, 1]}),
    ([0, 0, 1, 1, 1, 1], {"labels": [2, 2, 0, 1, 1, 2]}),
    kind=int,
)
def _confusion(X: Labels, labels: Labels) -> Any:
    return next(agreement(X, labels)).facts["confusion"]


@_exercise(
    "wasserstein",
    "distance",
    ([0, 1, 2], {"other": [3.0, 4.0, 5.0]}),
    ([2, 0, 1], {"other": [1.0, 2.0, 0.0]}),
    ([5, 1, 3, 7], {"other": [4.0, 4.0, 10.0, 0.0]}),
)
def _wasserstein(X: Values, other: Values) -> float:
    return float(np.sqrt(np.mean((np.sort(X) - np.sort(other)) ** 2)))
