"""`stepper.profile`."""

import base64
import html
import io
import re
import unicodedata
from functools import cached_property

from matplotlib.figure import Figure

from stepper.data import load
from stepper.draw.lettering import printable
from stepper.draw.theme import LIGHT, our_style
from stepper.export.profile_picture import profile_picture
from stepper.export.summary import Group, Summary
from stepper.lessons.results import final_labels
from stepper.text import Words
from stepper.trace import Trace

MOST_ROWS = 100  # of the table on the page
LONGEST_NAME = 60


def profile(trace: Trace, *, lang: str = "en") -> "Profile":
    """Each cluster's size and means, in the source's units. It shows itself in a notebook."""
    words, labels = Words(lang), final_labels(trace)
    return Profile(Summary(load(trace.data), labels, words))


class Profile:
    """`table` has, for each column, a mean for each of `clusters`. Noise is no cluster."""

    def __init__(self, summary: Summary) -> None:
        self._summary, self._words = summary, summary.words
        self.clusters: list[int] = summary.clusters.tolist()
        self.sizes: list[int] = summary.sizes.tolist()
        self.noise = summary.n - sum(self.sizes)
        self.table: dict[str, list[float]] = dict(
            zip(summary.columns, summary.means.T.tolist(), strict=True)
        )

    @cached_property
    def figure(self) -> Figure:
        """The picture, which is not known to pyplot."""
        return profile_picture(self._summary)

    def __repr__(self) -> str:
        rows = [[group.name for group in self._groups], *(cells for _, cells in self._rows)]
        names = ["", *(_cut(name) for name, _ in self._rows)]
        widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
        indent = max(map(_width, names))
        lines = [
            name
            + " " * (indent - _width(name))
            + "".join(
                " " * (width + 2 - _width(cell)) + cell
                for cell, width in zip(row, widths, strict=True)
            )
            for name, row in zip(names, rows, strict=True)
        ]
        return "\n".join([*lines, self._caption])

    def _repr_html_(self) -> str:
        file = io.BytesIO()
        with our_style():
            self.figure.savefig(file, format="png", dpi=2 * self.figure.dpi)
        picture = (
            f'<img src="data:image/png;base64,{base64.b64encode(file.getvalue()).decode()}" '
            f'alt="{html.escape(self._words("profile.title"))}" '
            f'width="{self.figure.bbox.width:.0f}" style="max-width: 100%; height: auto">'
        )
        table = f'<div style="overflow-x: auto">{self._html_table()}</div>'
        caption = f'<p style="font-size: 0.9em; opacity: 0.75">{_literal(self._caption)}</p>'
        return f'<div lang="{self._words.lang}">{table}{caption}{picture}</div>'

    def _html_table(self) -> str:
        cell = "padding: 4px 12px; white-space: nowrap; text-align:"
        heads = "".join(
            f'<th scope="col" style="{cell} right; border-bottom: 3px solid {_colour(group)}">'
            f"{_literal(group.name)}</th>"
            for group in self._groups
        )
        rows = "".join(
            f'<tr><th scope="row" title="{html.escape(printable(name))}" '
            f'style="{cell} left; max-width: none">{_literal(_cut(name))}</th>'
            + "".join(f'<td style="{cell} right">{_literal(text)}</td>' for text in cells)
            + "</tr>"
            for name, cells in self._rows
        )
        style = "border-collapse: collapse; margin: 0; font-variant-numeric: tabular-nums"
        head = f"<thead><tr><td></td>{heads}</tr></thead>"
        return f'<table style="{style}">{head}<tbody>{rows}</tbody></table>'

    @property
    def _groups(self) -> list[Group]:
        return [*self._summary.shown, self._summary.whole]

    @cached_property
    def _rows(self) -> list[tuple[str, list[str]]]:
        summary, groups = self._summary, self._groups
        sizes = [f"{group.size:,} ({group.share})" for group in groups]
        return [
            (self._words("profile.size"), sizes),
            *(
                (summary.columns[j], [summary.told(group, j) for group in groups])
                for j in summary.telling(MOST_ROWS)
            ),
        ]

    @property
    def _caption(self) -> str:
        return " ".join([self._words("profile.means"), *self._summary.omissions(MOST_ROWS)])


def _colour(group: Group) -> str:
    return LIGHT.rule if group.cluster is None else LIGHT.colour(group.cluster)


def _cut(name: str) -> str:
    name = printable(name)
    return name if len(name) <= LONGEST_NAME else name[: LONGEST_NAME - 1] + "…"


def _width(text: str) -> int:
    """In a terminal, where Hangul takes two places."""
    return len(text) + sum(unicodedata.east_asian_width(letter) in "WF" for letter in text)


def _literal(text: str) -> str:
    """Notebooks typeset what lies between dollar signs, unless a tag comes between them."""
    return re.sub(r"[$\\]", r"<span>\g<0></span>", html.escape(text))
