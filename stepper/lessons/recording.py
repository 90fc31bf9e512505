"""`stepper.record`."""

import inspect
import warnings
from collections.abc import Callable
from functools import cache
from typing import Any

from stepper.data import load
from stepper.lessons.catalogue import lesson_of
from stepper.lessons.cut_short import CutShort
from stepper.lessons.lesson import Lesson
from stepper.text import InputError, suggestion
from stepper.trace import Trace


def record(
    algorithm: str | Callable[..., Any],
    data: Any = "blobs",
    *,
    max_steps: int | None = None,
    **params: Any,
) -> Trace:
    """Run a lesson, or a generator of your own, and keep every step.

    `data` is anything that `stepper.load` takes. Parameters left out are chosen to suit it.
    A lesson's `metric` goes to `load`, since it tells how to read the data.
    """
    lesson = lesson_of(algorithm)
    metric = params.pop("metric", None) if isinstance(algorithm, str | CutShort) else None
    if isinstance(algorithm, str):
        _check_names(lesson, params)
    trace = lesson.run(load(data, metric=metric), params, max_steps)
    if trace.stopped:
        warnings.warn(str(trace.stopped), RuntimeWarning, stacklevel=2)
    return trace


@cache
def parameter_names(settle: Callable[..., Any]) -> list[str]:
    return list(inspect.signature(settle).parameters)[1:]


def _check_names(lesson: Lesson, params: dict[str, Any]) -> None:
    names = parameter_names(lesson.settle)
    for name in params:
        if name not in names:
            hint = suggestion(name, names)
            raise InputError("no_parameter", lesson=lesson.name, got=name, hint=hint, names=names)
