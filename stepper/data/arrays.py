"""Arrays, lists and data frames as tables."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from stepper.data.columns import Column, Table
from stepper.text import InputError


def table_of(source: Any) -> Table:
    # pandas and Polars agree on this much, so neither needs importing.
    if hasattr(source, "columns") and hasattr(source, "to_numpy"):
        names = list(source.columns)
        pick = (lambda j: source.iloc[:, j]) if hasattr(source, "iloc") else source.to_series
        columns = [_column(str(name), pick(j).to_numpy()) for j, name in enumerate(names)]
        table = Table(columns, np.arange(len(source)))
    else:
        array = _array(source)
        columns = [_column("", values) for values in array.T]
        table = Table(columns, np.arange(len(array)), all_measurements=True)
    if not len(table.rows) or not columns:
        raise InputError("no_numbers")
    return table


def _array(source: Any) -> NDArray[Any]:
    if isinstance(source, np.ma.MaskedArray):
        source = np.where(source.mask, np.nan, source.data)
    try:
        array = np.asarray(source)
    except ValueError:
        raise InputError("ragged") from None
    if array.ndim not in (1, 2) or array.dtype.kind in "cV":
        raise InputError("not_a_table", got=type(source).__name__)
    if array.dtype.kind == "b":
        array = array.astype(float)
    return array[:, None] if array.ndim == 1 else array


def _column(name: str, values: NDArray[Any]) -> Column:
    if values.dtype.kind in "iuf":
        return Column(name, values.astype(float))
    return Column(name, [str(value) for value in values])
