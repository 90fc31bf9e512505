"""What headings look like, even when they are numbers."""

import re

import numpy as np

from stepper.data.cells import any_number, unit_of
from stepper.data.distances import is_distance_matrix
from stepper.data.grid import Row

_NAMES_HEADING = re.compile(
    r"(.*[ _])?(name|id|city|country|region|state|district|sample|station|item|student|pupil)"
    r"|.*(이름|성명|구분|지역|도시|국가|항목|시도|별)",
    re.IGNORECASE,
)
_PERIOD = re.compile(r"(19\d\d|20\d\d|2100)(\.?(0[1-9]|1[0-2])([0-3]\d)?|\.[1-9])?")
_LONG_RUN = 6  # evenly spaced numbers, which data does not have by chance


def heads_names(heading: str) -> bool:
    return bool(_NAMES_HEADING.fullmatch(heading.strip()))


def is_unit(heading: str) -> bool:
    is_marked = re.fullmatch(r"[(\[].*[)\]]|%|(?i:units?)|단위", heading.strip())
    return bool(is_marked or unit_of(f"1{heading}") == heading)


def numbers_are_names(
    row: Row, below: list[Row], numeric: list[int], stub: int | None
) -> bool | None:
    """Whether a row of numbers is a header, such as years or wavelengths. None if it may be.

    It must be in order, and unlike the rows below. `stub` is the column of the rows' labels.
    """
    cells = {j: row[j].strip() for j in numeric if j < len(row) and any_number(row[j]) is not None}
    names = np.array([any_number(cell) for cell in cells.values()], dtype=float)
    body = np.array(
        [[any_number(line[j]) if j < len(line) else None for j in cells] for line in below], float
    )
    values = body[np.isfinite(body)]
    if not values.size or not np.isfinite(names).all() or _starts_distances(names, body):
        return False
    if is_distance_matrix(body[:, : len(body)]):
        return True
    is_corner_blank = _is_corner_blank(row, below)
    is_corner_named = stub is not None and heads_names(row[stub] if stub < len(row) else "")
    steps = np.diff(names)
    if all(map(_PERIOD.fullmatch, cells.values())) and ((steps >= 0).all() or (steps <= 0).all()):
        if len(names) == 1:
            is_far = not ((values > names[0] / 2) & (values < 2 * names[0])).any()
            return sum(map(bool, row)) > 1 and is_far
        is_alike = np.abs(values / names.mean() - 1) < 0.06
        if 2 * is_alike.sum() < len(values):
            return True
    if len(names) < 2 or not ((steps > 0).all() or (steps < 0).all()):
        return False
    if is_corner_named or is_corner_blank:
        return True
    is_even = bool(np.allclose(steps, steps[0]))
    is_whole_over_fractions = all(map(str.isdigit, cells.values())) and (values % 1 != 0).any()
    if is_even and names[0] == 0 and steps[0] == 1 and is_whole_over_fractions:
        return True  # as pandas writes
    if len(names) < 3:
        return (
            None
            if stub is not None and list(names) == [1, 2] and is_whole_over_fractions
            else False
        )
    if names.min() > 3 * np.abs(values).max() and (is_even or len(names) >= _LONG_RUN):
        return True
    if not is_even or 2 * sum(np.allclose(np.diff(line, 2), 0) for line in body) > len(body):
        return bool(is_even and stub is not None and is_whole_over_fractions)
    if len(names) >= _LONG_RUN:
        return True
    if stub is None:
        return False
    is_apart = not ((values >= names.min() / 3) & (values <= 3 * names.max())).any()
    return True if is_whole_over_fractions or is_apart else None if names[0] in (0, 1) else False


def _starts_distances(first: np.ndarray, body: np.ndarray) -> bool:
    """A distance matrix's first row is also its first column."""
    most = min(len(first) - 1, len(body))
    is_square = len(body) == len(first) - 1 or 40 < len(body) < len(first)
    return is_square and most > 1 and first[0] == 0 and (first[1:][:most] == body[:most, 0]).all()


def _is_corner_blank(row: Row, below: list[Row]) -> bool:
    """Blank over labels: words, or a count of the rows."""
    labels = [line[0].strip() for line in below]
    is_labels = all(label.isdigit() or any_number(label) is None for label in labels)
    is_count = labels[0] in ("0", "1") or not labels[0].isdigit() or labels[:1] == row[1:2]
    is_distinct = all(labels) and len(set(labels)) == len(labels)
    return not row[0].strip() and is_labels and is_count and is_distinct
