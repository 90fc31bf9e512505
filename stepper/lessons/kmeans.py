"""The K-Means lesson, K-Means++ included."""

from typing import Any

import numpy as np

from stepper.algorithms.restarts import best_kmeans
from stepper.data import Data
from stepper.data.columns import LARGEST
from stepper.lessons.kmeans_narrator import KMeansNarrator
from stepper.lessons.lesson import UNITS, Choice, Control, Field, Lesson, Params, Slider
from stepper.lessons.tries import MOST_TRIES, affordable_tries
from stepper.step import Points
from stepper.text import InputError, Message
from stepper.text.catalogue import parameter
from stepper.text.checks import one_of, whole_number
from stepper.trace import Trace

STARTS = ("k-means++", "points", "anywhere", "previous")
MOST_CLUSTERS = 200
LAST_SEED = 10**12  # of several tries: their chart could not tell larger neighbours apart


def settle(
    data: Data, k: Any = None, init: Any = None, seed: Any = None, n_init: Any = None
) -> dict[str, Any]:
    return settle_starts("kmeans", data, k, init, seed, n_init)


def settle_starts(
    lesson: str, data: Data, k: Any, init: Any, seed: Any, n_init: Any
) -> dict[str, Any]:
    """Whoever names a start or a seed wants to see that run. Others want a good one."""
    is_open = init is None and seed is None
    init, seed = STARTS[0] if init is None else init, 0 if seed is None else seed
    is_placed, name = not isinstance(init, str), parameter(lesson, "init")
    init = _centroids(name, init, data) if is_placed else one_of(name, init, STARTS)
    if k is None:
        k = len(init) if is_placed else default_k(data)
    k = whole_number("K", k, 1, MOST_CLUSTERS)
    if is_placed and len(init) != k:
        raise InputError("k_differs", name=name, given=len(init), k=k)
    if (distinct := distinct_rows(data.X, k)) < k:
        raise InputError("too_few_distinct", k=k, distinct=distinct)
    if n_init is None:
        n_init = max(affordable_tries(lesson, data.X, k), 1) if is_open else 1
    n_init = whole_number(parameter(lesson, "n_init"), n_init, 1, MOST_TRIES)
    n_init = 1 if is_placed else n_init
    seed = whole_number(parameter(lesson, "seed"), seed, 0, LAST_SEED if n_init > 1 else np.inf)
    return {"k": k, "init": init, "seed": seed, "n_init": n_init}


def _centroids(name: Message, init: Any, data: Data) -> Points:
    d = len(data.columns)
    try:
        centroids = np.array(init, dtype=float)
    except (TypeError, ValueError):
        raise InputError("bad_centroids", name=name, d=d) from None
    if centroids.ndim == d == 1:
        centroids = centroids[:, None]
    if centroids.shape[1:] != (d,) or not (np.abs(centroids) <= LARGEST).all():
        raise InputError("bad_centroids", name=name, d=d)
    centroids.flags.writeable = False
    return centroids


def default_k(data: Data) -> int:
    groups = 0 if data.classes is None else len(np.unique(data.classes))
    return distinct_rows(data.X, groups if 2 <= groups <= 10 else 3)


def distinct_rows(X: Points, enough: int) -> int:
    """How many distinct rows there are, counting no further than `enough`."""
    seen = set()
    for row in X:
        # Differences below this square to 0, so no distance can tell them apart.
        seen.add(tuple(value if abs(value) > 1e-140 else 0 for value in row.tolist()))
        if len(seen) == enough:
            break
    return len(seen)


def controls(data: Data, params: Params) -> dict[str, Control]:
    return {"k": Slider(1, 10), "init": Choice(STARTS), "seed": Field(), "n_init": Field()}


def idle(data: Data, params: Params) -> tuple[str, ...]:
    return () if isinstance(params["init"], str) else ("n_init",)


def still(trace: Trace) -> int:
    telling = trace.where("land") if len(trace.where("land")) else trace.where("move")
    return int(telling[-1]) if len(telling) else len(trace) - 1


LESSON = Lesson(
    name="kmeans",
    algorithm=best_kmeans,
    settle=settle,
    scene="stepper.draw.kmeans:KMeansScene",
    narrator=KMeansNarrator,
    controls=controls,
    idle=idle,
    ties={"init": (UNITS, "k", "seed")},  # no seed moves placed centroids, so a new one ends them
    implied=("init", "seed", "n_init"),
    drag_restarts=True,
    stops={"phase": ("land", "start", "assign", "refill", "move"), "iteration": ("start", "move")},
    glides=("distance", "weigh", "draw", "land", "measure", "assign", "refill", "move"),
    turns=("land", "refill"),
    still=still,
    seconds_per_step=2.0,
)
