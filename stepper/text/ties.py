"""Computed values that differ only by rounding, which words must not tell apart."""

import math
from typing import Any

import numpy as np

from stepper.text.numbers import apart

ROUNDING = 1e-9


def apart_or_tied(*values: float, digits: int = 3) -> list[str]:
    """Like `apart`, for values that no rule compares exactly."""
    firsts = (next(a for a in values if math.isclose(a, b, rel_tol=ROUNDING)) for b in values)
    return apart(*firsts, digits=digits)


def without_rounding(scores: Any) -> Any:
    """Scores with no unit, which are 0 where only rounding gives them a sign."""
    return scores * (np.abs(scores) >= ROUNDING)
