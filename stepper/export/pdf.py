"""PDF: a vector page for each step, or a storyboard of six to a page."""

from collections.abc import Iterator
from itertools import islice
from typing import BinaryIO

from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure

from stepper.draw.lettering import printable
from stepper.draw.theme import LIGHT, our_style
from stepper.export.film import Film

A4 = (11.69, 8.27)  # inches, on its side
ROWS, COLUMNS = 3, 2


def write(film: Film, file: BinaryIO) -> None:
    pages = _storyboard(film) if film.storyboard else (film.figure(step) for step in film.steps())
    title = printable(film.narrator.caption(film.shots[0].step).title)
    with our_style(), PdfPages(file, metadata={"Title": title, "CreationDate": None}) as pdf:
        for page in pages:
            pdf.savefig(page)


def _storyboard(film: Film) -> Iterator[Figure]:
    steps = film.steps()
    while some := list(islice(steps, ROWS * COLUMNS)):
        page = Figure(A4)
        grid = page.add_gridspec(
            ROWS, COLUMNS, left=0.05, right=0.95, bottom=0.04, top=0.96, hspace=0.04, wspace=0.02
        )
        for cell, step in enumerate(some):
            axes = page.add_subplot(grid[cell], xticks=[], yticks=[])
            axes.imshow(film.animator.pixels(step)[..., :3], interpolation="none")
            axes.spines[:].set_color(LIGHT.rule)
        yield page
