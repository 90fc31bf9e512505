"""A figure that is not a step of a run: several plots on one sheet."""

from contextlib import ExitStack
from typing import Self

from numpy.typing import ArrayLike

from stepper.draw.animator import Picture
from stepper.draw.layout import Box, Layout
from stepper.draw.panel import Panel
from stepper.draw.pen import Paper, sheet_of
from stepper.draw.scene import Scene
from stepper.draw.stage import Stage
from stepper.draw.theme import LIGHT, our_style
from stepper.text import Words
from stepper.trace import Trace

SCALE = 4 / 3


class Poster(ExitStack):
    """Draw on it inside a `with` block, which holds our style."""

    theme = LIGHT

    def __init__(self, width: int, height: int, words: Words) -> None:
        super().__init__()
        self.page, self.words = Box(0, 0, width, height), words

    def __enter__(self) -> Self:
        self.enter_context(our_style())
        inches = (self.page.width / 72, self.page.height / 72)
        self.figure = Picture(inches, 72 * SCALE, facecolor=self.theme.paper)
        self._paper = Paper(self.figure)
        self.sheet = sheet_of(self._paper, self.page)
        return self

    def heading(self, box: Box, text: str) -> None:
        self.sheet.text((box.left, box.top - 16), text, 13, self.theme.ink, bold=True)

    def panel(
        self,
        box: Box,
        limits: ArrayLike,
        whole: tuple[bool, bool],
        ticks: tuple[bool, bool] = (True, True),
    ) -> Panel:
        panel = Panel(self._paper, self.theme, self.page, box, limits, whole, ticks)
        panel.draw_axes()
        return panel

    def scene(self, trace: Trace, kind: type[Scene], box: Box) -> Scene:
        layout = Layout(self.page, SCALE, box, box)
        scene = kind(trace, Stage(self._paper, layout, self.theme, self.words, inset=box))
        scene.draw_axes()
        return scene

    def full_scene(self, trace: Trace, kind: type[Scene], plot: Box, charts: Box) -> Scene:
        """One with room for its ticks and its legend."""
        layout = Layout(self.page, SCALE, plot, charts)
        return kind(trace, Stage(self._paper, layout, self.theme, self.words))

    def last_step(self, trace: Trace, kind: type[Scene], box: Box) -> None:
        scene = self.scene(trace, kind, box)
        scene.draw(trace[-1], 1, None)
        scene.number_points()
