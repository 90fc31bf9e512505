"""Columns of known classes. The heading must say so, and the values must agree."""

import re
from typing import Any

import numpy as np
from numpy.typing import NDArray

from stepper.data.cells import Cells, cell_text, is_missing
from stepper.data.columns import TableNumbers
from stepper.data.headings import plain_words
from stepper.data.table import Column, Table
from stepper.step import Values

# The likeliest first.
_HEADINGS = [
    re.compile(
        r"(true |known )?(class(es)?|target|labels?)( (label|id|no|code))?|클래스|[레라]이?[블벨]"
    ),
    re.compile(r"(.* )?(species|variety|cultivar)|diagnosis|outcome|ground truth|품종|종|정답"),
    re.compile(r"(cluster|group|category|type)( (label|id|no|code))?|범주|분류|군집|그룹|집단|반"),
]


def class_columns(
    columns: list[Column], numbers: TableNumbers, kept: NDArray[np.bool_]
) -> list[Column]:
    """The likeliest first. Only the `kept` rows count."""
    ranks = {c: rank for c in columns if (rank := _rank(c, numbers.table)) is not None}
    return [c for c in sorted(ranks, key=ranks.__getitem__) if _holds_classes(c, numbers, kept)]


def class_labels(column: Column, numbers: TableNumbers, as_numbers: bool) -> NDArray[Any]:
    """A file's are text, even if read in bulk. `as_numbers` makes one label of 1 and 1.0."""
    if isinstance(column.cells, Cells) and not as_numbers:
        seen, places = column.cells.coded
        return np.array(["" if is_missing(cell) else cell.strip() for cell in seen])[places]
    if isinstance(column.cells, np.ndarray) and not numbers.table.is_file:
        return column.cells
    codes, places = np.unique(numbers[column].values, return_inverse=True)
    return np.array(["" if np.isnan(code) else cell_text(code) for code in codes])[places]


def are_class_codes(values: Values) -> bool:
    """A few small whole numbers."""
    codes = np.unique(values[~np.isnan(values)])
    is_few = 0 < len(codes) <= max(_most_classes(len(values)), 2)
    is_small = is_few and codes[0] <= 10 and np.abs(codes).max() <= max(10, 2 * len(codes))
    return bool(is_small and not (codes % 1).any())


def _rank(column: Column, table: Table) -> int | None:
    """How surely the heading means known classes, 0 being surest. None if it does not."""
    if column.is_empty:
        return None
    if column.declared == "class":
        return 0
    for rank, pattern in enumerate(_HEADINGS, 1):
        if column.headings and pattern.fullmatch(plain_words(column.name)):
            return rank
    if column.name == "y" and {"x1", "x2"} <= {other.name.lower() for other in table.columns}:
        return len(_HEADINGS) + 1
    # With no header, as in UCI's files, the classes are the only column of text.
    if not column.is_numeric and not table.has_headings:
        return 1 if sum(not other.is_numeric for other in table.columns) == 1 else None
    return None


def _holds_classes(column: Column, numbers: TableNumbers, kept: NDArray[np.bool_]) -> bool:
    if column.declared == "class":
        return True
    if isinstance(column.cells, np.ndarray) or numbers.has_no_words(column, kept):
        return are_class_codes(numbers[column].values[kept])
    seen, places = column.cells.coded
    labels = {seen[i].strip() for i in np.flatnonzero(np.bincount(places[kept]))}
    return 1 < sum(not is_missing(label) for label in labels) <= _most_classes(int(kept.sum()))


def _most_classes(rows: int) -> float:
    """So that a class has several rows."""
    return min(100, max(rows / 2, min(rows - 1, 5)))
