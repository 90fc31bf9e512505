"""A cell as a CSV file holds it: a number stays a number, and text never becomes a formula."""

import re
import unicodedata
from datetime import datetime
from decimal import Decimal
from numbers import Real
from typing import Any

from stepper.data.cells import UNIT_SIGNS, is_missing, read_number, unit_of

_PLAIN = r"[-+]?(?:(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?|(?i:inf|infinity))"
_PLAIN_NUMBER = re.compile(_PLAIN)
# Where the decimal mark is a comma, a spreadsheet starts a cell after any semicolon or line break.
_FORMULA_START = re.compile(
    rf"(?:^|(?<=[;\r\n]))(?=[\s\"]*[-=+@－＝＋＠])(?!\s*{_PLAIN}\s*(?:;|\Z))"
)
_FIGURE = re.compile(r"[.,]?\d(?:.*\d)?|inf", re.IGNORECASE)


def written(cell: Any, mark: str | None) -> str:
    """`mark` is the decimal mark, if the cell is in a column of numbers."""
    if isinstance(cell, str):
        return (mark and _as_number(cell, mark)) or as_text(cell)
    if cell is None or cell != cell:
        return ""
    if isinstance(cell, bool):
        return str(cell).upper()
    if isinstance(cell, Real | Decimal):
        return str(cell).removesuffix(".0")
    return as_text(str(cell).removesuffix(" 00:00:00" if isinstance(cell, datetime) else ""))


def as_text(cell: str) -> str:
    """With an apostrophe before whatever a spreadsheet would work out. A dash for a gap is safe."""
    cell = cell.replace("\0", " ")
    return cell if is_missing(cell) else _FORMULA_START.sub("'", cell)


def _as_number(cell: str, mark: str) -> str | None:
    """The same digits and unit, with a decimal point, no grouping, and any minus in front."""
    if (mark == "." or "." not in cell) and _PLAIN_NUMBER.fullmatch(cell):
        return cell
    unit = unit_of(cell)
    bare = (
        unicodedata.normalize("NFKC", cell.removesuffix(unit)).replace("−", "-").replace("–", "-")
    )
    value = read_number(cell.removesuffix(unit), mark)
    if value is None or not (figure := _FIGURE.search(bare)):
        return None
    digits = re.sub(rf"[^\w{mark}+-]", "", figure[0]).replace(",", ".")
    before, after = (
        "".join(sign for sign in part if sign in UNIT_SIGNS)
        for part in (bare[: figure.start()], bare[figure.end() :])
    )
    # A spreadsheet would take -5 cm for a formula. With a true minus it is text, as 5 cm is.
    minus = "" if value >= 0 else "−" if unit else "-"
    return f"{minus}{before}{digits}{after}{unit}"
