"""A file's header, lined up with the columns of its data."""

import re
from dataclasses import dataclass, field
from functools import cached_property

from stepper.data.cells import is_number
from stepper.data.first_rows import FirstRows
from stepper.data.grid import Grid, Numbered, Row, cell_at, filled_width
from stepper.data.header_rows import header_places, holds_names
from stepper.data.headings import RULE, heads_names, without_declarations
from stepper.text import InputError, Message
from stepper.text.options import Option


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
        return tuple(cell for row in self.head if (cell := cell_at(row, j)))

    @cached_property
    def names(self) -> list[str]:
        """Each column's headings, top down. A merged cell spans the blanks to its right."""
        parts: list[list[str]] = [[] for _ in range(self.width)]
        for depth, row in enumerate(self.head):
            spanning = ""
            for j in range(self.width):
                has_name_below = any(cell_at(lower, j) for lower in self.head[depth + 1 :])
                is_new_group = any(
                    cell_at(upper, j) not in ("", cell_at(upper, j - 1))
                    for upper in self.head[:depth]
                )
                spans = has_name_below and not is_new_group
                spanning = " ".join(cell_at(row, j).split()) or (spanning if spans else "")
                if spanning and spanning not in parts[j] and not RULE.fullmatch(spanning):
                    parts[j].append(spanning)
        return [" ".join(part) for part in parts]

    def written_names(self) -> list[str]:
        return (self.head[0] + [""] * self.width) if len(self.head) == 1 else self.names


def find_layout(rows: list[Numbered], grid: Grid, header: bool | int | None) -> Layout:
    if declared := grid.declaration:
        if not declared.names:
            raise InputError("no_numbers")
        return Layout(0, len(declared.names), [], declared.rows, [declared.names], declared.kinds)
    top = FirstRows(rows, grid, header)
    places = header_places(top)
    head, kinds = without_declarations([top.written[i] for i in places])
    head, width = _over_the_columns(top, head, places.stop) if head else (head, top.width)
    numbers = [top.numbers[i] for i in places if head]
    all_kinds = [kinds.get(j, "") for j in range(width)]
    layout = Layout(places.stop, width, top.numeric, numbers, head, all_kinds)
    as_data = Option("header", False)
    if _is_triangle([len(row) for row in top.data]):
        layout.problem = InputError("triangle")
    elif header is None and head and any(map(is_number, head[-1])):
        layout.notes.append(Message("data.number_names", row=numbers[-1], option=as_data))
    elif header is None and not places and holds_names(top, places.start) is None:
        row = top.numbers[places.start]
        as_names = Option("header", row)
        layout.problem = InputError("ambiguous_header", row=row, one=as_names, other=as_data)
    return layout


def _is_triangle(lengths: list[int]) -> bool:
    return len(lengths) > 10 and lengths == list(range(lengths[0], lengths[0] + len(lengths)))


def _over_the_columns(top: FirstRows, head: list[Row], start: int) -> tuple[list[Row], int]:
    """The header lined up with the data, and how many columns there are."""
    names, width = head[-1], top.width
    if names[0] == "#" and len(names) == width + 1:  # NumPy writes it as a comment
        return [names[1:]], width
    if top.given is None and top.is_prose(names):
        return [], width
    head = [*head[:-1], [names[0].removeprefix("# "), *names[1:]]]
    length, body = max(map(len, head)), [row for row in top.rows[start:] if len(row) == width]
    if all(filled_width(row) <= length for row in body):  # a separator may end each row
        return head, max(width, *map(filled_width, head))
    if length == width - 1 and _has_row_names(top, names, body):
        return [["", *row] for row in head], width
    if top.given is None and (top.header is False or top.follows_a_gap(start)):
        return [], width
    return head, length  # so that the rows are refused as too long


def _has_row_names(top: FirstRows, names: Row, body: list[Row]) -> bool:
    """R writes no heading over its row names. A comma in 32,000 makes an extra cell as well."""
    labels = [row[0].strip() for row in body]
    counts = [[str(i + first) for i in range(len(labels))] for first in (0, 1)]
    is_quoted = re.search(r'(?m)^"[^\n]*"\r?\n"', top.grid.text[:100_000])
    if top.grid.sep == " " and len(set(labels)) < len(labels):
        return False  # any line of prose may be one word short
    if is_quoted or labels == names[: len(labels)] or (labels in counts and len(labels) > 1):
        return True
    may_be_split = top.grid.sep == "," and all(
        re.search(r"\d,\d+(\.\d+)?(,|$)", ",".join(row[1:])) and any(map(str.isdigit, row))
        for row in body
    )
    is_first_named = heads_names(names[0]) and 1 in top.numeric
    return 0 not in top.numeric and not may_be_split and not is_first_named
