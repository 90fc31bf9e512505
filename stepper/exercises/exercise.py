"""What every exercise has."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from stepper.step import Points
from stepper.text import Message, coordinate
from stepper.trace import Trace

Slips = Collection[str]


@dataclass(frozen=True, eq=False)
class Case:
    name: str  # its description's key in the text; a case with none is quoted whole
    X: Points
    offered: Mapping[str, Any]  # a function is given those of these that it names


@dataclass(frozen=True)
class Run:
    """What a student's function did with one case."""

    case: Case
    taken: Collection[str]  # which of the offered parameters
    trace: Trace | None  # None if it stopped before any step
    stopped: Message | None = None
    endless: bool = False
    undefined: bool = False  # whether it met a number such as 0 / 0 on the way


@dataclass(frozen=True)
class Mistake:
    step: int
    message: Message
    expected: Mapping[str, Any] = field(default_factory=dict)  # the facts as they should be there
    read_as: Mapping[str, Any] | None = None  # theirs, to be drawn beside those
    rule: Message | None = None  # the definition, for when no known slip explains it

    @property
    def stands(self) -> bool:
        """Whether it is wrong however the run goes on. A value may only be unfinished."""
        return bool(self.expected) or self.message.key == "messages.check.unlabelled"


@dataclass(frozen=True)
class Exercise:
    name: str
    cases: Sequence[Case]
    answer: Callable[[Case], Mapping[str, Any]]  # the facts that it asks for, the chief one first
    first_mistake: Callable[[Trace, Case], Mistake | None]
    # Each has a sentence in the text. Ways to make one slip share its first word: "rounds 3".
    slips: Sequence[str]
    reproduces: Callable[[Trace, Case, Slips], bool]  # whether those slips give their answer
    needs: Sequence[tuple[str, ...]] = ()  # a function must take one name out of each of these
    as_given: Callable[[Points], Any] = lambda X: X  # the form in which a function gets X
    endless_slips: Sequence[str] = ()  # those that can be told from a run that never ends
    tries: Callable[[Collection[str]], int] = lambda taken: 1  # seeds for each case
    excuse: Callable[[Run], str] = lambda run: ""  # the key of why a run cannot be judged
    passed: str = "passed"  # the key of the sentence for success


def numbers(value: Any) -> Points:
    """As floats, or one NaN for what is not numbers."""
    try:
        # NumPy would take a mapping's keys for its values.
        return np.array(np.nan if isinstance(value, Mapping) else value, dtype=float)
    except (TypeError, ValueError, OverflowError):
        return np.array(np.nan)


def is_numeric(value: Any) -> bool:
    return isinstance(value, float | np.ndarray) or not same(value, np.nan)


def fitted(value: Points, shape: tuple[int, ...]) -> Points:
    """In that shape, if only axes of length 1 are in the way."""
    fits = value.squeeze().shape == tuple(length for length in shape if length != 1)
    return value.reshape(shape) if fits else value


def stated(trace: Trace, fact: str, shape: tuple[int, ...]) -> Iterator[tuple[int, Points]]:
    """Each step that yields a fact, and its value there as numbers."""
    for step in trace.stating(fact):
        yield step, fitted(numbers(trace[step][fact]), shape)


def final(trace: Trace, fact: str, shape: tuple[int, ...]) -> Points | None:
    return fitted(numbers(trace[-1][fact]), shape) if fact in trace[-1] else None


def close(yours: Any, right: Any) -> Any:
    """Entry by entry, with room for single precision and for rounding to four places."""
    return np.isclose(yours, right, rtol=1e-3, atol=1e-4, equal_nan=True)


def same(yours: Any, right: Any) -> bool:
    yours, right = numbers(yours).squeeze(), numbers(right).squeeze()
    return yours.shape == right.shape and bool(close(yours, right).all())


def misshapen(trace: Trace, fact: str, shape: tuple[int, ...], step: int | None = None) -> Mistake:
    """A fact that is missing, or has another form than this. By default, where it is last given."""
    wanted = _form(shape)
    if not (steps := trace.stating(fact)):
        return Mistake(len(trace) - 1, Message("check.lacks", fact=fact, right=wanted))
    step = steps[-1] if step is None else step
    value = trace[step][fact]
    yours = _form(numbers(value).shape) if is_numeric(value) else Message("check.forms.other")
    return Mistake(step, Message("check.form", fact=fact, right=wanted, yours=yours))


def _form(shape: tuple[int, ...]) -> Message:
    kind = ("number", "row", "array")[min(len(shape), 2)]
    return Message(f"check.forms.{kind}", shape=str(shape), count=int(np.prod(shape)))


def written(place: Points, X: Points) -> str:
    if not np.isfinite(place).all():
        return "NaN"
    return f"({', '.join(map(coordinate, place, np.ptp(X, axis=0) / 10))})"


def scattered(seed: int, centres: Any, each: int, spread: float) -> Points:
    """A few points around each centre, with no ties among their distances."""
    centres = np.repeat(np.array(centres, dtype=float), each, axis=0)
    # Unlike a Generator, a RandomState gives the same numbers in every version of NumPy.
    return np.asarray(
        centres + np.random.RandomState(seed).normal(0, spread, centres.shape).round(3)
    )
