"""The picture of mean shift."""

import numpy as np
from scipy.spatial.distance import cdist

from stepper.algorithms.mean_shift import weigh
from stepper.draw.geometry import CIRCLE
from stepper.draw.legend import Dot, dash, swatch
from stepper.draw.plane import around
from stepper.draw.scene import Scene, between
from stepper.draw.stage import Stage
from stepper.draw.surface import BANDS, region_above
from stepper.step import Points
from stepper.trace import Frame, Trace

MOST_TRAILS = 120
MOST_BADGES = 30
_ONE = ("window", "mean", "shift")


class MeanShiftScene(Scene):
    def __init__(self, trace: Trace, stage: Stage) -> None:
        self.bandwidth, self.kernel = trace.params["bandwidth"], trace.params["kernel"]
        path = np.array([trace[step]["place"] for step in trace.where("window", "shift")])
        windows = around(trace.data.X, stage.view, path, self.bandwidth)
        super().__init__(trace, stage, windows if stage.cells_across == 1 else None)
        self.climbs, self.rows = trace.where("climb"), self.sample(MOST_TRAILS)
        self.trails = np.array([self._places(i)[self.rows] for i in range(len(self.climbs) + 1)])

    def phase(self, frame: Frame) -> str:
        return "one" if frame.name in _ONE else "all"

    def backdrop(self, phase: str) -> None:
        theme = self.theme
        hills = {"density": swatch(theme.tint(theme.soft, 0.25))} if self.plane.d <= 2 else {}
        if phase == "one":
            self.legend(
                "mean-shift",
                window=self.ring(13),
                weighed=Dot(6, theme.ink),
                mean=self._cross(),
                **hills,
            )
        else:
            self.legend(
                "mean-shift",
                climber=Dot(5, theme.ink),
                trail=dash(theme.grey),
                mode=self.centroid(0, 12),
                **hills,
            )
        self.chart(
            "mean-shift.chart",
            [(0, 0), (len(self.climbs) + 0.3, 1.08 * len(self.xy))],
            whole=(True, True),
        )

    def underlay(self, phase: str) -> None:
        """The density that is climbed. A flat window climbs that of Epanechnikov's kernel."""
        if self.plane.d > 2:
            return
        (left, bottom), (right, top) = self.plot.limits
        x, y = np.linspace(left, right, 90 * (3 - self.plane.d) ** 2), np.linspace(bottom, top, 64)
        grid = np.stack(np.meshgrid(x, y), -1).reshape(-1, 2) if self.plane.d == 2 else x[:, None]
        squared = (
            cdist(grid, self.xy[self.sample(600), : self.plane.d], "sqeuclidean")
            / self.bandwidth**2
        )
        heights = (
            np.maximum(1 - squared, 0) if self.kernel == "flat" else np.exp(-squared / 2)
        ).sum(axis=1)
        heights /= heights.max() or 1
        if self.plane.d == 1:
            self.plot.line(
                np.column_stack([x, bottom + 0.95 * heights * (top - bottom)]), self.theme.rule, 2
            )
            return
        for band, share in enumerate(BANDS, 1):
            outline = region_above(x, y, heights.reshape(len(y), -1), share)
            self.plot.region(outline, self.theme.tint(self.theme.soft, band * 0.035))

    def draw(self, frame: Frame, t: float, focus: int | None) -> None:
        if frame.name in _ONE:
            self._draw_one(frame, t)
        else:
            self._draw_all(frame, t)
        if focus is not None:
            rounds = len(self.trace.so_far(frame.index, "climb"))
            self.plot.line([self._places(i)[focus] for i in range(rounds + 1)], self.theme.ink, 1.8)
            self.draw_focus(focus)

    def draw_charts(self, frame: Frame, t: float, focus: int | None) -> None:
        moving = [
            len(self.xy),
            *(self.trace[i]["moving"] for i in self.trace.so_far(frame.index, "climb")),
        ]
        chart, curve = (
            self.panels["mean-shift.chart"],
            np.column_stack([range(len(moving)), moving]),
        )
        chart.line(curve, self.theme.ink, 1.4)
        chart.dots(curve[-1], 7, self.theme.accent, clip=False)

    def _draw_one(self, frame: Frame, t: float) -> None:
        theme, point = self.theme, frame["point"]
        visited = [
            self.trace[0]["place"],
            *(self.trace[i]["place"] for i in self.trace.so_far(frame.index, "shift")),
        ]
        if frame.name == "shift":
            visited[-1] = between(visited[-2], visited[-1], t)
        path = self._drawn(np.array(visited), point)
        radii = np.minimum(self.bandwidth * self.plot.per_unit, 1500) / self.plot.per_unit
        outline = path[-1] + CIRCLE * radii * (1, 1 if self.plane.d > 1 else 1e3)
        self.plot.polygon(outline, theme.accent, alpha=0.07)
        self.plot.line(outline, theme.accent, 1.6, dashed=self.plane.d > 2 or self.kernel != "flat")
        self.draw_points(None, 0.6)
        [weights] = weigh(visited[-1][None], self.trace.data.X, self.bandwidth, self.kernel)
        for level in (0.25, 0.5, 0.75, 1):
            rows = np.ceil(weights * 4 - 0.2) == 4 * level
            self.plot.dots(self.xy[rows], self.size * level**0.5, theme.ink)
        self.plot.line(path, theme.accent, 2.2)
        if frame.name != "window":
            mean = self._drawn(frame["mean"][None], point)
            self.plot.segments(path[-1], mean, theme.accent, 1.4, dashed=True)
            self.plot.dots(mean, *self._cross())
        self.plot.dots(path[-1], 10, theme.accent, theme.paper, 1.2)

    def _draw_all(self, frame: Frame, t: float) -> None:
        theme, rounds = self.theme, len(self.trace.so_far(frame.index, "climb"))
        places, trails = self._places(rounds), self.trails[: rounds + 1].copy()
        if frame.name == "climb":
            places = between(self._places(rounds - 1), places, t)
            trails[-1] = places[self.rows]
        starts, ends = trails[:-1].reshape(-1, 2), trails[1:].reshape(-1, 2)
        seen = (np.abs(ends - starts) * self.plot.per_unit).max(axis=1) > 0.4
        self.plot.mesh(starts[seen], ends[seen], theme.grey, 0.6)
        found = len(self.trace.so_far(frame.index, "merge"))
        tops = frame.get("tops", np.full(len(places), -1))
        if frame.name == "label":
            self.draw_points(frame["labels"])
        else:
            self.draw_points(tops, 0.6)
            self.plot.dots(places[tops < 0], self.size * 0.7, theme.ink)
        modes = self.plane.place(self.trace[-1]["modes"][:found])
        self.plot.dots(modes[MOST_BADGES:], 6, theme.paper, theme.ink, 1.2)
        self.draw_centroids(modes[:MOST_BADGES])

    def _places(self, rounds: int) -> Points:
        return self._drawn(self.trace[self.climbs[rounds - 1]]["places"]) if rounds else self.xy

    def _drawn(self, places: Points, rows: int | slice = slice(None)) -> Points:
        """With one column, a climber keeps its point's height in the dot plot."""
        xy = self.plane.place(places)
        if self.plane.d == 1:
            xy[:, 1] = self.xy[rows, 1]
        return xy

    def _cross(self) -> Dot:
        return Dot(12, self.theme.accent, self.theme.paper, 1, "X")
