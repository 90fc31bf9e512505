"""Rows that sum up other rows. The more a label could be a name, the more the numbers must show."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import takewhile
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from stepper.data.cells import Cells
from stepper.data.columns import TableNumbers
from stepper.data.table import Column
from stepper.step import Points, Rows

# The patterns are for a label in lower case, less any remark in brackets.
_CERTAIN = re.compile(
    r"(sub|grand)[ -]?totals?|totals|insgesamt|gesamt|summe|[合総总小][計计]"
    r"|(.* )?(총 ?)?(합 *계|소 *계|총 *계|총 *합)|계|전 *국"
)
_MEAN = re.compile(r"(?!above|below)(.* )?(average|mean|avg|평 *균)|.*평균|mittelwert|moyenne")
_SUM = re.compile(r"(.* )?(total|요약|계)|sum|totale|totaal|overall|world|전 *체")
_POSSIBLE = re.compile(r"(total|all|average|전체)\b.*|national|share|percent|%|비율|구성비")
_STATISTICS: dict[str, Callable[..., NDArray[np.float64]]] = {
    r"min(imum)?|최[소솟저][값점]?": np.min,
    r"max(imum)?|최[대댓고][값점]?": np.max,
    r"median|중[앙간]값": np.median,
    r"sd|std|st(d|andard)?\.? ?dev(iation)?|표준 ?편차": lambda X, axis: X.std(axis, ddof=1),
    r"var(iance)?|분산": lambda X, axis: X.var(axis, ddof=1),
    r"range|범위": np.ptp,
    r"n|count|개수": lambda X, axis: np.full(X.shape[1], len(X)),
}
_ANY = re.compile(
    "|".join([p.pattern for p in (_CERTAIN, _MEAN, _SUM, _POSSIBLE)] + [*_STATISTICS])
)
_STEMS = ("total", "average", "mean", "계", "평균", "전국", "전체")
SMALL = 10_000  # rows. In a larger table, only the usual labels are looked for
_CLOSE = 0.005


class Label(NamedTuple):
    word: str
    leads: bool  # whether it is where rows are labelled: on the left, or in a long list of names
    is_among_names: bool  # and not among a few categories, such as small, average and big


def find_totals(
    numbers: TableNumbers, measured: list[Column], classes: Column | None
) -> tuple[set[int], set[int]]:
    """The places of the rows that are summaries, and of those only labelled as such."""
    table, n = numbers.table, len(numbers.table.rows)
    index = [table.index] if table.index else []
    stubs = index + list(takewhile(lambda column: column not in measured, table.columns))
    leading = dict.fromkeys([*stubs, table.columns[0]])
    others = [c for c in table.columns if c not in leading and c not in measured and n <= SMALL]
    searched = [
        (column.cells, column in leading)
        for column in [*leading, *others]
        if isinstance(column.cells, Cells) and (not column.is_numeric or numbers[column].strays)
    ]
    labels = _labelled_rows(searched, n)
    stubs = [column for column in stubs if column is not classes and n <= SMALL]
    if not measured or not (labels or stubs):
        return set(), set()
    X = numbers.stacked(measured)
    summaries, doubtful = _summary_rows(labels, X) if labels else (set(), set())
    if stubs:
        summaries |= _unlabelled_total(X, stubs, np.delete(np.arange(n), list(summaries)))
    return summaries, doubtful - summaries


def _labelled_rows(columns: list[tuple[Cells, bool]], n: int) -> dict[Label, list[int]]:
    """The rows that each such label is on. One that most rows have only describes the table."""
    found: dict[Label, list[int]] = {}
    for cells, leads in columns:
        places = defaultdict(list)
        for i, word in _matches(cells, n):
            places[word].append(i)
        is_names = bool(places) and 2 * len(set(cells.sample)) > len(cells.sample)
        for word, rows in places.items():
            if 2 * len(rows) <= n:
                label = Label(word, leads or (is_names and n >= 10), is_names)
                found.setdefault(label, []).extend(rows)
    return found


def _summary_rows(labels: dict[Label, list[int]], X: Points) -> tuple[set[int], set[int]]:
    plain = np.ones(len(X), bool)
    plain[[i for rows in labels.values() for i in rows]] = False
    if not plain.any():
        return set(), set()
    top, bottom = np.flatnonzero(plain)[[0, -1]]
    runs = _Runs(X, plain)
    summaries: set[int] = set()
    doubtful: set[int] = set()
    for (word, leads, is_among_names), rows in labels.items():
        is_mean, is_sum = bool(_MEAN.fullmatch(word)), bool(_SUM.fullmatch(word))
        is_at_edge = all(i < top or i > bottom for i in rows)
        is_single = len(rows) == 1 and (
            is_at_edge or (is_among_names and word not in ("total", "sum"))
        )
        if leads and (_CERTAIN.fullmatch(word) or ((is_mean or is_sum) and is_single)):
            summaries.update(rows)
        elif statistic := next((f for p, f in _STATISTICS.items() if re.fullmatch(p, word)), None):
            is_shown = X.shape[1] > 1 and plain.sum() > 2 and is_at_edge and len(rows) == 1
            if is_shown and _close(X[rows], statistic(runs.values, axis=0)).all():
                summaries.update(rows)
        elif 2 * runs.add_up(rows, is_mean or word == "all").sum() > len(rows):
            summaries.update(rows)
        elif leads and is_sum:
            doubtful.update(rows)
    # What follows a summary at the foot of the table is more of the same.
    if foot := [i for i in summaries if i > bottom]:
        summaries.update(range(min(foot), len(X)))
    return summaries, doubtful


def _unlabelled_total(X: Points, stubs: list[Column], rows: Rows) -> set[int]:
    """The first or last of `rows`, if it is the sum of the others, as a country of its regions."""
    X = np.nan_to_num(X[rows], posinf=0, neginf=0)
    blanks = np.array([[not text for text in stub.texts()] for stub in stubs])[:, rows]
    for i in (len(X) - 1, 0) if len(X) > 3 else ():
        others = np.delete(X, i, axis=0)
        adds_up = np.isclose(X[i], others.sum(axis=0), rtol=1e-4) & (X[i] > others.max(axis=0))
        is_telling = len(X) > 5 and np.count_nonzero(X[i][adds_up] >= 100) > 1  # unlike 1, 2, 3, 6
        is_only_blank = (blanks[:, i] & (blanks.sum(axis=1) == 1)).any()
        if is_telling or (2 * adds_up.sum() >= len(adds_up) and is_only_blank):
            return {int(rows[i])}
    return set()


class _Runs:
    """The stretches of plain rows that lie between the labelled ones."""

    def __init__(self, X: Points, plain: NDArray[np.bool_]) -> None:
        self.X, self.values = X, np.nan_to_num(X[plain], posinf=0, neginf=0)
        starts = plain & ~np.r_[False, plain[:-1]]
        self.begun, places = np.cumsum(starts), np.flatnonzero(starts[plain])
        self.sums = np.add.reduceat(self.values, places)
        self.counts = np.add.reduceat(np.isfinite(X[plain]).astype(int), places)

    def add_up(self, rows: list[int], may_be_mean: bool) -> NDArray[np.bool_]:
        """Whether each row is the sum or mean of the run above it, the run below, or all."""
        own, last = self.X[rows], len(self.sums) - 1
        near = [np.clip(self.begun[rows] + side, 0, last) for side in (-1, 0)]
        groups = [(self.sums[run], self.counts[run]) for run in near]
        groups.append((self.sums.sum(axis=0), self.counts.sum(axis=0)))
        needed = np.maximum(np.isfinite(own).sum(axis=1) / 2, 1)
        agrees = np.zeros(len(rows), bool)
        for sums, counts in groups:
            for expected in (sums, sums / np.maximum(counts, 1))[: 1 + may_be_mean]:
                is_telling = (counts > 1) | (own.shape[1] > 1)
                agrees |= (_close(own, expected) & is_telling & (own != 0)).sum(axis=1) >= needed
        return agrees


def _close(values: Points, expected: NDArray[np.float64]) -> NDArray[np.bool_]:
    return np.isclose(values, expected, rtol=_CLOSE, atol=0)


def _matches(cells: Cells, n: int) -> Iterator[tuple[int, str]]:
    start = 0
    for block in map(str.lower, cells.blocks):
        stems = [stem for stem in _STEMS if stem in block]
        if n <= SMALL or stems:
            texts = block.split("\0")
            likely = set(texts) if n <= SMALL else {t for s in stems for t in texts if s in t}
            bare = {text: re.sub(r"\s*\(.*\)", "", text).strip(" \t\u3000:.*[]") for text in likely}
            words = {text: word for text, word in bare.items() if _ANY.fullmatch(word[:80])}
            yield from ((i, words[text]) for i, text in enumerate(texts, start) if text in words)
        start += block.count("\0") + 1
