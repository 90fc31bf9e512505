"""What an algorithm yields."""

from collections.abc import Generator, Iterator
from typing import Any, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

Points: TypeAlias = NDArray[np.float64]  # one row for each point
Values: TypeAlias = NDArray[np.float64]
Labels: TypeAlias = NDArray[np.intp]
Rows: TypeAlias = NDArray[np.intp]
Edges: TypeAlias = NDArray[np.intp]  # two rows' numbers in each row

UNASSIGNED = -1


class Step:
    """A verb from the lecture, and the facts that it has just established.

    Facts carry forward until a later step replaces them. The recorder copies them, so an
    algorithm may yield an array and go on changing it.
    """

    __slots__ = ("facts", "name")

    def __init__(self, name: str, /, **facts: Any) -> None:
        self.name = name
        self.facts = facts

    def __repr__(self) -> str:
        facts = "".join(f", {key}={value!r}" for key, value in self.facts.items())
        return f"Step({self.name!r}{facts})"


class Changed:
    """An array in which only the named rows differ from the last time that it was yielded.

    `Step("visit", labels=Changed(labels, point))` records the same as `labels=labels`, but
    spares the recorder a search of the whole array for the difference.
    """

    __slots__ = ("array", "rows")

    def __init__(self, array: NDArray[Any], *rows: int | NDArray[Any]) -> None:
        self.array = array
        self.rows = rows


Steps: TypeAlias = Iterator[Step]
Result = TypeVar("Result")
StepsThen: TypeAlias = Generator[Step, None, Result]  # steps, and then a result
