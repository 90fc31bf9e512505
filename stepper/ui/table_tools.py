"""The player's Upload and Columns controls."""

from collections.abc import Callable
from typing import Any

import anywidget
import traitlets

from stepper.data.files import MAX_MEGABYTES
from stepper.data.loading import column_names
from stepper.export.web import PLAYER
from stepper.text import InputError, Message, Words
from stepper.ui.shelf import UPLOADED, Shelf, Upload

# An option of `load`, the error that asks for it, and its choices.
DOUBTS = {"decimal": ("ambiguous_mark", ".,"), "sep": ("ambiguous_sep", ",; ")}


class TableTools(anywidget.AnyWidget):
    """ipywidgets' own upload drops the connection at 10 MB, and its labels turn `$` into maths."""

    _esm = (PLAYER / "table.js").read_text("utf-8")
    state = traitlets.Dict().tag(sync=True)

    def __init__(
        self, shelf: Shelf, on_change: Callable[[], None], on_problem: Callable[[Message], None]
    ) -> None:
        super().__init__()
        self._shelf, self._on_change, self._on_problem = shelf, on_change, on_problem
        self._is_open = False
        self._listed: tuple[Any, dict[str, bool]] = None, {}
        self.add_class("stepper-table-tools")
        self.on_msg(lambda _, message, buffers: self.receive(message, buffers))

    def show(self, words: Words, chosen: list[str] | None, problem: Message | str) -> None:
        """`chosen` is the columns that loaded, or None if loading failed."""
        shelf = self._shelf
        self._shown = words, chosen, problem
        options, columns = shelf.origin.options, self._columns() if self._is_open else {}
        numeric = [name for name in columns if columns[name]]
        cause = problem.key.removeprefix("messages.") if isinstance(problem, Message) else ""
        classes = options.get("classes")
        self.state = {
            "labels": words.raw("player.table"),
            "most_bytes": MAX_MEGABYTES * 10**6,
            "has_columns": shelf.has_columns_to_choose,
            "open": self._is_open
            and shelf.has_columns_to_choose
            and (bool(columns) or cause == "ambiguous_sep"),
            "columns": numeric,
            "chosen": options.get("columns", numeric) if chosen is None else chosen,
            "classes": shelf.is_file and [classes, *filter(None, [classes]), *columns],
        } | {
            option: (cause == doubt or option in options) and [options.get(option), *marks]
            for option, (doubt, marks) in DOUBTS.items()
        }

    def receive(self, message: dict[str, Any], buffers: list[memoryview]) -> None:
        kind, value = message["type"], message.get("value")
        if kind == "open":
            self._is_open = not self.state["open"]
            self.show(*self._shown)
        elif kind == "too_large":
            self._on_problem(Message("file.too_large", file=value, megabytes=MAX_MEGABYTES))
        elif kind == "part":
            self._receive_part(message, buffers[0])
        else:
            self._shelf.change(**{kind: value})
            if kind == "classes" and (wanted := self._shown[1]):
                self._shelf.change(columns=[name for name in wanted if name != value])
            self._on_change()

    def _receive_part(self, part: dict[str, Any], content: memoryview) -> None:
        if part["first"]:
            self._incoming: Upload | None = Upload(part["name"])
        if self._incoming is None:
            return
        try:
            with self._incoming.path.open("ab") as file:
                file.write(content)
        except OSError as error:
            self._incoming = None
            self._on_problem(Message("file.unreadable", file=part["name"], reason=error.strerror))
        else:
            if part["last"]:
                self._shelf.put(UPLOADED, self._incoming)
                self._is_open, self._incoming = True, None
                self._on_change()

    def _columns(self) -> dict[str, bool]:
        origin = self._shelf.origin
        if self._listed[0] != (
            key := (origin.source, *map(origin.options.get, ("classes", "sep")))
        ):
            try:
                self._listed = key, column_names(origin)
            except InputError:  # loading it has said why
                self._listed = key, {}
        return self._listed[1]
