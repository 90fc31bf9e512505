"""What a scene is drawn with, besides its trace."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from stepper.draw.layout import Box, Layout
from stepper.draw.pen import Paper
from stepper.draw.plane import View, matrix_cells
from stepper.draw.theme import Theme
from stepper.step import Points
from stepper.text import Words


@dataclass(frozen=True)
class Stage:
    paper: Paper
    layout: Layout
    theme: Theme
    words: Words
    view: View = None
    held: Mapping[str, Points] = field(default_factory=dict)  # limits to keep through a drag
    cell: tuple[int, int] = (0, 0)  # row and column in a scatter matrix
    cells_across: int = 1
    keeps_units: bool = False  # so that plots side by side share one projection
    inset: Box | None = None  # the place of a bare plot that is part of a larger picture

    def split(self, X: Points, unit_free: bool) -> list["Stage"]:
        """A stage for each plot: several for a scatter matrix, and otherwise just this one."""
        if self.view != "matrix" or X.shape[1] < 3:
            return [self]
        cells = matrix_cells(X, unit_free)
        across = max(row for row, _ in cells) + 1
        return [
            replace(
                self, view=pair, cell=cell, cells_across=across, held={} if any(cell) else self.held
            )
            for cell, pair in cells.items()
        ]

    def place(self, whole: Box) -> Box:
        """This plot's share of the room for all."""
        (row, column), across, gap = self.cell, self.cells_across, 8
        width, height = (whole.width + gap) / across, (whole.height + gap) / across
        return Box(whole.left + column * width, whole.top + row * height, width - gap, height - gap)
