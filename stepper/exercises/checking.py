"""`stepper.check`."""

import ast
import copy
import functools
import html
import inspect
import re
import textwrap
from base64 import b64encode
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from stepper.data import load
from stepper.exercises.dbscan import DBSCAN
from stepper.exercises.exercise import Case, Exercise, Mistake
from stepper.exercises.formulas import FORMULAS
from stepper.exercises.kmeans import KMEANS, PLUS_PLUS
from stepper.exercises.pictures import both_pictures
from stepper.exercises.valley import VALLEY
from stepper.lessons import lesson_of
from stepper.lessons.own import failure
from stepper.text import InputError, Message, Words
from stepper.text.checks import one_of
from stepper.trace import Trace

EXERCISES = {"kmeans": KMEANS, "kmeans++": PLUS_PLUS, "dbscan": DBSCAN, "valley": VALLEY}
EXERCISES |= FORMULAS
MAX_STEPS = 5000
ALIASES = {
    **dict.fromkeys(("minpts", "min_pts", "min_points"), "min_samples"),
    **dict.fromkeys(("epsilon", "radius"), "eps"),
    **dict.fromkeys(("centres", "centers", "means", "start"), "centroids"),
    "n_clusters": "k",
}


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


def check(function: Callable[..., Any], lesson: str, *, lang: str = "en") -> Verdict:
    """Run a generator on several small inputs, and find where it first differs from ours."""
    words, exercise = Words(lang), EXERCISES[one_of("lesson", lesson, list(EXERCISES))]
    if not callable(function):
        raise InputError("check.not_a_function", got=type(function).__name__)
    if gap := _first_gap(function):
        return Verdict(False, words("messages.check.gap", code=gap))
    cases = list(exercise.cases())
    for case in cases:
        where = Message(f"check.cases.{case.name}") if case.name else _quoted(exercise, case)
        try:
            trace = _run(function, exercise, case)
        except Exception as error:  # theirs, before any step
            cause = error.message if isinstance(error, InputError) else failure(function, error)
            return Verdict(False, words("messages.check.failed", case=where, said=cause))
        mistake = exercise.first_mistake(trace, case)
        # A run that was cut short lacks its ending for that reason, and not by a further mistake.
        if trace.stopped and (mistake is None or mistake.step == len(trace) - 1):
            mistake = Mistake(len(trace) - 1, trace.stopped, {})
        if mistake:
            said = words(
                "messages.check.differs",
                case=where,
                step=mistake.step,
                name=trace[mistake.step].name,
                said=mistake.message,
            )
            figure = both_pictures(trace, mistake, words) if mistake.expected else None
            return Verdict(False, said, mistake.step, trace, figure)
    return Verdict(
        True,
        words(
            f"messages.check.{'weights' if exercise is PLUS_PLUS else 'passed'}", count=len(cases)
        ),
    )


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


def _run(function: Callable[..., Any], exercise: Exercise, case: Case) -> Trace:
    names: dict[str, str] = {}  # ours, to theirs
    for p in list(inspect.signature(function).parameters.values())[1:]:
        name = p.name.lower()
        if (ours := name if name in case.offered else ALIASES.get(name)) in case.offered:
            names[str(ours)] = p.name
        elif p.default is p.empty and p.kind not in (p.VAR_KEYWORD, p.VAR_POSITIONAL):
            raise InputError("check.unknown", name=p.name, names=["X", *case.offered])
    for choices in exercise.needs:
        if not set(choices) & set(names):
            raise InputError("check.needs", name=choices[0])

    @functools.wraps(function)
    def on_copies(X: Any, **params: Any) -> Any:
        copies = {names[name]: copy.copy(value) for name, value in params.items()}
        return function(exercise.as_given(X), **copies)

    params = {name: case.offered[name] for name in names}
    return lesson_of(on_copies).run(load(case.X), params, MAX_STEPS)
