"""The picture of hierarchical clustering."""

from typing import Any

import numpy as np

from stepper.draw.dendrogram import Dendrogram
from stepper.draw.geometry import hull
from stepper.draw.legend import Dot, dash
from stepper.draw.scene import Scene, between
from stepper.draw.stage import Stage
from stepper.step import Labels, Points, Rows
from stepper.trace import Frame, Trace

MOST_COLOURED = 24  # clusters; the smaller ones stay grey


class HierarchicalScene(Scene):
    def __init__(self, trace: Trace, stage: Stage) -> None:
        super().__init__(trace, stage)
        self.tree = tree = Dendrogram(trace[-1]["merges"])
        self.k, self.linkage, n = trace.params["k"], trace.params["linkage"], tree.n
        self.links = np.array(
            [tree.witnesses(trace.data.X, m) for m in range(n - 1)], np.intp
        ).reshape(-1, 2)
        # The final clusters' founders have those clusters' looks. The longest-lived come next.
        finals = tree.founders[tree.nodes_after(n - self.k)]
        lifetimes = np.zeros(n)
        np.maximum.at(lifetimes, tree.founders, tree.parents)
        lifetimes[finals] = -1
        self.looks = np.argsort(np.argsort(-lifetimes, kind="stable")) + self.k
        self.looks[finals] = trace[-1]["labels"]

    def backdrop(self, phase: str) -> None:
        theme = self.theme
        small, large = self.member(-1, 5), self.member(0, 6.5)
        self.legend(
            "hierarchical",
            small=small,
            large=large,
            link=dash(theme.grey),
            **{self.linkage: dash(theme.accent, 2.4)},
        )
        limits = [(-1, 0), (self.tree.n, 1.12 * self.tree.heights.max() or 1)]
        self.chart("hierarchical.chart", limits, ticks=(False, True))

    def draw(self, frame: Frame, t: float, focus: int | None) -> None:
        theme, tree, merges = self.theme, self.tree, self._merges(frame)
        is_merging = frame.name == "merge"
        if is_merging:
            for node in frame["pair"]:
                self.plot.polygon(
                    hull(self.xy[tree.members(node)]), theme.accent, theme.accent, 1, 0.1
                )
        links = self.links[: merges - is_merging]
        self.plot.mesh(self.xy[links[:, 0]], self.xy[links[:, 1]], theme.rule, 1)
        self.draw_points(
            frame["labels"] if frame.name == "cut" else self._colours(merges - is_merging), 0.85
        )
        if is_merging:
            left, right = map(tree.members, frame["pair"])
            self._draw_linkage(merges - 1, left, right, t)
        if focus is not None:
            nodes = tree.nodes_after(merges)
            self.plot.polygon(hull(self.xy[nodes == nodes[focus]]), "none", theme.ink, 1.2)
            self.draw_focus(focus)

    def draw_charts(self, frame: Frame, t: float, focus: int | None) -> None:
        chart, theme, tree = self.panels["hierarchical.chart"], self.theme, self.tree
        if frame.name == "cut":
            looks = frame["labels"][tree.founders[tree.n :]]
            looks[tree.n - self.k :] = -1
            for cluster, merges in self.by_cluster(looks):
                self._draw_branches(merges, theme.colour(cluster) if cluster >= 0 else theme.ink, 1)
            [(_, height)] = grip = self.handles(frame)[1]
            chart.line([(-1, height), (tree.n, height)], theme.accent, 1.4, dashed=True)
            chart.dots(grip, *self.grip(), clip=False)
        elif frame.name == "merge":
            self._draw_branches(np.arange(frame.index - 1), theme.soft, 0.8)
            self._draw_branches(np.array([frame.index - 1]), theme.accent, 2.2)
        if focus is not None:
            chart.dots((tree.x[focus], 0), 7, theme.ink, clip=False)

    def handles(self, frame: Frame) -> tuple[str, Points]:
        grips = [(0.98 * self.tree.n, self.tree.cut_height(self.k))] * (frame.name == "cut")
        return "hierarchical.chart", np.reshape(grips, (-1, 2))

    def dragged(self, frame: Frame, handle: int, xy: Points) -> dict[str, Any] | int:
        return {"k": self.tree.clusters_at(xy[1])}

    def _merges(self, frame: Frame) -> int:
        return int(self.tree.n - self.k if frame.name == "cut" else frame.index)

    def _colours(self, merges: int) -> Labels:
        nodes = self.tree.nodes_after(merges)
        is_large = self.tree.sizes[nodes] >= max(2, self.tree.n / 2 / MOST_COLOURED)
        looks = self.looks[self.tree.founders[nodes]]
        return np.where(
            is_large, np.where(looks < self.k, looks, self.k + (looks - self.k) % MOST_COLOURED), -1
        )

    def _draw_linkage(self, merge: int, left: Rows, right: Rows, t: float) -> None:
        """The distance that chose this merge."""
        theme, width, end = (
            self.theme,
            2.4,
            Dot(self.size + 4, edge=self.theme.accent, edge_width=1.6),
        )
        if self.linkage in ("single", "complete"):
            pair = self.tree.witnesses(self.trace.data.X, merge, self.linkage == "complete")
            starts, ends = self.xy[list(pair)][:, None]
        elif self.linkage == "average":
            cells = np.linspace(
                0, len(left) * len(right) - 1, min(len(left) * len(right), 40)
            ).astype(int)
            starts, ends = self.xy[left[cells // len(right)]], self.xy[right[cells % len(right)]]
            width = 2.4 if len(cells) == 1 else 0.7
        else:
            starts, ends = (self.xy[rows].mean(axis=0, keepdims=True) for rows in (left, right))
            end = Dot(11, theme.accent, theme.paper, 1, "X")
        self.plot.segments(starts, between(starts, ends, t), theme.accent, width)
        if len(starts) == 1:
            self.plot.dots(np.vstack([starts, ends]), *end)
        if len(left) + len(right) <= 6 and len(self.xy) > 30:  # too small to find otherwise
            self.plot.dots(np.vstack([starts, ends]).mean(axis=0), *self.ring(44))

    def _draw_branches(self, merges: Rows, colour: str, width: float) -> None:
        tree = self.tree
        (a, b), top = tree.children[merges].T, tree.heights[tree.n + merges]
        corners = np.array(
            [
                (tree.x[a], tree.heights[a]),
                (tree.x[a], top),
                (tree.x[b], top),
                (tree.x[b], tree.heights[b]),
            ]
        )
        starts, ends = (
            part.transpose(0, 2, 1).reshape(-1, 2) for part in (corners[:-1], corners[1:])
        )
        self.panels["hierarchical.chart"].mesh(starts, ends, colour, width)
