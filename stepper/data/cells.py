"""What the text in a cell means: a number, a gap or a word."""

import re
from collections.abc import Iterable, Sequence

import numpy as np

from stepper.step import Values

MISSING = frozenset(
    {"", "na", "n/a", "#n/a", "<na>", "nan", "null", "none", "?", "-", "–", "—", ".", "..", "--"}
)
_UNITS = "$€£¥₩% \t\u00a0\u202f"
_PLAIN_SIGNS = str.maketrans("−－＋．，０１２３４５６７８９", "--+.,0123456789")


def _number_pattern(decimal: str, group: str) -> re.Pattern[str]:
    whole = rf"(?:[1-9]\d{{0,2}}(?:[{group} '’\u00a0\u202f]\d{{3}})+|\d+)"
    digits = rf"(?:{whole}(?:[{decimal}]\d*)?|[{decimal}]\d+)"
    return re.compile(rf"[-+]?(?:{digits}(?:e[-+]?\d+)?|inf|infinity)", re.IGNORECASE)


_PATTERNS = {".": _number_pattern(".", ","), ",": _number_pattern(",", ".")}
_NOT_DIGITS = {".": re.compile(r"[,\s'’]"), ",": re.compile(r"[.\s'’]")}


def is_missing(cell: str) -> bool:
    return cell.strip().lower() in MISSING


def read_number(cell: str, decimal: str) -> float | None:
    """The cell's value if it is a number written with this decimal mark."""
    text = cell.translate(_PLAIN_SIGNS).strip(_UNITS)
    if text[:1] == "(" and text[-1:] == ")":  # an accountant's minus
        text = "-" + text[1:-1]
    if text[:1] == "-":
        text = "-" + text[1:].strip(_UNITS)
    if not _PATTERNS[decimal].fullmatch(text):
        return None
    return float(_NOT_DIGITS[decimal].sub("", text).replace(",", "."))


def is_number(cell: str) -> bool:
    return read_number(cell, ".") is not None or read_number(cell, ",") is not None


def mostly_numbers(cells: Sequence[str]) -> bool:
    """Whether a column is one of numbers, judged on cells spread through it."""
    present = [cell for cell in cells[:: len(cells) // 200 + 1] if not is_missing(cell)]
    present = present or [cell for cell in cells if not is_missing(cell)][:200]
    return bool(present) and 2 * sum(map(is_number, present)) >= len(present)


def evident_mark(cells: Iterable[str]) -> str | None:
    """The decimal mark of the first cell that makes sense in only one way, such as 1,5."""
    for cell in cells:
        if "." in cell or "," in cell:
            marks = [mark for mark in ".," if read_number(cell, mark) is not None]
            if len(marks) == 1:
                return marks[0]
    return None


def read_numbers(cells: Sequence[str], decimal: str) -> tuple[Values, list[int]]:
    """A column's values, NaN where there is none, and the places of its stray words."""
    joined = "".join(cells)
    if "_" not in joined and (decimal == "." or "." not in joined):
        plain = cells if decimal == "." else [cell.replace(",", ".") for cell in cells]
        try:
            return np.fromiter(map(float, plain), float, len(cells)), []
        except ValueError:
            pass  # gaps or separators: go cell by cell
    values = np.array([read_number(cell, decimal) for cell in cells], dtype=float)
    return values, [
        i for i in np.flatnonzero(np.isnan(values)).tolist() if not is_missing(cells[i])
    ]
