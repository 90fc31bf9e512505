"""The run behind a player, and what becomes of it as the student changes things."""

import numpy as np

from stepper.data import Data, load
from stepper.draw.plane import Plane
from stepper.lessons import LESSONS, lesson_of, record
from stepper.lessons.lesson import Params
from stepper.lessons.sketch import sketch
from stepper.step import Points, Values
from stepper.text import InputError, Message, Words, percent
from stepper.trace import Trace
from stepper.ui.drawing import MOST_POINTS, Drawing, Sheet
from stepper.ui.shelf import DRAWN, Shelf

SWAMPING = 0.95  # one column's share of the variance
SHEET_ASPECT, SHEET_MARGIN = 1.5, 0.08


class Experiment:
    """`data` and `params` are as the controls have them. `trace` is the last run that worked."""

    def __init__(self, trace: Trace) -> None:
        self.trace = self.shown = trace
        self.lesson = lesson_of(trace.algorithm)
        self.data: Data | None = load(trace.data)  # None while it fails to load
        self.params: Params = trace.params
        self.problem: Message | str = ""
        self.shelf = Shelf(self.data)
        self.drawing: Drawing | None = None
        self.tool: str | None = None  # while the student draws

    def set(self, name: str, value: object) -> None:
        kept = {n: v for n, v in self.params.items() if name not in self.lesson.ties_of(n, v)}
        self._run({**kept, name: value})

    def drag(self, change: Params) -> None:
        """A drag is on the picture, whatever the controls say."""
        if self.data is not self.trace.data:
            self.data = load(self.trace.data)
            self.shelf.return_to_last_run()
        self._run({**self.trace.params, **change})

    def reload(self) -> None:
        """Run on whatever the shelf now has."""
        self.data = self.tool = None
        self._run(self.lesson.carried_over(self.params))

    def press(self, button: str) -> None:
        if button == "draw" and self.tool is None:
            self._start_drawing()
        elif button in ("undo", "clear"):
            getattr(self.drawing, button)()
            self._run_drawing()
        else:
            self.tool = None if button == "draw" else button

    def stroke(self, path: Points, per_unit: Values, first: bool) -> None:
        if self.drawing and self.tool:
            self.drawing.stroke(self.tool, path, per_unit, first)
            self._run_drawing()

    def swamping(self, words: Words, unit_free: bool) -> str:
        """A warning if one column decides the distances nearly alone."""
        data = self.shown.data
        if not unit_free and data.canvas is None and self.lesson.name in LESSONS:
            variances = (data.X - data.X[0]).var(axis=0)
            if np.count_nonzero(variances) > 1 and variances.max() > SWAMPING * variances.sum():
                share = percent(variances.max() / variances.sum())
                column = data.columns[variances.argmax()]
                return words("player.controls.swamped", column=column, share=share)
        return ""

    def _start_drawing(self) -> None:
        """On the points in view if they lie on a plain sheet, and otherwise on an empty one."""
        if self.drawing is None or self.shelf.chosen != DRAWN or self.shelf.is_standardised:
            X = points = self.trace.data.X
            self.params = self.trace.params
            if X.shape[1] != 2 or len(X) > MOST_POINTS or Plane(X, None, False, None).stretched:
                blobs, points = load("blobs"), np.empty((0, 2))
                kept = self.lesson.carried_over(self.params)
                X, self.params = blobs.X, self.lesson.settle(blobs, **kept)
            view = Plane(X, None, False, None).limits(SHEET_ASPECT)
            sheet = Sheet(points, view + SHEET_MARGIN * np.ptp(view, axis=0) * [[-1], [1]])
            self.drawing = self.drawing or Drawing(sheet)
            if self.drawing.sheet is not sheet:
                self.drawing.turn_to(sheet)  # so that Undo brings the earlier drawing back
        self.tool = "add"
        self._run_drawing()

    def _run_drawing(self) -> None:
        assert self.drawing
        self.shelf.put(DRAWN, self.drawing.data())
        self.data = None
        self._run(self.lesson.on_other_rows(self.params))

    def _run(self, params: Params) -> None:
        is_sheet = self.shelf.chosen == DRAWN and not self.shelf.is_standardised
        may_sketch = is_sheet and (self.data is None or self.shown is not self.trace)
        self.params, self.problem = {**self.params, **params}, ""
        try:
            self.data = self.data or self.shelf.load()
            trace = record(self.trace.algorithm, self.data, **params)
        except InputError as error:
            self.problem = error.message
        except Exception as error:  # from a student's generator; its traceback goes to the log
            self.problem = f"{type(error).__name__}: {error}."
            raise
        else:
            if not is_sheet or trace.data.canvas is not None:  # else it has lost a constant column
                self.trace = self.shown = trace
                self.params = trace.params
                self.shelf.note_run()
                return
        if may_sketch and self.drawing:
            self.shown, self.problem = sketch(*self.drawing.sheet, self.problem), ""
