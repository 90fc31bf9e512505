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
    """One triangle with gaps for the rest, or both with gaps for the diagonal."""
    present = ~np.isnan(X)
    X = X[present.any(axis=1)][:, present.any(axis=0)]
    present, (n, d) = ~np.isnan(X), X.shape
    if min(n, d) < 3 or d - n not in (0, 1) or (X < 0).any():
        return False
    if n == d and (present == ~np.eye(n, dtype=bool)).all():
        return is_distance_matrix(np.nan_to_num(X))
    # A lone 0 in a file's first row is taken for a title, which leaves a row too few.
    is_lower = (present == np.tri(n, d, d - n, dtype=bool)).all()
    is_upper = n == d and (np.tri(n, dtype=bool) == present.T).all()
    return bool(is_lower or is_upper)
