"""Arrays, lists and data frames as tables."""

from collections.abc import Mapping
from decimal import Decimal
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from stepper.data.cells import Cells, cell_text, is_missing, read_number
from stepper.data.columns import Column, Table
from stepper.text import InputError


def table_of(source: Any) -> Table:
    # pandas and Polars are known by their methods, so neither needs importing. Ask the type,
    # since a pandas frame also answers to the names of its columns.
    if hasattr(type(source), "collect_schema") and hasattr(type(source), "collect"):
        source = source.collect()
    if hasattr(type(source), "to_frame") and source.name not in (None, ""):
        source = source.to_frame()
    if hasattr(type(source), "iter_columns"):
        named = [(series.name, series) for series in source.iter_columns()]
    elif isinstance(source, Mapping) or hasattr(type(source), "iterrows"):
        named = list(source.items())
    else:
        array = _array(source)
        if not array.size:
            raise InputError("no_numbers")
        columns = [Column("", _cells(values)) for values in np.atleast_2d(array.T)]
        return Table(columns, np.arange(len(array)), all_measurements=True)
    columns = [_column(name, values) for name, values in named]
    if len(lengths := {len(values) for _, values in named}) > 1:
        raise InputError("ragged")
    if not any(lengths):
        raise InputError("no_numbers")
    return Table(columns, np.arange(lengths.pop()))


def _column(name: Any, values: Any) -> Column:
    title = " ".join(map(str, name)).strip() if isinstance(name, tuple) else str(name)
    array = values.to_numpy() if hasattr(values, "to_numpy") else _array(values)
    kind = str(getattr(values, "dtype", "")).lower()
    return Column(title, _cells(array), categorical=kind.startswith(("categor", "enum")))


def _array(source: Any) -> NDArray[Any]:
    if isinstance(source, np.ma.MaskedArray):
        source = np.where(source.mask, np.nan, source.data)
    try:
        array = np.asarray(source)
    except ValueError:
        raise InputError("ragged") from None
    if array.ndim not in (1, 2) or array.dtype.kind in "cV":
        raise InputError("not_a_table", got=type(source).__name__)
    # Beside text, NumPy turns numbers into text too, and 1.234 could then pass for thousands.
    return np.asarray(source, dtype=object) if array.dtype.kind == "U" else array


def _cells(values: NDArray[Any]) -> Cells | NDArray[np.float64]:
    """True and False count as 1 and 0."""
    if values.ndim == 1 and values.dtype.kind in "biuf":
        return values.astype(float)
    texts = [cell_text(int(v) if isinstance(v, bool | np.bool_) else v) for v in values]
    is_typed = all(
        isinstance(value, Real | Decimal) or is_missing(text)
        for value, text in zip(values, texts, strict=True)
    )
    if is_typed and values.dtype.kind == "O":  # so that no decimal mark applies to them
        return np.array([read_number(text, ".") for text in texts], dtype=float)
    return Cells(texts)
