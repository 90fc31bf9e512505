"""The exercise on DBSCAN."""

from collections.abc import Iterator
from numbers import Integral

import numpy as np

from stepper.algorithms.matching import as_labels, renumbered
from stepper.algorithms.neighbours import within
from stepper.data import load
from stepper.exercises.exercise import Case, Exercise, Mistake, lacking, scattered, stated
from stepper.lessons import record
from stepper.step import Labels
from stepper.text import Message
from stepper.trace import Trace


def _cases() -> Iterator[Case]:
    for name, X, eps, min_samples in [
        ("just_enough", [0, 0.9, 1.8, 9], 1, 3),
        ("tail", [0, 0.1, 0.2, 0.3, 1.2, 2.1, 3.0], 1, 4),
        ("on_the_circle", [0, 1, 2, 3, 4, 9], 1, 3),
        ("contested", [0, 1, 2, 4, 8, 12, 14, 15, 16], 4.5, 4),
        ("groups", scattered(1, [(0, 0), (6, 1), (3, 5)], 9, 0.9), 1.2, 4),
        ("copies", [(0, 0)] * 3 + [(5, 5)] * 2 + [(9, 0)] * 4, 1, 3),
        ("all_noise", [(0, 0), (3, 1), (6, 5)], 1, 2),
    ]:
        yield Case(name, load(X).X, {"eps": eps, "min_samples": min_samples})


def _first_mistake(theirs: Trace, case: Case) -> Mistake | None:
    """Some count clusters from 1, and use 0 for noise or for points not yet visited."""
    from_zero, from_one = (_first_false_claim(theirs, case, first) for first in (0, 1))
    if from_zero is None or from_one is None:
        return None
    return from_zero if np.any(np.asarray(theirs.labels) == 0) else from_one


def _first_false_claim(theirs: Trace, case: Case, first_label: int) -> Mistake | None:
    """Any order of visits will do, so a mistake is a claim that no order could make."""
    n, ours = len(case.X), record("dbscan", case.X, **case.offered)[-1]
    states = list(stated(theirs, "labels"))
    if not states or any(labels.shape != (n,) for _, labels in states):
        return lacking(theirs, "labels", (n,))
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
            {"labels": labels},
        )

    labels: Labels = np.full(n, -1)
    for frame in theirs:
        if "labels" in frame:
            given = as_labels(frame["labels"])
            labels = np.where(given < first_label, -1, given)
        point = frame.get("point", -1)
        if (
            "noise" in frame.name
            and isinstance(point, Integral)
            and point in range(n)
            and ours["core"][point]
        ):
            return mistake(frame.index, "is_core", int(point))
        meant: dict[
            int, tuple[int, set[int]]
        ] = {}  # each of their clusters: a member, and which of ours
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


DBSCAN = Exercise(_cases, _first_mistake, [("eps",), ("min_samples",)])
