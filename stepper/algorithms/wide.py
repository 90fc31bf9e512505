"""Distances in many columns, where a tree rules out nothing and a matrix product is quicker."""

from collections.abc import Iterator

import numpy as np

from stepper.step import Points, Values

BLOCK = 2_000_000  # distances at a time


def is_wide(X: Points) -> bool:
    return len(X) > 1000 and X.shape[1] > 12


def rough_squares(X: Points) -> Iterator[tuple[int, Points, Values]]:
    """For each block of rows: its first, ‖x − y‖² to every point, and each row's most error."""
    Z = X - np.median(X[:: len(X) // 500 + 1], axis=0)
    norms = np.einsum("ij,ij->i", Z, Z)
    for first in range(0, len(X), count := BLOCK // len(X) + 1):
        squares = (-2 * Z[first : first + count]) @ Z.T  # ‖x − y‖² = ‖x‖² − 2 x·y + ‖y‖²
        squares += norms
        squares += norms[first : first + count, None]
        yield first, squares, (norms[first : first + count] + norms.max()) * X.shape[1] * 1e-15
