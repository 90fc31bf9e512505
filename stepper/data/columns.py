"""From a table's columns, whatever its source, to the measurements that are clustered."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from stepper.data.cells import Cells, is_missing, is_number, mostly_numbers, read_numbers
from stepper.data.dataset import Data
from stepper.step import Rows, Values
from stepper.text import InputError, Message
from stepper.text.checks import column_index

LARGEST = 1e100  # so that squares, and sums of them, stay finite
_ID_NAME = re.compile(
    r"(?i:no\.?|#|index|idx|row|unnamed: 0|(.*[ _.-])?id|.*번호|순번|연번|학번)|.*[a-z](ID|Id)"
)
_DATE_NAME = re.compile(r"(.*[ _.-])?(date|timestamp)|.*(날짜|일자|일시)", re.IGNORECASE)


@dataclass(eq=False)
class Column:
    name: str
    cells: Cells | Values  # text to be read, or numbers already
    categorical: bool = False  # as a data frame can declare, even of numbers
    headings: tuple[str, ...] = ()  # the cells that a name of several rows is made from

    @cached_property
    def figures(self) -> Cells | Values:
        return self.cells.without_unit() if isinstance(self.cells, Cells) else self.cells

    @cached_property
    def is_numeric(self) -> bool:
        if isinstance(self.figures, np.ndarray):
            return not np.isnan(self.figures).all()
        return mostly_numbers(self.figures.sample)

    @cached_property
    def evident_mark(self) -> str | None:
        return self.figures.evident_mark() if isinstance(self.figures, Cells) else None


@dataclass
class Table:
    columns: list[Column]
    rows: Rows
    notes: list[Message] = field(default_factory=list)
    sep: str | None = None
    all_measurements: bool = False  # as in an array, where no column is an ID

    @cached_property
    def evident_marks(self) -> set[str]:
        """The decimal marks that the columns of numbers are seen to use."""
        return {mark for c in self.columns if c.is_numeric and (mark := c.evident_mark)}


def measurements(
    table: Table,
    name: str,
    wanted: Sequence[str | int] | None,
    classes: str | int | None,
    decimal: str | None,
) -> Data:
    """The chosen columns, or else all that are measurements, on the rows that have them all."""
    unnamed = [column for column in table.columns if not column.name]
    has_header = len(unnamed) < len(table.columns)
    give_distinct_names(table.columns)
    notes = list(table.notes)
    names = [column.name for column in table.columns]
    known = None if classes is None else table.columns[column_index(names, classes)]
    candidates = chosen = [column for column in table.columns if column is not known]
    if wanted is not None:
        names = [column.name for column in candidates]
        chosen = [candidates[column_index(names, key)] for key in wanted]
    elif not table.all_measurements:
        numeric = [column.is_numeric for column in chosen]
        measured = [column.is_numeric and not column.categorical for column in chosen]
        chosen = _keep(chosen, measured if any(measured) else numeric, "text", notes)
    values = [_values(column, table, decimal) for column in chosen]
    if wanted is None and not table.all_measurements and len(chosen) > 1:
        leads = chosen[0] is table.columns[0]
        nameless = has_header and chosen[0] in unnamed
        keep = [
            not _is_id(column, numbers, j == 0 and leads, nameless)
            for j, (column, numbers) in enumerate(zip(chosen, values, strict=True))
        ]
        if any(keep):
            chosen = _keep(chosen, keep, "id", notes)
            values = [numbers for numbers, kept in zip(values, keep, strict=True) if kept]
    if not chosen:
        raise InputError("no_numbers")
    X = np.column_stack(values)
    del values  # of a large file, each copy is hundreds of megabytes
    whole = ~np.isnan(X).any(axis=1)
    if not whole.any():
        raise InputError("no_whole_row", columns=[c.name for c in chosen])
    rows = table.rows
    if not whole.all():
        gaps = rows[~whole].tolist()
        notes.append(Message("data.missing", n=len(gaps), rows=gaps))
        X, rows = X[whole], rows[whole]
    groups = None if known is None else _classes(known)[whole]
    return Data(X, [c.name for c in chosen], groups, rows, name, tuple(notes))


def give_distinct_names(columns: list[Column]) -> None:
    taken: set[str] = set()
    for j, column in enumerate(columns):
        stem, copy = column.name or f"x{j}", 1
        column.name = stem
        while column.name in taken:
            copy += 1
            column.name = f"{stem} ({copy})"
        taken.add(column.name)


def _keep(columns: list[Column], keep: list[bool], why: str, notes: list[Message]) -> list[Column]:
    if dropped := [column.name for column, kept in zip(columns, keep, strict=True) if not kept]:
        notes.append(Message(f"data.{why}_columns", columns=dropped))
    return [column for column, kept in zip(columns, keep, strict=True) if kept]


def _values(column: Column, table: Table, decimal: str | None) -> Values:
    if isinstance(column.figures, np.ndarray):
        values = column.figures
    else:
        mark = decimal or _decimal_mark(column, column.figures, table)
        values, stray = read_numbers(column.figures, mark)
        if stray:
            row, word = table.rows[stray[0]], stray[1].strip()[:40]
            raise InputError("stray_word", column=column.name, row=row, word=word)
    if len(huge := np.flatnonzero(np.abs(values) > LARGEST)):
        raise InputError("huge", column=column.name, row=table.rows[huge[0]], value=values[huge[0]])
    return values


def _decimal_mark(column: Column, cells: Cells, table: Table) -> str:
    """The column's own cells settle it if they can; then the other columns; then the separator."""
    if not cells.holds(",") and not cells.holds("."):
        return "."
    if column.evident_mark:
        return column.evident_mark
    if len(marks := table.evident_marks) == 1:
        return next(iter(marks))
    # Semicolons go with decimal commas. Columns that disagree leave both marks in doubt.
    usual, doubtful = (",", ".") if table.sep == ";" else (".", "" if table.sep == "," else ",")
    for mark in ".," if marks else doubtful:
        if example := next((cell for cell in cells if mark in cell and is_number(cell)), None):
            raise InputError("ambiguous_mark", column=column.name, example=example.strip())
    return usual


def _is_id(column: Column, values: Values, first: bool, nameless: bool) -> bool:
    """Whether a column numbers or dates the rows, and measures nothing."""
    names = (column.name, *column.headings)
    if any(map(_DATE_NAME.fullmatch, names)):
        return True
    present = values[~np.isnan(values)]
    if (present != np.round(present)).any():
        return False
    if any(map(_ID_NAME.fullmatch, names)) or (first and nameless):
        return True
    counts = len(values) >= 5 and values[0] in (0, 1) and bool((np.diff(values) == 1).all())
    return first and counts and column.name.lower() != "x"


def _classes(column: Column) -> NDArray[Any]:
    if isinstance(column.cells, np.ndarray):
        return column.cells
    return np.array(["" if is_missing(cell) else cell.strip() for cell in column.cells])
