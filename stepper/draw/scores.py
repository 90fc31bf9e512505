"""The picture of a clustering being judged, by silhouette or by dbs."""

from functools import cached_property
from typing import TypeGuard

import numpy as np
from numpy.typing import ArrayLike

from stepper.algorithms.dbs import cluster_estimates
from stepper.draw.geometry import stairs
from stepper.draw.legend import Dot, dash
from stepper.draw.pen import shortened
from stepper.draw.scene import Scene, between
from stepper.draw.stage import Stage
from stepper.draw.surface import Surface
from stepper.step import UNASSIGNED, Values
from stepper.text import apart, number
from stepper.text.numbers import percents
from stepper.text.ties import apart_or_tied, without_rounding
from stepper.trace import Frame, Trace

MOST_SPOKES = 90
MOST_IN_TABLE = (5, 7)  # classes and clusters
_PHASES = {"score": "bars", "bars": "bars", "overall": "bars", "agree": "agree"}


class ScoreScene(Scene):
    """A subclass draws how one point's score is worked out."""

    lesson: str  # also the name of the scores' fact
    table: str  # the fact with a number for each point and cluster

    def __init__(self, trace: Trace, stage: Stage) -> None:
        super().__init__(trace, stage)
        self.labels, self.scores = trace[-1]["labels"], without_rounding(trace[-1][self.lesson])
        self.k, placed = self.labels.max() + 1, np.flatnonzero(self.labels != UNASSIGNED)
        self.order = placed[np.lexsort((-self.scores[placed], self.labels[placed]))]
        gaps = self.labels[self.order] * max(1, len(placed) // (15 * self.k))
        self.bar_of = np.full(len(self.labels), np.nan)
        self.bar_of[self.order] = np.arange(len(placed)) + gaps

    def phase(self, frame: Frame) -> str:
        return _PHASES.get(frame.name, "point")

    def backdrop(self, phase: str) -> None:
        entries = self.working_legend() if phase == "point" else {"negative": self.ring(12)}
        if (self.labels == UNASSIGNED).any():
            entries["noise"] = self._noise(7)
        self.legend("scores", point=self.member(0, 6.5), **entries)
        if phase == "point":
            top = np.nan_to_num(self.trace[-1][self.table]).max() or 1
            self.chart(f"{self.lesson}.point_chart", [(-0.6, 0), (self.k - 0.4, 1.25 * top)])
        elif phase == "bars":
            limits = [
                (0, min(np.nanmin(self.scores), 0) - 0.05),
                (np.nanmax(self.bar_of) + 1, 1.02),
            ]
            self.chart(f"{self.lesson}.bar_chart", limits, ticks=(False, True))
        else:
            self._draw_confusion(self.trace[-1])

    def working_legend(self) -> dict[str, Dot]:
        return {}

    def draw_working(self, frame: Frame, t: float, point: int) -> None:
        """Under the points: what this point's score is made from."""

    def draw(self, frame: Frame, t: float, focus: int | None) -> None:
        if self._is_scored(focus):
            self.draw_working(frame, t, focus)
        self.plot.dots(self.xy[self.labels == UNASSIGNED], *self._noise(self.size))
        for cluster, rows in self.by_cluster(self.labels, self.order):
            dot = self.member(cluster)
            if frame.name == "bars" and cluster != frame["cluster"]:
                dot = dot._replace(fill=self.theme.tint(dot.fill, 0.3))
            self.plot.dots(self.xy[rows], *dot)
        if frame.name in _PHASES:
            scored = self.labels < self._clusters_scored(frame)
            self.plot.dots(self.xy[scored & (self.scores < 0)], *self.ring())
        if focus is not None:
            self.draw_focus(focus)

    def draw_charts(self, frame: Frame, t: float, focus: int | None) -> None:
        if self.phase(frame) == "bars":
            self._draw_bars(frame, t, focus)
        elif self.phase(frame) == "point" and self.table in frame and self._is_scored(focus):
            self._draw_row(frame, focus)

    def point_at(self, frame: Frame, place: ArrayLike) -> int | None:
        """A bar stands for its point."""
        chart = self.panels.get(f"{self.lesson}.bar_chart")
        if chart is None or self.phase(frame) != "bars" or not chart.area.holds(*np.ravel(place)):
            return super().point_at(frame, place)
        return int(np.nanargmin(np.abs(self.bar_of + 0.5 - chart.from_page(place)[0])))

    def label_row(self, frame: Frame, point: int, values: Values) -> list[str]:
        return apart_or_tied(*values)

    def _is_scored(self, point: int | None) -> TypeGuard[int]:
        return point is not None and self.labels[point] != UNASSIGNED

    def _clusters_scored(self, frame: Frame) -> int:
        return int({"score": 0, "bars": frame.get("cluster", 0) + 1}.get(frame.name, self.k))

    def _noise(self, size: float) -> Dot:
        return Dot(size * 0.8, edge=self.theme.grey, edge_width=1.1, marker="x")

    def _draw_row(self, frame: Frame, point: int) -> None:
        chart, values = self.panels[f"{self.lesson}.point_chart"], frame[self.table][point]
        is_shown = ~np.isnan(values)  # a point alone in its cluster has no a
        if frame.name == "own":
            is_shown &= np.arange(self.k) == self.labels[point]
        labels = self.label_row(frame, point, np.where(is_shown, values, 0))
        for cluster in np.flatnonzero(is_shown).tolist():
            chart.polygon(
                stairs([cluster - 0.35], values[cluster], width=0.7), self.theme.colour(cluster)
            )
            if self.k <= 6:
                label = labels[cluster]
                chart.text(
                    (cluster, values[cluster]), label, 11, self.theme.ink, "center", shift=(0, 9)
                )

    def _draw_bars(self, frame: Frame, t: float, focus: int | None) -> None:
        chart, theme = self.panels[f"{self.lesson}.bar_chart"], self.theme
        for cluster in range(self._clusters_scored(frame)):
            rows = self.order[self.labels[self.order] == cluster]
            rows = np.append(rows[: -1 : len(self.order) // 600 + 1], rows[-1])
            grown = between(0, 1, t) if frame.name == "bars" and cluster == frame["cluster"] else 1
            chart.polygon(
                stairs(self.bar_of[rows], self.scores[rows] * grown), theme.colour(cluster)
            )
        right = chart.limits[1, 0]
        chart.line([(0, 0), (right, 0)], theme.soft, 0.8)
        if frame.name == "overall":
            chart.line([(0, frame["mean"]), (right, frame["mean"])], theme.ink, 1.2, dashed=True)
            label = self.words("scores.mean", mean=number(without_rounding(frame["mean"]), 2))
            chart.text((right, 1), label, 11, theme.ink, "right", True, (0, 16))
        if self._is_scored(focus):
            x, score = self.bar_of[focus] + 0.5, self.scores[focus]
            chart.line([(x, 0), (x, score)], theme.ink, 1.8)
            chart.dots((x, score), 7, theme.ink, clip=False)

    def _draw_confusion(self, frame: Frame) -> None:
        sheet, theme, box = self.sheet, self.theme, self.stage.layout.charts.inset(8, 4, 12, 4)
        counts = frame["confusion"][: MOST_IN_TABLE[0], : MOST_IN_TABLE[1]]
        key = "table" if counts.shape == frame["confusion"].shape else "part_of_table"
        sheet.text((box.left, box.top + 8), self.words(f"scores.{key}"), 12, theme.ink, bold=True)
        label = f"ARI = {apart(frame['ari'], 1, digits=2)[0]}"
        sheet.text((box.right, box.top + 8), label, 12, theme.accent, "right", True)
        width, height = (
            min(60, (box.width - 100) / counts.shape[1]),
            min(28, (box.height - 44) / len(counts)),
        )
        for (row, column), count in np.ndenumerate(counts):
            cell = box._replace(
                left=box.left + 100 + column * width,
                top=box.top + 42 + row * height,
                width=width,
                height=height,
            )
            x, y = cell.left + width / 2, cell.top + height / 2
            sheet.box(
                cell.inset(1, 1, 1, 1),
                theme.tint(theme.colour(column), 0.04 + 0.46 * count / (counts.max() or 1)),
            )
            sheet.text((x, y), str(count), 12, theme.ink, "center")
            if row == 0:
                sheet.dots((x - 6, cell.top - 10), *self.member(column, 7))
                sheet.text((x + 2, cell.top - 10), str(column), 11, theme.soft)
            if column == 0:
                name = shortened(str(frame["classes"][row]).removesuffix(".0"), 12, 92)
                sheet.text((cell.left - 8, y), name, 12, theme.ink, "right")


class SilhouetteScene(ScoreScene):
    lesson, table = "silhouette", "distances"

    def working_legend(self) -> dict[str, Dot]:
        return {"distance": dash(self.theme.colour(0))}

    def draw_working(self, frame: Frame, t: float, point: int) -> None:
        for step, fact in [("own", "labels"), ("rival", "rival")]:
            if "a" in frame and fact in frame:
                cluster = frame[fact][point]
                rows = np.flatnonzero(self.labels == cluster)
                ends = self.xy[rows[:: len(rows) // MOST_SPOKES + 1]]
                ends = between(self.xy[point], ends, t if frame.name == step else 1)
                self.plot.segments(
                    self.xy[point], ends, self.theme.tint(self.theme.colour(cluster), 0.45), 0.7
                )

    def label_row(self, frame: Frame, point: int, values: Values) -> list[str]:
        names = {self.labels[point]: "a = "} | (
            {frame["rival"][point]: "b = "} if "b" in frame else {}
        )
        return [
            names.get(cluster, "") + text for cluster, text in enumerate(apart_or_tied(*values))
        ]


class DBSScene(ScoreScene):
    lesson, table = "dbs", "posteriors"
    unit_free = True

    def phase(self, frame: Frame) -> str:
        return "start" if frame.name == "start" else super().phase(frame)

    def backdrop(self, phase: str) -> None:
        super().backdrop("point" if phase == "start" else phase)

    def working_legend(self) -> dict[str, Dot]:
        return {"contour": dash(self.theme.colour(0))}

    def underlay(self, phase: str) -> None:
        if phase != "point":
            return
        tallest = max(surface.whole.max() for surface in self._surfaces) or 1
        for cluster, surface in enumerate(self._surfaces):
            colour = self.theme.tint(self.theme.colour(cluster), 0.6)
            if surface.is_curve:  # over the dot plot, on a scale of its own
                heights = surface.whole / tallest * self.plot.limits[1, 1] * 0.95
                self.plot.line(np.column_stack([surface.x, heights]), colour, 1.6)
                continue
            for share in (0.02, 0.2, 0.6):
                self.plot.region(surface.above(share * surface.whole.max()), "none", colour, 1.1)

    def label_row(self, frame: Frame, point: int, values: Values) -> list[str]:
        return percents(values)

    @cached_property
    def _surfaces(self) -> list[Surface]:
        fits = cluster_estimates(self.trace.data.X, self.labels)
        return [Surface(self, fit, np.flatnonzero(self.labels == m)) for m, fit in enumerate(fits)]
