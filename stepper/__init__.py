"""Learn clustering one step at a time."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from stepper.data import Data, load
from stepper.lessons import record
from stepper.step import Changed, Step
from stepper.trace import Trace

if TYPE_CHECKING:
    from stepper.exercises import check
    from stepper.export import choose_k, figure, gallery, save, spread_of_starts, stability
    from stepper.export.profiles import profile
    from stepper.export.worksheets import worksheet
    from stepper.ui import compare, play, source

__all__ = [
    "Changed",
    "Data",
    "Step",
    "Trace",
    "check",
    "choose_k",
    "compare",
    "figure",
    "gallery",
    "load",
    "play",
    "profile",
    "record",
    "save",
    "source",
    "spread_of_starts",
    "stability",
    "worksheet",
]

# These load Matplotlib or widgets, which recording does not need.
_ON_FIRST_USE = {
    **dict.fromkeys(
        ("figure", "save", "choose_k", "spread_of_starts", "stability", "gallery"), "stepper.export"
    ),
    **dict.fromkeys(("play", "compare", "source"), "stepper.ui"),
    "check": "stepper.exercises",
    "profile": "stepper.export.profiles",
    "worksheet": "stepper.export.worksheets",
}


def __getattr__(name: str) -> Any:
    if name not in _ON_FIRST_USE:
        raise AttributeError(f"module 'stepper' has no attribute {name!r}")
    return getattr(import_module(_ON_FIRST_USE[name]), name)


def __dir__() -> list[str]:
    return __all__
