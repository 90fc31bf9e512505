"""Columns that are no measurements: they identify, date or classify the rows.

A column of numbers needs both a heading that says so and values that agree.
"""

import re

import numpy as np
from numpy.typing import NDArray

from stepper.data.cells import Cells, is_missing
from stepper.data.columns import Numbers
from stepper.data.table import Column, Table
from stepper.step import Values

# The patterns are for a heading in lower-case words: "CustomerID#" is "customer id".
_THING = (
    "sample|specimen|serial|record|case|obs|observation|subject|participant|respondent|patient"
    "|student|pupil|roll|person|individual|customer|cust|client|user|member|employee|emp|passenger"
    "|player|account|order|invoice|ticket|transaction|product|item|movie|store|shop|site|station"
    "|plot|school|team|house|car|point|instance|sequence|seq|entry|row|line|reg|registration|ref"
)
_IDENTIFIER = re.compile(
    rf"(.* )?(id|identifier|uid|uuid)|id .*|({_THING}) ?(id|no|nr|num|number|key|code)"
    r"|(?!.* of )(.* )?(code|zip|fips)|(zip|post|bar)code|isbn|sku|ssn|rownames?|unnamed 0( \d)?"
    r"|(sample code|id|(tele)?phone) number|.*(번호|코드)|순번|연번|학번|사번|아이디"
)
_COUNTER = re.compile(
    rf"{_THING}|no|nr|(.* )?(num|number|index|idx|key)|.+id|id.+"
    r"|s ?no?|level 0|#|№|순서|학생|고객"
)
_R_UNNAMED = ("X", "X.1", "...1")
_PHONE = re.compile(r"(.* )?((tele)?phone|tel|mobile|fax)|전화|연락처|휴대폰")
_DATE = re.compile(r"(.* )?(date|datetime|timestamp)|date of .*|.*(날짜|일자|일시|[년연]월일?)")
# The likeliest first.
_CLASSES = [
    re.compile(
        r"(true |known )?(class(es)?|target|labels?)( (label|id|no|code))?|클래스|[레라]이?[블벨]"
    ),
    re.compile(r"(.* )?(species|variety|cultivar)|diagnosis|outcome|ground truth|품종|종|정답"),
    re.compile(r"(cluster|group|category|type)( (label|id|no|code))?|범주|분류|군집|그룹|집단|반"),
]
LONG_COUNT = 10  # rows that run 1, 2, 3, which a measurement seldom does by chance


def is_row_labels(column: Column, values: Values, table: Table) -> bool:
    """R and pandas leave the corner over their row names blank. So may a file with no header."""
    if column.headings or column is not table.columns[0]:
        return False
    if not any(other.headings for other in table.columns):
        return counts_the_rows(values) and len(table.columns) > 2
    return not (values[np.isfinite(values)] % 1).any() or len(np.unique(values)) == len(values)


def is_identifier(column: Column, numbers: Numbers, table: Table) -> bool:
    """Whether a column of numbers only numbers or dates the rows."""
    names = {_words(name) for name in (column.name, *column.headings) if column.headings}

    def is_headed(pattern: re.Pattern[str] | str) -> bool:
        return any(re.fullmatch(pattern, name) for name in names)

    if is_headed(_DATE) or column.is_padded or is_row_labels(column, numbers.values, table):
        return True
    is_sure = is_headed(_IDENTIFIER) or (is_headed(".+ (no|nr)") and not _has_a_yes(column, table))
    if not (is_sure or is_headed(_PHONE) or is_headed(_COUNTER) or column.name in _R_UNNAMED):
        return False
    values = numbers.values[np.isfinite(numbers.values)]
    if not len(values) or (values % 1).any():
        return False
    if is_sure or is_headed(_PHONE):
        return is_sure or bool(values.min() > 1e5)
    steps, distinct = np.diff(values), len(np.unique(values))
    is_long = len(values) >= LONG_COUNT
    if column.name == "X":  # what R calls a column with no name
        others = {other.name for other in table.columns}
        is_coordinate = "Y" in others or ("y" in others and "x" not in others)
        is_count = values[0] == 1 and (steps == 1).all()
        is_rising = is_long and (steps > 0).all() and column is table.columns[0]
        return not is_coordinate and bool(is_count or is_rising)
    if (is_headed(_THING) and numbers.strays) or (is_long and np.mean(steps == 1) > 0.75):
        return True
    if not is_headed(f"{_THING}|no|nr|#|index|idx"):
        return bool(np.ptp(values) < distinct == len(values))
    is_in_runs = distinct > 1 and (steps >= 0).all()
    is_dense = np.ptp(values) < 2 * distinct
    return bool((steps > 0).all() or (is_dense and (distinct == len(values) or is_in_runs)))


def _has_a_yes(column: Column, table: Table) -> bool:
    """Then its "no" is an answer and not a number, as in votes_no or smoker (yes/no)."""
    stem = _words(column.name).removesuffix(" no")
    return any(_words(other.name) == f"{stem} yes" for other in table.columns) or "yes" in stem


def counts_the_rows(values: Values) -> bool:
    return len(values) >= LONG_COUNT and values[0] in (0, 1) and bool((np.diff(values) == 1).all())


def class_rank(column: Column, table: Table) -> int | None:
    """How surely the heading means known classes, 0 being surest. None if it does not."""
    if column.declared == "class":
        return 0
    for rank, pattern in enumerate(_CLASSES, 1):
        if column.headings and pattern.fullmatch(_words(column.name)):
            return rank
    if column.name == "y" and {"x1", "x2"} <= {other.name.lower() for other in table.columns}:
        return len(_CLASSES) + 1
    # With no header, as in UCI's files, the classes are the only column of text.
    if not column.is_numeric and not any(other.headings for other in table.columns):
        return 1 if sum(not other.is_numeric for other in table.columns) == 1 else None
    return None


def are_class_names(cells: Cells, kept: NDArray[np.bool_]) -> bool:
    seen, places = cells.coded
    labels = {seen[i].strip() for i in np.flatnonzero(np.bincount(places[kept]))}
    return 1 < sum(not is_missing(label) for label in labels) <= _most_classes(int(kept.sum()))


def are_class_codes(values: Values) -> bool:
    """A few small whole numbers."""
    codes = np.unique(values[~np.isnan(values)])
    is_few = 0 < len(codes) <= max(_most_classes(len(values)), 2)
    is_small = is_few and codes[0] <= 10 and np.abs(codes).max() <= max(10, 2 * len(codes))
    return bool(is_small and not (codes % 1).any())


def _most_classes(rows: int) -> float:
    """So that a class has several rows."""
    return min(100, max(rows / 2, min(rows - 1, 5)))


def _words(heading: str) -> str:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|\(\d\)$", " ", heading).lower()
    words = " ".join(re.findall(r"[^\W_]+", spaced))
    is_numbered = heading.endswith("#") and re.fullmatch(_THING, words)
    return f"{words} no" if is_numbered else words or heading
