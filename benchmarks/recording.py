"""Every step kept, against scikit-learn keeping none."""

from functools import partial

from sklearn.cluster import DBSCAN, KMeans

import stepper
from benchmarks.report import heading, median_ms, row


def run(seed: int) -> None:
    heading("`record`, against scikit-learn")
    for n in (500, 20_000):
        X = stepper.load("stretched", n=n, seed=seed).X
        start = X[:: n // 5][:5]
        density = dict(stepper.record("dbscan", X).params)
        for lesson, params, model in [
            ("kmeans", {"init": start}, KMeans(5, init=start, n_init=1, tol=0)),
            ("dbscan", density, DBSCAN(algorithm="kd_tree", **density)),
        ]:
            ours = median_ms([partial(stepper.record, lesson, X, **params)] * 7)
            row(f"{lesson}, {n:,} points", ours, median_ms([partial(model.fit, X)] * 7))
