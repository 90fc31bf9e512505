"""What is clustered as it stands, though the user may not mean it to be."""

from collections.abc import Iterator, Mapping

import numpy as np

from stepper.data.classes import are_class_codes
from stepper.data.dataset import Data
from stepper.data.distances import is_distance_matrix, is_half_zeros
from stepper.data.identifiers import counts_the_rows
from stepper.data.table import Column
from stepper.step import Values
from stepper.text import Message, exact, percent
from stepper.text.options import Option

SWAMPING = 0.95  # one column's share of the variance
_MISSING_CODES = {99, 999, 9999, 99999, 999999, 99.9, 99.99, 999.9, 999.99, 9999.9}
_SERIAL_DATES = 32_874, 51_136  # 1990 to 2040, as spreadsheets count days


def swamping(data: Data) -> Message | None:
    """A warning if one column decides the distances nearly alone. A drawing gets none."""
    variances = (data.X - data.X[0]).var(axis=0)
    if data.canvas is not None or np.count_nonzero(variances) < 2:
        return None
    if (share := variances.max() / variances.sum()) <= SWAMPING:
        return None
    column, option = data.columns[variances.argmax()], Option("standardise", True)
    return Message("data.swamped", column=column, share=percent(share), option=option)


def distance_matrix(data: Data) -> Message | None:
    """A message if the data is the distances between points, which is no table of coordinates."""
    if len(data) != len(data.columns) or data.canvas is not None:
        return None
    X, option = data.to_source_units(data.X), Option("metric", "euclidean")
    if is_distance_matrix(X):
        return Message("distance_matrix", n=len(X), option=option)
    if is_half_zeros(np.where(np.abs(X) > 1e-9 * np.abs(X).max(), X, 0)):
        return Message("distance_triangle", n=len(X), option=option)
    return None


def odd_columns(values: Mapping[Column, Values], has_classes: bool) -> Iterator[Message]:
    """A first measurement that may count the rows, or one at either end that may be classes."""
    first, *_, last = values
    if counts_the_rows(values[first]):
        yield Message("data.count", column=first.name, option=Option("columns"))
    for column in (first, last) if not has_classes else ():
        codes = values[column]
        is_few = len(codes) >= 20 and len(np.unique(codes[:1000])) <= len(codes) / 5
        if is_few and not column.headings and are_class_codes(codes):
            yield Message("data.codes", column=column.name, option=Option("classes", column.name))


def odd_values(name: str, values: Values) -> Iterator[Message]:
    """Codes for a missing value, and dates, which look like any other numbers."""
    low, high = float(values.min()), float(values.max())
    for code in (low, high):
        if abs(code) in _MISSING_CODES:
            rest = values[values != code]
            # A code lies far beyond the values on its own side of zero.
            if len(rest) > 1 and (rest / code).max() < (1 / 3 if code < 0 else 1 / 5):
                n = len(values) - len(rest)
                yield Message("data.missing_code", column=name, value=exact(code), n=n)
    is_serial = _SERIAL_DATES[0] <= low < high <= _SERIAL_DATES[1] and (values % 50).any()
    is_written = 19_000_101 <= low < high <= 21_001_231 and (values % 10_000 <= 1231).all()
    if (is_serial or is_written) and not (values % 1).any():
        yield Message("data.dates", column=name, example=int(values[0]), option=Option("columns"))
