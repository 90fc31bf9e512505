"""Find the table in a file's rows: past the titles, under the headers, above the footnotes."""

from collections import Counter
from itertools import pairwise

import numpy as np

from stepper.data.cells import is_missing, is_number, mostly_numbers, read_number
from stepper.data.columns import Column, Table
from stepper.text import InputError, Message

Row = list[str]
_SAMPLE_ROWS = 200
_TOTALS = {"total", "totals", "grand total", "sum", "합계", "총계", "총합계", "계"}


def find_table(all_rows: list[Row], name: str, header: bool | None) -> Table:
    numbers = [i for i, row in enumerate(all_rows, 1) if row and (row[0] or any(row))]
    numbers = [i for i in numbers if not _is_blank_or_comment(all_rows[i - 1])]
    rows = [all_rows[i - 1] for i in numbers]
    if not rows:
        raise InputError("file.empty", file=name)
    sample = [row for row in rows[:_SAMPLE_ROWS] if any(map(is_number, row))]
    if not sample:
        raise InputError("no_numbers")
    width = Counter(map(len, sample[::-1])).most_common(1)[0][0]
    start, end = _body_start(rows, width, header), _body_end(rows, width)
    if start >= end:
        raise InputError("no_numbers")
    head = _header_rows(rows[:start], numbers, width)
    width = max([width, *(_filled_width(row) for row in head)])
    body = [
        row if len(row) == width else _fitted(row, width, number)
        for row, number in zip(rows[start:end], numbers[start:end], strict=True)
    ]
    columns = [
        Column(title, cells)
        for title, cells in zip(_names(head, width), zip(*body, strict=True), strict=True)
        if title or any(cells)
    ]
    notes = [Message("data.footnotes", rows=numbers[end:])] if end < len(rows) else []
    if _is_total(body[0]):
        notes.append(Message("data.total", row=numbers[start]))
    return Table(columns, np.array(numbers[start:end]), notes)


def _is_blank_or_comment(row: Row) -> bool:
    first = row[0].strip()
    if first[:1] == "#":
        return len(row) == 1 and not is_missing(first)
    return not first and not "".join(row).strip()


def _filled(row: Row) -> int:
    return sum(bool(cell.strip()) for cell in row)


def _filled_width(row: Row) -> int:
    return max((i for i, cell in enumerate(row, 1) if cell.strip()), default=0)


def _body_start(rows: list[Row], width: int, header: bool | None) -> int:
    """How many rows come before the data."""
    full = [row for row in rows[:_SAMPLE_ROWS] if len(row) == width and any(map(is_number, row))]
    numeric = [j for j, cells in enumerate(zip(*full, strict=True)) if mostly_numbers(cells)]
    start, named = 0, False
    for i, row in enumerate(rows[:_SAMPLE_ROWS]):
        cells = [row[j] for j in numeric if j < len(row) and not is_missing(row[j])]
        values = [cell for cell in cells if is_number(cell)]
        alone = width > 1 and _filled(row) == 1
        if not values and (cells or alone or not named):
            start, named = i + 1, named or not alone
        elif values and not (alone and not named):
            has_words = len(values) < len(cells) and all(cell.isdigit() for cell in values)
            if named or header is False:
                break
            if not (header or has_words or _numbers_as_names(values, rows[i + 1 : i + 50])):
                break
            start, named = i + 1, True
    return start


def _numbers_as_names(cells: list[str], below: list[Row]) -> bool:
    """Whether a first row of numbers is a header: years, or the 0, 1, 2 that pandas writes."""
    if len(cells) < 2 or not below or not all(cell.strip().isdecimal() for cell in cells):
        return False
    names = [int(cell) for cell in cells]
    values = [v for row in below for cell in row if (v := read_number(cell, ".")) is not None]
    if names == list(range(len(names))):
        return any(not value.is_integer() for value in values)
    years = all(1900 <= a < b <= 2100 for a, b in pairwise(names))
    return years and 2 * sum(1900 <= value <= 2100 for value in values) < len(values)


def _body_end(rows: list[Row], width: int) -> int:
    end = len(rows)
    while width > 1 and end and (_is_footnote(rows[end - 1]) or _is_total(rows[end - 1])):
        end -= 1
    return end


def _is_footnote(row: Row) -> bool:
    text = "".join(row)
    return _filled(row) == 1 and not is_number(text) and not is_missing(text)


def _is_total(row: Row) -> bool:
    return any(cell.strip(" :").lower() in _TOTALS for cell in row[:2])


def _header_rows(above: list[Row], numbers: list[int], width: int) -> list[Row]:
    """The last row above the data, and those next to it that are not titles."""
    if not above or (width > 1 and len(above[-1]) == 1):
        return []
    first = len(above) - 1
    while first and numbers[first - 1] == numbers[first] - 1:
        row = above[first - 1]
        if len(row) < width or (_filled(row) == 1 and row[0].strip()):
            break
        first -= 1
    head = above[first:]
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
