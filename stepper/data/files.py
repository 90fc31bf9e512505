"""A text, ARFF or Excel file as a table."""

import csv
import math
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

import charset_normalizer

from stepper.data.arff import arff_grid, is_arff
from stepper.data.body import Body, find_table
from stepper.data.bulk import continued
from stepper.data.dataset import SourceTable
from stepper.data.grid import Grid, Row, lined_up
from stepper.data.separators import separator, split
from stepper.data.table import Table
from stepper.data.workbooks import workbook_grid
from stepper.step import Rows
from stepper.text import InputError
from stepper.text.options import Option

MAX_MEGABYTES = 100
LARGE = 500_000  # characters, from which the body is read in bulk
HEAD_LINES = 300
ENCODINGS = {"utf_8": "utf-8", "utf_16": "utf-16", "cp949": "cp949", "cp1252": "cp1252"}
WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_MARKUP = re.compile(r'\s*(?:<(?:[?!]|html|table|head|meta)|[\[{]\s*[\[{"]|%PDF)', re.IGNORECASE)


@dataclass(frozen=True, eq=False)
class KeptFile:
    """The file's own bytes, which are split again only if the table is asked for."""

    content: bytes
    options: Mapping[str, Any]
    header: list[str] | None
    width: int
    row_numbers: Rows

    def table(self) -> SourceTable:
        grid, wanted = grid_of(self.content, "", self.options), set(self.row_numbers.tolist())
        numbered = enumerate((grid.typed_rows or grid.rows)(), 1)
        rows = [self._fitted(row, grid.sep) for number, row in numbered if number in wanted]
        return SourceTable(self.header and list(self.header), rows)

    def _fitted(self, row: list[Any], sep: str | None) -> list[Any]:
        row, last = lined_up(row, self.width, sep), self.width - 1
        if sep and any(row[self.width :]):  # a note that the separator has cut up
            return [*row[:last], sep.join(row[last:])]
        return row[: self.width] + [""] * (self.width - len(row))


def read_table(path: Path, options: Mapping[str, Any]) -> Table:
    """`options` are those of `load`."""
    check_size(path)
    content = path.read_bytes()
    grid = grid_of(content, path.name, options)
    body = _in_bulk(grid, content, path.name, options) or find_table(grid, path.name, options)
    settled = {**options, "sep": grid.sep, "encoding": grid.encoding}
    kept = KeptFile(content, settled, body.header, body.width, body.row_numbers)
    return replace(body.table, original=kept)


def check_size(path: Path) -> None:
    if path.stat().st_size > MAX_MEGABYTES * 10**6:
        raise InputError("file.too_large", file=path.name, megabytes=MAX_MEGABYTES)


def grid_of(
    content: bytes, name: str, options: Mapping[str, Any], most_rows: int | None = None
) -> Grid:
    if content.startswith(WORKBOOK_STARTS):
        return workbook_grid(content, name, options.get("sheet"), most_rows)
    if "sheet" in options:
        raise InputError("file.no_sheets", option=Option("sheet"))
    text, encoding = _decoded(content, name, options.get("encoding"))
    if is_arff(text):
        return arff_grid(text, encoding)
    sep = options.get("sep")
    if declared := re.match(r"sep=(.)(?=[\r\n])", text):  # Excel's own hint
        sep, text = sep or declared[1], text[declared.end() :]
    return _text_grid(text, sep or separator(_head(text)), encoding, name)


def _decoded(content: bytes, name: str, encoding: str | None) -> tuple[str, str]:
    if encoding is None:
        # A table is too unlike prose to judge by its look: a mere minus sign would count against
        # UTF-8. With one character to look at, the first encoding that fits every byte is the best.
        decoded = charset_normalizer.from_bytes(
            content, steps=1, chunk_size=1, threshold=math.inf, cp_isolation=list(ENCODINGS)
        ).best()
        if decoded is None:
            raise InputError("file.no_encoding", file=name, option=Option("encoding"))
        text, encoding = str(decoded), ENCODINGS[decoded.encoding]
    else:
        try:
            text = content.decode(encoding).removeprefix("\ufeff")
        except (LookupError, TypeError):
            raise InputError("file.unknown_encoding", got=encoding) from None
        except ValueError:
            raise InputError("file.other_encoding", file=name, encoding=encoding) from None
    if "\0" in text or _MARKUP.match(text):
        raise InputError("file.no_table", file=name)
    return text.replace("\x1a", ""), encoding  # with which DOS ended a file


def _head(text: str) -> str:
    top = re.match(rf"(?:.*+\n){{{HEAD_LINES}}}", text)
    return top[0] if top else text


def _text_grid(text: str, sep: str, encoding: str, name: str) -> Grid:
    return Grid(partial(_all_rows, text, sep, name), text=text, sep=sep, encoding=encoding)


def _in_bulk(grid: Grid, content: bytes, name: str, options: Mapping[str, Any]) -> Body | None:
    text = grid.text
    if len(text) > LARGE and len(top := _head(text)) < len(text):
        with suppress(InputError):  # the whole file may settle what its first rows cannot
            head = _text_grid(top, str(grid.sep), str(grid.encoding), name)
            utf8 = content if grid.encoding == "utf-8" and content[:4] != b"sep=" else text.encode()
            return continued(find_table(head, name, options), utf8, options)
    return None


def _all_rows(text: str, sep: str, name: str) -> Iterator[Row]:
    """One at a time, since all the rows of a large file would fill the memory."""
    row: Row = []
    try:
        for row in split(text, sep):
            yield row
    except csv.Error:
        raise InputError("file.open_quote", file=name) from None
    if row and row[-1].endswith("\n") and not text.rstrip().endswith('"'):
        raise InputError("file.open_quote", file=name)  # the last cell ran on to the end
