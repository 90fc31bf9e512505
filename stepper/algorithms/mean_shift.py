"""Mean shift: every point climbs the density, by moving to the mean of the data around it."""

import numpy as np
from scipy.spatial import KDTree
from scipy.spatial.distance import cdist

from stepper.step import Changed, Labels, Points, Step, Steps, StepsThen, Values

ARRIVED = 1e-3  # a shift below this share of the bandwidth ends a climb
TIE = 1e-6  # distances that differ by less than this share of it are equal
MOST_SHIFTS = 301  # where scikit-learn stops too
SHIFTS_SHOWN = 3
BLOCK = 60_000  # weights at a time: few enough to stay in the processor's cache
NEIGHBOURS = 96  # places whose windows are summed together


def mean_shift(X: Points, bandwidth: float, kernel: str, first: int) -> Steps:
    """Follow the point `first` for a while, then let all climb, and label them by the tops."""
    place = X[[first]]
    for _ in range(SHIFTS_SHOWN):
        yield Step("window", point=first, place=place[0])
        mean, weight = local_means(place, X, bandwidth, kernel)
        yield Step("mean", mean=mean[0], weight=weight[0])
        place = mean
        yield Step("shift", place=place[0])
    places, weights = X.copy(), np.zeros(len(X))
    moving = np.arange(len(X))
    for _ in range(MOST_SHIFTS):
        means, weights[moving] = local_means(places[moving], X, bandwidth, kernel)
        shifts = np.linalg.norm(means - places[moving], axis=1)
        places[moving] = means
        moving = moving[shifts > ARRIVED * bandwidth]
        yield Step("climb", places=places, moving=len(moving), longest=shifts.max())
        if not len(moving):
            break
    modes = yield from merge_tops(places, weights, bandwidth)
    yield Step("label", modes=modes, labels=nearest_modes(X, modes, bandwidth))


def nearest_modes(X: Points, modes: Points, bandwidth: float) -> Labels:
    """A point midway goes to the heavier mode: rounding, and so the unit, must not choose."""
    tables = (cdist(rows, modes) for rows in _blocks(X, len(modes)))
    ties = (table <= table.min(axis=1, keepdims=True) + TIE * bandwidth for table in tables)
    return np.concatenate([tied.argmax(axis=1) for tied in ties])


def merge_tops(places: Points, weights: Values, bandwidth: float) -> StepsThen[Points]:
    """The heaviest top is a mode, and absorbs all within one bandwidth; and so on."""
    free, modes = np.lexsort((*places.T[::-1], weights))[::-1], []
    tops = np.full(len(places), -1)
    while len(free):
        modes.append(places[free[0]])
        near = np.linalg.norm(places[free] - modes[-1], axis=1) <= bandwidth
        tops[free[near]] = len(modes) - 1
        yield Step("merge", tops=Changed(tops, free[near]), size=near.sum())
        free = free[~near]
    return np.array(modes)


def local_means(places: Points, X: Points, bandwidth: float, kernel: str) -> tuple[Points, Values]:
    """m(y) = Σ wᵢ xᵢ / Σ wᵢ around each place, and Σ wᵢ."""
    terms = np.column_stack([X - X[0], np.ones(len(X))])  # from X[0], to keep every digit
    if kernel == "flat" and len(places) * len(X) > 10 * BLOCK:
        sums = _window_sums(places, X, terms, bandwidth)
    else:
        blocks = _blocks(places, len(X))
        sums = np.vstack([weigh(rows, X, bandwidth, kernel) @ terms for rows in blocks])
    return X[0] + sums[:, :-1] / sums[:, -1:], sums[:, -1]


def weigh(places: Points, X: Points, bandwidth: float, kernel: str) -> Points:
    """wᵢ = 1 within the bandwidth and 0 beyond, or exp(−‖xᵢ − y‖² / 2h²)."""
    squared = cdist(places, X, "sqeuclidean")
    if kernel == "flat":
        return (squared <= bandwidth**2).astype(float)
    squared *= -0.5 / bandwidth**2
    return np.exp(squared, out=squared)


def _window_sums(places: Points, X: Points, terms: Points, bandwidth: float) -> Points:
    """The same sums, sooner: the windows of places close together differ only near their rims."""
    sums = np.empty((len(places), terms.shape[1]))
    for rows in np.array_split(KDTree(places).indices, len(places) // NEIGHBOURS + 1):
        middle = places[rows].mean(axis=0, keepdims=True)
        slack = cdist(middle, places[rows]).max() + TIE * bandwidth
        [beyond] = cdist(middle, X) - bandwidth
        rim = np.flatnonzero(np.abs(beyond) <= slack)
        sums[rows] = weigh(places[rows], X[rim], bandwidth, "flat") @ terms[rim]
        sums[rows] += (beyond < -slack) @ terms
    return sums


def _blocks(rows: Points, width: int) -> list[Points]:
    return np.array_split(rows, min(len(rows), len(rows) * width // BLOCK + 1))
