"""The inputs for K-Means and K-Means++, and our runs on them."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from stepper.algorithms.kmeans import lloyd
from stepper.exercises.exercise import Case, scattered
from stepper.step import Labels, Points

START = ("centroids", "init", "k")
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
class Move:
    labels: Labels
    centroids: Points  # the means of those clusters


def moves_from(X: Points, start: Points) -> list[Move] | None:
    """Our start and each move. None if a cluster empties: how to go on is a matter of taste."""
    moves = []
    facts: dict[str, Any] = {}
    for step in lloyd(X, start):
        facts |= step.facts
        if step.name == "refill":
            return None
        if step.name in ("start", "move"):
            moves.append(Move(facts["labels"], facts["centroids"]))
    return moves


def answer(case: Case) -> dict[str, Any]:
    moves = moves_from(case.X, case.offered["init"])
    assert moves
    return {"labels": moves[-1].labels, "centroids": moves[-1].centroids}
