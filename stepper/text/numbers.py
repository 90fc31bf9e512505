"""Numbers as the narration writes them: short, yet never so short that they mislead."""

import math
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

MOST_ADDED = 30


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
    """The smaller of a share and the rest has two digits, so that the two add up."""
    smaller = min(share, round(1 - share, 12))
    if 0 < share < 1 and smaller < 1e-4:
        return "<0.01%" if share < 0.5 else ">99.99%"
    decimals = max(0, 1 - math.floor(math.log10(100 * smaller))) if smaller > 0 else 0
    return _percentage(100 * share, decimals)


def percents(shares: ArrayLike) -> list[str]:
    """All the shares of one whole, rounded so that they add up to 100%.

    Equal shares always read the same, though that leaves three thirds at 33.33% each.
    """
    shares = np.asarray(shares, dtype=float)
    is_tiny = (shares > 0) & (shares < 1e-4)
    for decimals in (1, 2):
        units = np.round(shares * 10 ** (decimals + 2), 6)
        counts = np.where(is_tiny, 0, np.rint(units))
        short = round(10 ** (decimals + 2) - counts.sum())
        if not short and (counts[shares >= 1e-4] > 0).all():
            break
    # Those that were rounded farthest the wrong way are rounded the other way, equals together.
    for value in sorted(set(units[~is_tiny]), key=lambda u: (short * (np.rint(u) - u), u)):
        equals = units == value
        if short * (value - np.rint(value)) > 0 and equals.sum() <= abs(short):
            counts[equals] += np.sign(short)
            short -= np.sign(short) * equals.sum()
    texts = [_percentage(count / 10**decimals, decimals) for count in counts]
    texts = [">99.99%" if text == "100%" and is_tiny.any() else text for text in texts]
    return ["<0.01%" if tiny else text for text, tiny in zip(texts, is_tiny, strict=True)]


def percent_among(shares: NDArray[np.float64], index: int | np.integer[Any]) -> str:
    """One share of a whole, as `percents` has it if there are few enough for anyone to add."""
    return percents(shares)[index] if len(shares) <= MOST_ADDED else percent(shares[index])


def _percentage(value: float, decimals: int) -> str:
    text = f"{value:.{decimals}f}"
    return f"{text.rstrip('0').rstrip('.') if decimals else text}%"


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
