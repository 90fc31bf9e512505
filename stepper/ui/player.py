"""`stepper.play`."""

from collections.abc import Callable
from typing import Any

from stepper.data import Data
from stepper.draw.layout import screen
from stepper.draw.plane import View
from stepper.export.cards import Cards
from stepper.export.saving import checked_view, slide_animator, step_index
from stepper.export.stills import png
from stepper.lessons import lesson_of, record
from stepper.player.belongings import Belongings
from stepper.player.controller import Controller
from stepper.player.session import Session
from stepper.text import InputError, Words
from stepper.text.checks import yes_or_no
from stepper.trace import Trace
from stepper.ui.cells import note_display
from stepper.ui.widget import PlayerWidget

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
    """Shows itself in a notebook. It has a widget only while it is on the page."""

    def __init__(
        self, trace: Trace, words: Words, step: int | None, view: View, quiz: bool = False
    ) -> None:
        self._session, self._quiz = Session(trace, words.lang, view), quiz
        self._step, self._is_step_chosen = step or 0, step is not None
        self._live: tuple[PlayerWidget, Controller] | None = None

    @property
    def trace(self) -> Trace:
        """The run as it now stands, after any changes."""
        return self._session.trace

    @property
    def data(self) -> Data:
        """The data as it now stands: chosen, uploaded or drawn."""
        return self._session.runs.data(self._session.settings.origin)

    @property
    def widget(self) -> Any:
        """The player as an ipywidget, to put in a box of your own."""
        if self._live is None:
            notice = Words(self._session.settings.lang)("player.labels.waiting")
            widget = PlayerWidget(quiz=self._quiz, waiting_notice=notice)
            controller = Controller(self._session, widget.send, self.step, self._still)
            widget.on_msg(lambda _, message, buffers: controller.receive(message, buffers))
            self._live = widget, controller
        return self._live[0]

    @property
    def step(self) -> int:
        """The step at which the player last came to rest. Set it to go to another."""
        step = self._live[1].frames.step if self._live else self._step
        return min(step, len(self._session.shown) - 1)

    @step.setter
    def step(self, step: int) -> None:
        self._step = step_index(self._session.shown, step)
        if self._live:
            self._live[1].frames.seek(self._step)

    def close(self) -> None:
        """Free the player's widget. It can be displayed again."""
        if self._live:
            self._step, (widget, controller), self._live = self.step, self._live, None
            controller.frames.close()
            widget.close()

    def __repr__(self) -> str:
        return repr(self.trace).replace("Trace", "Player", 1)

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        return self._bundle(note_display(self))

    def _belongings(self) -> Belongings:
        return Belongings.of(self._session)

    def _bundle(self, inherited: Belongings | None) -> dict[str, Any]:
        session = self._session
        if inherited and session.settings is session.opening and not self._live:
            was_at_end = self.step == len(session.shown) - 1
            inherited.give_to(session)
            self._step = len(session.shown) - 1 if was_at_end else self.step
        view = {"version_major": 2, "version_minor": 0, "model_id": self.widget.model_id}
        return {
            "application/vnd.jupyter.widget-view+json": view,
            "application/vnd.stepper.still+json": {"lang": session.settings.lang},
            "image/png": self._still(),  # for readers with no kernel
            "text/plain": repr(self),
        }

    def _still(self) -> bytes:
        """The step that was asked for, or a telling one. For a quiz, its first question."""
        trace, words, view = (
            self._session.shown,
            Words(self._session.settings.lang),
            self._session.view,
        )
        lesson, slide = (
            lesson_of(trace.algorithm),
            slide_animator(trace, words.lang, STILL_SIZE, view),
        )
        if self._quiz:
            cards = Cards(lesson.animator(lesson.narrator(trace, words), screen(1), view).scene)
            if cards.steps:
                return png(cards.picture(slide, cards.steps[0], "ask"))
        return png(
            slide.pixels(self.step if self.step or self._is_step_chosen else lesson.still(trace))
        )
