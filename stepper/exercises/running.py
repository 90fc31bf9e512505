"""Run a student's function on one case, whether it yields or returns."""

import copy
import functools
import inspect
import sys
import warnings
from collections.abc import Callable, Iterator, Mapping, Sized
from contextlib import contextmanager
from dataclasses import replace
from types import FrameType
from typing import Any

import numpy as np

from stepper.data import load
from stepper.exercises.answers import RETURN, as_steps, recognised
from stepper.exercises.exercise import Case, Exercise, Run
from stepper.exercises.randomness import seeded
from stepper.lessons import lesson_of
from stepper.lessons.own import failure
from stepper.step import Step, Steps
from stepper.text import InputError, Message

MAX_STEPS = 5000
# Work is counted and not timed, so that every machine gives the same verdict.
MAX_WORK = 5_000_000  # in lines of plain Python
LIBRARY_CALL = 25  # what a call to NumPy or the like costs, in such lines


class _Endless(BaseException):
    """Not an Exception, which their own code might catch."""


def run_case(
    function: Callable[..., Any],
    names: Mapping[str, str],
    exercise: Exercise,
    case: Case,
    seed: int,
) -> Run:
    """`names` holds their name for each parameter of ours."""
    errors: list[Exception] = []
    right, theirs = exercise.answer(case), _plain(function)

    @functools.wraps(function)
    def on_copies(X: Any, **params: Any) -> Steps:
        copies = {names[name]: copy.copy(value) for name, value in params.items()}
        try:
            yield from _steps(function(exercise.as_given(X), **copies), right)
        except _Endless:
            raise InputError("check.endless") from None

    def explain(error: Exception) -> Message:
        errors.append(error)
        if not isinstance(error, InputError):
            return failure(theirs, error)
        if error.message.key == "messages.not_a_step":  # whose example is of another fact
            return Message("check.not_a_step", fact=next(iter(right)), **error.message.values)
        return error.message

    params = {name: seed if name == "seed" else case.offered[name] for name in names}
    lesson, data = replace(lesson_of(on_copies), explain_error=explain), load(case.X)
    with (
        seeded(theirs, seed),
        warnings.catch_warnings(record=True, action="default") as warned,
        np.errstate(divide="warn", invalid="warn", over="ignore", under="ignore"),
        _work_limit(getattr(theirs, "__globals__", None), warned),
    ):
        try:
            trace = lesson.run(data, params, MAX_STEPS)
            stopped = trace.stopped
        except Exception as error:  # theirs, before any step
            trace, stopped = None, explain(error)
    if trace and stopped and not errors:
        stopped = Message("check.endless_steps", steps=len(trace))
    kinds = {warning.category for warning in warned} | set(map(type, errors))
    return Run(
        case,
        names.keys(),
        trace,
        stopped,
        endless=stopped is not None and "check.endless" in stopped.key,
        undefined=bool(kinds & {RuntimeWarning, ZeroDivisionError}),
    )


def _plain(function: Callable[..., Any]) -> Any:
    """The function that they wrote, under any decorator or partial."""
    function = inspect.unwrap(function)
    return _plain(function.func) if isinstance(function, functools.partial) else function


def _steps(result: Any, right: Mapping[str, Any]) -> Steps:
    if not inspect.isgenerator(result):
        if result is None:
            raise InputError("check.no_answer", fact=next(iter(right)))
        yield from as_steps(result, right)
        return
    returned = yield from result
    if isinstance(returned, Step):
        yield returned
    elif facts := recognised(returned, right):
        yield Step(RETURN, **facts)


@contextmanager
def _work_limit(namespace: dict[str, Any] | None, warned: Sized) -> Iterator[None]:
    """End a loop that never yields. Only what their own notebook or module does is counted."""
    work = 0

    def on_line(frame: FrameType, event: str, arg: Any) -> Any:
        nonlocal work
        # After a warning, a long loop is most likely waiting for NaN to equal itself.
        if (work := work + 1) > (MAX_WORK // 10 if warned else MAX_WORK):
            raise _Endless
        return on_line

    def on_call(frame: FrameType, event: str, arg: Any) -> Any:
        nonlocal work
        if frame.f_globals is namespace:
            return on_line
        if frame.f_back and frame.f_back.f_globals is namespace:
            work += LIBRARY_CALL
        return None

    before = sys.gettrace()
    sys.settrace(on_call)
    try:
        yield
    finally:
        sys.settrace(before)
