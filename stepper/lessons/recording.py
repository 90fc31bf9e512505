"""`stepper.record`."""

import inspect
import warnings
from collections.abc import Callable
from typing import Any

from stepper.data import load
from stepper.lessons.catalogue import lesson_of
from stepper.lessons.lesson import Lesson
from stepper.text import InputError, suggestion
from stepper.text.checks import whole_number
from stepper.trace import Trace, record_steps

MAX_STEPS = 200_000
MAX_STEPS_PER_POINT = 4


def record(
    algorithm: str | Callable[..., Any],
    data: Any = "blobs",
    *,
    max_steps: int | None = None,
    **params: Any,
) -> Trace:
    """Run a lesson, or a generator of your own, and keep every step.

    `data` is anything that `stepper.load` takes. Parameters left out are chosen to suit it.
    """
    lesson, data = lesson_of(algorithm), load(data)
    if len(data) > lesson.max_rows:
        raise InputError("too_many_rows", most=lesson.max_rows, n=len(data))
    if max_steps is None:
        max_steps = max(MAX_STEPS, MAX_STEPS_PER_POINT * len(data))
    max_steps = whole_number("max_steps", max_steps, 1)
    if isinstance(algorithm, str):
        _check_names(lesson, params)
    params = lesson.settle(data, **params)
    # A copy, since a student's function may write into its input.
    generator = lesson.algorithm(data.X.copy(), **params)
    if not inspect.isgenerator(generator):
        raise InputError("not_a_generator", name=getattr(algorithm, "__name__", algorithm))
    trace = Trace(record_steps(generator, max_steps), algorithm, data, params)
    if trace.stopped:
        warnings.warn(str(trace.stopped), RuntimeWarning, stacklevel=2)
    return trace


def _check_names(lesson: Lesson, params: dict[str, Any]) -> None:
    names = list(inspect.signature(lesson.settle).parameters)[1:]
    for name in params:
        if name not in names:
            hint = suggestion(name, names)
            raise InputError("no_parameter", lesson=lesson.name, got=name, hint=hint, names=names)
