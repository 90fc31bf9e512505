"""Lower a level through the density, and watch pieces of the graph appear and merge."""

from collections.abc import Iterator

import numpy as np

from stepper.algorithms.graphs import skeleton
from stepper.step import UNASSIGNED, Edges, Labels, Step, StepsThen, Values

TIE = 1e-9  # densities this close differ only by rounding, which must not decide anything


def sweep(density: Values, edges: Edges, n_grid: int) -> StepsThen[Labels]:
    """Find each mode's core: its piece at the last level before it meets another mode."""
    cores = np.full(len(density), UNASSIGNED)
    mode_function, merged = np.zeros(n_grid, dtype=int), set()
    modes = 0
    for level, c, kept, pieces in levels(density, edges, n_grid):
        names = np.flatnonzero(pieces == np.arange(len(pieces)))  # each piece's first point
        mode_function[level] = len(names)
        yield Step("level", level=level, c=c, kept=kept, pieces=pieces, m=len(names))
        for piece in (pieces == name for name in names):
            held = tuple(sorted(set(cores[piece].tolist()) - {UNASSIGNED}))
            if len(held) > 1 and held not in merged:
                merged.add(held)
                yield Step("merge", merged=held)
            elif len(held) == 1:
                cores[piece] = held[0]
            elif not held:
                cores[piece] = modes
                modes += 1
                yield Step("birth", born=modes - 1)
    numbers = by_height(cores, density)
    cores = np.where(cores == UNASSIGNED, UNASSIGNED, numbers[cores])
    yield Step("cores", cores=cores, labels=cores, numbers=numbers, mode_function=mode_function)
    return cores


def levels(density: Values, edges: Edges, n_grid: int) -> Iterator[tuple[int, float, int, Labels]]:
    """Each level c from the top, how many points are at or above it, and each point's piece.

    A piece needs two points. The first level keeps nothing, and the last joins everything.
    """
    n, descending = len(density), np.sort(density)[::-1]
    heights = np.interp(np.linspace(0, n - 1, n_grid), np.arange(n), descending)
    forest = skeleton(edges, density)
    appears, entered = -density[forest].min(axis=1), 0
    piece = np.arange(n)
    yield 0, heights[0], 0, np.full(n, UNASSIGNED)
    for level in range(1, n_grid - 1):
        lowest = descending[level * (n - 1) // (n_grid - 1)] * (1 - TIE)
        before, entered = entered, int(appears.searchsorted(-lowest, "right"))
        for i, j in forest[before:entered].tolist():
            first, second = sorted((piece[i], piece[j]))
            piece[piece == second] = first
        alone = np.bincount(piece)[piece] < 2
        kept = int(np.count_nonzero(density >= lowest))
        yield level, heights[level], kept, np.where(alone, UNASSIGNED, piece)
    yield n_grid - 1, heights[-1], n, np.zeros(n, dtype=np.intp)


def by_height(cores: Labels, density: Values) -> Labels:
    """A new number for each core, so that the highest is 0."""
    peaks = [density[cores == core].max() for core in range(cores.max() + 1)]
    return np.argsort(np.argsort(np.negative(peaks), kind="stable"))
