"""The step to which a column was rounded: a gap that says nothing about groups."""

import numpy as np
from scipy.spatial.distance import cdist

from stepper.step import Points, Values

FEWEST_LEVELS = 4  # fewer values than this are more likely categories
RARE = 1 / 30  # of the commonest value: a few odd rows do not turn categories into a scale
SAMPLE = 1000


def step_to_bridge(X: Points, reach: float) -> float:
    """The coarsest step above this reach that cuts groups into stripes, or 0 if none does."""
    if len(X) > SAMPLE:
        X = X[np.random.default_rng(0).choice(len(X), SAMPLE, replace=False)]
    steps = sorted({step for column in X.T if (step := grid_step(column)) > reach}, reverse=True)
    distances = cdist(X, X) if steps else np.empty((0, 0))
    return next((step for step in steps if not _parts_clumps(distances / step)), 0.0)


def grid_step(column: Values) -> float:
    """The gap between most of the column's repeated values, or 0 if it is not rounded."""
    values, copies = np.unique(column, return_counts=True)
    is_level = copies > max(1, RARE * copies.max())
    levels = values[is_level]
    if len(levels) < FEWEST_LEVELS or 2 * copies[is_level].sum() < len(column):
        return 0.0
    gaps = np.diff(levels)
    is_one_step = gaps < 1.001 * gaps.min()
    return float(gaps.min()) if 2 * is_one_step.sum() > len(gaps) else 0.0


def _parts_clumps(steps_apart: Points) -> bool:
    """Whether most points lie in clumps under half a step wide. Then the step is a real gap."""
    has_close = ((steps_apart > 1e-6) & (steps_apart < 0.499)).any(axis=1)
    runs_on = ((steps_apart >= 0.499) & (steps_apart < 0.999)).any(axis=1)
    return bool((has_close & ~runs_on).mean() > 0.5)
