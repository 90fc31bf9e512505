"""The Python that makes a run again, in a kernel that knows nothing of this one."""

import ast
import json
import os
import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np

from stepper.data import Data, load
from stepper.lessons.cut_short import CutShort
from stepper.player.definitions import definition_of
from stepper.player.drawing import csv_of
from stepper.player.runs import same_data
from stepper.player.shelf import Upload
from stepper.text import InputError
from stepper.trace import Trace

MOST_WRITTEN = 400  # values; more go into a file

Keep = Callable[[str, bytes], Path]  # saves a file under this name or a like one


class Script:
    """Lines that define `trace`. Data that is in no file of the student's is saved in one."""

    def __init__(self, trace: Trace, keep: Keep) -> None:
        self._keep = keep
        self._imports = {"import stepper"}
        self._definitions: dict[str, None] = {}
        self._loads: dict[str, str] = {}  # each variable, by its value
        self._run = self._recording(trace)

    def ending(self, function: str, *arguments: Any, **options: Any) -> str:
        """The whole script, ending in a call that takes the trace."""
        call = self._call(function, "trace", *map(repr, arguments), options=options)
        lines = [
            *(f"{name} = {value}" for value, name in self._loads.items()),
            f"trace = {self._run}",
            call,
        ]
        return "\n\n".join(["\n".join(sorted(self._imports)), *self._definitions, "\n".join(lines)])

    def _recording(self, trace: Trace) -> str:
        if trace.algorithm == "compare":
            runs = "".join(f"    {self._recording(run)},\n" for run in trace.params["runs"])
            return f"stepper.compare(\n{runs})"
        number = len(self._loads) + 1
        data = self._loading(load(trace.data))
        data = self._loads.setdefault(data, "data" if number == 1 else f"data{number}")
        algorithm, cap = trace.algorithm, {}
        if isinstance(algorithm, CutShort):
            cap, algorithm = {"max_steps": algorithm.max_steps}, algorithm.name
        algorithm = self._literal("algorithm", algorithm)
        return self._call("record", algorithm, data, options={**trace.params, **cap})

    def _loading(self, data: Data) -> str:
        source, options = data.origin or (None, {})
        if source is not None and _still_gives(data, source, options):
            if isinstance(source, Data):
                inner = self._loading(source)
                return self._call("load", inner, options=options) if options else inner
            if isinstance(source, Upload):
                source = self._keep(source.path.name, source.path.read_bytes())
            return self._call("load", repr(os.fspath(source)), options=options)
        options = {"columns": data.columns}
        if data.canvas is not None and data.X.size > MOST_WRITTEN:
            file = self._keep("drawing.csv", csv_of(data.X))
            return self._call("load", repr(file.name), options=options)
        table = dict(zip(data.columns, data.X.T, strict=True))
        if data.classes is not None:
            classes = next(
                name for n in range(len(table) + 1) if (name := "class" + "_" * n) not in table
            )
            table, options = table | {classes: data.classes}, options | {"classes": classes}
        return self._call("load", self._values("data", table), options=options)

    def _call(self, function: str, *arguments: str, options: Mapping[str, Any]) -> str:
        keywords = [f"{name}={self._literal(name, value)}" for name, value in options.items()]
        return f"stepper.{function}({', '.join([*arguments, *keywords])})"

    def _literal(self, name: str, value: Any) -> str:
        if callable(value):
            self._definitions |= dict.fromkeys(definition_of(value, self._literal))
            return str(getattr(value, "__name__", name))
        if isinstance(value, np.ndarray):
            self._imports.add("import numpy as np")
            return f"np.array({self._values(name, value)})"
        written = repr(value.item() if isinstance(value, np.generic) else value)
        try:
            ast.literal_eval(written)
        except (ValueError, SyntaxError):
            raise InputError("player.no_source", name=name) from None
        return written

    def _values(self, name: str, values: Any) -> str:
        """An array, or a table of them: written out if it is short, and otherwise in a file."""
        text = json.dumps(values, ensure_ascii=False, default=_plain)
        if text.count(",") < MOST_WRITTEN and not re.search("NaN|Infinity", text):
            return repr(json.loads(text))
        self._imports |= {"import json", "import pathlib"}
        file = self._keep(f"{name}.json", text.encode())
        return f"json.loads(pathlib.Path({file.name!r}).read_bytes())"


def _plain(value: Any) -> Any:
    return value.tolist() if isinstance(value, np.ndarray | np.generic) else str(value)


def _still_gives(data: Data, source: Any, options: Mapping[str, Any]) -> bool:
    """A file may have changed or gone since it was read."""
    with suppress(InputError):
        return same_data(load(source, **options), data)
    return False
