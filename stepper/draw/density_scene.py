"""What the pictures of the density methods share."""

from functools import cached_property

import numpy as np

from stepper.draw.density_run import estimate_of
from stepper.draw.scene import Scene
from stepper.draw.stage import Stage
from stepper.draw.surface import Surface, curve_frame
from stepper.trace import Trace


class DensityScene(Scene):
    """With one column, the points sit on the density's curve."""

    unit_free = True
    margin = 0.0  # bandwidths of room around the data

    def __init__(self, trace: Trace, stage: Stage) -> None:
        self.f = f = estimate_of(trace)
        heights = f(f.X) if f.X.shape[1] == 1 else None
        reach = self.margin * f.h
        corners = np.array([f.X.min(axis=0) - reach, f.X.max(axis=0) + reach])
        also = curve_frame(f) if heights is not None else None if stage.view == "pca" else corners
        super().__init__(trace, stage, also, heights)

    @cached_property
    def surface(self) -> Surface:
        return Surface(self, self.f)
