"""Is there a valley between two points? Pour water on the density between them, and see."""

import numpy as np

from stepper.algorithms.density import Estimate, estimate, reference_bandwidth
from stepper.step import Points, Rows, Step, Steps, Values


def valley(
    X: Points,
    hmult: float,
    kernel: str,
    adaptive: bool,
    i: int,
    j: int,
    lam: float,
    grid_pairs: int,
    pools: str,
) -> Steps:
    f = estimate(X, hmult * reference_bandwidth(X), kernel, adaptive)
    yield Step("ends", pair=(i, j), h=f.h, widths=f.widths)
    yield from examine(f, i, j, lam, grid_pairs, pools)


def examine(f: Estimate, i: int, j: int, lam: float, samples: int, pools: str) -> Steps:
    """Join two points unless the water between them is more than λ of the whole."""
    ground = profiles(f, np.array([i]), np.array([j]), samples)[:, 0]
    yield Step("profile", pair=(i, j), profile=ground)
    water = water_level(ground)
    yield Step("pour", water=water)
    A1 = float(volume(water - ground, pools))
    V = A1 / water.sum()
    yield Step("measure", A1=A1, A2=ground.sum(), V=V)
    yield Step("verdict", joined=bool(lam >= V))


def profiles(f: Estimate, i: Rows, j: Rows, samples: int) -> Points:
    """f at equal steps from point i to point j, ends included: a column for each pair."""
    t, (n, d) = np.linspace(0, 1, samples)[:, None, None], f.X.shape
    parts = [
        f((f.X[a] + t * (f.X[b] - f.X[a])).reshape(-1, d)).reshape(samples, -1)
        for a, b in zip(*(np.array_split(ends, len(i) // n + 1) for ends in (i, j)), strict=True)
    ]
    return np.hstack(parts)


def water_level(ground: Points) -> Points:
    """Water stands as high as the lower of the highest ground on its two sides."""
    left, right = ground.copy(), ground.copy()
    for t in range(1, len(ground)):
        left[t] = np.maximum(left[t - 1], left[t])
        right[-1 - t] = np.maximum(right[-t], right[-1 - t])
    return np.minimum(left, right)


def volume(depths: Points, pools: str) -> Values:
    """The water in all pools, or in the largest. A pool ends where the depth is 0."""
    if pools == "all":
        return np.asarray(depths.sum(axis=0))
    pool = largest = np.zeros(depths.shape[1:])
    for depth in depths:
        pool = (pool + depth) * (depth > 0)
        largest = np.maximum(largest, pool)
    return largest


def valley_measures(ground: Points, pools: str) -> Values:
    """V for many pairs at once."""
    water = water_level(ground)
    return np.asarray(volume(water - ground, pools) / water.sum(axis=0))
