"""A player's widgets, wired to its experiment."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import ipywidgets as widgets

from stepper.data import load
from stepper.draw.plane import View
from stepper.lessons.lesson import Params
from stepper.step import Points, Values
from stepper.text import Message, Words
from stepper.ui.controls import GIVEN, VIEW_CONTROLS, Controls
from stepper.ui.experiment import Experiment
from stepper.ui.exporting import Exporter
from stepper.ui.pencil_case import PencilCase
from stepper.ui.projector import Projector
from stepper.ui.screen import Screen
from stepper.ui.table_tools import TableTools


class Dashboard:
    def __init__(
        self, experiment: Experiment, words: Words, view: View, step: int, quiz: bool
    ) -> None:
        self._experiment, self.words, self.view = experiment, words, view
        self._lesson, trace = experiment.lesson, experiment.trace
        self._screen = screen = Screen(quiz=quiz)
        self.projector = projector = Projector(screen.send, self._dragged, self._stroked, step)
        screen.on_msg(lambda _, message, buffers: projector.receive(message))
        projector.show(experiment.shown, words, view)
        self.table = TableTools(experiment.shelf, self._reload, self._refuse)
        self.pencils = PencilCase(self._pressed)
        self.controls = controls = Controls(
            self._lesson.controls_text or self._lesson.name,
            self._lesson.controls(load(trace.data), trace.params),
            self._changed,
            {"table": self.table, "draw": self.pencils.buttons["draw"]},
        )
        self._exporter = Exporter(
            lambda name, content: screen.send({"type": "file", "name": name}, [content]),
            lambda: projector.step,
            controls.language,
        )
        self._show_controls(new_ranges=True)
        rows = [controls.row, self.pencils.row, controls.problem, screen, self._exporter.box]
        self.box = widgets.VBox(rows).add_class("stepper-box")

    def close(self) -> None:
        self.projector.close()
        _close(self.box)

    def _changed(self, name: str, value: Any) -> None:
        if name == "lang":
            self._restyle(Words(value), self.view)
        elif name in VIEW_CONTROLS:
            self._restyle(self.words, self._view_with(name, value))
        elif name == "data":
            self._experiment.shelf.choose(value)
            self._reload()
        elif name == "standardise":
            self._experiment.shelf.change(standardise=value)
            self._reload()
        elif value != GIVEN:
            with self._changing():
                self._experiment.set(name, value)

    def _reload(self) -> None:
        with self._changing():
            self._experiment.reload()

    def _refuse(self, problem: Message) -> None:
        with self._changing():
            self._experiment.problem = problem

    def _pressed(self, button: str) -> None:
        if button == "save" and (drawing := self._experiment.drawing):
            self._exporter.save_drawing(drawing.csv())
            return
        self.view = None
        with self._changing(start=-1):
            self._experiment.press(button)

    def _stroked(self, path: Points, per_unit: Values, first: bool) -> None:
        with self._changing(start=-1):
            self._experiment.stroke(path, per_unit, first)

    def _restyle(self, words: Words, view: View) -> None:
        """Show the same run in another way."""
        self.words, self.view = words, view
        self.projector.show(self._experiment.shown, words, view)
        self._show_controls()

    @property
    def _pair(self) -> tuple[int, ...]:
        """The two columns that are drawn, or would be."""
        if isinstance(self.view, tuple):
            return self.view
        return tuple(self.projector.reel.narrator.columns_drawn)

    def _view_with(self, name: str, value: Any) -> View:
        if name == "view":
            return self._pair if value == "columns" else value
        x, y = self._pair
        pair = (value, y) if name == "x" else (x, value)
        return (y, x) if pair[0] == pair[1] else pair

    def _dragged(self, change: Params, held: Mapping[str, Points]) -> None:
        with self._changing(0 if self._lesson.drag_restarts else None, held):
            self._experiment.drag(change)

    @contextmanager
    def _changing(
        self, start: int | None = None, held: Mapping[str, Points] | None = None
    ) -> Iterator[None]:
        """Afterwards the picture and the controls show whatever has become of the experiment."""
        before = self._experiment.shown
        try:
            yield
            if (shown := self._experiment.shown) is not before:
                if shown.data.columns != before.data.columns and isinstance(self.view, tuple):
                    self.view = None
                start = start and start % len(shown)
                self.projector.show(shown, self.words, self.view, start, held)
        finally:
            self._show_controls(new_ranges=self._experiment.shown.data is not before.data)

    def _show_controls(self, new_ranges: bool = False) -> None:
        words, experiment, controls = self.words, self._experiment, self.controls
        problem, loaded, shown = experiment.problem, experiment.data, experiment.shown
        data = loaded or load(experiment.trace.data)
        controls.show_data(experiment.shelf, words)
        self.table.show(words, loaded.columns if loaded else None, problem)
        self.pencils.show(words, experiment.tool, experiment.drawing)
        self._screen.tool = experiment.tool
        self._screen.waiting_notice = words("player.labels.waiting")
        specs = self._lesson.controls(data, experiment.trace.params)
        controls.show_params(specs, experiment.params, words, new_ranges)
        view, columns = self.view or self._lesson.view, shown.data.columns
        kind = view if isinstance(view, str) else "columns"
        controls.show_view(kind, self._pair, columns, words)
        is_useful = {
            "view": len(columns) > 2,
            **dict.fromkeys("xy", len(columns) > 2 and kind == "columns"),
            "standardise": len(columns) > 1 or experiment.shelf.is_standardised,
            "draw": self._lesson.name != "compare",
            **dict.fromkeys(self._lesson.idle(data, experiment.params), False),
        }
        controls.hide([name for name in is_useful if not is_useful[name]])
        self._exporter.show(experiment.trace, words, self.view, shown is experiment.trace)
        said = problem.say(words) if isinstance(problem, Message) else problem
        controls.show_problem(
            said and f"{said} {words('player.controls.unchanged')}",
            experiment.swamping(words, self.projector.reel.narrator.unit_free),
        )


def _close(widget: Any) -> None:
    parts = [getattr(widget, name, None) for name in ("layout", "style")]
    children = getattr(widget, "children", ())
    widget.close()
    for part in (*children, *filter(None, parts)):
        _close(part)
