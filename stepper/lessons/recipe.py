"""The line of Python that makes a run again."""

from typing import Any

import numpy as np

from stepper.data import load
from stepper.trace import Trace

MOST_WRITTEN = 400  # numbers; a longer array is left as a name


def recipe(trace: Trace) -> str:
    if trace.algorithm == "compare":
        return f"stepper.compare({', '.join(map(recipe, trace.params['runs']))})"
    data = load(trace.data)
    algorithm = getattr(trace.algorithm, "__name__", repr(trace.algorithm))
    keywords = [f"{name}={_written(name, value)}" for name, value in trace.params.items()]
    arguments = [algorithm, data.recipe or _written("data", data.X), *keywords]
    return f"stepper.record({', '.join(arguments)})"


def _written(name: str, value: Any) -> str:
    if isinstance(value, np.ndarray | np.generic):
        return repr(value.tolist()) if value.size <= MOST_WRITTEN else name
    return repr(value)
