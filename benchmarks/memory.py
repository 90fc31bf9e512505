"""Peak memory at each limit, each in a new process."""

import tempfile
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from typing import Any

import numpy as np

import stepper
from benchmarks.report import peak_megabytes

# The lesson, rows, columns, groups, each group's spread, and parameters.
CASES: list[tuple[str, int, int, int, float, dict[str, Any]]] = [
    ("kmeans", 100_000, 2, 3, 1, {"k": 200}),
    ("kmeans", 100_000, 100, 3, 1, {}),
    ("kmeans", 100, 20_000, 3, 1, {}),
    ("dbscan", 100_000, 2, 3, 1, {"eps": 0.075}),
    ("dbscan", 100_000, 2, 3, 1, {"eps": 1000}),
    ("dbscan", 100_000, 2, 5, 0, {}),
    ("dbscan", 100_000, 50, 3, 1, {}),
    ("gmm", 100_000, 2, 200, 0.001, {"k": 200}),
    ("gmm", 100, 500, 3, 1, {}),
    ("mean-shift", 20_000, 2, 3, 1, {}),
    ("hierarchical", 5000, 2, 3, 1, {}),
    ("kde", 20_000, 2, 3, 1, {}),
    ("valley", 20_000, 2, 3, 1, {}),
    ("level-sets", 20_000, 3, 3, 1, {}),
    ("level-sets", 3000, 5, 3, 1, {}),
    ("level-sets", 3000, 10, 3, 1, {}),
    ("silhouette", 20_000, 2, 3, 1, {"labels": np.arange(20_000) % 200}),
    ("dbs", 20_000, 2, 3, 1, {"labels": np.arange(20_000) % 200}),
]


def run(seed: int) -> None:
    print("\n| Work | Peak, MB |\n|---|--:|")
    jobs: dict[str, Callable[[], None]] = {}
    for case in CASES:
        lesson, n, d, groups, spread, params = case
        given = [f"{name}={value}" for name, value in params.items() if np.isscalar(value)]
        shape = f"{n:,} × {d:,} in {groups} {'groups' if spread else 'stacks'}"
        jobs[", ".join([lesson, shape, *given])] = partial(_record_and_draw, seed, *case)
    for line in ("0.123456,-12.34567," * 4 + "7.5,a b\n", "1,7,3,0\n"):
        jobs[f"load, 100 MB in rows of {len(line)} bytes"] = partial(_load, line)
    for title, job in jobs.items():
        with ProcessPoolExecutor(1, get_context("spawn")) as process:
            process.submit(job).result()
            print(f"| {title} | {process.submit(peak_megabytes).result():,.0f} |", flush=True)


def _record_and_draw(
    seed: int, lesson: str, n: int, d: int, groups: int, spread: float, params: dict[str, Any]
) -> None:
    rng = np.random.default_rng(seed)
    X = rng.normal(rng.normal(0, 6, (groups, d))[rng.integers(groups, size=n)], spread)
    stepper.figure(stepper.record(lesson, X, **params))


def _load(line: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "large.csv"
        path.write_text(line * (10**8 // len(line)))
        stepper.load(path)
