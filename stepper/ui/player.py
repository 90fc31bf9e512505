"""`stepper.play`."""

from collections.abc import Callable, Mapping
from typing import Any

import ipywidgets as widgets

from stepper.data import BUNDLED, Data, load
from stepper.draw.plane import View
from stepper.export.saving import checked_view, slide_animator, step_index
from stepper.export.stills import png
from stepper.lessons import lesson_of, record
from stepper.lessons.lesson import Params
from stepper.step import Points
from stepper.text import InputError, Message, Words
from stepper.trace import Trace
from stepper.ui.cells import note_display
from stepper.ui.controls import GIVEN, VIEW_CONTROLS, Controls
from stepper.ui.exporting import Exporter
from stepper.ui.projector import Projector
from stepper.ui.screen import Screen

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
    """The player for a trace, or for what `record` makes of these arguments. It opens at `step`."""
    words = Words(lang)
    if not isinstance(what, Trace):
        what = record(what, **params) if data is None else record(what, data, **params)
    elif data is not None or params:
        raise InputError("trace_has_settings")
    return Player(
        what, words, step if step is None else step_index(what, step), checked_view(what, view)
    )


class Player:
    """Shows itself in a notebook. `trace` is the run as it now stands, after any changes."""

    def __init__(self, trace: Trace, words: Words, step: int | None, view: View) -> None:
        self.trace, self._words, self._view = trace, words, view
        self._step, self._step_chosen = step or 0, step is not None
        self._lesson = lesson_of(trace.algorithm)
        # As the controls have them. They differ from the trace's while a bad value is showing.
        self._data: Data = load(trace.data)
        self._params: Params = trace.params
        self._problem: Message | str = ""
        self._given = None if _is_bundled(self._data) else self._data
        self._widget: Any = None

    @property
    def widget(self) -> Any:
        """The player as an ipywidget, to put in a box of your own."""
        if self._widget is None:
            screen = Screen(waiting_notice=self._words("player.labels.waiting"))
            self._projector = projector = Projector(screen.send, self._dragged, self._step)
            screen.on_msg(lambda _, message, buffers: projector.receive(message))
            projector.show(self.trace, self._words, self._view)
            specs = self._lesson.controls(self._data, self.trace.params)
            self._controls = Controls(
                self._lesson.controls_text or self._lesson.name, specs, self._changed
            )
            self._exporter = Exporter(
                lambda name, content: screen.send({"type": "file", "name": name}, [content]),
                lambda: projector.step,
            )
            self._show_controls(new_ranges=True)
            self._widget = widgets.VBox(
                [self._controls.row, self._controls.problem, screen, self._exporter.box]
            )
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

    def __repr__(self) -> str:
        return repr(self.trace).replace("Trace", "Player", 1)

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        note_display(self.close)
        step = self.step
        if not step and not self._step_chosen:
            step = self._lesson.still(self.trace)
        still = slide_animator(self.trace, self._words.lang, STILL_SIZE, self._view).pixels(step)
        view = {"version_major": 2, "version_minor": 0, "model_id": self.widget.model_id}
        return {
            "application/vnd.jupyter.widget-view+json": view,
            "image/png": png(still),  # for readers with no kernel
            "text/plain": repr(self),
        }

    def _changed(self, name: str, value: Any) -> None:
        if name == "lang":
            self._restyle(Words(value), self._view)
        elif name in VIEW_CONTROLS:
            self._restyle(self._words, self._view_with(name, value))
        elif name == "data":
            self._data = load(self._given if value == GIVEN else value)
            self._rerun(self._lesson.carried_over(self._params))
        elif value != GIVEN:
            self._rerun(self._lesson.revise(self._params, {name: value}))

    def _restyle(self, words: Words, view: View) -> None:
        """Show the same run in another way."""
        self._words, self._view = words, view
        self._projector.show(self.trace, words, view)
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
        self._data = load(self.trace.data)  # a drag is on the picture, whatever the controls say
        start = 0 if self._lesson.drag_restarts else None
        self._rerun(self._lesson.revise(self.trace.params, change), start, held)

    def _rerun(
        self, params: Params, start: int | None = None, held: Mapping[str, Points] | None = None
    ) -> None:
        before, self._params = self.trace, {**self._params, **params}
        try:
            self.trace = record(before.algorithm, self._data, **params)
        except InputError as error:
            self._problem = error.message
        except Exception as error:  # from a student's generator; its traceback goes to the log
            self._problem = f"{type(error).__name__}: {error}."
            raise
        else:
            self._problem, self._params = "", self.trace.params
            if self.trace.data.columns != before.data.columns and isinstance(self._view, tuple):
                self._view = None
            self._projector.show(self.trace, self._words, self._view, start, held)
        finally:
            self._show_controls(new_ranges=self.trace.data is not before.data)

    def _show_controls(self, new_ranges: bool = False) -> None:
        words, problem = self._words, self._problem
        options = dict(words.raw("player.data"))
        if given := self._given:
            name = given.name
            if name in options:
                name = words("player.controls.as_loaded", name=options[name])
            options = {GIVEN: name or words("player.controls.own_data")} | options
        self._controls.show_data(options, GIVEN if self._data is given else self._data.name, words)
        specs = self._lesson.controls(self._data, self.trace.params)
        self._controls.show_params(specs, self._params, words, new_ranges)
        view, columns = self._view or self._lesson.view, self.trace.data.columns
        kind = view if isinstance(view, str) else "columns"
        self._controls.show_view(kind, self._pair, columns, words)
        no_use = VIEW_CONTROLS if len(columns) < 3 else () if kind == "columns" else ("x", "y")
        self._controls.hide([*no_use, *self._lesson.idle(self._data, self._params)])
        self._exporter.show(self.trace, words, self._view)
        said = problem.say(words) if isinstance(problem, Message) else problem
        self._controls.show_problem(said and f"{said} {words('player.controls.unchanged')}")


def _is_bundled(data: Data) -> bool:
    """Whether choosing its name from the menu would give the same data back."""
    if data.name not in BUNDLED:
        return False
    bundled = load(data.name).X
    return bundled.shape == data.X.shape and bool((bundled == data.X).all())


def _close(widget: Any) -> None:
    parts = [getattr(widget, name, None) for name in ("layout", "style")]
    children = getattr(widget, "children", ())
    widget.close()
    for part in (*children, *filter(None, parts)):
        _close(part)
