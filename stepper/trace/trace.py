"""A recorded run, readable at any step and in any order."""

import operator
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property
from types import MappingProxyType
from typing import Any, Protocol, SupportsIndex, overload

import numpy as np
from numpy.typing import NDArray

from stepper.step import Labels, Points, Rows, Values
from stepper.text import InputError, Message
from stepper.trace.history import History
from stepper.trace.recorder import Recording
from stepper.trace.source import Source


class Table(Protocol):
    """What pictures and the player need to know of the data."""

    @property
    def X(self) -> Points: ...
    @property
    def columns(self) -> list[str]: ...
    @property
    def notes(self) -> tuple[Message, ...]: ...
    @property
    def credit(self) -> Message | None: ...
    @property
    def canvas(self) -> Points | None: ...


class Method(Protocol):
    """What only a run's lesson can tell. Lessons are a layer above, so each run is handed one."""

    def row_labels(self, trace: "Trace") -> NDArray[Any] | None: ...
    def predict(self, trace: "Trace", new_rows: Any) -> NDArray[Any]: ...
    def caution(self, trace: "Trace") -> Message | None: ...


class Frame(Mapping[str, Any]):
    """One step: its name, and every fact in force at it."""

    def __init__(self, recording: Recording, index: int) -> None:
        self._recording, self._index = recording, index
        self._read: dict[str, Any] = {}

    @property
    def index(self) -> int:
        return self._index

    @property
    def name(self) -> str:
        return self._site[0]

    @property
    def source(self) -> Source:
        return self._site[1]

    @property
    def _site(self) -> tuple[str, Source]:
        return self._recording.sites[self._recording.site_of_step[self._index]]

    def __contains__(self, fact: object) -> bool:
        history = self._recording.facts.get(str(fact))
        return history is not None and history.steps[0] <= self._index

    def __getitem__(self, fact: str) -> Any:
        if fact not in self._read:
            if fact not in self:
                raise KeyError(f"step {self._index} has no {fact!r}, only {list(self)}")
            self._read[fact] = self._recording.facts[fact].at(self._index)
        return self._read[fact]

    def __iter__(self) -> Iterator[str]:
        return (fact for fact in self._recording.facts if fact in self)

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def __repr__(self) -> str:
        return f"<step {self._index} {self.name!r}: {', '.join(self)}>"


class Trace(Sequence[Frame]):
    """Every step of one run, and what it was run on."""

    def __init__(
        self,
        recording: Recording,
        algorithm: str | Callable[..., Any],
        data: Table,
        params: Mapping[str, Any],
        given: frozenset[str] = frozenset(),
        method: Method | None = None,
    ) -> None:
        self._recording, self._method = recording, method
        self._found: dict[tuple[str, ...], Rows] = {}
        self.algorithm = algorithm
        self.data = data
        self.params: Mapping[str, Any] = MappingProxyType(dict(params))
        self.given = given  # the parameters that were not left to their defaults
        self.stopped = recording.stopped  # why the run was cut short, if it was

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy or a pickle is a plain trace, even of one that shows itself as a player."""
        run = self._recording, self.algorithm, self.data, {**self.params}
        return _restored, (*run, self.given, self._method)

    def __len__(self) -> int:
        return len(self._recording.site_of_step)

    @overload
    def __getitem__(self, index: SupportsIndex) -> Frame: ...
    @overload
    def __getitem__(self, index: slice) -> list[Frame]: ...
    def __getitem__(self, index: SupportsIndex | slice) -> Frame | list[Frame]:
        if isinstance(index, slice):
            return [self[i] for i in range(len(self))[index]]
        index = operator.index(index)
        if not -len(self) <= index < len(self):
            raise IndexError(f"there is no step {index}: steps run from 0 to {len(self) - 1}")
        return Frame(self._recording, index % len(self))

    @property
    def labels(self) -> Labels | None:
        """Each point's final cluster, from 0, with -1 for none. None if the run has no labels."""
        return self[-1].get("labels")

    @property
    def row_labels(self) -> NDArray[Any] | None:
        """`labels`, with one for each row of the source: NaN where the row was left out."""
        return self._method.row_labels(self) if self._method else None

    def predict(self, new_rows: Any) -> NDArray[Any]:
        """The cluster of each new row, given in the source's units: NaN if it has a gap.

        The columns of a frame, a dict or a file are picked by name, and an array's go by position.
        """
        if self._method is None:
            raise InputError("results.several")
        return self._method.predict(self, new_rows)

    @cached_property
    def caution(self) -> Message | None:
        """A warning if the lesson goes by distances, and one column decides them nearly alone."""
        return self._method.caution(self) if self._method else None

    @cached_property
    def names(self) -> tuple[str, ...]:
        """The name of each step."""
        names = [name for name, _ in self._recording.sites]
        return tuple(names[site] for site in self._recording.site_of_step)

    @property
    def sources(self) -> list[Source]:
        """Each place in the source that yielded a step."""
        return [source for _, source in self._recording.sites]

    def where(self, *names: str) -> Rows:
        """The indices of the steps that have any of these names."""
        if names not in self._found:
            wanted = np.array([name in names for name, _ in self._recording.sites])
            self._found[names] = np.flatnonzero(wanted[self._recording.site_of_step])
            self._found[names].flags.writeable = False
        return self._found[names]

    def so_far(self, index: int, *names: str) -> Rows:
        """Those of `where(*names)` that are not after this step."""
        steps = self.where(*names)
        return steps[: np.searchsorted(steps, index, side="right")]

    def stating(self, fact: str) -> list[int]:
        """The steps that yielded this fact, and did not just carry it forward."""
        return self._recording.facts.get(fact, History()).stated.tolist()

    def series(self, fact: str) -> Values:
        """A number's value at every step: NaN until it is first stated."""
        history = self._recording.facts.get(fact, History())
        stated = np.array([np.nan, *map(history.at, history.steps)], dtype=float)
        return stated[np.searchsorted(history.steps, np.arange(len(self)), side="right")]

    def __repr__(self) -> str:
        name = getattr(self.algorithm, "__name__", self.algorithm)
        head = f"<Trace of {name}: {len(self):,} steps on {len(self.data.X):,} points>"
        notes = filter(None, (self.stopped, *self.data.notes, self.caution))
        return "\n".join([head, *map(str, notes)])


def finished(trace: Trace) -> Trace:
    """For whatever takes a run's last step as its result."""
    if trace.stopped:
        raise InputError("unfinished", why=trace.stopped)
    return trace


def _restored(*parts: Any) -> Trace:
    trace = Trace(*parts)
    trace.data.X.flags.writeable = False  # NumPy's copies forget it
    return trace
