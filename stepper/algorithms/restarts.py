"""K-Means and EM stop at the first optimum that they reach, so try several starts."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from stepper.algorithms.gmm import gmm
from stepper.algorithms.kmeans import kmeans
from stepper.step import Points, Step, Steps

TIE = 1e-7  # losses this close differ only by rounding


class Ending(NamedTuple):
    score: float  # J, or the log-likelihood
    loss: float  # the score turned so that less is better, and differences have no unit
    collapse: int = 0  # how many components collapsed, plus the points that they hold


def best_of(run: Callable[[int], Steps], judge: Callable[[Steps], Ending], seeds: range) -> Steps:
    """Run from each seed unwatched, and then show the run that ended best."""
    if len(seeds) == 1:
        yield from run(seeds[0])
        return
    endings = [judge(run(seed)) for seed in seeds]
    seed = seeds[winner(endings)]
    yield from run(seed)
    scores, _, collapses = np.transpose(endings)
    yield Step("best", seed=seed, tries=scores, collapsed=collapses > 0)


def winner(endings: Sequence[Ending]) -> int:
    """A collapse can buy any likelihood, so the least collapse comes before the least loss."""
    collapse, loss = min((end.collapse, end.loss) for end in endings)
    return [end.collapse == collapse and end.loss <= loss + TIE for end in endings].index(True)


def best_kmeans(X: Points, k: int, init: str | Points, seed: int, n_init: int) -> Steps:
    run = partial(kmeans, X, k, init)
    yield from best_of(run, partial(kmeans_ending, X), range(seed, seed + n_init))


def best_gmm(X: Points, seed: int, n_init: int, **settings: Any) -> Steps:
    run = partial(seeded_gmm, X, **settings)
    yield from best_of(run, partial(gmm_ending, X), range(seed, seed + n_init))


def seeded_gmm(
    X: Points, seed: int, k: int, init: str | Points, covariance: str, floor: float
) -> Steps:
    """The means start where K-Means would start its centroids."""
    start = next(step for step in kmeans(X, k, init, seed) if step.name == "start")
    yield from gmm(X, start.facts["centroids"], covariance, floor)


def kmeans_ending(X: Points, steps: Iterable[Step]) -> Ending:
    *_, J = (step.facts["J"] for step in steps if "J" in step.facts)
    rounding = X.size * (1e-13 * np.abs(X).max()) ** 2 + 1e-300  # what a J of 0 can come out as
    return Ending(J, np.log(J + rounding))


def gmm_ending(X: Points, steps: Iterable[Step]) -> Ending:
    facts: dict[str, Any] = {}
    collapsed = []
    for step in steps:
        facts |= step.facts
        if step.name == "singular":
            return Ending(np.nan, np.inf, len(X) + len(facts["weights"]) + 1)
        if step.name == "collapse":
            collapsed.append(facts["component"])
    likelihood, held = facts["log_likelihood"], int(np.isin(facts["labels"], collapsed).sum())
    return Ending(likelihood, -likelihood / len(X), len(collapsed) + held)
