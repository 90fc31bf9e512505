"""The user's own table, with a column of clusters."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, compress
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from stepper.data import Data, load
from stepper.data.cells import Cells, cell_text
from stepper.data.columns import numbers_in
from stepper.data.result_columns import CLUSTER, SCORES, unused_names
from stepper.data.table import Column, Table
from stepper.export.csv_cells import as_text, written
from stepper.lessons.comparison import LETTERS
from stepper.lessons.results import final_labels
from stepper.trace import Trace

_NEEDS_QUOTES = re.compile(r'[",;|\t\r\n]')  # a reader may guess any of these for the separator


def labelled_rows(trace: Trace) -> Iterator[Sequence[str]]:
    """The header, and every row under it. Whatever can be refused is refused before the first."""
    data, results = load(trace.data), _results(trace)
    header, rows = data.source_table()
    columns = list(zip(*rows, strict=True))
    header = [as_text(name) for name in header or _made_up_names(data, len(columns))]
    header += unused_names(list(results), header)
    marks = _decimal_marks(data, columns)
    columns += [data.by_row(values).tolist() for values in results.values()]
    marks += [None] * len(results)
    cells = [
        [written(cell, mark) for cell in column]
        for column, mark in zip(columns, marks, strict=True)
    ]
    is_repeat, is_comment = _are(data, "repeat"), _are(data, "comment")
    sep = data.account.sep or " "
    # So that the reader knows both again: a comment has fewer cells than a row of data.
    body = (
        header if is_repeat[i] else [sep.join(row).rstrip(sep)] if is_comment[i] else row
        for i, row in enumerate(zip(*cells, strict=True))
    )
    return chain([header], body)


def write_csv(rows: Iterable[Sequence[str]], path: Path) -> None:
    """Excel takes a file for UTF-8 only if it starts with a byte order mark."""
    with path.open("w", encoding="utf-8-sig", errors="replace", newline="") as file:
        file.writelines(",".join(map(_quoted, row)) + "\r\n" for row in rows)


def _results(trace: Trace) -> dict[str, NDArray[Any]]:
    if trace.algorithm == "compare":
        lettered = zip(LETTERS, trace.params["runs"], strict=False)
        return {f"{CLUSTER}_{letter}": final_labels(run) for letter, run in lettered}
    results = {CLUSTER: final_labels(trace)}
    if trace.algorithm in SCORES:
        results[f"{CLUSTER}_{trace.algorithm}"] = trace[-1][str(trace.algorithm)]
    return results


def _made_up_names(data: Data, width: int) -> list[str]:
    known = (names for names in (data.account.columns, data.columns) if len(names) == width)
    return (
        data.columns if data.canvas is not None else [*next(known, map("x{}".format, range(width)))]
    )


def _decimal_marks(data: Data, columns: list[Any]) -> list[str | None]:
    """Each column's, as the reader finds it. None for text, and where the mark is in doubt."""
    is_read = ~_are(data, "blank", "comment", "repeat", "footnote")
    if not any(isinstance(cell, str) for column in columns for cell in column):
        return [None] * len(columns)
    texts = (
        ["" if cell is None else cell_text(cell) for cell in compress(column, is_read.tolist())]
        for column in columns
    )
    table = Table([Column("", Cells(cells)) for cells in texts], data.rows, data.account)

    def mark(column: Column) -> str | None:
        if not column.is_numeric:
            return None
        numbers = numbers_in(column, table, data.decimal)
        return None if numbers.doubt else numbers.mark or "."

    return list(map(mark, table.columns))


def _are(data: Data, *reasons: str) -> NDArray[np.bool_]:
    """Which rows under the header were left out for one of these reasons."""
    numbers = data.original.row_numbers if data.original else data.rows
    return np.isin(numbers, np.concatenate([data.account.rows.get(why, []) for why in reasons]))


def _quoted(cell: str) -> str:
    return '"' + cell.replace('"', '""') + '"' if _NEEDS_QUOTES.search(cell) else cell
