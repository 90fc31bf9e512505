"""GIF, written a frame at a time."""

from typing import BinaryIO

from PIL import GifImagePlugin, Image

from stepper.draw.layout import Box
from stepper.export.film import Film
from stepper.export.patches import UNCHANGED, Patcher, blank


def write(film: Film, file: BinaryIO) -> None:
    patcher, size = Patcher(film.animator.scene.theme), film.layout.pixels
    canvas, shown = Image.new("P", size), blank(size)
    canvas.putpalette(patcher.palette)
    file.writelines(GifImagePlugin.getheader(canvas, info={"loop": 0, "optimize": False})[0])
    band = film.layout.text.narration.inset(0, 3, 0, 7) if film.layout.text else Box(0, 0, 0, 0)
    prose = slice(round(band.top * film.layout.scale), round(band.bottom * film.layout.scale))
    for pixels, seconds in film.frames():
        # Browsers slow down any frame shorter than 20 ms, and the format ends at 655 s.
        duration = 10 * min(max(round(seconds * 100), 2), 65535)
        patch, offset = patcher.patch(pixels, shown, prose)
        file.writelines(
            GifImagePlugin.getdata(
                patch, offset, duration=duration, transparency=UNCHANGED, disposal=1
            )
        )
    file.write(b";")
