"""The points' names, from a list, a frame's index or a column of text."""

import re
from itertools import compress

import numpy as np
from numpy.typing import NDArray

from stepper.data.cells import Cells
from stepper.data.table import Column, Table


def listed_names(names: list[str], table: Table, kept: NDArray[np.bool_]) -> list[str]:
    """From a name for each row of the source. Any other list should have one for each point."""
    numbers = table.source_rows
    if len(names) != len(numbers):
        return list(names)
    return [names[i] for i in np.searchsorted(numbers, table.rows[kept])]


def may_hold_names(column: Column, kept: NDArray[np.bool_]) -> bool:
    """Whether a sample of it is words, unlike dates, and seldom repeats."""
    if not isinstance(column.cells, Cells) or column.declared == "other" or column.is_numeric:
        return False
    sample = column.cells.sample
    is_varied = 2 * len(set(sample)) >= len(sample) or kept.mean() <= 0.9
    return is_varied and 2 * sum(bool(re.search(r"[^\W\d]", cell)) for cell in sample) > len(sample)


def distinct_names(column: Column, kept: NDArray[np.bool_]) -> list[str] | None:
    """The kept rows' cells, if they have no gaps and no repeats."""
    names = column.texts() if kept.all() else list(compress(column.texts(), kept.tolist()))
    distinct = set(names)
    return names if len(distinct) == len(names) and "" not in distinct else None
