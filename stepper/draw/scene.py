"""What every lesson's picture has: the data's plot, a legend, and small charts."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
from matplotlib.transforms import Affine2D
from numpy.typing import ArrayLike

from stepper.draw.layout import Layout
from stepper.draw.panel import LABEL_SIZE, Panel
from stepper.draw.pen import Marker, Paper, Pen, text_width
from stepper.draw.plane import Plane
from stepper.draw.theme import SHAPES, Theme, shape
from stepper.step import Labels, Points, Rows
from stepper.text import Words
from stepper.trace import Frame, Trace

MOST_NUMBERED = 16
_TRIANGLE_MIDDLES = {"^": (0, -3.5), "v": (0, 3.5), ">": (-3.5, 0)}  # where a number has room


class Dot(NamedTuple):
    """The look of a marker, in the order that `Pen.dots` takes it."""

    size: float
    fill: str = "none"
    edge: str = "none"
    edge_width: float = 0
    marker: Marker = "o"


@dataclass(frozen=True)
class Stage:
    """Everything that a scene is drawn with, besides its trace."""

    paper: Paper
    layout: Layout
    theme: Theme
    words: Words
    held: Mapping[str, Points] = field(default_factory=dict)  # limits to keep through a drag


class Scene(ABC):
    """A lesson's picture. `backdrop` draws what a whole phase shares, and `draw` the rest."""

    def __init__(self, trace: Trace, stage: Stage, also_in_view: Points | None = None) -> None:
        self.trace, self.stage = trace, stage
        self.theme, self.words = stage.theme, stage.words
        self.plane = Plane(trace.data.X)
        self.xy = self.plane.xy
        self.size = float(np.clip(round(112 / len(self.xy) ** 0.5, 1), 2.4, 10))
        page = stage.layout.page
        top_down = Affine2D().scale(1, -1).translate(0, page.height).scale(1 / 72)
        self.sheet = Pen(stage.paper, top_down + stage.paper.figure.dpi_scale_trans)
        notes = [self.words("picture.projection", d=self.plane.d)] * (self.plane.d > 2)
        self._note = " · ".join(notes + [self.words("picture.stretched")] * self.plane.stretched)
        box = stage.layout.plot.inset(56, 42 if self._note else 28, 10, 38)
        also = None if also_in_view is None else self.plane.place(also_in_view)
        limits = stage.held.get("plot", self.plane.limits(box.width / box.height, also))
        self.plot = Panel(stage.paper, self.theme, page, box, limits, has_y=self.plane.d > 1)
        self.panels = {"plot": self.plot}

    def phase(self, frame: Frame) -> str:
        """Steps of one phase share their legend and their charts."""
        return ""

    @abstractmethod
    def backdrop(self, phase: str) -> None:
        """Set up the phase's charts and legend."""

    @abstractmethod
    def draw(self, frame: Frame, t: float, focus: int | None) -> None:
        """Draw the step, a fraction t of the way into it, and explain the point in focus."""

    def paint(self, frame: Frame, t: float, focus: int | None) -> None:
        """The whole of a step. Points few enough to work by hand get their numbers."""
        self.draw(frame, t, focus)
        if len(self.xy) <= MOST_NUMBERED:
            for point in np.unique(self.xy, axis=0, return_index=True)[1]:
                number = ("number", (f"#{point}", (0, -19)))
                self.plot.dots(self.xy[point], 10, self.theme.soft, marker=number)

    def handles(self, frame: Frame) -> tuple[str, Points]:
        """The panel on which things can be dragged, and their places on it."""
        return "plot", np.empty((0, 2))

    def dragged(self, frame: Frame, handle: int, xy: Points) -> dict[str, Any]:
        """The parameters that change when a handle is dropped at this place."""
        return {}

    def begin(self, phase: str) -> None:
        for name, panel in self.panels.items():
            panel.frame.set_visible(name == "plot")
        x, *y = (self.trace.data.columns[column] for column in self.plane.shown)
        self.plot.label(self.sheet, x, "".join(y), note=self._note)
        self.backdrop(phase)

    def chart(
        self,
        key: str,
        limits: ArrayLike,
        place: tuple[int, int] = (0, 1),
        whole: tuple[bool, bool] = (True, False),
        **values: Any,
    ) -> Panel:
        """Show the chart whose title and x label are under this key of the text."""
        stage = self.stage
        if key not in self.panels:
            box = stage.layout.charts.column(*place).inset(42, 28, 12, 38)
            limits = stage.held.get(key, limits)
            self.panels[key] = Panel(stage.paper, self.theme, stage.layout.page, box, limits, whole)
        chart = self.panels[key]
        chart.frame.set_visible(True)
        title = self.words(f"{key}.title", **values)
        chart.label(self.sheet, self.words(f"{key}.x"), title=title)
        return chart

    def legend(self, lesson: str, **entries: Dot | list[Dot]) -> None:
        box = self.stage.layout.plot
        labels = [self.words(f"{lesson}.legend.{key}") for key in entries]
        needed = sum(text_width(label, LABEL_SIZE) + 34 for label in labels)
        shrink = min(1, (box.width - 14) / needed)
        size, x, y = LABEL_SIZE * shrink, box.left + 18, box.top + 13
        for label, look in zip(labels, entries.values(), strict=True):
            for dot in look if isinstance(look, list) else [look]:
                self.sheet.dots((x, y), *dot)
            self.sheet.text((x + 12 * shrink, y), label, size, self.theme.ink)
            x += text_width(label, size) + 34 * shrink

    def member(self, cluster: int, size: float | None = None) -> Dot:
        """The look of a cluster's points."""
        marker, factor = shape(cluster)
        return Dot((size or self.size) * factor, self.theme.colour(cluster), marker=marker)

    def ring(self, size: float | None = None) -> Dot:
        return Dot(
            size or self.size * 1.5 + 2,
            edge=self.theme.accent,
            edge_width=0.6 + (size or self.size) ** 0.5 / 4,
        )

    def by_cluster(self, labels: Labels, rows: Rows | None = None) -> Iterator[tuple[int, Rows]]:
        """The rows of each cluster. Clusters so far apart as to look alike come together."""
        rows = np.arange(len(labels)) if rows is None else rows
        looks = labels[rows]
        looks = np.where(looks < 0, -1, looks % (len(SHAPES) * len(self.theme.clusters)))
        for look in np.flatnonzero(np.bincount(looks + 1)) - 1:
            yield int(look), rows[looks == look]

    def draw_points(self, labels: Labels | None) -> None:
        for cluster, rows in self.by_cluster(
            np.full(len(self.xy), -1) if labels is None else labels
        ):
            self.plot.dots(self.xy[rows], *self.member(cluster))

    def centroid(self, cluster: int, size: float = 18) -> list[Dot]:
        """A cluster's own marker, large and numbered."""
        theme, (marker, factor) = self.theme, shape(cluster)
        size *= factor**2 if factor > 1 else 1
        return [
            Dot(size, theme.paper, theme.paper, 4, marker),
            Dot(size, theme.tint(theme.colour(cluster), 0.5), theme.ink, 1.4, marker),
        ]

    def draw_centroids(self, places: Points) -> None:
        for cluster, xy in enumerate(places):
            for dot in self.centroid(cluster):
                self.plot.dots(xy, *dot, clip=False)
            number = ("number", (cluster, _TRIANGLE_MIDDLES.get(shape(cluster)[0], (0, 0))))
            self.plot.dots(xy, 11.5, self.theme.ink, marker=number, clip=False)

    def draw_focus(self, point: int) -> None:
        """Ring a point, and give its number."""
        self.plot.dots(self.xy[point], self.size + 8, edge=self.theme.ink, edge_width=1.8)
        if len(self.xy) <= MOST_NUMBERED:
            return
        shift, ink = (0, self.size / 2 + 14), self.theme.ink
        self.plot.text(
            self.xy[point], f"#{point}", 11, ink, "center", True, shift, backing=self.theme.paper
        )


def between(start: ArrayLike, end: ArrayLike, t: float) -> Points:
    """A fraction t of the way from start to end, slow at both."""
    share = t * t * (3 - 2 * t)
    return np.asarray(np.multiply(start, 1 - share) + np.multiply(end, share))
