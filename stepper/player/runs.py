"""The run that settings give."""

import logging
from collections import deque
from typing import Any, NamedTuple

import numpy as np

from stepper.data import Data, load
from stepper.data.dataset import Origin
from stepper.lessons import record
from stepper.lessons.lesson import Params
from stepper.lessons.sketch import sketch
from stepper.player.drawing import Sheet
from stepper.player.settings import Settings
from stepper.text import InputError, Message
from stepper.trace import Trace


class Outcome(NamedTuple):
    data: Data | None = None  # None if it fails to load
    trace: Trace | None = None  # None if the lesson fails to run
    problem: Message | None = None
    sketch: Trace | None = None  # the picture of a drawing that has no run


class Runs:
    """Remembers the opening run and the latest, so that the same settings give the same object."""

    def __init__(self, trace: Trace, settings: Settings) -> None:
        self._algorithm, data = trace.algorithm, load(trace.data)
        self._opening_data = settings.origin, data
        self._opening_run = data, settings.parameters.on(settings.scope(data)), trace
        self._loaded: deque[tuple[Origin, Data]] = deque(maxlen=2)
        self._recorded: deque[tuple[Data, Params, Trace]] = deque(maxlen=1)

    def outcome(self, settings: Settings) -> Outcome:
        data = problem = None
        try:
            data = self.data(settings.origin)
            trace = self._trace(data, settings.parameters.on(settings.scope(data)))
            if not settings.sheet or trace.data.canvas is not None:  # else it lost a column
                return Outcome(data, trace)
        except Exception as error:
            problem = explained(error)
        if sheet := settings.sheet:
            return Outcome(data, None, problem, sketch(sheet.points, sheet.canvas, problem or ""))
        return Outcome(data, None, problem)

    def data(self, origin: Origin) -> Data:
        for known, data in (self._opening_data, *self._loaded):
            if known.source is origin.source and _same_values(known.options, origin.options):
                return data
        if origin.options.get("columns") == []:
            raise InputError("player.no_columns")
        source, opening = origin.source, self._opening_data[1]
        data = load(source.data() if isinstance(source, Sheet) else source, **origin.options)
        if source is self._opening_data[0].source and same_data(data, opening):
            return opening
        self._loaded.append((origin, data))
        return data

    def _trace(self, data: Data, params: Params) -> Trace:
        for known, asked, trace in (self._opening_run, *self._recorded):
            if known is data and _same_values(asked, params):
                return trace
        trace = record(self._algorithm, data, **params)
        self._recorded.append((data, params, trace))
        return trace


def explained(error: Exception) -> Message:
    """What to tell the student. The traceback of an error that we did not foresee is logged."""
    if isinstance(error, InputError):
        return error.message
    logging.getLogger("stepper").error("Error in a player", exc_info=error)
    return Message("player.unexpected", error=f"{type(error).__name__}: {error}"[:300].rstrip("."))


def same_data(one: Data, other: Data) -> bool:
    return one.columns == other.columns and all(
        np.array_equal(getattr(one, part), getattr(other, part)) for part in ("X", "classes")
    )


def _same_values(one: Params, other: Params) -> bool:
    def same(a: Any, b: Any) -> bool:
        return a is b or (type(a) is type(b) and isinstance(a, str | int | float | list) and a == b)

    return one.keys() == other.keys() and all(same(one[name], other[name]) for name in one)
