"""Which edges of a graph to draw, when all of them would be slow, and a smear."""

from functools import cached_property
from itertools import pairwise

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import minimum_spanning_tree
from scipy.spatial.distance import pdist

from stepper.draw.density_run import LevelSetsRun
from stepper.step import Edges, Points, Rows, Values

MOST_INK = 32_000  # points of edge on the page
MOST_EDGES = 30_000
BANDS = 200  # of V, from 0 to 1


class DrawnEdges:
    """Of a triangulation or a chain, with its points at these places on one of so many plots."""

    def __init__(self, run: LevelSetsRun, page: Points, plots: int) -> None:
        self.run, self.page, self.budget = run, page, MOST_INK / plots

    @cached_property
    def all(self) -> Edges:
        """First those that hold the pieces together, and then the short ones, which read best."""
        edges = self.run.edges
        if len(edges) <= MOST_EDGES and self._ink(edges).sum() <= MOST_INK:
            return np.asarray(edges)
        extra = edges[np.random.default_rng(0).permutation(len(edges))[:20_000]]
        edges = np.vstack([self.run.forest, extra[np.argsort(self._ink(extra))]])
        return np.unique(edges[np.cumsum(self._ink(edges)) <= self.budget], axis=0)

    def at(self, point: int, most: int) -> Edges:
        rows = self._rows_at(point)
        return np.asarray(self.run.edges[rows[:: len(rows) // most + 1]])

    def _rows_at(self, point: int) -> Rows:
        edges = self.run.edges
        return np.flatnonzero((edges[:, 0] == point) | (edges[:, 1] == point))

    def _ink(self, edges: Edges) -> Values:
        return np.asarray(1 + np.linalg.norm(np.subtract(*self.page[edges.T]), axis=1))


class DrawnPairs(DrawnEdges):
    """λ has no say in which pairs are chosen, so an edge that is drawn stays as λ rises."""

    def __init__(self, run: LevelSetsRun, page: Points, plots: int) -> None:
        super().__init__(run, page, plots)
        valleys, ink = run.trace[-1]["valleys"], 1 + pdist(page)
        bands, is_edge = np.ceil(valleys * BANDS).astype(int), valleys <= run.trace.params["lam"]
        # Edges with no dip share one budget, and all the deeper ones share another.
        so_far = np.cumsum(np.bincount(bands, ink))
        base = max(so_far[0], self.budget)
        chances = self.budget * base / np.maximum(so_far, base) ** 2
        lots = np.random.default_rng(0).random(len(valleys))[is_edge]
        self._is_chosen = lots < chances[bands[is_edge]]
        self._cost = valleys[is_edge] + 1e-12 * (ink[is_edge] + lots)  # in a tie, the shorter

    @cached_property
    def all(self) -> Edges:
        edges = self.run.edges
        if self._is_chosen.all():
            return np.asarray(edges)
        return np.unique(np.vstack([edges[self._is_chosen], self._spanning()]), axis=0)

    def at(self, point: int, most: int) -> Edges:
        rows = self._rows_at(point)
        return np.asarray(self.run.edges[rows[np.argsort(self._cost[rows])[:most]]])

    def _spanning(self) -> Edges:
        """The cheapest forest at each level, so that every piece looks as connected as it is."""
        run, n = self.run, len(self.page)
        kept = run.trace.series("kept")[run.trace.where("level")]
        enters = np.searchsorted(kept, np.argsort(run.order), "right").astype(np.int16)
        levels = enters[run.edges].max(axis=1)
        rows = np.argsort(levels, kind="stable")
        edges, costs = run.edges[rows].astype(np.int32), self._cost[rows]
        forests, cost = [edges[:0]], costs[:0]
        for start, end in pairwise(np.cumsum([0, *np.bincount(levels)])):
            ends, cost = np.vstack([forests[-1], edges[start:end]]), np.r_[cost, costs[start:end]]
            forest = minimum_spanning_tree(coo_array((cost, tuple(ends.T)), (n, n))).tocoo()
            forests.append(np.sort(np.column_stack([forest.row, forest.col]), axis=1))
            cost = forest.data
        codes = np.unique(np.vstack(forests) @ np.array([n, 1]))
        return np.column_stack(np.divmod(codes, n))
