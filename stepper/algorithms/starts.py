"""Ways to choose the starting centroids of K-Means."""

import numpy as np
from numpy.random import Generator

from stepper.step import Points, Step, StepsThen, Values


def random_points(X: Points, k: int, rng: Generator) -> Points:
    """k different rows of the data."""
    return X[rng.choice(len(X), size=k, replace=False)]


def random_places(X: Points, k: int, rng: Generator) -> Points:
    """k places anywhere in the box that holds the data."""
    return rng.uniform(X.min(axis=0), X.max(axis=0), size=(k, X.shape[1]))


def plus_plus(X: Points, k: int, rng: Generator, previous: bool) -> StepsThen[Points]:
    """K-Means++: favour points far from all centroids so far.

    With `previous`, follow a common misreading instead:
    weigh by D, not D², to the previous centroid alone.
    """
    point = int(rng.integers(len(X)))
    centroids = X[[point]]
    D = np.full(len(X), np.inf)
    yield Step("first", point=point, centroids=centroids)
    while len(centroids) < k:
        to_newest = np.linalg.norm(X - centroids[-1], axis=1)
        D = to_newest if previous else np.minimum(D, to_newest)
        yield Step("distance", D=D)
        weights = D if previous else D**2
        probabilities = weights / weights.sum()
        yield Step("weigh", probabilities=probabilities)
        u = rng.random()
        yield Step("draw", u=u)
        point = landing_point(probabilities, u)
        centroids = np.vstack([centroids, X[point]])
        yield Step("land", point=point, centroids=centroids)
    return centroids


def landing_point(probabilities: Values, u: float) -> int:
    """The first point whose cumulative probability exceeds u."""
    cumulative = probabilities.cumsum()
    # Rounding can leave the total a hair short of 1, and so of u.
    return int(np.searchsorted(cumulative / cumulative[-1], u, side="right"))
