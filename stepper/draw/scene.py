"""What every lesson's picture has: the data's plot, a legend, and small charts."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from stepper.draw.legend import Dot, draw_legend
from stepper.draw.panel import Panel
from stepper.draw.pen import sheet_of
from stepper.draw.plane import FEW, SHEET_ASPECT, Plane, fitted
from stepper.draw.stage import Stage
from stepper.draw.theme import SHAPES
from stepper.step import Labels, Points, Rows, Values
from stepper.text import percent
from stepper.trace import Frame, Trace

PICK_DISTANCE = 12
_TRIANGLE_MIDDLES = {"^": (0, -3.5), "v": (0, 3.5), ">": (-3.5, 0)}  # where a number has room


class Scene(ABC):
    """A lesson's picture. In a scatter matrix each plot is a scene, led by the first."""

    unit_free = False  # whether the method ignores the columns' units
    gutter = 0  # room kept to the right of the plot

    def __init__(
        self,
        trace: Trace,
        stage: Stage,
        also_in_view: Points | None = None,
        heights: Values | None = None,
    ) -> None:
        self.trace, self.stage = trace, stage
        self.theme, self.words = stage.theme, stage.words
        self.plane = plane = Plane(
            trace.data.X,
            stage.view,
            self.unit_free and not stage.keeps_units,
            heights,
            trace.data.columns,
        )
        plane.fills |= stage.cells_across > 1  # so that a matrix's rows and columns line up
        canvas = None if stage.inset else trace.data.canvas
        if canvas is not None:
            plane.stretched = not np.isclose(np.divide(*np.ptp(canvas, axis=0)), SHEET_ASPECT)
        self.xy, self.plots = plane.xy, [self]
        smallness = 490 / stage.inset.width if stage.inset else stage.cells_across
        crowding = (len(self.xy) * smallness) ** 0.5
        self.size = float(np.clip(round(112 / crowding, 1), 2.4, 10))
        page = stage.layout.page
        self.sheet = sheet_of(stage.paper, page)
        gutter = self.gutter * (plane.d > 1)
        self.room = stage.layout.plot.inset(56, 42 if self._note else 28, 10 + gutter, 38)
        box = stage.inset or stage.place(self.room)
        also = also_in_view if also_in_view is None or plane.on_curve else plane.place(also_in_view)
        limits = stage.held.get("plot", plane.limits(box.width / box.height, also))
        if canvas is not None:  # it must hold still under the student's hand
            limits = fitted(canvas, box.width / box.height)
        row, column = stage.cell
        ticks = (row == stage.cells_across - 1, column == 0 and (plane.d > 1 or plane.on_curve))
        ticks = (False, False) if stage.inset else ticks
        self.plot = Panel(stage.paper, self.theme, page, box, limits, ticks=ticks)
        self._sides = 4 if stage.inset else 2 if plane.d > 1 or plane.on_curve else 1
        self.panels = {"plot": self.plot}

    @classmethod
    def on(cls, trace: Trace, stage: Stage) -> Self:
        plots = [cls(trace, part) for part in stage.split(trace.data.X, cls.unit_free)]
        plots[0].plots = [*plots]
        return plots[0]

    # What a lesson's scene fills in.

    def phase(self, frame: Frame) -> str:
        """Steps of one phase share their legend, their charts and their underlay."""
        return ""

    @abstractmethod
    def backdrop(self, phase: str) -> None:
        """Set up the phase's charts and legend."""

    def underlay(self, phase: str) -> None:  # noqa: B027
        """Draw what lies on the plot throughout the phase."""

    @abstractmethod
    def draw(self, frame: Frame, t: float, focus: int | None) -> None:
        """Draw the plot, a fraction t of the way into the step, and explain the point in focus."""

    def draw_charts(self, frame: Frame, t: float, focus: int | None) -> None:  # noqa: B027
        """Draw the charts likewise."""

    def handles(self, frame: Frame) -> tuple[str, Points]:
        """The panel on which things can be dragged, and their places on it."""
        return "plot", np.empty((0, 2))

    def dragged(self, frame: Frame, handle: int, xy: Points) -> dict[str, Any] | int:
        """The parameters that change when a handle is dropped here, or else the step to go to."""
        return {}

    def point_at(self, frame: Frame, place: ArrayLike) -> int | None:
        """The point at this place on the page."""
        drawn = np.vstack([scene.plot.to_page(scene.xy) for scene in self.plots])
        distances = np.linalg.norm(drawn - np.asarray(place), axis=1)
        return int(distances.argmin()) % len(self.xy) if distances.min() <= PICK_DISTANCE else None

    # What the animator calls.

    def begin(self, phase: str | None) -> None:
        """With no phase, only the bare axes."""
        if self._note:
            corner = (self.room.right, self.room.top - 7)
            self.sheet.text(corner, self._note, 10.5, self.theme.accent, "right")
        for scene in self.plots:
            if phase is not None:
                scene.underlay(phase)
            scene.draw_axes()
            scene.plot.label(*scene._axis_names)
        if phase is not None:
            self.backdrop(phase)

    def draw_axes(self) -> None:
        self.plot.draw_axes(self._sides)

    def paint(self, frame: Frame, t: float, focus: int | None) -> None:
        for scene in self.plots:
            scene.draw(frame, t, focus)
            scene.number_points()
        self.draw_charts(frame, t, focus)

    def number_points(self) -> None:
        """Points few enough to work by hand get their numbers."""
        if len(self.xy) <= FEW:
            taken = np.empty((0, 2))
            for point, place in enumerate(self.plot.to_page(self.xy)):
                has_room_below = place[1] + 25 < self.plot.area.bottom
                # The first place that no other number has.
                for up in (-19, 19, -31) if has_room_below else (19, 31):
                    if (np.abs(taken - (spot := place - (0, up))) >= (18, 11)).any(axis=1).all():
                        number, taken = ("number", (f"#{point}", (0, up))), np.vstack([taken, spot])
                        self.plot.dots(self.xy[point], 10, self.theme.soft, marker=number)
                        break

    @property
    def _note(self) -> str:
        plane, across = self.plane, self.stage.cells_across
        kind = "matrix" if across > 1 else "projection" if plane.explained is None else "components"
        notes = [self.words(f"picture.{kind}", d=plane.d)] if plane.d > 2 else []
        if plane.stretched and not plane.fills:
            notes.append(self.words("picture.stretched"))
        return " · ".join(notes)

    @property
    def _axis_names(self) -> tuple[str, str]:
        names = [self.trace.data.columns[column] for column in self.plane.shown]
        if self.plane.explained is not None:
            shares = enumerate(map(percent, self.plane.explained), 1)
            names = [self.words("picture.component", rank=i, share=share) for i, share in shares]
        return names[0], names[1] if self.plane.d > 1 else self.words("picture.density")

    # Parts that scenes share.

    def chart(
        self,
        key: str,
        limits: ArrayLike,
        place: tuple[int, int] = (0, 1),
        whole: tuple[bool, bool] = (True, False),
        ticks: tuple[bool, bool] = (True, True),
        **values: Any,
    ) -> Panel:
        """Show the chart whose title and x label are under this key of the text."""
        stage = self.stage
        if key not in self.panels:
            box = stage.layout.charts.column(*place).inset(42, 28, 12, 38)
            limits = stage.held.get(key, limits)
            self.panels[key] = Panel(
                stage.paper, self.theme, stage.layout.page, box, limits, whole, ticks
            )
        chart = self.panels[key]
        chart.draw_axes()
        title = self.words(f"{key}.title", **values)
        chart.label(self.words(f"{key}.x"), title=title)
        return chart

    def legend(self, lesson: str, **entries: Dot | list[Dot]) -> None:
        named = {self.words(f"{lesson}.legend.{key}"): look for key, look in entries.items()}
        draw_legend(self.sheet, self.stage.layout.plot, self.theme.ink, named)

    def member(self, cluster: int, size: float | None = None) -> Dot:
        """The look of a cluster's points."""
        marker, factor = self.theme.shape(cluster)
        return Dot((size or self.size) * factor, self.theme.colour(cluster), marker=marker)

    def ring(self, size: float | None = None) -> Dot:
        return Dot(
            size or self.size * 1.5 + 2,
            edge=self.theme.accent,
            edge_width=0.6 + (size or self.size) ** 0.5 / 4,
        )

    def grip(self) -> Dot:
        """The look of a value that can be dragged."""
        return Dot(9, self.theme.paper, self.theme.accent, 1.8, "D")

    def by_cluster(self, labels: Labels, rows: Rows | None = None) -> Iterator[tuple[int, Rows]]:
        """The rows of each cluster. Clusters so far apart as to look alike come together."""
        rows = np.arange(len(labels)) if rows is None else rows
        looks = labels[rows]
        looks = np.where(looks < 0, -1, looks % (len(SHAPES) * len(self.theme.clusters)))
        for look in np.flatnonzero(np.bincount(looks + 1)) - 1:
            yield int(look), rows[looks == look]

    def draw_points(self, labels: Labels | None, scale: float = 1) -> None:
        for cluster, rows in self.by_cluster(
            np.full(len(self.xy), -1) if labels is None else labels
        ):
            self.plot.dots(self.xy[rows], *self.member(cluster, self.size * scale))

    def sample(self, most: int) -> Rows:
        """All rows, or an even spread where more would be a smear."""
        return np.linspace(0, len(self.xy) - 1, min(len(self.xy), most)).round().astype(np.intp)

    def centroid(self, cluster: int, size: float = 18) -> list[Dot]:
        """A cluster's own marker, large and numbered."""
        theme, (marker, factor) = self.theme, self.theme.shape(cluster)
        size *= factor**2 if factor > 1 else 1
        return [
            Dot(size, theme.paper, theme.paper, 4, marker),
            Dot(size, theme.tint(theme.colour(cluster), 0.5), theme.ink, 1.4, marker),
        ]

    def draw_centroids(self, places: Points) -> None:
        shrink = 1 if len(places) <= FEW else 0.7
        for cluster, xy in enumerate(self._unstacked(places)):
            if (xy != places[cluster]).any():
                self.plot.line([places[cluster], xy], self.theme.ink, 1.2)
            for dot in self.centroid(cluster, 18 * shrink):
                self.plot.dots(xy, *dot, clip=False)
            across, up = _TRIANGLE_MIDDLES.get(self.theme.shape(cluster)[0], (0, 0))
            number = ("number", (cluster, (across * shrink, up * shrink)))
            self.plot.dots(xy, 11.5 * shrink, self.theme.ink, marker=number, clip=False)

    def _unstacked(self, places: Points) -> Points:
        """A marker that would hide an earlier one steps aside."""
        places = places.copy()
        for i in range(1, min(len(places), 20)):
            for angle in np.arange(0.8, 7, 1.26):
                gaps = (places[:i] - places[i]) * self.plot.per_unit
                if np.linalg.norm(gaps, axis=1).min() > 9:
                    break
                places[i] += 20 * np.array([np.cos(angle), np.sin(angle)]) / self.plot.per_unit
        return places

    def draw_focus(self, point: int) -> None:
        """Ring a point, and give its number."""
        self.plot.dots(self.xy[point], self.size + 8, edge=self.theme.ink, edge_width=1.8)
        if len(self.xy) <= FEW:
            return
        shift, ink = (0, self.size / 2 + 14), self.theme.ink
        self.plot.text(
            self.xy[point], f"#{point}", 11, ink, "center", True, shift, backing=self.theme.paper
        )


def between(start: ArrayLike, end: ArrayLike, t: float) -> Points:
    """A fraction t of the way from start to end, slow at both."""
    share = t * t * (3 - 2 * t)
    return np.asarray(np.multiply(start, 1 - share) + np.multiply(end, share))
