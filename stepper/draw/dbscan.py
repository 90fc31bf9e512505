"""The picture of DBSCAN."""

from typing import Any

import numpy as np

from stepper.algorithms.k_distance import k_distances, knee
from stepper.algorithms.neighbours import within
from stepper.draw.dbscan_roles import BORDER, CORE, FRONTIER, NOISE, ROLES, UNVISITED, Roles
from stepper.draw.geometry import CIRCLE
from stepper.draw.legend import Dot
from stepper.draw.scene import Scene
from stepper.draw.stage import Stage
from stepper.step import Points, Rows
from stepper.text import exact
from stepper.trace import Frame, Trace

MOST_SPOKES = 300
MOST_SHADING = 3e6  # square points of overlapping discs, past which near twins are skipped
OVERSHOOT = 70  # points past an edge of the chart, over which a drag takes ε to its extreme
_NO_POINT = ("start", "close", "done")


class DBSCANScene(Scene):
    def __init__(self, trace: Trace, stage: Stage) -> None:
        super().__init__(trace, stage)
        self.eps, self.min_samples = trace.params["eps"], trace.params["min_samples"]
        self.reach = k_distances(trace.data.X, self.min_samples)
        self.curve = np.sort(self.reach[np.isfinite(self.reach)])
        self.roles, self.waiting = Roles(trace), trace.series("waiting")
        # On the page, and no larger than covers it. With one column the disc is a band.
        self.radii = np.minimum(self.eps * self.plot.per_unit, 1500)
        if self.plane.d == 1:
            self.radii[1] = 1500

    def backdrop(self, phase: str) -> None:
        theme, n = self.theme, len(self.xy)
        looks = {name: self._look(role, 0, 7) for role, name in enumerate(ROLES)}
        self.legend("dbscan", **looks, current=self.ring(12))
        # The knee shows even when ε is far below it, and so tells what ε to try.
        bend = 1.5 * self.curve[knee(self.curve)] if len(self.curve) else 0
        top = 1.15 * max(self.eps, bend, min(self.curve.max(initial=0), 2 * self.eps))
        limits = [(0, 0), (max(n - 1, 1) * 1.03, top)]
        self.chart("dbscan.k_chart", limits, (0, 2), k=self.min_samples)
        limits = [(0, 0), (len(self.trace), max(self.waiting.max(), 1) * 1.1)]
        self.chart("dbscan.frontier_chart", limits, (1, 2), whole=(True, True))
        chart = self.panels["dbscan.k_chart"]
        chart.in_reach = chart.limits + np.array([(0, -np.inf), (0, np.inf)])
        right, height = chart.limits[1, 0], self._eps_handle()[1]
        chart.polygon([(0, 0), (right, 0), (right, height), (0, height)], theme.accent, alpha=0.08)
        chart.line(np.column_stack([np.arange(len(self.curve)), self.curve]), theme.ink, 1.4)
        if height == self.eps:
            chart.line([(0, height), (right, height)], theme.accent, 1.2, dashed=True)
        chart.dots(self._eps_handle(), *self.grip(), clip=False)
        label = f"ε = {exact(self.eps)}"
        shift = (5, 12 if self.eps < 0.8 * chart.limits[1, 1] else -12)
        chart.text(
            (0, height), label, 11, theme.accent, bold=True, shift=shift, backing=theme.paper
        )

    def draw(self, frame: Frame, t: float, focus: int | None) -> None:
        labels, roles = frame["labels"], self.roles.at(frame)
        point = None if frame.name in _NO_POINT else frame["point"]
        if self.plane.d <= 2:  # in a projection, shading would cover points that are out of reach
            for cluster, rows in self.by_cluster(labels, np.flatnonzero(roles == CORE)):
                self._shade(rows, self.theme.tint(self.theme.colour(cluster), 0.15))
        if point is not None:
            self._draw_neighbourhood(point, self.theme.accent)
        if frame.name == "start" and focus is None:  # to show how large ε is
            self._draw_neighbourhood(0, self.theme.soft)
        if focus is not None and focus != point:
            self._draw_neighbourhood(focus, self.theme.ink)
        for role in (UNVISITED, NOISE, CORE, BORDER, FRONTIER):
            for cluster, rows in self.by_cluster(labels, np.flatnonzero(roles == role)):
                for dot in self._look(role, cluster, self.size):
                    self.plot.dots(self.xy[rows], *dot)
        if point is not None:
            self.plot.dots(self.xy[point], *self.ring(self.size + 9))
        if focus is not None:
            self.draw_focus(focus)

    def draw_charts(self, frame: Frame, t: float, focus: int | None) -> None:
        if frame.name not in _NO_POINT:
            self._mark_reach(frame["point"], self.theme.accent)
        if focus is not None:
            self._mark_reach(focus, self.theme.ink)
        self._draw_frontier_sizes(frame.index)

    def handles(self, frame: Frame) -> tuple[str, Points]:
        return "dbscan.k_chart", np.array([self._eps_handle()])

    def dragged(self, frame: Frame, handle: int, xy: Points) -> dict[str, Any]:
        """ε follows the pointer on the chart, and off it runs on by equal factors.

        It ends where no point is core, and where every point is a neighbour of every other.
        """
        chart, eps = self.panels["dbscan.k_chart"], xy[1]
        high, past = chart.limits[1, 1], OVERSHOOT / chart.per_unit[1]
        low = high / 20
        if not low <= eps <= high:
            least = self.curve[self.curve > 0].min(initial=low) / 2
            most = max(high, 1.01 * float(np.linalg.norm(np.ptp(self.trace.data.X, axis=0))))
            places = [low - past, low, high, high + past]
            eps = np.exp(np.interp(eps, places, np.log([least, low, high, most])))
        return {"eps": float(f"{eps:.3g}")}

    def _eps_handle(self) -> tuple[float, float]:
        """It waits at the top while a drag takes ε off the chart."""
        right, top = self.panels["dbscan.k_chart"].limits[1]
        return 0.62 * right, min(self.eps, top)

    def _look(self, role: int, cluster: int, size: float) -> list[Dot]:
        """Each role has its own form, so that none depends on colour."""
        theme, member = self.theme, self.member(cluster, size)
        stroke = min(1.4, size / 3.6)
        if role == CORE:
            return [member]
        if role == BORDER:
            return [Dot(member.size, theme.paper, member.fill, stroke, member.marker)]
        if role == FRONTIER:
            return [Dot(size + 2, theme.paper, theme.ink, stroke), Dot(size * 0.6, member.fill)]
        if role == NOISE:
            return [Dot(size * 0.9 + 1, edge=theme.ink, edge_width=stroke, marker="x")]
        return [Dot(max(size * 0.58, 1.8), theme.grey)]

    def _shade(self, rows: Rows, colour: str) -> None:
        """All that lies within ε of these points."""
        across, up = self.radii
        xy = self.xy[rows] * (1, self.plane.d > 1)
        if len(rows) * across * up > MOST_SHADING / 4:
            cells = (self.plot.to_page(xy) // np.maximum(self.radii / 24, 1)).astype(int)
            xy = xy[np.unique(cells @ (1, 1 << 20), return_index=True)[1]]
        self.plot.dots(xy, 2 * across, colour, marker=("ellipse", up / across))

    def _draw_neighbourhood(self, point: int, colour: str) -> None:
        here, near = self.xy[point], within(self.trace.data.X, self.eps, point)
        outline = here + CIRCLE * self.radii / self.plot.per_unit
        self.plot.polygon(outline, colour, alpha=0.08)
        self.plot.segments(here, self.xy[near[:: len(near) // MOST_SPOKES + 1]], colour, 0.8)
        self.plot.line(outline, colour, 1.6, dashed=self.plane.d > 2)

    def _mark_reach(self, point: int, colour: str) -> None:
        """The point's place on the k-distance curve: under the ε line exactly if it is core."""
        chart = self.panels["dbscan.k_chart"]
        height = min(self.reach[point], chart.limits[1, 1])
        chart.dots((np.searchsorted(self.curve, self.reach[point]), height), 7, colour, clip=False)

    def _draw_frontier_sizes(self, index: int) -> None:
        chart, theme = self.panels["dbscan.frontier_chart"], self.theme
        steps = np.append(np.arange(0, index, len(self.trace) // 400 + 1), index)
        curve = np.column_stack([steps, self.waiting[steps]])
        chart.polygon(np.vstack([curve, [(index, 0), (0, 0)]]), theme.tint(theme.soft, 0.16))
        chart.line(curve, theme.ink, 1.1)
        chart.dots(curve[-1], 7, theme.accent, clip=False)
