"""How data with any number of columns is laid on the page."""

import numpy as np

from stepper.step import Points

MOST_UNEVEN = 6  # past this ratio of ranges, equal axes would show the data as a thin line


class Plane:
    """The two columns that vary most. One column is stacked like a dot plot."""

    def __init__(self, X: Points) -> None:
        self.d = X.shape[1]
        # Rounded, so that standardised columns tie and the first two win.
        variance = X.var(axis=0)
        ranking = np.argsort(-np.round(variance / (variance.max() or 1), 9), kind="stable")
        self.shown = sorted(int(column) for column in ranking[:2])
        self.xy = X[:, self.shown] if self.d > 1 else np.column_stack([X, _stacked(X[:, 0])])
        self._headroom = max(1.6 * self.xy[:, 1].max(), 10)
        ranges = np.ptp(self.xy, axis=0)
        self.stretched = self.d > 1 and bool(0 < MOST_UNEVEN * ranges.min() < ranges.max())

    def place(self, points: Points) -> Points:
        """Where centroids and the like are drawn. They float above a dot plot."""
        if self.d > 1:
            return points[:, self.shown]
        lanes = 0.66 + 0.13 * (np.arange(len(points)) % 3)
        return np.column_stack([points, lanes * self._headroom])

    def moved(self, point: Points, xy: Points) -> Points:
        """The point dragged to this place. Columns that are not drawn keep their values."""
        point = point.copy()
        point[self.shown] = xy[: len(self.shown)]
        return point

    def limits(self, aspect: float, also: Points | None = None) -> Points:
        """The lower left and upper right of a view of the data, widened if `also` is outside."""
        view = self._view(self.xy, aspect)
        if also is not None and ((also < view[0]) | (also > view[1])).any():
            view = self._view(np.vstack([self.xy, also]), aspect)
        return view

    def _view(self, xy: Points, aspect: float) -> Points:
        centre, half = (xy.max(axis=0) + xy.min(axis=0)) / 2, np.ptp(xy, axis=0) * 0.57
        if self.d == 1:
            half = np.array([half[0] or abs(centre[0]) or 1, 0.85 * self._headroom])
            centre[1] = 0.15 * self._headroom
        elif not self.stretched:
            height = max(half[1], half[0] / aspect) or np.abs(centre).max() or 1
            half = np.array([height * aspect, height])
        half = np.maximum(half, np.abs(centre) * 1e-12)  # Matplotlib needs a few digits to spare
        return np.array([centre - half, centre + half])


def _stacked(values: Points) -> Points:
    """Heights 0, 1, −1, 2, … for the values that share a bin."""
    bins = ((values - values.min()) / (np.ptp(values) or 1) * 60).astype(int)
    order = np.argsort(bins, kind="stable")
    rank = np.empty(len(values))
    rank[order] = np.arange(len(values)) - np.searchsorted(bins[order], bins[order])
    return np.where(rank % 2, (rank + 1) / 2, -rank / 2)
