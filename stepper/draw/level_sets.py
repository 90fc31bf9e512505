"""The picture of a level sinking through a graph's density, and of the allocation after it."""

from functools import cached_property
from typing import Any

import numpy as np

from stepper.algorithms.sweep import TIE
from stepper.draw import level_charts, valley
from stepper.draw.density_run import LevelSetsRun
from stepper.draw.edges import DrawnEdges, DrawnPairs
from stepper.draw.geometry import under, voronoi_borders
from stepper.draw.legend import Dot, dash, swatch
from stepper.draw.panel import Panel
from stepper.draw.scene import between
from stepper.draw.stage import Stage
from stepper.step import UNASSIGNED, Edges, Labels, Points
from stepper.text import number
from stepper.trace import Frame, Trace

MOST_CELLS = 3000
_PHASES = {
    **dict.fromkeys(valley.STEPS, "valley"),
    **dict.fromkeys(("link", "graph"), "link"),
    **dict.fromkeys(("level", "birth", "merge"), "sweep"),
    **dict.fromkeys(("score", "allocate", "stage"), "allocate"),
}


class LevelSetsScene(valley.ValleyScene):
    """Other steps are each a phase of their own."""

    gutter = 34

    def __init__(self, trace: Trace, stage: Stage) -> None:
        super().__init__(trace, stage)
        self.run = LevelSetsRun(trace)

    def phase(self, frame: Frame) -> str:
        return _PHASES.get(frame.name, frame.name)

    def backdrop(self, phase: str) -> None:
        if phase == "valley":
            super().backdrop(phase)
            return
        self.legend("level-sets", **self._legend(phase))
        if phase == "link":
            level_charts.set_up_valleys(self, self.trace[-1]["valleys"], self.trace.params["lam"])
        elif phase == "allocate":
            level_charts.set_up_scores(self)
        else:
            level_charts.set_up_tree(self, self.run)
        if phase == "sweep" and self.plane.d > 1:
            self._set_up_gauge()

    def underlay(self, phase: str) -> None:
        theme, plot = self.theme, self.plot
        if phase == "valley":
            super().underlay(phase)
        elif self.plane.d == 1:
            plot.line(np.column_stack([self.surface.x, self.surface.whole]), theme.soft, 1.4)
            plot.dots(self.xy * (1, 0), 7, edge=theme.soft, edge_width=0.6, marker="|")
        elif phase in ("start", "density"):
            self.surface.shade(theme.soft, valley.SHADE)
        if self._shows_cells(phase):
            borders = voronoi_borders(self.xy)
            colour = theme.soft if phase == "cells" else theme.grey
            plot.mesh(borders[:, 0], borders[:, 1], colour, 0.9, dotted=True)
        if phase in ("chain", "triangulate", "density", "sweep"):
            colour = (
                theme.colour(0)
                if phase in ("chain", "triangulate")
                else theme.tint(theme.grey, 0.3)
            )
            self._draw_edges(self.edges.all, colour, 2.5 if phase == "chain" else 0.7)

    def draw(self, frame: Frame, t: float, focus: int | None) -> None:
        phase, theme = self.phase(frame), self.theme
        if phase == "valley":
            super().draw(frame, t, focus)
            return
        if phase == "sweep":
            self._draw_level(frame, t)
        elif phase in ("cores", "allocate", "done"):
            self._draw_allocation(frame)
        elif phase == "density" and self.plane.d > 1:
            rows, plain = self.sample(3000), (0.7 * self.size) ** 2
            areas = between(plain, 3.2 * plain * frame["density"] / frame["density"].max(), t)
            self.plot.bubbles(self.xy[rows], areas[rows], theme.ink, 0.6)
        else:
            if phase == "link":
                self._draw_links(frame)
            self.plot.dots(self.xy, self.size * 0.7, theme.ink)
        if focus is not None:
            if "edges" in frame and phase not in ("cores", "allocate", "done"):
                self._draw_edges(self.edges.at(focus, 24), theme.ink, 0.7)
            self.draw_focus(focus)

    def draw_charts(self, frame: Frame, t: float, focus: int | None) -> None:
        phase = self.phase(frame)
        if phase == "valley":
            super().draw_charts(frame, t, focus)
        elif phase == "allocate":
            level_charts.draw_scores(self, frame, focus)
        elif "level" in frame:
            level_charts.draw_tree(self, self.run, frame)
        if phase == "sweep" and self.plane.d > 1:
            gauge, c = self.panels["gauge"], frame["c"]
            gauge.polygon(
                [(0, c), (1, c), (1, gauge.limits[1, 1]), (0, gauge.limits[1, 1])],
                self.theme.lit,
                alpha=0.7,
            )
            gauge.dots((0.5, c), *self.grip(), clip=False)

    def handles(self, frame: Frame) -> tuple[str, Points]:
        if self.phase(frame) != "sweep":
            return "plot", np.empty((0, 2))
        if self.plane.d > 1:
            return "gauge", np.array([(0.5, frame["c"])])
        return "plot", np.array([(np.average(self.plot.limits[:, 0], weights=(1, 24)), frame["c"])])

    def dragged(self, frame: Frame, handle: int, xy: Points) -> dict[str, Any] | int:
        """The nearest level. Of several at one height, the first from above, else the last."""
        steps = self.trace.where("level")
        heights = self.trace.series("c")[steps]
        nearest = heights[np.abs(heights - xy[1]).argmin()]
        tied = steps[np.abs(heights - nearest) <= TIE * nearest]
        return int(tied[0 if xy[1] > nearest else -1])

    def _shows_cells(self, phase: str) -> bool:
        return (
            phase in ("cells", "triangulate") and self.plane.d == 2 and len(self.xy) <= MOST_CELLS
        )

    def _legend(self, phase: str) -> dict[str, Dot | list[Dot]]:
        theme, point = self.theme, Dot(5.5, self.theme.ink)
        edge = "edge" if len(self.edges.all) == len(self.run.edges) else "some_edges"
        if phase == "sweep":
            entries = {"pruned": Dot(3.5, theme.grey), "alone": point, "piece": self.member(0, 6.5)}
            region = {"region": swatch(theme.lit)} if self.plane.d <= 2 else {}
            return {**entries, edge: dash(theme.colour(0)), **region}
        if phase in ("cores", "allocate", "done"):
            entries = {"core": self.member(0, 6.5), "allocated": self._hollow(0, 6.5)}
            return {**entries, "grey": self.member(UNASSIGNED, 5)}
        if phase == "density" and self.plane.d > 1:
            return {"area": Dot(11, theme.soft), edge: dash(theme.rule)}
        legend: dict[str, Dot | list[Dot]] = {"point": point}
        if self._shows_cells(phase):
            legend["cell"] = Dot(14, edge=theme.soft, edge_width=0.6, marker="_")
        if phase in ("chain", "triangulate", "link"):
            legend[edge] = dash(theme.colour(0))
        return legend

    @cached_property
    def edges(self) -> DrawnEdges:
        kind = DrawnPairs if "valleys" in self.trace[-1] else DrawnEdges
        return kind(self.run, self.plot.to_page(self.xy), self.stage.cells_across**2)

    def _draw_edges(self, edges: Edges, colour: str, width: float) -> None:
        self.plot.mesh(self.xy[edges[:, 0]], self.xy[edges[:, 1]], colour, width)

    def _draw_links(self, frame: Frame) -> None:
        theme, edges = self.theme, self.edges.all
        if frame.name == "graph":
            self._draw_edges(edges, theme.tint(theme.colour(0), 0.6), 0.7)
            return
        point = frame["point"]
        self._draw_edges(edges[edges.min(axis=1) < point], theme.tint(theme.colour(0), 0.3), 0.7)
        self._draw_edges(self.edges.at(point, 120), theme.accent, 0.7)
        self.plot.dots(self.xy[point], *self.ring(self.size + 9))

    def _draw_level(self, frame: Frame, t: float) -> None:
        theme, plot, run, c = self.theme, self.plot, self.run, frame["c"]
        if self.plane.d == 1:
            x, y = run.curve
            plot.polygon(under(x, np.where(y >= c, y, 0)), theme.lit)
            plot.line(np.column_stack([x, y]), theme.soft, 1.4)
            plot.dots(
                self.xy[run.kept(frame)] * (1, 0), 7, edge=theme.ink, edge_width=0.6, marker="|"
            )
        elif self.plane.d == 2:
            plot.region(self.surface.above(c), theme.lit)
        kept, leaders = run.kept(frame), run.leaders(frame)
        edges = self.edges.all[kept[self.edges.all].all(axis=1)]
        for cluster, rows in self.by_cluster(leaders[edges[:, 0]]):
            self._draw_edges(
                edges[rows], theme.tint(theme.colour(cluster), 0.7), 2 if self.plane.d == 1 else 0.8
            )
        if frame.name == "merge":
            self._draw_edges(run.bridges(frame), theme.accent, 2.4)
        plot.dots(self.xy[~kept], max(self.size * 0.45, 1.6), theme.grey)
        plot.dots(self.xy[kept & (leaders == UNASSIGNED)], self.size * 0.65, theme.ink)
        for cluster, rows in self.by_cluster(leaders, np.flatnonzero(leaders != UNASSIGNED)):
            plot.dots(self.xy[rows], *self.member(cluster, self.size * 0.7))
        if frame.name != "level":
            for mode in run.modes_in(frame):
                peak = run.order[((run.cores == mode) & (leaders != UNASSIGNED))[run.order]][0]
                plot.dots(self.xy[peak], *self.ring(float(between(60, 30, t))))
        if self.plane.d == 1:
            plot.line([(x, c) for x in plot.limits[:, 0]], theme.accent, 1.4)
            plot.dots(self.handles(frame)[1], *self.grip())
            plot.text(
                (plot.limits[0, 0], c),
                f"c = {number(c)}",
                11,
                theme.accent,
                bold=True,
                shift=(5, 10),
            )

    def _draw_allocation(self, frame: Frame) -> None:
        labels: Labels = frame["labels"]
        in_core = self.run.cores != UNASSIGNED
        self.plot.dots(self.xy[labels == UNASSIGNED], *self.member(UNASSIGNED, self.size * 0.75))
        for cluster, rows in self.by_cluster(labels, np.flatnonzero(~in_core & (labels >= 0))):
            self.plot.dots(self.xy[rows], *self._hollow(cluster, self.size))
        for cluster, rows in self.by_cluster(labels, np.flatnonzero(in_core)):
            self.plot.dots(self.xy[rows], *self.member(cluster))
        if frame.name == "allocate":
            self.plot.dots(self.xy[frame["point"]], *self.ring(self.size + 11))

    def _hollow(self, cluster: int, size: float) -> Dot:
        size, colour, _, _, marker = self.member(cluster, size * 0.92)
        return Dot(size, self.theme.tint(colour, 0.3), colour, min(1.1, size / 4), marker)

    def _set_up_gauge(self) -> None:
        """A scale of density beside the plot, with a mark for each point."""
        stage, top = self.stage, 1.04 * self.run.density.max()
        if "gauge" not in self.panels:
            box = self.room._replace(left=self.room.right + 16, width=12).inset(0, 16, 0, 0)
            limits, page = [(0, 0), (1, top)], stage.layout.page
            self.panels["gauge"] = Panel(
                stage.paper, self.theme, page, box, limits, ticks=(False, False)
            )
        gauge = self.panels["gauge"]
        gauge.polygon(gauge.corners, self.theme.panel)
        marks = np.column_stack([np.zeros(len(self.xy)), self.run.density])[self.sample(300)]
        gauge.mesh(marks, marks + np.array([1, 0]), self.theme.grey, 0.5)
        gauge.text((0.5, top), "c", 13, self.theme.accent, "center", True, (0, 13))
        gauge.text((0.5, 0), "0", 10.5, self.theme.soft, "center", shift=(0, -12))
