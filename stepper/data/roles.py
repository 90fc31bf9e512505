"""Columns that are no measurements: they identify, date, classify or name the rows.

A column of numbers needs both a heading that says so and values that agree.
"""

import re
from itertools import compress

import numpy as np
from numpy.typing import NDArray

from stepper.data.cells import Cells, is_missing
from stepper.data.columns import Numbers
from stepper.data.table import Column, Table
from stepper.step import Values

# The patterns are for a heading in lower-case words: "CustomerID#" is "customer id".
_THING = (
    "sample|specimen|serial|record|case|obs|observation|subject|participant|respondent|patient"
    "|student|pupil|roll|person|customer|cust|client|user|member|employee|emp|passenger|player"
    "|account|order|invoice|ticket|transaction|product|item|movie|store|shop|site|station|plot"
    "|school|team|house|car|point|instance|sequence|seq|entry|row|line|reg|registration|ref"
)
_IDENTIFIER = re.compile(
    rf"(.* )?(id|uid|uuid)|id .*|.+ (no|nr)|({_THING}) ?(id|no|nr|num|number|key|code)"
    r"|(?!.* of )(.* )?(code|zip|fips)|(zip|post|bar)code|isbn|sku|ssn|rownames?|unnamed 0( \d)?"
    r"|(sample code|id|(tele)?phone) number|.*(번호|코드)|순번|연번|학번|사번|아이디"
)
_COUNTER = re.compile(
    rf"{_THING}|(.* )?(no|nr|num|number|index|idx|key)|.+id|s ?n|s ?no|level 0|#|№|순서|학생|고객"
)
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
_MOST_CLASSES = 100
LONG_COUNT = 10  # rows that run 1, 2, 3, which a measurement seldom does by chance


def is_identifier(column: Column, numbers: Numbers, table: Table) -> bool:
    """Whether a column of numbers only numbers or dates the rows."""
    names = _names(column)
    if any(map(_DATE.fullmatch, names)) or column.is_padded:
        return True
    values, is_first = numbers.values, column is table.columns[0]
    is_weak = any(map(_COUNTER.fullmatch, names)) or column.name in ("X", "X.1", "...1")
    is_strong = any(map(_IDENTIFIER.fullmatch, names))
    is_phone = any(map(_PHONE.fullmatch, names))
    if not (is_strong or is_weak or is_phone or (is_first and not column.headings)):
        return False
    present = values[np.isfinite(values)]
    if not len(present) or (present != np.round(present)).any():
        return False
    if is_strong or (is_phone and present.min() > 1e5):
        return True
    if not column.headings:
        has_header = any(other.headings for other in table.columns)
        return has_header or (counts_the_rows(values) and len(table.columns) > 2)
    if column.name == "X":  # what R calls a column with no name
        others = {other.name for other in table.columns}
        is_coordinate = "Y" in others or ("y" in others and "x" not in others)
        is_count = present[0] == 1 and (np.diff(present) == 1).all()
        is_rising = len(present) >= LONG_COUNT and (np.diff(present) > 0).all() and is_first
        return not is_coordinate and bool(is_count or is_rising)
    is_thing = any(re.fullmatch(_THING, name) for name in names)
    is_word = is_thing or bool(names & {"no", "nr", "#", "index", "idx"})
    if (is_thing and numbers.strays) or (is_word and (np.diff(present) > 0).all()):
        return True
    distinct = len(np.unique(present))
    is_dense = np.ptp(present) < (2 if is_word else 1) * distinct
    is_in_runs = is_word and distinct > 1 and (np.diff(present) >= 0).all()
    return bool(is_weak and is_dense and (distinct == len(present) or is_in_runs))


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
    return None


def holds_classes(column: Column, values: Values | None, kept: NDArray[np.bool_]) -> bool:
    """Whether there are few values, each for several rows. Numbers must be small codes."""
    if column.declared == "class":
        return True
    n = int(kept.sum())
    if values is None:
        assert isinstance(column.cells, Cells)
        seen, places = column.cells.coded
        labels = {seen[i].strip() for i in np.flatnonzero(np.bincount(places[kept]))}
        count = sum(not is_missing(label) for label in labels)
        return 1 < count <= min(_MOST_CLASSES, max(n / 2, min(n - 1, 5)))
    codes = np.unique(values[kept & ~np.isnan(values)])
    is_few = 0 < len(codes) <= min(_MOST_CLASSES, max(n / 2, min(n - 1, 5), 2))
    return is_few and bool(
        (codes == np.round(codes)).all() and np.abs(codes).max() <= max(10, 2 * len(codes))
    )


def names_in(column: Column, kept: NDArray[np.bool_]) -> list[str] | None:
    """The kept rows' cells, if they are text with no gaps and no repeats."""
    if not isinstance(column.cells, Cells) or column.declared == "other" or column.is_numeric:
        return None
    sample = column.cells.sample
    if 2 * len(set(sample)) < len(sample) and kept.mean() > 0.9:
        return None
    if 2 * sum(bool(re.search(r"[^\W\d]", cell)) for cell in sample) <= len(sample):
        return None  # dates, and the like
    return distinct_texts(column, kept)


def distinct_texts(column: Column, kept: NDArray[np.bool_]) -> list[str] | None:
    names = column.texts() if kept.all() else list(compress(column.texts(), kept.tolist()))
    distinct = set(names)
    return names if len(distinct) == len(names) and "" not in distinct else None


def _names(column: Column) -> set[str]:
    return {_words(name) for name in (column.name, *column.headings)} if column.headings else set()


def _words(heading: str) -> str:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|\(\d\)$", " ", heading).lower()
    words = " ".join(re.findall(r"[^\W_]+", spaced))
    is_numbered = heading.endswith("#") and re.fullmatch(_THING, words)
    return f"{words} no" if is_numbered else words or heading
