"""A density as it looks on a plot: a curve for one column, and otherwise contours."""

from functools import cached_property

import numpy as np
from contourpy import FillType, contour_generator
from matplotlib.path import Path

from stepper.algorithms.density import Estimate
from stepper.draw.density_run import curve_of
from stepper.draw.geometry import under
from stepper.draw.scene import Scene
from stepper.step import Points, Values

GRID = (120, 84)
BANDS = (0.04, 0.15, 0.3, 0.45, 0.6, 0.75, 0.9)  # as shares of the peak


class Surface:
    """With more than two columns it is the marginal density of what is drawn."""

    def __init__(
        self, scene: Scene, f: Estimate, rows: slice | np.typing.NDArray[np.intp] = slice(None)
    ) -> None:
        self.scene, self.is_curve = scene, scene.plane.d == 1
        self.h = scene.plane.spreads(f.h)
        (left, bottom), (right, top) = scene.plot.limits
        self.x = np.linspace(left, right, 4 * GRID[0] if self.is_curve else GRID[0])
        self.y = np.linspace(bottom, top, GRID[1])
        drawn = Estimate(scene.xy[rows], self.h, f.widths, f.kernel)
        # A kernel is a product over columns, so the sum over a grid is one matrix product.
        self._across = drawn.along(0, self.x) / len(f.X)
        self._up = None if self.is_curve else drawn.along(1, self.y)

    def first(self, count: int | None) -> Points:
        """The sum of the first few kernels, over the grid."""
        if self._up is None:
            return np.asarray(self._across[:count].sum(axis=0))
        return self._up[:count].T @ self._across[:count]

    @cached_property
    def whole(self) -> Points:
        return self.first(None)

    def above(self, level: float) -> Path:
        return region_above(self.x, self.y, self.whole, level)

    def shade(self, colour: str, strength: float, heights: Points | None = None) -> None:
        plot, theme = self.scene.plot, self.scene.theme
        heights = self.whole if heights is None else heights
        if self.is_curve:
            plot.polygon(under(self.x, heights), theme.tint(colour, strength / 3))
            plot.line(np.column_stack([self.x, heights]), colour, 1.8)
            return
        for band, share in enumerate(BANDS, 1):
            if (level := share * self.whole.max()) < heights.max():
                plot.region(
                    region_above(self.x, self.y, heights, level),
                    theme.tint(colour, strength * band / len(BANDS)),
                )


def region_above(x: Values, y: Values, heights: Points, level: float) -> Path:
    """The region of a grid where the heights are at least this."""
    contours = contour_generator(x, y, heights, fill_type=FillType.ChunkCombinedCode)
    [points], [codes] = contours.filled(level, np.inf)  # type: ignore[misc]
    return Path(np.empty((0, 2))) if points is None else Path(points, codes)


def curve_frame(f: Estimate) -> Points:
    """For one column, the corners of a view that holds the whole curve."""
    x, y = curve_of(f)
    seen = x[y > 0.02 * y.max()]
    return np.array([(seen[0], 0), (seen[-1], y.max())])
