"""A pair of axes in the house style, with a pen to draw on them."""

from functools import cached_property, lru_cache
from typing import Any, NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator, ScalarFormatter
from matplotlib.transforms import Bbox, BboxTransform
from numpy.typing import ArrayLike

from stepper.draw.layout import Box
from stepper.draw.pen import Paper, Pen, sheet_of, shortened, text_width
from stepper.draw.theme import Theme
from stepper.step import Points

LABEL_SIZE, TICK_SIZE, TICK_LENGTH = 11.5, 10.5, 3.5


class Ticks(NamedTuple):
    labels: dict[float, str]
    unit: str = ""  # what has been taken out of them, such as " (× 1e6)"


class Panel(Pen):
    """Its limits are fixed when it is made.

    It draws its own ticks: making Matplotlib's would be most of the cost of a new run's picture.
    """

    def __init__(
        self,
        paper: Paper,
        theme: Theme,
        page: Box,
        box: Box,
        limits: ArrayLike,
        whole: tuple[bool, bool] = (False, False),
        ticks: tuple[bool, bool] = (True, True),
    ) -> None:
        self.area, self.limits, self._theme = box, np.array(limits, dtype=float), theme
        self.in_reach = self.limits  # of the pointer
        self._sheet = sheet_of(paper, page)
        pixels = Bbox(
            self._sheet.transform.transform([(box.left, box.bottom), (box.right, box.top)])
        )
        super().__init__(paper, BboxTransform(Bbox(self.limits), pixels), pixels)
        self._has_ticks, across = ticks, max(2, box.width // 62)
        up = max(4 if whole[1] else 3, box.height // 48)
        (left, bottom), (right, top) = self.limits
        self._x = _ticks(left, right, across, whole[0]) if ticks[0] else Ticks({})
        self._y = _ticks(bottom, top, up, whole[1]) if ticks[1] else Ticks({})

    @cached_property
    def axes(self) -> Axes:
        """Holds the marks in a figure that is kept. A frame needs none."""
        assert self.clip_box
        figure = self.paper.figure
        axes = figure.add_axes(self.clip_box.transformed(figure.transFigure.inverted()).bounds)
        axes.set(xlim=self.limits[:, 0], ylim=self.limits[:, 1])
        axes.set_axis_off()
        return axes

    def draw_axes(self, sides: int = 2) -> None:
        """The bottom, then the left, then the other two."""
        theme, area, (left, bottom) = self._theme, self.area, self.limits[0]
        corners, (wide, high) = self.corners, TICK_LENGTH / self.per_unit
        rules = list(corners[[(0, 1), (0, 3), (1, 2), (2, 3)][:sides], :])
        for x, label in self._x.labels.items():
            rules.append(np.array([(x, bottom), (x, bottom - high)]))
            place = (self.to_page((x, bottom))[0], area.bottom + 11)
            self._sheet.text(place, label, TICK_SIZE, theme.soft, "center")
        for y, label in self._y.labels.items():
            rules.append(np.array([(left, y), (left - wide, y)]))
            place = (area.left - 6, self.to_page((left, y))[1])
            self._sheet.text(place, label, TICK_SIZE, theme.soft, "right")
        self.rules(np.array(rules), theme.rule)

    def label(self, x: str, y: str = "", title: str = "") -> None:
        """Name the axes. Any offset or factor taken out of the ticks follows the name."""
        sheet, area, soft = self._sheet, self.area, self._theme.soft
        if x and (self._has_ticks[0] or title):
            x = _fitted(x, self._x.unit, area.width * 0.95)
            sheet.text(
                (area.left + area.width / 2, area.bottom + 27), x, LABEL_SIZE, soft, "center"
            )
        if y and self._has_ticks[1]:
            y = _fitted(y, self._y.unit, area.height * 0.95)
            ticks = [text_width(label, TICK_SIZE) for label in self._y.labels.values()]
            place = (area.left - min(max(ticks, default=0) + 18, 56), area.top + area.height / 2)
            sheet.text(place, y, LABEL_SIZE, soft, "center", upright=True)
        if title:
            title += self._y.unit
            sheet.text((area.left - 34, area.top - 16), title, 12, self._theme.ink, bold=True)

    @property
    def per_unit(self) -> Points:
        """Points on the page for each unit of x and of y."""
        return np.asarray((self.area.width, self.area.height) / np.ptp(self.limits, axis=0))

    @property
    def corners(self) -> Points:
        (left, bottom), (right, top) = self.limits
        return np.array([(left, bottom), (right, bottom), (right, top), (left, top)])

    def to_page(self, xy: ArrayLike) -> Points:
        offset = (np.asarray(xy) - self.limits[0]) * self.per_unit * (1, -1)
        return np.asarray(offset + (self.area.left, self.area.bottom))  # noqa: RUF005

    def from_page(self, xy: ArrayLike) -> Points:
        """The place in the data, or the nearest one that is in reach."""
        offset = np.subtract(xy, (self.area.left, self.area.bottom)) * (1, -1)
        return np.asarray(np.clip(self.limits[0] + offset / self.per_unit, *self.in_reach))


def _fitted(name: str, unit: str, room: float) -> str:
    return shortened(name, LABEL_SIZE, room - text_width(unit, LABEL_SIZE)) + unit


@lru_cache(maxsize=64)
def _ticks(low: float, high: float, count: float, whole: bool) -> Ticks:
    locator = MaxNLocator(int(count), steps=[1, 2, 5, 10], integer=whole)
    places = [tick for tick in locator.tick_values(low, high) if low <= tick <= high]
    formatter: Any = ScalarFormatter()
    formatter.create_dummy_axis()
    formatter.axis.set_view_interval(low, high)
    formatter.set_powerlimits((-3, 5))
    labels = dict(zip(places, formatter.format_ticks(places), strict=True))
    unit = formatter.get_offset()
    return Ticks(labels, f" ({'' if unit[0] in '+−' else '× '}{unit})" if unit else "")
