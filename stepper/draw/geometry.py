"""Regions of the plane."""

import numpy as np
from numpy.typing import ArrayLike
from scipy.spatial import ConvexHull, QhullError, Voronoi

from stepper.algorithms.outliers import usual_spread
from stepper.step import Points, Values

_TURN = np.linspace(0, 2 * np.pi, 121)
CIRCLE = np.column_stack([np.cos(_TURN), np.sin(_TURN)])


def voronoi_cell(sites: Points, index: int, frame: Points) -> Points:
    """The part of a convex frame that is nearer to this site than to any other."""
    rivals = sites - sites[index]
    cell = frame - sites[index]
    reach = (rivals**2).sum(axis=1)
    for rival in np.argsort(reach):
        if not len(cell) or reach[rival] > 4 * (cell**2).sum(axis=1).max():
            break  # this bisector, and so each later one, misses the cell
        if reach[rival] > 0:
            cell = _cut(cell, cell @ rivals[rival] - reach[rival] / 2)
        elif rival < index:  # of two sites in one place, the first wins every tie
            return np.empty((0, 2))
    return np.asarray(cell + sites[index])


def _cut(polygon: Points, excess: Points) -> Points:
    """The part of a convex polygon where a linear function, given at its corners, is at most 0."""
    kept = []
    for i in range(len(polygon)):
        before, here = excess[i - 1], excess[i]
        if (before <= 0) != (here <= 0):
            kept.append(polygon[i - 1] + (polygon[i] - polygon[i - 1]) * before / (before - here))
        if here <= 0:
            kept.append(polygon[i])
    return np.reshape(kept, (-1, 2))


def voronoi_borders(points: Points) -> Points:
    """Both ends of every border between cells, with the columns standardised."""
    centre, spread = np.median(points, axis=0), usual_spread(points)
    Z = np.unique((points - centre) / spread, axis=0)
    far = 40 * np.abs(Z).max() * np.array([(1, 1), (1, -1), (-1, 1), (-1, -1)])  # close every cell
    cells = Voronoi(np.vstack([Z, far]), qhull_options="QJ Qbb")
    inner = (cells.ridge_points < len(Z)).all(axis=1)
    return np.asarray(cells.vertices[np.array(cells.ridge_vertices)[inner]] * spread + centre)


def stairs(left: ArrayLike, heights: ArrayLike, base: ArrayLike = 0, width: float = 1) -> Points:
    """The outline of adjoining bars, given each one's left edge."""
    x, top, bottom = np.broadcast_arrays(left, heights, base)
    x = np.column_stack([x, np.append(x[1:], x[-1] + width)]).ravel()
    return np.column_stack(
        [np.append(x, x[::-1]), np.append(top.repeat(2), bottom.repeat(2)[::-1])]
    )


def under(x: Values, y: Values) -> Points:
    """The outline of the area under a curve."""
    return np.column_stack([np.r_[x[0], x, x[-1]], np.r_[0, y, 0]])


def hull(points: Points) -> Points:
    """The corners of the points' convex hull; none if they enclose no area."""
    if len(points) < 3 or not np.ptp(points, axis=0).all():
        return np.empty((0, 2))
    try:
        return points[ConvexHull((points - points[0]) / np.ptp(points, axis=0)).vertices]
    except QhullError:
        return np.empty((0, 2))
