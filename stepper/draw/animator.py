"""Turn steps into pixels quickly, or into a figure to keep."""

import io
from collections import OrderedDict
from collections.abc import Callable, Hashable, Mapping
from dataclasses import replace
from typing import Any

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.transforms import Bbox
from numpy.typing import NDArray

from stepper.draw.captions import caption_parts
from stepper.draw.layout import Box, Layout
from stepper.draw.pen import Paper
from stepper.draw.plane import View
from stepper.draw.scene import Scene
from stepper.draw.stage import Stage
from stepper.draw.theme import LIGHT, Theme, our_style
from stepper.step import Points
from stepper.text import Caption, Words
from stepper.trace import Trace

Pixels = NDArray[np.uint8]  # rows, columns, RGBA
_KEPT_CAPTIONS = 24


class Picture(Figure):
    """A figure that shows itself in a notebook without pyplot."""

    def _repr_png_(self) -> bytes:
        file = io.BytesIO()
        with our_style():
            FigureCanvasAgg(self).print_png(file)
        return file.getvalue()


class Animator:
    """Draws one trace at one size. Only what changes is drawn anew; the rest is copied."""

    def __init__(
        self,
        trace: Trace,
        scene: type[Scene],
        caption: Callable[[int], Caption],
        words: Words,
        layout: Layout,
        view: View = None,
        theme: Theme = LIGHT,
        held: Mapping[str, Points] | None = None,
    ) -> None:
        self.trace, self.layout, self._caption = trace, layout, caption
        dpi = 72 * layout.scale
        # Matplotlib rounds the size down, so it must not come out a hair short.
        width, height = ((pixels + 1e-6) / dpi for pixels in layout.pixels)
        with our_style():
            self._paper = Paper(Picture((width, height), dpi, facecolor=theme.paper))
            self._canvas: Any = FigureCanvasAgg(self._paper.figure)
            self.scene = scene.on(trace, Stage(self._paper, layout, theme, words, view, held or {}))
        self._backdrops: dict[str | None, Any] = {}
        self._captions: OrderedDict[Hashable, Any] = OrderedDict()

    def pixels(
        self, index: int, t: float = 1, focus: int | None = None, remark: str = ""
    ) -> Pixels:
        """The picture, valid until the next one is drawn. A remark follows the narration."""
        frame, caption = self.trace[index], self._captioned(index, focus, remark)
        with our_style():
            self._paper.renderer = self._canvas.get_renderer()
            self._restore_backdrop(self.scene.phase(frame))
            if self.layout.text:
                for box, key, draw in caption_parts(self.scene, self.layout.text, index, caption):
                    self._restore_caption(box, key, draw)
            self.scene.paint(frame, t, caption.point)
        return np.asarray(self._canvas.buffer_rgba())

    def card(self, index: int, draw: Callable[[Scene], None], caption: Caption) -> Pixels:
        """Another picture in a step's place, on the same axes but with none of its marks."""
        with our_style():
            self._paper.renderer = self._canvas.get_renderer()
            self._restore_backdrop(None)
            self._write(index, caption)
            draw(self.scene)
        return np.asarray(self._canvas.buffer_rgba())

    def figure(self, index: int, focus: int | None = None, remark: str = "") -> Figure:
        """The same picture as artists on a figure. The animator is then spent."""
        frame, caption = self.trace[index], self._captioned(index, focus, remark)
        with our_style():
            self._paper.renderer = None
            self.scene.begin(self.scene.phase(frame))
            self._write(index, caption)
            self.scene.paint(frame, 1, caption.point)
        return self._paper.figure

    def card_figure(self, index: int, draw: Callable[[Scene], None], caption: Caption) -> Figure:
        """The same card as artists on a figure. The animator is then spent."""
        with our_style():
            self._paper.renderer = None
            self.scene.begin(None)
            self._write(index, caption)
            draw(self.scene)
        return self._paper.figure

    def _captioned(self, index: int, focus: int | None, remark: str) -> Caption:
        caption = self._caption(index)
        if remark:
            caption = replace(caption, narration=f"{caption.narration}\n{remark}")
        return caption if focus is None else replace(caption, point=focus)

    def _write(self, index: int, caption: Caption) -> None:
        if self.layout.text:
            for _, _, write in caption_parts(self.scene, self.layout.text, index, caption):
                write()

    def _restore_backdrop(self, phase: str | None) -> None:
        if phase in self._backdrops:
            self._canvas.restore_region(self._backdrops[phase])
            return
        figure, renderer = self._paper.figure, self._canvas.get_renderer()
        figure.patch.draw(renderer)
        self.scene.begin(phase)
        self._backdrops[phase] = self._canvas.copy_from_bbox(figure.bbox)

    def _restore_caption(self, box: Box, key: Hashable, draw: Callable[[], None]) -> None:
        """Text is the slowest thing to draw, so each box of it is drawn once."""
        key = (box, key)
        if key in self._captions:
            self._captions.move_to_end(key)
            self._canvas.restore_region(self._captions[key])
            return
        draw()
        corners = self.scene.sheet.transform.transform(
            [(box.left, box.bottom), (box.right, box.top)]
        )
        outward = Bbox([np.floor(corners[0] + 1e-3), np.ceil(corners[1] - 1e-3)])
        self._captions[key] = self._canvas.copy_from_bbox(outward)
        if len(self._captions) > _KEPT_CAPTIONS:
            self._captions.popitem(last=False)
