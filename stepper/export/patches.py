"""Frames as patches of paletted pixels: only those that differ from the frame before."""

import numpy as np
from matplotlib.colors import to_rgb
from numpy.typing import NDArray
from PIL import Image
from scipy.spatial import KDTree

from stepper.draw.animator import Pixels
from stepper.draw.theme import Theme

UNCHANGED = 255  # the transparent index


class Patcher:
    """Its palette holds the theme's colours exactly.

    One fitted to early frames would lack a cluster that first appears late.
    """

    def __init__(self, theme: Theme) -> None:
        rgb = np.round(np.multiply([to_rgb(c) for c in theme.palette()], 255)).astype(np.uint8)
        self.palette, self._tree = rgb.tobytes().ljust(768, b"\xff"), KDTree(rgb)
        self._known = np.zeros(1 << 24, np.uint8)  # each colour's index plus one, once it is seen
        greys = [theme.panel, *(theme.tint(theme.ink, share) for share in (0.25, 0.5, 0.75, 1))]
        few = np.array([theme.palette().index(grey) for grey in greys])
        self._fewer = np.arange(256, dtype=np.uint8)
        self._fewer[: len(rgb)] = few[KDTree(rgb[few]).query(rgb)[1]]

    def patch(
        self, pixels: Pixels, under: Pixels, prose: slice = slice(0)
    ) -> tuple[Image.Image, tuple[int, int]]:
        """What turns `under` into `pixels`, and where it goes. `under` is brought up to date.

        The rows in `prose` hold only text. New in each step, it is most of a file, and so it is
        smoothed with fewer greys.
        """
        new, old = (array.view("<u4")[:, :, 0] for array in (pixels, under))
        changed = new != old
        changed[0, 0] |= not changed.any()  # a patch cannot be empty
        rows, columns = np.flatnonzero(changed.any(axis=1)), np.flatnonzero(changed.any(axis=0))
        places = np.flatnonzero(changed)
        colours = new.ravel()[places]
        old.ravel()[places] = colours
        indices = np.full(new.shape, UNCHANGED, np.uint8)
        indices.ravel()[places] = self._indices(colours & 0xFFFFFF)
        indices[prose] = self._fewer[indices[prose]]
        image = Image.fromarray(indices[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1])
        image.putpalette(self.palette)
        return image, (int(columns[0]), int(rows[0]))

    def _indices(self, colours: NDArray[np.uint32]) -> NDArray[np.uint8]:
        found = self._known[colours]
        if not found.all():
            new = np.unique(colours[found == 0])
            _, nearest = self._tree.query(new[:, None] >> np.array([0, 8, 16]) & 0xFF)
            self._known[new] = np.add(nearest, 1)
            found = self._known[colours]
        return np.asarray(found - 1, dtype=np.uint8)


def blank(size: tuple[int, int]) -> Pixels:
    """Transparent, and so unlike any pixel that is drawn."""
    return np.zeros((size[1], size[0], 4), np.uint8)
