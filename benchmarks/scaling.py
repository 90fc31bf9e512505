"""What ten times the points cost, and what a seek costs beside a step."""

import tracemalloc
from collections.abc import Callable
from functools import partial

import numpy as np
from scipy.spatial import KDTree

import stepper
from benchmarks.report import median_ms, typical_ms
from stepper.draw.layout import screen
from stepper.export.reel import Reel
from stepper.text import Words

ROUNDS = {"kmeans": "move", "gmm": "maximise", "dbscan": "done"}  # the step that ends one
MOST_GROWTH, MOST_FOR_SEEK = 15, 3
RUNS = {
    "kmeans, each iteration": ("kmeans", lambda n: {"seed": 0}),
    "gmm, each iteration": ("gmm", lambda n: {"seed": 0}),
    "dbscan, neighbours to a point held": ("dbscan", lambda n: {"eps": 12 / n**0.5}),
    "dbscan, default ε": ("dbscan", lambda n: {}),
}


def cost(
    lesson: str, params: Callable[[int], dict[str, float]], n: int, seed: int
) -> tuple[float, float, float]:
    """Milliseconds for each iteration, peak bytes, and the points or pairs within ε to visit."""
    data = stepper.load("stretched", n=n, seed=seed)
    trace = stepper.record(lesson, data, **params(n))
    tree, eps = KDTree(data.X), trace.params.get("eps")
    work = n if eps is None else tree.count_neighbors(tree, eps)
    job = partial(stepper.record, lesson, data, **trace.params)
    tracemalloc.start()
    job()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return typical_ms(job, 2) / len(trace.where(ROUNDS[lesson])), peak, work


def run(seed: int) -> None:
    print("\n| Ten times the points | Time, × | Memory, × | Points or pairs, × | Target |")
    print("|---|--:|--:|--:|---|")
    for name, work in RUNS.items():
        for n in (1000, 10_000):
            growth = np.divide(cost(*work, 10 * n, seed), cost(*work, n, seed))
            verdict = "met" if growth[:2].max() <= MOST_GROWTH else "MISSED"
            cells = [f"{name}, {n:,} to {10 * n:,}", *(f"{times:.1f}" for times in growth)]
            print(f"| {' | '.join(cells)} | {MOST_GROWTH}× {verdict} |", flush=True)

    trace = stepper.record("dbscan", stepper.load("moons", n=100_000, seed=seed))
    reel = Reel(trace, Words("en"))
    draw = partial(reel.frame, reel.lesson.animator(reel.narrator, screen(1)))
    starts = np.random.default_rng(seed).integers(len(trace) - 1, size=40).tolist()
    pairs = [[median_ms([partial(draw, step + i)]) for i in (0, 1)] for step in starts]
    seek, following = np.median(pairs, axis=0)
    verdict = "met" if seek <= MOST_FOR_SEEK * following else "MISSED"
    print(
        f"\nIn {len(trace):,} steps of DBSCAN, a seek is drawn in {seek:.1f} ms and the next step"
    )
    print(f"in {following:.1f} ms: {seek / following:.2f}× (at most {MOST_FOR_SEEK}×, {verdict}).")
