"""Text pasted together from words that are each drawn only once.

Matplotlib lays out and draws every glyph afresh, which would be most of the cost of a frame.
"""

import re
from functools import lru_cache
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.colors import to_rgba
from matplotlib.font_manager import FontProperties
from matplotlib.path import Path
from matplotlib.transforms import Affine2D
from numpy.typing import NDArray

from stepper.draw.theme import FAMILY

BACKING_ALPHA = 0.88
_PIECES = re.compile(r"[^\d\s]+|.")  # digits go singly, so that new numbers need nothing new
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]")


class Letters(NamedTuple):
    size: float
    colour: str
    bold: bool
    backing: str | None

    @property
    def font(self) -> FontProperties:
        return FontProperties(
            family=FAMILY, size=self.size, weight="bold" if self.bold else "normal"
        )


def printable(text: str) -> str:
    """With a space for each control character: no font draws them, and XML forbids most."""
    return _UNPRINTABLE.sub(" ", text)


def paste(
    renderer: RendererAgg, x: float, baseline: float, text: str, look: Letters, align: float
) -> None:
    """In pixels from the bottom left. `align` is the share of the text that is left of x."""
    pieces, dpi = _PIECES.findall(text), renderer.dpi
    sprites = [_sprite(piece, look, dpi) for piece in pieces]
    kerns = [_kern(a[-1], b[0], look, dpi) for a, b in pairwise(pieces)]
    width, em = sum(advance for _, advance in sprites) + sum(kerns), look.size * dpi / 72
    x, margin, gc = x - align * width, _margin(em), renderer.new_gc()
    if look.backing:
        gc.set_linewidth(0)
        box = (
            Affine2D()
            .scale(width + 0.36 * em, 1.3 * em)
            .translate(x - 0.18 * em, baseline - 0.32 * em)
        )
        renderer.draw_path(gc, Path.unit_rectangle(), box, to_rgba(look.backing, BACKING_ALPHA))
    for (pixels, advance), kern in zip(sprites, [*kerns, 0], strict=False):
        if pixels.size:
            renderer.draw_image(gc, round(x) - margin, round(baseline) - margin, pixels)
        x += advance + kern


def _margin(em: float) -> int:
    return round(0.4 * em) + 1


@lru_cache(maxsize=2000)
def _sprite(piece: str, look: Letters, dpi: float) -> tuple[NDArray[np.uint8], float]:
    """Its pixels, bottom row first, and how far it moves the pen."""
    advance, margin = (
        _between_stems(piece, look, dpi) - _between_stems("", look, dpi),
        _margin(look.size * dpi / 72),
    )
    if piece.isspace():
        return np.empty((0, 0, 4), np.uint8), advance
    pad = RendererAgg(int(advance) + 2 * margin, 4 * margin, dpi)
    gc = pad.new_gc()
    gc.set_foreground(look.colour)
    pad.draw_text(gc, margin, 3 * margin, piece, look.font, 0)
    return np.asarray(pad.buffer_rgba())[::-1].copy(), advance


@lru_cache(maxsize=8192)
def _kern(a: str, b: str, look: Letters, dpi: float) -> float:
    both, neither, first, second = (_between_stems(text, look, dpi) for text in (a + b, "", a, b))
    return both + neither - first - second


@lru_cache(maxsize=1024)
def _between_stems(piece: str, look: Letters, dpi: float) -> float:
    """Measured so, spaces and side bearings count, and nothing is kerned."""
    ruler: Any = RendererAgg(1, 1, dpi)
    return float(ruler.get_text_width_height_descent(f"H{piece}H", look.font, False)[0])
