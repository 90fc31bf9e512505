"""Split text into cells, and find the separator that does it."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from stepper.data.cells import is_missing, is_number, unit_of
from stepper.text import InputError
from stepper.text.options import Option

ONE_COLUMN = "\x1f"  # a separator that no file has
_SAMPLE_ROWS = 200
_SAMPLE_COLUMNS = 100
_CLOSE = 0.7  # of the best score, which a title or a short row can cost


def split(text: str, sep: str) -> Iterator[list[str]]:
    lines = io.StringIO(text, newline=None)
    source = (line.strip().replace("\t", " ") for line in lines) if sep == " " else lines
    return csv.reader(source, delimiter=sep, skipinitialspace=True)


def separator(text: str) -> str:
    """The separator that gives the most regular table of numbers."""
    head = text[:1_000_000]
    if _is_one_column(head):
        return ONE_COLUMN
    scores = {sep: _regularity(head, sep) for sep in "\t;|, " if sep in head}
    best = max((score for score, _ in scores.values()), default=0)
    close = [sep for sep, (score, _) in scores.items() if score > _CLOSE * best]
    if close != [",", " "] or scores[","][0] > scores[" "][0]:
        return next(iter(close), ONE_COLUMN)  # tabs and the like never stand inside a number
    if scores[" "][1] > scores[","][1]:
        return " "
    raise _ambiguous(_lines(head)[-1][:40], ",")


def _ambiguous(example: str, sep: str) -> InputError:
    return InputError(
        "ambiguous_sep", example=example, one=Option("sep", sep), other=Option("sep", " ")
    )


def _first_rows(text: str, sep: str) -> list[list[str]]:
    try:
        rows = islice(filter(any, split(text, sep)), _SAMPLE_ROWS)
        return [[cell.removesuffix(unit_of(cell)) for cell in row] for row in rows]
    except csv.Error:  # a cell too long to be one
        return []


def _lines(text: str) -> list[str]:
    return [line for row in _first_rows(text, ONE_COLUMN) if (line := row[0].strip())] or [""]


def _is_one_column(text: str) -> bool:
    """Under a heading with no comma, `1,5` is one number, not two."""
    lines = _lines(text)
    start = next((i for i, line in enumerate(lines) if is_number(line)), len(lines))
    values = [line for line in lines[start:] if not is_missing(line)]
    if not values or not all(map(is_number, values)):
        return False
    if sum(bool(re.search(r"\d", line)) for line in lines[:start]) >= len(values):
        return False  # only the last rows of a wider table, with their other cells empty
    if any(not {",", " "} & set(value) for value in values):
        return True  # this row has one cell, however it is split
    heading = next((line for line in lines[:start][::-1] if not is_missing(line)), "")
    if heading and all(" " in value for value in values) and " " not in heading:
        raise _ambiguous(values[0], ";")
    return bool(heading) and "," not in heading and not all(" " in value for value in values)


def _regularity(text: str, sep: str) -> tuple[float, float]:
    """A score for rows that split alike and cleanly, then the share of numbers in them."""
    top = _first_rows(text, sep)
    rows = [row for row in top if any(map(is_number, row))]
    parted = [row for row in rows if len(row) > 1]
    if 2 * len(parted) <= len(rows):
        return 0, 0
    width, alike = Counter(map(len, parted[::-1])).most_common(1)[0]
    headers = (row for row in top[:10] if len(row) == width and not any(map(is_number, row)))
    has_header = any(sep != " " or not re.search(r"\w,\w", " ".join(row)) for row in headers)
    cells = [cell for row in parted for cell in row[:_SAMPLE_COLUMNS]]
    cells = [cell for cell in cells if not is_missing(cell)] or ["0"]
    words = [cell for cell in cells if not is_number(cell)]
    clean = 1 - sum(_hides_a_separator(word, sep) for word in words) / len(cells)
    return (len(parted) + alike) * clean**2 * (1 + has_header), 1 - len(words) / len(cells)


def _hides_a_separator(word: str, sep: str) -> bool:
    """A wrong separator leaves the right one inside the cells, as in `5;2` from `1,5;2,5`."""
    others = r"[;\t|,]" if sep == " " else r"[;\t|]"
    is_numbers = all(map(is_number, word.split()))
    return is_numbers or bool(re.search(rf'[\d"]{others}|{others}[-\d"]', word))
