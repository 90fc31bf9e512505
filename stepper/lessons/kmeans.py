"""The K-Means lesson, K-Means++ included."""

from typing import Any

import numpy as np

from stepper.algorithms.kmeans import kmeans
from stepper.data import Data
from stepper.data.columns import LARGEST
from stepper.lessons.kmeans_narrator import KMeansNarrator
from stepper.lessons.lesson import UNITS, Choice, Control, Field, Lesson, Params, Slider
from stepper.step import Points
from stepper.text import InputError
from stepper.text.checks import one_of, whole_number
from stepper.trace import Trace

STARTS = ("k-means++", "points", "anywhere", "previous")
MOST_CLUSTERS = 200


def settle(data: Data, k: Any = None, init: Any = STARTS[0], seed: Any = 0) -> dict[str, Any]:
    init = one_of("init", init, STARTS) if isinstance(init, str) else _centroids(init, data)
    if k is None:
        k = default_k(data) if isinstance(init, str) else len(init)
    k = whole_number("K", k, 1, MOST_CLUSTERS)
    if not isinstance(init, str) and len(init) != k:
        raise InputError("k_differs", given=len(init), k=k)
    if (distinct := _distinct(data.X, k)) < k:
        raise InputError("too_few_distinct", k=k, distinct=distinct)
    return {"k": k, "init": init, "seed": whole_number("seed", seed, 0)}


def _centroids(init: Any, data: Data) -> Points:
    d = len(data.columns)
    try:
        centroids = np.array(init, dtype=float)
    except (TypeError, ValueError):
        raise InputError("bad_centroids", d=d) from None
    if centroids.ndim == d == 1:
        centroids = centroids[:, None]
    if centroids.shape[1:] != (d,) or not (np.abs(centroids) <= LARGEST).all():
        raise InputError("bad_centroids", d=d)
    centroids.flags.writeable = False
    return centroids


def default_k(data: Data) -> int:
    groups = 0 if data.classes is None else len(np.unique(data.classes))
    return _distinct(data.X, groups if 2 <= groups <= 10 else 3)


def _distinct(X: Points, enough: int) -> int:
    """How many distinct rows there are, counting no further than `enough`."""
    seen = set()
    for row in X:
        # Differences below this square to 0, so no distance can tell them apart.
        seen.add(tuple(value if abs(value) > 1e-140 else 0 for value in row.tolist()))
        if len(seen) == enough:
            break
    return len(seen)


def controls(data: Data, params: Params) -> dict[str, Control]:
    return {"k": Slider(1, 10), "init": Choice(STARTS), "seed": Field()}


def still(trace: Trace) -> int:
    telling = trace.where("land") if len(trace.where("land")) else trace.where("move")
    return int(telling[-1]) if len(telling) else len(trace) - 1


LESSON = Lesson(
    name="kmeans",
    algorithm=kmeans,
    settle=settle,
    scene="stepper.draw.kmeans:KMeansScene",
    narrator=KMeansNarrator,
    controls=controls,
    ties={"init": (UNITS, "k", "seed")},  # no seed moves placed centroids, so a new one ends them
    implied=("init", "seed", "n_init"),
    drag_restarts=True,
    stops={"phase": ("land", "start", "assign", "refill", "move"), "iteration": ("start", "move")},
    glides=("distance", "weigh", "draw", "land", "measure", "assign", "refill", "move"),
    turns=("land", "refill"),
    still=still,
    seconds_per_step=2.0,
)
