"""Clustering by density: each mode is a cluster (Azzalini and Torelli, 2007)."""

from stepper.algorithms.allocation import allocate
from stepper.algorithms.density import estimate, reference_bandwidth
from stepper.algorithms.graphs import delaunay_graph
from stepper.algorithms.pairs import pairs_graph
from stepper.algorithms.sweep import sweep
from stepper.step import Points, Step, Steps


def level_sets(
    X: Points,
    hmult: float,
    kernel: str,
    adaptive: bool,
    graph: str,
    lam: float,
    grid_pairs: int,
    pools: str,
    n_grid: int,
    n_stage: int,
    allocation: str,
) -> Steps:
    """Join neighbours, find the cores of the modes, and share out the other points."""
    f = estimate(X, hmult * reference_bandwidth(X), kernel, adaptive)
    yield Step("start", h=f.h, widths=f.widths)
    if graph == "pairs":
        edges = yield from pairs_graph(f, lam, grid_pairs, pools)
    else:
        edges = yield from delaunay_graph(X)
    density = f(X)
    yield Step("density", density=density)
    cores = yield from sweep(density, edges, n_grid)
    yield from allocate(f, cores, n_stage, allocation == "per-column")
    yield Step("done")
