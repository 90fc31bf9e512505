"""The exercises with one right value, against SciPy and scikit-learn and usual slips."""

import numpy as np
import pytest
from scipy.cluster.hierarchy import linkage
from scipy.ndimage import label
from scipy.spatial.distance import cdist
from scipy.stats import norm
from sklearn.cluster import MeanShift
from sklearn.metrics import silhouette_samples
from sklearn.metrics.cluster import contingency_matrix

import stepper
from stepper import Step


def cost(X, labels, power=2):
    errors = [
        np.linalg.norm(x - X[labels == k].mean(axis=0)) for x, k in zip(X, labels, strict=True)
    ]
    yield Step("sum", J=np.sum(np.power(errors, power)))


def reach(X, min_samples, slip=0):
    yield Step("sort", reach=np.sort(cdist(X, X))[:, min_samples - 1 + slip])


def climb(X, place, bandwidth, slip=300):
    fit = MeanShift(bandwidth=bandwidth, seeds=[place], max_iter=slip).fit(X)
    yield Step("top", place=fit.cluster_centers_[0])


def merges(X, slip="single"):
    for height in linkage(X, slip)[:, 2]:
        yield Step("merge", height=height)


def shares(X, weights, means, sds, slip=1):
    claims = weights**slip * norm.pdf(X[:, None], means, sds)
    yield Step("expect", responsibilities=claims / claims.sum(axis=1, keepdims=True))


def density(X, h, slip=0):
    yield Step("sum", density=norm.pdf(X[:, None], X, h).mean(axis=1) * h**slip)


def stretches(X, c, slip=0):
    yield Step("count", m=label(c + slip <= X)[1])


def pieces(X, edges, c, slip=2):
    groups = [{i} for i in range(len(X)) if X[i] >= c]
    for edge in map(set, edges[(X[edges] >= c).all(axis=1)]):
        groups = [g for g in groups if not g & edge] + [
            set().union(*(g for g in groups if g & edge))
        ]
    yield Step("count", m=sum(len(group) >= slip for group in groups))


def silhouette(X, labels, slip="euclidean"):
    yield Step("score", silhouette=silhouette_samples(X, labels, metric=slip))


def dbs(X, labels, slip=abs):
    logs = [np.log(row[k] / np.delete(row, k).max()) for row, k in zip(X, labels, strict=True)]
    yield Step("score", dbs=np.divide(logs, max(map(slip, logs))))


def confusion(X, labels, slip=1):
    yield Step("count", confusion=contingency_matrix(*(X, labels)[::slip]))


def wasserstein(X, other, slip=sorted):
    gaps = np.subtract(slip(X), slip(other))
    yield Step("measure", distance=np.linalg.norm(gaps) / len(X) ** 0.5)


SOLUTIONS = {
    "cost": (cost, 1, "J should be 26. Yours is 10."),
    "k-distance": (reach, 1, "reach[0] should be 1. Yours is 3."),
    "mean-shift": (climb, 0, "ends after one shift"),
    "hierarchical": (merges, "complete", "step 1 (“merge”): height[1] should be 2. Yours is 3."),
    "gmm": (shares, 0, "weights = [0.8, 0.2]"),
    "kde": (density, 1, "On X = [0, 1, 3], h = 2,"),
    "mode-function": (stretches, 1e-9, "m should be 2. Yours is 0."),
    "level-sets": (pieces, 1, "m should be 1. Yours is 2."),
    "silhouette": (silhouette, "sqeuclidean", "silhouette[0] should be 0.905."),
    "dbs": (dbs, float, "take np.abs first"),
    "confusion": (confusion, -1, "confusion[0, 1] should be 1. Yours is 0."),
    "wasserstein": (wasserstein, list, "distance should be 0."),
}


@pytest.mark.parametrize("name", SOLUTIONS)
def test_a_right_solution_passes_and_a_slip_is_named(name, monkeypatch):
    function, slip, said = SOLUTIONS[name]
    verdict = stepper.check(function, name)
    assert verdict, verdict.message
    monkeypatch.setattr(function, "__defaults__", (slip,))
    assert said in stepper.check(function, name).message
    assert not stepper.check(function, name, lang="ko")


def test_a_gap_and_a_short_run_are_named():
    def stub(X, labels):
        means = ...
        yield Step("sum", J=means)

    def finished(X, labels):
        yield from cost(X[..., :], labels)

    assert "still has a gap: means = ..." in stepper.check(stub, "cost").message
    assert stepper.check(finished, "cost")
    short = stepper.check(lambda X: (yield Step("merge", height=1)), "hierarchical")
    assert "3 values of height, one for each merge. You give 1." in short.message


def test_source_shows_the_live_code():
    assert stepper.source(cost, reach).data.startswith("```python\ndef cost(X, labels, power=2):")
