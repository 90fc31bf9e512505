"""Running text, pasted together from words that are each drawn only once."""

import re
from typing import Any

import numpy as np
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.font_manager import FontProperties
from numpy.typing import NDArray

from stepper.draw.theme import FAMILY

MOST_KEPT = 4000
_PIECES = re.compile(r"[^\d\s]+|.")  # digits go singly, so that new numbers need nothing new
Sprite = tuple[NDArray[np.uint8], float]  # its pixels, bottom row first, and its advance


class Lettering:
    """Several times quicker than Matplotlib's text, which lays out and draws every glyph afresh."""

    def __init__(self, renderer: RendererAgg) -> None:
        self._renderer = renderer
        self._sprites: dict[tuple[str, float, str], Sprite] = {}

    def write(
        self, x: float, baseline: float, text: str, size: float, colour: str, align: float
    ) -> None:
        """In pixels from the bottom left. `align` is the share of the text that is left of x."""
        sprites = [self._sprite(piece, size, colour) for piece in _PIECES.findall(text)]
        x -= align * sum(advance for _, advance in sprites)
        margin, gc = self._margin(size), self._renderer.new_gc()
        for pixels, advance in sprites:
            if pixels.size:
                self._renderer.draw_image(gc, round(x) - margin, round(baseline) - margin, pixels)
            x += advance

    def _margin(self, size: float) -> int:
        return round(float(self._renderer.points_to_pixels(size)) * 0.4)

    def _sprite(self, piece: str, size: float, colour: str) -> Sprite:
        if (key := (piece, size, colour)) not in self._sprites:
            if len(self._sprites) > MOST_KEPT:
                self._sprites.clear()
            font, margin = FontProperties(family=FAMILY, size=size), self._margin(size)
            measure: Any = self._renderer.get_text_width_height_descent
            # Between two bars, so that spaces and side bearings count.
            advance = measure(f"|{piece}|", font, False)[0] - measure("||", font, False)[0]
            pixels = np.empty((0, 0, 4), np.uint8)
            if not piece.isspace():
                pad = RendererAgg(int(advance) + 2 * margin, 4 * margin, self._renderer.dpi)
                gc = pad.new_gc()
                gc.set_foreground(colour)
                pad.draw_text(gc, margin, 3 * margin, piece, font, 0)
                pixels = np.asarray(pad.buffer_rgba())[::-1].copy()
            self._sprites[key] = pixels, advance
        return self._sprites[key]
