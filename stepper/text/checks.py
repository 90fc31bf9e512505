"""Checks of single values, each with its sentence for a bad one."""

import math
from collections.abc import Sequence
from numbers import Integral, Real
from typing import Any

import numpy as np

from stepper.text.catalogue import InputError, Message, suggestion

Name = str | Message


def whole_number(name: Name, value: Any, least: int, most: float = math.inf) -> int:
    if not _is_finite(value) or value != int(value) or value < least:
        raise InputError("not_whole", name=name, least=least, got=shown(value))
    if value > most:
        raise InputError("too_large", name=name, most=most, got=shown(value))
    return int(value)


def positive_number(name: Name, value: Any) -> float:
    if not _is_finite(value) or value <= 0:
        raise InputError("not_positive", name=name, got=shown(value))
    return float(value)


def share(name: Name, value: Any) -> float:
    if not _is_finite(value) or not 0 <= value <= 1:
        raise InputError("not_share", name=name, got=shown(value))
    return float(value)


def yes_or_no(name: Name, value: Any) -> bool:
    if not isinstance(value, bool | np.bool_):
        raise InputError("not_one_of", name=name, got=shown(value), hint="", choices=[True, False])
    return bool(value)


def one_of(name: Name, value: Any, choices: Sequence[str]) -> str:
    if not isinstance(value, str) or value not in choices:
        hint, listed = suggestion(value, choices), [repr(choice) for choice in choices]
        raise InputError("not_one_of", name=name, got=shown(value), hint=hint, choices=listed)
    return value


def column_index(names: list[str], key: Any) -> int:
    """A column's place, from its name or its place."""
    if str(key) in names:
        return names.index(str(key))
    if isinstance(key, Integral) and -len(names) <= int(key) < len(names):
        return int(key) % len(names)
    raise InputError("no_column", got=key, hint=suggestion(key, names), columns=names)


def shown(value: Any) -> str:
    return (str(value) if isinstance(value, Real) else repr(value))[:60]


def _is_finite(value: Any) -> bool:
    is_real = isinstance(value, Real) and not isinstance(value, bool)
    return bool(is_real and abs(value) < math.inf)
