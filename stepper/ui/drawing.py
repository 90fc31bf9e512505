"""Points drawn by hand, with a history to undo."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
from scipy.spatial.distance import cdist

from stepper.data import Data, load
from stepper.step import Points, Values

MOST_POINTS = 3000  # every lesson takes this many, and each stroke runs it again
MOST_UNDONE = 100
# In points on the page:
PUFF_EVERY = 3
SPRAY_SPREAD = 9
ERASER_RADIUS = 16


class Sheet(NamedTuple):
    points: Points
    canvas: Points  # the lower left and the upper right


class Drawing:
    def __init__(self, sheet: Sheet) -> None:
        self._history, self._rng = [sheet], np.random.default_rng(0)
        self._nozzle = np.zeros(2)
        self._tool: str | None = None  # of the stroke under way, whose rest may come late

    @property
    def sheet(self) -> Sheet:
        return self._history[-1]

    @property
    def can_undo(self) -> bool:
        return len(self._history) > 1

    def data(self) -> Data | Points:
        """Something to load. An empty drawing is left for `load` to refuse."""
        points, canvas = self.sheet
        if not len(points):
            return points
        return replace(load(points), columns=["x", "y"], origin=None, canvas=canvas)

    def csv(self) -> bytes:
        rows = (f"{x!r},{y!r}\n" for x, y in self.sheet.points.tolist())
        return "".join(["x,y\n", *rows]).encode()

    def turn_to(self, sheet: Sheet) -> None:
        self._history, self._tool = [*self._history[-MOST_UNDONE:], sheet], None

    def clear(self) -> None:
        self.turn_to(self.sheet._replace(points=np.empty((0, 2))))

    def undo(self) -> None:
        self._tool = None
        if self.can_undo:
            self._history.pop()

    def stroke(self, tool: str, path: Points, per_unit: Values, first: bool) -> None:
        """Part of one stroke. Its first place gets one point, and its way from there a spray."""
        points, canvas = self.sheet
        if first:
            self.turn_to(self.sheet)
            self._nozzle, self._tool = path[0], tool
        if self._tool is None:
            return
        start, passed = path[: int(first)], self._travel(path, per_unit)
        if self._tool == "erase":
            gaps = cdist(points * per_unit, np.vstack([start, passed]) * per_unit)
            points = points[gaps.min(axis=1, initial=np.inf) > ERASER_RADIUS]
        else:
            spray = self._rng.normal(passed, SPRAY_SPREAD / per_unit)
            spray = spray[((canvas[0] <= spray) & (spray <= canvas[1])).all(axis=1)]
            decimals = int(np.ceil(np.log10(per_unit.max()))) + 1  # a tenth of a pixel
            points = np.vstack([points, start.round(decimals), spray.round(decimals)])
        self._history[-1] = Sheet(points[:MOST_POINTS], canvas)

    def _travel(self, path: Points, per_unit: Values) -> Points:
        """Places at even steps along the path, however fast the hand moved."""
        passed = []
        for place in path:
            while (gap := np.linalg.norm((place - self._nozzle) * per_unit)) >= PUFF_EVERY:
                self._nozzle = self._nozzle + (place - self._nozzle) * PUFF_EVERY / gap
                passed.append(self._nozzle)
        return np.reshape(passed, (-1, 2))
