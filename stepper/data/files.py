"""A text or Excel file as rows of cells."""

import csv
import io
import re
from collections import Counter
from itertools import islice
from pathlib import Path

import charset_normalizer

from stepper.data.cells import is_missing, is_number
from stepper.text import InputError

MAX_MEGABYTES = 100
ENCODINGS = ["utf_8", "utf_16", "cp949", "cp1252"]
ONE_COLUMN = "\x1f"  # a separator that no file has
_SAMPLE_ROWS = 200


def read_rows(path: Path, sep: str | None) -> tuple[list[list[str]], str | None]:
    """The file's rows, empty ones included, and the separator that split them."""
    if path.stat().st_size > MAX_MEGABYTES * 10**6:
        raise InputError("file.too_large", file=path.name, megabytes=MAX_MEGABYTES)
    content = path.read_bytes()
    if content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        return _sheet_rows(content, path.name), None
    readings = charset_normalizer.from_bytes(content, cp_isolation=ENCODINGS, threshold=1)
    # Best first, but it ranks UTF-8 low for a mere minus sign, and UTF-8 is never valid by chance.
    decoded = min(readings, key=lambda reading: reading.encoding != "utf_8", default=None)
    if decoded is None or "\0" in (text := str(decoded)):
        raise InputError("file.no_table", file=path.name)
    if declared := re.match(r"sep=(.)(?=[\r\n])", text):  # Excel's own hint
        sep, text = sep or declared[1], text[declared.end() :]
    try:
        sep = sep or _separator(text)
        return _split(text, sep), sep
    except csv.Error:
        raise InputError("file.open_quote", file=path.name) from None


def _sheet_rows(content: bytes, name: str) -> list[list[str]]:
    """The first sheet that has any number on it."""
    import python_calamine as calamine

    try:
        book = calamine.load_workbook(io.BytesIO(content))
        for title in book.sheet_names:
            sheet = book.get_sheet_by_name(title, load_merged_cells=False).to_python(
                skip_empty_area=False
            )
            rows = [[_cell_text(cell) for cell in row] for row in sheet]
            if any(is_number(cell) for row in rows for cell in row):
                return rows
    except calamine.CalamineError:
        raise InputError("file.no_table", file=name) from None
    return []


def _cell_text(cell: object) -> str:
    return str(cell).removesuffix(".0") if isinstance(cell, float) else str(cell)


def _split(text: str, sep: str, most: int | None = None) -> list[list[str]]:
    lines = io.StringIO(text, newline=None)
    source = (line.strip().replace("\t", " ") for line in lines) if sep == " " else lines
    rows = list(islice(csv.reader(source, delimiter=sep, skipinitialspace=True), most))
    if most is None and '"' in text and rows and any(cell[-1:] == "\n" for cell in rows[-1][-1:]):
        raise csv.Error  # the last cell ran on to the end of the file
    return rows


def _separator(text: str) -> str:
    """The separator that gives the most regular table of numbers."""
    head = text[:1_000_000]
    if _is_one_column(head):
        return ONE_COLUMN
    scores = {sep: _regularity(head, sep) for sep in "\t;,| " if sep in head}
    best = max(scores, key=lambda sep: scores[sep], default=ONE_COLUMN)
    return best if scores.get(best, (0,))[0] > 0 else ONE_COLUMN


def _is_one_column(text: str) -> bool:
    """Under a heading with no comma, `1,5` is one number, not two."""
    lines = [row[0] for row in _split(text, ONE_COLUMN, _SAMPLE_ROWS) if row and row[0].strip()]
    is_value = [is_number(line) or is_missing(line) for line in lines]
    start = is_value.index(True) if any(is_value) else 0
    if start == 0 or not all(is_value[start:]) or "," in lines[start - 1]:
        return False
    return not any(" " in line.strip() for line in lines[start:])


def _regularity(text: str, sep: str) -> tuple[float, float]:
    """The share of rows that split alike and hold a number, then the share of numbers in them."""
    try:
        rows = [row for row in _split(text, sep, _SAMPLE_ROWS) if any(row)]
    except csv.Error:
        return 0, 0
    rows = [row for row in rows if any(map(is_number, row))]
    split = [row for row in rows if len(row) > 1]
    if 2 * len(split) <= len(rows):
        return 0, 0
    cells = [cell for row in split for cell in row if not is_missing(cell)]
    # A wrong separator leaves the right one inside the cells, as in `5;2` from `1,5;2,5`.
    clean = sum(not re.search(r"[\d\"][;\t|]|[;\t|][-\d\"]|\d,$", cell) for cell in cells)
    alike = Counter(map(len, split)).most_common(1)[0][1]
    return (len(split) + alike) * (clean / len(cells)) ** 2, sum(map(is_number, cells)) / len(cells)
