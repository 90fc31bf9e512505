"""The exercise on DBSCAN."""

from numbers import Integral
from typing import Any

import numpy as np

from stepper.algorithms.matching import as_labels, renumbered
from stepper.algorithms.neighbours import within
from stepper.data import load
from stepper.exercises.exercise import (
    Case,
    Exercise,
    Mistake,
    Slips,
    final,
    misshapen,
    scattered,
    stated,
)
from stepper.exercises.slips import distances, way_of
from stepper.lessons import record
from stepper.step import Labels
from stepper.text import Message
from stepper.trace import Trace

# Each ends with a far point, whose label shows how a function marks noise.
_CASES = [
    Case(name, load(X).X, {"eps": eps, "min_samples": min_samples})
    for name, X, eps, min_samples in [
        ("just_enough", [0, 0.9, 1.8, 5], 1, 3),
        ("tail", [0, 0.3, 0.6, 0.9, 1.8, 2.7, 3.6, 5], 1, 4),
        ("on_the_circle", [0, 1, 2, 3, 4, 9], 1, 3),
        ("contested", [0, 1, 2, 4, 8, 12, 14, 15, 16, 30], 4.5, 4),
        (
            "slanted",
            [(0, 0), (1.3, 1.3), (2.6, 2.6), (5, 0), (6.7, 1.7), (8.4, 3.4), (12, 0)],
            2,
            2,
        ),
        ("groups", [*scattered(1, [(0, 0), (6, 1), (3, 5)], 9, 0.9), (9, 7)], 1.2, 4),
        ("copies", [(0, 0)] * 3 + [(5, 5)] * 2 + [(9, 0)] * 4 + [(9, 9)], 1, 3),
        ("all_noise", [(0, 0), (3, 1), (6, 5)], 1, 2),
    ]
]


def _answer(case: Case) -> dict[str, Any]:
    return {"labels": record("dbscan", case.X, **case.offered).labels}


def _first_label(last: Any) -> int:
    """Some count clusters from 1, and use 0 for noise or for points not yet visited."""
    return int(last[-1] == 0 or not (last == 0).any())


def _decoded(labels: Any, first_label: int) -> Labels:
    return np.where(as_labels(labels) < first_label, -1, as_labels(labels))


def _first_mistake(theirs: Trace, case: Case) -> Mistake | None:
    """Any order of visits will do, so a mistake is a claim that no order could make."""
    n, ours = len(case.X), record("dbscan", case.X, **case.offered)[-1]
    states = dict(stated(theirs, "labels", (n,)))
    odd = [step for step, labels in states.items() if labels.shape != (n,)]
    if odd or not states:
        return misshapen(theirs, "labels", (n,), *odd[:1])
    first_label = _first_label(states[max(states)])
    near = [within(case.X, case.offered["eps"], point) for point in range(n)]
    allowed = [set(ours["labels"][rows[ours["core"][rows]]].tolist()) for rows in near]

    def mistake(step: int, key: str, point: int, **values: int) -> Mistake:
        said = Message(
            f"check.{key}", point=point, count=len(near[point]), **case.offered, **values
        )
        return Mistake(
            step,
            said,
            {"labels": renumbered(ours["labels"], labels), "point": point},
            {"labels": labels, "point": point},
        )

    labels: Labels = np.full(n, -1)
    for frame in theirs:
        if frame.index in states:
            labels = _decoded(states[frame.index], first_label)
        point = frame.get("point", -1)
        if (
            "noise" in frame.name
            and isinstance(point, Integral)
            and point in range(n)
            and ours["core"][point]
        ):
            return mistake(frame.index, "is_core", int(point))
        # For each of their clusters: a member, and which of ours it can be.
        meant: dict[int, tuple[int, set[int]]] = {}
        for row in np.flatnonzero(labels >= 0).tolist():
            if not allowed[row]:
                return mistake(frame.index, "is_noise", row)
            other, possible = meant.get(labels[row], (row, allowed[row]))
            if not possible & allowed[row]:
                return mistake(frame.index, "joined", row, other=other)
            meant[labels[row]] = other, possible & allowed[row]
    for row in sorted(range(n), key=lambda row: not ours["core"][row]):
        cores = near[row][ours["core"][near[row]]]
        if len(cores) and labels[row] < 0:
            return mistake(
                len(theirs) - 1, "is_core" if row in cores else "is_border", row, other=cores[0]
            )
        apart = cores[labels[cores] != labels[row]]
        if len(apart) and (row in cores or len(apart) == len(cores)):
            return mistake(len(theirs) - 1, "parted", row, other=apart[0])
    return None


def _attempt(slips: Slips, case: Case, order: range) -> Labels:
    table, eps = distances(case.X, case.X, slips), case.offered["eps"]
    near = table < eps if "strict" in slips else table <= eps
    counts = near.sum(axis=1) - ("not_itself" in slips) + ("itself_twice" in slips)
    core = (counts >= case.offered["min_samples"]) | ("all_core" in slips)
    core &= "no_start" not in slips
    labels, is_lost, cluster = np.full(len(near), -1), np.zeros(len(near), dtype=bool), -1
    for seed in order:
        if labels[seed] < 0 and not core[seed]:
            is_lost[seed] = "no_rescue" in slips
        elif labels[seed] < 0:
            labels[seed] = cluster = 0 if "one_number" in slips else cluster + 1
            frontier = [seed]
            while frontier and "no_growth" not in slips:
                is_free = (labels < 0) | ("one_hop steals" in slips)
                new = (
                    near[frontier.pop()] & is_free & ~is_lost & (core | ("no_border" not in slips))
                )
                labels[new] = cluster
                if not way_of("one_hop", slips):
                    frontier.extend(np.flatnonzero(new & (core | ("borders_grow" in slips))))
    if "noise_joins" in slips:
        labels[labels < 0] = 0
    return labels


def _reproduces(theirs: Trace, case: Case, slips: Slips) -> bool:
    """Visiting from either end, since some slips depend on the order."""
    n = len(case.X)
    if (last := final(theirs, "labels", (n,))) is None or last.shape != (n,):
        return False
    yours = _decoded(last, _first_label(last))
    attempts = (_attempt(slips, case, order) for order in (range(n), range(n)[::-1]))
    return any(
        np.array_equal(renumbered(_decoded(ours, ours[-1] == 0), yours), yours) for ours in attempts
    )


DBSCAN = Exercise(
    "dbscan",
    _CASES,
    _answer,
    _first_mistake,
    [
        *("not_itself", "itself_twice", "strict", "all_core", "manhattan", "chebyshev", "squared"),
        *("borders_grow", "no_border", "no_rescue", "one_hop keeps", "one_hop steals"),
        *("no_start", "no_growth", "one_number", "noise_joins"),
    ],
    _reproduces,
    [("eps",), ("min_samples",)],
)
