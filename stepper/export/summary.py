"""The numbers of a profile, and which of them there is room to show."""

import math
from typing import NamedTuple

import numpy as np

from stepper.algorithms.kmeans import cluster_means
from stepper.data import Data
from stepper.step import UNASSIGNED, Labels, Values
from stepper.text import Words, number, percent
from stepper.text.numbers import percent_among

MOST_CLUSTERS = 20


class Group(NamedTuple):
    name: str
    cluster: int | None  # -1 for noise, and None for all the points
    size: int
    share: str
    means: Values  # in the source's units
    gaps: Values  # from the mean of all the points, in standard deviations


class Summary:
    def __init__(self, data: Data, labels: Labels, words: Words) -> None:
        self.words, self.columns, self.n = words, data.columns, len(data)
        X = data.to_source_units(data.X)
        found, places, sizes = np.unique(labels, return_inverse=True, return_counts=True)
        # From the first row, so that a constant column has no spread at all.
        shifted, is_cluster = X - X[0], found != UNASSIGNED
        self._spreads = shifted.std(axis=0, ddof=int(self.n > 1))
        gaps = cluster_means(shifted, places) - shifted.mean(axis=0)
        gaps /= np.where(self._spreads > 0, self._spreads, 1)
        means = cluster_means(X, places)
        self._between = sizes @ np.square(gaps)
        self.clusters, self.sizes, self.means = (a[is_cluster] for a in (found, sizes, means))

        def group(i: int) -> Group:
            name = words("profile.cluster" if is_cluster[i] else "profile.noise", cluster=found[i])
            share = percent_among(sizes / self.n, i)
            return Group(name, int(found[i]), int(sizes[i]), share, means[i], gaps[i])

        largest = np.flatnonzero(is_cluster)[np.argsort(-self.sizes, kind="stable")[:MOST_CLUSTERS]]
        self.shown = [group(i) for i in (*np.sort(largest), *np.flatnonzero(~is_cluster))]
        self.whole = Group(
            words("profile.all"), None, self.n, percent(1), X.mean(axis=0), 0 * gaps[0]
        )

    def telling(self, most: int) -> list[int]:
        """The columns in which the clusters differ most, in their own order."""
        return sorted(np.argsort(-self._between, kind="stable")[:most].tolist())

    def omissions(self, most_columns: int) -> list[str]:
        limits = {
            "clusters": (MOST_CLUSTERS, len(self.clusters)),
            "columns": (most_columns, len(self.columns)),
        }
        return [
            self.words(f"profile.some_{what}", shown=most, count=count)
            for what, (most, count) in limits.items()
            if count > most
        ]

    def told(self, group: Group, column: int) -> str:
        """A mean, to the same decimals all along its column: about a hundredth of the spread."""
        mean, spread = float(group.means[column]), float(self._spreads[column])
        if not spread:
            return number(mean, 6)
        decimals = 1 - math.floor(math.log10(spread / 4))
        mean = round(mean, max(decimals, 0)) + 0.0  # which is never -0
        if decimals > 6 or abs(mean) >= 1e12:
            return number(mean, max(1, decimals + 1 + math.floor(math.log10(abs(mean) or 1))))
        return f"{mean:,.{max(decimals, 0)}f}".replace("-", "−")
