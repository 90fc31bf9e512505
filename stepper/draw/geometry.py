"""Regions of the plane."""

import numpy as np
from scipy.spatial import ConvexHull, QhullError

from stepper.step import Points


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


def hull(points: Points) -> Points:
    """The corners of the points' convex hull; none if they enclose no area."""
    if len(points) < 3 or not np.ptp(points, axis=0).all():
        return np.empty((0, 2))
    try:
        return points[ConvexHull((points - points[0]) / np.ptp(points, axis=0)).vertices]
    except QhullError:
        return np.empty((0, 2))
