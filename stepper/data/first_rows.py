"""A file's first rows, and the shape that its rows of data have."""

import re
from collections import Counter

from stepper.data.cells import Cells, is_missing, is_number, mostly_numbers, unit_of
from stepper.data.grid import Grid, Numbered, Row, cell_at, filled, lined_up
from stepper.text import InputError


class FirstRows:
    """Those that are not empty. `header` is the option of `load`."""

    def __init__(self, top: list[Numbered], grid: Grid, header: bool | int | None) -> None:
        self.grid, self.header = grid, header
        self.numbers, written = [number for number, _ in top], [row for _, row in top]
        self.given: int | None = None  # the place of a header row that is named
        if not isinstance(header, bool | None):
            if header not in self.numbers:
                raise InputError("file.no_header_row", row=header)
            self.given = self.numbers.index(header)
        bare = _without_units(written)
        body = bare[0 if self.given is None else self.given + 1 :]
        self.data = [row for row in body if any(map(is_number, row)) and not is_remark(row)] or bare
        self.width = _usual_width(self.data)
        self.written = [lined_up(row, self.width, grid.sep) for row in written]
        self.rows = [lined_up(row, self.width, grid.sep) for row in bare]
        columns = list(zip(*(row for row in self.data if len(row) == self.width), strict=True))
        self.numeric = [j for j, cells in enumerate(columns) if mostly_numbers(cells)]
        self.used = [j for j, cells in enumerate(columns) if 2 * filled(cells) >= len(cells)]
        self.label_place = next((j for j in self.used[:1] if j not in self.numeric), None)

    def label(self, row: Row) -> str:
        return "" if self.label_place is None else cell_at(row, self.label_place)

    def values_and_words(self, row: Row) -> tuple[Row, Row]:
        """What a row has in the columns of numbers."""
        cells = [row[j] for j in self.numeric if j < len(row) and not is_missing(row[j])]
        return [c for c in cells if is_number(c)], [c for c in cells if not is_number(c)]

    def follows_a_gap(self, i: int) -> bool:
        return self.numbers[i - 1] + 1 < self.numbers[i]

    def is_plain_data(self, row: Row) -> bool:
        values, words = self.values_and_words(row)
        is_full = len(row) == self.width and not self.is_narrow(row)
        return bool(values) and not words and is_full and not row[0].startswith("% ")

    def is_narrow(self, row: Row) -> bool:
        """Such as `Sample size,30`. A blank corner does not count against a header."""
        cells = filled(row) + (bool(self.used) and not cell_at(row, self.used[0]))
        return cells < len(self.used) and cells <= max(2, len(self.used) / 2)

    def is_prose(self, row: Row) -> bool:
        """More words between spaces than any row of data has cells."""
        if self.grid.sep != " " or row[0] == "#" or len(row) <= self.width:
            return False
        return all(len(data) != len(row) or self.values_and_words(data)[1] for data in self.data)

    def tell_columns_apart(self, head: list[Row]) -> bool:
        """Whether these rows give each column a name of its own. The first may go without."""
        shift = len(head[-1]) == self.width - 1 and self.grid.sep != ","  # as under R's row names
        names = [tuple(cell_at(row, j - shift) for row in head) for j in self.used]
        return all(map(any, names[1:])) and len(set(names)) == len(names)


def is_remark(row: Row) -> bool:
    """A comment that the separator has cut up. The last one may name the columns."""
    return bool(re.match(r"#([ #]|$)|% \d+$", row[0]))


def _usual_width(rows: list[Row]) -> int:
    """The commonest length. Lines such as `Rate,100` that lead up to wider rows do not count."""
    start = next((i for i, row in enumerate(rows) if len(row) != 2 or is_number(row[0])), 0)
    rest = rows[start:]
    lengths = [len(row) for row in (rest if min(map(len, rest)) > 2 and rest[1:] else rows)]
    return Counter(lengths[::-1]).most_common(1)[0][0]


def _without_units(rows: list[Row]) -> list[Row]:
    """By column, so that 100m stays a name where it heads a column of times."""
    bare = [row.copy() for row in rows]
    for j in {j for row in rows for j, cell in enumerate(row) if unit_of(cell)}:
        reaching = [row for row in bare if j < len(row)]
        column = Cells([row[j] for row in reaching]).without_unit()
        for row, cell in zip(reaching, column, strict=True):
            row[j] = cell
    return bare
