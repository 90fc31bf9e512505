"""A file's rows of cells, before the table is found among them."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

Row = list[str]
Numbered = tuple[int, Row]  # with its number in the file


class Declaration(NamedTuple):
    """The columns, where the format names them itself."""

    names: list[str]
    kinds: list[str]  # as in `Column.declared`
    rows: list[int]  # the rows that say so


@dataclass(frozen=True, eq=False)
class Grid:
    rows: Callable[[], Iterable[Row]]  # an empty line of text has no cells at all
    typed_rows: Callable[[], Iterable[list[Any]]] | None = None  # a workbook's
    text: str = ""
    sep: str | None = None
    encoding: str | None = None
    sheets: Mapping[str, str] = field(default_factory=dict)
    declaration: Declaration | None = None


def cell_at(row: Row, j: int) -> str:
    return row[j].strip() if 0 <= j < len(row) else ""


def filled(row: Iterable[str]) -> int:
    return sum(bool(cell.strip()) for cell in row)


def filled_width(row: Row) -> int:
    return next((j for j in range(len(row), 0, -1) if row[j - 1].strip()), 0)


def lined_up(row: Row, width: int, sep: str | None) -> Row:
    """Doubled tabs count as one, if that makes a row that is too long fit exactly."""
    if sep == "\t" and len(row) > width and filled_width(row) > width == filled(row):
        return [cell for cell in row if cell.strip()]
    return row
