"""The density-based silhouette (Menardi, 2011): how much likelier is a point's own cluster?"""

import numpy as np
from scipy.spatial.distance import cdist
from scipy.special import softmax

from stepper.algorithms.density import BLOCK, Estimate, reference_bandwidth
from stepper.algorithms.silhouette import own_and_others, summary
from stepper.step import UNASSIGNED, Labels, Points, Step, Steps, Values


def dbs(X: Points, labels: Labels, priors: Values) -> Steps:
    """Score every point that is not noise, from −1 to 1. Clusters are numbered from 0."""
    yield Step("start", labels=labels)
    fits = cluster_estimates(X, labels)
    yield Step("densities", bandwidths=[fit.h for fit in fits])
    # τₘ(x) = πₘ fₘ(x) / Σₗ πₗ fₗ(x), in logs so that nothing underflows
    logs = np.column_stack([log_density(fit, X) for fit in fits]) + np.log(priors)
    yield Step("posterior", posteriors=softmax(logs, axis=1))
    ratios, rival = log_ratios(logs, labels)
    yield Step("rival", rival=rival, log_ratio=ratios)
    scores = ratios / (np.nanmax(np.abs(ratios)) or 1)
    yield Step("score", dbs=scores)
    yield from summary(scores, labels)


def log_ratios(logs: Points, labels: Labels) -> tuple[Values, Labels]:
    """log(τ of a point's own cluster / τ of the likeliest other), and which that other is."""
    own, others = own_and_others(logs, labels, -np.inf)
    return np.where(labels == UNASSIGNED, np.nan, own - others.max(axis=1)), others.argmax(axis=1)


def cluster_estimates(X: Points, labels: Labels) -> list[Estimate]:
    """Where a cluster has no spread in a column, it borrows the bandwidth of the whole data."""
    fits, borrowed = [], reference_bandwidth(X)
    for cluster in range(labels.max() + 1):
        members = X[labels == cluster]
        h = reference_bandwidth(members)
        fits.append(
            Estimate(members, np.where(h > 0, h, borrowed), np.ones(len(members)), "gaussian")
        )
    return fits


def log_density(f: Estimate, Y: Points) -> Values:
    """log f, up to a constant that all clusters share."""
    sums = []
    for block in np.array_split(f.in_bandwidths(Y), min(len(Y), len(Y) * len(f.X) // BLOCK + 1)):
        exponents = cdist(block, f.centres, "sqeuclidean") / -2
        top = exponents.max(axis=1)
        exponents -= top[:, None]
        np.maximum(exponents, -60, out=exponents)  # adds nothing, and exp is slow far below
        sums.append(top + np.log(np.exp(exponents, out=exponents).sum(axis=1)))
    return np.asarray(np.concatenate(sums) - np.log(len(f.X)) - np.log(f.h).sum())
