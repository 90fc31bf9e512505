"""Where the table starts among a file's first rows: past the titles, under the header."""

import re
from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property
from itertools import takewhile

from stepper.data.cells import Cells, is_missing, is_number, is_word, mostly_numbers, unit_of
from stepper.data.grid import Grid, Row, filled, filled_width, lined_up
from stepper.data.headings import declared_kinds, heads_names, is_unit, numbers_are_names
from stepper.text import InputError, Message
from stepper.text.options import Option

Numbered = tuple[int, Row]  # with its number in the file
_RULE = re.compile(r":?[-=]{2,}:?|[-=+]{3,}")
_ASIDE = re.compile(r"[(\[※].*|.*: .*|단위.*")


@dataclass(eq=False)
class Layout:
    start: int  # how many of the first rows come before the data
    width: int
    numeric: list[int]  # the places of the columns of numbers
    header_rows: list[int]
    head: list[Row]  # those of them that hold names
    kinds: list[str]  # as in `Column.declared`
    notes: list[Message] = field(default_factory=list)
    problem: InputError | None = None

    def headings(self, j: int) -> tuple[str, ...]:
        return tuple(cell for row in self.head if (cell := _at(row, j)))

    @cached_property
    def names(self) -> list[str]:
        """Each column's headings, top down. A merged cell spans the blanks to its right."""
        parts: list[list[str]] = [[] for _ in range(self.width)]
        for depth, row in enumerate(self.head):
            spanning = ""
            for j in range(self.width):
                has_name_below = any(_at(lower, j) for lower in self.head[depth + 1 :])
                is_new_group = any(
                    _at(upper, j) not in ("", _at(upper, j - 1)) for upper in self.head[:depth]
                )
                spans = has_name_below and not is_new_group
                spanning = " ".join(_at(row, j).split()) or (spanning if spans else "")
                if spanning and spanning not in parts[j] and not _RULE.fullmatch(spanning):
                    parts[j].append(spanning)
        return [" ".join(part) for part in parts]

    def written_names(self) -> list[str]:
        return (self.head[0] + [""] * self.width) if len(self.head) == 1 else self.names


def find_layout(top: list[Numbered], grid: Grid, header: bool | int | None) -> Layout:
    if declared := grid.declaration:
        if not declared.names:
            raise InputError("no_numbers")
        return Layout(0, len(declared.names), [], declared.rows, [declared.names], declared.kinds)
    return _Finder(top, grid, header).layout()


class _Finder:
    def __init__(self, top: list[Numbered], grid: Grid, header: bool | int | None) -> None:
        self.grid, self.header = grid, header
        self.numbers, written = [number for number, _ in top], [row for _, row in top]
        self.given: int | None = None  # the place of a header row that is named
        if not isinstance(header, bool | None):
            if header not in self.numbers:
                raise InputError("file.no_header_row", row=header)
            self.given = self.numbers.index(header)
        bare = _without_units(written)
        body = bare[0 if self.given is None else self.given + 1 :]
        sample = [row for row in body if any(map(is_number, row)) and not _is_remark(row)] or bare
        self.width = _usual_width(sample)
        self.sample = sample
        self.written = [lined_up(row, self.width, grid.sep) for row in written]
        self.rows = [lined_up(row, self.width, grid.sep) for row in bare]
        self.full = [row for row in sample if len(row) == self.width]
        columns = list(zip(*self.full, strict=True))
        self.numeric = [j for j, cells in enumerate(columns) if mostly_numbers(cells)]
        used = [j for j, cells in enumerate(columns) if 2 * sum(map(bool, cells)) >= len(cells)]
        self.stub = next((j for j in used[:1] if j not in self.numeric), None)  # the rows' labels
        self.used = used
        self.problem: InputError | None = None
        lengths = [len(row) for row in sample]
        if len(lengths) > 10 and lengths == list(range(lengths[0], lengths[0] + len(lengths))):
            self.problem = InputError("triangle")

    def layout(self) -> Layout:
        first, start = self._header_span()
        head, width = self.written[first:start], self.width
        kinds: dict[int, str] = {}
        while len(head) > 1 and (declared := declared_kinds(head[-1], len(head) - 1)):
            kinds, head = declared | {j: kind for j, kind in kinds.items() if kind}, head[:-1]
        if head:
            head, width = self._over_the_columns(head, start)
        header_rows = self.numbers[first:start] if head else []
        all_kinds = [kinds.get(j, "") for j in range(width)]
        layout = Layout(start, width, self.numeric, header_rows, head, all_kinds)
        layout.problem = self.problem
        if head and self.header is None and any(map(is_number, head[-1])):
            option = Option("header", False)
            layout.notes.append(Message("data.number_names", row=header_rows[-1], option=option))
        return layout

    def _header_span(self) -> tuple[int, int]:
        """The places of the header's first row and of the data's."""
        first = self.given
        if not any(is_number(cell) for row in self.rows for cell in row):
            return first or 0, (first or 0) + 1
        if first is None:
            first, is_header = self._first_row_of_table()
            if not is_header:
                return first, first
        last = first
        while last + 1 < len(self.rows) and self._is_lower_header(first, last + 1):
            last += 1
        if self.given is not None:
            return first, last + 1
        first = last
        while first and self._is_upper_header(first - 1, last):
            first -= 1
        return first, last + 1

    def _first_row_of_table(self) -> tuple[int, bool]:
        """Its place, and whether it holds names. Rows of another shape above it are titles."""
        first_values = last_words = None  # among the narrow rows, which may yet prove to be titles
        start = self._preamble
        for i, row in enumerate(self.rows[start:], start):
            values, words = self._values_and_words(row)
            is_remark = _is_remark(row) and (row[0] != "#" or self.grid.sep == " ")
            if is_remark and (any(map(is_number, row)) or not self._is_over_values(i)):
                continue
            is_prose = self.grid.sep == " " and len(row) > self.width and is_word(row[0])
            if not values and (self._is_lone_title(i) or (is_prose and not self._fits_a_row(row))):
                continue
            is_narrow = self._is_narrow(row) or (is_prose and bool(values and words))
            if not values:
                is_header = not is_narrow and (first_values is None or i + 1 < len(self.rows))
                if is_header and (first_values is None or 2 * len(words) > len(self.numeric)):
                    return i, True
                last_words = i if first_values is None else last_words
                continue
            if not is_narrow and self._holds_names(i):
                return i, True
            first_values = i if first_values is None else first_values
            if not is_narrow:
                break
        if last_words is not None:
            return last_words, True
        if first_values is None:
            return len(self.rows) - 1, not any(map(is_number, self.rows[-1]))
        return first_values, bool(self.header)

    @cached_property
    def _preamble(self) -> int:
        """How many rows of prose or of settings, such as `Gain,2`, stand above the table."""
        above = list(takewhile(lambda row: not self._is_plain_data(row), self.rows))
        if not above or len(above) == len(self.rows) or any(map(is_number, above[-1])):
            return int(self._gives_the_size(self.rows[0]))
        if self.grid.sep == " ":  # which cuts prose into rows of any length
            if abs(len(above[-1]) - self.width) > 1:
                return len(above) if any(is_number(cell) for row in above for cell in row) else 0
            unlike = (len(row) != len(above[-1]) or any(map(is_number, row)) for row in above)
            return max((i for i, is_unlike in enumerate(unlike, 1) if is_unlike), default=0)
        settings = [i for i, row in enumerate(above, 1) if self._is_setting(row)]
        names = [cell for cell in above[-1] if cell]
        is_header = len(set(names)) == len(names) and not self._is_narrow(above[-1])
        return settings[-1] if settings and is_header else 0

    def _gives_the_size(self, row: Row) -> bool:
        """A first line may say how many rows and columns follow."""
        if self.header is not None or len(row) != 2 or row[1] != str(self.width):
            return False
        if not row[0].isdecimal() or (count := len(self.rows) - 1) < 10:
            return False
        is_alone = not any(below[1:2] and below[1].isdecimal() for below in self.rows[1:])
        return int(row[0]) == count or (int(row[0]) > count > 100 and is_alone)

    def _is_plain_data(self, row: Row) -> bool:
        values, words = self._values_and_words(row)
        return bool(values) and not words and len(row) == self.width and not self._is_narrow(row)

    def _is_setting(self, row: Row) -> bool:
        return 0 in self.numeric and len(row) > 1 and is_word(row[0]) and is_number(row[1])

    def _is_lone_title(self, i: int) -> bool:
        """One cell, unless it heads the only column beside the rows' labels."""
        if not filled(self.rows[i]) == 1 < len(self.used):
            return False
        is_over_words = any(self._values_and_words(row)[1] for row in self.rows[i + 1 : i + 2])
        return self._is_narrow(self.rows[i]) or is_over_words

    def _fits_a_row(self, row: Row) -> bool:
        """Whether words between spaces are no more than some row of data has cells."""
        lengths = (len(other) for other in self.sample if not self._values_and_words(other)[1])
        return row[0] == "#" or len(row) <= self.width or len(row) in lengths

    def _is_over_values(self, i: int) -> bool:
        below = self.rows[i + 1 : i + 2]
        return any(not _is_remark(row) and self._values_and_words(row)[0] for row in below)

    def _is_narrow(self, row: Row) -> bool:
        """Such as `Sample size,30`. A blank corner does not count against a header."""
        cells = filled(row) + (bool(self.used) and not _at(row, self.used[0]))
        return cells < len(self.used) and cells <= max(2, len(self.used) / 2)

    def _holds_names(self, i: int, is_lower: bool = False) -> bool:
        """Whether a row with numbers in it is a header all the same."""
        row, (values, words) = self.rows[i], self._values_and_words(self.rows[i])
        if self.header is False:
            return False
        if words and not is_lower and all(cell.strip().isdigit() for cell in values):
            return True
        verdict = numbers_are_names(row, self.rows[i + 1 : i + 50], self.numeric, self.stub)
        if verdict is None and self.header is None and not is_lower:
            number = self.numbers[i]
            one, other = Option("header", number), Option("header", False)
            self.problem = InputError("ambiguous_header", row=number, one=one, other=other)
        return bool(verdict)

    def _is_lower_header(self, first: int, i: int) -> bool:
        """Whether a row goes on with the header above it, and is not the first row of data."""
        row, above = self.rows[i], self.rows[first:i]
        values, words = self._values_and_words(row)
        label = "" if self.stub is None else _at(row, self.stub)
        has_own_label = bool(label) and label != _at(above[-1], self.stub or 0)
        is_complete = self._is_complete(above)
        if values:
            is_beside_names = self.stub is not None and not has_own_label
            if self.given is not None or (is_complete and not is_beside_names):
                return False
            is_under_title = not is_complete and filled(above[-1]) < filled(row)
            return (is_beside_names or is_under_title) and self._holds_names(i, is_lower=True)
        if declared_kinds(row, i - first):
            return True
        if self.given is None and self._is_unlike_the_labels(label):
            return True
        if not words:  # pandas writes the name of its index on a row of its own
            return len(above) > 1 and bool(label) and not any(_at(r, self.stub or 0) for r in above)
        is_apart = self.numbers[i - 1] + 1 < self.numbers[i] and len(set(words)) == len(words)
        if not is_complete or self.width == 1 or all(map(is_unit, words)):
            return True
        if self.given is None and (heads_names(label) or is_apart):
            return True
        if all(_RULE.fullmatch(word.strip()) for word in words):
            return True
        is_varied = len(set(words)) == len(words) == len(self.numeric)
        if self.stub is not None:
            return not has_own_label or (
                is_varied and (len(words) > 2 or min(map(len, words)) > 10)
            )
        return is_varied or len(set(words)) > 1

    def _is_unlike_the_labels(self, label: str) -> bool:
        """A word, where the rows of data are labelled by dates."""
        labels = [_at(row, self.stub or 0) for row in self.full]
        is_dates = len(labels) > 2 and all(re.fullmatch(r"\d[\d/:. +-]+", cell) for cell in labels)
        return is_dates and label[:1].isalpha()

    def _is_upper_header(self, i: int, last: int) -> bool:
        """Whether a row just above the header is part of it, and not a title."""
        row, below = self.written[i], self.written[i + 1 : last + 1]
        cells = {j: cell.strip() for j, cell in enumerate(row) if cell.strip()}
        is_aligned = len(row) >= self.width - 1 and max(cells) < max(self.width, len(below[-1]))
        is_next = self.numbers[i] + 1 == self.numbers[i + 1]
        if not (is_aligned and is_next) or self.width == 1 or row[0].startswith("#"):
            return False
        if i < self._preamble:
            return False
        if all(j in cells for j in self.used[1:]) and len(cells) > 1:
            return True
        own = [j for j, cell in cells.items() if cell != _at(below[0], j)]
        is_alone = len(cells) == 1 and min(cells) <= min(self.used, default=0)
        if is_alone or len(row) < self.width or any(_ASIDE.fullmatch(cells[j]) for j in own):
            return False
        spans = all(j + 1 not in cells and j + 1 < self.width for j in own)
        return spans or not self._is_complete(below)

    def _is_complete(self, head: list[Row]) -> bool:
        """Whether these rows tell the columns apart. The first may go without a name."""
        shift = len(head[-1]) == self.width - 1 and self.grid.sep != ","  # as under R's row names
        names = [tuple(_at(row, j - shift) for row in head) for j in self.used[1:]]
        corner = tuple(_at(row, self.used[0] - shift) for row in head) if self.used else ()
        return all(map(any, names)) and len({corner, *names}) > len(names)

    def _over_the_columns(self, head: list[Row], start: int) -> tuple[list[Row], int]:
        """The header lined up with the data, and how many columns there are."""
        names, body = head[-1], [row for row in self.rows[start:] if len(row) == self.width]
        if names[0] == "#" and len(names) == self.width + 1:  # NumPy writes it as a comment
            return [names[1:]], self.width
        head = [*head[:-1], [names[0].removeprefix("# "), *names[1:]]]
        length = max(map(len, head))
        if length >= self.width:
            is_prose = self.grid.sep == " " and self.given is None and not self._fits_a_row(names)
            return (
                ([], self.width) if is_prose else (head, max(self.width, *map(filled_width, head)))
            )
        if all(filled_width(row) <= length for row in body):  # a separator ends each row
            return head, self.width
        if length == self.width - 1 and self._has_row_names(names, body):
            return [["", *row] for row in head], self.width
        is_apart = self.numbers[start - 1] + 1 < self.numbers[start]
        if self.given is None and (self.header is False or is_apart):
            return [], self.width
        return head, length  # so that the rows are refused as too long

    def _has_row_names(self, names: Row, body: list[Row]) -> bool:
        """R writes no heading over its row names. A comma in 32,000 makes an extra cell as well."""
        labels = [row[0].strip() for row in body]
        counts = [[str(i + first) for i in range(len(labels))] for first in (0, 1)]
        is_quoted = re.search(r'(?m)^"[^\n]*"\r?\n"', self.grid.text[:100_000])
        if len(set(labels)) < len(labels):
            return False
        if is_quoted or labels == names[: len(labels)] or (labels in counts and len(labels) > 1):
            return True
        may_be_split = self.grid.sep == "," and all(
            re.search(r"\d,\d+(\.\d+)?(,|$)", ",".join(row[1:])) and any(map(str.isdigit, row))
            for row in body
        )
        is_first_named = heads_names(names[0]) and 1 in self.numeric
        return 0 not in self.numeric and not may_be_split and not is_first_named

    def _values_and_words(self, row: Row) -> tuple[Row, Row]:
        """What a row has in the columns of numbers."""
        cells = [row[j] for j in self.numeric if j < len(row) and not is_missing(row[j])]
        return [c for c in cells if is_number(c)], [c for c in cells if not is_number(c)]


def _at(row: Row, j: int) -> str:
    return row[j].strip() if 0 <= j < len(row) else ""


def _is_remark(row: Row) -> bool:
    """A comment that the separator has cut up. The last one may name the columns."""
    return row[0].startswith(("# ", "##")) or row[0] == "#"


def _usual_width(rows: list[Row]) -> int:
    """The commonest length. Lines such as `Rate,100` that lead up to wider rows do not count."""
    start = next((i for i, row in enumerate(rows) if len(row) != 2 or is_number(row[0])), 0)
    rest = rows[start:]
    lengths = [len(row) for row in (rest if min(map(len, rest)) > 2 and rest[1:] else rows)]
    return Counter(lengths[::-1]).most_common(1)[0][0]


def _without_units(rows: list[Row]) -> list[Row]:
    """By column, so that 100m stays a name where it heads a column of times."""
    bare = [row.copy() for row in rows]
    for j in {j for row in rows for j, cell in enumerate(row) if unit_of(cell)}:
        reaching = [row for row in bare if j < len(row)]
        column = Cells([row[j] for row in reaching]).without_unit()
        for row, cell in zip(reaching, column, strict=True):
            row[j] = cell
    return bare
