"""The table under Columns: a source's first rows as they were read, and how to read it anew."""

from dataclasses import replace
from typing import Any

from stepper.data import BUNDLED, Data, distance_matrix
from stepper.data.dataset import Origin
from stepper.data.previews import Preview, PreviewColumn, preview
from stepper.data.shapes import SHAPES
from stepper.player.drawing import Sheet
from stepper.player.session import Session
from stepper.player.settings import SetAside, Settings
from stepper.text import Words

ROWS_SHOWN, MOST_COLUMNS, LONGEST_CELL = 5, 300, 40
ROLES = ("measurement", "name", "class", "unused")
MENUS = {
    "sep": (",", ";", "\t", " ", "|"),
    "decimal": (".", ","),
    "encoding": (
        *("utf-8", "utf-16", "cp949", "shift_jis", "gbk", "big5"),
        *("cp1252", "cp1250", "cp1251", "mac_roman"),
    ),
    "metric": ("euclidean",),
}
_ROLE_OPTIONS = ("columns", "classes", "point_names")
# What means nothing once an option changes, as the columns' names change with it.
OUTDATES = {
    "sheet": ("header", *_ROLE_OPTIONS),
    "sep": ("header", *_ROLE_OPTIONS),
    "header": _ROLE_OPTIONS,
    "encoding": _ROLE_OPTIONS,
}


class TablePanel:
    def __init__(self, session: Session) -> None:
        self._session, self.is_open = session, False
        self._previewed: tuple[Origin, Preview] | None = None

    def described(self, words: Words) -> dict[str, Any] | None:
        """None for data with nothing to choose."""
        source = self._origin.source
        is_plain = len(source.columns) <= 2 if isinstance(source, Data) else source in SHAPES
        if isinstance(source, Sheet) or is_plain:
            return None
        if not self.is_open:
            return {"open": False}
        seen, labels = self._preview, words.raw("player.table")
        columns = seen.columns[:MOST_COLUMNS]
        width = columns[-1].place + 1 if columns else MOST_COLUMNS
        more = len(seen.columns) - len(columns)
        return {
            "open": True,
            "labels": labels,
            "is_file": self._is_file,
            "sheets": seen.sheets if len(seen.sheets) > 1 else (),
            "values": {option: self._value_of(option) for option in ("sheet", "header", *MENUS)},
            "menus": [self._menu(option, words) for option in MENUS if self._applies(option)],
            "roles": ROLES if self._is_file else (ROLES[0], ROLES[-1]),
            "columns": [column._asdict() | {"roles": self._roles_of(column)} for column in columns],
            "rows": [
                row._asdict() | {"cells": [cell[:LONGEST_CELL] for cell in row.cells[:width]]}
                for row in seen.rows
            ],
            "more": words("player.table.more", count=more) if more else "",
        }

    def with_option(self, option: str, value: Any) -> Settings:
        """What a change outdates is set aside, and comes back if the option is set back."""
        settings, (source, options) = self._session.settings, self._origin
        outdated = (option, *OUTDATES.get(option, ()))
        kept = {name: options[name] for name in options if name not in outdated}
        earlier = (
            aside.options
            for aside in settings.set_aside
            if aside.source is source and aside.choice == (kept, option, value)
        )
        new = next(earlier, kept | ({} if value is None else {option: value}))
        aside = SetAside(source, (kept, option, self._value_of(option)), options)
        return replace(settings, set_aside=(aside, *settings.set_aside)).reading(source, **new)

    def with_role(self, column: str, role: str) -> Settings:
        """Every role is then stated, so that a change to one column moves no guess on another."""
        session, (source, options) = self._session, self._origin
        taken = role if role in ("name", "class") else None
        roles = {c.name: "unused" if c.role == taken else c.role for c in self._preview.columns}
        roles[column] = role

        def having(role: str) -> list[str]:
            return [name for name in roles if roles[name] == role]

        first = session.runs.data(session.opening.origin).columns  # in the order that the cell gave
        stated: dict[str, Any] = {"columns": having("measurement")}
        if sorted(first) == sorted(stated["columns"]):
            stated["columns"] = first
        if self._is_file:
            stated["classes"] = next(iter(having("class")), False)
            listed = isinstance(options.get("point_names"), list) and options["point_names"]
            stated["point_names"] = next(iter(having("name")), listed)
        return session.settings.reading(source, **{**options, **stated})

    @property
    def _origin(self) -> Origin:
        settings = self._session.settings
        return settings.shelf[settings.source]

    @property
    def _is_file(self) -> bool:
        return not isinstance(self._origin.source, Data) and self._origin.source not in BUNDLED

    @property
    def _preview(self) -> Preview:
        if not self._previewed or self._previewed[0] is not self._origin:
            loaded = self._session.outcome.data
            self._previewed = self._origin, preview(self._origin, ROWS_SHOWN, loaded)
        return self._previewed[1]

    def _applies(self, option: str) -> bool:
        if option != "metric":
            return self._is_file and not self._preview.sheets
        data = self._session.outcome.data
        return option in self._origin.options or bool(data and distance_matrix(data))

    def _value_of(self, option: str) -> Any:
        """The sheet and header that were read; for the rest, None stands for the reader's guess."""
        seen = self._preview
        if option == "header":
            headers = [row.number for row in seen.rows if row.role == "header"]
            return headers[-1] if headers else False if seen.columns else None
        return seen.sheet if option == "sheet" else self._origin.options.get(option)

    def _menu(self, option: str, words: Words) -> dict[str, Any]:
        marks, value = words.raw("messages.option.values"), self._value_of(option)
        guess = (
            not value and not self._session.outcome.problem and getattr(self._preview, option, None)
        )
        automatic = words(
            "player.table.guessed" if guess else "player.table.automatic",
            value=marks.get(guess, guess),
        )
        choices = {key: marks.get(key, key) for key in (*MENUS[option], value) if key}
        label = words(f"messages.option.labels.{option}")
        return {"option": option, "label": label, "options": [("", automatic), *choices.items()]}

    def _roles_of(self, column: PreviewColumn) -> list[str]:
        """Those that it can be given."""
        if not self._is_file:
            return [] if column.role == "class" else [ROLES[0], ROLES[-1]]
        return list(ROLES[not column.is_numeric :])
