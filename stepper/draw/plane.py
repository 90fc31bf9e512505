"""How data with any number of columns is laid on the page."""

from itertools import combinations, product
from typing import TypeAlias

import numpy as np

from stepper.step import Points, Values

View: TypeAlias = tuple[int, ...] | str | None  # two columns, "pca", "matrix", or the default
MOST_UNEVEN = 6  # past this ratio of ranges, equal axes would show the data as a thin line
SHEET_COLUMNS, SHEET_ASPECT = ["x", "y"], 1.5  # of the sheet that a student draws on
MOST_UNEVEN_SHEET = 100  # x and y share a unit, so a wide drawing should stay wide
MOST_IN_MATRIX = 4
MOST_WIDENED = 1.7  # times the data's range, for the sake of a circle
FEW = 16  # so few points are numbered, and the numbers need room


def telling_columns(X: Points, count: int, unit_free: bool) -> list[int]:
    """Those that vary most, and so weigh most in distances.

    Where units play no part, or all vary alike: those of least kurtosis, as groups make it low.
    Columns of a few values then come last, since their points would hide each other.
    """
    if X.shape[1] <= count:
        return list(range(X.shape[1]))
    spread = X.std(axis=0)
    Z = (X - X.mean(axis=0)) / np.where(spread > 0, spread, 1)
    weight = np.zeros(len(spread)) if unit_free else np.round(spread / (spread.max() or 1), 9)
    some = np.sort(X[:: len(X) // 500 + 1], axis=0)
    is_coarse = np.count_nonzero(np.diff(some, axis=0), axis=0) < min(15, len(X) / 4)
    ranking = np.lexsort((np.square(np.square(Z)).mean(axis=0), is_coarse, -weight))
    return sorted(ranking[:count].tolist())


def matrix_cells(X: Points, unit_free: bool) -> dict[tuple[int, int], View]:
    """The lower triangle of a scatter matrix: each (row, column), and the pair drawn there."""
    shown = telling_columns(X, MOST_IN_MATRIX, unit_free)
    return {(y - 1, x): (shown[x], shown[y]) for x, y in combinations(range(len(shown)), 2)}


def around(X: Points, view: View, centres: Points, *radii: float) -> Points:
    """Places to keep in view so that circles on these centres are whole.

    A circle is given up along an axis where showing it would make the data small.
    """
    axes = Plane(X, view, False, None)._axes.T
    ranges, places = np.ptp(X @ axes.T, axis=0), [centres]
    for (axis, extent), radius in product(zip(axes, ranges, strict=True), radii):
        ends = np.vstack([centres - radius * axis, centres + radius * axis])
        is_short = MOST_UNEVEN * extent < ranges.max()
        if not is_short and np.ptp(np.append(X @ axis, ends @ axis)) <= MOST_WIDENED * extent:
            places.append(ends)
    return np.vstack(places)


def fitted(canvas: Points, aspect: float) -> Points:
    """The limits that show the whole of a drawing's sheet in a box of this form."""
    half = (
        np.ptp(canvas, axis=0) / 2 * np.maximum(1, [aspect / SHEET_ASPECT, SHEET_ASPECT / aspect])
    )
    return np.asarray(canvas.mean(axis=0) + np.array([-half, half]))


class Plane:
    """Two columns, or the first two principal components. One column is a dot plot.

    A method that is `unit_free` sees the columns standardised, and so they are drawn that way.
    `heights` places one column's points on a curve instead.
    """

    def __init__(
        self,
        X: Points,
        view: View,
        unit_free: bool,
        heights: Values | None,
        columns: list[str] | None = None,
    ) -> None:
        self.d = d = X.shape[1]
        self._units = X.std(axis=0) if unit_free else np.ones(d)
        self.explained: Values | None = None
        if view == "pca" and d > 2 and len(X) > 1:
            self._origin = X.mean(axis=0)
            _, spreads, rows = np.linalg.svd((X - self._origin) / self._units, full_matrices=False)
            self._axes = rows[:2].T * np.sign(rows[[0, 1], np.abs(rows[:2]).argmax(axis=1)])
            self.explained = spreads[:2] ** 2 / ((spreads**2).sum() or 1)
            self.shown, self._even = [], np.ones(2)
        else:
            self.shown = list(view) if isinstance(view, tuple) else telling_columns(X, 2, unit_free)
            self._even = np.resize(self._units[self.shown], 2)
            self._origin, self._units = np.zeros(d), np.ones(d)
            self._axes = np.equal.outer(np.arange(d), self.shown).astype(float)
        self.on_curve = d == 1 and heights is not None
        if d > 1:
            self.xy = self.place(X)
        else:
            self.xy = np.column_stack([X, _stacked(X[:, 0]) if heights is None else heights])
        self._headroom = max(1.6 * self.xy[:, 1].max(), 10)
        ranges = np.ptp(self.xy, axis=0) / self._even
        self.fills = unit_free and d > 2  # no angle or distance on the page means anything
        most = MOST_UNEVEN_SHEET if columns == SHEET_COLUMNS else MOST_UNEVEN
        self.stretched = d > 1 and bool(0 < most * ranges.min() < ranges.max())

    def place(self, points: Points) -> Points:
        """Where centroids and the like are drawn. They float above a dot plot."""
        if self.d > 1:
            return np.asarray((points - self._origin) / self._units @ self._axes)
        lanes = 0.66 + 0.13 * (np.arange(len(points)) % 3)
        return np.column_stack([points, lanes * self._headroom])

    def spreads(self, h: Values) -> Values:
        """The drawn widths of a bump that has these widths in the data's columns."""
        return np.asarray(np.sqrt((h / self._units) ** 2 @ self._axes**2))

    def root_of(self, covariance: Points) -> Points:
        """The matrix that turns a unit circle into this covariance's drawn ellipse."""
        axes = self._axes / self._units[:, None]
        variances, directions = np.linalg.eigh(axes.T @ covariance @ axes)
        return np.asarray(directions * np.sqrt(np.maximum(variances, 0)) @ directions.T)

    def moved(self, point: Points, xy: Points) -> Points:
        """The point dragged to this place. Directions that are not drawn keep their values."""
        shift = (xy - self.place(point[None])[0])[: self._axes.shape[1]]
        return np.asarray(point + self._axes @ shift * self._units)

    def limits(self, aspect: float, also: Points | None = None) -> Points:
        """The lower left and upper right of a view of the data, widened if `also` is outside."""
        view = self._view(self.xy, aspect)
        if also is not None and ((also < view[0]) | (also > view[1])).any():
            view = self._view(np.vstack([self.xy, also]), aspect)
        return view

    def _view(self, xy: Points, aspect: float) -> Points:
        reach = 0.61 if len(self.xy) <= FEW else 0.57
        centre, half = (xy.max(axis=0) + xy.min(axis=0)) / 2, np.ptp(xy, axis=0) * reach
        if self.on_curve:
            centre[1], half[1] = xy[:, 1].max() * 0.54, xy[:, 1].max() * 0.58
        elif self.d == 1:
            half = np.array([half[0] or abs(centre[0]) or 1, 0.85 * self._headroom])
            centre[1] = 0.15 * self._headroom
        elif not (self.stretched or self.fills):
            across, up = half / self._even
            height = max(up, across / aspect) or np.abs(centre).max() or 1
            half = np.array([height * aspect, height]) * self._even
        half = np.maximum(half, np.abs(centre) * 1e-12)  # Matplotlib needs a few digits to spare
        return np.array([centre - half, centre + half])


def _stacked(values: Points) -> Points:
    """Heights 0, 1, −1, 2, … for the values that share a bin."""
    bins = ((values - values.min()) / (np.ptp(values) or 1) * 60).astype(int)
    order = np.argsort(bins, kind="stable")
    rank = np.empty(len(values))
    rank[order] = np.arange(len(values)) - np.searchsorted(bins[order], bins[order])
    return np.where(rank % 2, (rank + 1) / 2, -rank / 2)
