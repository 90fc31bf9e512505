from pathlib import Path

import numpy as np
import pandas as pd

import stepper
from stepper.export.saving import slide_animator
from stepper.lessons import lesson_of
from stepper.text import Words

REFERENCE = Path(__file__).parent / "reference"


def random_blobs(seed, most=150):
    """A few blobs, of random size, spread and dimension."""
    rng = np.random.default_rng(seed)
    n, d = rng.integers(12, most), rng.integers(1, 6)
    centres = rng.normal(0, 4, (rng.integers(1, 6), d))
    return centres[rng.integers(len(centres), size=n)] + rng.normal(0, rng.uniform(0.3, 2), (n, d))


def narrator(trace, lang="en"):
    return lesson_of(trace.algorithm).narrator(trace, Words(lang))


def narration(trace, step, lang="en"):
    return narrator(trace, lang).caption(step % len(trace)).narration


def animator(trace, lang="en", size=(960, 540)):
    return slide_animator(trace, lang, size)


def rectangle_run(init):
    return stepper.record("kmeans", [(0, 0), (0, 1), (4, 0), (4, 1)], init=init)


ODD = "</script><b> $x_$ {0} =1+1"


def odd_run():
    def odd(X):
        yield stepper.Step(ODD, labels=[0, 1])
        yield stepper.Step("end")

    return stepper.record(odd, pd.DataFrame({ODD: [0, 1], "<!--": [2, 5]}))


def later_runs(X):
    """The lessons after K-Means and DBSCAN. Those that need a density need points that differ."""
    for lesson in ("mean-shift", "hierarchical", "gmm"):
        yield stepper.record(lesson, X)
    yield stepper.record("mean-shift", X, kernel="gaussian")
    yield stepper.record("gmm", X, floor=0)
    if not np.ptp(stepper.load(X).X, axis=0).any():
        return
    for lesson in ("kde", "valley", "level-sets", "silhouette", "dbs"):
        yield stepper.record(lesson, X)
    yield stepper.record("level-sets", X, graph="pairs", kernel="t7", adaptive=True, hmult=0.3)


_rng = np.random.default_rng(5)
AWKWARD = {
    "one point": [[1.0, 2.0]],
    "two points": [[0, 0], [1, 1]],
    "one column": [0, 1, 2, 10, 11, 12],
    "all the same": [[3, 3]] * 6,
    "duplicates": [[0, 0]] * 5 + [[1, 1]] * 5 + [[5, 0]] * 5,
    "collinear": [[i, 2 * i] for i in range(12)],
    "constant column": [[i * i, 7] for i in range(12)],
    "wide": _rng.normal(size=(5, 20)),
    "near 1e9": 1e9 + _rng.normal(size=(30, 2)),
    "near 1e-9": 1e-9 * _rng.normal(size=(30, 2)),
    "age and income": _rng.normal((40, 5e4), (10, 2e4), (30, 2)),
}
