"""GIF, written a frame at a time, each holding only the pixels that changed."""

from typing import BinaryIO

import numpy as np
from matplotlib.colors import to_rgb
from numpy.typing import NDArray
from PIL import GifImagePlugin, Image
from scipy.spatial import KDTree

from stepper.draw.theme import Theme
from stepper.export.film import Film

UNCHANGED = 255  # the transparent index


class Palette:
    """The theme's colours exactly, and the blends that smooth their edges.

    A palette fitted to early frames would lack a cluster that first appears late.
    """

    def __init__(self, theme: Theme) -> None:
        colours = theme.palette()
        self.rgb = np.round(np.multiply([to_rgb(c) for c in colours], 255)).astype(np.uint8)
        self._tree = KDTree(self.rgb)
        self._known = np.zeros(1 << 24, np.uint8)  # each colour's index plus one, once it is seen

    def indices(self, rgba: NDArray[np.uint32]) -> NDArray[np.uint8]:
        colours = rgba & 0xFFFFFF
        found = self._known[colours]
        if not found.all():
            new = np.unique(colours[found == 0])
            _, nearest = self._tree.query(new[:, None] >> np.array([0, 8, 16]) & 0xFF)
            self._known[new] = np.add(nearest, 1)
            found = self._known[colours]
        return np.asarray(found - 1, dtype=np.uint8)


def write_gif(film: Film, file: BinaryIO) -> None:
    palette = Palette(film.animator.scene.theme)
    width, height = film.animator.layout.pixels
    canvas = Image.new("P", (width, height))
    canvas.putpalette(palette.rgb.tobytes().ljust(768, b"\xff"))
    file.writelines(GifImagePlugin.getheader(canvas, info={"loop": 0, "optimize": False})[0])
    previous = np.zeros((height, width), "<u4")  # transparent, so unlike any pixel drawn
    for pixels, seconds in film.frames():
        rgba = pixels.view("<u4")[:, :, 0]
        changed = rgba != previous
        changed[0, 0] |= not changed.any()  # a frame cannot be empty
        rows, columns = np.flatnonzero(changed.any(axis=1)), np.flatnonzero(changed.any(axis=0))
        window = np.s_[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
        changed = changed[window]
        indices = np.full(changed.shape, UNCHANGED, np.uint8)
        indices[changed] = palette.indices(rgba[window][changed])
        previous[window] = rgba[window]
        # Browsers slow down any frame shorter than 20 ms, and the format ends at 655 s.
        duration = 10 * int(np.clip(round(seconds * 100), 2, 65535))
        offset = (int(columns[0]), int(rows[0]))
        frame = Image.fromarray(indices)
        file.writelines(
            GifImagePlugin.getdata(
                frame, offset, duration=duration, transparency=UNCHANGED, disposal=1
            )
        )
    file.write(b";")
