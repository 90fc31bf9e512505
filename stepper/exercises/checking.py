"""`stepper.check`."""

import ast
import html
import inspect
import re
import textwrap
from base64 import b64encode
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from stepper.exercises.answers import RETURN
from stepper.exercises.catalogue import EXERCISES
from stepper.exercises.exercise import Case, Exercise, Mistake, Run
from stepper.exercises.names import parameters
from stepper.exercises.pictures import pictures
from stepper.exercises.running import run_case
from stepper.exercises.slips import likely_slips
from stepper.text import InputError, Message, Words
from stepper.text.checks import one_of
from stepper.trace import Trace


@dataclass(frozen=True, repr=False)
class Verdict:
    """True if the function passed. Otherwise `step` is where its `trace` first went wrong."""

    passed: bool
    message: str
    step: int | None = None
    trace: Trace | None = None
    figure: Figure | None = None

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return f"{'✓' if self.passed else '✗'} {self.message}"

    def _repr_html_(self) -> str:
        picture: Any = self.figure
        png = "" if picture is None else b64encode(picture._repr_png_()).decode()
        image = png and f'<img alt="" style="max-width: 100%" src="data:image/png;base64,{png}">'
        return f'<p class="tex2jax_ignore">{html.escape(repr(self))}</p>{image}'


@np.errstate(all="ignore")  # their numbers may be anything
def check(function: Callable[..., Any], lesson: str, *, lang: str = "en") -> Verdict:
    """Run a function on several small inputs, and find where it first differs from ours.

    The function may return its answer, or yield steps.
    """
    words, exercise = Words(lang), EXERCISES[one_of("lesson", lesson, list(EXERCISES))]
    if not callable(function):
        raise InputError("check.not_a_function", got=type(function).__name__)
    if gap := _first_gap(function):
        return Verdict(False, words("messages.check.gap", code=gap))
    try:
        runs = list(_runs(function, exercise))
    except InputError as error:
        return Verdict(False, error.message.say(words))
    for run in runs:
        mistake = exercise.first_mistake(run.trace, run.case) if run.trace else None
        if mistake or run.stopped:
            return _failure(exercise, run, mistake, runs, words)
    count = len({run.case for run in runs})
    return Verdict(True, words(f"messages.check.{exercise.passed}", count=count))


def _runs(function: Callable[..., Any], exercise: Exercise) -> Iterator[Run]:
    """Those that bad luck does not spoil. If it spoils half of the cases, it is not luck."""
    names, spoiled = parameters(function, exercise), 0
    for case in exercise.cases:
        excuses = []
        for seed in range(exercise.tries(names)):
            run = run_case(function, names, exercise, case, seed)
            excuses.append(exercise.excuse(run))
            if not excuses[-1]:
                yield run
                if run.endless:  # the others would take as long, and say no more
                    return
        if all(excuses) and (spoiled := spoiled + 1) >= len(exercise.cases) / 2:
            raise InputError(f"check.{excuses[0]}")


def _failure(
    exercise: Exercise, run: Run, mistake: Mistake | None, runs: list[Run], words: Words
) -> Verdict:
    trace, case = run.trace, run.case
    where = Message(f"check.cases.{case.name}") if case.name else _quoted(exercise, case)
    if trace is None:
        return Verdict(False, words("messages.check.failed", case=where, said=run.stopped))
    # A run that was cut short lacks its ending for that reason, and not by a further mistake.
    if run.stopped and not (mistake and mistake.step < len(trace) - 1 and mistake.stands):
        mistake = Mistake(len(trace) - 1, run.stopped)
    assert mistake
    name = trace[mistake.step].name
    key = "failed" if name == RETURN else "differs"
    said = words(
        f"messages.check.{key}", case=where, step=mistake.step, name=name, said=mistake.message
    )
    if run.endless or not run.stopped:
        finished = [other for other in runs if other is run or not other.stopped]
        if slips := likely_slips(exercise, finished):
            causes = " ".join(slip.say(words) for slip in slips)
            said += " " + words("messages.check.likely", causes=causes)
        elif mistake.rule:
            said += " " + mistake.rule.say(words)
    figure = pictures(trace, mistake, words) if mistake.expected else None
    return Verdict(False, said, mistake.step, trace, figure)


def _first_gap(function: Callable[..., Any]) -> str:
    """The first line in which a stub's `...` still stands for code. In an index it is real code."""
    try:
        source = textwrap.dedent(inspect.getsource(function))
        nodes = list(ast.walk(ast.parse(source)))
    except (OSError, TypeError, SyntaxError):
        return ""
    slices = [node.slice for node in nodes if isinstance(node, ast.Subscript)]
    indices = {part for index in slices if isinstance(index, ast.Tuple) for part in index.elts}
    dots = [node for node in nodes if isinstance(node, ast.Constant) and node.value is ...]
    lines = [node.lineno for node in dots if node not in indices]
    return source.splitlines()[min(lines) - 1].strip() if lines else ""


def _quoted(exercise: Exercise, case: Case) -> str:
    given = {"X": exercise.as_given(case.X), **case.offered}
    listed = ", ".join(f"{name} = {np.asarray(value).tolist()}" for name, value in given.items())
    return re.sub(r"\.0\b", "", listed)
