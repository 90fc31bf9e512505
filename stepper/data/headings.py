"""What headings look like, even when they are numbers."""

import re

import numpy as np

from stepper.data.cells import any_number, is_missing, is_number, unit_of
from stepper.data.distances import is_distance_matrix
from stepper.data.grid import Row
from stepper.step import Points, Values

_NAMES_HEADING = re.compile(
    r"(.*[ _])?(name|id|city|country|region|state|district|sample|station|item|student|pupil|gene)"
    r"|.*(이름|성명|구분|지역|도시|국가|항목|시도|별)",
    re.IGNORECASE,
)
RULE = re.compile(r":?[-=]{2,}:?|[-=+]{3,}")  # a line drawn under the names
_PERIOD = re.compile(r"(19\d\d|20\d\d|2100)(\.?(0[1-9]|1[0-2])([0-3]\d)?|\.[1-9])?")
_TYPES = dict.fromkeys(("c", "continuous", "int", "integer", "float", "double", "numeric"), "")
_TYPES |= dict.fromkeys(("s", "string", "text"), "") | dict.fromkeys(("t", "time"), "other")
_TYPES |= dict.fromkeys(("d", "discrete", "categorical"), "category")
_ROLES = dict.fromkeys(("m", "meta", "i", "ignore", "w", "weight"), "ignored") | {"class": "class"}
_LONG_RUN = 6  # evenly spaced numbers, which data does not have by chance


def plain_words(heading: str) -> str:
    """In lower case, with no marks: CustomerID# is customer id."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|\(\d\)$", " ", heading).lower()
    return " ".join(re.findall(r"[^\W_]+", spaced)) or heading


def heads_names(heading: str) -> bool:
    return bool(_NAMES_HEADING.fullmatch(heading.strip()))


def is_unit(heading: str) -> bool:
    is_marked = re.fullmatch(r"[(\[].*[)\]]|%|(?i:units?)|단위", heading.strip())
    return bool(is_marked or unit_of(f"1{heading}") == heading)


def numbers_are_names(
    row: Row, below: list[Row], numeric: list[int], labels: int | None
) -> bool | None:
    """Whether a row of numbers is a header, such as years or wavelengths. None if it may be.

    It must be in order, and unlike the rows below. `labels` is the place of the rows' labels.
    """
    cells = {j: row[j].strip() for j in numeric if j < len(row) and is_number(row[j])}
    names = np.array([any_number(cell) for cell in cells.values()], dtype=float)
    steps = np.diff(names[np.isfinite(names)])
    is_periods = all(map(_PERIOD.fullmatch, cells.values()))
    is_ordered = len(names) > 1 and ((steps > 0).all() or (steps < 0).all())
    if not (is_ordered or is_periods) or not np.isfinite(names).all():
        return False
    body = np.array(
        [[any_number(line[j]) if j < len(line) else None for j in cells] for line in below], float
    )
    body[np.isinf(body)] = np.nan
    if np.isnan(body).all() or _starts_distances(names, body):
        return False
    if is_periods and _are_periods(names, body, has_company=sum(map(bool, row)) > 1):
        return True
    if not is_ordered:
        return False
    is_corner_named = labels is not None and labels < len(row) and heads_names(row[labels])
    if is_corner_named or _is_corner_blank(row, below) or is_distance_matrix(body[:, : len(body)]):
        return True
    if any(is_missing(row[j]) for j in numeric if 0 < j < len(row)):
        return False
    is_whole = all(map(str.isdigit, cells.values()))
    return _stands_out(names, body, is_whole, is_periods, is_labelled=labels is not None)


def _are_periods(names: Values, body: Points, has_company: bool) -> bool:
    """Years or months, which may repeat, over numbers of another size."""
    values, steps = body[~np.isnan(body)], np.diff(names)
    if len(names) == 1:
        return has_company and not ((values > names[0] / 2) & (values < 2 * names[0])).any()
    is_alike = np.abs(values / names.mean() - 1) < 0.06
    return bool((steps >= 0).all() or (steps <= 0).all()) and 2 * is_alike.sum() < len(values)


def _stands_out(
    names: Values, body: Points, is_whole: bool, is_periods: bool, is_labelled: bool
) -> bool | None:
    """Whether numbers in order are too unlike those below to be one more row of them."""
    values, steps, steps_below = body[~np.isnan(body)], np.diff(names), np.diff(body)
    is_count = is_whole and bool((steps == 1).all())
    fractions = np.mean(values % 1 != 0) if is_whole else 0  # below, where these have none
    if is_count and names[0] == 0 and fractions:
        return True  # as pandas writes
    if len(names) == 2:
        return None if is_labelled and is_count and (is_periods or fractions > 0.5) else False
    is_even, is_long = np.allclose(steps, steps[0]), len(names) >= _LONG_RUN
    if names.min() > 3 * np.abs(values).max() and (is_even or is_long):
        return True
    if not is_even:
        is_only_ordered = len(body) > 5 and (steps_below * steps[0] > 0).all(axis=1).mean() < 0.25
        return bool(is_labelled and is_only_ordered and fractions > 0.8)
    is_only_even = np.isclose(steps_below, steps_below[:, :1]).all(axis=1).mean() <= 0.5
    if not is_labelled:
        return bool(is_long and is_only_even)
    is_smaller = np.abs(values).min() > 3 * np.abs(names).max()
    if fractions or (is_only_even and (is_long or is_periods or is_smaller)):
        return True
    return None if is_only_even and names[0] in (0, 1) else False


def _starts_distances(first: Values, body: Points) -> bool:
    """A distance matrix's first row is also its first column."""
    most = min(len(first) - 1, len(body))
    is_square = len(body) == len(first) - 1 or 40 < len(body) < len(first)
    return is_square and most > 1 and first[0] == 0 and (first[1:][:most] == body[:most, 0]).all()


def _is_corner_blank(row: Row, below: list[Row]) -> bool:
    """Blank over labels. Numbers must count the rows, unless the row is too long for chance."""
    labels = [line[0].strip() for line in below]
    is_count = all(map(str.isdigit, labels)) and labels[0] in ("0", "1", *row[1:2])
    is_labels = is_count or len(row) > _LONG_RUN or not any(map(is_number, labels))
    return not row[0].strip() and is_labels and all(labels) and len(set(labels)) == len(labels)


def without_declarations(head: list[Row]) -> tuple[list[Row], dict[int, str]]:
    """The rows of names, and the columns' kinds. A continuous target holds no classes."""
    types = declared_kinds(head[1], 1) if len(head) > 1 else {}
    if not types:
        return head, {}
    roles = declared_kinds(head[2], 2) if len(head) > 2 else {}
    kinds = {j: role for j, role in roles.items() if role != "class" or types.get(j) != ""}
    return [head[0], *head[2 + bool(roles) :]], types | kinds


def declared_kinds(row: Row, depth: int) -> dict[int, str]:
    """By place, if a row gives the columns' types under their names, or their roles under those.

    That is how Orange writes a table. The kinds are as in `Column.declared`.
    """
    cells = {j: cell.strip(" <>").lower() for j, cell in enumerate(row) if cell.strip()}
    meanings = {1: _TYPES, 2: _ROLES}.get(depth, {})
    words = {j: cell.partition(" ")[0] if "=" in cell else cell for j, cell in cells.items()}
    kinds = {j: meanings[word] for j, word in words.items() if word in meanings}
    if depth == 1:
        if len(cells) < 2 or {cells[j] for j in kinds} <= {"s", "t", "time", "text"}:
            return {}  # these are units and names as well
        kinds |= {j: "category" for j, cell in cells.items() if " " in cell}  # it lists its values
    return kinds if len(kinds) == len(cells) else {}
