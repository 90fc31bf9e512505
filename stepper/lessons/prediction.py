"""Each lesson's rule for a new point. On the run's own points, each gives the run's labels."""

from collections.abc import Callable

import numpy as np
from scipy.spatial import KDTree
from scipy.spatial.distance import cdist

from stepper.algorithms.gmm import Mixture, expect
from stepper.algorithms.kmeans import first_least
from stepper.algorithms.mean_shift import nearest_modes
from stepper.algorithms.neighbours import within
from stepper.step import UNASSIGNED, Labels, Points
from stepper.text import InputError
from stepper.trace import Trace


def nearest_centroid(trace: Trace, X: Points) -> Labels:
    return first_least(cdist(trace[-1]["centroids"], X, "sqeuclidean"))


def likeliest_component(trace: Trace, X: Points) -> Labels:
    if len(trace.where("singular")):
        raise InputError("predict.singular")
    responsibilities, _ = expect(X, Mixture.of(trace[-1]))
    return np.asarray(responsibilities.argmax(axis=0))


def nearest_mode(trace: Trace, X: Points) -> Labels:
    return nearest_modes(X, trace[-1]["modes"], trace.params["bandwidth"])


def first_cluster_in_reach(trace: Trace, X: Points) -> Labels:
    """As for a border point: the first cluster that has a core point within ε, or else noise."""
    is_core, eps = trace[-1]["core"], trace.params["eps"]
    cores, clusters = trace.data.X[is_core], trace[-1]["labels"][is_core]
    tree, labels = KDTree(cores), np.full(len(X), UNASSIGNED)
    for row, point in enumerate(X):
        # The tree rounds in its own way, so it only proposes.
        near = np.array(tree.query_ball_point(point, eps * (1 + 1e-9)), dtype=np.intp)
        near = near[within(np.vstack([cores[near], point]), eps, len(near))[:-1]]
        if len(near):
            labels[row] = clusters[near].min()
    return labels


RULES: dict[object, Callable[[Trace, Points], Labels]] = {
    "kmeans": nearest_centroid,
    "dbscan": first_cluster_in_reach,
    "mean-shift": nearest_mode,
    "gmm": likeliest_component,
}
