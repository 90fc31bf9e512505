"""The body of a large, regular file, handed whole to Arrow's parser, which is ten times quicker."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from stepper.data.body import Body
from stepper.data.cells import MISSING, Cells
from stepper.data.columns import TableNumbers

_GAPS = [form for gap in MISSING for form in {gap, gap.upper(), gap.title()}]
_PIECE = 2**18  # bytes


def continued(first: Body, content: bytes, options: Mapping[str, Any]) -> Body | None:
    """The whole table, laid out as its first rows are. None unless every row is as plain as that.

    Anything else, such as a stray word or a blank row, is for the cell-by-cell reader to explain.
    """
    import pyarrow as arrow
    from pyarrow import csv

    head = first.table
    marks, sep = head.evident_marks, str(head.account.sep)
    if head.problem or len(marks) > 1 or not np.array_equal(first.row_numbers, head.rows):
        return None
    mark = options.get("decimal") or next(iter(marks), "," if sep == ";" else ".")
    shown = TableNumbers(head, options.get("decimal"))
    if not marks and any(shown[column].doubt for column in head.columns if column.is_numeric):
        return None
    skipped = int(head.rows[0]) - 1
    end = len(content) - (len(tail := content[-100_000:]) - len(tail.rstrip(b"\r\n")))
    if content.count(sep.encode(), content.rfind(b"\n", 0, end), end) < len(head.columns) - 1:
        return None  # a note under the table
    as_written = [head.column(options.get(option)) for option in ("classes", "point_names")]
    numeric = [column.is_numeric and column not in as_written for column in head.columns]
    types = {str(j): arrow.float64() if yes else arrow.string() for j, yes in enumerate(numeric)}
    try:
        body = csv.read_csv(
            arrow.py_buffer(content).slice(0, end),
            csv.ReadOptions(skip_rows=skipped, column_names=list(types)),
            csv.ParseOptions(delimiter=sep),
            csv.ConvertOptions(column_types=types, null_values=_GAPS, decimal_point=mark),
        )
    except arrow.ArrowInvalid:
        return None
    if skipped + len(body) != _lines(content, end):  # a row is not a line
        return None
    columns = [
        replace(column, cells=cells.to_numpy() if is_numeric else _packed(cells))
        for column, cells, is_numeric in zip(head.columns, body.columns, numeric, strict=True)
    ]
    numbers = [column.cells for column in columns if isinstance(column.cells, np.ndarray)]
    is_blank = np.logical_and.reduce([np.isnan(values) for values in numbers])
    starts_late = any(
        c.is_numeric > h.is_numeric for c, h in zip(columns, head.columns, strict=True)
    )
    if is_blank.any() or starts_late:
        return None
    rows = head.rows[0] + np.arange(len(body))
    account = replace(head.account, decimal=mark)
    table = replace(head, columns=columns, rows=rows, account=account)
    return first._replace(table=table, row_numbers=rows)


def _lines(content: bytes, end: int) -> int:
    """Several times quicker than `bytes.count`."""
    text = np.frombuffer(content, np.uint8, end)
    return 1 + sum(int(np.count_nonzero(text[i : i + _PIECE] == 10)) for i in range(0, end, _PIECE))


def _packed(column: Any) -> Cells:
    """Straight from Arrow's buffers, with no string made for each cell."""
    parts = []
    for chunk in filter(len, column.chunks):
        _, offsets, text = chunk.buffers()
        starts = np.frombuffer(offsets, np.int32, len(chunk) + 1)
        parts.append((np.frombuffer(text, np.uint8, starts[-1]), starts[1:-1]))
    return Cells.of_utf8(parts)
