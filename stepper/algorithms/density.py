"""Kernel density estimation: put a small bump on every point, and take their average."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from scipy.spatial.distance import cdist

from stepper.algorithms.outliers import usual_spread
from stepper.step import Points, Rows, Step, Steps, Values

PEAKS = {"gaussian": (2 * np.pi) ** -0.5, "t7": 16 / (5 * np.pi * 7**0.5)}  # K(0)
BLOCK = 60_000  # bumps at a time: few enough to stay in the processor's cache


def kde(X: Points, hmult: float, kernel: str, adaptive: bool) -> Steps:
    """Add up the points' kernels, one at a time."""
    f = estimate(X, hmult * reference_bandwidth(X), kernel, adaptive)
    yield Step("bandwidth", h=f.h, widths=f.widths)
    density = np.zeros(len(X))
    for point in range(len(X)):
        density += f.kernel_on(point)
        yield Step("kernel", point=point)
    yield Step("done", density=density)


def reference_bandwidth(X: Points) -> Values:
    """The bandwidths that would be best if the data were normal. Far values do not count."""
    n, d = X.shape
    return np.asarray(usual_spread(X) * (4 / ((d + 2) * n)) ** (1 / (d + 4)))


def own_bandwidth(members: Points, borrowed: Values) -> Values:
    """A cluster's reference bandwidths. In a column where its points tie, it borrows one."""
    h = reference_bandwidth(members)
    return np.where(h > 1e-9 * borrowed, h, borrowed)


def estimate(X: Points, h: Values, kernel: str, adaptive: bool) -> "Estimate":
    """With `adaptive`, kernels widen where a first, fixed estimate finds few points."""
    fixed = Estimate(X, h, np.ones(len(X)), kernel)
    if not adaptive:
        return fixed
    log_pilot = np.log(fixed(X))
    return replace(fixed, widths=np.exp((log_pilot.mean() - log_pilot) / 2))


@dataclass(frozen=True)
class Estimate:
    """f(y) = (1/n) Σᵢ Πⱼ K((yⱼ − xᵢⱼ) / bᵢⱼ) / bᵢⱼ, where bᵢⱼ = widths[i] · h[j]."""

    X: Points
    h: Values
    widths: Values
    kernel: str

    def __call__(self, Y: Points) -> Values:
        sums = np.empty(len(Y))
        X, Y, rows = self.centres, self.in_bandwidths(Y), BLOCK // len(self.X) + 1
        heights = None if self.is_fixed else self.widths ** -X.shape[1]
        for start in range(0, len(Y), rows):
            bumps = _bumps(Y[start : start + rows], X, self.widths, self.kernel)
            if heights is not None:
                bumps *= heights
            sums[start : start + rows] = bumps.sum(axis=1)
        return sums * self.bump_height

    def log(self, Y: Points) -> Values:
        """log f, even where f is too small for a computer to hold."""
        sums, (n, d) = [], self.X.shape
        for block in np.array_split(self.in_bandwidths(Y), min(len(Y), len(Y) * n // BLOCK + 1)):
            logs = _log_bumps(block, self.centres, self.widths, self.kernel)
            if not self.is_fixed:
                logs -= d * np.log(self.widths)
            top = logs.max(axis=1)
            logs -= top[:, None]
            np.maximum(logs, -60, out=logs)  # adds nothing, and exp is slow far below
            sums.append(top + np.log(np.exp(logs, out=logs).sum(axis=1)))
        height = np.log(PEAKS[self.kernel] / self.h).sum() - np.log(n)
        return np.asarray(np.concatenate(sums) + height)

    def kernel_on(self, point: int) -> Values:
        """What one point's kernel adds to f at every point."""
        width, d = self.widths[[point]], self.X.shape[1]
        [bump] = _bumps(self.centres[[point]], self.centres, width, self.kernel)
        return np.asarray(bump * (self.bump_height / width**d))

    @cached_property
    def centres(self) -> Points:
        return self.in_bandwidths(self.X)

    @cached_property
    def is_fixed(self) -> bool:
        return bool((self.widths == 1).all())

    @cached_property
    def bump_height(self) -> float:
        """What a point of ordinary width adds to f at its own place."""
        return float(np.prod(PEAKS[self.kernel] / self.h) / len(self.X))

    def in_bandwidths(self, Y: Points) -> Points:
        return np.asarray((Y - self.X[0]) / self.h)

    def of_rows(self, rows: Rows | slice) -> "Estimate":
        return Estimate(self.X[rows], self.h, self.widths[rows], self.kernel)

    def along(self, column: int, places: Values) -> Points:
        """Each point's kernel in one column: a row for each point, a column for each place."""
        X, Y = self.X[:, [column]] / self.h[column], places[:, None] / self.h[column]
        heights = PEAKS[self.kernel] / (self.h[column] * self.widths)
        return np.asarray((_bumps(Y, X, self.widths, self.kernel) * heights).T)


def _bumps(Y: Points, X: Points, widths: Values, kernel: str) -> Points:
    """Πⱼ K(uⱼ) / K(0), from each place Y to each point X."""
    if kernel == "gaussian":
        exponents = _log_bumps(Y, X, widths, kernel)
        return np.exp(exponents, out=exponents)
    bumps = np.ones((len(Y), len(X)))
    for y, x in zip(Y.T, X.T, strict=True):  # K(u) ∝ (1 + u² / 7)⁻⁴
        bumps /= 1 + np.subtract.outer(y, x) ** 2 / (7 * widths**2)
    return np.square(np.square(bumps))


def _log_bumps(Y: Points, X: Points, widths: Values, kernel: str) -> Points:
    if kernel == "gaussian":  # K(u) ∝ exp(−u² / 2)
        exponents = cdist(Y, X, "sqeuclidean")
        exponents *= -0.5 / widths**2
        return np.asarray(exponents)
    squares = (np.subtract.outer(y, x) ** 2 for y, x in zip(Y.T, X.T, strict=True))
    return np.asarray(-4 * sum(np.log1p(square / (7 * widths**2)) for square in squares))
