"""The numbers in a table's columns, and the errors for cells that are not what they seem."""

from itertools import compress
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from stepper.data.cells import UNIT_SIGNS, Cells, is_number, read_numbers, unit_of
from stepper.data.table import Column, Table
from stepper.step import Points, Values
from stepper.text import InputError
from stepper.text.options import Option

LARGEST = 1e100  # so that squares, and sums of them, stay finite
_BLOCK_ROWS = 4000


class Numbers(NamedTuple):
    values: Values  # NaN where there is none
    strays: list[int]  # the places of words among them
    mark: str | None = None  # the decimal mark, if any cell has one
    doubt: str = ""  # a cell that the other mark would suit as well


class TableNumbers(dict[Column, Numbers]):
    """Each column is read when it is first asked for."""

    def __init__(self, table: Table, decimal: str | None) -> None:
        self.table, self.decimal = table, decimal or table.account.decimal

    def __missing__(self, column: Column) -> Numbers:
        return self.setdefault(column, numbers_in(column, self.table, self.decimal))

    def has_no_words(self, column: Column, rows: NDArray[np.bool_]) -> bool:
        return column.is_numeric and not rows[self[column].strays].any()

    def stacked(self, columns: list[Column]) -> Points:
        """A few rows at a time, which stay in the processor's cache while each column is copied."""
        X = np.empty((len(self.table.rows), len(columns)))
        for start in range(0, len(X) if columns else 0, _BLOCK_ROWS):
            rows = slice(start, start + _BLOCK_ROWS)
            np.stack([self[column].values[rows] for column in columns], axis=1, out=X[rows])
        return X


def numbers_in(column: Column, table: Table, decimal: str | None) -> Numbers:
    cells = column.without_unit
    if isinstance(cells, np.ndarray):
        return Numbers(cells, [])
    if not cells.holds(",") and not cells.holds("."):
        return Numbers(*read_numbers(cells, "."))
    mark, doubt = (decimal, "") if decimal else _decimal_mark(column, cells, table)
    return Numbers(*read_numbers(cells, mark), mark, doubt)


def fault_in(
    column: Column, numbers: Numbers, table: Table, kept: NDArray[np.bool_]
) -> InputError | None:
    """What keeps a column from being clustered. Only the `kept` rows count."""
    name, values = column.name, numbers.values
    if numbers.doubt:
        one, other = Option("decimal", "."), Option("decimal", ",")
        return InputError(
            "ambiguous_mark", column=name, example=numbers.doubt, one=one, other=other
        )
    if isinstance(cells := column.cells, Cells):
        if (i := next((i for i in numbers.strays if kept[i]), None)) is not None:
            row, word = int(table.rows[i]), cells[i].strip()[:40]
            if i == 0 and table.is_file:
                option = Option("header", row)
                return InputError("stray_heading", column=name, row=row, word=word, option=option)
            return InputError(
                "stray_word", column=name, row=row, word=word, option=Option("columns")
            )
        if mixed := _mixed_units(cells, kept & ~np.isnan(values) & (values != 0)):
            one_cell, other_cell = (cells[i].strip() for i in mixed)
            row = table.rows[mixed[1]]
            return InputError("mixed_units", column=name, one=one_cell, other=other_cell, row=row)
    if len(huge := np.flatnonzero((np.abs(values) > LARGEST) & kept)):
        return InputError("huge", column=name, row=table.rows[huge[0]], value=values[huge[0]])
    return None


def _decimal_mark(column: Column, cells: Cells, table: Table) -> tuple[str, str]:
    """The column's own cells settle it if they can; then the other columns; then the separator."""
    if column.evident_mark:
        return column.evident_mark, ""
    if len(marks := table.evident_marks) == 1:
        return next(iter(marks)), ""
    # Semicolons go with decimal commas. Columns that disagree leave both marks in doubt.
    sep = table.account.sep
    usual, doubtful = (",", ".") if sep == ";" else (".", "" if sep == "," else ",")
    if sep not in (",", None) and any(cell.strip().lstrip("-").isdigit() for cell in cells.sample):
        doubtful = ".,"  # beside 980, 12.345 is as likely to be in the thousands
    for mark in ".," if marks else doubtful:
        if example := next((cell for cell in cells if mark in cell and is_number(cell)), None):
            return usual, example.strip()
    return usual, ""


def _mixed_units(cells: Cells, counted: NDArray[np.bool_]) -> list[int]:
    """The places of two cells in different units. A bare amount is taken to be in the column's
    currency, but 0.5 beside 45% could mean two things."""
    signs = [sign for sign in UNIT_SIGNS if cells.holds(sign)]
    if not signs or (len(signs) == 1 and signs != ["%"] and not any(map(unit_of, cells.sample))):
        return []
    firsts: dict[str, int] = {}
    for i, cell in compress(enumerate(cells), counted):
        unit = next((sign for sign in signs if sign in cell), "") or unit_of(cell).strip()
        if unit or "%" in signs:
            firsts.setdefault("₩" if unit == "원" else unit, i)
    return list(firsts.values())[:2] if len(firsts) > 1 else []
