"""Tables that hold the distances between points, and not their measurements."""

import numpy as np

from stepper.step import Points


def is_distance_matrix(X: Points) -> bool:
    """Square and symmetric, with zeros on its diagonal. Two such rows are as likely two points."""
    if not len(X) == X.shape[1] > 2 or not 0 < X.max() < np.inf:
        return False
    rounding = 1e-6 * X.max()
    is_zero = np.abs(X.diagonal()).max() <= rounding
    return bool(is_zero and X.min() >= -rounding and np.abs(X - X.T).max() <= 1000 * rounding)


def is_half_zeros(X: Points) -> bool:
    """One triangle of distances, with zeros for the rest."""
    if not len(X) == X.shape[1] > 3:
        return False
    lower = np.tri(len(X), k=-1, dtype=bool)
    return any(((half > 0) == lower).all() and not half[~lower].any() for half in (X, X.T))


def is_part_of_distances(X: Points) -> bool:
    """One triangle with gaps for the rest, or both with gaps here and there."""
    present = ~np.isnan(X)
    X = X[present.any(axis=1)][:, present.any(axis=0)]
    present, (n, d) = ~np.isnan(X), X.shape
    if not n == d > 2 or (X < 0).any() or present.all():
        return False
    if any((half == np.tri(n, dtype=bool)).all() for half in (present, present.T)):
        return True
    is_mirrored = np.count_nonzero((X > 0) & present.T) >= n * (n - 1) * 0.75
    return bool(is_mirrored) and is_distance_matrix(np.nan_to_num(np.where(present, X, X.T)))
