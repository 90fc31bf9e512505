"""Made-up data, each shape with something to teach. A shape is a list of its groups."""

from collections.abc import Callable

import numpy as np
from numpy.random import Generator

from stepper.step import Points


def blobs(n: int, rng: Generator) -> list[Points]:
    """Three round groups: what K-Means expects."""
    centres = [(0, 0), (4.4, 0.7), (2.0, 3.6)]
    return [rng.normal(at, 0.6, (m, 2)) for at, m in zip(centres, _split(n, 1, 1, 1), strict=True)]


def stretched(n: int, rng: Generator) -> list[Points]:
    """Three long parallel groups, which K-Means cuts across."""
    along, across = np.array([0.87, 0.5]), np.array([-0.5, 0.87])
    return [
        np.outer(rng.normal(0, 1.7, m), along) + np.outer(rng.normal(offset, 0.2, m), across)
        for offset, m in zip((-1.7, 0, 1.7), _split(n, 1, 1, 1), strict=True)
    ]


def unequal(n: int, rng: Generator) -> list[Points]:
    """Two tight groups beside a loose one: no single ε suits all three."""
    groups = [((0, 0), 1.3), ((4.4, 0.65), 0.2), ((4.4, -0.65), 0.2)]
    sizes = _split(n, 2, 1, 1)
    return [rng.normal(at, sd, (m, 2)) for (at, sd), m in zip(groups, sizes, strict=True)]


def moons(n: int, rng: Generator) -> list[Points]:
    """Two interlocked arcs, which no straight border separates."""
    upper, lower = _split(n, 1, 1)
    return [
        _arc(upper, rng, 1, 0, 0.5, 0.06),
        _arc(lower, rng, 1, 0.5, 1, 0.06) + np.array([1, 0.5]),
    ]


def rings(n: int, rng: Generator) -> list[Points]:
    """One ring inside another: two groups with the same mean."""
    outer, inner = _split(n, 2, 1)
    return [_arc(outer, rng, 1, 0, 1, 0.035), _arc(inner, rng, 0.45, 0, 1, 0.04)]


def smiley(n: int, rng: Generator) -> list[Points]:
    """Four groups of different sizes and forms."""
    face, mouth, left, right = _split(n, 13, 3, 2, 2)
    return [
        _arc(face, rng, 1, 0, 1, 0.025),
        _arc(mouth, rng, 0.55, 0.59, 0.91, 0.025),
        rng.normal((-0.35, 0.3), 0.06, (left, 2)),
        rng.normal((0.35, 0.3), 0.06, (right, 2)),
    ]


def uniform(n: int, rng: Generator) -> list[Points]:
    """No groups at all, though K-Means will report some."""
    return [rng.random((n, 2))]


def bimodal(n: int, rng: Generator) -> list[Points]:
    """One column with two humps."""
    left, right = _split(n, 3, 2)
    return [rng.normal(0, 1, (left, 1)), rng.normal(5, 0.8, (right, 1))]


def mystery(n: int, rng: Generator) -> list[Points]:
    """For the end of the course. It is one list, so that no classes give its groups away."""
    bow, knot, streak, dust = _split(n, 8, 5, 6, 1)
    X = np.vstack(
        [
            _arc(bow, rng, 1, 0.2, 0.8, 0.07),
            rng.normal((0, 0), 0.15, (knot, 2)),
            rng.normal(0, (0.42, 0.09), (streak, 2)) @ [(0.5, 0.87), (-0.87, 0.5)] + (1.5, -0.1),
            rng.uniform((-1.4, -1.3), (2.4, 1.3), (dust, 2)),
        ]
    )
    return [rng.permutation(X) * (9, 400) + (30, 1500)]


SHAPES: dict[str, Callable[[int, Generator], list[Points]]] = {
    shape.__name__: shape
    for shape in (blobs, stretched, unequal, moons, rings, smiley, uniform, bimodal, mystery)
}


def _split(n: int, *shares: int) -> list[int]:
    """n in whole parts of about these proportions."""
    bounds = np.cumsum((0, *shares)) * n // sum(shares)
    return [int(size) for size in np.diff(bounds)]


def _arc(n: int, rng: Generator, radius: float, start: float, end: float, blur: float) -> Points:
    """Points along a circle, between two fractions of a turn. Even spacing leaves no gaps."""
    angles = 2 * np.pi * (start + (end - start) * (rng.permutation(n) + 0.5) / n)
    return rng.normal(radius * np.column_stack([np.cos(angles), np.sin(angles)]), blur, (n, 2))
