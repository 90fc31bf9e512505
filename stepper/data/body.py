"""From a file's rows to a table's columns, keeping count of every row that is not data."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import chain, islice
from operator import itemgetter
from typing import Any, NamedTuple

import numpy as np

from stepper.data.account import Account
from stepper.data.cells import Cells, is_missing, is_number, is_word
from stepper.data.grid import Grid, Numbered, Row, filled, filled_width, lined_up
from stepper.data.layout import Layout, find_layout
from stepper.data.separators import ONE_COLUMN
from stepper.data.table import Column, Table
from stepper.step import Rows
from stepper.text import InputError, Message
from stepper.text.options import Option

_SAMPLE_ROWS = 200
_BLOCK_CELLS = 3000  # more keep the garbage collector busy
_CELL_ERROR = re.compile(r"#[A-Z/0]+[!?]")


class Body(NamedTuple):
    table: Table
    header: list[str] | None  # as written, over blank columns too
    width: int
    row_numbers: Rows  # as in `Original`


def find_table(grid: Grid, name: str, options: Mapping[str, Any]) -> Body:
    header = options.get("header")
    reader = _Reader(grid, None if isinstance(header, bool) else header)
    rest = reader.rows_with_content()
    top = list(islice(rest, _SAMPLE_ROWS + (reader.header_row or 0)))
    if not top:
        raise InputError("file.empty", file=name)
    layout = find_layout(top, grid, header)
    reader.roles["header"] += layout.header_rows
    for number, row in top[: layout.start]:
        if number not in layout.header_rows:
            reader.roles["comment" if row[0].startswith("#") else "title"].append(number)
    reader.read(chain(top[layout.start :], rest), layout)
    guessed = {"header"} if header is None and not grid.declaration else set()
    if "encoding" not in options and grid.encoding not in (None, "utf-8"):
        guessed.add("encoding")
    if "sheet" not in options and grid.sheets:
        guessed.add("sheet")
    return reader.body(layout, frozenset(guessed))


class _Reader:
    def __init__(self, grid: Grid, header_row: int | None) -> None:
        self.grid, self.header_row = grid, header_row
        self.roles: dict[str, list[int]] = defaultdict(list)  # of all rows but the data's
        self.empty_lines: list[int] = []
        self.realigned: list[int] = []
        self.numbers: list[Rows] = []
        self.cells: list[Cells] = []
        self.last = 0
        self.problem: InputError | None = None

    def rows_with_content(self) -> Iterator[Numbered]:
        declared = self.grid.declaration
        marker, start = ("%", len(declared.rows)) if declared else ("#", 0)
        self.last = start
        try:
            for number, row in enumerate(islice(self.grid.rows(), start, None), start + 1):
                first = row[0].strip() if row else ""
                if not first and not "".join(row).strip():
                    self.roles["blank"].append(number)
                    if not row or (len(row) == 1 and self.grid.sep not in (None, ONE_COLUMN)):
                        self.empty_lines.append(number)
                        continue
                elif first[:1] == marker and self._is_comment(number, row):
                    self.roles["comment"].append(number)
                else:
                    yield number, row
                self.last = number
        except InputError as error:
            if not self.last:
                raise
            self.problem = error

    def read(self, rows: Iterator[Numbered], layout: Layout) -> None:
        """Fill the columns, a block of rows at a time."""
        self.cells = [Cells() for _ in range(layout.width)]
        below: list[Numbered] = []  # footnotes, unless more data follows
        while block := list(islice(rows, _BLOCK_CELLS // layout.width + 20)):
            end = len(block)
            while end and self._is_footnote(*block[end - 1], layout):
                end -= 1
            if end:
                self._add(below + block[:end], layout)
                below = []
            below += block[end:]
        self.roles["footnote"] += [number for number, _ in below]

    def body(self, layout: Layout, guessed: frozenset[str]) -> Body:
        if not self.numbers:
            raise self.problem or InputError("no_numbers")
        rows, grid = np.concatenate(self.numbers), self.grid
        used = [j for j, cells in enumerate(self.cells) if layout.names[j] or any(cells)]
        columns = [
            Column(layout.names[j], cells, layout.kinds[j], layout.headings(j), cells.is_padded())
            for j, cells in ((j, self.cells[j]) for j in used)
        ]
        self.roles["blank"] = [number for number in self.roles["blank"] if number <= self.last]
        account = Account(
            {role: np.array(sorted(numbers)) for role, numbers in self.roles.items() if numbers},
            blank_columns=tuple(j + 1 for j in sorted(set(range(used[-1])) - set(used))),
            sheets=grid.sheets,
            sep=grid.sep,
            decimal="." if grid.declaration else None,
            encoding=grid.encoding,
            guessed=guessed,
        )
        notes = list(layout.notes)
        if self.realigned:
            notes.append(Message("data.doubled_tabs", rows=self.realigned))
        problem = layout.problem or self._swallowed_rows(columns, rows) or self.problem
        table = Table(columns, rows, account, notes, problem, is_file=True)
        under = np.arange(max(layout.header_rows, default=rows[0] - 1), self.last) + 1
        no_rows = self.empty_lines + (self.roles["comment"] if grid.declaration else [])
        width = max(used[-1] + 1, layout.width if grid.typed_rows else 0)
        header = layout.written_names()[:width] if layout.header_rows else None
        return Body(table, header, width, under[~np.isin(under, no_rows)])

    def _is_comment(self, number: int, row: Row) -> bool:
        is_value = is_missing(row[0]) or _CELL_ERROR.fullmatch(row[0])
        return len(row) == 1 and not is_value and number != self.header_row

    def _is_footnote(self, number: int, row: Row, layout: Layout) -> bool:
        if layout.width == 1 or self.grid.declaration or not any(map(is_word, row)):
            return False
        if self.grid.sep == " " and is_word(row[0]) and len(row) > layout.width + 2:
            return True
        is_short = filled(row) <= 2 < layout.width
        measured = [row[j] for j in layout.numeric if j < len(row)]
        if any(map(is_number, measured)):
            return is_short and row[0].strip().endswith(":")
        is_misplaced = any(map(is_word, measured))
        is_apart = number - 1 in self.roles["blank"]
        is_ragged = len(row) != layout.width
        return filled(row) == 1 or is_ragged or is_apart or (is_short and is_misplaced)

    def _add(self, block: list[Numbered], layout: Layout) -> None:
        width, head = layout.width, layout.head
        firsts = {"#", "##", *(row[0] for row in head)}
        rows = [row for _, row in block]
        if set(map(len, rows)) != {width} or not firsts.isdisjoint(map(itemgetter(0), rows)):
            block = [
                (i, self._fitted(row, width, i))
                for i, row in block
                if self._is_data(i, row, layout)
            ]
            rows = [row for _, row in block]
        if block:
            self.numbers.append(np.array([number for number, _ in block]))
            parts = zip(*rows, strict=True)
            for column, part in zip(self.cells, parts, strict=True):
                column.extend(part)

    def _is_data(self, number: int, row: Row, layout: Layout) -> bool:
        if row in layout.head and any(map(is_word, row)):  # as where files are joined end to end
            self.roles["repeat"].append(number)
        elif row[0][:2] in ("#", "# ", "##") and (len(row) != layout.width or self.grid.sep == " "):
            self.roles["comment"].append(number)
        else:
            return True
        return False

    def _fitted(self, row: Row, width: int, number: int) -> Row:
        """A short row lacks its last values. A long one cannot be lined up with the columns."""
        if len(row) == width:
            return row
        if (fitted := lined_up(row, width, self.grid.sep)) is not row:
            self.realigned.append(number)
        elif not self.problem and (cells := filled_width(row)) > width:
            self.problem = InputError(
                "file.long_row", row=number, cells=cells, width=width, option=Option("header")
            )
        return (fitted + [""] * width)[:width]

    def _swallowed_rows(self, columns: list[Column], rows: Rows) -> InputError | None:
        """Two stray quotation marks, such as dittos, make one cell of the rows between them."""
        sep, per_row = self.grid.sep, max(len(self.cells) - 1, 1)
        for cells in (column.cells for column in columns):
            if sep and isinstance(cells, Cells) and cells.holds("\n"):
                for number, cell in zip(rows, cells, strict=True):
                    is_rows = "\n" in cell and cell.count(sep) >= per_row * cell.count("\n")
                    if is_rows and any(map(is_number, cell.replace("\n", sep).split(sep))):
                        return InputError("file.stray_quote", row=number)
        return None
