"""Where things go. Lengths are in points, from the top left; pixels come from the figure's dpi."""

from dataclasses import dataclass
from typing import NamedTuple

SLIDE = (960, 540)  # the smallest slide: one of another form gains room in one direction


class Box(NamedTuple):
    left: float
    top: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def bottom(self) -> float:
        return self.top + self.height

    def inset(self, left: float, top: float, right: float, bottom: float) -> "Box":
        width, height = self.width - left - right, self.height - top - bottom
        return Box(self.left + left, self.top + top, width, height)

    def holds(self, x: float, y: float) -> bool:
        return self.left <= x <= self.right and self.top <= y <= self.bottom

    def column(self, index: int, count: int) -> "Box":
        width = self.width / count
        return Box(self.left + index * width, self.top, width, self.height)


class TextBoxes(NamedTuple):
    title: Box
    counter: Box
    pseudocode: Box
    narration: Box


@dataclass(frozen=True)
class Layout:
    page: Box
    scale: float  # pixels per point
    plot: Box
    charts: Box
    text: TextBoxes | None = None

    @property
    def pixels(self) -> tuple[int, int]:
        return round(self.page.width * self.scale), round(self.page.height * self.scale)


def slide(width: int, height: int) -> Layout:
    """A frame that stands alone, with its title, pseudocode and narration."""
    scale = min(width / SLIDE[0], height / SLIDE[1])
    page = Box(0, 0, width / scale, height / scale)
    narration = Box(0, page.height - 84, page.width, 84)
    plot = Box(10, 44, page.width - 410, narration.top - 46)
    charts = Box(plot.right + 6, narration.top - 176, 380, 174)
    text = TextBoxes(
        title=Box(0, 0, page.width - 200, 44),
        counter=Box(page.width - 200, 0, 200, 44),
        pseudocode=Box(charts.left + 6, 48, 374, charts.top - 52),
        narration=narration,
    )
    return Layout(page, scale, plot, charts, text)


def pictures_only(width: int, height: int) -> Layout:
    """The plot, with the charts beside it."""
    scale = min(width / SLIDE[0], height / 400)
    page = Box(0, 0, width / scale, height / scale)
    plot = page.inset(10, 6, 400, 4)
    return Layout(page, scale, plot, Box(plot.right + 6, plot.bottom - 300, 380, 300))


def screen(scale: float) -> Layout:
    """The pictures alone, packed one above the other, for the player to cut apart."""
    return Layout(Box(0, 0, 560, 540), scale, Box(0, 0, 560, 380), Box(0, 380, 380, 160))
