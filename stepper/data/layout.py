"""Find the table in a file's rows: past the titles, under the headers, above the footnotes."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, islice

import numpy as np

from stepper.data.cells import Cells, is_missing, is_number, mostly_numbers, read_number, unit_of
from stepper.data.columns import Column, Table
from stepper.step import Rows
from stepper.text import InputError, Message

Row = list[str]
Numbered = tuple[int, Row]  # with its number in the file
_SAMPLE_ROWS = 200
_BLOCK_CELLS = 20_000
_TOTALS = {"total", "totals", "grand total", "sum", "합계", "총계", "총합계", "계"}


def find_table(all_rows: Iterable[Row], name: str, header: bool | None) -> Table:
    rest = (entry for entry in enumerate(all_rows, 1) if not _is_blank_or_comment(entry[1]))
    top = list(islice(rest, _SAMPLE_ROWS))
    if not top:
        raise InputError("file.empty", file=name)
    numbers, rows = [number for number, _ in top], [row for _, row in top]
    bare = _without_units(rows)
    sample = [row for row in bare if any(map(is_number, row))]
    if not sample:
        raise InputError("no_numbers")
    width = Counter(map(len, sample[::-1])).most_common(1)[0][0]
    start = _body_start(bare, width, header)
    head = _header_rows(rows[:start], numbers, width)
    table = _body(chain(top[start:], rest), head, max([width, *map(_filled_width, head)]))
    if _is_total(rows[start]):
        table.notes.append(Message("data.total", row=numbers[start]))
    if head and header is None and any(map(is_number, head[-1])):
        table.notes.append(Message("data.number_names", row=numbers[start - 1]))
    return table


def _body(rows: Iterator[Numbered], head: list[Row], width: int) -> Table:
    """The columns, filled a block of rows at a time."""
    cells = [Cells() for _ in range(width)]
    numbers: list[Rows] = []
    below: list[Numbered] = []  # footnotes, unless more data follows
    while block := list(islice(rows, _BLOCK_CELLS // width + 20)):
        if end := _body_end(block, width):
            body, below = below + block[:end], []
            numbers.append(np.array([number for number, _ in body]))
            fitted = [row if len(row) == width else _fitted(row, width, i) for i, row in body]
            for column, part in zip(cells, zip(*fitted, strict=True), strict=True):
                column.extend(part)
        below += block[end:]
    if not numbers:
        raise InputError("no_numbers")
    columns = [
        Column(name, cells[j], headings=tuple(row[j].strip() for row in head if j < len(row)))
        for j, name in enumerate(_names(head, width))
        if name or any(cells[j])
    ]
    notes = [Message("data.footnotes", rows=[number for number, _ in below])] if below else []
    return Table(columns, np.concatenate(numbers), notes)


def _without_units(rows: list[Row]) -> list[Row]:
    """By column, so that 100m stays a name where it heads a column of times."""
    bare = [row.copy() for row in rows]
    for j in {j for row in rows for j, cell in enumerate(row) if unit_of(cell)}:
        reaching = [row for row in bare if j < len(row)]
        column = Cells([row[j] for row in reaching]).without_unit()
        for row, cell in zip(reaching, column, strict=True):
            row[j] = cell
    return bare


def _is_blank_or_comment(row: Row) -> bool:
    first = row[0].strip() if row else ""
    if first[:1] == "#":
        return len(row) == 1 and not is_missing(first)
    return not first and not "".join(row).strip()


def _filled(row: Row) -> int:
    return sum(bool(cell.strip()) for cell in row)


def _filled_width(row: Row) -> int:
    return max((i for i, cell in enumerate(row, 1) if cell.strip()), default=0)


def _body_start(rows: list[Row], width: int, header: bool | None) -> int:
    """How many rows come before the data."""
    full = [row for row in rows if len(row) == width and any(map(is_number, row))]
    numeric = [j for j, cells in enumerate(zip(*full, strict=True)) if mostly_numbers(cells)]
    start, named = _preamble(rows, numeric), False
    for i, row in enumerate(rows[start:], start):
        cells = [row[j] for j in numeric if j < len(row) and not is_missing(row[j])]
        values = [cell for cell in cells if is_number(cell)]
        alone = width > 1 and _filled(row) == 1
        if not values and (cells or not named):
            start, named = i + 1, named or not alone
        elif values and not (alone and not named):
            has_words = len(values) < len(cells) and all(cell.isdigit() for cell in values)
            # A lower header row leaves the corner blank, or repeats it.
            is_lower = named and 0 not in numeric and row[0].strip() in ("", rows[i - 1][0].strip())
            is_names = _numbers_as_names(row, values, rows[i + 1 : i + 50])
            is_header = is_lower and is_names if named else header or has_words or is_names
            if header is False or not is_header:
                break
            start, named = i + 1, True
    return start


def _preamble(rows: list[Row], numeric: list[int]) -> int:
    """How many narrow rows, such as `Sample size,30`, stand above a header of words."""
    start = widest = 0
    for i, row in enumerate(rows[:10]):
        words = [
            j for j in numeric if j < len(row) and not (is_missing(row[j]) or is_number(row[j]))
        ]
        if _filled(row) > widest and words == numeric and i < len(rows) - 1:
            start = i
        if (widest := max(widest, _filled(row))) > 2 or sum(map(is_number, row)) > 1:
            break
    return start


def _numbers_as_names(row: Row, cells: list[str], below: list[Row]) -> bool:
    """Whether a row of numbers is a header: years, or the 0, 1, 2 that pandas writes."""
    if not below or not all(re.fullmatch(r"\d{1,6}", cell.strip()) for cell in cells):
        return False
    names = [int(cell) for cell in cells]
    numbers = (read_number(cell, mark) for line in below for cell in line for mark in ".,")
    values = [value for value in numbers if value is not None]
    if len(names) == 1:
        is_far = not any(1000 <= value <= 4000 for value in values)
        return _filled(row) > 1 and 1900 <= names[0] <= 2100 and is_far
    if names == list(range(len(names))):
        has_index = not row[0].strip() and below[0][0].strip() == "0"
        return has_index or len(names) > 5 or any(not value.is_integer() for value in values)
    years = sorted(names) in (names, names[::-1]) and min(names) >= 1900 and max(names) <= 2100
    return years and 2 * sum(1900 <= value <= 2100 for value in values) < len(values)


def _body_end(rows: list[Numbered], width: int) -> int:
    end = len(rows)
    while end and is_under_the_table(rows[end - 1][1], width):
        end -= 1
    return end


def is_under_the_table(row: Row, width: int) -> bool:
    """Whether a last row is a footnote or a total."""
    return width > 1 and (_is_footnote(row, width) or _is_total(row))


def _is_footnote(row: Row, width: int) -> bool:
    is_prose = not any(map(is_number, row)) and not all(map(is_missing, row))
    return is_prose and (_filled(row) == 1 or len(row) != width)


def _is_total(row: Row) -> bool:
    return any(cell.strip(" :").lower() in _TOTALS for cell in row[:2])


def _header_rows(above: list[Row], numbers: list[int], width: int) -> list[Row]:
    """The last row above the data, and those next to it that are not titles."""
    if not above or (width > 1 and len(above[-1]) == 1):
        return []
    first = len(above) - 1
    while first and numbers[first - 1] == numbers[first] - 1:
        row = above[first - 1]
        is_aligned = len(row) >= width and _filled_width(row) <= max(width, len(above[-1]))
        if not is_aligned or (_filled(row) == 1 and row[0].strip()):
            break
        first -= 1
    head = above[first:]
    if head[-1][0] == "#" and len(head[-1]) == width + 1:  # NumPy writes its header as a comment
        return [head[-1][1:]]
    if len(head) == 1 and len(head[0]) == width - 1:  # R writes no name over its row names
        return [["", *head[0]]]
    return head


def _names(head: list[Row], width: int) -> list[str]:
    """Each column's headings, top down. A merged cell spans the blanks to its right."""
    parts: list[list[str]] = [[] for _ in range(width)]
    for depth, row in enumerate(head):
        spanning = ""
        for j in range(width):
            cell = " ".join(row[j].split()) if j < len(row) else ""
            has_name_below = any(j < len(lower) and lower[j].strip() for lower in head[depth + 1 :])
            spanning = cell or (spanning if has_name_below else "")
            if spanning and spanning not in parts[j]:
                parts[j].append(spanning)
    return [" ".join(part) for part in parts]


def _fitted(row: Row, width: int, number: int) -> Row:
    """A short row lacks its last values. A long one cannot be lined up with the columns."""
    if _filled_width(row) > width:
        raise InputError("file.long_row", row=number, cells=_filled_width(row), width=width)
    return (row + [""] * width)[:width]
