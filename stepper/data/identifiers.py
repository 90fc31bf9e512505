"""Columns of numbers that only number or date the rows, as heading and values both show."""

import re

import numpy as np

from stepper.data.columns import Numbers
from stepper.data.headings import plain_words
from stepper.data.table import Column, Table
from stepper.step import Values

# The patterns are for a heading's `plain_words`.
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
_LONG_COUNT = 10  # rows that run 1, 2, 3, which a measurement seldom does by chance


def _is_row_labels(column: Column, values: Values, table: Table) -> bool:
    """R and pandas leave the corner over their row names blank. So may a file with no header."""
    if column.headings or column is not table.columns[0]:
        return False
    if not table.has_headings:
        return counts_the_rows(values) and len(table.columns) > 2
    return np.array_equal(values, np.round(values), equal_nan=True) or len(
        np.unique(values)
    ) == len(values)


def is_identifier(column: Column, numbers: Numbers, table: Table) -> bool:
    """Whether a column of numbers only numbers or dates the rows."""
    names = {plain_words(name) for name in (column.name, *column.headings) if column.headings}

    def is_headed(pattern: re.Pattern[str] | str) -> bool:
        return any(re.fullmatch(pattern, name) for name in names)

    if is_headed(_DATE) or column.is_padded or _is_row_labels(column, numbers.values, table):
        return True
    is_sure = is_headed(_IDENTIFIER) or (is_headed(".+ (no|nr)") and not _has_a_yes(column, table))
    is_sure |= column.name.endswith("#") and is_headed(_THING)
    if not (is_sure or is_headed(_PHONE) or is_headed(_COUNTER) or column.name in _R_UNNAMED):
        return False
    values = numbers.values[np.isfinite(numbers.values)]
    if not len(values) or (values != np.round(values)).any():
        return False
    if is_sure or is_headed(_PHONE):
        return is_sure or bool(values.min() > 1e5)
    steps, distinct = np.diff(values), len(np.unique(values))
    if column.name == "X":  # what R calls a column with no name, unless it is a coordinate
        others = {other.name for other in table.columns}
        is_coordinate = "Y" in others or ("y" in others and "x" not in others)
        is_rising = len(values) >= _LONG_COUNT and (steps > 0).all() and column is table.columns[0]
        return not is_coordinate and bool(is_rising or (values[0] == 1 and (steps == 1).all()))
    is_count = len(values) >= _LONG_COUNT and np.mean(steps == 1) > 0.75  # it may skip, or restart
    if is_count or (is_headed(_THING) and numbers.strays):
        return True
    if not is_headed(f"{_THING}|no|nr|#|index|idx"):
        return bool(np.ptp(values) < distinct == len(values))
    is_in_runs = distinct > 1 and (steps >= 0).all()
    is_dense = np.ptp(values) < 2 * distinct
    return bool((steps > 0).all() or (is_dense and (distinct == len(values) or is_in_runs)))


def _has_a_yes(column: Column, table: Table) -> bool:
    """Then its "no" is an answer and not a number, as in votes_no or smoker (yes/no)."""
    stem = plain_words(column.name).removesuffix(" no")
    return any(plain_words(other.name) == f"{stem} yes" for other in table.columns) or "yes" in stem


def counts_the_rows(values: Values) -> bool:
    return len(values) >= _LONG_COUNT and values[0] in (0, 1) and bool((np.diff(values) == 1).all())
