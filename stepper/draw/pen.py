"""The few marks that every picture is made of."""

from collections.abc import Callable, Hashable
from copy import copy
from functools import cached_property, lru_cache
from typing import Any, TypeVar

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.collections import LineCollection, PathCollection
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.lines import Line2D
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from matplotlib.text import Text
from matplotlib.textpath import TextPath, text_to_path
from matplotlib.transforms import Affine2D, Bbox, IdentityTransform, ScaledTranslation, Transform
from numpy.typing import ArrayLike

from stepper.draw.layout import Box
from stepper.draw.lettering import BACKING_ALPHA, Letters, paste, printable
from stepper.draw.theme import our_style
from stepper.step import Points, Values

A = TypeVar("A", bound=Artist)
# One of Matplotlib's, or ("ellipse", height / width), or ("number", (number, shift)).
Marker = str | tuple[str, Any]
_ALIGN = {"left": 0, "center": 0.5, "right": 1}
DASHED, DOTTED = (0, (3.5, 2.5)), (0, (1.5, 2))


class Paper:
    """What the pens of one figure share.

    With a renderer, each mark is drawn at once and its artist is kept only to be reused, so nothing
    of one picture can linger in the next. Without one, marks are added to the figure.
    """

    def __init__(self, figure: Figure) -> None:
        self.figure = figure
        self.renderer: RendererBase | None = None
        self.marks_added = 0


class Pen:
    """Draws marks, each over the last, in one coordinate system. Sizes are in points."""

    def __init__(self, paper: Paper, transform: Transform, clip_box: Bbox | None = None) -> None:
        self.paper, self.transform, self.clip_box = paper, transform, clip_box
        self._artists: dict[Hashable, Any] = {}

    @cached_property
    def axes(self) -> Axes | None:
        """What holds the marks in a figure that is kept, if not the figure itself."""
        return None

    def dots(
        self,
        xy: ArrayLike,
        size: float,
        fill: str = "none",
        edge: str = "none",
        edge_width: float = 0,
        marker: Marker = "o",
        clip: bool = True,
    ) -> None:
        points = np.reshape(xy, (-1, 2))
        if len(points):
            line = self._artist(_dots, clip, size, fill, edge, edge_width, marker)
            line.set_data(points[:, 0], points[:, 1])
            self._show(line)

    def bubbles(self, xy: ArrayLike, areas: Values, fill: Any, alpha: float) -> None:
        """Discs that may each have their own area and colour."""
        bubbles = self._artist(_bubbles, True, alpha)
        bubbles.set_facecolor(fill)
        bubbles.set_transform(IdentityTransform())
        bubbles.set_offset_transform(self._placing)
        bubbles.set_offsets(xy)
        bubbles.set_sizes(areas)
        self._show(bubbles)

    def line(self, xy: ArrayLike, colour: str, width: float = 1, dashed: bool = False) -> None:
        points = np.reshape(xy, (-1, 2))
        if len(points) > 1:
            line = self._artist(_line, True, colour, width, dashed)
            line.set_data(points[:, 0], points[:, 1])
            self._show(line)

    def segments(
        self,
        starts: ArrayLike,
        ends: ArrayLike,
        colour: str,
        width: float = 1,
        dashed: bool = False,
    ) -> None:
        """Many separate lines as one artist. Either side may be a single place."""
        starts, ends = np.broadcast_arrays(np.reshape(starts, (-1, 2)), np.reshape(ends, (-1, 2)))
        if len(starts):
            lines = self._artist(_lines, True, colour, width, dashed)
            lines.set_segments(np.stack([starts, ends], axis=1))  # type: ignore[arg-type]
            self._show(lines)

    def rules(self, ends: Points, colour: str) -> None:
        """Thin lines along the pixels, each from its two ends."""
        lines = self._artist(_lines, False, colour, 0.8, False, True)
        lines.set_segments(ends)  # type: ignore[arg-type]
        self._show(lines)

    def mesh(
        self, starts: Points, ends: Points, colour: str, width: float = 1, dotted: bool = False
    ) -> None:
        """Like `segments`, and quicker where lines are short or seldom cross."""
        if len(starts):
            codes = np.tile(np.array([Path.MOVETO, Path.LINETO]), len(starts))
            patch = self._artist(_patch, True, "none", colour, width, 1, dotted)
            patch.set_path(Path(np.hstack([starts, ends]).reshape(-1, 2), codes))
            self._show(patch)

    def region(self, outline: Path, fill: str, edge: str = "none", edge_width: float = 0) -> None:
        """An area that may have several parts, and holes."""
        patch = self._artist(_patch, True, fill, edge, edge_width, 1)
        patch.set_path(outline)
        self._show(patch)

    def polygon(
        self, xy: ArrayLike, fill: str, edge: str = "none", edge_width: float = 0, alpha: float = 1
    ) -> None:
        corners = np.reshape(xy, (-1, 2))
        if len(corners) > 2:
            patch = self._artist(_patch, True, fill, edge, edge_width, alpha)
            patch.set_path(Path(np.vstack([corners, corners[:1]]), closed=True))
            self._show(patch)

    def box(self, box: Box, fill: str) -> None:
        left, top, right, bottom = box.left, box.top, box.right, box.bottom
        self.polygon([(left, top), (right, top), (right, bottom), (left, bottom)], fill)

    def text(
        self,
        xy: ArrayLike,
        text: str,
        size: float,
        colour: str,
        align: str = "left",
        bold: bool = False,
        shift: tuple[float, float] = (0, 0),
        upright: bool = False,
        backing: str | None = None,
    ) -> None:
        """One line, its middle at the height given. `shift` moves it right and up."""
        text = printable(text)
        look, renderer = Letters(size, colour, bold, backing), self.paper.renderer
        if isinstance(renderer, RendererAgg) and not upright:
            moved = np.subtract(shift, (0, 0.35 * size)) * renderer.dpi / 72
            x, baseline = self.transform.transform(np.ravel(xy)) + moved
            paste(renderer, x, baseline, text, look, _ALIGN[align])
            return
        label = self._artist(_text, False, look, upright)
        along = -text_width(text, size, bold) * _ALIGN[align]
        offset = (0.35 * size, along) if upright else (along, -0.35 * size)
        across, up = np.add(offset, shift) / 72
        moved = ScaledTranslation(across, up, self.paper.figure.dpi_scale_trans)
        label.set_transform(self._placing + moved)
        label.set_position(tuple(np.ravel(xy)))
        label.set_text(text)
        self._show(label)

    @property
    def _placing(self) -> Transform:
        """A kept figure may be saved at another dpi, which its axes follow."""
        return self.transform if self.paper.renderer or not self.axes else self.axes.transData

    def _artist(self, make: Callable[..., A], clip: bool, *style: Hashable) -> A:
        key = (make, clip, *style)
        artist: A | None = self._artists.get(key) if self.paper.renderer else None
        if artist is None:
            artist = copy(_model(make, *style)) if self.paper.renderer else make(*style)
            artist.set_figure(self.paper.figure)
            artist.set_transform(self._placing)
            artist.set_clip_on(clip and self.clip_box is not None)
            holder = None if self.paper.renderer else self.axes
            artist.set_clip_box(holder.bbox if holder else self.clip_box)
            if len(self._artists) > 2000:
                self._artists.clear()
            self._artists[key] = artist
        return artist

    def _show(self, artist: Artist) -> None:
        if self.paper.renderer:
            artist.draw(self.paper.renderer)
        else:
            self.paper.marks_added += 1
            artist.set_zorder(3 + self.paper.marks_added)
            (self.axes or self.paper.figure).add_artist(artist)


@lru_cache(maxsize=512)
def _model(make: Callable[..., Any], *style: Hashable) -> Any:
    """Never drawn itself. A copy costs a tenth of a new artist, and a new run needs dozens."""
    return make(*style)


def sheet_of(paper: Paper, page: Box) -> Pen:
    """A pen for the whole page, in points from its top left."""
    width, height = 72 * paper.figure.get_size_inches()
    top_down = Affine2D().scale(1, -1).translate(0, page.height).scale(1 / width, 1 / height)
    return Pen(paper, top_down + paper.figure.transFigure)  # as the axes do, it follows a crop


@lru_cache(maxsize=8192)
def text_width(text: str, size: float, bold: bool = False) -> float:
    if size != 100:
        return text_width(text, 100, bold) * size / 100
    with our_style():
        font = _font(100, bold)
        return text_to_path.get_text_width_height_descent(printable(text), font, ismath=False)[0]


def shortened(text: str, size: float, width: float) -> str:
    """The text, cut with an ellipsis if it is wider than this."""
    whole = text = text[:200]
    while text and text_width(text + "…" * (text != whole), size) > width:
        text = text[: -1 - len(text) // 20]
    return text + "…" * (text != whole)


def _font(size: float, bold: bool) -> FontProperties:
    return Letters(size, "black", bold, None).font


def _dots(size: float, fill: str, edge: str, edge_width: float, marker: Marker) -> Line2D:
    outline: str | Path
    if isinstance(marker, str):
        outline = marker
    elif marker[0] == "ellipse":
        outline = Path.unit_circle().transformed(Affine2D().scale(1, marker[1]))
        size *= max(1, marker[1])
    else:
        number, shift = marker[1]
        outline, size = _numeral(number, shift, size)
    return Line2D([], [], ls="", marker=outline, ms=size, mfc=fill, mec=edge, mew=edge_width)


@lru_cache(maxsize=512)
def _numeral(number: object, shift: tuple[float, float], size: float) -> tuple[Path, float]:
    """As a marker, a number draws several times faster than as text."""
    glyphs = TextPath((0, 0), str(number), prop=_font(size, bold=True))
    drawn = np.asarray(glyphs.vertices)[np.asarray(glyphs.codes) != Path.CLOSEPOLY]
    low, high = drawn.min(axis=0), drawn.max(axis=0)
    outline = Path(glyphs.vertices - (low + high) / 2 + shift, glyphs.codes)
    return outline, 2 * np.abs(outline.vertices).max()


def _bubbles(alpha: float) -> PathCollection:
    disc = Path.unit_circle().transformed(Affine2D().scale(np.pi**-0.5))  # of area 1
    return PathCollection([disc], linewidths=0, alpha=alpha)


def _line(colour: str, width: float, dashed: bool) -> Line2D:
    style: Any = DASHED if dashed else "-"
    return Line2D([], [], color=colour, lw=width, ls=style, solid_capstyle="round", snap=False)


def _lines(colour: str, width: float, dashed: bool, snap: bool = False) -> LineCollection:
    style: Any = [DASHED] if dashed else "-"
    return LineCollection([], colors=colour, linewidths=width, linestyles=style, snap=snap)


def _patch(fill: str, edge: str, width: float, alpha: float, dotted: bool = False) -> PathPatch:
    style: Any = DOTTED if dotted else "-"
    return PathPatch(
        Path.unit_rectangle(), fc=fill, ec=edge, lw=width, alpha=alpha, ls=style, snap=False
    )


def _text(look: Letters, upright: bool) -> Text:
    label = Text(color=look.colour, fontproperties=look.font, rotation_mode="anchor")
    label.set_rotation(90 * upright)
    if look.backing:
        label.set_bbox(
            {"boxstyle": "round,pad=0.18", "fc": look.backing, "ec": "none", "alpha": BACKING_ALPHA}
        )
    return label
