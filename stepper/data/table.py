"""A table, whatever its source, before anything in it is chosen or left out."""

from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice

import numpy as np

from stepper.data.account import Account
from stepper.data.cells import Cells, mostly_numbers
from stepper.data.dataset import Original
from stepper.step import Points, Rows, Values
from stepper.text import InputError, Message
from stepper.text.checks import column_index


@dataclass(eq=False)
class Column:
    name: str
    cells: Cells | Values  # text to be read, or numbers already
    declared: str = ""  # by the source: "class", "category", "ignored", or "other", such as dates
    headings: tuple[str, ...] = ()  # the cells that its name is made from; none if it is made up
    is_padded: bool = False  # whether it is written as codes are: 0007, 0120

    @cached_property
    def without_unit(self) -> Cells | Values:
        return self.cells.without_unit() if isinstance(self.cells, Cells) else self.cells

    @cached_property
    def is_numeric(self) -> bool:
        if isinstance(self.without_unit, np.ndarray):
            return not (np.isnan(self.without_unit[0]) and np.isnan(self.without_unit).all())
        return mostly_numbers(self.without_unit.sample)

    @cached_property
    def evident_mark(self) -> str | None:
        return self.without_unit.evident_mark() if isinstance(self.without_unit, Cells) else None

    @property
    def is_empty(self) -> bool:
        return not (self.cells.sample if isinstance(self.cells, Cells) else self.is_numeric)

    def texts(self, most: int | None = None) -> list[str]:
        if isinstance(self.cells, Cells):
            return list(map(str.strip, islice(self.cells, most)))
        return [
            "" if np.isnan(x) else str(x).removesuffix(".0") for x in self.cells[:most].tolist()
        ]


@dataclass(eq=False)
class Table:
    columns: list[Column]
    rows: Rows  # the number of each, as in `Data.rows`
    account: Account = field(default_factory=Account)  # of all that lay around these rows
    notes: list[Message] = field(default_factory=list)
    problem: InputError | None = None  # held back, so that a preview can still show the table
    original: Original | None = None
    index: Column | None = None  # a frame's, if it labels the rows
    is_file: bool = False
    all_measurements: bool = False  # as in an array, where nothing is guessed
    array: Points | None = None  # all the columns at once, to save a copy

    def __post_init__(self) -> None:
        taken: set[str] = set()
        # A name that is made up gives way to one that the source has.
        for j, column in sorted(enumerate(self.columns), key=lambda pair: not pair[1].name):
            stem, copy = column.name or f"x{j}", 1
            column.name = stem
            while column.name in taken:
                copy += 1
                column.name = f"{stem} ({copy})"
            taken.add(column.name)

    @cached_property
    def has_headings(self) -> bool:
        return any(column.headings for column in self.columns)

    @property
    def source_rows(self) -> Rows:
        """The numbers of all the rows under the header, with those that are no data."""
        return self.original.row_numbers if self.original else self.rows

    @cached_property
    def evident_marks(self) -> set[str]:
        """The decimal marks that the columns of numbers are seen to use."""
        return {mark for c in self.columns if c.is_numeric and (mark := c.evident_mark)}

    def column(self, key: object) -> Column | None:
        """The column that an option names, by name or position. None if it names none."""
        if key is None or isinstance(key, bool | list):
            return None
        if self.index and self.index.headings and key == self.index.name:
            return next((column for column in self.columns if column.name == key), self.index)
        return self.columns[column_index([column.name for column in self.columns], key)]
