"""The picture of K-Means and K-Means++."""

from typing import Any

import numpy as np
from scipy.spatial.distance import cdist

from stepper.algorithms.kmeans import first_least
from stepper.draw.geometry import hull, voronoi_cell
from stepper.draw.legend import Dot, dash
from stepper.draw.scene import Scene, between
from stepper.draw.stage import Stage
from stepper.draw.tries import draw_tries, tries_backdrop
from stepper.step import Labels, Points
from stepper.text import apart, number
from stepper.trace import Frame, Trace

MOST_SPOKES = 200
MOST_BARS = 1000
MOST_BUBBLES = 3000
_PHASES = {"first": "D", "distance": "D", "weigh": "chance", "draw": "chance", "land": "chance"}


class KMeansScene(Scene):
    def __init__(self, trace: Trace, stage: Stage) -> None:
        self.placed = trace.where("start", "refill", "move")
        places = [trace[i]["centroids"] for i in self.placed] or [trace[-1]["centroids"]]
        self.starts = places[0]
        super().__init__(trace, stage, also_in_view=self.starts)
        self.trails = np.array([self.plane.place(centroids) for centroids in places])
        self.costed = trace.where("assign", "refill", "move")
        rounds = np.searchsorted(trace.where("measure"), self.costed)
        lead = [{"assign": 0.5, "refill": 0.25, "move": 0}[trace[i].name] for i in self.costed]
        self.costs = np.column_stack([rounds - lead, [trace[i]["J"] for i in self.costed]])

    def phase(self, frame: Frame) -> str:
        return "tries" if frame.name == "best" else _PHASES.get(frame.name, "lloyd")

    def backdrop(self, phase: str) -> None:
        theme, last = self.theme, max(len(self.xy) - 1, 1)
        centroid, across = self.centroid(0, 12), (-0.02 * last, 1.02 * last)
        if phase == "D":
            spoke = dash(theme.colour(0))
            self.legend("kmeans", point=self.member(-1, 6.5), centroid=centroid, D=spoke)
            top = max((self.trace[i]["D"].max() for i in self.trace.where("distance")), default=1)
            self.chart("kmeans.D_chart", np.transpose([across, (0, 1.05 * top)]))
        elif phase == "chance":
            bubble = Dot(12, theme.tint(theme.soft, 0.5))
            self.legend("kmeans", area=bubble, centroid=centroid, drawn=self.ring(13))
            self.chart("kmeans.chance_chart", np.transpose([across, (0, 1.04)]))
        else:
            trail = dash(theme.ink)
            point, changed = self.member(0, 6.5), self.ring(12)
            self.legend("kmeans", point=point, centroid=centroid, trail=trail, changed=changed)
        if phase == "lloyd":
            right, top = self.costs.max(axis=0, initial=0)
            self.chart("kmeans.J_chart", [(0, 0), (right + 0.4, 1.25 * top or 1)])
        elif phase == "tries":
            tries_backdrop(self, "kmeans", least=0)

    def draw(self, frame: Frame, t: float, focus: int | None) -> None:
        seeding = frame.name in _PHASES
        places = self._draw_seeding(frame, t) if seeding else self._draw_lloyd(frame, t)
        # While seeding, a point's chance comes from the centroids before the one it lands on.
        measured = frame["centroids"][: -1 if frame.name == "land" else None]
        if focus is not None and t == 1:
            self._draw_distances(focus, measured)
        self.draw_centroids(places)
        if focus is not None:
            self.draw_focus(focus)

    def draw_charts(self, frame: Frame, t: float, focus: int | None) -> None:
        if self.phase(frame) == "lloyd":
            self._draw_costs(frame, t)
        elif self.phase(frame) == "tries":
            draw_tries(self, "kmeans", frame, "J")
        elif self.phase(frame) == "chance":
            self._draw_lottery(frame, t)
        elif frame.name == "distance":
            chart = self.panels["kmeans.D_chart"]
            tops = np.column_stack([np.arange(len(self.xy)), between(0, frame["D"], t)])
            width = float(np.clip(round(chart.per_unit[0] * 0.8, 1), 0.6, 5))
            for cluster, rows in self.by_cluster(self._owners(frame), self.sample(MOST_BARS)):
                chart.mesh(tops[rows] * (1, 0), tops[rows], self.theme.colour(cluster), width)

    def handles(self, frame: Frame) -> tuple[str, Points]:
        return "plot", self.plane.place(frame["centroids"])

    def dragged(self, frame: Frame, handle: int, xy: Points) -> dict[str, Any]:
        """Start again from the centroids on screen, and from any that seeding has yet to show."""
        centroids = np.vstack([frame["centroids"], self.starts[len(frame["centroids"]) :]])
        centroids[handle] = self.plane.moved(centroids[handle], xy)
        return {"init": centroids}

    def _owners(self, frame: Frame) -> Labels:
        """The centroid that each point's D is measured to."""
        chosen = frame["centroids"][: -1 if frame.name == "land" else None]
        if self.trace.params["init"] == "previous":
            return np.full(len(self.xy), len(chosen) - 1)
        return np.asarray(cdist(self.trace.data.X, chosen).argmin(axis=1))

    def _draw_seeding(self, frame: Frame, t: float) -> Points:
        places = self.plane.place(frame["centroids"])
        if frame.name != "first":
            strength, reach = (0.42, t) if frame.name == "distance" else (0.17, 1)
            self._draw_spokes(self._owners(frame), places, strength, reach)
        if self.phase(frame) == "chance":
            self._draw_chances(frame, t if frame.name == "weigh" else 1)
        else:
            self.draw_points(None)
        if frame.name in ("first", "land"):
            self.plot.dots(
                self.xy[frame["point"]], *self.ring(float(between(70, 36, t))), clip=False
            )
        return places[:-1] if frame.name == "land" and t < 1 else places

    def _draw_chances(self, frame: Frame, t: float) -> None:
        chances = frame["probabilities"]
        plain = np.pi / 4 * self.size**2
        areas = between(plain, chances * min(1.8 * plain * len(chances), 700 / chances.max()), t)
        rows = self.sample(MOST_BUBBLES)
        self.plot.bubbles(self.xy[rows], areas[rows], self.theme.soft, 0.5)
        self.plot.dots(self.xy, 1.6, self.theme.soft)  # so that the unlikeliest do not vanish

    def _draw_lottery(self, frame: Frame, t: float) -> None:
        """The cumulative probability, and u running across to it and down to a point."""
        chart, theme = self.panels["kmeans.chance_chart"], self.theme
        cumulative = frame["probabilities"].cumsum()
        rows = self.sample(600)
        heights = np.repeat(np.append(0, cumulative[rows]), 2)[1:]
        stairs = np.column_stack([np.append(np.repeat(rows, 2), chart.limits[1, 0]), heights])
        shown = int(len(stairs) * between(0, 1, t)) if frame.name == "weigh" else None
        chart.line(stairs[:shown], theme.ink, 1.4)
        if frame.name == "weigh":
            return
        u, left = frame["u"], chart.limits[0, 0]
        point = frame["point"] if frame.name == "land" else np.searchsorted(cumulative, u, "right")
        reached = float(between(left, point, t if frame.name == "draw" else 1))
        chart.line([(left, u), (reached, u)], theme.accent, 1.8)
        label, shift = f"u = {apart(u, 1)[0]}", (5, 10 if u < 0.85 else -10)
        chart.text((left, u), label, 11, theme.accent, bold=True, shift=shift, backing=theme.paper)
        if frame.name == "land":
            chart.line([(point, u), (point, float(between(u, 0, t)))], theme.accent, 1.8)
            if t == 1:
                chart.dots((point, 0), 7, theme.accent, clip=False)

    def _draw_lloyd(self, frame: Frame, t: float) -> Points:
        trace, labels, name = self.trace, frame["labels"], frame.name
        trails = self.trails[: len(trace.so_far(frame.index, "start", "refill", "move"))].copy()
        if name in ("refill", "move"):
            trails[-1] = between(trails[-2], trails[-1], t)
        self._draw_regions(frame, t)
        if name == "measure":
            nearest = first_least(cdist(frame["centroids"], trace.data.X, "sqeuclidean"))
            self._draw_spokes(nearest, trails[-1], 0.45, t)
        elif name in ("assign", "refill", "move"):
            self._draw_spokes(labels, trails[-1], 0.3, 1)
        before = trace[frame.index - 1]["labels"] if name in ("assign", "refill") else labels
        self.draw_points(before if t < 0.5 else labels)
        self.plot.dots(self.xy[(before != labels) & (before >= 0)], *self.ring())
        if len(trails) > 1:
            self.plot.segments(trails[:-1], trails[1:], self.theme.ink, 1.5)
            self.plot.dots(trails[:-1], 5, self.theme.paper, self.theme.ink, 1.2)
        return np.asarray(trails[-1])

    def _draw_regions(self, frame: Frame, t: float) -> None:
        """The Voronoi cells of the latest assignment. A projection has none, so it gets hulls."""
        theme, assigned = self.theme, self.trace.so_far(frame.index, "assign")
        if not len(assigned):
            return
        if self.plane.d > 2:
            for cluster in range(len(self.starts)):
                corners = hull(self.xy[frame["labels"] == cluster])
                self.plot.polygon(corners, theme.colour(cluster), alpha=0.13)
            return
        sites = self.plane.place(self.trace[assigned[-1]]["centroids"])
        if frame.name in ("converged", "best"):
            sites = self.plane.place(frame["centroids"])
        elif (
            len(refills := self.trace.so_far(frame.index, "refill")) and refills[-1] > assigned[-1]
        ):
            return  # until the next assignment, a point is outside its centroid's cell
        strength = 0.13
        if frame.name == "assign" and len(assigned) > 1:
            sites = between(self.plane.place(self.trace[assigned[-2]]["centroids"]), sites, t)
        elif frame.name == "assign":
            strength *= t
        sites = sites * (1, self.plane.d > 1)
        for cluster in range(len(sites)):
            cell = voronoi_cell(sites, cluster, self.plot.corners)
            self.plot.polygon(cell, theme.tint(theme.colour(cluster), strength), theme.paper, 1.5)

    def _draw_spokes(self, owners: Labels, places: Points, strength: float, t: float) -> None:
        for cluster, rows in self.by_cluster(owners, self.sample(MOST_SPOKES)):
            ends = between(self.xy[rows], places[owners[rows]], t)
            colour = self.theme.tint(self.theme.colour(cluster), strength)
            self.plot.segments(self.xy[rows], ends, colour, 0.7)

    def _draw_costs(self, frame: Frame, t: float) -> None:
        chart, theme = self.panels["kmeans.J_chart"], self.theme
        costs = self.costs[: np.searchsorted(self.costed, frame.index, "right")].copy()
        if not len(costs):
            return
        label = f"J = {number(frame['J'], 4)}"
        if frame.index in self.costed and len(costs) > 1:
            costs[-1] = between(costs[-2], costs[-1], t)
        chart.line(costs, theme.ink, 1.4)
        chart.dots(costs[:-1][-40:], 4.5, theme.ink, clip=False)
        chart.dots(costs[-1], 8, theme.accent, clip=False)
        align = "left" if costs[-1, 0] < 0.7 * chart.limits[1, 0] else "right"
        chart.text(costs[-1], label, 11, theme.accent, align, True, (0, 13), backing=theme.paper)

    def _draw_distances(self, point: int, centroids: Points) -> None:
        """Lines to the few nearest centroids, with their lengths."""
        distances = np.linalg.norm(centroids - self.trace.data.X[point], axis=1)
        order = np.argsort(distances, kind="stable")[:4]
        here, ends, theme = self.xy[point], self.plane.place(centroids)[order], self.theme
        starts = np.tile(here, (len(ends), 1))
        if self.plane.d == 1:  # only the way across is distance
            starts[:, 1] = ends[:, 1]
            self.plot.segments(here, starts, theme.soft, 0.7)
        self.plot.segments(starts[1:], ends[1:], theme.ink, 1, dashed=True)
        self.plot.segments(starts[:1], ends[:1], theme.ink, 1.8)
        taken = list(self.plot.to_page([here, *ends]))
        taken.append(taken[0] - (0, 17))  # the point's number
        for halfway, length in zip((starts + ends) / 2, apart(*distances[order]), strict=True):
            middle = self.plot.to_page(halfway)
            if (np.abs(taken - middle) > (26, 17)).any(axis=1).all():  # else it would hide a mark
                self.plot.text(halfway, length, 11, theme.ink, "center", backing=theme.paper)
                taken.append(middle)
