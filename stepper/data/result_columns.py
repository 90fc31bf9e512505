"""The columns that a saved table gains: their names, and how to know them when it is read again."""

import re
from collections.abc import Iterable, Sequence
from itertools import count

import numpy as np

from stepper.data.columns import numbers_in
from stepper.data.table import Table

CLUSTER = "cluster"
SCORES = ("silhouette", "dbs")
_RESULT = re.compile(rf"{CLUSTER}(?:_[A-D]|_(?P<score>{'|'.join(SCORES)}))?(?: \(\d+\))?")


def unused_names(names: Sequence[str], header: Iterable[str]) -> list[str]:
    """These names, or all with " (2)" and so on, if the header has any of them in any case."""
    taken = {name.strip().lower() for name in header}
    copies = ([name + f" ({copy})" * (copy > 1) for name in names] for copy in count(1))
    return next(copy for copy in copies if taken.isdisjoint(map(str.lower, copy)))


def with_results_marked(table: Table) -> Table:
    """An earlier run's results are no measurements, however many clusters it found."""
    for column in table.columns:
        if (match := _RESULT.fullmatch(column.name)) and column.is_numeric and not column.declared:
            values = numbers_in(column, table, ".").values
            values = values[~np.isnan(values)]
            if match["score"]:
                column.declared = "ignored"
            elif ((values >= -1) & (values == np.round(values))).all():
                column.declared = "category"
    return table
