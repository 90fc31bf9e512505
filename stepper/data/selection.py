"""Give each of a table's rows and columns its role, and take out the measurements."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import compress, takewhile
from typing import Any

import numpy as np
from numpy.typing import NDArray

from stepper.data import roles, totals
from stepper.data.account import Account
from stepper.data.cautions import odd_values
from stepper.data.cells import Cells, cell_text, is_missing
from stepper.data.columns import Numbers, fault_in, numbers_in
from stepper.data.dataset import Data
from stepper.data.distances import is_distance_matrix, is_part_of_distances
from stepper.data.table import Column, Table
from stepper.step import Points, Values
from stepper.text import InputError, Message
from stepper.text.checks import column_index
from stepper.text.options import Option

_FEWEST_FOR_SPARSE = 10  # rows
_BLOCK_ROWS = 4000


class Selection:
    """`options` are those of `load`. The account can be had even if the data cannot."""

    def __init__(self, table: Table, options: Mapping[str, Any]) -> None:
        self.table, self.options = table, options
        self.problem, self.notes = table.problem, list(table.notes)
        self.guessed = set(table.account.guessed)
        self.reasons: dict[Column, str] = {}  # for leaving a column out
        self.kept = np.ones(len(table.rows), bool)  # all rows but the totals
        self.point_names: list[str] | None = None
        self.is_distances = False
        self._numbers: dict[Column, Numbers] = {}
        self.classes = table.column(options.get("classes"))
        self.names = table.column(options.get("point_names"))
        self.chosen = self._choose()
        self.whole = self.kept.copy()  # less the rows with gaps
        for column in self.chosen:
            self.problem = self.problem or fault_in(column, self._read(column), table, self.kept)
            self.whole &= ~np.isnan(self._values(column))
        self._name_the_points()

    def account(self) -> Account:
        table, known = self.table, self.table.account
        masks = {"data": self.whole, "total": ~self.kept, "missing": self.kept & ~self.whole}
        rows = {role: table.rows[mask] for role, mask in masks.items() if mask.any()}
        found = {self.names: "name", self.classes: "class"}
        found |= dict.fromkeys(self.chosen, "measurement")
        columns = {c.name: found.get(c) or self.reasons.get(c, "unchosen") for c in table.columns}
        marks = [mark for column in self.chosen if (mark := self._read(column).mark)]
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
        X = self._stacked(self.chosen) if X is None else X
        notes = [*account.notes(), *self._remarks()]
        return Data(
            X if is_all else X.compress(self.whole, axis=0),
            [column.name for column in self.chosen],
            self._class_labels(self.classes)[self.whole] if self.classes else None,
            table.rows[self.whole],
            name,
            tuple(notes),
            point_names=self.point_names,
            account=account,
            original=table.original,
        )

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
            if roles.is_identifier(column, self._read(column), table)
        ]
        self._leave_out_totals([c for c in numeric if c not in identifiers], identifiers)
        groups = self._class_like([column for column in free if column not in (named or ())])
        if named is None:
            numeric = self._less(
                numeric, [c for c in numeric if c.declared == "ignored"], "ignored"
            )
            numeric = self._less(numeric, [c for c in identifiers if c not in groups], "id")
            numeric = self._less(numeric, groups + [c for c in numeric if c.declared], "category")
            numeric = self._less(numeric, [c for c in numeric if self._is_sparse(c)], "sparse")
        chosen = numeric if named is None else named
        if "classes" not in self.options:
            self.classes = next((column for column in groups if column not in chosen), None)
            self.guessed |= {"classes"} if self.classes else set()
        return chosen

    def _less(self, columns: list[Column], others: list[Column], reason: str) -> list[Column]:
        """A table's only numbers are measurements, whatever they look like."""
        rest = [column for column in columns if column not in others]
        if rest:
            self.reasons |= {column: reason for column in columns if column in others}
        return rest or columns

    def _distances(self, free: list[Column], numeric: list[Column]) -> list[Column] | None:
        """The columns of a distance matrix, which no guess may take apart."""
        n = len(self.table.rows)
        spanned = [column for column in free if column in numeric or column.is_empty]
        for columns in (spanned, spanned[1:]) if n > 2 and abs(len(spanned) - n) <= 2 else ():
            X = self._stacked(columns) if columns else np.empty((n, 0))
            if is_distance_matrix(X):
                self.is_distances = True
                self.reasons |= {column: "id" for column in spanned if column not in columns}
                return columns
            if is_part_of_distances(X):
                self.problem = InputError("triangle")
        return None

    def _leave_out_totals(self, measured: list[Column], identifiers: list[Column]) -> None:
        table, n = self.table, len(self.table.rows)
        leading = list(takewhile(lambda column: column not in measured, table.columns))
        searched = [
            column
            for column in [*filter(None, [table.index]), *table.columns]
            if not column.is_numeric or self._may_hide_labels(column, identifiers)
        ]
        leads = {table.index, table.columns[0], *leading}
        texts = [
            (column.cells, column in leads)
            for column in searched
            if isinstance(column.cells, Cells) and (column in leads or n <= totals.SMALL)
        ]
        labels = totals.labelled_rows(texts, n)
        stubs = [
            column for column in (table.index, *leading) if column and column is not self.classes
        ]
        if not measured or not (labels or (stubs and n <= totals.SMALL)):
            return
        X = self._stacked(measured)
        summaries, doubtful = totals.summary_rows(labels, X) if labels else (set(), set())
        self.kept[list(summaries)] = False
        if stubs and n <= totals.SMALL:
            places = np.flatnonzero(self.kept)
            cells = [list(compress(stub.texts(), self.kept)) for stub in stubs]

            def is_blank(i: int) -> bool:
                return any(not column[i] and column.count("") == 1 for column in cells)

            if (i := totals.unlabelled_total(X[places], is_blank)) is not None:
                self.kept[places[i]] = False
        if rows := [int(table.rows[i]) for i in sorted(doubtful) if self.kept[i]]:
            self.notes.append(Message("data.kept_totals", rows=rows))

    def _may_hide_labels(self, column: Column, identifiers: list[Column]) -> bool:
        is_labelling = column is self.table.columns[0] or column in identifiers
        return is_labelling and bool(self._read(column).strays)

    def _class_like(self, columns: list[Column]) -> list[Column]:
        """The likeliest first."""
        columns = [column for column in columns if not column.is_empty]
        ranks = {c: rank for c in columns if (rank := roles.class_rank(c, self.table)) is not None}
        return [
            column
            for column in sorted(ranks, key=ranks.__getitem__)
            if roles.holds_classes(column, self._codes(column), self.kept)
        ]

    def _codes(self, column: Column) -> Values | None:
        """The values, if the column holds nothing but numbers."""
        is_plain = column.is_numeric and not self.kept[self._read(column).strays].any()
        return self._values(column) if is_plain else None

    def _is_sparse(self, column: Column) -> bool:
        """So empty that keeping it would cost most of the rows."""
        n = np.count_nonzero(self.kept)
        gaps = np.count_nonzero(np.isnan(self._values(column)) & self.kept)
        is_beside = not column.headings and "header" in self.table.account.rows  # a stray sum
        return bool(
            (n >= _FEWEST_FOR_SPARSE or is_beside)
            and 2 * (gaps - len(self._read(column).strays)) > n
        )

    def _name_the_points(self) -> None:
        table, given = self.table, self.options.get("point_names")
        if isinstance(given, list):
            self.point_names = self._listed_names(given)
        elif self.names:
            self.point_names = list(compress(self.names.texts(), self.whole))
        elif given is None and not table.all_measurements:
            if table.index:
                self.point_names = roles.distinct_texts(table.index, self.whole)
            spare = [c for c in table.columns if c in self.reasons and c is not self.classes]
            for column in spare:
                read = roles.distinct_texts if self.is_distances else roles.names_in
                if not self.point_names and (names := read(column, self.whole)):
                    self.names, self.point_names = column, names
                    self.guessed.add("point_names")
            if self.is_distances and not self.point_names and self.chosen[0].headings:
                self.point_names = [column.name for column in self.chosen]

    def _listed_names(self, names: list[str]) -> list[str]:
        """From a name for each row of the source, or for each point."""
        table = self.table
        numbers = table.original.row_numbers if table.original else table.rows
        if len(names) == len(numbers):
            return [names[i] for i in np.searchsorted(numbers, table.rows[self.whole])]
        if len(names) != self.whole.sum() and not self.problem:
            self.problem = InputError("name_count", got=len(names), n=len(numbers))
        return list(names)

    def _remarks(self) -> Iterator[Message]:
        is_all = self.whole.all()
        if (self.kept & ~self.whole).any():
            yield Message("data.gaps", columns=self._gaps())
        yield from self.notes
        if self.table.all_measurements or self.is_distances:
            return
        for column in self.chosen:
            values = self._values(column)
            yield from odd_values(column.name, values if is_all else values[self.whole])
        if "columns" not in self.options and len(self.chosen) > 1:
            first, option = self.chosen[0], Option("columns")
            if roles.counts_the_rows(self._values(first)[self.kept]):
                yield Message("data.count", column=first.name, option=option)
            for column in (first, self.chosen[-1]):
                if not column.headings and self._looks_like_classes(column):
                    option = Option("classes", column.name)
                    yield Message("data.codes", column=column.name, option=option)

    def _looks_like_classes(self, column: Column) -> bool:
        values = self._values(column)
        is_few = len(values) >= 20 and len(np.unique(values[:1000])) <= len(values) / 5
        return is_few and not self.classes and roles.holds_classes(column, values, self.kept)

    def _gaps(self) -> list[Message]:
        """The columns with gaps, the worst first."""
        counts = {
            c.name: np.count_nonzero(np.isnan(self._values(c)) & self.kept) for c in self.chosen
        }
        worst = sorted(counts.items(), key=lambda item: -item[1])
        return [Message("data.gap_count", column=name, n=n) for name, n in worst if n]

    def _class_labels(self, column: Column) -> NDArray[Any]:
        """A file's are text, even when they are read in bulk."""
        if isinstance(column.cells, Cells):
            if "classes" not in self.guessed or self._codes(column) is None or column.declared:
                seen, places = column.cells.coded
                return np.array(["" if is_missing(cell) else cell.strip() for cell in seen])[places]
        elif not self.table.is_file:
            return column.cells
        codes, places = np.unique(self._values(column), return_inverse=True)
        return np.array(["" if np.isnan(code) else cell_text(code) for code in codes])[places]

    def _read(self, column: Column) -> Numbers:
        if column not in self._numbers:
            decimal = self.options.get("decimal") or self.table.account.decimal
            self._numbers[column] = numbers_in(column, self.table, decimal)
        return self._numbers[column]

    def _values(self, column: Column) -> Values:
        return self._read(column).values

    def _stacked(self, columns: list[Column]) -> Points:
        """A few rows at a time, which stay in the processor's cache while each column is copied."""
        values, X = list(map(self._values, columns)), np.empty((len(self.kept), len(columns)))
        for start in range(0, len(X), _BLOCK_ROWS):
            rows = slice(start, start + _BLOCK_ROWS)
            np.stack([column[rows] for column in values], axis=1, out=X[rows])
        return X
