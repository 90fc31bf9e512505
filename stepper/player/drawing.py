"""Points drawn by hand."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from scipy.spatial.distance import cdist

from stepper.data import Data, load
from stepper.draw.plane import SHEET_ASPECT, SHEET_COLUMNS, Plane
from stepper.step import Points, Values

MOST_POINTS = 3000  # every lesson takes this many, and each stroke runs it again
SHEET_MARGIN = 0.08
NO_POINTS = np.empty((0, 2))
# In points on the page:
PUFF_EVERY = 3
SPRAY_SPREAD = 9
ERASER_RADIUS = 16


@dataclass(frozen=True, eq=False)
class Sheet:
    points: Points
    canvas: Points  # the lower left and the upper right
    is_drawn_on: bool = True

    @classmethod
    def around(cls, data: Data) -> Self:
        view = Plane(data.X, None, False, None, data.columns).limits(SHEET_ASPECT)
        return cls(data.X, view + SHEET_MARGIN * np.ptp(view, axis=0) * [[-1], [1]], False)

    def data(self) -> Data:
        return replace(load(self.points), columns=SHEET_COLUMNS, origin=None, canvas=self.canvas)


def csv_of(points: Points) -> bytes:
    return "".join(["x,y\n", *(f"{x!r},{y!r}\n" for x, y in points.tolist())]).encode()


class Stroke:
    """One movement of the hand. Its first place gets one point, and its way from there a spray."""

    def __init__(self, tool: str, sheet: Sheet) -> None:
        self._tool, self._sheet = tool, sheet
        self._rng = np.random.default_rng(len(sheet.points))
        self._nozzle: Values | None = None

    def along(self, path: Points, per_unit: Values) -> Sheet:
        """The sheet once the stroke has also covered this path."""
        points, canvas = self._sheet.points, self._sheet.canvas
        start, passed = path[: int(self._nozzle is None)], self._travel(path, per_unit)
        if self._tool == "erase":
            gaps = cdist(points * per_unit, np.vstack([start, passed]) * per_unit)
            points = points[gaps.min(axis=1, initial=np.inf) > ERASER_RADIUS]
        else:
            spray = self._rng.normal(passed, SPRAY_SPREAD / per_unit)
            spray = spray[((canvas[0] <= spray) & (spray <= canvas[1])).all(axis=1)]
            decimals = int(np.ceil(np.log10(per_unit.max()))) + 1  # a tenth of a pixel
            points = np.vstack([points, start.round(decimals), spray.round(decimals)])
        self._sheet = Sheet(points[:MOST_POINTS], canvas)
        return self._sheet

    def _travel(self, path: Points, per_unit: Values) -> Points:
        """Places at even steps along the path, however fast the hand moved."""
        passed, nozzle = [], path[0] if self._nozzle is None else self._nozzle
        for place in path:
            while (gap := np.linalg.norm((place - nozzle) * per_unit)) >= PUFF_EVERY:
                nozzle = nozzle + (place - nozzle) * PUFF_EVERY / gap
                passed.append(nozzle)
        self._nozzle = nozzle
        return np.reshape(passed, (-1, 2))
