"""Learn clustering one step at a time."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from stepper.data import Data, load
from stepper.lessons import record
from stepper.step import Changed, Step
from stepper.trace import Trace

if TYPE_CHECKING:
    from stepper.export import figure, save
    from stepper.ui import play

__all__ = ["Changed", "Data", "Step", "Trace", "figure", "load", "play", "record", "save"]

# These load Matplotlib or widgets, which recording does not need.
_ON_FIRST_USE = {"figure": "stepper.export", "save": "stepper.export", "play": "stepper.ui"}


def __getattr__(name: str) -> Any:
    if name not in _ON_FIRST_USE:
        raise AttributeError(f"module 'stepper' has no attribute {name!r}")
    return getattr(import_module(_ON_FIRST_USE[name]), name)


def __dir__() -> list[str]:
    return __all__
