"""The numbers that a lesson runs on."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import ArrayLike, NDArray

from stepper.data.account import Account
from stepper.step import Points, Rows, Values
from stepper.text import InputError, Message, Words


class Origin(NamedTuple):
    """What `load` was given, so that the player can load it again in another way."""

    source: Any
    options: Mapping[str, Any]

    def but(self, **changes: Any) -> "Origin":
        return Origin(self.source, {**self.options, **changes})


class SourceTable(NamedTuple):
    """The user's own table. A text file's cells are text; others keep their type, or are None."""

    header: list[str] | None  # None if there was none. Several rows are joined into one
    rows: list[list[Any]]  # all of one length, and in the order of `Data.row_points`


class Original(Protocol):
    """A private copy of the source, in whatever form is cheapest to keep."""

    @property
    def header(self) -> list[str] | None: ...

    @property
    def row_numbers(self) -> Rows:
        """Of every row under the header. As in pandas, an empty line of text is no row."""

    def table(self) -> SourceTable: ...


@dataclass(frozen=True, eq=False, repr=False)
class Data:
    X: Points
    columns: list[str]
    classes: NDArray[Any] | None  # known groups, never clustered on
    rows: Rows  # where each point came from: a file's row from 1, or an array's from 0
    name: str
    notes: tuple[Message, ...]  # what was guessed or left out, and why
    credit: Message | None = None
    origin: Origin | None = None
    canvas: Points | None = None  # the corners of the sheet that it was drawn on
    file: Path | None = None  # the one that it was read from, which no export may replace
    point_names: list[str] | None = None
    account: Account = field(default_factory=Account)
    original: Original | None = None
    centre: Values | None = None  # once standardised, the source's values are centre + scale * X
    scale: Values | None = None
    decimal: str | None = None  # the mark that `load` was given, if any
    metric: str | None = None  # "euclidean" if the rows are coordinates, whatever they look like

    def __post_init__(self) -> None:
        self.X.flags.writeable = False

    @property
    def is_standardised(self) -> bool:
        return self.scale is not None

    def __len__(self) -> int:
        return len(self.X)

    def __repr__(self) -> str:
        shape = Message("data.shape", n=len(self), d=len(self.columns), columns=self.columns)
        lines = [line.say(Words("en")) for line in (shape, *self.notes, self.credit) if line]
        return "\n".join([f"{self.name}: {lines[0]}" if self.name else lines[0], *lines[1:]])

    @property
    def row_points(self) -> Rows:
        """For every row under the source's header, which point it is, or -1 if it is left out."""
        numbers = self.original.row_numbers if self.original else self.rows
        points = np.full(len(numbers), -1)
        points[np.searchsorted(numbers, self.rows)] = np.arange(len(self))
        return points

    def by_row(self, values: ArrayLike) -> NDArray[Any]:
        """A number for each point, as one for each row under the source's header."""
        return with_gaps(values, self.row_points >= 0)

    def source_table(self) -> SourceTable:
        """Every row under the header and every column, as they were when they were loaded."""
        if self.original:
            return self.original.table()
        return SourceTable(list(self.columns), self.to_source_units(self.X).tolist())

    def to_source_units(self, points: ArrayLike) -> Points:
        """Points in the units of X, such as X or centroids, with any standardising undone."""
        X = self._checked(points)
        return X if self.scale is None or self.centre is None else self.centre + self.scale * X

    def from_source_units(self, rows: ArrayLike) -> Points:
        """New rows of the same columns, standardised as X was."""
        X = self._checked(rows)
        return X if self.scale is None or self.centre is None else (X - self.centre) / self.scale

    def _checked(self, points: ArrayLike) -> Points:
        X = np.atleast_1d(np.asarray(points, dtype=float))
        if X.shape[-1] != len(self.columns):
            raise InputError("other_width", got=X.shape[-1], columns=self.columns)
        return X


def with_gaps(values: ArrayLike, is_present: NDArray[np.bool_]) -> NDArray[Any]:
    """The values in turn, with NaN for each gap. As in pandas, only a gap makes floats of them."""
    if is_present.all():
        return np.array(values)
    spread = np.full(len(is_present), np.nan)
    spread[is_present] = values
    return spread
