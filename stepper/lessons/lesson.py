"""What the player, the exports and `record` need to know of a lesson."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

from stepper.data import Data, distance_matrix
from stepper.lessons.cut_short import CutShort
from stepper.lessons.narrator import Narrator
from stepper.lessons.results import LessonMethod
from stepper.step import Steps
from stepper.text import InputError, Message, Words
from stepper.text.checks import whole_number
from stepper.trace import Trace, record_steps

if TYPE_CHECKING:
    from stepper.draw.animator import Animator
    from stepper.draw.layout import Layout
    from stepper.draw.plane import View

MAX_VALUES = 20_000_000  # a run holds several copies of its data
MAX_STEPS = 200_000
MAX_STEPS_PER_POINT = 4

ROWS, UNITS = "rows", "units"

Params = Mapping[str, Any]


@dataclass(frozen=True)
class Slider:
    """A number's control, in whole numbers if its ends are. Any value can still be typed."""

    low: float
    high: float


@dataclass(frozen=True)
class Choice:
    options: tuple[str, ...]


@dataclass(frozen=True)
class Field:
    """A whole number with no order to slide along, such as a seed."""


@dataclass(frozen=True)
class Switch:
    pass


Control = Slider | Choice | Field | Switch


@dataclass(frozen=True)
class Lesson:
    name: str  # also that of its text files
    algorithm: Callable[..., Steps]
    settle: Callable[..., dict[str, Any]]  # checks the parameters given, and chooses the rest
    scene: str  # as "module:Class", so that recording does not load Matplotlib
    narrator: Callable[[Trace, Words], Narrator]
    prepare: Callable[[Data], Data] = lambda data: data
    # What the generator is called with, where that is not simply the parameters.
    arguments: Callable[[Data, Params], Params] = lambda data, params: params
    controls: Callable[[Data, Params], dict[str, Control]] = lambda data, params: {}
    idle: Callable[[Data, Params], tuple[str, ...]] = lambda data, params: ()  # controls to hide
    controls_text: str = ""  # the file that names the controls, if it is not the lesson's own
    # What a parameter's value holds for: these ROWS, these UNITS, or other parameters' values.
    ties: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    points: tuple[str, ...] = ()  # parameters that are a point's number
    implied: tuple[str, ...] = ()  # parameters that give another run when merely named
    drag_restarts: bool = False  # whether a drag returns the player to the first step
    stops: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # the coarser granularities
    turns: tuple[str, ...] = ()  # steps that no thinned export leaves out
    glides: tuple[str, ...] = ()  # steps with a transition into them
    still: Callable[[Trace], int] = lambda trace: len(trace) - 1  # a step that tells the story
    view: str | None = None  # the default for more than two columns
    seconds_per_step: float = 1.0
    max_rows: int = 100_000
    needs_coordinates: bool = True  # if not, its rows may be anything, such as distances
    # With this, an error ends the run and keeps its steps, instead of being raised.
    explain_error: Callable[[Exception], Message] | None = None

    def ties_of(self, name: str, value: Any) -> tuple[str, ...]:
        """A choice by name, such as a kind of start, holds anywhere."""
        return () if isinstance(value, str) else self.ties.get(name, ())

    def carried_over(self, params: Params) -> Params:
        """The parameters that still make sense on other data."""
        return {name: value for name, value in params.items() if not self.ties_of(name, value)}

    def on_other_rows(self, params: Params) -> Params:
        """Those, and lengths such as ε, for other points in the same units."""
        return {n: value for n, value in params.items() if ROWS not in self.ties_of(n, value)}

    def run(self, data: Data, params: Params, max_steps: int | None = None) -> Trace:
        if max_steps is None and isinstance(self.algorithm, CutShort):
            max_steps = self.algorithm.max_steps
        if len(data) > self.max_rows:
            raise InputError("too_many_rows", most=self.max_rows, n=len(data))
        if data.X.size > MAX_VALUES:
            raise InputError("too_many_values", most=MAX_VALUES, n=len(data), d=len(data.columns))
        if self.needs_coordinates and data.metric is None and (refusal := distance_matrix(data)):
            raise InputError(refusal.key.removeprefix("messages."), **refusal.values)
        if max_steps is None:
            max_steps = max(MAX_STEPS, MAX_STEPS_PER_POINT * len(data))
        max_steps = whole_number("max_steps", max_steps, 1)
        data = self.prepare(data)
        given = frozenset(name for name, value in params.items() if value is not None)
        params = self.settle(data, **params)
        # A copy, since a student's function may write into its input.
        generator = self.algorithm(data.X.copy(), **self.arguments(data, params))
        if not inspect.isgenerator(generator):
            raise InputError("not_a_generator", name=getattr(self.algorithm, "__name__", ""))
        recording = record_steps(generator, max_steps, self.explain_error)
        named = CutShort(self.name, max_steps, self.algorithm) if recording.stopped else self.name
        algorithm = self.algorithm if self.name == "own" else named
        by_distance = self.needs_coordinates and not getattr(self.narrator, "unit_free", False)
        return Trace(recording, algorithm, data, params, given, LessonMethod(by_distance))

    def animator(
        self, narrator: Narrator, layout: "Layout", view: "View" = None, **look: Any
    ) -> "Animator":
        from stepper.draw.animator import Animator

        scene = resolve_name(self.scene)
        return Animator(
            narrator.trace,
            scene,
            narrator.caption,
            narrator.words,
            layout,
            view or self.view,
            **look,
        )
