"""The picture of a kernel density estimate being added up."""

import numpy as np

from stepper.algorithms.density import PEAKS, Estimate
from stepper.draw.density_scene import DensityScene
from stepper.draw.geometry import CIRCLE, under
from stepper.draw.legend import Dot, dash, swatch
from stepper.draw.scene import between
from stepper.draw.stage import Stage
from stepper.trace import Frame, Trace

MOST_BUMPS = 40  # more than this, and each is too low to see


class KDEScene(DensityScene):
    margin = 1.3

    def __init__(self, trace: Trace, stage: Stage) -> None:
        super().__init__(trace, stage)
        if self.plane.d == 1:
            self.xy = self.xy * (1, 0)  # there is no curve to sit on yet

    def backdrop(self, phase: str) -> None:
        theme = self.theme
        kernel = "enlarged" if self.plane.d == 1 and len(self.xy) > MOST_BUMPS else "kernel"
        kernel = kernel if self.plane.d == 1 else "reach"
        total = {
            "sum" if self.plane.d <= 2 else "marginal": swatch(theme.tint(theme.colour(0), 0.4))
        }
        points = {"added": Dot(5.5, theme.ink), "waiting": Dot(5.5, theme.grey)}
        self.legend("kde", **points, **{kernel: dash(theme.accent)}, **total)
        chart, u = self.chart("kde.chart", [(-4, 0), (4, 0.44)]), np.linspace(-4, 4, 161)
        for row, name in enumerate(PEAKS):
            K, used = (
                Estimate(np.zeros((1, 1)), np.ones(1), np.ones(1), name)(u[:, None]),
                name == self.f.kernel,
            )
            colour = theme.accent if used else theme.grey
            if used:
                chart.polygon(under(u, K), colour, alpha=0.12)
            chart.line(np.column_stack([u, K]), colour, 1.6, dashed=not used)
            label = self.words(f"density.choices.kernel.{name}")
            chart.text((3.9, 0.39 - 0.075 * row), label, 11, colour, "right", used)

    def draw(self, frame: Frame, t: float, focus: int | None) -> None:
        theme, n = self.theme, len(self.xy)
        added = {"bandwidth": 0, "done": n}.get(frame.name, frame.get("point", 0) + 1)
        landed = added - (frame.name == "kernel" and t < 1)
        if landed:
            self.surface.shade(theme.colour(0), 0.55, self.surface.first(landed))
        if self.plane.d == 1 and n <= MOST_BUMPS:
            for point in range(landed):
                self._draw_kernel(point, 1, theme.soft, 0.8)
        self.plot.dots(self.xy[added:], self.size * 0.7, theme.grey)
        self.plot.dots(self.xy[:added], self.size * 0.7, theme.ink)
        if frame.name != "done":
            self._draw_kernel(max(added - 1, 0), t, theme.accent, 1.8)
            self.plot.dots(self.xy[max(added - 1, 0)], self.size, theme.accent)
        if focus is not None:
            self._draw_kernel(focus, 1, theme.ink, 1.4)
            self.draw_focus(focus)

    def _draw_kernel(self, point: int, t: float, colour: str, width: float) -> None:
        """A bump that falls onto the axis, or rings at one and two bandwidths that close in."""
        if self.plane.d > 1:
            radii = self.surface.h * self.f.widths[point] * between(3, 1, t)
            self.plot.line(self.xy[point] + CIRCLE * radii, colour, width)
            self.plot.line(self.xy[point] + CIRCLE * radii * 2, colour, width / 2, dashed=True)
            return
        x, top = self.surface.x, self.plot.limits[1, 1]
        bump = self.f.of_rows(slice(point, point + 1))(x[:, None]) / len(self.xy)
        if len(self.xy) > MOST_BUMPS:
            bump *= 0.2 * top / self.f.bump_height
        seen = bump > 0.004 * bump.max()
        self.plot.line(np.column_stack([x, bump + between(0.75 * top, 0, t)])[seen], colour, width)
