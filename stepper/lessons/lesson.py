"""What the player, the exports and `record` need to know of a lesson."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

from stepper.data import Data
from stepper.lessons.narrator import Narrator
from stepper.step import Steps
from stepper.text import Words
from stepper.trace import Trace

if TYPE_CHECKING:
    from stepper.draw.animator import Animator
    from stepper.draw.layout import Layout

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


Control = Slider | Choice | Field


@dataclass(frozen=True)
class Lesson:
    name: str  # also that of its text files
    algorithm: Callable[..., Steps]
    settle: Callable[..., dict[str, Any]]  # checks the parameters given, and chooses the rest
    scene: str  # as "module:Class", so that recording does not load Matplotlib
    narrator: Callable[[Trace, Words], Narrator]
    controls: Callable[[Data, Params], dict[str, Control]] = lambda data, params: {}
    # How a change to one parameter in the player alters the others.
    revise: Callable[[Params, Params], Params] = lambda params, change: {**params, **change}
    in_data_units: tuple[str, ...] = ()  # parameters that mean nothing on other data
    drag_restarts: bool = False  # whether a drag returns the player to the first step
    stops: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # the coarser granularities
    glides: tuple[str, ...] = ()  # steps with a transition into them
    still: Callable[[Trace], int] = lambda trace: len(trace) - 1  # a step that tells the story
    seconds_per_step: float = 1.0
    max_rows: int = 100_000

    def animator(self, narrator: Narrator, layout: "Layout", **look: Any) -> "Animator":
        from stepper.draw.animator import Animator

        scene = resolve_name(self.scene)
        return Animator(narrator.trace, scene, narrator.caption, narrator.words, layout, **look)
