"""PNG and SVG: one step to a file."""

import io
from typing import BinaryIO

from PIL import Image

from stepper.draw.animator import Pixels
from stepper.draw.theme import our_style
from stepper.export.film import Film


def png(pixels: Pixels) -> bytes:
    file = io.BytesIO()
    Image.fromarray(pixels).convert("RGB").save(file, "PNG", compress_level=3)
    return file.getvalue()


def write_png(film: Film, step: int, file: BinaryIO) -> None:
    file.write(png(film.still(step)))


def write_svg(film: Film, step: int, file: BinaryIO) -> None:
    with our_style():
        film.figure(step).savefig(file, format="svg", metadata={"Date": None})
