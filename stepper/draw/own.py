"""The picture of a student's own generator: whichever well-known facts it yields."""

import numpy as np

from stepper.draw.scene import Scene
from stepper.trace import Frame


class OwnScene(Scene):
    def backdrop(self, phase: str) -> None:
        self.legend("own", point=self.member(0, 6.5), unassigned=self.member(-1, 6.5))

    def draw(self, frame: Frame, t: float, focus: int | None) -> None:
        n, d = self.trace.data.X.shape
        labels, centroids, point = (
            frame.get(fact, np.nan) for fact in ("labels", "centroids", "point")
        )
        are_labels = _is_numbers(labels) and np.shape(labels) == (n,)
        self.draw_points(np.nan_to_num(labels, nan=-1).astype(np.intp) if are_labels else None)
        if _is_numbers(centroids) and np.shape(centroids)[1:] == (d,):
            self.draw_centroids(self.plane.place(centroids[:200]))
        if isinstance(point, int | np.integer) and 0 <= point < n:
            self.plot.dots(self.xy[point], *self.ring())
        if focus is not None:
            self.draw_focus(focus)


def _is_numbers(fact: object) -> bool:
    return isinstance(fact, np.ndarray) and fact.dtype.kind in "biuf"
