"""The picture of a Gaussian mixture being fitted."""

from typing import Any

import numpy as np
from matplotlib.colors import to_rgb

from stepper.algorithms.gmm import Mixture, expect
from stepper.draw.geometry import CIRCLE
from stepper.draw.legend import Dot
from stepper.draw.plane import around
from stepper.draw.scene import Scene, between
from stepper.draw.stage import Stage
from stepper.draw.theme import mix
from stepper.draw.tries import draw_tries, tries_backdrop
from stepper.step import Points
from stepper.text import number
from stepper.trace import Frame, Trace

SURE = 0.97  # a point this much one component's is drawn in its plain colour
MOST_BLENDED = 1500


class GMMScene(Scene):
    def __init__(self, trace: Trace, stage: Stage) -> None:
        start = Mixture.of(trace[0])
        sd = start.covariances[0, 0, 0] ** 0.5 if stage.cells_across == 1 else 0
        super().__init__(trace, stage, around(trace.data.X, stage.view, start.means, sd, 2 * sd))
        self.likelihoods = np.array(
            [trace[step]["log_likelihood"] for step in trace.where("expect")]
        )
        self._shares: tuple[int, Points] | None = None

    def phase(self, frame: Frame) -> str:
        return "tries" if frame.name == "best" else "rounds"

    def backdrop(self, phase: str) -> None:
        theme = self.theme
        blend, ellipse = (
            Dot(8, mix(theme.colour(0), theme.colour(1), 0.5)),
            Dot(13, edge=theme.colour(0), edge_width=1.6),
        )
        spread = {"ellipse" if self.plane.d > 1 else "curve": ellipse}
        self.legend(
            "gmm", sure=self.member(0, 6.5), shared=blend, mean=self.centroid(0, 12), **spread
        )
        if phase == "tries":
            tries_backdrop(self, "gmm")
            return
        low, high = (
            (self.likelihoods.min(), self.likelihoods.max()) if len(self.likelihoods) else (0, 0)
        )
        pad = (high - low) or 1
        self.chart(
            "gmm.chart",
            [(0, low - 0.08 * pad), (max(len(self.likelihoods) - 1, 1) * 1.04, high + 0.25 * pad)],
        )

    def draw(self, frame: Frame, t: float, focus: int | None) -> None:
        mixture = Mixture.of(frame)
        if frame.name == "maximise":
            before = Mixture.of(self.trace[frame.index - 1])
            mixture = Mixture(*(between(a, b, t) for a, b in zip(before, mixture, strict=True)))
        places = self.plane.place(mixture.means)
        self.draw_spreads(mixture, places)
        self._draw_shares(frame)
        self.draw_centroids(places)
        if frame.name == "collapse":
            self.plot.dots(places[frame["component"]], *self.ring(44))
        if focus is not None:
            self.draw_focus(focus)

    def draw_charts(self, frame: Frame, t: float, focus: int | None) -> None:
        if frame.name == "best":
            draw_tries(self, "gmm", frame, "log L")
            return
        chart, count = self.panels["gmm.chart"], len(self.trace.so_far(frame.index, "expect"))
        if count:
            curve = np.column_stack([np.arange(count), self.likelihoods[:count]])
            chart.line(curve, self.theme.ink, 1.4)
            chart.dots(curve[-1], 8, self.theme.accent, clip=False)
            label = f"log L = {number(curve[-1, 1], 4)}"
            chart.text(chart.limits[1], label, 11, self.theme.accent, "right", True, (0, -4))

    def handles(self, frame: Frame) -> tuple[str, Points]:
        return "plot", self.plane.place(frame["means"])

    def dragged(self, frame: Frame, handle: int, xy: Points) -> dict[str, Any] | int:
        means = frame["means"].copy()
        means[handle] = self.plane.moved(means[handle], xy)
        return {"init": means}

    def draw_spreads(self, mixture: Mixture, places: Points) -> None:
        """Ellipses at one and two standard deviations, or for one column the weighted curves."""
        plot, theme = self.plot, self.theme
        roots = [self.plane.root_of(covariance) for covariance in mixture.covariances]
        if self.plane.d == 1:
            (left, bottom), (right, top) = plot.limits
            x, height = np.linspace(left, right, 300), (top - bottom) * self.xy[:, 0].std() / 3
            for c, root in enumerate(roots):
                sd = max(root[0, 0], 1e-3 * (right - left))
                bell = mixture.weights[c] / sd * np.exp(-(((x - places[c, 0]) / sd) ** 2) / 2)
                plot.line(np.column_stack([x, bottom + height * bell]), theme.colour(c), 1.8)
            return
        rings = [
            (c, places[c] + sds * CIRCLE @ root, sds)
            for sds in (2, 1)
            for c, root in enumerate(roots)
        ]
        for c, ring, sds in rings:
            plot.polygon(ring, theme.tint(theme.colour(c), 0.08 if sds == 2 else 0.17))
        for c, ring, sds in rings:
            plot.line(ring, theme.colour(c), 1.8 / sds)

    def _draw_shares(self, frame: Frame) -> None:
        if not len(steps := self.trace.so_far(frame.index, "expect")):
            self.draw_points(None)
            return
        if self._shares is None or self._shares[0] != steps[-1]:  # a transition asks many times
            self._shares = (
                steps[-1],
                expect(self.trace.data.X, Mixture.of(self.trace[steps[-1]]))[0],
            )
        shares = self._shares[1]
        is_sure = shares.max(axis=0) >= SURE
        for cluster, rows in self.by_cluster(frame["labels"], np.flatnonzero(is_sure)):
            self.plot.dots(self.xy[rows], *self.member(cluster, self.size * 0.85))
        rows = np.flatnonzero(~is_sure)
        if len(rows) > MOST_BLENDED:
            self.plot.dots(self.xy[rows], self.size * 0.85, self.theme.grey)
            rows = rows[:: len(rows) // MOST_BLENDED + 1]
        inks = [to_rgb(self.theme.colour(component)) for component in range(len(shares))]
        self.plot.bubbles(
            self.xy[rows],
            np.array([0.8 * self.size**2]),
            np.clip(shares[:, rows].T @ inks, 0, 1),
            1,
        )
