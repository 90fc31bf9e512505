"""Arrays, lists and data frames as tables."""

from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from stepper.data.cells import Cells, cell_text, is_missing, read_number
from stepper.data.dataset import SourceTable
from stepper.data.table import Column, Table
from stepper.step import Rows
from stepper.text import InputError


@dataclass(frozen=True, eq=False)
class KeptColumns:
    header: list[str] | None
    columns: list[NDArray[Any]]

    @property
    def row_numbers(self) -> Rows:
        return np.arange(len(self.columns[0]))

    def table(self) -> SourceTable:
        # As a Python value, a time in nanoseconds would be a mere integer.
        columns = [
            values.astype(f"{values.dtype.kind}8[us]") if values.dtype.kind in "mM" else values
            for values in self.columns
        ]
        rows = zip(*(values.tolist() for values in columns), strict=True)
        cells = [[None if _is_null(cell) else cell for cell in row] for row in rows]
        return SourceTable(self.header and list(self.header), cells)


def table_of(source: Any) -> Table:
    # pandas and Polars are known by their methods, so neither needs importing. Ask the type,
    # since a pandas frame also answers to the names of its columns.
    if hasattr(type(source), "collect_schema") and hasattr(type(source), "collect"):
        source = source.collect()
    if hasattr(type(source), "to_frame") and hasattr(type(source), "name"):
        source = source.to_frame(name=source.name if source.name is not None else "")
    if hasattr(type(source), "iter_columns"):
        named = [(series.name, series) for series in source.iter_columns()]
    elif isinstance(source, Mapping) or hasattr(type(source), "iterrows"):
        named = list(source.items())
    else:
        return _array_table(_array(source))
    arrays = [_copy(values) for _, values in named]
    if len(lengths := set(map(len, arrays))) > 1:
        raise InputError("ragged")
    if not any(lengths):
        raise InputError("no_numbers")
    header = [_title(name) for name, _ in named]
    columns = [
        _column(title, array, str(getattr(values, "dtype", "")))
        for title, array, (_, values) in zip(header, arrays, named, strict=True)
    ]
    index = None
    if hasattr(type(source), "iterrows") and _labels_the_rows(source.index):
        levels = ["" if name is None else str(name) for name in source.index.names]
        header = [*levels, *header]
        arrays = [*(_copy(source.index.get_level_values(i)) for i in range(len(levels))), *arrays]
        title, labels = " ".join(levels).strip(), Cells([_title(key) for key in source.index])
        index = Column(title, labels, headings=(title,) if title else ())
    original = KeptColumns(header, arrays)
    return Table(columns, original.row_numbers, original=original, index=index)


def _array_table(given: NDArray[Any]) -> Table:
    if not given.size:
        raise InputError("no_numbers")
    array = np.array(given.reshape(len(given), -1), order="C")
    X = array.astype(float, copy=False) if array.dtype.kind in "biuf" else None
    columns = [_column("", values) for values in (array if X is None else X).T]
    original = KeptColumns(None, list(array.T))
    return Table(columns, original.row_numbers, original=original, all_measurements=True, array=X)


def _labels_the_rows(index: Any) -> bool:
    """An unnamed index of numbers only counts them."""
    return any(name is not None for name in index.names) or index.dtype.kind not in "iuf"


def _title(name: Any) -> str:
    if isinstance(name, tuple):
        return " ".join(map(_title, name)).strip()
    return str(name) if isinstance(name, str) else str(name).removesuffix(" 00:00:00")


def _copy(values: Any) -> NDArray[Any]:
    return np.array(values.to_numpy() if hasattr(values, "to_numpy") else _array(values))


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


def _column(title: str, values: NDArray[Any], dtype: str = "") -> Column:
    """True and False count as 1 and 0."""
    declared = "category" if dtype.lower().startswith(("categor", "enum")) else ""
    headings = (title,) if title else ()
    if values.ndim == 1 and values.dtype.kind in "biuf":
        return Column(title, values.astype(float, copy=False), declared, headings)
    texts = ["" if _is_null(value) else cell_text(value) for value in values]
    is_typed = all(
        isinstance(value, Real | Decimal) or is_missing(text)
        for value, text in zip(values, texts, strict=True)
    )
    if is_typed and values.dtype.kind == "O":  # so that no decimal mark applies to them
        numbers = np.array([read_number(text, ".") for text in texts], dtype=float)
        return Column(title, numbers, declared, headings)
    if not any(isinstance(value, str) for value in values):
        declared = "other"
    cells = Cells(texts)
    return Column(title, cells, declared, headings, cells.is_padded())


def _is_null(value: Any) -> bool:
    return not isinstance(value, str) and str(value) in ("None", "nan", "<NA>", "NaT")
