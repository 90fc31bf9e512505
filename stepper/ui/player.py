"""`stepper.play`."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import ipywidgets as widgets

from stepper.data import Data, load
from stepper.draw import layout
from stepper.draw.animator import Pixels
from stepper.draw.plane import View
from stepper.export.reel import Reel
from stepper.export.saving import checked_view, slide_animator, step_index
from stepper.export.stills import png
from stepper.lessons import lesson_of, record
from stepper.lessons.lesson import Params
from stepper.step import Points, Values
from stepper.text import InputError, Message, Words
from stepper.text.checks import yes_or_no
from stepper.trace import Trace
from stepper.ui.cells import note_display
from stepper.ui.controls import GIVEN, VIEW_CONTROLS, Controls
from stepper.ui.experiment import Experiment
from stepper.ui.exporting import Exporter
from stepper.ui.pencil_case import PencilCase
from stepper.ui.projector import Projector
from stepper.ui.screen import Screen
from stepper.ui.table_tools import TableTools

STILL_SIZE = (960, 540)


def play(
    what: Trace | str | Callable[..., Any],
    data: Any = None,
    *,
    lang: str = "en",
    step: int | None = None,
    view: Any = None,
    quiz: bool = False,
    **params: Any,
) -> "Player":
    """The player for a trace, or for what `record` makes of these arguments.

    It opens at `step`. With `quiz`, it stops before telling steps and asks about them.
    """
    words = Words(lang)
    if not isinstance(what, Trace):
        what = record(what, **params) if data is None else record(what, data, **params)
    elif data is not None or params:
        raise InputError("trace_has_settings")
    step = step if step is None else step_index(what, step)
    return Player(what, words, step, checked_view(what, view), yes_or_no("quiz", quiz))


class Player:
    """Shows itself in a notebook."""

    def __init__(
        self, trace: Trace, words: Words, step: int | None, view: View, quiz: bool = False
    ) -> None:
        self._quiz = quiz
        self._experiment, self._words, self._view = Experiment(trace), words, view
        self._step, self._step_chosen = step or 0, step is not None
        self._lesson = lesson_of(trace.algorithm)
        self._widget: Any = None

    @property
    def trace(self) -> Trace:
        """The run as it now stands, after any changes."""
        return self._experiment.trace

    @property
    def data(self) -> Data:
        """The data as it now stands: chosen, uploaded or drawn."""
        return self._experiment.data or self._experiment.shelf.load()

    @property
    def widget(self) -> Any:
        """The player as an ipywidget, to put in a box of your own."""
        if self._widget is None:
            experiment = self._experiment
            self._screen = screen = Screen(quiz=self._quiz)
            self._projector = projector = Projector(
                screen.send, self._dragged, self._stroked, self._step
            )
            screen.on_msg(lambda _, message, buffers: projector.receive(message))
            projector.show(experiment.shown, self._words, self._view)
            self._table = TableTools(experiment.shelf, self._reload, self._refuse)
            self._pencils = PencilCase(self._pressed)
            self._controls = controls = Controls(
                self._lesson.controls_text or self._lesson.name,
                self._lesson.controls(load(self.trace.data), self.trace.params),
                self._changed,
                {"table": self._table, "draw": self._pencils.buttons["draw"]},
            )
            self._exporter = Exporter(
                lambda name, content: screen.send({"type": "file", "name": name}, [content]),
                lambda: projector.step,
                controls.language,
            )
            self._show_controls(new_ranges=True)
            rows = [controls.row, self._pencils.row, controls.problem, screen, self._exporter.box]
            self._widget = widgets.VBox(rows).add_class("stepper-box")
        return self._widget

    @property
    def step(self) -> int:
        """The step at which the player last came to rest. Set it to go to another."""
        return self._step if self._widget is None else self._projector.step

    @step.setter
    def step(self, step: int) -> None:
        self._step = step_index(self.trace, step)
        if self._widget is not None:
            self._projector.seek(self._step)

    def close(self) -> None:
        """Take the player off the page and free its widgets. It can be displayed again."""
        if self._widget is not None:
            self._step = self.step
            self._projector.close()
            _close(self._widget)
            self._widget = None
            del self._projector, self._controls, self._exporter
            del self._screen, self._table, self._pencils

    def __repr__(self) -> str:
        return repr(self.trace).replace("Trace", "Player", 1)

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        note_display(self)
        return self.bundle()

    def bundle(self) -> dict[str, Any]:
        view = {"version_major": 2, "version_minor": 0, "model_id": self.widget.model_id}
        return {
            "application/vnd.jupyter.widget-view+json": view,
            "image/png": png(self._still()),  # for readers with no kernel
            "text/plain": repr(self),
        }

    def _still(self) -> Pixels:
        """The step that was asked for, or a telling one. For a quiz, its first question."""
        slide = slide_animator(self.trace, self._words.lang, STILL_SIZE, self._view)
        if self._quiz:
            reel = Reel(self.trace, self._words)
            for step in reel.questions(
                self._lesson.animator(reel.narrator, layout.screen(1), self._view)
            ):
                return reel.card(slide, step, "ask")
        is_chosen = self.step or self._step_chosen
        return slide.pixels(self.step if is_chosen else self._lesson.still(self.trace))

    def _changed(self, name: str, value: Any) -> None:
        if name == "lang":
            self._restyle(Words(value), self._view)
        elif name in VIEW_CONTROLS:
            self._restyle(self._words, self._view_with(name, value))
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
        self._view = None
        with self._changing(start=-1):
            self._experiment.press(button)

    def _stroked(self, path: Points, per_unit: Values, first: bool) -> None:
        with self._changing(start=-1):
            self._experiment.stroke(path, per_unit, first)

    def _restyle(self, words: Words, view: View) -> None:
        """Show the same run in another way."""
        self._words, self._view = words, view
        self._projector.show(self._experiment.shown, words, view)
        self._show_controls()

    @property
    def _pair(self) -> tuple[int, ...]:
        """The two columns that are drawn, or would be."""
        if isinstance(self._view, tuple):
            return self._view
        return tuple(self._projector.reel.narrator.columns_drawn)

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
                if shown.data.columns != before.data.columns and isinstance(self._view, tuple):
                    self._view = None
                start = start and start % len(shown)
                self._projector.show(shown, self._words, self._view, start, held)
        finally:
            self._show_controls(new_ranges=self._experiment.shown.data is not before.data)

    def _show_controls(self, new_ranges: bool = False) -> None:
        words, experiment, controls = self._words, self._experiment, self._controls
        problem, loaded, shown = experiment.problem, experiment.data, experiment.shown
        data = loaded or load(self.trace.data)
        controls.show_data(experiment.shelf, words)
        self._table.show(words, loaded.columns if loaded else None, problem)
        self._pencils.show(words, experiment.tool, experiment.drawing)
        self._screen.tool = experiment.tool
        self._screen.waiting_notice = words("player.labels.waiting")
        specs = self._lesson.controls(data, self.trace.params)
        controls.show_params(specs, experiment.params, words, new_ranges)
        view, columns = self._view or self._lesson.view, shown.data.columns
        kind = view if isinstance(view, str) else "columns"
        controls.show_view(kind, self._pair, columns, words)
        no_use: tuple[str, ...] = (
            VIEW_CONTROLS if len(columns) < 3 else () if kind == "columns" else ("x", "y")
        )
        no_use += ("standardise",) * (len(columns) < 2 and not experiment.shelf.is_standardised)
        no_use += ("draw",) * (self._lesson.name == "compare")
        controls.hide([*no_use, *self._lesson.idle(data, experiment.params)])
        self._exporter.show(self.trace, words, self._view, shown is self.trace)
        said = problem.say(words) if isinstance(problem, Message) else problem
        controls.show_problem(
            said and f"{said} {words('player.controls.unchanged')}",
            experiment.swamping(words, self._projector.reel.narrator.unit_free),
        )


def _close(widget: Any) -> None:
    parts = [getattr(widget, name, None) for name in ("layout", "style")]
    children = getattr(widget, "children", ())
    widget.close()
    for part in (*children, *filter(None, parts)):
        _close(part)
