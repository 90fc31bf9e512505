"""Rows that a run has not seen, in the columns and the units of its data."""

import os
from collections.abc import Mapping, Sized
from typing import Any

import numpy as np

from stepper.data.arrays import table_of
from stepper.data.columns import fault_in, numbers_in
from stepper.data.dataset import Data
from stepper.data.loading import load
from stepper.data.table import Column, Table
from stepper.step import Points, Values
from stepper.text import InputError


def new_points(source: Any, data: Data) -> Points:
    """One for each row of the source, with NaN for a gap, and standardised if the data is."""
    if isinstance(source, str | os.PathLike):
        read = load(source, data.columns)
        return data.from_source_units(np.column_stack([*map(read.by_row, read.X.T)]))
    if isinstance(source, Data):
        source = dict(zip(source.columns, source.to_source_units(source.X).T, strict=True))
    table = table_of(_as_rows(source, data))
    values = [_values(column, table, data) for column in _matching(table, data)]
    return data.from_source_units(np.column_stack(values))


def _as_rows(source: Any, data: Data) -> Any:
    """One row may come by itself: as a list, a dict of numbers, or a row of a pandas frame."""
    is_series = hasattr(type(source), "items") and getattr(source, "ndim", 0) == 1
    if is_series and (len(data.columns) > 1 or data.columns[0] in map(str, source.index)):
        source = dict(source.items())
    if isinstance(source, Mapping):
        return {name: [cell] if _is_cell(cell) else cell for name, cell in source.items()}
    if np.isscalar(source):
        return [[source]]
    is_list = isinstance(source, list | tuple) or (isinstance(source, np.ndarray) and source.ndim)
    is_row = is_list and len(data.columns) > 1 and len(source) and all(map(_is_cell, source))
    return [source] if is_row else source


def _is_cell(value: Any) -> bool:
    return isinstance(value, str) or not isinstance(value, Sized)


def _matching(table: Table, data: Data) -> list[Column]:
    """By name, unless one side has no names."""
    named = {column.name: column for column in table.columns}
    has_names = bool(table.original and table.original.header)
    absent = [name for name in data.columns if name not in named]
    if has_names and not absent:
        return [named[name] for name in data.columns]
    if has_names and not (data.original and data.original.header is None):
        raise InputError("predict.no_columns", absent=absent, columns=list(named))
    if len(named) != len(data.columns):
        raise InputError("other_width", got=len(named), columns=data.columns)
    return table.columns


def _values(column: Column, table: Table, data: Data) -> Values:
    numbers = numbers_in(column, table, data.decimal)
    if numbers.strays:
        row = numbers.strays[0]
        word = column.texts(row + 1)[row][:40]
        raise InputError("predict.word", column=column.name, row=row, word=word)
    if fault := fault_in(column, numbers, table, np.ones(len(table.rows), bool)):
        raise fault
    return numbers.values
