"""The picture of a drawing with nothing run on it."""

from stepper.draw.scene import Scene
from stepper.trace import Frame


class SketchScene(Scene):
    def backdrop(self, phase: str) -> None:
        """It needs no legend."""

    def draw(self, frame: Frame, t: float, focus: int | None) -> None:
        self.plot.dots(frame["points"], *self.member(-1))

    def number_points(self) -> None:
        """Its data is only the sheet's corners."""
