"""A text or Excel file as a table."""

import csv
import math
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import charset_normalizer

from stepper.data.bulk import continued
from stepper.data.columns import Table
from stepper.data.layout import find_table
from stepper.data.separators import separator, split
from stepper.data.workbooks import sheet_rows
from stepper.text import InputError

MAX_MEGABYTES = 100
LARGE = 500_000  # characters, from which the body is read in bulk
HEAD_LINES = 300
ENCODINGS = ["utf_8", "utf_16", "cp949", "cp1252"]


def read_table(
    path: Path,
    sep: str | None = None,
    header: bool | None = None,
    decimal: str | None = None,
    classes: str | int | None = None,
) -> Table:
    if path.stat().st_size > MAX_MEGABYTES * 10**6:
        raise InputError("file.too_large", file=path.name, megabytes=MAX_MEGABYTES)
    content = path.read_bytes()
    if content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        return find_table(sheet_rows(content, path.name), path.name, header)
    # A table is too unlike prose to judge by its look: a mere minus sign would count against
    # UTF-8. With one character to look at, the first encoding that fits every byte is the best.
    decoded = charset_normalizer.from_bytes(
        content, steps=1, chunk_size=1, threshold=math.inf, cp_isolation=ENCODINGS
    ).best()
    if decoded is None or "\0" in (text := str(decoded)):
        raise InputError("file.no_table", file=path.name)
    if declared := re.match(r"sep=(.)(?=[\r\n])", text):  # Excel's own hint
        sep, text = sep or declared[1], text[declared.end() :]
    del content, decoded  # of a large file, each copy is a hundred megabytes
    top = re.match(rf"(?:.*\n){{{HEAD_LINES}}}", text)
    sep = sep or separator(top[0] if top else text)

    def table_in(text: str) -> Table:
        return replace(find_table(_all_rows(text, sep, path.name), path.name, header), sep=sep)

    if top and len(text) > LARGE:
        with suppress(InputError):  # the whole file may settle what its first rows cannot
            head = table_in(top[0])
            is_cut = any(note.key == "messages.data.footnotes" for note in head.notes)
            if not is_cut and (table := continued(head, text, decimal, classes)):
                return table
    return table_in(text)


def _all_rows(text: str, sep: str, name: str) -> Iterator[list[str]]:
    """One at a time, since all the rows of a large file would fill the memory."""
    row: list[str] = []
    try:
        for row in split(text, sep):
            yield row
    except csv.Error:
        raise InputError("file.open_quote", file=name) from None
    if row and row[-1].endswith("\n") and not text.rstrip().endswith('"'):
        raise InputError("file.open_quote", file=name)  # the last cell ran on to the end
