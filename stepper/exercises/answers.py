"""Read what a function returns as if it had been yielded."""

from collections.abc import Mapping
from functools import partial
from typing import Any

import numpy as np

from stepper.exercises.exercise import fitted, numbers
from stepper.exercises.names import our_name
from stepper.step import Step

RETURN = "return"  # the name of the step that stands for a returned value


def as_steps(returned: Any, right: Mapping[str, Any]) -> list[Step]:
    if isinstance(returned, Step):
        return [returned]
    if isinstance(returned, list | tuple) and {type(item) for item in returned} == {Step}:
        return list(returned)
    if facts := recognised(returned, right):
        return [Step(RETURN, **facts)]
    # Nothing has the right form. Name the likeliest part, so that its form is what gets the blame.
    chief = next(iter(right.values()))
    value = next((part for part in _parts(returned) if part.ndim == np.ndim(chief)), returned)
    fact = min(right, key=lambda fact: np.ndim(right[fact]) != numbers(value).ndim)
    return [Step(RETURN, **{fact: value})]


def recognised(returned: Any, right: Mapping[str, Any]) -> dict[str, Any]:
    """The facts in a value: by name where it has names, and otherwise by shape."""
    if hasattr(returned, "_asdict"):
        returned = returned._asdict()
    facts = {}
    if isinstance(returned, Mapping) and returned and set(returned) == set(range(len(returned))):
        returned = [returned[point] for point in range(len(returned))]
    if isinstance(returned, Mapping):
        facts = {name: value for key, value in returned.items() if (name := our_name(key, right))}
        returned = tuple(value for key, value in returned.items() if not our_name(key, right))
    elif whole := _by_shape([_array(returned)], right):
        return whole
    return _by_shape(_parts(returned), right) | facts


def _by_shape(parts: list[Any], right: Mapping[str, Any]) -> dict[str, Any]:
    facts = {}
    for fact, value in right.items():
        shape = np.shape(value)
        fitting = [fitted(part, shape) for part in parts if _is_numeric(part)]
        if fitting := [part for part in fitting if part.shape == shape]:
            facts[fact] = min(fitting, key=partial(_unlikeness, fact, value))[()]
    return facts


def _unlikeness(fact: str, right: Any, part: Any) -> float:
    """Of parts with one shape, as in `return D, probabilities`, which is meant as the answer."""
    if fact == "labels":  # any numbering will do, so only their kind tells
        return "iufb".index(part.dtype.kind)
    return float(np.nan_to_num(np.abs(numbers(part) - right).sum(), nan=np.inf))


def _parts(returned: Any) -> list[Any]:
    """Those of `return a, b` or `return [a, b]`. A list of equal rows is one table instead."""
    if isinstance(returned, Mapping):
        returned = tuple(returned.values())
    is_ragged = isinstance(returned, list) and not _is_numeric(_array(returned))
    parts = map(_array, returned) if isinstance(returned, tuple) or is_ragged else ()
    return list(filter(_is_numeric, parts))


def _array(value: Any) -> Any:
    try:
        array = np.asarray(value)
        return array.astype(float) if array.ndim and array.dtype == object else array  # None is NaN
    except (TypeError, ValueError):  # ragged, or not numbers
        return np.asarray(None)


def _is_numeric(part: Any) -> bool:
    return part.dtype.kind in "iufb"
