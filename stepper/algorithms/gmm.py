"""A Gaussian mixture, fitted by expectation and maximisation (EM)."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
from scipy.spatial.distance import cdist

from stepper.algorithms.outliers import is_usual, usual_mean, usual_spread
from stepper.step import Points, Step, Steps, Values

SETTLED = 1e-5  # the gain in log-likelihood for each point below which EM stops
MOST_ROUNDS = 500


class Mixture(NamedTuple):
    weights: Values
    means: Points
    covariances: Points  # one matrix for each component

    @classmethod
    def of(cls, facts: Mapping[str, Any]) -> "Mixture":
        return cls(*(facts[name] for name in cls._fields))


def gmm(X: Points, means: Points, covariance: str, floor: float) -> Steps:
    """Share the points among the components, and refit each to its share, while that gains."""
    k, unit = len(means), units(X, covariance)
    variance = usual_mean(cdist(X, means).min(axis=1), power=2) / X.shape[1]
    covariances, flat = floored(np.tile(variance * np.eye(X.shape[1]), (k, 1, 1)), unit, floor)
    mixture = Mixture(np.full(k, 1 / k), means, covariances)
    yield Step("start", **mixture._asdict(), labels=np.full(len(X), -1))
    before, collapsed = -np.inf, flat
    for rounds in range(MOST_ROUNDS + 1):
        if floor == 0 and collapsed.any():
            yield Step("singular")
            return
        responsibilities, likelihood = expect(X, mixture)
        yield Step("expect", labels=responsibilities.argmax(axis=0), log_likelihood=likelihood)
        if likelihood - before < SETTLED * len(X) or rounds == MOST_ROUNDS:
            break
        before, mixture = likelihood, maximise(X, responsibilities, covariance)
        covariances, flat = floored(mixture.covariances, unit, floor)
        mixture = mixture._replace(covariances=covariances)
        yield Step("maximise", **mixture._asdict())
        for component in np.flatnonzero(flat & ~collapsed):
            yield Step("collapse", component=component)
        collapsed = collapsed | flat
    yield Step("converged" if rounds < MOST_ROUNDS else "exhausted")


def expect(X: Points, mixture: Mixture) -> tuple[Points, float]:
    """rₖᵢ = πₖ N(xᵢ; μₖ, Σₖ) / Σₗ πₗ N(xᵢ; μₗ, Σₗ), and the log-likelihood. All in logs."""
    columns, roots = np.ascontiguousarray(X.T), np.linalg.cholesky(mixture.covariances)
    logs = np.empty((len(roots), len(X)))
    for row, mean, whiten in zip(logs, mixture.means, np.linalg.inv(roots), strict=True):
        gaps = whiten @ (columns - mean[:, None])
        row[:] = -np.einsum("ji,ji->i", gaps, gaps) / 2
    volumes = np.log(roots.diagonal(axis1=1, axis2=2) * np.sqrt(2 * np.pi)).sum(axis=1)
    logs += (np.log(mixture.weights) - volumes)[:, None]
    top = logs.max(axis=0)
    # The least share is tiny but not 0, so that a component with no points still has a mean.
    shares = np.exp(np.maximum(logs - top, -300))
    totals = shares.sum(axis=0)
    return shares / totals, float((top + np.log(totals)).sum())


def maximise(X: Points, responsibilities: Points, covariance: str) -> Mixture:
    """Each component's weight, mean and covariance, counting point i rₖᵢ times."""
    columns, sizes = np.subtract(X.T, X[0][:, None], order="C"), responsibilities.sum(axis=1)
    means = responsibilities @ columns.T / sizes[:, None]
    matrices = []
    for shares, mean, size in zip(responsibilities, means, sizes, strict=True):
        gaps = columns - mean[:, None]
        matrices.append(gaps * shares @ gaps.T / size)
    covariances, eye = np.array(matrices), np.eye(X.shape[1])
    if covariance == "diag":
        covariances *= eye
    elif covariance == "spherical":
        covariances = covariances.diagonal(axis1=1, axis2=2).mean(axis=1)[:, None, None] * eye
    return Mixture(sizes / len(X), means + X[0], covariances)


def units(X: Points, covariance: str) -> Values:
    """The spread in each column that the floor is relative to. Far values do not count."""
    variances = usual_spread(X, ddof=0) ** 2
    # Some column's only spread may be its far value, which must not set the floor of the others.
    usual = X[is_usual(np.linalg.norm(X - np.median(X, axis=0), axis=1))]
    common = np.mean(usual_spread(usual, ddof=0) ** 2) or variances.mean() or 1
    return np.sqrt(np.where((variances > 0) & (covariance != "spherical"), variances, common))


def floored(
    covariances: Points, unit: Values, floor: float
) -> tuple[Points, np.typing.NDArray[np.bool_]]:
    """Raise the variance in any direction to the floor, and tell which components needed it.

    Unlike adding the floor, this is the best fit that obeys it, so the likelihood never falls.
    """
    # Stretched to a far point, a component needs a floor that its own rounding cannot swamp.
    own = covariances.diagonal(axis1=1, axis2=2) * 1e-12 / max(floor, 1e-12)
    spreads = np.maximum(unit, np.sqrt(own))
    scale = spreads[:, :, None] * spreads[:, None]
    variances, directions = np.linalg.eigh(covariances / scale)
    flat = variances[:, 0] < max(floor, 1e-14)
    if flat.any():
        raised = directions * np.maximum(variances, floor)[:, None] @ directions.mT * scale
        covariances = np.where(flat[:, None, None], raised, covariances)
    return covariances, flat
