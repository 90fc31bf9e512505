"""A source's first rows as they are read, for the player to show, even if `load` refuses it."""

import os
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from stepper.data import files
from stepper.data.account import Account
from stepper.data.body import find_table
from stepper.data.dataset import Data, Origin
from stepper.data.grid import Grid, lined_up
from stepper.data.loading import BUNDLED, checked_options, table_and_options
from stepper.data.selection import Selection
from stepper.data.separators import ONE_COLUMN
from stepper.data.table import Table
from stepper.text import InputError, Message

_HEAD_BYTES = 200_000
_HEAD_ROWS = 2000  # of a workbook
_FAULTS_OF_A_CUT = ("open_quote", "no_whole_row", "name_count")  # which the rest may mend
_MOST_ABOVE = 50  # rows over the data


class PreviewRow(NamedTuple):
    number: int  # as in `Data.rows`, and as `header` takes it
    cells: list[str]
    role: str  # "header", "data" or "left out"
    reason: str  # one of `ROW_REASONS` if it is left out; "" if that is not known


class PreviewColumn(NamedTuple):
    name: str
    place: int  # among a row's cells
    role: str  # "measurement", "name", "class" or "unused"
    reason: str  # one of `COLUMN_REASONS` if it is unused
    is_numeric: bool  # whether it could be a measurement


@dataclass(frozen=True)
class Preview:
    rows: tuple[PreviewRow, ...] = ()
    columns: tuple[PreviewColumn, ...] = ()
    sheets: tuple[str, ...] = ()
    sheet: str | None = None
    sep: str | None = None  # None if there is none, or it is in doubt
    decimal: str | None = None
    encoding: str | None = None
    problem: Message | None = None  # why `load` refuses it, if its first rows show that


def preview(origin: Origin, rows: int = 8, loaded: Data | None = None) -> Preview:
    """All that is above the data, and then `rows` rows.

    Of a large file only the start is read, and later rows could change a guess. If `loaded` is
    what the origin loaded as, the roles are its own.
    """
    source = origin.source
    try:
        options = checked_options(origin.options)
        if isinstance(source, str | os.PathLike) and source not in BUNDLED:
            return _of_file(Path(source).expanduser(), options, rows, loaded)
        table, options = table_and_options(source, options)
    except InputError as error:
        return Preview(problem=error.message)
    account, problem = _account(table, options)
    texts = [column.texts(rows) for column in table.columns]
    lines = zip(table.rows.tolist(), map(list, zip(*texts, strict=True)), strict=False)
    return replace(_described(table, account, list(lines)), problem=problem)


def _of_file(path: Path, options: dict[str, Any], rows: int, loaded: Data | None) -> Preview:
    try:
        content = _start_of(path)
    except OSError as error:
        return Preview(problem=Message("file.unreadable", file=path.name, reason=error.strerror))
    if loaded and loaded.account.encoding:
        options = {**options, "encoding": loaded.account.encoding}
    problem, table = None, None
    try:
        grid = files.grid_of(content, path.name, options, _HEAD_ROWS)
    except InputError as error:
        problem, in_doubt = error.message, error.message.key.endswith("ambiguous_sep")
        plain = {**options, "sep": ONE_COLUMN} if in_doubt else {}
        grid = files.grid_of(content, path.name, plain, _HEAD_ROWS)
    account = Account(sheets=grid.sheets, sep=grid.sep, encoding=grid.encoding)
    if not problem:
        try:
            table = find_table(grid, path.name, options).table
            account, problem = (loaded.account, None) if loaded else _account(table, options)
        except InputError as error:
            problem = error.message
    is_cut = len(content) < path.stat().st_size or bool(table and table.rows[-1] >= _HEAD_ROWS)
    if is_cut and problem and problem.key.endswith(_FAULTS_OF_A_CUT):
        problem = None
    above = int(table.rows[0]) - 1 if table else 0
    width = len(table.columns) + len(account.blank_columns) if table else 0
    lines = list(_lines(grid, above + rows, width))
    if grid.declaration and table:  # one row stands for all that declare the columns
        lines = [(grid.declaration.rows[-1], grid.declaration.names), *lines[above:]]
    elif "header" in account.rows and table:
        # Where the header is not cell for cell over the data, it is shown as it was read.
        names = [column.headings[-1] if column.headings else "" for column in table.columns]
        last = int(account.rows["header"][-1])
        if lines[last - 1][1] in (names[1:], ["#", *names]) and not names[0].startswith("#"):
            lines[last - 1] = last, names
    return replace(_described(table, account, lines[-_MOST_ABOVE - rows :]), problem=problem)


def _start_of(path: Path) -> bytes:
    files.check_size(path)
    with path.open("rb") as file:
        content = file.read(_HEAD_BYTES)
        if content.startswith(files.WORKBOOK_STARTS):
            return content + file.read()
        for _ in range(20):  # so that a very wide table has some rows too
            content += file.readline(_HEAD_BYTES)
        # In UTF-16, the newline has a second byte.
        return content + file.read(len(content) % 2 if content.startswith(b"\xff\xfe") else 0)


def _lines(grid: Grid, count: int, width: int) -> Iterator[tuple[int, list[str]]]:
    with suppress(InputError):  # an open quotation mark, which is reported anyway
        for number, row in enumerate(islice(grid.rows(), count), 1):
            yield number, lined_up(row, width, grid.sep) if width else row


def _account(table: Table, options: Mapping[str, Any]) -> tuple[Account, Message | None]:
    selection = None
    try:
        selection = Selection(table, options)
        selection.data("")
    except InputError as error:
        return (selection or Selection(table, {})).account(), error.message
    return selection.account(), None


def _described(
    table: Table | None, account: Account, lines: list[tuple[int, list[str]]]
) -> Preview:
    last = lines[-1][0] if lines else 0
    found = {i: role for role, rows in account.rows.items() for i in rows[rows <= last].tolist()}
    rows = [
        PreviewRow(number, cells, *_role(found.get(number, ""), ("header", "data"), "left out"))
        for number, cells in lines
        if cells or number in found or not table
    ]
    columns, used = table.columns if table else [], ("measurement", "name", "class")
    places = range(len(columns) + len(account.blank_columns))
    filled = (place for place in places if place + 1 not in account.blank_columns)
    return Preview(
        tuple(rows),
        tuple(
            PreviewColumn(
                c.name, place, *_role(account.columns.get(c.name, ""), used, "unused"), c.is_numeric
            )
            for c, place in zip(columns, filled, strict=True)
        ),
        tuple(account.sheets),
        next((name for name, role in account.sheets.items() if role == "read"), None),
        None if account.sep == ONE_COLUMN else account.sep,
        account.decimal,
        account.encoding,
    )


def _role(found: str, roles: tuple[str, ...], otherwise: str) -> tuple[str, str]:
    return (found, "") if found in roles else (otherwise, found)
