"""Clustering by density, every step kept, against R's pdfCluster."""

import tracemalloc
from functools import partial

import stepper
from benchmarks.r import pdfcluster
from benchmarks.report import heading, median_ms, row
from stepper.algorithms import pairs


def from_scratch(data: stepper.Data, **params: str) -> None:
    pairs._valleys.cache_clear()  # or a repeat would reuse the valleys
    stepper.record("level-sets", data, allocation="pdfcluster", **params)


def run(seed: int) -> None:
    heading("`level-sets`, against R")
    wine = stepper.load("wine", ["alcohol", "alcalinity_of_ash", "flavanoids"])
    for name, data, graph, repeats, target in [
        ("wine, three columns", wine, "delaunay", 9, 10),
        ("Delaunay, 1,000 points", stepper.load("blobs", n=1000, seed=seed), "delaunay", 3, 25),
        ("pairs, 600 points", stepper.load("blobs", n=600, seed=seed), "pairs", 1, 50),
        ("pairs, 1,000 points", stepper.load("blobs", n=1000, seed=seed), "pairs", 1, 50),
    ]:
        [peer] = pdfcluster([(data.X, {"graph": graph})], repeats)
        ours = median_ms([partial(from_scratch, data, graph=graph)] * max(repeats, 5))
        row(name, ours, peer["ms"], target)
    large = partial(from_scratch, stepper.load("blobs", n=20_000, seed=seed))
    seconds = median_ms([large]) / 1000
    tracemalloc.start()
    large()
    peak = tracemalloc.get_traced_memory()[1] / 1e6
    tracemalloc.stop()
    print(f"\n20,000 points in two columns: {seconds:.1f} s, and at most {peak:.0f} MB of arrays.")
