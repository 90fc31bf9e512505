"""Hierarchical clustering: merge the two closest clusters until one is left, then cut the tree."""

import numpy as np
from scipy.spatial.distance import cdist

from stepper.algorithms.agreement import numbered
from stepper.step import Labels, Points, Step, Steps, Values

TIE = 1e-12  # distances this close differ only by rounding


def hierarchical(X: Points, k: int, linkage: str) -> Steps:
    """Points are clusters 0 to n − 1, and each merge makes the next number, as in SciPy."""
    n = len(X)
    table = DistanceTable(X)
    names, sizes, merges = list(range(n)), np.ones(n), np.empty((n - 1, 4))
    yield Step("start")
    for count in range(n - 1):
        a, b, height = table.closest_pair()
        table.merge(
            a, b, linked(linkage, table.rows[a], table.rows[b], height, sizes[a], sizes[b], sizes)
        )
        pair = tuple(sorted((names[a], names[b])))
        names[a], sizes[a] = n + count, sizes[a] + sizes[b]
        merges[count] = *pair, height, sizes[a]
        yield Step("merge", pair=pair, height=height)
    yield Step("cut", merges=merges, labels=cut(merges, k))


def linked(
    linkage: str, to_a: Values, to_b: Values, gap: float, a: float, b: float, sizes: Values
) -> Values:
    """From every cluster to the union of two, of sizes a and b (Lance and Williams, 1967)."""
    if linkage == "single":
        return np.minimum(to_a, to_b)
    if linkage == "complete":
        return np.maximum(to_a, to_b)
    if linkage == "average":
        return (a * to_a + b * to_b) / (a + b)
    if linkage == "centroid":
        squared = (a * to_a**2 + b * to_b**2 - a * b * gap**2 / (a + b)) / (a + b)
    else:  # Ward: the square is twice the rise in J that the merge would cause
        squared = ((a + sizes) * to_a**2 + (b + sizes) * to_b**2 - sizes * gap**2) / (a + b + sizes)
    return np.sqrt(np.maximum(squared, 0))


def cut(merges: Points, k: int) -> Labels:
    """Undo the last k − 1 merges."""
    n = len(merges) + 1
    top = np.arange(2 * n - 1)
    for count in reversed(range(n - k)):
        top[int(merges[count, 0])] = top[int(merges[count, 1])] = top[n + count]
    return numbered(top[:n])[1]


class DistanceTable:
    """Distances between clusters. Each row keeps a floor, so a merge costs n and not n²."""

    def __init__(self, X: Points) -> None:
        self.rows = cdist(X, X)
        np.fill_diagonal(self.rows, np.inf)
        self._floors = self.rows.min(axis=1)  # nothing in a row is below its floor
        self._gone = np.zeros(len(X))  # infinite for a cluster that has been merged away

    def closest_pair(self) -> tuple[int, int, float]:
        """Of pairs that tie, the first: rounding, and so the data's unit, must not choose."""
        while True:
            least = self._floors.item(self._floors.argmin())
            tied = least * (1 + TIE)
            a = int((self._floors <= tied).argmax())
            row = self.rows[a] + self._gone
            self._floors[a] = nearest = row[row.argmin()]  # its old nearest may have gone
            if nearest <= tied:
                return a, int((row <= tied).argmax()), least

    def merge(self, a: int, b: int, distances: Values) -> None:
        """Put the union in a's place."""
        self._gone[b] = self._floors[b] = np.inf
        distances += self._gone
        distances[a] = np.inf
        self.rows[a] = self.rows[:, a] = distances
        np.minimum(self._floors, distances, out=self._floors)
        self._floors[a] = distances[distances.argmin()]
