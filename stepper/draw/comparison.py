"""The picture of several runs side by side, each drawn by its own scene."""

from dataclasses import replace
from pkgutil import resolve_name

import numpy as np
from numpy.typing import ArrayLike

from stepper.algorithms.matching import as_labels
from stepper.draw.layout import Box
from stepper.draw.plane import View
from stepper.draw.scene import Scene
from stepper.draw.stage import Stage
from stepper.text import number, percent
from stepper.trace import Frame, Trace


class ComparisonScene(Scene):
    def __init__(self, trace: Trace, stage: Stage) -> None:
        stage = replace(stage, view=None if stage.view == "matrix" else stage.view)
        super().__init__(trace, stage)
        runs, whole, first = trace.params["runs"], stage.layout.plot.inset(0, 22, 0, 0), trace[0]
        wide, high = np.ptp(self.xy, axis=0)
        across = 1 if len(runs) == 2 and (self.plane.d == 1 or wide > 1.6 * high) else 2
        width, height = whole.width / across, whole.height / -(-len(runs) // across)
        self.parts: list[Scene] = []
        for i, (run, scene, looks) in enumerate(
            zip(runs, first["scenes"], first["looks"], strict=True)
        ):
            cell = Box(
                whole.left + i % across * width, whole.top + i // across * height, width, height
            )
            theme = replace(stage.theme, looks=tuple(looks.tolist()))
            part = replace(
                stage,
                theme=theme,
                view=self._view_of(run),
                keeps_units=True,
                inset=cell.inset(8, 22, 8, 6),
            )
            self.parts.append(resolve_name(scene)(run, part))

    def _view_of(self, run: Trace) -> View:
        """The columns that the first run is drawn in, if this one has them."""
        names = [self.trace.data.columns[column] for column in self.plane.shown]
        if len(names) == 2 and set(names) <= set(run.data.columns):
            return tuple(map(run.data.columns.index, names))
        return "pca" if self.stage.view == "pca" else None

    @classmethod
    def on(cls, trace: Trace, stage: Stage) -> "ComparisonScene":
        return cls(trace, stage)

    def phase(self, frame: Frame) -> str:
        phases = (
            part.phase(part.trace[i]) for part, i in zip(self.parts, frame["at"], strict=True)
        )
        return " ".join([frame.name if frame.name == "compare" else "", *phases])

    def begin(self, phase: str | None) -> None:
        own, *phases = (phase or "").split(" ")
        for letter, part, its_phase in zip("ABCD", self.parts, phases, strict=False):
            area, name = part.plot.area, part.trace.algorithm
            name = (
                self.words(f"{name}.name")
                if isinstance(name, str)
                else getattr(name, "__name__", "")
            )
            self.sheet.text(
                (area.left, area.top - 10),
                f"{letter}: {name[:28]}",
                12.5,
                self.theme.ink,
                bold=True,
            )
            if part.plane.explained is None and part._axis_names != self._axis_names:
                own_axes = ", ".join(name[:14] for name in part._axis_names)
                self.sheet.text(
                    (area.right - 3, area.bottom - 9), own_axes, 10.5, self.theme.soft, "right"
                )
            part.underlay(its_phase)
            part.draw_axes()
        self.backdrop(own)

    def backdrop(self, phase: str) -> None:
        marks = {"disagree": self.ring(12)} if phase else {}
        self.legend("compare", matched=self.member(0, 6.5), **marks)
        box, (x, y) = self.stage.layout.plot, self._axis_names
        axes = self.words("compare.axes", x=x[:20], y=y[:20]) if self.plane.d > 1 else x[:20]
        if self.plane.explained is not None:
            axes = self.words("player.views.pca")
        note = self.words("compare.projection") if self.plane.d > 2 else ""
        self.sheet.text((box.right - 8, box.top + 13), note + axes, 10.5, self.theme.soft, "right")
        if phase:
            self._draw_scores(self.trace[-1])

    def paint(self, frame: Frame, t: float, focus: int | None) -> None:
        self.draw(frame, t, focus)

    def draw(self, frame: Frame, t: float, focus: int | None) -> None:
        for part, step in zip(self.parts, frame["at"], strict=True):
            part.draw(part.trace[step], 1, focus)
            if frame.name == "compare":
                ring = part.ring()._replace(edge_width=0.5)  # thin, to leave the colours in sight
                part.plot.dots(part.xy[frame["disagree"]], *ring)
                labels = as_labels(part.trace[step]["labels"])
                ringed = np.flatnonzero(frame["disagree"] & (labels >= 0))
                for cluster, rows in part.by_cluster(
                    labels, ringed
                ):  # over their neighbours' rings
                    part.plot.dots(part.xy[rows], *part.member(cluster))

    def point_at(self, frame: Frame, place: ArrayLike) -> int | None:
        found = (part.point_at(part.trace[0], place) for part in self.parts)
        return next((point for point in found if point is not None), None)

    def _draw_scores(self, frame: Frame) -> None:
        sheet, theme, box = self.sheet, self.theme, self.stage.layout.charts.inset(16, 16, 12, 0)
        for column, key in enumerate(frame["scores"][0]):
            x = box.left + 90 + column * (box.width - 94) / 3
            sheet.text(
                (x, box.top), self.words(f"compare.scores.{key}"), 12, theme.ink, "right", True
            )
            for row, scores in enumerate(frame["scores"]):
                value = scores[key]
                text = (
                    "–"
                    if np.isnan(value)
                    else percent(value)
                    if key == "noise"
                    else number(value, 2)
                )
                sheet.text((x, box.top + 28 + 27 * row), text, 13, theme.ink, "right")
        for row in range(len(frame["scores"])):
            y = box.top + 28 + 27 * row
            sheet.text((box.left, y), "ABCD"[row], 13, theme.ink, bold=True)
            sheet.line([(box.left, y - 14), (box.right, y - 14)], theme.rule, 0.8)
