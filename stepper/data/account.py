"""What became of each sheet, row and column of a source, and the notes that say so."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from stepper.step import Rows
from stepper.text import Message
from stepper.text.options import Option

# Why something is left out. Each reason has a note of its own, in this order.
ROW_REASONS = ("title", "blank", "comment", "repeat", "total", "footnote", "missing")
COLUMN_REASONS = ("text", "id", "category", "ignored", "sparse", "unchosen")


@dataclass(frozen=True, eq=False)
class Account:
    """Rows are numbered as in `Data.rows`. A file ends with its last line that is not empty."""

    rows: Mapping[str, Rows] = field(default_factory=dict)  # by "data", "header" or a reason
    columns: Mapping[str, str] = field(default_factory=dict)  # measurement, name, class or a reason
    blank_columns: tuple[int, ...] = ()  # with neither a name nor a value, by place from 1
    sheets: Mapping[str, str] = field(default_factory=dict)  # each is "read", "other" or "hidden"
    sep: str | None = None
    decimal: str | None = None
    encoding: str | None = None
    guessed: frozenset[str] = frozenset()  # the options that the reader settled by itself

    def notes(self) -> Iterator[Message]:
        yield from self._sheet_notes()
        if "encoding" in self.guessed:
            yield Message("data.encoding", encoding=self.encoding, option=Option("encoding"))
        if "header" in self.rows:
            first, last = self.rows["header"][[0, -1]].tolist()
            yield Message("data.headers" if last > first else "data.header", first=first, last=last)
        elif "header" in self.guessed:
            first = int(min(self.rows[role][0] for role in {*self.rows} & {"data", "missing"}))
            yield Message("data.no_header", row=first, option=Option("header", first))
        for name in self.columns_that_are("class"):
            if "classes" in self.guessed:
                yield Message("data.classes", column=name, option=Option("columns"))
        for name in self.columns_that_are("name"):
            yield Message("data.names", column=name)
        for reason in COLUMN_REASONS:
            if names := self.columns_that_are(reason):
                yield Message(f"data.{reason}_columns", columns=names)
        if self.blank_columns:
            yield Message("data.blank_columns", places=list(self.blank_columns))
        for reason in ROW_REASONS:
            if reason in self.rows:
                rows = self.rows[reason].tolist()
                yield Message(f"data.{reason}", n=len(rows), rows=rows)

    def columns_that_are(self, role: str) -> list[str]:
        return [name for name, its_role in self.columns.items() if its_role == role]

    def _sheet_notes(self) -> Iterator[Message]:
        read, others, hidden = (
            [name for name, its_role in self.sheets.items() if its_role == role]
            for role in ("read", "other", "hidden")
        )
        if read:
            yield Message("data.sheet", sheet=read[0])
        if others:
            yield Message("data.other_sheets", sheets=others, option=Option("sheet", others[0]))
        if hidden:
            yield Message("data.hidden_sheets", sheets=hidden)
