"""Numbers as the narration writes them: short, yet never so short that they mislead."""

import math
from typing import Any

import numpy as np


def number(value: float, digits: int = 3) -> str:
    """A value to so many significant digits, keeping all those before the point."""
    if value == 0 or not math.isfinite(value):
        return f"{abs(value) if value == 0 else value:g}"
    if 1e-4 <= abs(value) < 1e12:
        decimals = max(0, digits - 1 - math.floor(math.log10(abs(value))))
        text, exponent = f"{value:,.{decimals}f}", ""
    else:
        text, power = f"{value:.{digits - 1}e}".split("e")
        exponent = f"e{int(power)}"
    if "." in text:
        text = text.rstrip("0").rstrip(".")
    return (text + exponent).replace("-", "−")


def exact(value: float) -> str:
    """A value as someone typed it, unless that takes more than six digits."""
    return number(value, 6)


def apart(*values: float, digits: int = 3) -> list[str]:
    """Values that are to be compared, with enough digits that unequal ones look unequal."""
    while digits < 17 and len({number(value, digits) for value in values}) < len(set(values)):
        digits += 1
    # Past 15 digits, rounding would lay bare the binary form of a plain 0.1.
    return [number(value, min(digits, _shortest(value))) for value in values]


def percent(share: float) -> str:
    if 0 < share < 1e-4:
        return "<0.01%"
    return ">99.99%" if 0.99995 <= share < 1 else f"{apart(100 * share, 100, digits=2)[0]}%"


def coordinate(value: float, spread: float) -> str:
    """A value, to about a thousandth of its column's spread."""
    unit = math.floor(math.log10(spread or abs(value) or 1)) - 2
    value = round(float(value), -unit)
    digits = math.floor(math.log10(abs(value))) - unit + 1 if value else 1
    return number(value, max(digits, 1)).replace(",", "")


def brief(value: Any, most: int = 6) -> str:
    """Any fact, in a line."""
    if isinstance(value, float | np.floating):
        return number(float(value), 4)
    if isinstance(value, tuple) or (isinstance(value, np.ndarray) and value.ndim):
        items = [brief(item, 3) for item in value[:most]] + ["…"] * (len(value) > most)
        return f"[{', '.join(items)}]"
    return " ".join(str(value)[:80].split())


def _shortest(value: float) -> int:
    return next((d for d in range(1, 17) if float(f"{value:.{d}g}") == value), 17)
