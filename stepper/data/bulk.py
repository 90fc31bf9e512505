"""The body of a large, regular file, handed whole to Arrow's parser, which is ten times quicker."""

from dataclasses import replace

import numpy as np

from stepper.data.cells import MISSING, Cells
from stepper.data.columns import Table, give_distinct_names
from stepper.data.layout import is_under_the_table
from stepper.data.separators import split
from stepper.text.checks import column_index

_GAPS = [form for gap in MISSING for form in {gap, gap.upper(), gap.title()}]


def continued(
    head: Table, text: str, decimal: str | None, classes: str | int | None
) -> Table | None:
    """The whole table, laid out as its first rows are. None unless every row is as plain as that.

    Anything else, such as a stray word or a blank row, is for the cell-by-cell reader to explain.
    """
    import pyarrow as arrow
    from pyarrow import csv

    marks, width, sep = head.evident_marks, len(head.columns), str(head.sep)
    mark = decimal or next(iter(marks), "," if sep == ";" else ".")
    content, skipped = text.encode(), int(head.rows[0]) - 1
    end = len(content) - (len(tail := content[-1000:]) - len(tail.rstrip(b"\r\n")))
    [last] = split(content[content.rfind(b"\n", 0, end) + 1 : end].decode(), sep)
    if len(marks) > 1 or is_under_the_table(last, width):
        return None
    known = _place_of(classes, head)
    numeric = [column.is_numeric and j != known for j, column in enumerate(head.columns)]
    types = {str(j): arrow.float64() if numeric[j] else arrow.string() for j in range(width)}
    try:
        body = csv.read_csv(
            arrow.py_buffer(content).slice(0, end),
            csv.ReadOptions(skip_rows=skipped, column_names=list(types)),
            csv.ParseOptions(delimiter=sep),
            csv.ConvertOptions(column_types=types, null_values=_GAPS, decimal_point=mark),
        )
    except arrow.ArrowInvalid:
        return None
    if skipped + len(body) != content.count(b"\n", 0, end) + 1:  # a row is not a line
        return None
    columns = [
        replace(column, cells=cells.to_numpy() if is_numeric else Cells(cells.to_pylist()))
        for column, cells, is_numeric in zip(head.columns, body.columns, numeric, strict=True)
    ]
    numbers = [column.cells for column in columns if isinstance(column.cells, np.ndarray)]
    is_blank = np.logical_and.reduce([np.isnan(values) for values in numbers])
    starts_late = any(
        c.is_numeric > h.is_numeric for c, h in zip(columns, head.columns, strict=True)
    )
    if is_blank.any() or starts_late:
        return None
    return replace(head, columns=columns, rows=head.rows[0] + np.arange(len(body)))


def _place_of(classes: str | int | None, table: Table) -> int | None:
    """Known classes stay as they are written."""
    give_distinct_names(named := [replace(column) for column in table.columns])
    return None if classes is None else column_index([column.name for column in named], classes)
