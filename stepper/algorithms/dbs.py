"""The density-based silhouette (Menardi, 2011): how much likelier is a point's own cluster?"""

import numpy as np
from scipy.special import softmax

from stepper.algorithms.density import Estimate, own_bandwidth, reference_bandwidth
from stepper.algorithms.silhouette import own_and_others, summary
from stepper.step import UNASSIGNED, Labels, Points, Step, Steps, Values


def dbs(X: Points, labels: Labels, priors: Values) -> Steps:
    """Score every point that is not noise, from −1 to 1. Clusters are numbered from 0."""
    yield Step("start", labels=labels)
    fits = cluster_estimates(X, labels)
    yield Step("densities", bandwidths=[fit.h for fit in fits])
    # τₘ(x) = πₘ fₘ(x) / Σₗ πₗ fₗ(x), in logs so that nothing underflows
    logs = np.column_stack([fit.log(X) for fit in fits]) + np.log(priors)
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
    clusters = (X[labels == cluster] for cluster in range(labels.max() + 1))
    whole = reference_bandwidth(X)
    return [Estimate(C, own_bandwidth(C, whole), np.ones(len(C)), "gaussian") for C in clusters]
