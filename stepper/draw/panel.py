"""A pair of axes in the house style, with a pen to draw on them."""

import numpy as np
from matplotlib.axis import Axis
from matplotlib.ticker import MaxNLocator, ScalarFormatter
from numpy.typing import ArrayLike

from stepper.draw.layout import Box
from stepper.draw.pen import Paper, Pen, shortened, text_width
from stepper.draw.theme import FAMILY, Theme
from stepper.step import Points

LABEL_SIZE = 11.5


class Panel(Pen):
    """Its limits are fixed when it is made."""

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
        share = (box.left, page.height - box.bottom, box.width, box.height)
        left, bottom, width, height = np.divide(share, (page.width, page.height) * 2)
        axes = paper.figure.add_axes((left, bottom, width, height), facecolor="none")
        super().__init__(paper, axes.transData, axes)
        self.area, self.limits, self._theme = box, np.array(limits, dtype=float), theme
        self.frame = axes
        axes.set(xlim=self.limits[:, 0], ylim=self.limits[:, 1])
        for side, spine in axes.spines.items():
            spine.set(color=theme.rule, visible=side in ("bottom", "left"))
        axes.tick_params(
            color=theme.rule, labelcolor=theme.soft, labelsize=10.5, labelfontfamily=FAMILY, pad=2.5
        )
        self._ticks = ticks
        self._units = (
            _set_ticks(axes.xaxis, max(2, box.width // 62) * ticks[0], whole[0]),
            _set_ticks(
                axes.yaxis, max(4 if whole[1] else 3, box.height // 48) * ticks[1], whole[1]
            ),
        )

    def label(self, sheet: Pen, x: str, y: str = "", title: str = "") -> None:
        """Name the axes. Any offset or factor taken out of the ticks follows the name."""
        area, soft = self.area, self._theme.soft
        if x and (self._ticks[0] or title):
            x = shortened(x, LABEL_SIZE, area.width * 0.95) + self._units[0]
            sheet.text(
                (area.left + area.width / 2, area.bottom + 27), x, LABEL_SIZE, soft, "center"
            )
        if y and self._ticks[1]:
            y = shortened(y, LABEL_SIZE, area.height * 0.9) + self._units[1]
            ticks = [text_width(tick.get_text(), 10.5) for tick in self.frame.get_yticklabels()]
            place = (area.left - min(max(ticks, default=0) + 18, 56), area.top + area.height / 2)
            sheet.text(place, y, LABEL_SIZE, soft, "center", upright=True)
        if title:
            title += self._units[1]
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
        """The place in the data, or the nearest one that is in view."""
        offset = np.subtract(xy, (self.area.left, self.area.bottom)) * (1, -1)
        return np.asarray(np.clip(self.limits[0] + offset / self.per_unit, *self.limits))


def _set_ticks(axis: Axis, count: float, whole: bool) -> str:
    """Fix the ticks, and return what must be said of them, such as ' (× 1e6)'."""
    if not count:
        axis.set_ticks([])
        return ""
    low, high = axis.get_view_interval()
    locator = MaxNLocator(int(count), steps=[1, 2, 5, 10], integer=whole)
    ticks = [tick for tick in locator.tick_values(low, high) if low <= tick <= high]
    formatter = ScalarFormatter()
    formatter.set_axis(axis)
    formatter.set_powerlimits((-3, 5))
    axis.set_ticks(ticks, formatter.format_ticks(ticks))
    unit = formatter.get_offset()
    return f" ({'' if unit[0] in '+−' else '× '}{unit})" if unit else ""
