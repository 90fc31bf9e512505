"""The row of samples above a plot."""

from collections.abc import Mapping
from typing import NamedTuple

from stepper.draw.layout import Box
from stepper.draw.panel import LABEL_SIZE
from stepper.draw.pen import Marker, Pen, text_width


class Dot(NamedTuple):
    """The look of a marker, in the order that `Pen.dots` takes it."""

    size: float
    fill: str = "none"
    edge: str = "none"
    edge_width: float = 0
    marker: Marker = "o"


def dash(colour: str, width: float = 1.5) -> Dot:
    """Stands for a line."""
    return Dot(14, edge=colour, edge_width=width, marker="_")


def swatch(colour: str) -> Dot:
    """Stands for an area."""
    return Dot(12, colour, marker="s")


def draw_legend(sheet: Pen, box: Box, ink: str, entries: Mapping[str, Dot | list[Dot]]) -> None:
    needed = sum(text_width(label, LABEL_SIZE) + 34 for label in entries)
    shrink = min(1, (box.width - 14) / needed)
    size, x, y = LABEL_SIZE * shrink, box.left + 18, box.top + 13
    for label, look in entries.items():
        for dot in look if isinstance(look, list) else [look]:
            sheet.dots((x, y), *dot)
        sheet.text((x + 12 * shrink, y), label, size, ink)
        x += text_width(label, size) + 34 * shrink
