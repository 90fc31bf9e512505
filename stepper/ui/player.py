"""`stepper.play`."""

from collections.abc import Callable
from typing import Any

from stepper.data import Data
from stepper.draw.animator import Pixels
from stepper.draw.layout import screen
from stepper.draw.plane import View
from stepper.export.cards import Cards
from stepper.export.saving import checked_view, slide_animator, step_index
from stepper.export.stills import png
from stepper.lessons import record
from stepper.text import InputError, Words
from stepper.text.checks import yes_or_no
from stepper.trace import Trace
from stepper.ui.cells import note_display
from stepper.ui.dashboard import Dashboard
from stepper.ui.experiment import Experiment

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
    """Shows itself in a notebook. It has widgets only while it is on the page."""

    def __init__(
        self, trace: Trace, words: Words, step: int | None, view: View, quiz: bool = False
    ) -> None:
        self._experiment, self._words, self._view, self._quiz = Experiment(trace), words, view, quiz
        self._step, self._step_chosen = step or 0, step is not None
        self._dashboard: Dashboard | None = None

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
        if self._dashboard is None:
            look = self._words, self._view, self._step, self._quiz
            self._dashboard = Dashboard(self._experiment, *look)
        return self._dashboard.box

    @property
    def step(self) -> int:
        """The step at which the player last came to rest. Set it to go to another."""
        return self._dashboard.projector.step if self._dashboard else self._step

    @step.setter
    def step(self, step: int) -> None:
        self._step = step_index(self.trace, step)
        if self._dashboard:
            self._dashboard.projector.seek(self._step)

    def close(self) -> None:
        """Take the player off the page and free its widgets. It can be displayed again."""
        if dashboard := self._dashboard:
            self._step, self._words, self._view = self.step, dashboard.words, dashboard.view
            self._dashboard = None
            dashboard.close()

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
        assert self._dashboard
        trace, words, view = self.trace, self._dashboard.words, self._dashboard.view
        lesson, slide = self._experiment.lesson, slide_animator(trace, words.lang, STILL_SIZE, view)
        if self._quiz:
            cards = Cards(lesson.animator(lesson.narrator(trace, words), screen(1), view).scene)
            if cards.steps:
                return cards.picture(slide, cards.steps[0], "ask")
        return slide.pixels(self.step if self.step or self._step_chosen else lesson.still(trace))
