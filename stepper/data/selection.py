"""Give each of a table's rows and columns its role, and take out the measurements."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from itertools import compress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from stepper.data import totals
from stepper.data.account import Account
from stepper.data.cautions import odd_columns, odd_values
from stepper.data.classes import class_columns, class_labels
from stepper.data.columns import TableNumbers, fault_in
from stepper.data.dataset import Data
from stepper.data.distances import is_distance_matrix, is_part_of_distances
from stepper.data.identifiers import is_identifier
from stepper.data.point_names import distinct_names, listed_names, may_hold_names
from stepper.data.table import Column, Table
from stepper.step import Rows
from stepper.text import InputError, Message
from stepper.text.checks import column_index
from stepper.text.options import Option

_FEWEST_FOR_SPARSE = 10  # rows


class Selection:
    """`options` are those of `load`. The account can be had even if the data cannot."""

    def __init__(self, table: Table, options: Mapping[str, Any]) -> None:
        self.table, self.options = table, options
        self.problem, self.notes = table.problem, list(table.notes)
        self.guessed = set(table.account.guessed)
        self.reasons: dict[Column, str] = {}  # for leaving a column out
        self.kept = np.ones(len(table.rows), bool)  # all rows but the totals
        self.is_distances = False
        self.numbers = TableNumbers(table, options.get("decimal"))
        self.classes = table.column(options.get("classes"))
        self.names = table.column(options.get("point_names"))
        self.chosen = self._choose()
        self.whole = self.kept.copy()  # less the rows with gaps
        for column in self.chosen:
            self.problem = self.problem or fault_in(column, self.numbers[column], table, self.kept)
            self.whole &= ~np.isnan(self.numbers[column].values)
        self.point_names = self._find_names()

    def account(self) -> Account:
        table, known = self.table, self.table.account
        masks = {"data": self.whole, "total": ~self.kept, "missing": self.kept & ~self.whole}
        rows = {role: self._rows(mask) for role, mask in masks.items() if mask.any()}
        found = {self.names: "name", self.classes: "class"}
        found |= dict.fromkeys(self.chosen, "measurement")
        columns = {c.name: found.get(c) or self.reasons.get(c, "unchosen") for c in table.columns}
        marks = [mark for column in self.chosen if (mark := self.numbers[column].mark)]
        decimal = self.options.get("decimal") or next(iter(marks), known.decimal or ".")
        return replace(
            known,
            rows={**known.rows, **rows},
            columns=columns,
            decimal=decimal,
            guessed=frozenset(self.guessed),
        )

    def data(self, name: str) -> Data:
        if self.problem:
            raise self.problem
        if not self.chosen:
            raise InputError("no_numbers")
        if not self.whole.any():
            raise InputError("no_whole_row", columns=self._gaps(), option=Option("columns"))
        table, account, is_all = self.table, self.account(), self.whole.all()
        X = table.array if self.chosen == table.columns else None
        X = self.numbers.stacked(self.chosen) if X is None else X
        notes = [*account.notes(), *self._remarks()]
        return Data(
            X if is_all else X.compress(self.whole, axis=0),
            [column.name for column in self.chosen],
            self._class_labels(self.classes)[self.whole] if self.classes else None,
            account.rows["data"],
            name,
            tuple(notes),
            point_names=self.point_names,
            account=account,
            original=table.original,
        )

    def _rows(self, mask: NDArray[np.bool_]) -> Rows:
        """Not a copy if it is all of them, as a large file has millions."""
        return self.table.rows if mask.all() else self.table.rows[mask]

    def _choose(self) -> list[Column]:
        table, wanted = self.table, self.options.get("columns")
        offered = [column for column in table.columns if column is not self.classes]
        names = [column.name for column in offered]
        named = None if wanted is None else [offered[column_index(names, key)] for key in wanted]
        free = [column for column in offered if column is not self.names]
        numeric = [column for column in free if column.is_numeric]
        matrix = self._distances(free, numeric) if named is None else None
        is_all_named = not table.is_file and not table.index and set(named or ()) == set(offered)
        if table.all_measurements or is_all_named:
            return free if named is None else named
        self.reasons |= {column: "text" for column in free if not column.is_numeric}
        if matrix:
            return matrix
        # Of a large table, the columns that are not chosen need not be read.
        is_hurried = named is not None and len(table.rows) > totals.SMALL
        identifiers = [
            column
            for column in (numeric[:1] if is_hurried else numeric)
            if is_identifier(column, self.numbers[column], table)
        ]
        self._leave_out_totals([c for c in numeric if c not in identifiers])
        spare = [column for column in free if column not in (named or ())]
        groups = class_columns(spare, self.numbers, self.kept)
        if named is None:
            numeric = self._measurements(numeric, identifiers, groups)
        chosen = numeric if named is None else named
        if "classes" not in self.options:
            self.classes = next((column for column in groups if column not in chosen), None)
            self.guessed |= {"classes"} if self.classes else set()
        return chosen

    def _measurements(
        self, columns: list[Column], identifiers: list[Column], groups: list[Column]
    ) -> list[Column]:
        """A table's only numbers are measurements whatever they look like, but for R's 1, 2, 3."""
        for column in identifiers[:1]:
            if not column.headings and (np.diff(self.numbers[column].values) == 1).all():
                self.reasons[column], columns = "id", [c for c in columns if c is not column]
        tests: dict[str, Callable[[Column], object]] = {
            "ignored": lambda column: column.declared == "ignored",
            "id": lambda column: column in identifiers and column not in groups,
            "category": lambda column: column.declared or column in groups,
            "sparse": self._is_sparse,
        }
        for reason, applies in tests.items():
            if len(left_out := dict.fromkeys(filter(applies, columns), reason)) < len(columns):
                self.reasons |= left_out
                columns = [column for column in columns if column not in left_out]
        return columns

    def _distances(self, free: list[Column], numeric: list[Column]) -> list[Column] | None:
        """The columns of a distance matrix, which no guess may take apart."""
        n = len(self.table.rows)
        spanned = [column for column in free if column in numeric or column.is_empty]
        for columns in (spanned, spanned[1:]) if n > 2 and abs(len(spanned) - n) <= 2 else ():
            X = self.numbers.stacked(columns)
            if is_distance_matrix(X):
                self.is_distances = True
                self.reasons |= {column: "id" for column in spanned if column not in columns}
                return columns
            if is_part_of_distances(X):
                self.problem = InputError("triangle")
        return None

    def _leave_out_totals(self, measured: list[Column]) -> None:
        summaries, doubtful = totals.find_totals(self.numbers, measured, self.classes)
        self.kept[list(summaries)] = False
        if doubtful:
            rows = self.table.rows[sorted(doubtful)].tolist()
            self.notes.append(Message("data.kept_totals", rows=rows))

    def _is_sparse(self, column: Column) -> bool:
        """So empty that keeping it would cost most of the rows."""
        n = np.count_nonzero(self.kept)
        gaps = np.count_nonzero(np.isnan(self.numbers[column].values) & self.kept)
        is_beside = not column.headings and "header" in self.table.account.rows  # a stray sum
        return bool(
            (n >= _FEWEST_FOR_SPARSE or is_beside)
            and 2 * (gaps - len(self.numbers[column].strays)) > n
        )

    def _find_names(self) -> list[str] | None:
        table, given = self.table, self.options.get("point_names")
        if isinstance(given, list):
            names = listed_names(given, table, self.whole)
            if len(names) != self.whole.sum() and not self.problem:
                self.problem = InputError("name_count", got=len(given), n=len(table.source_rows))
            return names
        if self.names:
            return list(compress(self.names.texts(), self.whole))
        if given is not None or table.all_measurements:
            return None
        if table.index and (found := distinct_names(table.index, self.whole)):
            return found
        for column in (c for c in table.columns if c in self.reasons and c is not self.classes):
            is_likely = self.is_distances or may_hold_names(column, self.whole)
            if is_likely and (found := distinct_names(column, self.whole)):
                self.names = column
                self.guessed.add("point_names")
                return found
        is_headed = self.is_distances and self.chosen[0].headings
        return [column.name for column in self.chosen] if is_headed else None

    def _remarks(self) -> Iterator[Message]:
        if (self.kept & ~self.whole).any():
            yield Message("data.gaps", columns=self._gaps())
        yield from self.notes
        if self.table.all_measurements or self.is_distances:
            return
        whole = slice(None) if self.whole.all() else self.whole
        for column in self.chosen:
            yield from odd_values(column.name, self.numbers[column].values[whole])
        if "columns" not in self.options and len(set(self.chosen)) > 1:
            kept = slice(None) if self.kept.all() else self.kept
            ends = {c: self.numbers[c].values[kept] for c in (self.chosen[0], self.chosen[-1])}
            yield from odd_columns(ends, has_classes=bool(self.classes))

    def _gaps(self) -> list[Message]:
        """The columns with gaps, the worst first."""
        counts = {
            c.name: np.count_nonzero(np.isnan(self.numbers[c].values) & self.kept)
            for c in self.chosen
        }
        worst = sorted(counts.items(), key=lambda item: -item[1])
        return [Message("data.gap_count", column=name, n=n) for name, n in worst if n]

    def _class_labels(self, column: Column) -> NDArray[Any]:
        is_guess = "classes" in self.guessed and not column.declared
        as_numbers = is_guess and self.numbers.has_no_words(column, self.kept)
        return class_labels(column, self.numbers, as_numbers)
