"""What every lesson's narrator has."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property
from typing import Any

import numpy as np

from stepper.draw.plane import telling_columns
from stepper.text import Caption, Words, coordinate
from stepper.trace import Frame, Trace


class Narrator(ABC):
    """Finds the numbers of a step, and puts them into the lesson's sentences."""

    file: str
    unit_free = False
    is_hurried = False  # while it is, a caption leaves out whatever takes further runs to find

    def __init__(self, trace: Trace, words: Words) -> None:
        self.trace, self.words, self.X = trace, words, trace.data.X
        self._latest: tuple[int, Caption] | None = None

    @abstractmethod
    def describe(self, frame: Frame) -> Caption:
        """What happened at this step, and why."""

    @abstractmethod
    def why(self, frame: Frame, point: int) -> str:
        """How this point stands at this step."""

    def caption(self, index: int) -> Caption:
        if self._latest is None or self._latest[0] != index:  # a transition asks many times
            self._latest = index, self.describe(self.trace[index])
        return self._latest[1]

    @contextmanager
    def hurried(self) -> Iterator[None]:
        self.is_hurried = True
        try:
            yield
        finally:
            self.is_hurried, self._latest = False, None

    def say(self, key: str, /, **values: Any) -> str:
        return self.words(f"{self.file}.{key}", **values)

    @cached_property
    def columns_drawn(self) -> list[int]:
        return telling_columns(self.X, 2, self.unit_free)

    def place(self, point: int) -> str:
        """With more than two columns, only the two that are drawn by default, and by name."""
        shown = self.columns_drawn
        values = [coordinate(self.X[point, j], np.ptp(self.X[:, j])) for j in shown]
        if self.X.shape[1] > 2:
            names = [self.trace.data.columns[j][:24] for j in shown]
            values = [*map(" = ".join, zip(names, values, strict=True)), "…"]
        return values[0] if len(values) == 1 else f"({', '.join(values)})"

    def captioned(
        self, frame: Frame, title: str, narration: str, *pages: str, point: int | None = None
    ) -> Caption:
        """A caption with these pages of pseudocode, a later page's lines replacing an earlier's."""
        lines: dict[str, str] = {}
        for page in pages:
            lines |= self.words.raw(f"{self.file}.pseudocode.{page}")
        return Caption(title, narration, tuple(lines.values()), _place_of(frame.name, lines), point)


def _place_of(step: str, lines: Mapping[str, str]) -> int | None:
    return list(lines).index(step) if step in lines else None
