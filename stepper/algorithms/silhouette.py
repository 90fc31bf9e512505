"""The silhouette: is each point nearer to its own cluster than to the next?"""

import numpy as np
from scipy.spatial.distance import cdist

from stepper.step import UNASSIGNED, Labels, Points, Step, Steps, Values

BLOCK = 1_000_000  # distances at a time


def silhouette(X: Points, labels: Labels) -> Steps:
    """Score every point that is not noise, from −1 to 1. Clusters are numbered from 0."""
    yield Step("start", labels=labels)
    distances = mean_distances(X, labels)
    a, others = own_and_others(distances, labels, np.inf)
    yield Step("own", distances=distances, a=a)
    b = others.min(axis=1)
    yield Step("rival", rival=others.argmin(axis=1), b=b)
    with np.errstate(invalid="ignore"):  # a point alone in its cluster has no a, and scores 0
        scores = np.nan_to_num((b - a) / np.maximum(a, b))
    scores[labels == UNASSIGNED] = np.nan
    yield Step("score", silhouette=scores)
    yield from summary(scores, labels)


def summary(scores: Values, labels: Labels) -> Steps:
    """Average the scores in each cluster, and over all."""
    for cluster in range(labels.max() + 1):
        yield Step("bars", cluster=cluster, mean=scores[labels == cluster].mean())
    yield Step("overall", mean=np.nanmean(scores))


def mean_distances(X: Points, labels: Labels) -> Points:
    """From each point to the other points of each cluster."""
    member = labels[:, None] == np.arange(labels.max() + 1)
    blocks = np.array_split(X, len(X) ** 2 // BLOCK + 1)
    weights = member.astype(float)
    totals = np.vstack([cdist(block, X) @ weights for block in blocks])
    with np.errstate(invalid="ignore"):
        return np.asarray(totals / (member.sum(axis=0) - member))


def own_and_others(table: Points, labels: Labels, blank: float) -> tuple[Values, Points]:
    """Each row's entry for its own cluster, and the table with those entries blanked."""
    own, others = (np.arange(len(table)), labels), table.copy()
    others[own] = blank
    return table[own], others
