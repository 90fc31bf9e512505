"""The usual way: scikit-learn, and a scatter and a curve on a Matplotlib figure.

That shows much less than our scenes do, which favours the peer.
"""

from collections.abc import Callable

import numpy as np
from matplotlib.figure import Figure
from sklearn.cluster import DBSCAN, AgglomerativeClustering, KMeans, MeanShift
from sklearn.metrics import silhouette_samples
from sklearn.mixture import GaussianMixture
from sklearn.neighbors import KernelDensity

from stepper import Trace
from stepper.step import Points


def usual_plot(figure: Figure, trace: Trace, step: int) -> Callable[[int], None]:
    """Draw a step, and return a function that updates the same artists to another."""
    X = trace.data.X
    series = np.linspace(1, 0, len(trace)) ** 2
    main, side = figure.subplots(1, 2, width_ratios=(3, 2))
    points = main.scatter(
        X[:, 0], X[:, -1], c=np.zeros(len(X)), s=20, cmap="tab10", vmin=-1, vmax=9
    )
    [centroids] = main.plot([], [], "kX", markersize=12)
    [curve] = side.plot(series)

    def update(step: int) -> None:
        frame = trace[step]
        points.set_array(frame.get("labels", np.full(len(X), -1)))
        centroids.set_data(*frame.get("centroids", np.empty((0, 2))).T[[0, -1]])
        curve.set_data(np.arange(step + 1), series[: step + 1])
        main.set_title(f"step {step}: {frame.name}")

    update(step)
    return update


def _kernel_density(X: Points, trace: Trace) -> object:
    Z = trace.data.X / trace[0]["h"]
    return KernelDensity(rtol=1e-6).fit(Z).score_samples(Z)


# The nearest thing in scikit-learn to each lesson's run, from its own start.
REFITS: dict[str, Callable[[Points, Trace], object]] = {
    "kmeans": lambda X, run: KMeans(run.params["k"], n_init=1, tol=0).fit_predict(X),
    "dbscan": lambda X, run: DBSCAN(**run.params).fit_predict(X),
    "mean-shift": lambda X, run: MeanShift(bandwidth=run.params["bandwidth"]).fit_predict(X),
    "hierarchical": lambda X, run: AgglomerativeClustering(run.params["k"]).fit_predict(X),
    "gmm": lambda X, run: GaussianMixture(run.params["k"], tol=1e-5, max_iter=500).fit_predict(X),
    "kde": _kernel_density,
    "silhouette": lambda X, run: silhouette_samples(X, run.labels),
}
