"""What every exercise has."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from stepper.step import Points
from stepper.text import Message, coordinate
from stepper.trace import Trace


@dataclass(frozen=True)
class Case:
    name: str  # its description's key in the text; a case with none is quoted whole
    X: Points
    offered: Mapping[str, Any]  # a function is given those of these that it names


@dataclass(frozen=True)
class Mistake:
    step: int
    message: Message
    expected: Mapping[str, Any]  # the facts as they should be at that step
    read_as: Mapping[str, Any] = field(default_factory=dict)  # any of theirs that had to be decoded


@dataclass(frozen=True)
class Exercise:
    cases: Callable[[], Iterator[Case]]
    first_mistake: Callable[[Trace, Case], Mistake | None]
    needs: Sequence[tuple[str, ...]] = ()  # a function must take one name out of each of these
    as_given: Callable[[Points], Any] = lambda X: X  # the form in which a function gets X


def stated(trace: Trace, fact: str) -> Iterator[tuple[int, Points]]:
    """Each step that yields a fact, and its value there as numbers."""
    for step in trace.stating(fact):
        try:
            yield step, np.array(trace[step][fact], dtype=float)
        except (TypeError, ValueError):
            yield step, np.array(np.nan)


def lacking(trace: Trace, fact: str, shape: tuple[int, ...], step: int = -1) -> Mistake:
    key = "lacks" if shape else "lacks_number"
    return Mistake(step % len(trace), Message(f"check.{key}", fact=fact, shape=str(shape)), {})


def written(place: Points, X: Points) -> str:
    if not np.isfinite(place).all():
        return "NaN"
    return f"({', '.join(map(coordinate, place, np.ptp(X, axis=0) / 10))})"


def scattered(seed: int, centres: Any, each: int, spread: float) -> Points:
    """A few points around each centre, with no ties among their distances."""
    centres = np.repeat(np.array(centres, dtype=float), each, axis=0)
    return np.asarray(
        centres + np.random.default_rng(seed).normal(0, spread, centres.shape).round(3)
    )
