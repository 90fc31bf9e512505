"""Every step kept, against scikit-learn and SciPy keeping none."""

import tempfile
import warnings
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.cluster.hierarchy import linkage
from sklearn.cluster import DBSCAN, KMeans, MeanShift
from sklearn.mixture import GaussianMixture

import stepper
from benchmarks.report import heading, median_ms, row, typical_ms
from stepper.step import Points


def run(seed: int) -> None:
    heading("`record`, against scikit-learn or SciPy")
    for n in (500, 20_000):
        _kmeans(n, seed)
        _tries(n, seed)
        X = stepper.load("stretched", n=n, seed=seed).X
        density = dict(stepper.record("dbscan", X).params)
        ours = typical_ms(partial(stepper.record, "dbscan", X, **density))
        peer = typical_ms(partial(DBSCAN(algorithm="kd_tree", **density).fit, X))
        row(f"dbscan, {n:,} points", ours, peer, 0.25 if n > 500 else None)
        _mixture(X)
    rng = np.random.default_rng(seed)
    X = rng.normal(rng.normal(0, 3, (4, 30))[rng.integers(4, size=10_000)])
    density = dict(stepper.record("dbscan", X).params)
    ours, peer = partial(stepper.record, "dbscan", X, **density), partial(DBSCAN(**density).fit, X)
    row("dbscan, 10,000 points in 30 columns", typical_ms(ours), typical_ms(peer))
    X = stepper.load("blobs", n=500, seed=seed).X
    params = stepper.record("mean-shift", X).params
    ours = median_ms([partial(stepper.record, "mean-shift", X, **params)] * 7)
    row(
        "mean-shift, 500 points",
        ours,
        median_ms([partial(MeanShift(bandwidth=params["bandwidth"]).fit, X)] * 3),
        20,
    )
    for n, target in [(1000, None), (2000, 0.25), (4000, None)]:
        X = stepper.load("blobs", n=n, seed=seed).X
        ours = median_ms([partial(stepper.record, "hierarchical", X)] * 5)
        row(
            f"hierarchical, Ward, {n:,} points",
            ours,
            median_ms([partial(linkage, X, "ward")] * 5),
            target,
        )
    _loading(seed)


def _kmeans(n: int, seed: int) -> None:
    """From the same starts. The ratio depends on the number of iterations, so this takes a mean."""
    runs = []
    for X in (stepper.load("stretched", n=n, seed=seed + i).X for i in range(9)):
        start = X[:: n // 5][:5]
        model = KMeans(5, init=start, n_init=1, tol=0)
        ours = typical_ms(partial(stepper.record, "kmeans", X, init=start), 0.3)
        runs.append((ours, typical_ms(partial(model.fit, X), 0.3), model.n_iter_))
    ours, peer, rounds = np.mean(runs, axis=0)
    row(f"kmeans, {n:,} points, {rounds:.0f} iterations", ours, peer, 0.25 if n > 500 else 1)


def _tries(n: int, seed: int) -> None:
    """On defaults, against as many tries."""
    X = stepper.load("stretched", n=n, seed=seed).X
    for lesson, model in [("kmeans", KMeans), ("gmm", GaussianMixture)]:
        tries = stepper.record(lesson, X).params["n_init"]
        ours, peer = partial(stepper.record, lesson, X), partial(model(3, n_init=tries).fit, X)
        row(
            f"{lesson} on defaults, {n:,} points, n_init = {tries}",
            typical_ms(ours),
            typical_ms(peer),
        )


def _loading(seed: int) -> None:
    heading("`load`, 100,000 × 10, against `pandas.read_csv`")
    rng = np.random.default_rng(seed)
    clean = pd.DataFrame(rng.normal(500, 400, (100_000, 10)), columns=list("abcdefghij"))
    gaps = clean.round(3).mask(rng.random(clean.shape) < 0.01).assign(j="서울")
    with tempfile.TemporaryDirectory() as folder:
        for name, frame, form in [
            ("all digits", clean, {}),
            ("two decimals", clean.round(2), {}),
            ("semicolons and decimal commas", clean.round(2), {"sep": ";", "decimal": ","}),
            ("gaps and a text column, in CP949", gaps, {"encoding": "cp949"}),
        ]:
            frame.to_csv(path := Path(folder, "table.csv"), index=False, **form)
            ours, peer = partial(stepper.load, path), partial(pd.read_csv, path, **form)
            row(name, typical_ms(ours, 2), typical_ms(peer), 0.25)


def _mixture(X: Points) -> None:
    """From the same start, and for as many iterations."""
    trace = stepper.record("gmm", X, k=3, seed=0)
    start, rounds = trace[0], len(trace.where("maximise"))
    starts = {
        "weights_init": start["weights"],
        "means_init": start["means"],
        "precisions_init": np.linalg.inv(start["covariances"]),
    }
    model = GaussianMixture(3, tol=0, max_iter=rounds, init_params="random", **starts)
    with warnings.catch_warnings(action="ignore"):  # that it has not converged
        peer = median_ms([partial(model.fit, X)] * 5)
    row(
        f"gmm, {len(X):,} points, {rounds} iterations",
        median_ms([partial(stepper.record, "gmm", X, k=3, seed=0)] * 5),
        peer,
        1,
    )
