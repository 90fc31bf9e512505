"""The picture of a student's own generator: the well-known facts drawn, and the others listed."""

from typing import Any

import numpy as np

from stepper.algorithms.matching import as_labels
from stepper.draw.legend import Dot, dash
from stepper.draw.pen import shortened
from stepper.draw.scene import Scene
from stepper.text import brief
from stepper.trace import Frame

MOST_LISTED = 7
MOST_EDGES = 3000


class OwnScene(Scene):
    def backdrop(self, phase: str) -> None:
        looks: dict[str, Dot | list[Dot]] = {
            "labels": self.member(0, 6.5),
            "none": self.member(-1, 6.5),
        }
        marks: dict[str, Dot | list[Dot]] = {
            "centroids": self.centroid(0, 12),
            "point": self.ring(12),
            "edges": dash(self.theme.soft),
        }
        self.legend(
            "own", **looks, **{fact: look for fact, look in marks.items() if fact in self.trace[-1]}
        )

    def draw(self, frame: Frame, t: float, focus: int | None) -> None:
        facts = self._drawable(frame)
        if "edges" in facts:
            edges = facts["edges"][-MOST_EDGES:]
            self.plot.mesh(self.xy[edges[:, 0]], self.xy[edges[:, 1]], self.theme.soft, 0.8)
        if "probabilities" in facts:
            areas = facts["probabilities"] / (facts["probabilities"].max() or 1) * 8 * self.size**2
            self.plot.bubbles(self.xy, areas, self.theme.soft, 0.4)
        self.draw_points(facts.get("labels"))
        if "centroids" in facts:
            self.draw_centroids(self.plane.place(facts["centroids"][:200]))
        if "point" in facts:
            self.plot.dots(self.xy[facts["point"]], *self.ring())
        if focus is not None:
            self.draw_focus(focus)

    def draw_charts(self, frame: Frame, t: float, focus: int | None) -> None:
        box, drawn = self.stage.layout.charts.inset(14, 12, 10, 0), self._drawable(frame)
        lines = [f"{fact} = {brief(frame[fact])}" for fact in frame if fact not in drawn]
        if lines:
            self.sheet.text(
                (box.left, box.top), self.words("own.others"), 12, self.theme.ink, bold=True
            )
        for row, line in enumerate(
            lines[: MOST_LISTED - 1] + ["…"] * (len(lines) >= MOST_LISTED), 1
        ):
            self.sheet.text(
                (box.left, box.top + 19 * row), shortened(line, 12, box.width), 12, self.theme.soft
            )

    def _drawable(self, frame: Frame) -> dict[str, Any]:
        """Those of the well-known facts that have the form that their names promise."""
        n, d = self.trace.data.X.shape
        found = {
            fact: _numbers(frame.get(fact))
            for fact in ("labels", "centroids", "point", "edges", "probabilities")
        }
        labels, centroids, point, edges, chances = found.values()
        is_row = {
            fact: bool(((values >= 0) & (values < n) & (values % 1 == 0)).all())
            for fact, values in [("point", point), ("edges", edges)]
        }
        facts: dict[str, Any] = {}
        if labels.shape == (n,):
            facts["labels"] = as_labels(labels)
        if centroids.shape[1:] == (d,) or (d == centroids.ndim == 1):
            facts["centroids"] = centroids.reshape(-1, d)
        if point.shape == () and is_row["point"]:
            facts["point"] = int(point)
        if (edges.shape[1:] == (2,) or edges.shape == (0,)) and is_row["edges"]:
            facts["edges"] = edges.reshape(-1, 2).astype(np.intp)
        if chances.shape == (n,) and (chances >= 0).all():
            facts["probabilities"] = chances
        return facts


def _numbers(fact: Any) -> Any:
    """As floats, with NaN for what is no finite number."""
    try:
        values = np.array(list(fact) if isinstance(fact, frozenset) else fact, dtype=float)
    except (TypeError, ValueError, OverflowError):
        return np.array(np.nan)
    return np.where(np.abs(values) < 1e150, values, np.nan)
