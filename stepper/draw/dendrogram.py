"""A hierarchical run's tree, as the picture and the narration read it."""

import numpy as np
from scipy.spatial.distance import cdist

from stepper.step import Labels, Points, Rows


class Dendrogram:
    """Nodes are numbered as in SciPy. Each one's points are a stretch of `order`."""

    def __init__(self, merges: Points) -> None:
        self.n = n = len(merges) + 1
        self.children = merges[:, :2].astype(np.intp)
        self.heights = np.append(np.zeros(n), merges[:, 2])
        self.sizes = np.append(np.ones(n), merges[:, 3]).astype(np.intp)
        self.parents, self.first = np.full(2 * n - 1, 2 * n), np.zeros(2 * n - 1, dtype=np.intp)
        for node, (a, b) in reversed(list(enumerate(self.children.tolist(), n))):
            self.parents[a] = self.parents[b] = node
            self.first[a], self.first[b] = self.first[node], self.first[node] + self.sizes[a]
        self.order = np.argsort(self.first[:n])
        # A cluster is known by one of its points, handed up from the larger side of each merge.
        self.x, self.founders = self.first.astype(float), np.arange(2 * n - 1)
        for node, (a, b) in enumerate(self.children.tolist(), n):
            self.x[node] = (self.x[a] + self.x[b]) / 2
            self.founders[node] = self.founders[a if self.sizes[a] >= self.sizes[b] else b]

    def members(self, node: int) -> Rows:
        return self.order[self.first[node] : self.first[node] + self.sizes[node]]

    def nodes_after(self, merges: int) -> Labels:
        """The cluster that each point is in after this many merges."""
        made = self.n + merges
        tops = np.flatnonzero(self.parents[:made] >= made)
        tops = tops[np.argsort(self.first[tops])]
        return np.asarray(tops.repeat(self.sizes[tops])[self.first[: self.n]])

    def witnesses(self, X: Points, merge: int, farthest: bool = False) -> tuple[int, int]:
        """The closest, or farthest, two points on the two sides of a merge."""
        left, right = map(self.members, self.children[merge])
        distances = cdist(X[left], X[right], "sqeuclidean")
        i, j = divmod(int(distances.argmax() if farthest else distances.argmin()), len(right))
        return int(left[i]), int(right[j])

    def cut_range(self, k: int) -> Points:
        """The heights of the last merge that is kept and of the first that is undone."""
        rising = np.maximum.accumulate(self.heights[self.n - 1 :])
        return np.append(rising, 1.1 * rising[-1])[self.n - k : self.n - k + 2]

    def cut_height(self, k: int) -> float:
        return float(self.cut_range(k).mean())

    def clusters_at(self, height: float) -> int:
        return self.n - int((np.maximum.accumulate(self.heights[self.n :]) <= height).sum())
