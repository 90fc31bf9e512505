"""The values that one fact has had, stored as snapshots and the changes between them."""

import copy
import sys
from array import array
from bisect import bisect_right
from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from stepper.step import Changed

SMALL_ARRAY = 512  # bytes, below which a copy costs less than a comparison
_ATOMS = frozenset({int, float, bool, str, type(None), np.float64, np.int64})


class History:
    """One fact through a whole run. Any step's value costs one array copy at most."""

    def __init__(self) -> None:
        self.stated = array("i")  # every step that yielded it
        self.steps = array("i")  # those that have a value or a snapshot of their own
        self._values: list[Any] = []
        self._open: _Snapshot | None = None

    def __setstate__(self, state: dict[str, Any]) -> None:
        """NumPy's copies forget that they were read-only."""
        vars(self).update(state)
        self._values = [v if type(v) is _Snapshot else _frozen(v)[0] for v in self._values]

    def at(self, step: int) -> Any:
        """The value in force at a step that is not before the fact's first."""
        value = self._values[bisect_right(self.steps, step) - 1]
        return value.at(step) if type(value) is _Snapshot else value

    def add(self, step: int, value: Any) -> int:
        """Note the value at this step, and return roughly how many bytes that took."""
        self.stated.append(step)
        kind, snapshot = type(value), self._open
        if kind in _ATOMS:
            size = 40 + (len(value) if kind is str else 0)
            self._open = None
        else:
            rows = None
            if kind is Changed:
                value, rows = value.array, value.rows
            if type(value) is not np.ndarray:
                value = _as_array(value)
            if snapshot is not None and (size := snapshot.edit(step, value, rows)) >= 0:
                return size
            value, size = _frozen(value)
            self._open = None
            if isinstance(value, np.ndarray) and value.nbytes > SMALL_ARRAY:
                value = self._open = _Snapshot(value)
        self.steps.append(step)
        self._values.append(value)
        return size


class _Snapshot:
    """A copy of an array, and the rows overwritten or appended since."""

    def __init__(self, base: NDArray[Any]) -> None:
        self._base = base
        self._dtype, self._shape = base.dtype, base.shape
        self._latest: NDArray[Any] | None = base
        self._steps, self._ends, self._rows = array("i"), array("i"), array("q")
        self._bytes = bytearray()

    def at(self, step: int) -> NDArray[Any]:
        edits = bisect_right(self._steps, step)
        if not edits:
            view = self._base.view()
            view.flags.writeable = False
            return view
        base, end = self._base, self._ends[edits - 1]
        rows = np.frombuffer(self._rows[:end], np.int64)
        result = np.empty((max(len(base), rows.max() + 1), *base.shape[1:]), base.dtype)
        result[: len(base)] = base
        values = np.frombuffer(self._bytes, base.dtype, end * (base.size // len(base)))
        result[rows] = values.reshape(end, *base.shape[1:])  # of repeated rows, the last wins
        result.flags.writeable = False
        return result

    def edit(self, step: int, value: Any, named: Iterable[Any] | None) -> int:
        """Store the difference and return its size, or -1 if a new snapshot is due."""
        if type(value) is not np.ndarray or value.dtype != self._dtype:
            return -1
        log, before = self._rows, len(self._rows)
        if before >= self._shape[0]:
            return -1
        if named is not None and value.shape == self._shape:
            self._latest = None
        else:
            found = self._differing_rows(value)
            if found is None or before + len(found) > len(value) // 2:
                return -1
            named, self._latest, self._shape = (found,), value.copy(), value.shape
        for rows in named:
            if type(rows) is int:
                self._bytes += value[rows, ...].tobytes()
                log.append(rows)
            elif type(rows) is not np.ndarray or rows.size:
                rows = _row_numbers(rows, len(value))
                self._bytes += value[rows].tobytes()
                log.frombytes(rows.tobytes())
        if added := len(log) - before:
            self._steps.append(step)
            self._ends.append(len(log))
        return added * (16 + value.nbytes // len(value))

    def _differing_rows(self, value: NDArray[Any]) -> NDArray[np.intp] | None:
        latest = self._latest
        if latest is None or value.ndim != latest.ndim or value.shape[1:] != latest.shape[1:]:
            return None
        if len(value) < len(latest):
            return None
        head = value[: len(latest)]
        differs = head != latest
        if value.dtype.kind == "f":  # NaN differs from itself, yet has not changed
            differs &= (head == head) | (latest == latest)
        if value.ndim > 1:
            differs = differs.reshape(len(head), -1).any(axis=1)
        rows: NDArray[np.intp] = differs.nonzero()[0]
        return rows if len(value) == len(head) else np.r_[rows, len(head) : len(value)]


class _FrozenMapping(Mapping[Any, Any]):
    """Unlike a mapping proxy, it can be pickled."""

    def __init__(self, items: dict[Any, Any]) -> None:
        self._items = items

    def __getitem__(self, key: Any) -> Any:
        return self._items[key]

    def __iter__(self) -> Iterator[Any]:
        return iter(self._items)

    def __len__(self) -> int:
        return len(self._items)

    def __repr__(self) -> str:
        return repr(self._items)


def _row_numbers(rows: Any, length: int) -> NDArray[np.int64]:
    """Row numbers, for any way of picking rows: numbers, a mask or a slice."""
    if type(rows) is np.ndarray and rows.dtype == np.int64 and rows.ndim == 1:
        return rows
    if isinstance(rows, slice):
        return np.arange(*rows.indices(length), dtype=np.int64)
    rows = np.ravel(rows)
    return (np.flatnonzero(rows) if rows.dtype == bool else rows).astype(np.int64)


def _as_array(value: Any) -> Any:
    """A list of numbers, or of equal rows of numbers, as an array. Anything else as it is."""
    if isinstance(value, list | deque | np.ndarray):
        try:
            numbers = np.asarray(value)
        except ValueError:  # ragged
            return value
        if numbers.dtype.kind in "biuf":
            return numbers
    return value


def _frozen(value: Any) -> tuple[Any, int]:
    """A copy that nobody can change, and its rough size in bytes."""
    if type(value) in _ATOMS:
        return value, sys.getsizeof(value)
    if type(value) is tuple and _ATOMS.issuperset(map(type, value)):
        return value, 56 + 8 * len(value) + sum(map(sys.getsizeof, value))
    if isinstance(value, np.ndarray) and not value.dtype.hasobject:
        value = value.copy()
        value.flags.writeable = False
        return value, 120 + value.nbytes
    if isinstance(value, Mapping):
        items, size = _frozen(tuple(value.values()))
        return _FrozenMapping(dict(zip(value, items, strict=True))), 2 * size
    if isinstance(value, set | frozenset):
        return frozenset(value), sys.getsizeof(value)
    if isinstance(value, list | tuple | deque | np.ndarray):
        parts = [_frozen(item) for item in value]
        return tuple(item for item, _ in parts), 56 + sum(8 + size for _, size in parts)
    return copy.deepcopy(value), sys.getsizeof(value)
